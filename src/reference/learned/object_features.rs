//! What can be said of one object: its attributes, its place, its neighbours and its history.

use super::layout::{Layout, PAIR_WIDTH, mean, squash};
use super::schema::Schema;
use crate::learning::matrix::Matrix;
use crate::reference::network::salience::Cue;
use crate::reference::network::situation::Situation;
use crate::reference::order::descending;
use crate::reference::world::entity::Entity;
use crate::reference::world::has;

/// The first so many categories also say where the nearest object of the same kind is.
const PEERS: usize = 2;
/// The ranker's features that single objects can have.
const CUES: usize = Cue::Group as usize;
const REFERENCES: usize = 4;
/// Training finds a larger feature sooner. Measurements come in many overlapping features; history is easily overfitted.
const QUANTITY_SCALE: f32 = 1.5;
const HISTORY_SCALE: f32 = 0.7;
const BUMPS: [f32; 5] = [-1.5, -0.75, 0.0, 0.75, 1.5];
const HISTORY_WIDTH: usize = CUES + 2 * REFERENCES + 6 + PAIR_WIDTH;

/// The length of a row, a multiple of 16.
pub fn width(schema: &Schema) -> usize {
    (history_start(schema) + HISTORY_WIDTH).next_multiple_of(16)
}

/// How many features of a row come before those of the history.
fn history_start(schema: &Schema) -> usize {
    let values: usize = schema.categories.iter().map(|category| category.values.len()).sum();
    let attributes =
        8 * schema.common.len() + schema.occasional.len() + values + 4 * schema.categories.len().min(PEERS);
    let place = 2 * 7 + 9 + 2 + 6;
    1 + attributes + place
}

fn bump(value: f32, center: f32, width: f32) -> f32 {
    (-((value - center) / width).powi(2)).exp()
}

/// Where each value stands among them all: its rank from -1 to 1, and whether it is the least or the most.
fn standings(values: &[f32]) -> Vec<[f32; 2]> {
    let sorted = descending(values.iter().map(|&value| value.into()));
    let standing = |&value: &f32| {
        let above = sorted.partition_point(|&other| other > value.into());
        let below = sorted.len() - sorted.partition_point(|&other| other >= value.into());
        [(below as f32 - above as f32) / sorted.len() as f32, f32::from(above == 0) - f32::from(below == 0)]
    };
    values.iter().map(standing).collect()
}

/// A row for each object, with zeros in the place of its history.
pub fn rows(entities: &[Entity], layout: &Layout, schema: &Schema) -> Matrix {
    let across = |value: &dyn Fn(usize) -> f32| standings(&(0..entities.len()).map(value).collect::<Vec<_>>());
    let quantity_standings: Vec<_> =
        (0..schema.common.len()).map(|index| across(&|object| layout.quantity(object, index))).collect();
    let place_standings = [0, 1].map(|axis| across(&|object| layout.points[object][axis]));
    let reach = |object: usize, rank: usize| {
        layout.neighbours[object].get(rank).map_or(3.0, |&other| layout.distance(object, other))
    };
    let isolation = across(&|object| reach(object, 0));
    let kinds: Vec<Vec<Option<usize>>> = schema
        .categories
        .iter()
        .map(|category| entities.iter().map(|entity| category.index_of(entity)).collect())
        .collect();

    let columns = width(schema);
    let mut row = Vec::with_capacity(entities.len() * columns);
    for (object, entity) in entities.iter().enumerate() {
        row.push(1.0);
        for (&value, standings) in layout.quantities[object].iter().zip(&quantity_standings) {
            row.push(value / 2.0);
            row.extend(BUMPS.map(|center| bump(value, center, 0.6)));
            row.extend(standings[object].map(|part| part / 2.0));
        }
        for value in &mut row[object * columns + 1..] {
            *value *= QUANTITY_SCALE;
        }
        row.extend(schema.occasional.iter().map(|scale| scale.of(entity).clamp(-1.5, 1.5)));
        for (category, kinds) in schema.categories.iter().zip(&kinds) {
            row.extend((0..category.values.len()).map(|value| f32::from(kinds[object] == Some(value))));
        }
        for kinds in kinds.iter().take(PEERS) {
            let peer = layout.neighbours[object].iter().take(3).find(|&&other| kinds[other] == kinds[object]);
            let [x, y] = peer.map_or([0.0; 2], |&peer| layout.offset(peer, object));
            let nearness = peer.map_or(0.0, |&peer| bump(layout.distance(object, peer), 0.0, 1.5));
            row.extend([
                f32::from(peer.is_some()) / 2.0,
                nearness,
                nearness * squash(8.0 * x),
                nearness * squash(8.0 * y),
            ]);
        }

        let [x, y] = [0, 1].map(|axis| schema.places.get(axis).map_or(0.0, |scale| scale.of(entity)));
        for (value, standings) in [x, y].into_iter().zip(&place_standings) {
            row.extend([
                value / 1.5,
                squash(3.0 * value),
                value.abs() - 0.9,
                bump(value, 0.0, 0.5),
                bump(value.abs(), 1.7, 0.4),
            ]);
            row.extend(standings[object].map(|part| part / 2.0));
        }
        row.extend(
            [-1.2, 0.0, 1.2]
                .into_iter()
                .flat_map(|across| [-1.2, 0.0, 1.2].map(|down| bump(x, across, 0.8) * bump(y, down, 0.8))),
        );
        row.extend([(x * x + y * y).sqrt() - 1.3, x.abs().max(y.abs()) - 1.2]);
        let near = || layout.neighbours[object].iter().take(3);
        row.extend(
            [0, 1].map(|axis| squash(3.0 * mean(near().map(|&other| layout.offset(other, object)[axis]))) / 2.0),
        );
        row.extend([
            squash(reach(object, 0)) - 0.6,
            squash(reach(object, 1)) - 0.8,
            isolation[object][0] / 2.0,
            isolation[object][1].max(0.0),
        ]);
        debug_assert_eq!(row.len(), object * columns + history_start(schema));
        row.resize((object + 1) * columns, 0.0);
    }
    Matrix { columns, values: row }
}

