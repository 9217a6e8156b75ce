//! Work on independent items: on all cores with the feature `parallel`, and otherwise in a plain loop.

/// The result of `work` for each item, in the order of the items. It runs in the current rayon pool.
pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "parallel")]
    use rayon::iter::ParallelIterator;
    #[cfg(feature = "parallel")]
    let items = rayon::iter::IntoParallelIterator::into_par_iter(items);
    #[cfg(not(feature = "parallel"))]
    let items = items.into_iter();
    items.map(work).collect()
}
