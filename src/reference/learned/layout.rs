//! The scene in the units of the learned features, and the features of a pair and of a place within a domain.

use super::schema::Schema;
use crate::reference::network::space::Listed;
use crate::reference::order::highest_first;
use crate::reference::world::board::Board;
use crate::reference::world::domains::Origin;
use crate::scene::geometry::Bounds;

/// How many features a set has; then a pair of neighbours, and a place within a domain.
pub const SET_WIDTH: usize = 80;
pub const PAIR_WIDTH: usize = 16;
pub const DOMAIN_WIDTH: usize = 16;
/// The objects that can be a landmark of each.
const NEIGHBOURS: usize = 6;
/// How many of the common quantities are compared between objects.
pub const COMPARED: usize = 3;

/// The scene in the units of the features.
#[derive(Debug)]
pub struct Layout {
    /// Centres, in mean distances to the nearest neighbour's.
    pub points: Vec<[f32; 2]>,
    /// By object, the common quantities in standard deviations.
    pub quantities: Vec<Vec<f32>>,
    /// By object, the nearest first.
    pub neighbours: Vec<Vec<usize>>,
}

impl Layout {
    pub fn new(board: &Board, schema: &Schema) -> Self {
        let spread: f64 = schema.places.iter().map(|scale| scale.deviation).sum();
        let spacing = if spread.is_normal() { spread / (board.len() as f64).sqrt() } else { board.unit };
        let middle = board.center_of(&board.everything);
        let mut layout = Self { points: Vec::new(), quantities: Vec::new(), neighbours: Vec::new() };
        for entity in &board.entities {
            let scaled = |axis: usize| ((entity.center[axis] - middle[axis]) / spacing).clamp(-1e6, 1e6) as f32;
            layout.points.push([scaled(0), scaled(1)]);
            layout.quantities.push(schema.common.iter().map(|scale| scale.of(entity)).collect());
        }
        for (object, entity) in board.entities.iter().enumerate() {
            let near = board.nearest_to(entity.center).filter(|&other| other != object).take(NEIGHBOURS);
            let nearest = highest_first(near, |&other| (-layout.distance(object, other)).into());
            layout.neighbours.push(nearest);
        }
        layout
    }

    pub fn offset(&self, from: usize, to: usize) -> [f32; 2] {
        [0, 1].map(|axis| self.points[to][axis] - self.points[from][axis])
    }

    pub fn distance(&self, a: usize, b: usize) -> f32 {
        norm(self.offset(a, b))
    }

    /// One of the compared quantities, or 0 if the corpus has fewer.
    pub fn quantity(&self, object: usize, index: usize) -> f32 {
        self.quantities[object].get(index).copied().unwrap_or(0.0)
    }

    /// Where `object` lies from the middle of `landmark`, how near, and how it differs from it.
    pub fn relation(&self, object: usize, landmark: &[usize]) -> [f32; PAIR_WIDTH] {
        let offset = [0, 1].map(|axis| mean(landmark.iter().map(|&member| self.offset(member, object)[axis])));
        let [x, y] = offset.map(|part| part / norm(offset).max(1e-6));
        let gap = landmark.iter().map(|&member| self.distance(object, member)).fold(f32::MAX, f32::min);
        let is_nearest = |a: usize, b: usize| self.neighbours[a].first() == Some(&b);
        let difference =
            |index| self.quantity(object, index) - mean(landmark.iter().map(|&member| self.quantity(member, index)));
        let [a, b, c]: [f32; COMPARED] = std::array::from_fn(difference);
        let mutual = landmark
            .iter()
            .map(|&member| f32::from(is_nearest(member, object)) + f32::from(is_nearest(object, member)))
            .fold(0.0, f32::max);
        let unlike = |difference: f32| squash(difference.abs()) - 0.5;
        [
            1.0,
            x,
            y,
            x * x - y * y,
            2.0 * x * y,
            squash(5.0 * x),
            squash(5.0 * y),
            -(gap + 0.1).ln().min(2.0),
            (-gap * gap).exp(),
            mutual / 2.0,
            squash(3.0 * a),
            squash(3.0 * b),
            squash(3.0 * c),
            unlike(a),
            unlike(b),
            unlike(c),
        ]
    }

    /// How a referent stands within a domain other than the base.
    pub fn within(&self, listed: &Listed, members: &[usize]) -> [f32; DOMAIN_WIDTH] {
        let domain = &listed.domain;
        let mut features = [0.0; DOMAIN_WIDTH];
        let is_apart = matches!(domain.origin, Origin::Complement | Origin::Pair);
        features[usize::from(is_apart) * 2 + usize::from(members.len() > 1)] = 1.0;
        features[4] = f32::from(*members == *domain.members && !is_apart);
        if let (&[object], false) = (members, is_apart || domain.members.len() > 64) {
            let value = |object: usize, index: usize| {
                if index < 2 { self.points[object][index] } else { self.quantity(object, index - 2) }
            };
            for index in 0..2 + COMPARED {
                let range = Bounds::of(domain.members.iter().map(|&member| [value(member, index).into(), 0.0]));
                let (low, high, own) = (range.min[0] as f32, range.max[0] as f32, value(object, index));
                features[5 + index] = (2.0 * own - low - high) / (high - low).max(0.15);
                features[10 + index] = f32::from(own >= high) - f32::from(own <= low);
            }
            features[15] = f32::from(domain.focus == Some(object));
        }
        features
    }
}

pub fn norm([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

/// Like tanh: the value itself when small, ±1 when large.
pub fn squash(value: f32) -> f32 {
    value / (1.0 + value * value).sqrt()
}

pub fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0_f32));
    sum / count.max(1.0)
}
