//! The figures that pairs build. The built-in ones are in `goals/`, which is never served.

mod outline;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kosoado::scene::geometry::{Bounds, minus};
use kosoado::scene::{Point, Scene, SceneObject};
use kosoado::tangram::{Area, Piece, checked_pieces, goal_flaw, outlines, solves};
use rust_embed::Embed;
use serde::{Deserialize, Serialize};

#[derive(Embed)]
#[folder = "goals"]
struct BuiltIn;

/// Hints go from the piece that settles the most to the one that settles the least.
const HINT_ORDER: [usize; 7] = [0, 2, 6, 5, 1, 3, 4];

/// A figure to build.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// As study.toml names it.
    pub name: String,
    /// One arrangement that solves it, in the middle of the board and in the order of the pieces' ids.
    pub objects: Vec<SceneObject>,
}

impl Goal {
    /// A built-in goal, or a `.json` scene file in the data folder.
    ///
    /// # Errors
    /// If the name is unknown, the file cannot be read or holds events, or as [`Self::new`].
    pub fn load(name: &str, data: &Path) -> Result<Self> {
        let read = || {
            let text = match BuiltIn::get(&format!("{name}.goal.json")) {
                _ if name.ends_with(".json") => kosoado::files::read_text(&data.join(name))?,
                Some(file) => String::from_utf8(file.data.into_owned())?,
                None => bail!("it is neither a .json file nor one of {}", Self::built_in_names().join(", ")),
            };
            let scene: Scene = serde_json::from_str(&text)?;
            ensure!(scene.events.is_empty(), "it is a recording with events: save the board as a goal instead");
            Self::new(name, &scene.objects)
        };
        read().with_context(|| format!("cannot use the goal \"{name}\""))
    }

    /// The names that `load` knows without a file.
    pub fn built_in_names() -> Vec<String> {
        BuiltIn::iter().map(|file| file.trim_end_matches(".goal.json").to_owned()).collect()
    }

    /// Accepts only an arrangement that the board allows, which proves that the goal can be solved.
    ///
    /// # Errors
    /// Unless `given` is the seven pieces in one connected figure that has no overlaps and fits the board.
    pub fn new(name: &str, given: &[SceneObject]) -> Result<Self> {
        let pieces = checked_pieces(given)?;
        let Area { width, height } = Area::default();
        let bounds = Bounds::of(outlines(&pieces).flatten().copied());
        ensure!(bounds.size()[0] <= width && bounds.size()[1] <= height, "it is larger than the board");
        let shift = minus([width / 2.0, height / 2.0], bounds.center());
        let centred = Piece::ALL.into_iter().zip(outlines(&pieces));
        let objects =
            centred.map(|(piece, outline)| Ok(piece.object(piece.pose_of(outline)?.moved(shift[0], shift[1]))));
        let goal = Self { name: name.into(), objects: objects.collect::<Result<_>>()? };
        if let Some(flaw) = goal_flaw(&goal.objects)? {
            bail!(flaw);
        }
        Ok(goal)
    }

    /// Whether the pieces cover the figure and nothing else, to within `tolerance`.
    pub fn is_solved_by(&self, board: &[SceneObject], tolerance: f64) -> bool {
        solves(board, &self.objects, tolerance)
    }

    /// The figure's rings, holes included, with nothing left of the lines between the pieces.
    pub fn outline(&self) -> Vec<Vec<Point>> {
        outline::figures(&self.objects).concat()
    }

    /// The pieces that the first `count` hints show.
    pub fn hints(&self, count: usize) -> impl Iterator<Item = &SceneObject> {
        HINT_ORDER.iter().take(count).map(|index| &self.objects[*index])
    }

    /// The practice puzzle and its starting board: one piece needs turning, and another flipping.
    pub fn practice() -> (Self, Vec<SceneObject>) {
        let in_square = |piece: Piece| piece.home().moved(400.0, 250.0);
        let start = Piece::ALL.map(|piece| match piece.id() {
            "3" => piece.object(in_square(piece).moved(190.0, -40.0).turned(-1)),
            "7" => piece.object(in_square(piece).moved(-230.0, 90.0).mirrored()),
            _ => piece.object(in_square(piece)),
        });
        let objects = Piece::ALL.map(|piece| piece.object(in_square(piece)));
        (Self { name: "practice".into(), objects: objects.into() }, start.into())
    }
}

/// The order of `count` goals for a pair: a row of a balanced Latin square, in which each goal
/// takes each place, and follows each other goal, equally often.
pub fn counterbalanced(count: usize, pair: usize) -> Vec<usize> {
    let zigzag = |place: usize| if place % 2 == 1 { place.div_ceil(2) } else { count - place / 2 };
    let mut order: Vec<usize> = (0..count).map(|place| (zigzag(place) + pair) % count).collect();
    // An odd square is balanced only together with its mirror image.
    if count % 2 == 1 && pair % 2 == 1 {
        order.reverse();
    }
    order
}
