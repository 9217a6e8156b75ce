use std::fs;

use kosoado_study::corpus::{ExportOptions, Format};
use kosoado_study::record::Role;
use kosoado_study::sound::{Packets, sample_speech};
use rand::RngExt;

use crate::fixture::*;
use crate::mutate::fuzz;
use crate::speech::*;

const SAMPLES_PER_MS: usize = 16;

fn samples(study: &Study, name: &str) -> Vec<i16> {
    let wav = hound::WavReader::open(study.out(name)).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate, wav.spec().bits_per_sample), (1, 16_000, 16));
    wav.into_samples().map(Result::unwrap).collect()
}

/// The milliseconds at which sound begins after a second or more without any.
fn onsets(samples: &[i16]) -> Vec<i64> {
    let loud: Vec<_> = (0..samples.len()).filter(|&at| samples[at].unsigned_abs() > 1000).collect();
    let runs = loud.chunk_by(|a, b| b - a < 1000 * SAMPLES_PER_MS);
    runs.map(|run| (run[0] / SAMPLES_PER_MS) as i64).collect()
}

/// The first 600 ms of the sample.
fn word(speech: &Packets) -> impl Iterator<Item = &[u8]> {
    speech.iter().take(30).map(|packet| packet.bytes)
}

#[test]
fn each_speakers_file_starts_at_zero_with_silence_in_its_gaps() {
    let (study, speech) = (Study::with(&[]), sample_speech());
    for (speaker, t) in [(Role::Solver, 0), (Role::Operator, 1234), (Role::Solver, 5000)] {
        study.add_sound(1, speaker, t, word(&speech));
    }
    study.export(Format::Audio);
    let [solver, operator] = ["D0001.solver.wav", "D0001.operator.wav"].map(|name| samples(&study, name));
    assert_eq!([solver.len(), operator.len()], [5600 * SAMPLES_PER_MS; 2]);
    let lead = onsets(&solver)[0];
    assert_eq!((onsets(&solver), onsets(&operator)), (vec![lead, 5000 + lead], vec![1234 + lead]));
    assert!(solver[600 * SAMPLES_PER_MS..5000 * SAMPLES_PER_MS].iter().all(|&sample| sample == 0));
    assert_eq!(study.rows("audio.csv")[1], ["D0001", "p0000000b", "OP", "D0001.operator.wav", "5.600"]);
}

#[test]
fn a_microphones_clock_does_not_drift_into_the_file() {
    let speech = sample_speech();
    // Far worse than a sound card: each 600 ms of sound takes 12 ms more, or less, on the dialogue's clock.
    for period in [612, 588] {
        let study = Study::with(&[]);
        for step in 0..=20 {
            let packets: Vec<_> = if step % 10 == 0 { word(&speech).collect() } else { vec![&SILENCE; 30] };
            study.add_sound(1, Role::Solver, step * period, packets);
        }
        study.export(Format::Audio);
        let onsets = onsets(&samples(&study, "D0001.solver.wav"));
        let errors: Vec<_> =
            onsets.iter().zip(0..).map(|(onset, step)| onset - onsets[0] - step * 10 * period).collect();
        assert!(errors.len() == 3 && errors.iter().all(|error| error.abs() <= 15), "{errors:?}");
    }
}

#[test]
fn only_the_audio_export_holds_sound() {
    let study = Study::spoken(&[]);
    study.add_dialogue(&[said(1000, "solver", "それ")]);
    let has_sound =
        || fs::read_dir(study.out("")).unwrap().any(|it| it.unwrap().path().extension().is_some_and(|it| it == "wav"));
    for format in [Format::Jsonl, Format::Csv, Format::Eaf] {
        assert!(study.export(format).contains("1    spoken, with no transcript yet"));
        assert!(!has_sound());
    }
    assert!(study.read("D0001.eaf").contains(r#"RELATIVE_MEDIA_URL="./D0001.operator.wav""#));
    assert!(!study.read("D0002.eaf").contains("MEDIA_DESCRIPTOR"));
    study.export(Format::Audio);
    assert!(has_sound() && study.rows("audio.csv").len() == 2);

    let refusal = Study::with(&[]).try_export(Format::Audio, &ExportOptions::default()).unwrap_err();
    assert!(refusal.to_string().contains("no sound"), "{refusal}");
}

#[test]
fn a_withdrawn_voice_leaves_the_folder_and_its_transcript_stops_the_export() {
    let study = Study::with(&[]);
    study.add_sound(1, Role::Solver, 0, [&SILENCE[..]]);
    study.export(Format::Audio);
    fs::write(study.out("D0001.solver.txt"), "それ").unwrap();
    study.store.execute_batch("DELETE FROM dialogues; INSERT INTO withdrawals VALUES (11, 0)").unwrap();
    let refusal = study.try_export(Format::Csv, &ExportOptions::default()).unwrap_err().to_string();
    assert!(refusal.contains("D0001.solver.txt") && refusal.contains("withdrawn"), "{refusal}");
    fs::remove_file(study.out("D0001.solver.txt")).unwrap();
    study.export(Format::Csv);
    assert!(["D0001.solver.wav", "D0001.operator.wav", "audio.csv"].iter().all(|name| !study.out(name).exists()));
}

#[test]
fn any_packets_that_the_server_takes_are_exported() {
    let speech = sample_speech();
    let real: Vec<_> = speech.iter().map(|packet| packet.bytes).collect();
    fuzz(10, |random| {
        let (study, mut packets) = (Study::with(&[]), Packets::default());
        while packets.ms() < 3000.0 {
            let mut packet = real[random.random_range(0..real.len())].to_vec();
            // The first byte chooses the codec, the length and the channels.
            for at in [0, random.random_range(0..packet.len())] {
                packet[at] = random.random();
            }
            _ = packets.push(&packet);
        }
        study.add_sound(1, Role::Solver, 0, packets.iter().map(|packet| packet.bytes));
        study.export(Format::Audio);
        assert_eq!(samples(&study, "D0001.solver.wav").len(), packets.ms().ceil() as usize * SAMPLES_PER_MS);
    });
}
