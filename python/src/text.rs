//! Trees, and the functions that take or give one.

use kosoado::ErrorCode::{InvalidArgument, InvalidTree};
use kosoado::anaphora::{AnaphoraOptions, Predicate};
use kosoado::filled_text::fill_omissions_with;
use kosoado::syntax::{self, TreeFormat, TreeJson, Turn};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::{Result, from_json, string};
use crate::models::{AnaphoraModel, Parser};
use crate::offsets::Offsets;
use crate::threads::in_pool;

/// A tree stays here between calls, so that only those who look at its words pay for Python objects.
#[pyclass(frozen, eq, module = "kosoado._native")]
pub struct Tree {
    pub tree: syntax::Tree,
    pub offsets: Offsets,
}

impl From<syntax::Tree> for Tree {
    fn from(tree: syntax::Tree) -> Self {
        Self { offsets: Offsets::of(&tree.text), tree }
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
    }
}

#[pymethods]
impl Tree {
    #[new]
    fn new(py: Python, json: &[u8]) -> Result<Self> {
        py.detach(|| {
            let mut given: TreeJson = from_json(json, "tree", InvalidTree)?;
            let text = given.text.take();
            let text = text.unwrap_or_else(|| words_of(&mut given).map(|word| word.text.as_str()).collect());
            let offsets = Offsets::of(&text);
            for offset in words_of(&mut given).flat_map(|word| word.start.iter_mut().chain(&mut word.end)) {
                *offset = offsets.to_units(*offset as usize).try_into().unwrap_or(u32::MAX);
            }
            Ok(Self { tree: TreeJson { text: Some(text), ..given }.try_into()?, offsets })
        })
    }

    #[getter]
    fn text(&self) -> &str {
        &self.tree.text
    }

    #[getter]
    fn sentence_count(&self) -> usize {
        self.tree.sentences.len()
    }

    /// Every word has its `end`, so that any of them can slice the text.
    fn to_json(&self, py: Python) -> Vec<u8> {
        py.detach(|| {
            let mut json = TreeJson::from(self.tree.clone());
            let words = self.tree.sentences.iter().flat_map(|sentence| &sentence.words);
            for (written, word) in words_of(&mut json).zip(words) {
                written.end = Some(word.end as u32);
            }
            self.offsets.write(&json)
        })
    }

    fn __getnewargs__(&self, py: Python) -> (Vec<u8>,) {
        (self.to_json(py),)
    }
}

fn words_of(tree: &mut TreeJson) -> impl Iterator<Item = &mut syntax::WordJson> {
    tree.sentences.iter_mut().flat_map(|sentence| &mut sentence.bunsetsu).flat_map(|bunsetsu| &mut bunsetsu.words)
}

/// What the parser takes.
pub enum Unparsed<'a> {
    Text(&'a str),
    Turns(Vec<Turn>),
}

impl<'a> Unparsed<'a> {
    /// A string, or the JSON of turns as bytes.
    pub fn read(source: &'a Bound<PyAny>) -> kosoado::Result<Self> {
        match source.cast::<PyBytes>() {
            Ok(json) => from_json(json.as_bytes(), "turns", InvalidArgument).map(Self::Turns),
            Err(_) => string(source, "text").map(Self::Text),
        }
    }

    pub fn parse(&self, parser: &Parser) -> kosoado::Result<Tree> {
        match self {
            Self::Text(text) => parser.0.parse(text).map(Tree::from),
            Self::Turns(turns) => parser.0.parse_turns(turns).map(Tree::from),
        }
    }
}

#[pyfunction]
pub fn parse(py: Python, source: &Bound<PyAny>, parser: &Parser) -> Result<Tree> {
    let source = Unparsed::read(source)?;
    Ok(in_pool(py, || source.parse(parser))?)
}

/// With `original`, the text that the file's words come from, the offsets point into that.
#[pyfunction]
pub fn read_tree(
    py: Python,
    file: &Bound<PyAny>,
    format: Option<&Bound<PyAny>>,
    original: Option<&Bound<PyAny>>,
) -> Result<Tree> {
    let file = string(file, "text")?;
    let format = format.map(|format| string(format, "format")).transpose()?;
    let original = original.map(|original| string(original, "text")).transpose()?;
    py.detach(|| {
        let tree = syntax::read_tree(file, TreeFormat::named_or_detected(format, file)?)?;
        Ok(match original {
            Some(original) => tree.with_text(original.to_owned())?.into(),
            None => tree.into(),
        })
    })
}

pub fn anaphora_options(json: &[u8]) -> kosoado::Result<AnaphoraOptions> {
    from_json(json, "options", InvalidArgument)
}

#[pyfunction]
pub fn zero_anaphora(py: Python, tree: &Tree, model: &AnaphoraModel, options: &[u8]) -> Result<Vec<u8>> {
    let options = anaphora_options(options)?;
    Ok(in_pool(py, || Ok(tree.offsets.write(&model.0.analyze(&tree.tree, &options)?)))?)
}

#[pyfunction]
pub fn coreference(py: Python, tree: &Tree, model: &AnaphoraModel) -> Result<Vec<u8>> {
    Ok(in_pool(py, || Ok(tree.offsets.write(&model.0.coreference(&tree.tree)?)))?)
}

#[pyfunction]
pub fn fill_omissions(py: Python, tree: &Tree, predicates: &[u8], options: &[u8]) -> Result<Vec<u8>> {
    let Tree { tree, offsets } = tree;
    Ok(in_pool(py, || {
        let predicates: Vec<Predicate> = offsets.read(predicates, "predicates", InvalidArgument)?;
        let options = offsets.read(options, "options", InvalidArgument)?;
        Ok(offsets.write(&fill_omissions_with(tree, &predicates, &options)?))
    })?)
}
