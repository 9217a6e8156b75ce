//! The right answers for one document.

use serde::Deserialize;

use crate::anaphora::Exophor;
use crate::anaphora::annotation::AnnotatedDocument;
use crate::anaphora::document::{Document, Filler};
use crate::syntax::Case;
use crate::{ErrorCode, Result};

/// How an argument is linked to its predicate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bucket {
    /// A dependent with the particle of its case.
    Overt,
    /// Any other direct dependency.
    Dep,
    /// Elsewhere in the sentence.
    Intra,
    /// In an earlier sentence.
    Inter,
    /// Outside the text.
    Exo,
}

/// One line of a gold table. Each list has an item for each base phrase.
#[derive(Debug, Clone, Deserialize)]
pub struct Gold {
    /// The document's name.
    pub doc: String,
    /// `V` for a verbal predicate, `N` for a nominal one.
    kind: String,
    sent: Vec<usize>,
    head: Vec<i64>,
    marker: Vec<String>,
    pub(super) slots: Vec<GoldSlot>,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct GoldSlot {
    pub pred: usize,
    pub case: Case,
    /// That of the first annotated argument. `None` if the argument is optional.
    #[serde(rename = "type")]
    pub bucket: Option<Bucket>,
    pub ok: Vec<(Target, Bucket)>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged)]
pub(super) enum Target {
    Phrase(usize),
    Exophor(String),
}

impl GoldSlot {
    /// The bucket of a right answer.
    pub fn accepts(&self, filler: Filler) -> Option<Bucket> {
        let is_same = |target: &Target| match target {
            Target::Phrase(phrase) => filler == Filler::Phrase(*phrase),
            Target::Exophor(name) => filler.exophor().map(Exophor::knp_name) == Some(name),
        };
        self.ok.iter().find(|(target, _)| is_same(target)).map(|&(_, bucket)| bucket)
    }
}

impl Gold {
    /// Reads a gold table, one document a line.
    ///
    /// # Errors
    ///
    /// `InvalidCorpus`, with the line, if a line is not such a document or its lists differ in length.
    pub fn read_table(table: &str) -> Result<Vec<Self>> {
        let lines = table.trim_start_matches('\u{feff}').lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let read = |(line, number): (&str, usize)| {
            let refusal = |cause: String| ErrorCode::InvalidCorpus.because(cause).at(format!("line {number}"));
            let gold: Self = serde_json::from_str(line).map_err(|cause| refusal(cause.to_string()))?;
            if [gold.kind.len(), gold.head.len(), gold.marker.len()] != [gold.phrase_count(); 3] {
                return Err(refusal("kind, sent, head and marker differ in length".to_owned()));
            }
            Ok(gold)
        };
        lines.map(read).collect()
    }

    /// From the `<rel>` tags alone. Which phrases are verbal predicates is then this crate's own judgement.
    pub fn from_annotation(annotated: &AnnotatedDocument) -> Self {
        let document = Document::new(&annotated.tree);
        let phrases = || document.phrases.iter();
        let case_of = |particle| ["が", "を", "に"].iter().position(|&own| own == particle).map(|case| Case::ALL[case]);
        let mut gold = Self {
            doc: annotated.name.clone(),
            kind: (0..document.phrases.len()).map(|index| if document.is_verbal(index) { 'V' } else { 'N' }).collect(),
            sent: phrases().map(|phrase| phrase.sentence).collect(),
            head: phrases().map(|phrase| phrase.head.map_or(-1, |head| head as i64)).collect(),
            marker: phrases().map(|phrase| case_of(phrase.particle).map_or("", Case::name).to_owned()).collect(),
            slots: Vec::new(),
        };
        for (&(pred, role), slot) in &annotated.slots {
            let Some(&case) = Case::ALL.get(role) else { continue };
            let target = |filler: Filler| match filler.phrase() {
                Some(phrase) => Target::Phrase(phrase),
                None => Target::Exophor(filler.exophor().map_or("", Exophor::knp_name).to_owned()),
            };
            let bucket = slot.annotated.first().map(|&filler| gold.bucket(pred, case, filler));
            let ok = slot.accepted.iter().map(|&filler| (target(filler), gold.bucket(pred, case, filler))).collect();
            gold.slots.push(GoldSlot { pred, case, bucket, ok });
        }
        gold
    }

    /// How many base phrases the document has.
    pub fn phrase_count(&self) -> usize {
        self.sent.len()
    }

    /// Only verbal predicates are scored.
    pub(super) fn is_scored(&self, phrase: usize) -> bool {
        self.kind.as_bytes().get(phrase) == Some(&b'V')
    }

    /// False for the predicate itself and for later sentences, which are never scored.
    pub(super) fn is_reachable(&self, predicate: usize, filler: Filler) -> bool {
        filler.phrase().is_none_or(|phrase| phrase != predicate && self.sent[phrase] <= self.sent[predicate])
    }

    pub(super) fn bucket(&self, predicate: usize, case: Case, filler: Filler) -> Bucket {
        let Some(phrase) = filler.phrase() else { return Bucket::Exo };
        let is_dependent = self.head[phrase] == predicate as i64;
        if is_dependent && self.marker[phrase] == case.name() {
            Bucket::Overt
        } else if is_dependent || self.head[predicate] == phrase as i64 {
            Bucket::Dep
        } else if self.sent[phrase] == self.sent[predicate] {
            Bucket::Intra
        } else {
            Bucket::Inter
        }
    }

    /// The paper's cases: each predicate whose ガ no direct dependency fills, with its antecedents in the sentence.
    pub(in crate::anaphora) fn subject_gaps(&self) -> impl Iterator<Item = (usize, Vec<usize>)> {
        let is_gap = |slot: &&GoldSlot| {
            let is_direct = slot.ok.iter().any(|(_, bucket)| matches!(bucket, Bucket::Overt | Bucket::Dep));
            slot.case == Case::Ga && slot.bucket.is_some() && self.is_scored(slot.pred) && !is_direct
        };
        self.slots.iter().filter(is_gap).map(|slot| {
            let in_sentence = slot.ok.iter().filter_map(|answer| match answer {
                (Target::Phrase(phrase), Bucket::Intra) => Some(*phrase),
                _ => None,
            });
            (slot.pred, in_sentence.collect())
        })
    }
}
