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

/// How many items to [`map`] at once, so that every core stays busy and yet results come as the work goes on.
#[cfg(feature = "text")]
pub fn batch_size() -> usize {
    #[cfg(feature = "parallel")]
    return 32 * rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}
