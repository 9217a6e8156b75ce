//! The rules of a spoken study: consent, the device check, and microphones that are muted or dead.

use kosoado_study::protocol::{Act, View, VoiceStatus};
use kosoado_study::record::Microphone::{Dead, Live, Muted};
use kosoado_study::record::{Microphone, Outcome, Record, Role};
use kosoado_study::settings::Settings;
use kosoado_study::store;
use serde_json::json;

use crate::lab::*;
use crate::voice::*;

fn changes(lab: &Lab, dialogue: i64) -> Vec<(i64, Role, Microphone)> {
    let change = |record| if let Record::Microphone { t, by, state } = record { Some((t, by, state)) } else { None };
    lab.records(dialogue).into_iter().filter_map(change).collect()
}

#[test]
fn the_consent_says_that_the_voice_is_recorded_whatever_was_written_for_chat() {
    for (language, phrase) in [("ja", "あなたの声は録音され"), ("en", "our voice is recorded")] {
        for task in ["pair", "solo"] {
            let own = format!("texts.{language}.{task}.consent = 'We record your chat.'");
            let mut lab = Lab::new(&format!("{VOICE}\nlanguage = '{language}'\ntask = '{task}'\n{own}"));
            let tab = lab.open("a");
            let View::Consent { text } = lab.view(tab) else { panic!() };
            assert!(text.contains(phrase) && !text.contains('{'), "{text}");
            lab.reach_quiz(tab);
            let shown = format!("{:?}", lab.view(tab));
            assert!(["chat", "チャット", "reader", "読む"].iter().all(|typed| !shown.contains(typed)), "{shown}");
        }
    }
}

#[test]
fn a_public_spoken_study_needs_its_own_consent_to_recording() {
    let lab = Lab::new("");
    let check = |texts: &str| {
        let toml = format!("{VOICE}\npublic_url = 'https://example.org'\n{texts}");
        Settings::load(lab.folder.path(), &toml).unwrap().check_before_serving(&lab.store)
    };
    let refusal = check("texts.ja.pair.consent = 'Ours, for chat'").unwrap_err().to_string();
    assert!(refusal.contains("texts.ja.pair.voice.consent is still the placeholder"), "{refusal}");
    check("texts.ja.pair.voice.consent = 'Ours, for voice'").unwrap();
}

#[test]
fn people_who_agreed_to_a_chat_are_never_served_a_recording() {
    let mut lab = Lab::new("");
    let spoken = Settings::load(lab.folder.path(), VOICE).unwrap();
    let first_release = json!({ "platform": "open", "pay": { "currency": "JPY" } }).to_string();
    store::record_settings(&lab.store, 1, &first_release).unwrap();
    spoken.check_before_serving(&lab.store).unwrap();
    lab.open("a");
    for served in [&first_release, &lab.settings.source] {
        store::record_settings(&lab.store, 2, served).unwrap();
        assert!(spoken.check_before_serving(&lab.store).unwrap_err().to_string().contains("channel was \"chat\""));
        lab.settings.check_before_serving(&lab.store).unwrap();
    }
}

#[test]
fn a_browser_that_has_not_passed_the_checks_of_sound_is_the_wrong_device() {
    let mut lab = Lab::new(VOICE);
    let tab = lab.open("a");
    lab.act(tab, Act::Consent { given: true });
    lab.act(tab, Act::Device { width: 1280, height: 800, capable: true, voice: false });
    assert_eq!(lab.outcome(tab), Some(Outcome::WrongDevice));
}

#[test]
fn each_channel_refuses_the_other() {
    let mut spoken = Lab::new(VOICE);
    let (solver, _) = spoken.pair("a", "b");
    assert!(!spoken.act(solver, say("右")) && !spoken.act(solver, Act::Typing));

    let mut typed = Lab::new("");
    let (solver, operator) = typed.pair("a", "b");
    assert!(typed.speak(solver, 1, speech(0, 2)).unwrap_err().contains("not spoken"));
    assert!(!typed.act(solver, microphone(Dead)) && !store::has_sound(&typed.store, 1).unwrap());
    assert_eq!((typed.played(operator), typed.puzzle(solver).status.voice), (vec![], None));
}

