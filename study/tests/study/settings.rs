//! `study.toml`, and the versions of the store.

use kosoado_study::record::{Outcome, name_of};
use kosoado_study::settings::{Amount, Language, Settings};
use kosoado_study::store;

/// Prolific, with a code for each outcome: its name in capitals.
pub fn prolific() -> String {
    let line = |outcome| {
        let name = name_of(outcome);
        format!("{name} = {{ reward = 6, bonus = 0.35, code = \"{}\" }}\n", name.replace('_', "").to_uppercase())
    };
    format!("platform = \"prolific\"\n[pay]\ncurrency = \"GBP\"\n[pay.outcomes]\n{}", Outcome::ALL.map(line).concat())
}

fn load(text: &str) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("study.toml"), text).unwrap();
    Settings::load(folder.path(), "").map_err(|error| format!("{error:#}"))
}

#[test]
fn the_template_is_the_defaults_even_as_windows_saves_it_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let template = std::fs::read_to_string(Settings::init(folder.path()).unwrap()).unwrap();
    assert!(Settings::init(folder.path()).is_err());
    let saved = format!("\u{feff}{}", template.replace('\n', "\r\n"));
    assert_eq!(load(&saved).unwrap().source, load("").unwrap().source);
}

#[test]
fn every_language_and_task_has_its_texts_and_one_can_be_changed_alone() {
    for (language, task) in [("ja", "pair"), ("ja", "solo"), ("en", "pair"), ("en", "solo")] {
        let settings =
            load(&format!("language = '{language}'\ntask = '{task}'\ntexts.{language}.{task}.title = 'Mine'")).unwrap();
        let texts = settings.texts();
        assert_eq!((&*texts.title, texts.consent.is_ascii()), ("Mine", settings.language == Language::En));
        assert!(!settings.fill(&format!("{}{}", texts.consent, texts.instructions)).contains('{'));
    }
}

#[test]
fn a_mistake_is_named() {
    for (text, cause) in [
        ("[puzzles]\nsecond = 5", "unknown field `second`"),
        ("[puzzles]\nseconds = -5", "puzzles.seconds"),
        ("\nlanguage = ja", "line 2"),
        ("language = 'fr'", "`ja` or `en`"),
        ("puzzles.per_pair = 9", "puzzles.per_pair is 9, and must be from 1 to 8"),
        ("puzzles.goals = ['fox', 'cat']", "the goal \"cat\""),
        ("puzzles.goals = ['fox', 'fox', 'fish', 'duck']", "\"fox\" twice"),
        ("texts.ja.pair.quiz = [{ question = 'Q', choices = ['A'], answer = 0 }]", "from 1 to 1"),
        ("public_url = 'example.org'", "https://"),
        ("prolific_study_id = '5f1a '", "prolific_study_id has a space"),
        ("platform = 'prolific'", "GBP or USD"),
        ("platform = 'prolific'\npay.currency = 'USD'", "pay.outcomes.finished.code"),
        (&prolific().replace("NOPARTNER", "FINISHED"), "pay.outcomes.no_partner.code is also"),
        ("pay = { currency = 'JPY', per_solved = -1 }", "an amount must be"),
    ] {
        let error = load(text).unwrap_err();
        assert!(error.contains(cause) && error.contains("study.toml"), "{error}");
    }
}

#[test]
fn amounts_in_yen_do_not_outlive_a_change_of_currency() {
    let pay = load("pay.currency = 'GBP'").unwrap().pay;
    assert_eq!(pay.owed(Outcome::PartnerLeft, 3, 600_000), (Amount(0), Amount(0)));
}

#[test]
fn a_store_from_a_later_release_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    assert!(store::open(folder.path()).unwrap_err().to_string().contains("holds no study"));
    store::create(folder.path()).unwrap().pragma_update(None, "user_version", 99).unwrap();
    for _ in 0..2 {
        assert!(format!("{:#}", store::open(folder.path()).unwrap_err()).contains("version 99"));
    }
}
