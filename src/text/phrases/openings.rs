//! A quick test that no phrase opens with two given words, which is true of most neighbours.

use alloc::{vec, vec::Vec};

use super::trie::PhraseList;

/// One bit for the fingerprints of each phrase's first two words: a Bloom filter with one hash.
#[derive(Clone)]
pub(super) struct Openings {
    bits: Vec<u64>,
    shift: u32,
}

impl Openings {
    pub(super) fn new(phrases: &PhraseList, fingerprint: impl Fn(u32) -> u64) -> Self {
        // With 64 bits or more for each phrase, under 2% of the other pairs get through.
        let words = phrases.len().next_power_of_two();
        let mut openings = Self {
            bits: vec![0; words],
            shift: u64::BITS - 6 - words.ilog2(),
        };
        for ids in (0..phrases.len()).map(|phrase| phrases.words(phrase)) {
            let (word, mask) = openings.place(fingerprint(ids[0]), fingerprint(ids[1]));
            openings.bits[word] |= mask;
        }
        openings
    }

    /// Each position at which a phrase may open, given the fingerprints of a sentence.
    #[inline]
    pub(super) fn find(
        &self,
        mut fingerprints: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = usize> {
        let mut first = fingerprints.next().unwrap_or(0);
        fingerprints
            .enumerate()
            .filter_map(move |(position, second)| {
                let (word, mask) = self.place(core::mem::replace(&mut first, second), second);
                (self.bits[word] & mask != 0).then_some(position)
            })
    }

    #[inline]
    fn place(&self, first: u64, second: u64) -> (usize, u64) {
        // 2⁶⁴ over the golden ratio, as in Fibonacci hashing.
        let bit =
            (first.rotate_left(32) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift;
        ((bit / 64) as usize, 1 << (bit % 64))
    }
}
