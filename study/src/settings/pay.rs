//! What each way of leaving is worth.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, bail, ensure};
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
    /// Left out, it is true.
    bonuses: Option<bool>,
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
    reward: Option<Amount>,
    bonus: Amount,
    code: String,
}

/// Each minute that is begun is paid.
pub fn minutes_begun(ms: i64) -> i64 {
    (ms + 59_999) / 60_000
}

impl Pay {
    /// The reward and the bonus. Someone who left of their own accord keeps the bonus for what they solved.
    pub fn owed(&self, outcome: Outcome, solved: u32, played_ms: i64) -> (Amount, Amount) {
        let terms = self.outcomes.get(&outcome).cloned().unwrap_or_default();
        let cut_short = matches!(outcome, Outcome::PartnerLeft | Outcome::Stopped);
        let minutes = if cut_short { minutes_begun(played_ms) } else { 0 };
        let earned = self.per_solved.0 * i64::from(solved) + self.per_minute_cut_short.0 * minutes;
        let bonus = if self.bonuses == Some(false) { 0 } else { terms.bonus.0 + earned };
        (terms.reward.unwrap_or_default(), Amount(bonus))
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

    /// Refuses amounts that would promise people too little, or what the platform cannot pay.
    pub(super) fn check_promises(&self, platform: Platform, defaults: &Self) -> Result<()> {
        ensure!(
            self.outcomes.get(&Outcome::Finished).is_some_and(|terms| terms.reward.is_some()),
            "pay.outcomes.finished.reward is missing. A [pay] table keeps none of the default amounts: \
             give the reward, or 0 if the study pays none"
        );
        if ["GBP", "USD", "EUR"].contains(&self.currency.to_ascii_uppercase().as_str()) {
            for ((name, amount), (_, yen)) in self.amounts().into_iter().zip(defaults.amounts()) {
                let is_left_over = amount == yen && yen.0 > 0;
                ensure!(
                    !is_left_over,
                    "{name} is still the default of {yen} yen, and pay.currency is {}",
                    self.currency
                );
            }
        }
        let (reward_for_leaving, bonus_for_leaving) = self.owed(Outcome::Left, 0, 0);
        for outcome in [Outcome::NoPartner, Outcome::PartnerLeft, Outcome::Stopped] {
            let (reward, bonus) = self.owed(outcome, 0, 0);
            ensure!(
                reward.0 + bonus.0 >= reward_for_leaving.0 + bonus_for_leaving.0,
                "pay.outcomes.{} pays less than pay.outcomes.left: whoever is kept waiting must not be worse off",
                name_of(outcome)
            );
        }
        if platform == Platform::Prolific { self.check_one_reward() } else { Ok(()) }
    }

    fn check_one_reward(&self) -> Result<()> {
        let (full, _) = self.owed(Outcome::Finished, 0, 0);
        ensure!(full.0 > 0, "pay.outcomes.finished.reward must be the reward of the study on Prolific, and is 0");
        for outcome in Outcome::ALL {
            let (reward, _) = self.owed(outcome, 0, 0);
            if reward != full && reward.0 > 0 {
                bail!(
                    "pay.outcomes.{}.reward is {reward}, but Prolific pays a study's one reward, here {full}: \
                     make it {full}, or make it 0 and pay a bonus",
                    name_of(outcome)
                );
            }
        }
        Ok(())
    }

    /// Every amount, under its name in the file.
    fn amounts(&self) -> Vec<(String, Amount)> {
        let mut amounts = vec![
            ("pay.per_solved".into(), self.per_solved),
            ("pay.per_minute_cut_short".into(), self.per_minute_cut_short),
        ];
        for outcome in Outcome::ALL {
            let (reward, bonus) = self.owed(outcome, 0, 0);
            amounts.push((format!("pay.outcomes.{}.reward", name_of(outcome)), reward));
            amounts.push((format!("pay.outcomes.{}.bonus", name_of(outcome)), bonus));
        }
        amounts
    }
}
