//! Comparing the sound that the bots were told is stored with what is, byte for byte.

use anyhow::Result;
use rusqlite::{Connection, params};

use super::audit::{Log, Tally};
use super::voice::{Said, speech};
use crate::sound::Packets;
use crate::store::{self, Name};

/// The server drops what was said after a puzzle's end. It learns a bot's clock a little late, so for this long
/// before the end, missing sound counts as dropped and not as lost.
const END_MS: f64 = 1000.0;

/// `epoch` is the Unix time at which the bots' clock began.
pub(super) fn audit_sound(store: &Connection, logs: &[Log], epoch: i64) -> Result<Tally> {
    let mut tally = Tally::default();
    for log in logs {
        for in_puzzle in log.sound.chunk_by(|a, b| a.dialogue == b.dialogue) {
            let ended = store::recording(store, in_puzzle[0].dialogue)?.and_then(|recording| recording.ended);
            let is_at_end = |said: &Said| ended.is_some_and(|ended| said.t >= (ended - epoch) as f64 - END_MS);
            let found = find(store, in_puzzle, &is_at_end, &mut tally)?;
            for (said, is_found) in in_puzzle.iter().zip(found) {
                if said.seq > log.sound_acknowledged {
                    tally.unacknowledged += 1;
                } else if is_found || !is_at_end(said) {
                    tally.acknowledged += 1;
                    tally.lost += usize::from(!is_found);
                }
            }
        }
    }
    Ok(tally)
}

/// Which of one bot's frames in one puzzle are stored as they were sent. Counts what is stored, and what is doubled.
fn find(store: &Connection, sent: &[Said], is_at_end: &impl Fn(&Said) -> bool, tally: &mut Tally) -> Result<Vec<bool>> {
    let Said { seq: first_sent, dialogue, role, .. } = sent[0];
    let mut found = vec![false; sent.len()];
    let mut query = store.prepare_cached(
        "SELECT first_seq, last_seq, packets FROM sound WHERE dialogue = ? AND speaker = ? ORDER BY t",
    )?;
    let rows: Vec<(u32, u32, Packets)> =
        query.query_map(params![dialogue, Name(role)], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (first_seq, last_seq, packets) in rows {
        let mut rest = packets.iter();
        for seq in first_seq..=last_seq {
            let expected: Vec<_> = speech(role, seq).iter().collect();
            let stored: Vec<_> = rest.by_ref().take(expected.len()).collect();
            let index = seq.wrapping_sub(first_sent) as usize;
            // The puzzle's end can fall within a frame.
            let is_cut = sent.get(index).is_some_and(is_at_end) && !stored.is_empty() && expected.starts_with(&stored);
            let mark = found.get_mut(index).filter(|_| stored == expected || is_cut);
            let is_first = mark.is_some_and(|mark| !std::mem::replace(mark, true));
            tally.stored += 1;
            tally.doubled += usize::from(!is_first);
        }
        tally.doubled += rest.count();
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Role;
    use crate::sound::Stretch;

    #[test]
    fn finds_what_is_lost_changed_or_doubled() {
        let folder = tempfile::tempdir().unwrap();
        let store = store::create(folder.path()).unwrap();
        let dialogue = "INSERT INTO dialogues VALUES (1, 1, 1, 1, 2, 'ja', 1, '[]', NULL, 0, 7500, 'solved', NULL)";
        store.execute(dialogue, []).unwrap();
        let role = Role::Solver;
        // Frame 1 is stored twice, 2 not at all, 3 with the partner's sound, 4 and 5 rightly.
        // Frame 6 is missing well before the end, 7 was said at the end, and 8 was never acknowledged.
        for (seqs, voice) in [(1..=1, role), (1..=1, role), (3..=3, role.other()), (4..=5, role)] {
            let mut packets = Packets::default();
            seqs.clone().for_each(|seq| packets.append(speech(voice, seq)));
            store::add_sound(&store, 1, role, seqs, &Stretch { t: 0, packets }).unwrap();
        }
        let sound = (1..=8).map(|seq| Said { seq, dialogue: 1, role, t: f64::from(seq) * 1000.0 }).collect();
        let tally = audit_sound(&store, &[Log { sound, sound_acknowledged: 7, ..Log::default() }], 0).unwrap();
        assert_eq!(tally, Tally { acknowledged: 6, unacknowledged: 1, stored: 5, lost: 3, doubled: 2 });
    }
}
