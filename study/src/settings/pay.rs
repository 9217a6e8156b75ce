//! What each way of leaving is worth.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::Platform;
use crate::record::{Outcome, name_of};

/// Hundredths of the currency, so that sums are exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Amount(pub i64);

impl TryFrom<f64> for Amount {
    type Error = String;

    fn try_from(units: f64) -> Result<Self, String> {
        let amount = (0.0..=1e9).contains(&units).then(|| Self((units * 100.0).round() as i64));
        amount.ok_or_else(|| format!("an amount must be from 0 to 1000000000, not {units}"))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 100, self.0 % 100) {
            (units, 0) => write!(formatter, "{units}"),
            (units, hundredths) => write!(formatter, "{units}.{hundredths:02}"),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pay {
    pub currency: String,
    #[serde(default)]
    per_solved: Amount,
    #[serde(default)]
    per_minute_cut_short: Amount,
    #[serde(default)]
    outcomes: BTreeMap<Outcome, Terms>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Terms {
    reward: Amount,
    bonus: Amount,
    code: String,
}

impl Pay {
    /// The reward and the bonus. Someone who left of their own accord keeps the bonus for what they solved.
    pub fn owed(&self, outcome: Outcome, solved: u32, played_ms: i64) -> (Amount, Amount) {
        let terms = self.outcomes.get(&outcome).cloned().unwrap_or_default();
        let cut_short = matches!(outcome, Outcome::PartnerLeft | Outcome::Stopped);
        let minutes = if cut_short { (played_ms + 59_999) / 60_000 } else { 0 };
        let earned = self.per_solved.0 * i64::from(solved) + self.per_minute_cut_short.0 * minutes;
        (terms.reward, Amount(terms.bonus.0 + earned))
    }

    /// Prolific's completion code for the outcome.
    pub fn code(&self, outcome: Outcome) -> &str {
        self.outcomes.get(&outcome).map_or("", |terms| &terms.code)
    }

    pub(super) fn check(&self, platform: Platform) -> Result<()> {
        if platform != Platform::Prolific {
            return Ok(());
        }
        let currency = self.currency.as_str();
        ensure!(
            ["GBP", "USD"].contains(&currency),
            "Prolific pays in GBP or USD, and pay.currency is \"{currency}\": change it, and every amount under [pay]"
        );
        for (index, outcome) in Outcome::ALL.into_iter().enumerate() {
            let (name, code) = (name_of(outcome), self.code(outcome));
            let is_code = !code.is_empty() && code.chars().all(|letter| letter.is_ascii_alphanumeric());
            ensure!(is_code, "pay.outcomes.{name}.code must be a Prolific completion code, of letters and digits");
            let is_new = Outcome::ALL[..index].iter().all(|other| !self.code(*other).eq_ignore_ascii_case(code));
            ensure!(is_new, "pay.outcomes.{name}.code is also another outcome's code");
        }
        Ok(())
    }
}
