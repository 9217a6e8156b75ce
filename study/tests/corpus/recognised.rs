use std::path::PathBuf;

use kosoado_study::corpus::{self, Format, ImportOptions};
use kosoado_study::record::Role;
use serde_json::json;

use crate::fixture::*;
use crate::mutate::{self, fuzz};
use crate::speech::*;
use crate::transcript::labelled;

const JSON: &str = "D0001.solver.json";
const SRT: &str = "1\n00:00:01,000 --> 00:00:02,500\nそれを\n右に\n\n2\n00:00:03,000 --> 00:00:04,000\nthe big\none\n";
const VTT: &str = "WEBVTT - a title\nKind: captions\n\nNOTE not said\nat all\n\nSTYLE\n::cue { color: red }\n\nfirst\n\
                   00:01.000 --> 00:02.500 align:start\n<v.loud 話者>それを<ruby>右<rt>みぎ</rt></ruby>に</v>\n\n\
                   00:00:03.000 --> 00:00:04.000\n<i>the</i>&nbsp;big one\n";

/// A study after the import of one file.
fn after(name: &str, contents: impl AsRef<[u8]>) -> Study {
    let study = Study::spoken(&[]);
    study.import(name, contents);
    study
}

/// Cues that start and end at these seconds.
fn srt_of(cues: &[(u8, u8, &str)]) -> String {
    cues.iter()
        .map(|(start, end, text)| format!("1\n00:00:{start:02},000 --> 00:00:{end:02},000\n{text}\n\n"))
        .collect()
}

#[test]
fn subtitles_are_read_as_people_and_programs_save_them() {
    let utf16 = |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let forms: [(&str, Vec<u8>); 9] = [
        ("srt", SRT.into()),
        ("SRT", format!("\u{FEFF}\n{}\r\n", SRT.replace('\n', " \r\n")).into()),
        ("srt", SRT.replace('\n', "\r").into()),
        ("srt", utf16(SRT)),
        ("srt", SRT.replace("\n\n", "\n").replace(",500", ".5").replace('1', "１").into()),
        ("srt", SRT.replace("それ", "{\\an8}<font color=\"red\">それ</font>").into()),
        ("srt", SRT.replace("the big", "[SPEAKER_00]: the big").into()),
        ("vtt", VTT.into()),
        ("vtt", format!("\u{FEFF}{}", VTT.replace('\n', "\r\n")).into()),
    ];
    for (index, (extension, contents)) in forms.into_iter().enumerate() {
        let lines = after(&format!("D0001.solver.{extension}"), contents).lines();
        assert_eq!(lines, [solver(1000, 2500, "それを右に"), solver(3000, 4000, "the big one")], "form {index}");
    }
    let kept = after("D0001.solver.srt", "1\n00:00:01,000 --> 00:00:02,000\n<laugh> 1 &lt; 2 &amp;amp;\n45\n").lines();
    assert_eq!(kept[0].text, "<laugh> 1 < 2 &amp; 45");
}

#[test]
fn subtitles_give_word_times_by_timestamps_and_by_highlights() {
    let stamped =
        after("D0001.solver.vtt", "WEBVTT\n\n00:01.000 --> 00:05.000\nそれ<00:01.200><c>を</c><00:04.000>右に\n");
    assert_eq!(stamped.unit_times(), [1000, 1100, 1200, 4000, 4500]);

    let cues = [
        (1, 2, "<u>それ</u>を右"),
        (2, 3, "それ<u>を</u>右"),
        (3, 7, "それを右"),
        (7, 8, "それを<u>右</u>"),
        (8, 9, "<u>それ</u>を右"),
    ];
    let highlighted = after("D0001.solver.srt", srt_of(&cues));
    assert_eq!(highlighted.lines(), [solver(1000, 8000, "それを右"), solver(8000, 9000, "それを右")]);
    assert_eq!(highlighted.unit_times(), [1000, 1500, 2000, 7000]);

    // WhisperX has a word for each character, and joins them with spaces only while one is highlighted.
    let spaced = after("D0001.solver.srt", srt_of(&[(1, 2, "<u>そ</u> れ"), (2, 4, "それ"), (4, 5, "そ <u>れ</u>")]));
    assert_eq!((spaced.lines(), spaced.unit_times()), (vec![solver(1000, 5000, "それ")], vec![1000, 4000]));
}

