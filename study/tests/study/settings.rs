//! `study.toml`, and the versions of the store.

use std::path::Path;

use kosoado_study::record::{Outcome, name_of};
use kosoado_study::server::Server;
use kosoado_study::settings::{Amount, Language, Settings};
use kosoado_study::store;

use crate::lab::Lab;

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
        ("public_url = 'https://'", "public_url must be https:// and a host"),
        ("public_url = 'https:///tangram'", "public_url must be https:// and a host"),
        ("public_url = 'https://example.org/?id='", "public_url must be https:// and a host"),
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

fn serve(data: &Path, text: &str) -> Result<(), String> {
    let server = Server::bind(data, Settings::load(data, text).unwrap(), ([127, 0, 0, 1], 0).into());
    server.map(drop).map_err(|error| format!("{error:#}"))
}

#[test]
fn a_study_that_would_mislead_its_participants_does_not_start() {
    let folder = tempfile::tempdir().unwrap();
    let template = std::fs::read_to_string(Settings::init(tempfile::tempdir().unwrap().path()).unwrap()).unwrap();
    let public = "public_url = 'https://example.org'\n";
    for (text, cause) in [
        ("pay = { currency = 'JPY', per_solved = 100 }", "pay.outcomes.finished.reward is missing"),
        (
            &template.replace("currency = \"JPY\"", "currency = \"GBP\""),
            "pay.per_solved is still the default of 50 yen",
        ),
        (
            "pay = { currency = 'JPY', outcomes = { finished.reward = 900, left.bonus = 10 } }",
            "pay.outcomes.no_partner pays less than pay.outcomes.left",
        ),
        (&prolific().replace("stopped = { reward = 6", "stopped = { reward = 7"), "pay.outcomes.stopped.reward is 7"),
        (&prolific().replace("reward = 6", "reward = 0"), "pay.outcomes.finished.reward must be"),
        (public, "texts.ja.pair.consent is still the placeholder"),
        (&format!("{public}texts.en.pair.consent = 'Mine'"), "texts.ja.pair.consent is still the placeholder"),
        (&format!("{public}texts.ja.pair.consent = '\u{3000} '"), "texts.ja.pair.consent is empty"),
    ] {
        let error = serve(folder.path(), text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let unpaid = "pay = { currency = 'JPY', outcomes.finished.reward = 0 }";
    for text in [&template, unpaid, &prolific(), &format!("{public}texts.ja.pair.consent = 'Mine'")] {
        assert_eq!(serve(folder.path(), text), Ok(()));
    }
}

#[test]
fn the_currency_and_the_platform_are_fixed_once_a_person_has_come() {
    let mut lab = Lab::new("");
    let data = lab.folder.path().to_owned();
    let changes = [
        ("pay = { currency = 'GBP', outcomes.finished.reward = 6 }", "pay.currency was \"JPY\""),
        ("platform = 'links'", "platform was \"open\""),
    ];
    for text in [changes[0].0, changes[1].0, ""] {
        assert_eq!(serve(&data, text), Ok(()));
    }
    lab.open("a");
    for (text, cause) in changes {
        assert!(serve(&data, text).unwrap_err().contains(cause));
    }
    assert_eq!(serve(&data, "pay = { currency = 'JPY', outcomes.finished.reward = 2000 }"), Ok(()));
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
