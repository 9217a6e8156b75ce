//! The WCXD network: P(W, C, X, D) = P(D) P(X|D) ∏ P(W|C) P(C|X, D), summed exactly over its cells (d, x).
//!
//! | Part | Files |
//! |---|---|
//! | Which network | `configuration` |
//! | P(D) and P(X given D) | `salience`, `weights`, `situation`, `space`, `prior` |
//! | Concepts that fit an object alike in every domain | `object_fit`, `name_fit`, `widget_fit`, `prominence`, `order_fit`, `relations`, `standing`, `belonging`, gathered by `prepared` |
//! | Rows, containers and neighbours, in any order of the objects | `layout`, `cuts` |
//! | Concepts that depend on the domain | `axis_fit`, `number_fit`, `domain_fit`; the paper's are in `paper_concepts` |
//! | The product and the sum | `likelihood`, `inference`, `calibration` |

pub mod axis;
mod axis_fit;
mod belonging;
pub mod calibration;
pub mod configuration;
pub mod cuts;
mod domain_fit;
pub mod inference;
pub mod layout;
pub mod likelihood;
mod name_fit;
mod number_fit;
mod object_fit;
mod order_fit;
pub mod paper_concepts;
pub mod prepared;
pub mod prior;
mod prominence;
mod proposals;
mod relations;
pub mod salience;
pub mod situation;
pub mod space;
mod standing;
pub mod subnetworks;
mod unions;
pub mod view;
pub mod weights;
mod widget_fit;

/// Scales `values` to add up to 1, unless they are all 0.
pub fn normalise(values: &mut [f64]) {
    let total: f64 = values.iter().sum();
    if total > 0.0 {
        for value in values {
            *value /= total;
        }
    }
}
