//! Where typed words lie among a scene's events. All times are in milliseconds.
//!
//! Words are placed when they were typed and not when they were sent, so that a mention is resolved from what its
//! writer could see.

/// When each UTF-16 unit of `text` was typed, from how long before the sending that was. A unit without an entry in
/// `ago` was typed at the sending, and none before the scene began.
pub fn typing_times(text: &str, ago: &[u32], sent: i64) -> Vec<i64> {
    let time_of = |unit: usize| sent.saturating_sub(ago.get(unit).copied().unwrap_or(0).into()).max(0);
    (0..text.encode_utf16().count()).map(time_of).collect()
}

/// When an utterance's typing began, but not before the previous message was sent: two people can type at once, and
/// the utterances must keep the order of the chat.
pub fn utterance_time(typed: &[i64], sent: i64, previous_sent: i64) -> i64 {
    let began = typed.iter().copied().min().unwrap_or(sent);
    began.max(previous_sent)
}

/// When a mention's first character was `typed`, or if that is unknown, the time of its utterance. A mention belongs
/// to the latest utterance, so it lies neither before its own nor after the next.
pub fn mention_time(typed: Option<f64>, utterance: f64, next_utterance: Option<f64>) -> f64 {
    typed.unwrap_or(utterance).min(next_utterance.unwrap_or(f64::INFINITY)).max(utterance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_gets_a_time_within_the_scene() {
        assert_eq!(typing_times("a😀b", &[900, 300, 300], 500), [0, 200, 200, 500]);
    }

    #[test]
    fn an_utterance_begins_with_its_earliest_key_or_waits_for_the_previous_message() {
        assert_eq!(utterance_time(&[700, 200, 300], 900, 100), 200);
        assert_eq!(utterance_time(&[700, 200, 300], 900, 400), 400);
        assert_eq!(utterance_time(&[], 900, 400), 900);
    }

    #[test]
    fn a_mention_lies_between_its_utterance_and_the_next() {
        assert_eq!(mention_time(Some(300.0), 100.0, Some(500.0)), 300.0);
        assert_eq!(mention_time(Some(50.0), 100.0, None), 100.0);
        assert_eq!(mention_time(Some(900.0), 100.0, Some(500.0)), 500.0);
        assert_eq!(mention_time(None, 100.0, Some(500.0)), 100.0);
    }
}
