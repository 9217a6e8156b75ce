//! The Referring Expression Bayesian Network of Funakoshi et al.
//!
//! Events update the `world`. The `language` turns text into REX-graphs, and the `network` solves them against it.
//! The `resolver` joins those steps, and `describe` tries expressions on it.
//!
//! ```
//! use kosoado::reference::{Dialogue, Options};
//! use kosoado::scene::Scene;
//!
//! let scene: Scene = serde_json::from_str(r#"{ "objects": [
//!     { "id": "a", "outline": [[0, 0], [100, 0], [0, 100]] },
//!     { "id": "b", "outline": [[300, 0], [400, 0], [300, 100]] }
//! ] }"#)?;
//! let dialogue = Dialogue::new(&scene, Options::default())?;
//! assert_eq!(dialogue.resolve("右の三角", &Options::default())?.ids, ["b"]);
//! assert_eq!(dialogue.describe(&["a".into()], &Options::default())?.text, "左の三角");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod coefficients;
mod context;
mod describe;
mod dialogue;
mod explain;
mod graph;
mod language;
mod learned;
pub mod limits;
mod model;
mod network;
mod options;
mod order;
mod past;
mod resolver;
mod scores;
#[cfg(feature = "train")]
mod tables;
#[cfg(feature = "train")]
pub mod train;
mod world;

pub use answers::*;
#[cfg(not(target_arch = "wasm32"))]
pub use coefficients::{Coefficient, Coefficients};
pub use dialogue::Dialogue;
pub use graph::Number;
pub use model::ReferenceModel;
pub use network::configuration::DomainPrior;
pub use options::*;
#[cfg(feature = "train")]
pub use tables::{Tables, WordTable};
#[cfg(target_arch = "wasm32")]
pub(crate) use world::board::check_size;
pub use world::domains::Origin;

pub use crate::scene::{Action, Attribute, Mention, Point, SCENE_VERSION, Scene, SceneEvent, SceneObject, geometry};
pub use crate::words::meanings::Meanings;
