//! `kosoado eval reference`: the model's accuracy and calibration, and the paper's Tables 6 and 7.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use kosoado::reference::train::evaluate::{Accuracy, Bin, Protocol, Trial, accuracy, calibration, trials};
use kosoado::reference::{DomainPrior, Options};
use serde::Serialize;

use crate::overwrite;
use crate::scenes::{ModelArgs, read_scenes};

#[derive(clap::Args)]
pub struct Args {
    /// Scenes as JSON Lines. Each mention with a text is resolved from the events before it
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
    /// Continues each dialogue from the resolver's own answers, not from the right ones
    #[arg(long)]
    own_history: bool,
    /// How many of the most confident wrong answers to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    misses: usize,
    /// Writes JSON instead of tables
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    domains: DomainPrior,
    number_given: bool,
    single: Option<Accuracy>,
    set: Option<Accuracy>,
    all: Option<Accuracy>,
}

#[derive(Serialize)]
struct Report {
    history: &'static str,
    model: Vec<Row>,
    table_6: Vec<Row>,
    table_7: Vec<Row>,
    calibration_error: f64,
    calibration: Vec<Bin>,
    worst_misses: Vec<Trial>,
}

pub fn run(args: Args) -> Result<()> {
    overwrite::check(&[args.files.clone(), args.model.files()].concat(), &[])?;
    let (scenes, model) = (read_scenes(&args.files)?, Some(args.model.load()?));
    let measure = |options: &Options, gives_number| {
        trials(&scenes, options, Protocol { gives_number, own_history: args.own_history })
    };
    let defaults = Options { model, meanings: args.model.meanings()?, ..Options::default() };
    let mut plain = measure(&defaults, false)?;
    ensure!(!plain.is_empty(), "the scenes have no mention with a text to resolve");
    let table = |pronoun_rule: bool| {
        let priors = [DomainPrior::Single, DomainPrior::Uniform, DomainPrior::Linear, DomainPrior::Exponential];
        let conditions =
            [false, true].into_iter().flat_map(|number_given| priors.map(|domains| (domains, number_given)));
        let measured = conditions.map(|(domains, number_given)| {
            let options = Options {
                paper: Some(true),
                domains: Some(domains),
                pronoun_rule: Some(pronoun_rule),
                ..defaults.clone()
            };
            Ok(row(domains, number_given, &measure(&options, number_given)?))
        });
        measured.collect::<Result<Vec<Row>>>()
    };
    let model =
        vec![row(DomainPrior::Weighted, false, &plain), row(DomainPrior::Weighted, true, &measure(&defaults, true)?)];
    let (calibration, calibration_error) = calibration(&plain);
    plain.retain(|trial| !trial.is_right);
    plain.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    plain.truncate(args.misses);
    let history = if args.own_history { "own" } else { "gold" };
    let report = Report {
        history,
        model,
        table_6: table(false)?,
        table_7: table(true)?,
        calibration_error,
        calibration,
        worst_misses: plain,
    };
    if args.json {
        outln!("{}", serde_json::to_string(&report)?);
    } else {
        print_report(&report, |scene| scenes[scene].id.clone().unwrap_or_else(|| format!("scene {}", scene + 1)));
    }
    Ok(())
}

fn row(domains: DomainPrior, number_given: bool, trials: &[Trial]) -> Row {
    let of = |test: fn(&Trial) -> bool| accuracy(&trials.iter().filter(|trial| test(trial)).collect::<Vec<_>>());
    let single = of(|trial| !trial.is_set && !trial.wanted.is_empty());
    Row { domains, number_given, single, set: of(|trial| trial.is_set), all: of(|_| true) }
}

fn print_report(report: &Report, scene_name: impl Fn(usize) -> String) {
    let count = |accuracy: Option<Accuracy>| accuracy.map_or(0, |accuracy| accuracy.count);
    let first = &report.model[0];
    outln!("Exact match in percent, with 95% intervals, on {} history.", report.history);
    outln!("{} mentions: {} of one object, {} of a set.", count(first.all), count(first.single), count(first.set));
    let tables = [
        ("The model", &report.model),
        ("Table 6: the paper's network", &report.table_6),
        ("Table 7: with the pronoun rule", &report.table_7),
    ];
    for (title, rows) in tables {
        outln!("\n{title}\n{:<13}{:<11}{:<20}{:<20}all", "P(D)", "number", "single", "set");
        for row in rows {
            let cell = |accuracy: Option<Accuracy>| {
                accuracy.map_or("-".into(), |Accuracy { percent, interval: [low, high], .. }| {
                    format!("{percent:.1} [{low:.1}, {high:.1}]")
                })
            };
            let (domains, number) =
                (format!("{:?}", row.domains).to_lowercase(), if row.number_given { "given" } else { "not given" });
            outln!("{domains:<13}{number:<11}{:<20}{:<20}{}", cell(row.single), cell(row.set), cell(row.all));
        }
    }
    outln!("\nCalibration error {:.3}\n{:<13}{:<8}mentions", report.calibration_error, "probability", "right");
    for bin in &report.calibration {
        outln!("{:<13.2}{:<8.2}{}", bin.probability, bin.right, bin.count);
    }
    outln!("\nWorst misses");
    for Trial { scene, t, text, wanted, got, probability, .. } in &report.worst_misses {
        outln!("{:?} at {t} ms: {text:?} wanted {wanted:?}, got {got:?} with {probability:.2}", scene_name(*scene));
    }
}
