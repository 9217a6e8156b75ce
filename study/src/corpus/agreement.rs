//! Several annotators: what counts as gold, how well they agree, and where they differ.

use std::collections::BTreeMap;

use serde::Serialize;

use super::chat::Chat;
use super::label::Label;
use super::sheets::Sheet;

/// A label that goes into the corpus.
pub struct Gold {
    pub label: Label,
    /// Who confirmed it. Nobody, if it was recorded with its answer.
    pub annotators: Vec<String>,
}

/// One annotator's label.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Vote<'a> {
    annotator: &'a str,
    label: &'a Label,
}

fn votes_of(sheets: &[Sheet]) -> impl Iterator<Item = Vote<'_>> {
    sheets.iter().flat_map(|sheet| sheet.labels.iter().map(|label| Vote { annotator: &sheet.annotator, label }))
}

/// Groups votes into places: runs of spans that overlap.
fn places<'a>(votes: impl Iterator<Item = Vote<'a>>) -> Vec<Vec<Vote<'a>>> {
    let mut votes: Vec<_> = votes.collect();
    votes.sort_by_key(|vote| vote.label.span());
    let mut places: Vec<Vec<Vote>> = Vec::new();
    for vote in votes {
        match places.last_mut() {
            Some(place) if place.iter().any(|earlier| earlier.label.overlaps(vote.label)) => place.push(vote),
            _ => places.push(vec![vote]),
        }
    }
    places.retain(|place| place.iter().any(|vote| vote.label.confirmed));
    places
}

/// The label as gold, if more annotators confirmed it than said otherwise.
fn elect(candidate: &Label, place: &[Vote]) -> Option<Gold> {
    let supporters: Vec<_> =
        place.iter().filter(|vote| vote.label.confirmed && vote.label.agrees_with(candidate)).collect();
    let opponents = place.iter().filter(|vote| vote.label.contradicts(candidate));
    let mut opponents: Vec<_> = opponents.map(|vote| vote.annotator).collect();
    opponents.sort_unstable();
    opponents.dedup();
    if supporters.len() <= opponents.len() {
        return None;
    }
    let mut tags = Vec::new();
    for tag in supporters.iter().flat_map(|vote| &vote.label.tags) {
        let givers = supporters.iter().filter(|vote| vote.label.tags.contains(tag)).count();
        if 2 * givers >= supporters.len() && !tags.contains(tag) {
            tags.push(tag.clone());
        }
    }
    let proposed = supporters.iter().any(|vote| vote.label.proposed);
    let annotators = supporters.iter().map(|vote| vote.annotator.to_owned()).collect();
    Some(Gold { label: Label { tags, proposed, ..candidate.clone() }, annotators })
}

/// A dialogue's gold labels in order, and the number of places where no label has a majority.
pub fn gold(chat: &Chat, sheets: &[Sheet]) -> (Vec<Gold>, usize) {
    let (mut gold, mut disputed) = (Vec::<Gold>::new(), 0);
    for place in places(votes_of(sheets)) {
        let before = gold.len();
        for vote in place.iter().filter(|vote| vote.label.confirmed) {
            if !gold[before..].iter().any(|elected| elected.label.agrees_with(vote.label)) {
                gold.extend(elect(vote.label, &place));
            }
        }
        disputed += usize::from(gold.len() == before);
    }
    gold.extend(chat.recorded_beside(sheets).map(|label| Gold { label: label.clone(), annotators: Vec::new() }));
    gold.sort_by_key(|gold| gold.label.span());
    (gold, disputed)
}

/// The sheets that are compared, each over the whole dialogue: to mark nothing in its last messages is a judgement too.
fn begun(sheets: &[Sheet]) -> Vec<&Sheet> {
    sheets.iter().filter(|sheet| !sheet.labels.is_empty()).collect()
}