#[test]
fn each_recognisers_json_is_read() {
    // faster-whisper's segments, as a list, without word_timestamps.
    let plain = after(JSON, json!([{ "id": 1, "start": 1.0, "end": 1.4, "text": " a bc", "words": null }]).to_string());
    assert_eq!(plain.unit_times(), [1000, 1100, 1200, 1300]);

    // WhisperX strips its words, gives a number no times, and lets Python write NaN.
    let aligned = r#"{"segments": [{"start": 1.0, "end": 3.0, "text": " it 45 \"NaN\"", "speaker": "SPEAKER_00", "words": [
        {"word": "it", "start": 1.0, "end": 1.2, "score": NaN}, {"word": "45"},
        {"word": "\"NaN\"", "start": 2.0, "end": 3.0, "score": 0.9}]}], "word_segments": [], "language": "en"}"#;
    let aligned = after(JSON, aligned);
    assert_eq!(aligned.lines(), [solver(1000, 3000, "it 45 \"NaN\"")]);
    assert_eq!(aligned.unit_times()[..7], [1000, 1100, 1200, 1400, 1600, 1800, 2000]);

    // Whisper's segments can be empty, take no time, and run into the next.
    let segments = [(1.0, 1.0, "あ"), (1.0, 3.0, "い"), (2.0, 2.0, ""), (2.5, 4.0, "う")];
    let segments = segments.map(|(start, end, text)| json!({ "start": start, "end": end, "text": text, "words": [] }));
    let odd = after(JSON, format!("\u{FEFF}{}", json!({ "segments": segments })));
    assert_eq!(odd.lines(), [solver(1000, 2500, "あい"), solver(2500, 4000, "う")]);
}

#[test]
fn text_that_was_corrected_in_the_json_keeps_the_times_of_its_other_words() {
    let json = whisper(&[("それ", 1.0, 1.4), ("尾", 1.4, 1.6), ("右", 5.0, 5.5), ("尾", 6.0, 6.5)]);
    assert_eq!(after(JSON, json.replacen("それ尾右尾", "それを右尾", 1)).unit_times(), [1000, 1200, 1400, 5000, 6000]);
}

