//! The models: those that are built into the package, and the user's own.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use kosoado::model_file::MAX_UNPACKED_BYTES;
use kosoado::understand::{FoundPredicate, TextModels};
use kosoado::{ErrorCode, anaphora, files, reference, syntax, understand};
use pyo3::prelude::*;
use rayon::ThreadPool;

use crate::convert::{Result, string};
use crate::threads::new_pool;

/// A built-in model is unpacked when it is first used.
type BuiltIn<Model> = LazyLock<kosoado::Result<Arc<Model>>>;

static PARSER: BuiltIn<syntax::Parser> =
    LazyLock::new(|| unpack(include_bytes!("../../models/parser.bin"), syntax::Parser::from_bytes));
static ANAPHORA: BuiltIn<anaphora::AnaphoraModel> =
    LazyLock::new(|| unpack(include_bytes!("../../models/anaphora.bin"), anaphora::AnaphoraModel::from_bytes));
static PAPER: BuiltIn<anaphora::AnaphoraModel> =
    LazyLock::new(|| unpack(include_bytes!("../../models/anaphora-paper.bin"), anaphora::AnaphoraModel::from_bytes));
static MEANINGS: BuiltIn<reference::Meanings> =
    LazyLock::new(|| unpack(include_bytes!("../../models/meanings.bin"), reference::Meanings::from_bytes));

type FromBytes<Model> = fn(&[u8]) -> kosoado::Result<Model>;

/// It runs in a pool of its own, so that the crate never starts rayon's global one.
fn unpack<Model: Send>(bytes: &[u8], from_bytes: FromBytes<Model>) -> kosoado::Result<Arc<Model>> {
    new_pool(0)?.install(|| from_bytes(bytes)).map(Arc::new)
}

/// What `from_bytes` makes of a model file. A failure names the file, and has the code that JavaScript's `load` gives.
fn read<Model: Send>(file: PathBuf, from_bytes: FromBytes<Model>) -> kosoado::Result<Arc<Model>> {
    let bytes = files::read_bytes(&file, MAX_UNPACKED_BYTES).map_err(|error| match error.code {
        ErrorCode::InvalidArgument => ErrorCode::FetchFailed.because(error.message),
        _ => error,
    });
    bytes.and_then(|bytes| unpack(&bytes, from_bytes)).map_err(|error| error.at(file.display()))
}

/// The model in `file`, or else the built-in one. Other Python threads go on meanwhile.
fn load<Model: Send + Sync>(
    py: Python,
    file: Option<PathBuf>,
    from_bytes: FromBytes<Model>,
    built_in: &BuiltIn<Model>,
) -> Result<Arc<Model>> {
    Ok(py.detach(|| file.map_or_else(|| LazyLock::force(built_in).clone(), |file| read(file, from_bytes)))?)
}

/// The built-in text models for `understand`, which loads them only if an utterance needs them. Only their own work
/// goes to the pool: a thread of the pool that waited for a lock might be waiting for a job that it had put aside.
pub struct BuiltInTextModels(pub Arc<ThreadPool>);

impl TextModels for BuiltInTextModels {
    fn parse(&self, text: &str) -> kosoado::Result<syntax::Tree> {
        let parser = PARSER.clone()?;
        self.0.install(|| parser.parse(text))
    }

    fn predicates(&self, tree: &syntax::Tree, runners_up: usize) -> kosoado::Result<Vec<FoundPredicate>> {
        let models = (PARSER.clone()?, ANAPHORA.clone()?);
        self.0.install(|| models.predicates(tree, runners_up))
    }
}

#[pyclass(frozen, module = "kosoado._native")]
pub struct Parser(pub Arc<syntax::Parser>);

#[pymethods]
impl Parser {
    #[new]
    fn new(py: Python, file: Option<PathBuf>) -> Result<Self> {
        load(py, file, syntax::Parser::from_bytes, &PARSER).map(Self)
    }
}

#[pyclass(frozen, module = "kosoado._native")]
pub struct AnaphoraModel(pub Arc<anaphora::AnaphoraModel>);

#[pymethods]
impl AnaphoraModel {
    #[new]
    fn new(py: Python, file: Option<PathBuf>) -> Result<Self> {
        load(py, file, anaphora::AnaphoraModel::from_bytes, &ANAPHORA).map(Self)
    }

    #[staticmethod]
    fn paper(py: Python) -> Result<Self> {
        load(py, None, anaphora::AnaphoraModel::from_bytes, &PAPER).map(Self)
    }
}

#[pyclass(frozen, module = "kosoado._native")]
pub struct Meanings(pub Arc<reference::Meanings>);

#[pymethods]
impl Meanings {
    #[new]
    fn new(py: Python, file: Option<PathBuf>) -> Result<Self> {
        load(py, file, reference::Meanings::from_bytes, &MEANINGS).map(Self)
    }
}

#[pyclass(frozen, module = "kosoado._native")]
pub struct ReferenceModel(pub reference::ReferenceModel);

#[pymethods]
impl ReferenceModel {
    /// A trained model, or else the built-in one.
    #[new]
    fn new(py: Python, data: Option<&[u8]>) -> Result<Self> {
        let model = py.detach(|| data.map(reference::ReferenceModel::from_bytes).transpose())?;
        Ok(Self(model.unwrap_or_default()))
    }

    fn with_lexicon(&self, py: Python, text: &Bound<PyAny>) -> Result<Self> {
        let text = string(text, "text")?;
        Ok(Self(py.detach(|| self.0.with_lexicon(text))?))
    }
}

#[pyclass(frozen, module = "kosoado._native")]
pub struct Actions(pub understand::Actions);

#[pymethods]
impl Actions {
    #[new]
    fn new(py: Python) -> Self {
        Self(py.detach(understand::Actions::default))
    }

    fn with_lexicon(&self, py: Python, text: &Bound<PyAny>) -> Result<Self> {
        let text = string(text, "text")?;
        Ok(Self(py.detach(|| self.0.with_lexicon(text))?))
    }
}
