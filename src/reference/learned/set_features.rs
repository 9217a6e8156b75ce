//! Which sets a learned model considers, and what can be said of a set as a whole.

use std::collections::BTreeMap;

use super::layout::{COMPARED, Layout, SET_WIDTH, mean, norm, squash};
use crate::reference::network::salience::{Cue, Cues};
use crate::reference::network::situation::Situation;
use crate::reference::world::history::Reference;
use crate::reference::world::{Members, has, set_of};

/// Up to this many objects, every subset is few enough to be tried.
const ALL_SUBSETS: usize = 8;
/// Distances within a larger set are measured on its first so many members.
const MEASURED: usize = 12;

/// In a large scene: clusters of neighbours, objects that share attributes, and what was lately mentioned, together.
pub fn proposals(situation: &Situation, largest: usize) -> Vec<Members> {
    let board = situation.board;
    if largest < 2 {
        return Vec::new();
    }
    if board.len() <= ALL_SUBSETS {
        let masks = (0..1_u32 << board.len()).filter(|mask| (2..=largest).contains(&(mask.count_ones() as usize)));
        return masks.map(|mask| (0..board.len()).filter(|object| mask >> object & 1 == 1).collect()).collect();
    }
    let mut sets = Vec::new();
    let mut alike = BTreeMap::<&[String], Vec<usize>>::new();
    for (object, entity) in board.entities.iter().enumerate() {
        let nearest: Vec<usize> = board.nearest_to(entity.center).take(largest.min(5)).collect();
        sets.extend((2..=nearest.len()).map(|count| set_of(nearest[..count].iter().copied())));
        let labels = &entity.stated.labels;
        // Objects are alike if they share one label, or all.
        for shared in labels.chunks(1).chain([&labels[..]]) {
            alike.entry(shared).or_default().push(object);
        }
    }
    sets.extend(alike.into_values().map(set_of));
    let lately = |count| {
        set_of(situation.history.referents().take(count).flat_map(|reference| reference.members.iter().copied()))
    };
    sets.extend((2..=4).map(lately));
    sets
}

/// [`SET_WIDTH`] numbers for each set. `references` are the earlier ones, the latest first, and `now` counts the utterances.
pub fn rows(layout: &Layout, references: &[&Reference], now: usize, sets: &[Members], cues: &[Cues]) -> Vec<f32> {
    let shapes: Vec<Form> = sets.iter().map(|members| Form::of(layout, members)).collect();
    let mut tightest = [f32::MAX; MEASURED + 1];
    for (members, form) in sets.iter().zip(&shapes) {
        let best = &mut tightest[members.len().min(MEASURED)];
        *best = best.min(form.diameter);
    }
    let union = |references: &mut dyn Iterator<Item = &&Reference>| {
        set_of(references.flat_map(|reference| reference.members.iter().copied()))
    };
    let earlier = references.iter().map(|reference| reference.utterance).find(|&utterance| utterance < now);
    let of_utterance =
        |utterance| union(&mut references.iter().filter(|reference| Some(reference.utterance) == utterance));
    let recalled = [
        union(&mut references.iter().take(1)),
        union(&mut references.iter().skip(1).take(1)),
        union(&mut references.iter().take(2)),
        union(&mut references.iter().take(3)),
        union(&mut references.iter().filter(|reference| reference.members.len() > 1).take(1)),
        of_utterance(Some(now)),
        of_utterance(earlier),
        union(&mut references.iter()),
    ];

    let mut row = Vec::with_capacity(sets.len() * SET_WIDTH);
    for (index, ((members, form), cues)) in sets.iter().zip(&shapes).zip(cues).enumerate() {
        row.push(1.0);
        row.extend((2..=7).map(|size| f32::from(members.len().min(7) == size)));
        let log = |length: f32| (length + 0.1).ln();
        let (diameter, looseness) =
            (log(form.diameter), log(form.diameter) - log(tightest[members.len().min(MEASURED)]));
        row.extend([
            diameter - 0.7,
            looseness,
            f32::from(looseness <= 0.0),
            log(form.longest_link),
            log(form.shortest_link),
        ]);
        row.extend([log(form.isolation), squash(3.0 * (log(form.isolation) - log(form.longest_link)))]);
        let is_many = f32::from(members.len() > 2);
        row.extend([
            is_many * (form.fatness - 0.4),
            is_many * (-25.0 * form.fatness.powi(2)).exp(),
            is_many * (form.shortest_link / form.diameter.max(1e-6) - 0.4),
        ]);
        let [cosine, sine] = form.slant;
        row.extend([cosine, sine, cosine * cosine - sine * sine, cosine.powi(7)]);
        for quantity in 0..COMPARED {
            extend_with_quantity(&mut row, layout, members, quantity);
        }
        let centred = |quantity| {
            let middle = mean(members.iter().map(|&member| layout.quantity(member, quantity)));
            members.iter().map(move |&member| layout.quantity(member, quantity) - middle)
        };
        row.push(squash(3.0 * mean(centred(0).zip(centred(1)).map(|(a, b)| a * b))));
        for earlier in &recalled {
            let shared = members.iter().filter(|&&member| has(earlier, member)).count();
            let (is_within, covers) = (shared == members.len(), shared == earlier.len() && shared > 0);
            row.extend([is_within && covers, is_within != covers && covers, shared > 0].map(f32::from));
            row.push(f32::from(is_within && !covers));
        }
        let was_meant = references.iter().any(|reference| reference.members == *members);
        row.extend([was_meant, cues.has(Cue::Circled)].map(f32::from));
        debug_assert!(row.len() <= (index + 1) * SET_WIDTH);
        row.resize((index + 1) * SET_WIDTH, 0.0);
    }
    row
}

