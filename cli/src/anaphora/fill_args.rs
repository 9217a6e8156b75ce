//! The options of `--to text`.

use kosoado::anaphora::Link;
use kosoado::filled_text::FillOptions;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "With --to text")]
pub struct FillArgs {
    /// Writes out every omitted argument, and not only those that a reader lacks
    #[arg(long)]
    all: bool,
    /// Leaves out the square brackets around what is added
    #[arg(long)]
    no_brackets: bool,
    /// Also replaces pronouns, such as 彼 and その会社, by names
    #[arg(long)]
    pub pronouns: bool,
    /// Leaves out answers that are less likely. The default is 0.6, or 0 with --all
    #[arg(long, value_name = "P", value_parser = probability)]
    min_probability: Option<f64>,
}

impl FillArgs {
    pub fn options(self, links: Vec<Link>) -> FillOptions {
        FillOptions {
            all: Some(self.all),
            brackets: Some(!self.no_brackets),
            pronouns: self.pronouns.then_some(links),
            min_probability: self.min_probability,
        }
    }
}

fn probability(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("expected a number from 0 to 1")
}
