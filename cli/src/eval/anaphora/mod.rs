//! `kosoado eval anaphora`.

mod paper;
mod plot;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kosoado::anaphora::eval::{Counts, GROUPS, Gold, Score, align};
use kosoado::anaphora::train::AnnotatedDocument;
use kosoado::anaphora::{AnaphoraModel, AnaphoraOptions, Case};
use kosoado::syntax::{Parser, Tree, read_tree};
use rayon::prelude::*;
use serde_json::json;

use crate::{corpus, models, output, overwrite};

#[derive(clap::Args)]
pub struct Args {
    /// Folders with one annotated KNP file for each document. FOLDER.gold.jsonl is the gold table, if there is one
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// anaphora, anaphora-large, anaphora-paper or a model file
    #[arg(long, default_value = "anaphora")]
    model: PathBuf,
    /// What the model is given: the corpus's trees, their text alone, or files of another format beside them
    #[arg(long, default_value = "knp", value_parser = ["knp", "text", "cabocha", "conllu"])]
    input: String,
    /// Counts a right answer by its own link to the predicate, as cohesion-tools does, not by the annotated one's
    #[arg(long)]
    unfixed: bool,
    /// Prints every count, as one line of JSON for each folder
    #[arg(long)]
    json: bool,
    /// Repeats the experiment of Iida, Inui and Matsumoto instead: divides each folder, trains six models and tests them
    #[arg(long, conflicts_with_all = ["model", "input", "unfixed", "json"])]
    paper: bool,
    /// Where --paper writes its plot of recall and precision, as SVG
    #[arg(long, value_name = "FILE", requires = "paper")]
    plot: Option<PathBuf>,
    /// With --paper, the same inputs and seed give the same tables
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: Args) -> Result<()> {
    overwrite::check(&inputs(&args)?, args.plot.as_deref().as_slice())?;
    if args.paper {
        return paper::run(&args.folders, args.plot.as_deref(), args.seed);
    }
    let model = models::anaphora(&args.model)?;
    let parser = (args.input == "text").then(|| models::parser(None)).transpose()?;
    for folder in args.folders.iter().take_while(|_| !output::has_ended()) {
        let counts = evaluate(folder, &model, parser.as_ref(), &args)?;
        if args.json { print_json(&counts) } else { print_table(folder, &counts) }
    }
    Ok(())
}

fn inputs(args: &Args) -> Result<Vec<PathBuf>> {
    let documents = corpus::document_files(&args.folders)?;
    let mut files: Vec<_> = documents.iter().map(|document| document.with_extension(&args.input)).collect();
    files.extend(documents);
    files.extend(args.folders.iter().map(|folder| gold_table(folder)));
    files.extend(models::anaphora_file(&args.model));
    Ok(files)
}

fn gold_table(folder: &Path) -> PathBuf {
    folder.components().as_path().with_extension("gold.jsonl")
}

fn evaluate(folder: &Path, model: &AnaphoraModel, parser: Option<&Parser>, args: &Args) -> Result<Counts> {
    let documents = corpus::read_annotated(folder)?;
    let golds = read_gold(folder, &documents)?;
    let options = AnaphoraOptions { subject_in_sentence: Some(true), ..AnaphoraOptions::default() };
    let predictions = documents.par_iter().map(|document| {
        let tree = match parser {
            Some(parser) => parser.parse(&plain_text(&document.tree))?,
            None => {
                let file = folder.join(format!("{}.{}", document.name, args.input));
                corpus::read_file(&file, |file| Ok(read_tree(file, args.input.parse()?)?))?
            }
        };
        Ok(align(&document.tree, &tree, &model.analyze(&tree, &options)?))
    });
    let mut counts = Counts::default();
    for (gold, predictions) in golds.iter().zip(predictions.collect::<Result<Vec<_>>>()?) {
        counts.add(gold, &predictions, !args.unfixed);
    }
    Ok(counts)
}

/// The gold answers of each document: from the folder's table, or else from the documents' own tags.
fn read_gold(folder: &Path, documents: &[AnnotatedDocument]) -> Result<Vec<Gold>> {
    let table = gold_table(folder);
    if !table.exists() {
        return Ok(documents.iter().map(Gold::from_annotation).collect());
    }
    let golds = corpus::read_file(&table, |table| Ok(Gold::read_table(table)?))?;
    let mut golds: std::collections::HashMap<_, _> = golds.into_iter().map(|gold| (gold.doc.clone(), gold)).collect();
    let gold_of = |AnnotatedDocument { name, tree, .. }: &AnnotatedDocument| {
        let gold = golds.remove(name).with_context(|| format!("{} has no line for {name}", table.display()))?;
        let phrases: usize = tree.sentences.iter().map(|sentence| sentence.phrases.len()).sum();
        ensure!(gold.phrase_count() == phrases, "{} and {name} differ in their base phrases", table.display());
        Ok(gold)
    };
    documents.iter().map(gold_of).collect()
}

/// One sentence a line.
fn plain_text(tree: &Tree) -> String {
    let lines =
        tree.sentences.iter().map(|sentence| sentence.words.iter().map(|word| word.text.as_str()).chain(["\n"]));
    lines.flatten().collect()
}

fn print_table(folder: &Path, counts: &Counts) {
    let row = |name: &str, score: Score| {
        let (precision, recall, f) = (score.precision(), score.recall(), score.f());
        outln!(
            "  P {precision:5.1}  R {recall:5.1}  F {f:5.1}  {name} ({}/{}/{})",
            score.right,
            score.given,
            score.gold
        );
    };
    outln!("{}", folder.display());
    for (name, buckets) in GROUPS {
        row(name, counts.score(&Case::ALL, buckets));
    }
    for case in Case::ALL {
        row(&format!("zero {}", case.name()), counts.zero(&[case]));
    }
    let protocol = counts.protocol;
    row("the paper's protocol", protocol.score);
    outln!("  Antecedent accuracy {:.1} ({}/{})", protocol.accuracy(), protocol.chosen, protocol.score.gold);
    outln!("  Calibration error {:.1} points", counts.calibration_error());
}

fn print_json(counts: &Counts) {
    let cells = |score: Score| json!({ "tp": score.right, "sys": score.given, "gold": score.gold, "F": score.f() });
    let rows = |cases: &[Case]| -> serde_json::Map<_, _> {
        GROUPS.iter().map(|(name, buckets)| (name.to_string(), cells(counts.score(cases, buckets)))).collect()
    };
    let mut result = json!({ "all": rows(&Case::ALL), "protocol": cells(counts.protocol.score) });
    for case in Case::ALL {
        result[case.name()] = rows(&[case]).into();
    }
    result["protocol"]["zeros"] = counts.protocol.zeros.into();
    result["protocol"]["antecedent_accuracy"] = counts.protocol.accuracy().into();
    result["calibration"] = (counts.calibration.iter())
        .map(|(sum, score)| json!({ "expected": sum, "tp": score.right, "sys": score.given }))
        .collect();
    outln!("{result}");
}
