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

mod board;
mod piece;
mod scatter;
mod snap;

pub use board::{Adjustment, Area, adjust, piece_at};
pub use piece::{Piece, Pose};
pub use scatter::scatter;
pub use snap::overlap;
