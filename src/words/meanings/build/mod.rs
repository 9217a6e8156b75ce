//! Builds the file of meanings from WordNet, EDICT and word files.

mod draft;
mod edict;
mod translations;
mod word_file;
mod wordnet;

use self::draft::Draft;
use self::wordnet::WordNet;
pub use self::wordnet::{PARTS_OF_SPEECH, WordNetFiles};
use super::graph::FORMAT;
use crate::Result;

/// The texts that meanings are built from. One that is empty is left out.
#[derive(Debug, Default)]
pub struct Sources {
    /// WordNet 3.0's database.
    pub wordnet: WordNetFiles,
    /// EDICT, in its original format of one spelling a line.
    pub edict: String,
    /// The name and the text of each word file, such as `lexicons/meanings.txt`.
    pub word_files: Vec<(String, String)>,
}

/// The bytes that [`Meanings::from_bytes`](super::Meanings::from_bytes) reads. The same sources give the same bytes.
///
/// # Errors
///
/// [`InvalidLexicon`](crate::ErrorCode::InvalidLexicon) for a line of a source that cannot be read.
pub fn build(sources: &Sources) -> Result<Vec<u8>> {
    let mut draft = Draft::default();
    let listed = word_file::add(&mut draft, &sources.word_files)?;
    let mut wordnet = WordNet::read(&sources.wordnet)?;
    wordnet.forget_open_phrases(&listed);
    wordnet.add_to(&mut draft, &listed);
    translations::add(&mut draft, &edict::read(&sources.edict)?, &wordnet, &listed);
    word_file::set_roles(&mut draft, &listed);
    Ok(FORMAT.write(&draft.into_stored()))
}