/// Fills in the history of each of the [`rows`].
pub fn add_history(rows: &mut Matrix, situation: &Situation, layout: &Layout, schema: &Schema) {
    let (start, mut features) = (history_start(schema), Vec::new());
    for (object, row) in rows.each_row_mut().enumerate() {
        features.clear();
        extend_with_history(&mut features, situation, layout, object);
        for (place, value) in row[start..].iter_mut().zip(&features) {
            *place = value * HISTORY_SCALE;
        }
    }
}

fn extend_with_history(row: &mut Vec<f32>, situation: &Situation, layout: &Layout, object: usize) {
    let (history, references) = (situation.history, &situation.history.references);
    row.resize(CUES, 0.0);
    // "Never" is left out, so that a scene without a history has no such features at all.
    let never = [Cue::MentionNever, Cue::OperationNever, Cue::HoverNever].map(|cue| cue as usize);
    for cue in situation.cues[object].indices().filter(|cue| *cue < CUES && !never.contains(cue)) {
        row[cue] = 1.0;
    }
    for rank in 0..REFERENCES {
        let members = references.get(rank).map_or(&[][..], |reference| &reference.members);
        row.extend([members == [object], members.len() > 1 && has(members, object)].map(f32::from));
    }
    let mentions = |utterance: usize| references.iter().filter(move |reference| reference.utterance == utterance);
    let opened = |utterance| mentions(utterance).next_back().is_some_and(|first| *first.members == [object]);
    let earlier =
        references.iter().map(|reference| reference.utterance).find(|&utterance| utterance < history.utterance_count);
    row.extend([
        (history.traces[object].mention_count as f32).ln_1p() / 2.0,
        f32::from(opened(history.utterance_count)),
        f32::from(earlier.is_some_and(opened)),
    ]);
    let trace = &history.traces[object];
    row.extend([trace.mentioned(), trace.operated()].map(|time| ((time - situation.now) / 60_000.0).exp() as f32));
    let worked_on = history.latest_operation.0.first().filter(|&&other| other != object);
    row.push(worked_on.map_or(0.0, |&other| bump(layout.distance(object, other), 0.0, 1.0)));
    let landmark =
        references.front().map(|latest| &latest.members).filter(|members| !members.is_empty() && !has(members, object));
    row.extend(landmark.map_or([0.0; PAIR_WIDTH], |landmark| layout.relation(object, landmark)));
    debug_assert_eq!(row.len(), HISTORY_WIDTH);
}
