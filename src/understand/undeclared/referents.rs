//! What an omitted argument can be: each object, and the sets that were mentioned.

use std::collections::BTreeMap;

use super::transcript::Transcript;
use super::words::{Use, use_of};
use crate::scene::{Context, ObjectSummary, PastMention};

/// Indices of objects, in order.
pub type Members = Vec<usize>;

/// The parts of a list such as 塩と醤油 end within this many UTF-16 units of each other.
const LIST_CHARS: usize = 25;
/// How far from the middle of a camera's view its attention reaches, as a share of half the view's width.
const ATTENTION_WIDTH: f64 = 0.35;

/// The objects of a dialogue and their mentions.
pub struct Referents<'a> {
    pub objects: &'a [ObjectSummary],
    indices: BTreeMap<&'a str, usize>,
    uses: Vec<Use>,
    /// The latest first. The last part of a list is there twice: as the whole list, and then alone.
    mentions: Vec<(Members, &'a PastMention)>,
    /// The left and right ends of the scene.
    extent: [f64; 2],
}

impl<'a> Referents<'a> {
    pub fn new(context: &'a Context, transcript: &Transcript) -> Self {
        let objects = &context.objects[..];
        let mut mentions = Vec::new();
        for (rank, mention) in context.mentions.iter().enumerate() {
            mentions.push((whole_list(&context.mentions[rank..], transcript), mention));
            mentions.push((mention.objects.clone(), mention));
        }
        let widen = |[left, right]: [f64; 2], object: &ObjectSummary| {
            [left.min(object.bounds[0][0]), right.max(object.bounds[1][0])]
        };
        Self {
            objects,
            indices: objects.iter().enumerate().map(|(index, object)| (object.id.as_str(), index)).collect(),
            uses: objects.iter().map(|object| object.kind.as_deref().map_or(Use::Thing, use_of)).collect(),
            mentions,
            extent: objects.iter().fold([f64::MAX, f64::MIN], widen),
        }
    }

    pub fn members_of(&self, ids: &[String]) -> Members {
        let mut members: Members = ids.iter().filter_map(|id| self.indices.get(id.as_str()).copied()).collect();
        members.sort_unstable();
        members
    }

    pub fn ids_of(&self, members: &[usize]) -> Vec<String> {
        members.iter().map(|&object| self.objects[object].id.clone()).collect()
    }

    pub fn mentions(&self) -> impl Iterator<Item = &(Members, &'a PastMention)> {
        self.mentions.iter()
    }

    /// What its members are for, if they agree.
    pub fn use_of(&self, members: &[usize]) -> Use {
        let first = self.uses[members[0]];
        if members.iter().all(|&object| self.uses[object] == first) { first } else { Use::Thing }
    }

    /// From 0 to 1: whoever wears the camera faces what they are dealing with.
    pub fn attention_to(&self, members: &[usize]) -> f64 {
        let [left, right] = self.extent;
        let attention = |object: &ObjectSummary| {
            let offset = (object.bounds[0][0] + object.bounds[1][0] - left - right) / (right - left);
            if object.filmed && right > left { (-(offset / ATTENTION_WIDTH).powi(2)).exp() } else { 0.0 }
        };
        members.iter().map(|&object| attention(&self.objects[object])).sum::<f64>() / members.len() as f64
    }

    /// Whether the middle of `inner` lies within the larger `outer`.
    pub fn encloses(&self, outer: usize, inner: usize) -> bool {
        let ([min, max], [inner_min, inner_max]) = (self.objects[outer].bounds, self.objects[inner].bounds);
        (0..2).all(|axis| {
            let middle = (inner_min[axis] + inner_max[axis]) / 2.0;
            (min[axis]..=max[axis]).contains(&middle) && inner_max[axis] - inner_min[axis] < max[axis] - min[axis]
        })
    }
}

/// The objects of the first mention, with those of the mentions that と or や joins to it.
fn whole_list(mentions: &[PastMention], transcript: &Transcript) -> Members {
    let mut members = mentions[0].objects.clone();
    let Some(end) = transcript.end_of(&mentions[0]) else { return members };
    for earlier in mentions[1..].iter().take_while(|earlier| earlier.utterance == mentions[0].utterance) {
        let is_joined = |at: usize| at < end && end - at < LIST_CHARS && transcript.has_at(at, "とや");
        if !transcript.end_of(earlier).is_some_and(is_joined) {
            break;
        }
        members.extend(&earlier.objects);
    }
    members.sort_unstable();
    members.dedup();
    members
}