/// The least and the most of a quantity, its spread, whether the set holds the scene's extremes, and its slope across the set.
fn extend_with_quantity(row: &mut Vec<f32>, layout: &Layout, members: &[usize], quantity: usize) {
    let values = || members.iter().map(|&member| layout.quantity(member, quantity));
    let (least, most, middle) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max), mean(values()));
    let others = || {
        layout.neighbours[members[0]]
            .iter()
            .filter(|&&other| !has(members, other))
            .map(|&other| layout.quantity(other, quantity))
    };
    let extreme = f32::from(others().all(|other| other <= least)) - f32::from(others().all(|other| other >= most));
    let slope = |axis: usize| {
        squash(
            4.0 * mean(
                members
                    .iter()
                    .zip(values())
                    .map(|(&member, value)| (value - middle) * layout.offset(members[0], member)[axis]),
            ),
        )
    };
    row.extend([
        least / 2.0,
        most / 2.0,
        (most - least) / 2.0,
        (-4.0 * (most - least).powi(2)).exp(),
        extreme,
        slope(0),
        slope(1),
    ]);
}

/// The geometry of a set.
struct Form {
    diameter: f32,
    /// Of the distances from each member to the nearest other.
    longest_link: f32,
    shortest_link: f32,
    /// The distance to the nearest object outside.
    isolation: f32,
    /// 0 for a line, 1 for a round heap.
    fatness: f32,
    /// The cosine and sine of twice the angle of its long axis.
    slant: [f32; 2],
}

impl Form {
    fn of(layout: &Layout, whole: &[usize]) -> Self {
        let members = &whole[..whole.len().min(MEASURED)];
        let (mut diameter, mut longest_link, mut shortest_link, mut isolation) = (0.0_f32, 0.0_f32, f32::MAX, 5.0_f32);
        let middle = [0, 1].map(|axis| mean(members.iter().map(|&member| layout.points[member][axis])));
        let (mut spread, mut slant) = (1e-9, [0.0; 2]);
        for &member in members {
            let distances =
                || members.iter().filter(|&&other| other != member).map(|&other| layout.distance(member, other));
            let link = distances().fold(f32::MAX, f32::min);
            (diameter, longest_link, shortest_link) =
                (distances().fold(diameter, f32::max), longest_link.max(link), shortest_link.min(link));
            let outsider = layout.neighbours[member].iter().find(|&&other| !has(whole, other));
            isolation = outsider.map_or(isolation, |&other| isolation.min(layout.distance(member, other)));
            let [x, y] = [0, 1].map(|axis| layout.points[member][axis] - middle[axis]);
            (spread, slant) = (spread + x * x + y * y, [slant[0] + x * x - y * y, slant[1] + 2.0 * x * y]);
        }
        let fatness = ((spread - norm(slant)).max(0.0) / (spread + norm(slant))).sqrt();
        Self { diameter, longest_link, shortest_link, isolation, fatness, slant: slant.map(|part| part / spread) }
    }
}
