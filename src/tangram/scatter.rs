//! Seeded starting layouts.

use super::{Area, Piece, Pose, outlines, overlap};
use crate::scene::SceneObject;

/// Enough that no two pieces look grouped.
const GAP: f64 = 30.0;
const MARGIN: f64 = 20.0;
const TRIES: usize = 300;

/// The seven pieces, turned at random and apart from each other. A seed always gives the same layout.
pub fn scatter(seed: u32, area: Area) -> Vec<SceneObject> {
    scatter_around(&[], seed, area)
}

/// The same, and apart from `obstacles` too.
pub(super) fn scatter_around(obstacles: &[SceneObject], seed: u32, area: Area) -> Vec<SceneObject> {
    let mut random = SplitMix(seed.into());
    let inner = Area { width: area.width - 2.0 * MARGIN, height: area.height - 2.0 * MARGIN };
    let mut objects: Vec<SceneObject> = Vec::new();
    for piece in Piece::ALL {
        let mut best = (f64::INFINITY, Pose::default());
        for _ in 0..TRIES {
            let pose = Pose {
                x: (random.fraction() * inner.width).round(),
                y: (random.fraction() * inner.height).round(),
                turns: (random.fraction() * 8.0) as u8,
                flipped: random.fraction() < 0.5,
            };
            let pose = inner.keep_inside(piece, pose).moved(MARGIN, MARGIN);
            let outline = piece.outline(pose);
            let others = outlines(&objects).chain(outlines(obstacles));
            let crowding = others.map(|other| overlap(&outline, other)).fold(-GAP, f64::max);
            if crowding < best.0 {
                best = (crowding, pose);
            }
            if crowding <= -GAP {
                break;
            }
        }
        objects.push(piece.object(best.1));
    }
    objects
}

/// SplitMix64. Studies store seeds, so the sequence must not change with a library's version.
pub(super) struct SplitMix(pub u64);

impl SplitMix {
    /// At least 0 and under 1.
    pub fn fraction(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }
}
