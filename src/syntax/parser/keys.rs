//! The keys of strings and of features. A change here needs a new version of the model file.

/// A hashed string or conjunction, the same on every platform.
pub type Key = u64;

/// The key of a conjunction. Its first part numbers the template.
macro_rules! key {
    ($($part:expr),+) => {{
        let key = 0u64;
        $(let key = $crate::learning::hash::FeatureHash::then(key, $part as u64);)+
        key
    }};
}
pub(super) use key;
