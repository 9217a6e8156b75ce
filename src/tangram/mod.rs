//! The seven tangram pieces and the rules of the board that they lie on.
//!
//! ```
//! use kosoado::tangram::{Adjustment, Area, adjust, scatter};
//!
//! let objects = scatter(7, Area::default());
//! let turned = adjust(&objects, "3", Adjustment { turns: 1, ..Adjustment::default() }, Area::default())?;
//! assert_eq!(turned.len(), 3);
//! # Ok::<(), kosoado::Error>(())
//! ```

mod beside;
mod board;
mod body;
mod goal;
mod instruction;
mod judge;
mod mask;
mod motion;
mod piece;
mod puzzle;
mod scatter;
mod snap;
mod solo;

pub use beside::Edge;
pub use board::{Adjustment, Area, adjust, piece_at};
pub use goal::{GoalFlaw, checked_pieces, goal_flaw};
pub use instruction::{Attempt, Follower, Language, Mood, Note, Refusal, Step, Way, Wording};
pub use judge::{outlines, overlapping, solves};
pub use mask::mask;
pub use motion::Motion;
pub use piece::{Piece, Pose};
pub use puzzle::{Progress, Puzzle, Task};
pub use scatter::scatter;
pub use snap::overlap;
pub use solo::{SoloItem, TypedUtterance, description_events, description_mention, solo_item};
