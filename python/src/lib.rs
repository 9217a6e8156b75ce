//! `kosoado._native`, the compiled part of the Python package.
//!
//! Values cross as JSON in the crate's own form, but with offsets in code points. `kosoado/` gives them Python's names
//! and classes, and `kosoado/_native.pyi` declares what is here.

mod batch;
mod convert;
mod models;
mod offsets;
mod scene;
mod text;
mod threads;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::analyze_batch;
    #[pymodule_export]
    use crate::models::{Actions, AnaphoraModel, Meanings, Parser, ReferenceModel};
    #[pymodule_export]
    use crate::scene::Dialogue;
    #[pymodule_export]
    use crate::text::{Tree, coreference, fill_omissions, parse, read_tree, zero_anaphora};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
