//! The file of a trained reference model.

use serde::{Deserialize, Serialize};

use super::scores::Parameters;
use super::sections::Sections;
use super::{Learned, Setup};
use crate::learning::matrix::Quantized;
use crate::model_file::Format;
use crate::reference::network::weights::Weights;
use crate::{ErrorCode, Result};

const FORMAT: Format = Format { kind: "reference", version: 2 };
/// It has the same structure. Its vectors hold 0 where version 2 weighs matches, so its answers stay as they were.
const WITHOUT_MATCHES: Format = Format { version: 1, ..FORMAT };
/// No trained weight of a prior comes near this, and past it a probability would round to 0.
const LARGEST_WEIGHT: f64 = 100.0;

#[derive(Serialize, Deserialize)]
struct Stored {
    setup: Setup,
    /// In the order of their rows.
    subwords: Vec<String>,
    matrices: [Quantized; 4],
    sharpness: f64,
    weights: Weights,
    paper_weights: Weights,
}

impl Learned {
    /// The learned words, and the weights of the priors that were trained with them.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Self, Weights)> {
        let format = if bytes.starts_with(b"kosoado reference 1\n") { WITHOUT_MATCHES } else { FORMAT };
        let Stored { setup, subwords, matrices, sharpness, weights, paper_weights } = format.read(bytes)?;
        let damaged =
            || ErrorCode::InvalidModel.because("reference model: the file is damaged (its parts do not agree)");
        let sections = Sections::new(&setup.schema, setup.largest_set);
        let expanded = matrices
            .iter()
            .zip(sections.shapes(subwords.len()))
            .map(|(matrix, (rows, columns))| matrix.expand(rows, columns));
        let matrices =
            expanded.collect::<Option<Vec<_>>>().and_then(|matrices| matrices.try_into().ok()).ok_or_else(damaged)?;
        let all_weights = [&weights, &paper_weights]
            .into_iter()
            .flat_map(|weights| weights.rankers.iter().flatten().chain(&weights.domains).chain([&weights.offset]));
        if !(0.05..=20.0).contains(&sharpness) || !all_weights.into_iter().all(|weight| weight.abs() <= LARGEST_WEIGHT)
        {
            return Err(damaged());
        }
        let rows = subwords.into_iter().zip(0..).collect();
        Ok((Self { setup, rows, parameters: Parameters { sections, matrices }, sharpness, paper_weights }, weights))
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(&self, weights: &Weights) -> Vec<u8> {
        let mut subwords: Vec<(&String, &u32)> = self.rows.iter().collect();
        subwords.sort_by_key(|&(_, row)| row);
        FORMAT.write(&Stored {
            setup: self.setup.clone(),
            subwords: subwords.into_iter().map(|(subword, _)| subword.clone()).collect(),
            matrices: self.parameters.matrices.each_ref().map(|matrix| Quantized::new(&matrix.values, 8.0)),
            sharpness: self.sharpness,
            weights: weights.clone(),
            paper_weights: self.paper_weights.clone(),
        })
    }
}
