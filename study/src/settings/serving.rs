//! What must hold before people are let in. A study that fails here can still be exported, checked and paid.

use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::Connection;

use super::Settings;
use crate::record::name_of;
use crate::store;

impl Settings {
    /// Checks the consent text and the pay.
    ///
    /// # Errors
    /// Names the setting that would mislead a participant, or that must not change in mid-study.
    pub fn check_before_serving(&self, store: &Connection) -> Result<()> {
        let defaults = Self::parse(&[], Path::new(""))?;
        self.check_unchanged(store)?;
        self.pay.check_promises(self.platform, &defaults.pay)?;
        if self.public_url.is_empty() {
            return Ok(());
        }
        let name = format!("texts.{}.{}.consent", name_of(self.language), name_of(self.task));
        let consent = &self.texts().consent;
        ensure!(!consent.trim().is_empty(), "{name} is empty, and a study with a public_url needs a consent text");
        let mut placeholders = defaults.texts.values().flat_map(|tasks| tasks.values());
        ensure!(
            !placeholders.any(|placeholder| placeholder.consent.split_whitespace().eq(consent.split_whitespace())),
            "{name} is still the placeholder. A study with a public_url needs its own, with your name and address"
        );
        Ok(())
    }

    /// Stored amounts are in the currency, and stored ids are those of the platform.
    ///
    /// # Errors
    /// If either differs from what people were last served.
    pub fn check_unchanged(&self, store: &Connection) -> Result<()> {
        let Some(served) = store::settings_in_force(store)? else { return Ok(()) };
        for (name, before, now) in [
            ("platform", &served["platform"], name_of(self.platform)),
            ("pay.currency", &served["pay"]["currency"], self.pay.currency.clone()),
        ] {
            ensure!(
                *before == now,
                "{name} was {before} when people took part, and cannot become \"{now}\": \
                 change it back, or start a new study in another folder"
            );
        }
        Ok(())
    }
}
