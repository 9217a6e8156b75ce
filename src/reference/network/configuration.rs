//! The two networks: the paper's, and the default with this project's additions.

use serde::{Deserialize, Serialize};

/// Everything in which the two networks differ.
#[derive(Debug, Clone, Copy)]
pub struct Configuration {
    pub domain_prior: DomainPrior,
    /// The paper's revised method: a pronoun has one domain, which holds every referent.
    pub pronoun_rule: bool,
    pub ranker: Ranker,
    pub concepts: Concepts,
    pub referents: Referents,
    /// Whether learned words also weigh the dialogue so far, the words around the expression, and landmarks.
    /// A trained model is calibrated with those, so its calibration applies only then.
    pub learned_context: bool,
}

impl Configuration {
    /// The network of Funakoshi et al., in the condition that did best there: the linear model of Table 7.
    pub const PAPER: Self = Self {
        domain_prior: DomainPrior::Linear,
        pronoun_rule: true,
        ranker: Ranker::Paper,
        concepts: Concepts::Paper,
        referents: Referents::Listed,
        learned_context: false,
    };

    pub const DEFAULT: Self = Self {
        domain_prior: DomainPrior::Weighted,
        pronoun_rule: true,
        ranker: Ranker::Extended,
        concepts: Concepts::Extended,
        referents: Referents::Open,
        learned_context: true,
    };
}

/// How P(D) follows from the domain list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum DomainPrior {
    /// Only the base domain.
    Single,
    /// The same for every domain.
    Uniform,
    /// In proportion to salience.
    Linear,
    /// In proportion to exp(salience).
    Exponential,
    /// The model's weights for a domain's origin, rank and age.
    Weighted,
}

/// The model of P(X | D).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ranker {
    /// One ranker, which sees only when a referent was mentioned, operated on and under the mouse (section 5.5).
    Paper,
    /// One ranker for pronouns and one for other expressions, with every feature.
    Extended,
}

/// The model of P(W | C) P(C | X, D).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Concepts {
    /// One unit expression, the concepts of sections 5.2 to 5.7, and P(w | c) = 1/N.
    Paper,
    /// Several readings, landmarks, and every concept of the lexicon.
    Extended,
}

/// The values of X.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Referents {
    /// The objects, and the domains that contact and mentions have put in the list.
    Listed,
    /// Also what the cursor has circled, the sets that the words propose, and "nothing".
    Open,
}