#[test]
fn a_file_that_is_not_understood_is_refused_with_the_place() {
    let study = Study::spoken(&[]);
    let cases = [
        ("json", "{\"segments\": [\n{".to_owned(), "line 2"),
        ("json", "{\"transcription\": []}".into(), "no list of \"segments\""),
        ("json", "[{\"text\": \"あ\"}]".into(), "segment 1: it has no \"start\""),
        ("json", whisper(&[("あ", -1.0, 1.0)]), "-1 is not a time"),
        ("json", whisper(&[("あ", 1000.0, 2000.0)]), "long after the sound"),
        ("srt", "それを右に".into(), "line 1"),
        ("srt", SRT.replace("03,000 -->", "03,000 ->"), "line 7"),
        ("srt", SRT.replace("00:00:04", "00:00:01"), "line 7"),
        ("vtt", VTT.replace("<i>", "<v Ben>"), "give each speaker a file"),
        ("srt", srt_of(&[(1, 2, "あ"); 10_001]), "lines of a transcript"),
        ("srt", srt_of(&[(1, 2, &"あ".repeat(4000)[..]); 51]), "characters of a transcript"),
        ("json", whisper(&[("あ", 1.0, 2.0); 4001]), "over the limit of 4000"),
    ];
    for (extension, contents, cause) in cases {
        let refusal = study.refusal(&format!("D0001.solver.{extension}"), contents);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(study.refusal("D0002.solver.srt", SRT).contains("no dialogue 2"));
    assert!(study.refusal("talk.srt", SRT).contains("--speaker"));
    let options = ImportOptions { dialogue: Some(1), speaker: Some(Role::Operator), ..ImportOptions::default() };
    study.try_import("talk.srt", SRT, &options).unwrap();
    assert_eq!(study.lines()[0], operator(1000, 2500, "それを右に"));
}

#[test]
fn of_a_folder_the_most_exact_transcript_of_each_speaker_is_taken() {
    let taken = ["D0001.aki.eaf", "D0001.solver.json", "D0001.operator.vtt"].map(PathBuf::from);
    let others = ["D0001.solver.srt", "D0001.solver.wav", "D0001.operator.srt", "settings.json"].map(PathBuf::from);
    assert_eq!(corpus::importable(&[&others[..], &taken].concat()), taken);
}

#[test]
fn another_recognition_moves_the_labels_or_is_refused() {
    let (study, _) = labelled();
    let better = "1\n00:00:00,900 --> 00:00:02,000\nそれを\n\n2\n00:00:06,800 --> 00:00:09,000\n三角の横に\n";
    let reworded = study.import("D0001.solver.srt", better).transcript.reworded;
    assert_eq!((reworded[0].words.as_str(), reworded[0].new_words.as_deref()), ("参画", Some("三角")));
    assert_eq!(study.mentions(), ["それ=1@1000", "三角=2@7000"]);

    let worse = whisper(&[("三角の横に", 7.0, 9.0)]);
    assert!(study.refusal(JSON, &worse).contains("ben's label \"それ\" at 00:00:01.000; give --overwrite"));
    assert_eq!(study.mentions().len(), 2);
    assert_eq!(study.try_import(JSON, &worse, &overwrite()).unwrap().transcript.lost.len(), 2);
    assert_eq!(study.mentions(), ["三角=2@7000"]);
}

#[test]
fn importing_again_does_not_undo_corrections() {
    let heard = whisper(&[("参画", 1.0, 2.0)]);
    let mut study = after(JSON, &heard);
    let corrected = [solver(1000, 2000, "三角")];
    study.correct(&study.lines(), &corrected).unwrap();
    study.import(JSON, &heard);
    assert!(study.refusal(JSON, whisper(&[("三画", 1.0, 2.0)])).contains("would undo that"));
    assert_eq!(study.lines(), corrected);
    study.import("D0001.operator.json", whisper(&[("はい", 3.0, 4.0)]));
    study.try_import(JSON, &heard, &overwrite()).unwrap();
    assert_eq!(study.lines(), [solver(1000, 2000, "参画"), operator(3000, 4000, "はい")]);
}

#[test]
fn a_file_without_speech_does_not_erase_a_transcript() {
    for (extension, silence) in [("srt", ""), ("vtt", "WEBVTT\n"), ("json", "{\"segments\": []}")] {
        let (study, name) = (after("D0001.solver.srt", SRT), format!("D0001.solver.{extension}"));
        study.import(&format!("D0001.operator.{extension}"), silence);
        assert!(study.refusal(&name, silence).contains("holds no speech"), "{extension}");
        assert_eq!(study.lines().len(), 2);
        study.try_import(&name, silence, &overwrite()).unwrap();
        assert!(study.lines().is_empty());
    }
}

#[test]
fn a_damaged_file_is_refused_or_leaves_a_study_that_exports() {
    let json = whisper(&[("それ", 1.0, 1.4), ("を", 1.4, 1.6), (" 𠮷😀", 2.0, 2.5)]);
    let stamped = format!("{VTT}\n00:05.000 --> 00:06.000\n<u>それ</u>を<00:05.500>右\n");
    fuzz(8, |random| {
        let (study, _) = labelled();
        for _ in 0..10 {
            let mut value = serde_json::from_str(&json).unwrap();
            mutate::json(&mut value, random);
            let texts = [("json", &json[..]), ("srt", SRT), ("vtt", &stamped)];
            let texts = texts.map(|(extension, text)| (extension, mutate::text(text, random)));
            for (extension, text) in texts.into_iter().chain([("json", value.to_string())]) {
                if study.try_import(&format!("D0001.solver.{extension}"), text, &overwrite()).is_ok() {
                    study.export(Format::Eaf);
                }
            }
        }
    });
}