#[test]
fn a_microphone_that_falls_silent_stops_the_clock_and_shows_in_the_monitor_until_it_is_back() {
    let mut lab = Lab::new(VOICE);
    let (solver, operator) = lab.pair("a", "b");
    lab.pass_with_sound(14, &[operator]);
    let status = lab.puzzle(operator).status;
    assert_eq!(status.voice, Some(VoiceStatus { own: Live, partner: Dead, repair_ms: Some(119_000) }));
    assert_eq!(lab.puzzle(solver).status.voice.map(|voice| (voice.own, voice.partner)), Some((Dead, Live)));
    let board = &json!(lab.study.overview(0))["boards"][0];
    assert_eq!(
        json!([board["stall"], board["microphones"], board["playedMs"]]),
        json!(["microphone", ["dead", "live"], 4000])
    );

    lab.pass_with_sound(1, &[solver, operator]);
    let status = lab.puzzle(operator).status;
    assert_eq!((status.voice.unwrap().repair_ms, status.remaining_ms), (None, 895_000));
    assert_eq!(changes(&lab, 1), [(5000, Role::Solver, Dead), (15_000, Role::Solver, Live)]);
}

#[test]
fn a_microphone_that_stays_dead_ends_the_pair_and_the_partner_is_not_to_blame() {
    for gives_up in [false, true] {
        let mut lab = Lab::new(VOICE);
        let (solver, operator) = lab.pair("a", "b");
        assert!(lab.act(operator, microphone(Dead)));
        // Sound that still arrives, such as digital silence, does not outweigh the page's report.
        lab.pass_with_sound(119, &[solver, operator]);
        assert_eq!(lab.outcome(operator), None);
        if gives_up {
            lab.act(solver, Act::Leave);
        }
        lab.pass(1);
        assert_eq!(
            [solver, operator].map(|tab| lab.outcome(tab)),
            [Outcome::PartnerLeft, Outcome::WrongDevice].map(Some)
        );
    }
}

#[test]
fn muting_stops_no_clock_and_lasts_over_a_restart_and_into_the_next_puzzle() {
    let mut lab = Lab::new(VOICE);
    let (solver, operator) = lab.pair("a", "b");
    lab.pass(2);
    lab.act(solver, microphone(Muted));
    lab.restart();
    let (_, operator) = (lab.reopen(solver), lab.reopen(operator));
    lab.pass_with_sound(20, &[operator]);
    let operator = lab.reopen(operator);
    let status = lab.puzzle(operator).status;
    assert_eq!((status.voice.unwrap().partner, status.remaining_ms), (Muted, 878_000));
    lab.solve(operator);
    lab.pass(7);
    assert_eq!([changes(&lab, 1), changes(&lab, 2)], [[(2000, Role::Solver, Muted)], [(1000, Role::Solver, Muted)]]);
}

#[test]
fn speech_shows_that_someone_is_there_and_a_quiet_room_does_not() {
    let mut lab = Lab::new(&format!("{VOICE}\nwaiting.idle_seconds = 70"));
    let (solver, operator) = lab.pair("a", "b");
    let stall = |lab: &Lab| json!(lab.study.overview(0))["boards"][0]["stall"].clone();
    lab.pass_with_sound(70, &[solver, operator]);
    let are_asked = |lab: &Lab| [solver, operator].map(|tab| lab.puzzle(tab).status.idle_ms.is_some());
    assert_eq!((are_asked(&lab), stall(&lab)), ([true, true], json!("quiet")));
    lab.speak(solver, 1, speech(0, 2)).unwrap();
    assert_eq!((are_asked(&lab), stall(&lab)), ([false, true], json!(null)));
}
