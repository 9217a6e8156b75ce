//! Many documents at once, on all cores.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use kosoado::ErrorCode::InvalidArgument;
use kosoado::anaphora::Analysis;
use pyo3::prelude::*;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::convert::{Raised, from_json};
use crate::models::{AnaphoraModel, Parser};
use crate::text::{Tree, Unparsed, anaphora_options};
use crate::threads::{new_pool, shared_pool};

/// How often a batch looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

enum Document<'a> {
    Unparsed(Unparsed<'a>),
    Parsed(&'a Tree),
}

impl<'a> Document<'a> {
    fn read(source: &'a Bound<PyAny>) -> kosoado::Result<Self> {
        match source.cast::<Tree>() {
            Ok(tree) => Ok(Self::Parsed(tree.get())),
            Err(_) => Unparsed::read(source).map(Self::Unparsed),
        }
    }
}

/// A document's tree, and the JSON of its predicates and of its links.
type Answer<'py> = (Bound<'py, Tree>, Vec<u8>, Vec<u8>);

/// `threads` is the JSON of a count, or of null for the shared pool.
#[pyfunction]
pub fn analyze_batch<'py>(
    py: Python<'py>,
    sources: Vec<Bound<'py, PyAny>>,
    parser: &Parser,
    model: &AnaphoraModel,
    options: &[u8],
    threads: &[u8],
) -> PyResult<Vec<Answer<'py>>> {
    let is_many = sources.len() > 1;
    let at = |index: usize, error: kosoado::Error| {
        Raised::from(if is_many { error.at(format_args!("documents[{index}]")) } else { error })
    };
    let read = |(index, source)| Document::read(source).map_err(|error| at(index, error));
    let documents = sources.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    let options = anaphora_options(options).map_err(Raised::from)?;
    let pool = from_json::<Option<NonZero<u8>>>(threads, "threads", InvalidArgument)
        .and_then(|threads| threads.map_or_else(|| shared_pool(py), |count| new_pool(count.get().into())))
        .map_err(Raised::from)?;

    let analyze = |Tree { tree, offsets }: &Tree| {
        let Analysis { predicates, links } = model.0.analyze_all(tree, &options)?;
        Ok((offsets.write(&predicates), offsets.write(&links)))
    };
    let answer = |document: &Document| match document {
        Document::Parsed(tree) => analyze(tree).map(|(predicates, links)| (None, predicates, links)),
        Document::Unparsed(source) => {
            let tree = source.parse(parser)?;
            analyze(&tree).map(|(predicates, links)| (Some(tree), predicates, links))
        }
    };
    let answers = py.detach(|| {
        map_until_interrupted(&pool, &documents, |index, document| answer(document).map_err(|error| at(index, error)))
    })?;
    let with_tree = |(source, (parsed, predicates, links)): (Bound<'py, PyAny>, (Option<Tree>, _, _))| match parsed {
        Some(tree) => Ok((Bound::new(py, tree)?, predicates, links)),
        None => Ok((source.cast_into()?, predicates, links)),
    };
    sources.into_iter().zip(answers).map(with_tree).collect()
}

/// The result of `work` for each item, in order. After a failure or a signal such as Ctrl-C, no further item is begun.
fn map_until_interrupted<Item: Sync, Done: Send>(
    pool: &ThreadPool,
    items: &[Item],
    work: impl Fn(usize, &Item) -> Result<Done, Raised> + Sync,
) -> PyResult<Vec<Done>> {
    let (is_interrupted, work) = (&AtomicBool::new(false), &work);
    let (sender, receiver) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| {
            // One item to a job, since documents differ in length by any factor.
            let items = items.par_iter().enumerate().with_max_len(1);
            let begun = items.map(|item| (!is_interrupted.load(Ordering::Relaxed)).then_some(item)).while_some();
            let _ = sender.send(begun.map(|(index, item)| work(index, item)).collect::<Result<Vec<_>, _>>());
        });
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(outcome) => return Ok(outcome?),
                // The work panicked, and the scope passes that on in place of this value.
                Err(RecvTimeoutError::Disconnected) => return Ok(Vec::new()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(Err(signal)) = Python::try_attach(|py| py.check_signals()) {
                is_interrupted.store(true, Ordering::Relaxed);
                return Err(signal);
            }
        }
    })
}
