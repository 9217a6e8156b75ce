//! What an export holds, counted as in the paper's Table 5.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use kosoado::reference::{Dialogue, Options};
use kosoado::scene::Scene;
use kosoado::tangram::{Area, scatter};
use rustc_hash::FxHashMap;

use super::spreadsheet::{create_table, text_cell};
use crate::corpus::agreement::{Agreement, Gold, PairScore};
use crate::corpus::audio::LONGEST_MS;
use crate::corpus::chat::Chat;
use crate::corpus::names::name_of_dialogue;

/// What the resolver makes of an expression's words. Nobody has checked it.
#[derive(Clone, Default)]
pub struct Reading {
    /// The REX-graph. Empty if the resolver refuses the text.
    pub graph: String,
    is_pronoun: bool,
}

pub struct Reader {
    board: Dialogue,
    known: FxHashMap<String, Reading>,
}

impl Reader {
    pub fn new() -> Result<Self> {
        let scene = Scene { objects: scatter(0, Area::default()), ..Scene::default() };
        Ok(Self { board: Dialogue::new(&scene, Options::default())?, known: FxHashMap::default() })
    }

    pub fn read(&mut self, text: &str) -> Reading {
        let read = || {
            let options = Options { explain: Some(true), ..Options::default() };
            let explanation = self.board.resolve(text, &options).ok().and_then(|found| found.explanation);
            let expressions = self.board.find_expressions(text, &Options::default()).unwrap_or_default();
            Reading {
                graph: explanation.map(|explanation| explanation.graph).unwrap_or_default(),
                is_pronoun: matches!(&expressions[..], [only] if only.tags.iter().any(|tag| tag == "dpr")),
            }
        };
        self.known.entry(text.to_owned()).or_insert_with(read).clone()
    }
}

/// The columns of summary.csv, and what the command calls them.
const COUNTS: [(&str, &str); 9] = [
    ("utterances", "utterances"),
    ("cursor_samples", "cursor samples"),
    ("simple", "simple expressions"),
    ("or", "  for any one of several pieces (OR)"),
    ("and", "  for a set (AND)"),
    ("pronouns", "  pronouns"),
    ("complex", "complex expressions"),
    ("proposed", "expressions confirmed as the model proposed them"),
    ("disputed", "places left out because annotators disagree"),
];

type Counts = [usize; COUNTS.len()];

/// What was exported. It prints as a table.
#[derive(Default)]
pub struct Report {
    dialogues: Vec<(i64, Counts)>,
    synthetic: usize,
    unfinished: usize,
    untranscribed: usize,
    unannotated: usize,
    cut_short: usize,
    pub(super) damaged_packets: usize,
    pub(super) rehearsals_left_out: usize,
    pub(super) withdrawn_files: usize,
    pub(super) agreement: Agreement,
}

impl Report {
    pub(super) fn add(&mut self, chat: &Chat, gold: &[Gold], readings: &[Reading], disputed: usize, samples: usize) {
        // A complex expression, such as 正方形の右の三角, has more than one node.
        let (complex, simple): (Vec<_>, Vec<_>) = gold
            .iter()
            .map(|gold| &gold.label)
            .zip(readings)
            .partition(|(_, read)| read.graph.matches('(').count() > 1);
        let of_kind = |kind| simple.iter().filter(|(label, _)| label.kind() == kind).count();
        let pronouns =
            simple.iter().filter(|(label, read)| read.is_pronoun || label.tags.iter().any(|tag| tag == "dpr"));
        let counts = [
            chat.messages.len(),
            samples,
            simple.len(),
            of_kind("either"),
            of_kind("set"),
            pronouns.count(),
            complex.len(),
            gold.iter().filter(|gold| gold.label.proposed).count(),
            disputed,
        ];
        self.dialogues.push((chat.recording.id, counts));
        self.synthetic += usize::from(chat.recording.synthetic);
        self.unfinished += usize::from(chat.recording.outcome.is_none());
        self.untranscribed += usize::from(chat.transcript.is_some() && chat.messages.is_empty());
        self.cut_short += usize::from(chat.sound_ms == Some(LONGEST_MS));
        self.unannotated += usize::from(gold.is_empty() && !chat.messages.is_empty());
    }

    fn totals(&self) -> Counts {
        std::array::from_fn(|column| self.dialogues.iter().map(|(_, counts)| counts[column]).sum())
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let header = ["dialogue"].into_iter().chain(COUNTS.map(|(column, _)| column));
        let mut summary = create_table(&folder.join("summary.csv"), header)?;
        let rows = self.dialogues.iter().map(|&(id, counts)| (name_of_dialogue(id), counts));
        rows.chain([("total".into(), self.totals())]).try_for_each(|row| summary.serialize(row))?;

        let header = "annotator_a annotator_b shared_spans span_f1 same_referent kappa".split(' ');
        let mut agreement = create_table(&folder.join("agreement.csv"), header)?;
        for PairScore { annotators, shared, span_f1, same_referent, kappa } in self.agreement.scores() {
            agreement.serialize((annotators.map(|name| text_cell(&name)), shared, span_f1, same_referent, kappa))?;
        }
        Ok(summary.flush().and(agreement.flush())?)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{:>9}  dialogues and solo items", self.dialogues.len())?;
        let of_which = [
            (self.synthetic, "  played by bots (synthetic)"),
            (self.unfinished, "  still being played"),
            (self.untranscribed, "  spoken, with no transcript yet"),
            (self.cut_short, "  whose sound is cut off after four hours"),
            (self.unannotated, "  with no confirmed expression yet"),
            (self.rehearsals_left_out, "rehearsal dialogues left out; --synthetic takes them"),
            (self.damaged_packets, "packets of sound that are damaged, and were written as silence"),
            (self.withdrawn_files, "files of other formats removed after a withdrawal; export those again"),
        ];
        let totals = self.totals().into_iter().zip(COUNTS.map(|(_, title)| title));
        for (count, title) in of_which.into_iter().filter(|&(count, _)| count > 0).chain(totals) {
            writeln!(out, "{count:>9}  {title}")?;
        }
        for PairScore { annotators: [a, b], shared, span_f1, same_referent, kappa } in self.agreement.scores() {
            let [same, kappa] = [same_referent, kappa].map(|score| score.map_or("-".into(), |it| format!("{it:.2}")));
            writeln!(out, "{a} and {b}: span F1 {span_f1:.2}; same referent {same} (κ {kappa}) on {shared} spans")?;
        }
        Ok(())
    }
}
