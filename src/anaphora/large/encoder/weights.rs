//! Reads the encoder's weights, which are the named tensors of an ONNX file.
//!
//! A file of the first release also has a graph. It describes the same network as this folder, and is not read.

use rten_onnx::onnx::{DataType, ModelProto};
use rustc_hash::FxHashMap;

use crate::learning::dense::MAX_INPUTS;
use crate::learning::{Bags, Dense, Matrix};
use crate::{Error, ErrorCode, Result};

/// What the PyTorch program puts before each name.
const PREFIX: &str = "network.";

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    ErrorCode::InvalidModel.because(format!("anaphora-large model: the file is damaged ({cause})"))
}

struct Tensor {
    kind: Option<DataType>,
    shape: Vec<i64>,
    bytes: Vec<u8>,
}

pub struct Weights(FxHashMap<String, Tensor>);

impl Weights {
    pub fn from_onnx(file: &[u8]) -> Result<Self> {
        let graph = ModelProto::parse_buf(file).map_err(damaged)?.graph.unwrap_or_default();
        let tensors = graph.initializer.into_iter().filter_map(|tensor| {
            let name = tensor.name?;
            let name = name.strip_prefix(PREFIX).unwrap_or(&name).to_owned();
            Some((name, Tensor { kind: tensor.data_type, shape: tensor.dims, bytes: tensor.raw_data?.into_inner() }))
        });
        Ok(Self(tensors.collect()))
    }

    /// The name of a tensor with this shape.
    pub fn find(&self, shape: [usize; 2]) -> Option<String> {
        self.0.iter().find(|(_, tensor)| tensor.shape == shape.map(|size| size as i64)).map(|(name, _)| name.clone())
    }

    /// The size of a tensor's first axis, or 0 if there is no such tensor.
    pub fn rows(&self, name: &str) -> usize {
        let size = self.0.get(name).and_then(|tensor| tensor.shape.first());
        size.map_or(0, |&size| usize::try_from(size).unwrap_or(0))
    }

    pub fn floats(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let bytes = self.take(name, DataType::FLOAT, size_of::<f32>(), shape)?;
        Ok(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
    }

    pub fn table(&mut self, name: &str, columns: usize) -> Result<Table> {
        let steps = format!("{name}.step");
        let rows = self.rows(&steps);
        let multiples = self.take(&format!("{name}.multiples"), DataType::INT8, 1, &[rows, columns])?;
        Ok(Table { columns, steps: self.floats(&steps, &[rows, 1])?, multiples })
    }

    pub fn dense(&mut self, name: &str, inputs: usize, outputs: usize) -> Result<Dense> {
        let Table { steps, multiples, .. } = self.table(name, inputs)?;
        if steps.len() != outputs || inputs > MAX_INPUTS {
            return Err(damaged(format!("{name} has the wrong size")));
        }
        let bias = self.floats(&format!("{name}.bias"), &[outputs])?;
        Ok(Dense::new(inputs, steps, bias, |input, output| multiples[output * inputs + input].cast_signed()))
    }

    /// Each tensor is freed as it is converted.
    fn take(&mut self, name: &str, kind: DataType, value_size: usize, shape: &[usize]) -> Result<Vec<u8>> {
        let length = shape.iter().try_fold(value_size, |length, &size| length.checked_mul(size));
        let fits = |tensor: &Tensor| {
            let has_shape = tensor.shape.iter().copied().eq(shape.iter().map(|&size| size as i64));
            tensor.kind == Some(kind) && has_shape && Some(tensor.bytes.len()) == length && !tensor.bytes.is_empty()
        };
        let tensor = self.0.remove(name).filter(fits);
        Ok(tensor.ok_or_else(|| damaged(format!("{name} is missing or has the wrong size")))?.bytes)
    }
}

/// Embeddings, each of which is bytes times one step.
pub struct Table {
    columns: usize,
    steps: Vec<f32>,
    multiples: Vec<u8>,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.steps.len()
    }

    pub fn add_row(&self, sum: &mut [f32], row: usize) {
        let step = self.steps[row];
        for (sum, multiple) in sum.iter_mut().zip(&self.multiples[row * self.columns..][..self.columns]) {
            *sum += f32::from(multiple.cast_signed()) * step;
        }
    }

    /// The sum of the embeddings of each bag. The table's first row is PyTorch's padding.
    pub fn sum_features(&self, bags: &Bags) -> Matrix {
        let mut sums = Matrix::zeros(bags.count(), self.columns);
        for (sum, bag) in sums.each_row_mut().zip(bags.iter()) {
            bag.iter().for_each(|&feature| self.add_row(sum, usize::from(feature) + 1));
        }
        sums
    }
}
