//! The hash of features. Model files store its values, so it is the same on every platform and must never change.

/// A hash of a sequence of numbers, where 0 is the empty sequence.
pub trait FeatureHash: Copy + Default + From<char> {
    /// The hash of this sequence with `next` added to it.
    fn then(self, next: Self) -> Self;

    /// The hash of this sequence with the code points of `characters` added to it.
    #[inline]
    fn then_chars(self, characters: impl IntoIterator<Item = char>) -> Self {
        characters.into_iter().fold(self, |hash, character| hash.then(character.into()))
    }

    #[inline]
    fn of(text: &str) -> Self {
        Self::default().then_chars(text.chars())
    }
}

macro_rules! feature_hash {
    ($width:ty, rotation: $rotation:expr, before: $before:expr, offset: $offset:expr, after: $after:expr, shift: $shift:expr) => {
        impl FeatureHash for $width {
            #[inline]
            fn then(self, next: Self) -> Self {
                let combined = self.rotate_left($rotation).wrapping_mul($before) ^ next;
                let mixed = combined.wrapping_add($offset).wrapping_mul($after);
                mixed ^ (mixed >> $shift)
            }
        }
    };
}

// The anaphora models store 32 bits. The parser needs 64, since its dictionary keeps the hashes of lemmas and no text.
feature_hash!(u32, rotation: 5, before: 0x85eb_ca6b, offset: 0, after: 0x9e37_79b1, shift: 15);
feature_hash!(u64, rotation: 23, before: 1, offset: 1, after: 0x9e37_79b9_7f4a_7c15, shift: 32);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_values_that_released_models_hold() {
        assert_eq!(u32::of("太郎は"), 0x1fc6_d0b4);
        assert_eq!(u64::of("太郎は"), 0xa184_851b_95b4_62a2);
    }
}
