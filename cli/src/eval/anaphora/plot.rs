//! The paper's Figure 6: recall against precision as the threshold moves, as SVG.

use kosoado::anaphora::eval::Score;
use kosoado::anaphora::train::Trial;

const SIDE: f64 = 320.0;
const MARGIN: f64 = 56.0;
/// For ORG, PATH and TREE. People with any kind of colour blindness can tell these apart.
const COLOURS: [&str; 3] = ["#0072b2", "#009e73", "#d55e00"];
/// At the highest thresholds, precision rests on too few answers to mean anything.
const MIN_RECALL: f64 = 3.0;
const MAX_POINTS: usize = 120;

/// A panel for each corpus. A dot marks the threshold that was set on held-out documents.
pub fn draw(panels: &[(String, Vec<Trial>)]) -> String {
    let (width, height) = (panels.len() as f64 * (SIDE + MARGIN + 24.0), SIDE + 2.0 * MARGIN - 16.0);
    let panels = panels.iter().enumerate().map(|(number, (title, trials))| {
        let left = MARGIN + number as f64 * (SIDE + MARGIN + 24.0);
        let curves: String = trials.iter().enumerate().map(|(number, trial)| curve(number, trial)).collect();
        format!("<g transform=\"translate({left} 40)\">\n{}{curves}</g>\n", axes(title))
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
         font-family=\"sans-serif\" font-size=\"12\" role=\"img\">\n<title>Recall and precision of six models</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        panels.collect::<String>()
    )
}

fn axes(title: &str) -> String {
    let (middle, title) = (SIDE / 2.0, title.replace('&', "&amp;").replace('<', "&lt;"));
    let ticks = (0..=100).step_by(20).map(|percent| {
        let (x, y) = (SIDE * f64::from(percent) / 100.0, SIDE * f64::from(100 - percent) / 100.0);
        format!(
            "<path d=\"M{x} 0V{SIDE}M0 {y}H{SIDE}\" stroke=\"#ddd\"/>\
             <text x=\"{x}\" y=\"{SIDE}\" dy=\"16\" text-anchor=\"middle\">{percent}</text>\
             <text x=\"-6\" y=\"{y}\" dy=\"4\" text-anchor=\"end\">{percent}</text>\n"
        )
    });
    format!(
        "{}<g text-anchor=\"middle\"><text x=\"{middle}\" y=\"-14\" font-weight=\"bold\">{title}</text>\
         <text x=\"{middle}\" y=\"{SIDE}\" dy=\"36\">Recall (%)</text>\
         <text transform=\"translate(-36 {middle}) rotate(-90)\">Precision (%)</text></g>\n",
        ticks.collect::<String>()
    )
}

/// The line, its dot and its entry in the legend. BM is dashed.
fn curve(number: usize, trial: &Trial) -> String {
    let place = |score: Score| (SIDE * score.recall() / 100.0, SIDE * (1.0 - score.precision() / 100.0));
    let shown = trial.curve.iter().step_by(trial.curve.len().div_ceil(MAX_POINTS).max(1)).chain(trial.curve.last());
    let points = shown.filter(|score| score.recall() >= MIN_RECALL).map(|&score| place(score));
    let points: String = points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    let (colour, dashes) = (COLOURS[number % 3], if number < 3 { "4 3" } else { "none" });
    let ((x, y), name) = (place(trial.total().score), &trial.name);
    let (left, top) = (110 + 104 * (number / 3), 16.0 + 16.0 * (number % 3) as f64);
    format!(
        "<g fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.6\" stroke-dasharray=\"{dashes}\">\
         <polyline points=\"{points}\"/><path d=\"M{left} {top}h22\"/></g>\
         <circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{colour}\"/>\
         <text x=\"{left}\" y=\"{top}\" dx=\"27\" dy=\"4\">{name}</text>\n"
    )
}
