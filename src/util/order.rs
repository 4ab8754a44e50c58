//! One total order for scores and p-values.

use alloc::vec::Vec;
use core::cmp::Reverse;

/// An integer that sorts as `x` does, with NaN below everything and −0 equal to 0.
#[inline]
pub(crate) fn sort_key(x: f64) -> u64 {
    let bits = (x + 0.0).to_bits();
    // Negative numbers have every bit flipped, and others only the sign.
    let key = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    if x.is_nan() { 0 } else { key }
}

/// The `k` highest of the `(index, score)` pairs, highest first, and then by index.
pub(crate) fn highest(scored: impl Iterator<Item = (usize, f64)>, k: usize) -> Vec<(usize, f64)> {
    let standing = |&(index, score): &(usize, f64)| (Reverse(sort_key(score)), index);
    let mut scored: Vec<_> = scored.collect();
    if k < scored.len() {
        scored.select_nth_unstable_by_key(k, standing);
        scored.truncate(k);
    }
    scored.sort_unstable_by_key(standing);
    scored
}
