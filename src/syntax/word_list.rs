//! Short lists of words, written with spaces between them.

pub fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

#[cfg(feature = "text")]
pub fn starts_with_any(text: &str, list: &str) -> bool {
    list.split(' ').any(|word| text.starts_with(word))
}

#[cfg(feature = "text")]
pub fn ends_with_any(text: &str, list: &str) -> bool {
    list.split(' ').any(|word| text.ends_with(word))
}
