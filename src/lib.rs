//! Works out what people mean by 「それ」, by 「右の大きい三角」 and by what they leave unsaid.
//!
//! The npm package is this crate compiled to WebAssembly. From Rust it needs no browser.
//!
//! # What an expression refers to
//!
//! The words of Japanese and English are built in. See [`mod@reference`].
//!
//! ```
//! use kosoado::reference::{Dialogue, Options, Scene, SceneEvent, SceneObject};
//!
//! let triangle = |id: &str, x: f64| SceneObject {
//!     id: id.into(),
//!     outline: Some(vec![[x, 0.0], [x + 100.0, 0.0], [x, 100.0]]),
//!     ..SceneObject::default()
//! };
//! let scene = Scene { objects: vec![triangle("a", 0.0), triangle("b", 300.0)], ..Scene::default() };
//! let mut dialogue = Dialogue::new(&scene, Options::default())?;
//! assert_eq!(dialogue.resolve("右の三角", &Options::default())?.ids, ["b"]);
//!
//! dialogue.push(&SceneEvent::Pointer { t: 1200.0, x: 20.0, y: 20.0, by: None })?;
//! assert_eq!(dialogue.resolve("this one", &Options::default())?.ids, ["a"]);
//! # Ok::<(), kosoado::Error>(())
//! ```
//!
//! # What a text leaves out
//!
//! The models are the files in the repository's `models/`. Threads can share them. See [`syntax`] and [`anaphora`].
//!
//! ```
//! use kosoado::anaphora::{AnaphoraModel, AnaphoraOptions};
//! use kosoado::filled_text::fill_omissions;
//! use kosoado::syntax::Parser;
//!
//! let parser = Parser::from_bytes(&std::fs::read("models/parser.bin")?)?;
//! let model = AnaphoraModel::from_bytes(&std::fs::read("models/anaphora.bin")?)?;
//! let tree = parser.parse("太郎は本を買った。家に帰った。")?;
//! let predicates = model.analyze(&tree, &AnaphoraOptions::default())?;
//! assert_eq!(fill_omissions(&tree, &predicates)?.text, "太郎は本を買った。[太郎が]家に帰った。");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `scene` | [`scene`] and [`mod@reference`] | Yes |
//! | `board` | [`scene`] and [`tangram`] | Yes |
//! | `text` | The parser, [`anaphora`] and [`filled_text`] | Yes |
//! | `understand` | [`mod@understand`]. With `scene`, it works on a `Dialogue` | Yes |
//! | `files` | Reading files within a limit of size, for the command and the study | No |
//! | `parallel` | Work on one long text uses all cores, through rayon. The results are the same | No |
//! | `train` | The trainers and evaluators | No |

#![deny(missing_docs, unsafe_code)]

#[cfg(feature = "text")]
pub mod anaphora;
mod error;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "text")]
pub mod filled_text;
mod learning;
mod lines;
#[cfg(feature = "text")]
mod parallel;
#[cfg(feature = "scene")]
pub mod reference;
#[cfg(any(feature = "board", feature = "scene", feature = "understand"))]
pub mod scene;
pub mod syntax;
#[cfg(feature = "board")]
pub mod tangram;
#[cfg(feature = "understand")]
pub mod understand;
/// The clauses that [`tangram`] carries out, without what reads them.
#[cfg(all(feature = "board", not(feature = "understand")))]
pub mod understand {
    mod clause;
    pub use clause::*;
}
#[cfg(target_arch = "wasm32")]
pub mod wasm;
pub mod words;

pub use error::{Error, ErrorCode, Result};
pub use learning::model_file;
