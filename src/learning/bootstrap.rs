//! Confidence intervals by resampling.

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

const RESAMPLES: usize = 1_000;

/// The 95% interval of `measure`, over samples of `units` drawn with replacement. The same input gives the same interval.
pub fn interval<T: Copy>(units: &[T], measure: impl Fn(&[T]) -> f64) -> [f64; 2] {
    let mut random = StdRng::seed_from_u64(0);
    let resample = |_| measure(&units.iter().filter_map(|_| units.choose(&mut random).copied()).collect::<Vec<T>>());
    let mut values: Vec<f64> = (0..RESAMPLES).map(resample).collect();
    values.sort_by(f64::total_cmp);
    [values[RESAMPLES / 40], values[RESAMPLES - 1 - RESAMPLES / 40]]
}
