//! Scores the built-in model on corpora, and fits its coefficients to them. docs/network.md has the command.
//!
//! `fit_coefficients [--misses] [--meanings FILE] [--fit PREFIX,...] [--passes N] CORPUS...`
//!
//! `--meanings` applies to the corpora after it. With `--fit` it searches the coefficients whose names begin so, one at a time, and writes the best values into
//! `src/reference/coefficients.rs`.

mod corpus;

use std::error::Error;

use corpus::Question;
use kosoado::reference::{Coefficient, Coefficients, Meanings, Options, ReferenceModel, Resolution};

const SOURCE: &str = "src/reference/coefficients.rs";
/// An answer with a higher probability is sure.
const SURE: f64 = 0.7;
/// Added to the right answer's probability, so that a case which no setting can solve does not pull on any.
const LEAST_CHANCE: f64 = 0.01;
/// A change must gain this much to be taken, so that a coefficient which few cases bear on keeps its judged value.
const LEAST_GAIN: f64 = 0.0008;

#[derive(Default)]
struct Score {
    right: f64,
    sure_and_wrong: f64,
    /// Means over the questions.
    log_loss: f64,
}

impl Score {
    /// Being right counts for itself, and being sure and wrong is the worst fault.
    fn loss(&self) -> f64 {
        self.log_loss - self.right + 2.0 * self.sure_and_wrong
    }
}

fn is_right(question: &Question, ids: &[String]) -> bool {
    let count = if question.either { 1 } else { question.ids.len() };
    ids.len() == count && ids.iter().all(|id| question.ids.contains(id))
}

fn answer(question: &Question, model: &ReferenceModel, explain: bool) -> Resolution {
    let options = Options { model: Some(model.clone()), explain: Some(explain), ..question.options.clone() };
    question.dialogue.resolve(&question.text, &options).expect("a corpus within the limits")
}

fn score(questions: &[Question], model: &ReferenceModel) -> Score {
    let (mut score, share) = (Score::default(), 1.0 / questions.len() as f64);
    for question in questions {
        let Resolution { ids, probability, candidates, .. } = answer(question, model, false);
        let right = candidates.iter().filter(|candidate| is_right(question, &candidate.ids));
        score.log_loss -= share * (LEAST_CHANCE + right.map(|candidate| candidate.probability).sum::<f64>()).ln();
        if is_right(question, &ids) {
            score.right += share;
        } else if probability > SURE {
            score.sure_and_wrong += share;
        }
    }
    score
}

/// Each corpus counts the same, whatever its size.
fn loss(corpora: &[Vec<Question>], coefficients: &Coefficients) -> f64 {
    let model = ReferenceModel::default().with_coefficients(coefficients.clone());
    corpora.iter().map(|questions| score(questions, &model).loss()).sum::<f64>() / corpora.len() as f64
}

/// Multiplies or divides one coefficient by `factor` for as long as that helps.
fn improve(corpora: &[Vec<Question>], best: &mut (Coefficients, f64), coefficient: &Coefficient, factor: f64) {
    let (least, most) = (*coefficient.range.start(), *coefficient.range.end());
    // A fit spans several powers of ten, and a power or an angle does not.
    let factor = if most > 1000.0 * least && least > 0.0 { factor } else { factor.powf(0.25) };
    for step in [factor, 1.0 / factor] {
        let (mut value, loss_before) = (coefficient.value, best.1);
        loop {
            value = format!("{:.1e}", value * step).parse::<f64>().expect("a number").clamp(least, most);
            let mut tried = best.0.clone();
            tried.set(coefficient.name, value).expect("a value in range");
            let tried_loss = if tried == best.0 { best.1 } else { loss(corpora, &tried) };
            if tried_loss > best.1 - LEAST_GAIN {
                break;
            }
            println!("{} = {value}: loss {tried_loss:.4}", coefficient.name);
            *best = (tried, tried_loss);
        }
        if best.1 < loss_before {
            return;
        }
    }
}

/// Puts each value that has changed in the place of the one in the source.
fn write_source(fitted: &Coefficients) -> Result<(), Box<dyn Error>> {
    let mut source = std::fs::read_to_string(SOURCE)?;
    for (new, _) in fitted.list().iter().zip(Coefficients::default().list()).filter(|(new, old)| *new != old) {
        let (group, name) = new.name.split_once('.').ok_or("a name without a group")?;
        let group = source.find(&format!("\n    {group}: ")).ok_or("a group that is not in the source")?;
        let declaration = format!(" {name} = ");
        let start = group + source[group..].find(&declaration).ok_or("a name that is not in it")? + declaration.len();
        let end = start + source[start..].find(" in ").ok_or("a value without a range")?;
        source.replace_range(start..end, &format!("{:?}", new.value));
    }
    Ok(std::fs::write(SOURCE, source)?)
}

fn print_misses(questions: &[Question], model: &ReferenceModel) {
    for question in questions {
        let Resolution { ids, probability, explanation, .. } = answer(question, model, true);
        let attributes = |ids: &[String]| {
            let objects = question.scene.objects.iter().filter(|object| ids.contains(&object.id));
            let values = objects.map(|object| serde_json::json!(object.attributes.values().collect::<Vec<_>>()));
            values.map(|values| values.to_string().chars().take(70).collect()).take(3).collect::<Vec<String>>().concat()
        };
        if let Some(explanation) = explanation.filter(|_| !is_right(question, &ids)) {
            let (wanted, got) = (attributes(&question.ids), attributes(&ids));
            println!("{} {} wanted {wanted} got {got} {probability:.2}", question.text, explanation.graph);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut sources, mut prefixes, mut passes, mut shows_misses) = (Vec::new(), String::new(), 2, false);
    let (mut corpora, mut meanings) = (Vec::new(), None);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--misses" => shows_misses = true,
            "--meanings" => {
                meanings =
                    Some(Meanings::from_bytes(&std::fs::read(arguments.next().ok_or("--meanings needs a file")?)?)?)
            }
            "--fit" => prefixes = arguments.next().ok_or("--fit needs names")?,
            "--passes" => passes = arguments.next().ok_or("--passes needs a number")?.parse()?,
            _ => {
                corpora.push(corpus::read(&argument, meanings.as_ref())?);
                sources.push(argument);
            }
        }
    }

    let mut best = (Coefficients::default(), 0.0);
    if !prefixes.is_empty() {
        best.1 = loss(&corpora, &best.0);
        for pass in 0..passes {
            for coefficient in best.0.list() {
                if prefixes.split(',').any(|prefix| coefficient.name.starts_with(prefix)) {
                    improve(&corpora, &mut best, &coefficient, if pass % 2 == 0 { 3.0 } else { 1.7 });
                }
            }
        }
        write_source(&best.0)?;
    }
    let model = ReferenceModel::default().with_coefficients(best.0);
    for (source, questions) in sources.iter().zip(&corpora) {
        if shows_misses {
            print_misses(questions, &model);
        }
        let Score { right, sure_and_wrong, log_loss } = score(questions, &model);
        let [right, sure_and_wrong] = [right, sure_and_wrong].map(|share| 100.0 * share);
        let count = questions.len();
        println!(
            "{source}: {count} cases, {right:.1}% right, {sure_and_wrong:.1}% sure and wrong, log loss {log_loss:.3}"
        );
    }
    Ok(())
}
