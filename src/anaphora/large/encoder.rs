//! Runs the network, which is an ONNX graph that the PyTorch program wrote.

use std::sync::Arc;

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

use super::inputs::Tensor;
use crate::anaphora::joint::passage::Passage;
use crate::{Error, ErrorCode, Result};

/// A score for each case, and then the [`ACCEPTANCE`].
pub type Scores = [f32; ACCEPTANCE.end];
/// For each case, the log-odds that the pair is right, whatever other mentions are right too.
pub const ACCEPTANCE: std::ops::Range<usize> = 4..8;

thread_local! {
    /// A call takes one core, as with the other models. Callers who want more divide their documents.
    static ONE_THREAD: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1));
}

pub struct Encoder(Model);

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    ErrorCode::InvalidModel.because(format!("anaphora-large model: the file is damaged ({cause})"))
}

impl Encoder {
    pub fn from_onnx(graph: Vec<u8>) -> Result<Self> {
        // Only the operators that the graph uses, so that the others' code stays out of the wasm.
        #[rustfmt::skip]
        let operators = op_registry!(
            Add, Cast, Clip, Concat, Div, Equal, Gather, Gelu, Greater, GreaterOrEqual, LayerNormalization, MatMul, Max,
            Mul, Range, ReduceSum, Relu, Reshape, Shape, Slice, Softmax, Split, Sqrt, Squeeze, Sub, Transpose, Unsqueeze, Where
        );
        Ok(Self(ModelOptions::with_ops(operators).load(graph).map_err(damaged)?))
    }

    /// For each pair of the passage.
    pub fn score(&self, passage: &Passage, tensors: Vec<Tensor>) -> Result<Vec<Scores>> {
        if passage.sites.is_empty() {
            return Ok(Vec::new());
        }
        let inputs = tensors.into_iter().map(|Tensor { name, shape, values }| {
            let value = Value::from_shape(shape.as_slice(), values).map_err(damaged)?;
            Ok((self.0.node_id(name).map_err(damaged)?, value.into()))
        });
        let options = RunOptions::default().with_thread_pool(Some(ONE_THREAD.with(Arc::clone)));
        let output = self.0.node_id("scores").map_err(damaged)?;
        let inputs = inputs.collect::<Result<_>>()?;
        let [scores] = on_plain_thread(|| self.0.run_n(inputs, [output], Some(options))).map_err(damaged)?;
        let (shape, scores) = scores.into_shape_vec::<f32, 3>().map_err(damaged)?;
        let rows = passage.rows.len();
        if shape != [passage.sites.len(), rows, ACCEPTANCE.end] || !scores.iter().all(|one| one.is_finite()) {
            return Err(damaged("its graph gives no scores"));
        }
        Ok(passage.pairs.iter().map(|&(site, row)| scores.as_chunks().0[site * rows + row]).collect())
    }
}

/// A caller's rayon thread that waited for the runtime's would meanwhile start its next job, and the next inside that,
/// until its stack ran out. So a plain thread does the waiting.
fn on_plain_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if cfg!(target_arch = "wasm32") {
        return work();
    }
    std::thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
