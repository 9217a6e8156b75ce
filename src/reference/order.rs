//! Sorting by a number. Each further use of the library's sorts would add a copy of one to every page's download.

/// The items, the highest score first. Ties keep their order.
pub fn highest_first<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Vec<T> {
    let mut scored = Vec::new();
    let mut unplaced = Vec::new();
    for item in items {
        scored.push((score(&item), unplaced.len()));
        unplaced.push(Some(item));
    }
    sort_scored(&mut scored);
    let mut sorted = Vec::with_capacity(scored.len());
    for (_, index) in scored {
        sorted.extend(unplaced[index].take());
    }
    sorted
}

/// The values, the highest first.
pub fn descending(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut scored: Vec<(f64, usize)> = values.into_iter().map(|value| (value, 0)).collect();
    sort_scored(&mut scored);
    scored.iter().map(|&(value, _)| value).collect()
}

fn sort_scored(scored: &mut [(f64, usize)]) {
    scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
}

#[cfg(test)]
mod tests {
    #[test]
    fn ties_keep_their_order() {
        let sorted = super::highest_first(0..100, |number| f64::from(number % 2));
        assert!(sorted.into_iter().eq((1..100).step_by(2).chain((0..100).step_by(2))));
    }
}
