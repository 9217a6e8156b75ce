//! The option `scores`: a caller's own fit of words to objects, as from CLIP or a language model.

use super::language::tokens::ScoredWord;
use super::limits::MAX_FITS;
use super::options::Options;
use super::world::board::Board;
use crate::words::fold::fold;
use crate::{Error, ErrorCode, Result};

pub fn scored_words(options: &Options, board: &Board) -> Result<Vec<ScoredWord>> {
    let Some(scores) = &options.scores else { return Ok(Vec::new()) };
    Error::check_limit("pairs of a scored word and an object", scores.len().saturating_mul(board.len()), MAX_FITS)?;
    let mut words = Vec::new();
    for (word, by_id) in scores {
        let here = |error: Error| error.at(format_args!("options.scores[{word:?}]"));
        let mut fits = vec![0.0; board.len()];
        for (id, &score) in by_id {
            if !(0.0..=1.0).contains(&score) {
                return Err(here(ErrorCode::InvalidArgument.because(format!("{score} is not from 0 to 1"))));
            }
            fits[board.index_of(id).map_err(here)?] = score;
        }
        let folded = fold(word);
        if folded.is_empty() {
            return Err(here(ErrorCode::InvalidArgument.because("the word is empty")));
        }
        words.push((folded, fits.into()));
    }
    Ok(words)
}