/// A place where the dialogue's annotators differ.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Disagreement<'a> {
    /// The confirmed labels there.
    votes: Vec<Vote<'a>>,
    /// The spans there that were turned down by those who confirmed none.
    declined: Vec<Vote<'a>>,
    /// Those who did neither.
    silent: Vec<&'a str>,
}

pub fn disagreements(sheets: &[Sheet]) -> Vec<Disagreement<'_>> {
    let mut found = Vec::new();
    for votes in places(votes_of(sheets).filter(|vote| vote.label.confirmed)) {
        let (mut declined, mut silent) = (Vec::new(), Vec::new());
        for sheet in begun(sheets) {
            let annotator = sheet.annotator.as_str();
            if votes.iter().any(|vote| vote.annotator == annotator) {
                continue;
            }
            let here = sheet.labels.iter().filter(|label| votes.iter().any(|vote| vote.label.overlaps(label)));
            let turned_down: Vec<_> = here.map(|label| Vote { annotator, label }).collect();
            if turned_down.is_empty() {
                silent.push(annotator);
            }
            declined.extend(turned_down);
        }
        let are_alike = votes.iter().all(|vote| vote.label.agrees_with(votes[0].label));
        if !(are_alike && declined.is_empty() && silent.is_empty()) {
            found.push(Disagreement { votes, declined, silent });
        }
    }
    found
}

/// Counts for each two annotators, over any number of dialogues.
#[derive(Default)]
pub struct Agreement(BTreeMap<[String; 2], Tally>);

#[derive(Default)]
struct Tally {
    /// The confirmed labels of both.
    labels: usize,
    /// For each span that both marked, their two referents.
    referents: Vec<[String; 2]>,
}

/// How well two annotators agree on the dialogues that both have worked on.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PairScore {
    pub annotators: [String; 2],
    /// The spans that both marked.
    pub shared: usize,
    /// F1 of one's exact spans against the other's.
    pub span_f1: f64,
    /// The share of the shared spans that have the same referent.
    pub same_referent: Option<f64>,
    /// Cohen's κ of that. Undefined if chance alone would agree every time.
    pub kappa: Option<f64>,
}

impl Agreement {
    pub fn add(&mut self, sheets: &[Sheet]) {
        let referents = |sheet: &Sheet| -> BTreeMap<_, _> {
            sheet.confirmed().map(|label| (label.span(), label.referent())).collect()
        };
        let sheets = begun(sheets);
        for (index, a) in sheets.iter().enumerate() {
            for b in &sheets[index + 1..] {
                let (of_a, mut of_b) = (referents(a), referents(b));
                let tally = self.0.entry([a.annotator.clone(), b.annotator.clone()]).or_default();
                tally.labels += of_a.len() + of_b.len();
                tally.referents.extend(of_a.into_iter().filter_map(|(span, ours)| Some([ours, of_b.remove(&span)?])));
            }
        }
    }

    pub fn scores(&self) -> Vec<PairScore> {
        let compared = self.0.iter().filter(|(_, tally)| tally.labels > 0);
        compared.map(|(annotators, tally)| tally.score(annotators.clone())).collect()
    }
}

impl Tally {
    fn score(&self, annotators: [String; 2]) -> PairScore {
        let shared = self.referents.len();
        let same = self.referents.iter().filter(|[a, b]| a == b).count();
        let mut uses = BTreeMap::<&str, [usize; 2]>::new();
        for (side, referent) in self.referents.iter().flat_map(|pair| pair.iter().enumerate()) {
            uses.entry(referent).or_default()[side] += 1;
        }
        let by_chance = uses.values().map(|[a, b]| a * b).sum::<usize>() as f64 / shared.max(1) as f64;
        let ratio = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
        PairScore {
            annotators,
            shared,
            span_f1: (2 * shared) as f64 / self.labels as f64,
            same_referent: ratio(same as f64, shared as f64),
            kappa: ratio(same as f64 - by_chance, shared as f64 - by_chance),
        }
    }
}
