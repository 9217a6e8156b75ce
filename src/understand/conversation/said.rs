//! An utterance, sorted by what its parts are to the conversation.

use crate::understand::frame::{Frame, Remark};
use crate::understand::slots::Mood;

pub struct Said {
    /// All but the remarks, in order.
    pub frames: Vec<Frame>,
    remarks: Vec<Remark>,
}

impl Said {
    pub fn new(mut frames: Vec<Frame>) -> Self {
        let as_no = |remark| if remark == Remark::Instead { Remark::No } else { remark };
        let remarks = frames.iter().filter_map(|frame| frame.remark.map(as_no)).collect();
        frames.retain(|frame| frame.remark.is_none());
        // 「お願いします」 and "do it" ask for nothing by themselves.
        frames.retain(|frame| {
            let slots = &frame.slots;
            let is_relative = slots.repeat.is_some() || slots.against.is_some() || slots.mood != Mood::Order;
            let has_words = frame.object.is_some() || !frame.unknown_words.is_empty();
            slots.action().is_some() || frame.has_details() || is_relative || has_words
        });
        Self { frames, remarks }
    }

    pub fn has(&self, remark: Remark) -> bool {
        self.remarks.contains(&remark)
    }

    pub fn orders(&self) -> impl Iterator<Item = &Frame> {
        self.frames.iter().filter(|frame| frame.is_order())
    }

    /// What was not meant: the "not red" of "not red, blue".
    pub fn denied(&self) -> impl Iterator<Item = &Frame> {
        self.frames.iter().filter(|frame| frame.slots.mood == Mood::Denied && frame.slots.verb.is_none())
    }

    pub fn has_unknown_words(&self) -> bool {
        self.frames.iter().any(|frame| !frame.unknown_words.is_empty())
    }
}
