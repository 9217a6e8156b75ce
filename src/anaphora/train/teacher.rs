//! Lets a trained model answer plain text, so that another can learn from its probabilities.

use std::collections::BTreeMap;

use super::AnnotatedDocument;
use crate::anaphora::annotation::Shares;
use crate::anaphora::document::{Document, Filler};
use crate::anaphora::joint::scorer::Scorer;
use crate::anaphora::{AnaphoraModel, Kind};
use crate::syntax::Case;
use crate::{ErrorCode, Result, parallel};

/// The texts that have a predicate, with the teacher's probabilities. These replace any labels.
///
/// # Errors
///
/// `InvalidArgument` if the teacher is the paper's model, and those of [`AnaphoraModel::analyze`].
pub fn teach(teacher: &AnaphoraModel, texts: Vec<AnnotatedDocument>) -> Result<Vec<AnnotatedDocument>> {
    let texts = parallel::map(texts, |mut text| {
        let document = Document::new(&text.tree);
        let taught = match &teacher.0 {
            Kind::Joint(model) => answers(&**model, &document),
            Kind::Large(model) => answers(&**model, &document),
            Kind::Paper(_) => {
                Err(ErrorCode::InvalidArgument.because("the paper's model has no probabilities to teach"))
            }
        };
        (text.taught, text.slots) = (taught?, BTreeMap::new());
        Ok(text)
    });
    texts.into_iter().filter(|text| !text.as_ref().is_ok_and(|text| text.taught.is_empty())).collect()
}

fn answers(model: &impl Scorer, document: &Document) -> Result<BTreeMap<usize, Vec<(Filler, Shares)>>> {
    let answers = model.score_document(document)?.into_iter().map(|scored| {
        let by_case = Case::ALL.map(|case| model.rule().probabilities(&scored, case));
        let shares = |at: usize| by_case.each_ref().map(|probabilities| probabilities[at]);
        (scored.predicate, scored.candidates.iter().enumerate().map(|(at, one)| (one.filler, shares(at))).collect())
    });
    Ok(answers.collect())
}
