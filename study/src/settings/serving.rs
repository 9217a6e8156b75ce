//! What must hold before people are let in. A study that fails here can still be exported, checked and paid.

use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::Connection;
use serde_json::{Value, json};

use super::{Channel, Settings};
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
        self.check_channel(store)?;
        self.pay.check_promises(self.platform, &defaults.pay)?;
        if self.public_url.is_empty() {
            return Ok(());
        }
        let table = if self.channel == Channel::Voice { ".voice" } else { "" };
        let name = format!("texts.{}.{}{table}.consent", name_of(self.language), name_of(self.task));
        let consent = &self.texts().consent;
        ensure!(!consent.trim().is_empty(), "{name} is empty, and a study with a public_url needs a consent text");
        let default_texts = defaults.texts.values().flat_map(|tasks| tasks.values());
        let mut placeholders = default_texts.flat_map(|texts| [&texts.consent, &texts.voice.consent]);
        ensure!(
            !placeholders.any(|placeholder| placeholder.split_whitespace().eq(consent.split_whitespace())),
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
        check_same("platform", &served["platform"], &name_of(self.platform))?;
        check_same("pay.currency", &served["pay"]["currency"], &self.pay.currency)
    }

    /// Someone who agreed to a chat must not come back to a recording.
    fn check_channel(&self, store: &Connection) -> Result<()> {
        let Some(served) = store::settings_in_force(store)? else { return Ok(()) };
        // The first release had only chat, and no such setting.
        check_same("channel", served.get("channel").unwrap_or(&json!(Channel::Chat)), &name_of(self.channel))
    }
}

fn check_same(name: &str, before: &Value, now: &str) -> Result<()> {
    ensure!(
        before == now,
        "{name} was {before} when people took part, and cannot become \"{now}\": \
         change it back, or start a new study in another folder"
    );
    Ok(())
}
