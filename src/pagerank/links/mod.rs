//! How a graph keeps its edges. An undirected edge is kept once, and followed from both ends.

mod buckets;
mod rows;

use alloc::vec::Vec;

pub(super) use buckets::Buckets;
pub(super) use rows::{Rows, Weight, exchange, pull};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    OneWay,
    BothWays,
}

/// A graph's rows, with the narrowest type that holds its weights.
#[derive(Clone, Debug)]
pub(super) enum Links {
    Unweighted(Rows<()>),
    Narrow(Rows<f32>),
    Wide(Rows<f64>),
}

/// A `match` on [`Links`] with one arm for rows of any weight type.
macro_rules! match_links {
    ($links:expr, $rows:ident => $body:expr) => {
        match $links {
            Links::Unweighted($rows) => $body,
            Links::Narrow($rows) => $body,
            Links::Wide($rows) => $body,
        }
    };
}
pub(super) use match_links;

/// A node's *share* is what it sends along each unit of weight: its score over this divisor. That
/// is its strength, or 1 if it is dangling, so that the score can be recovered from the share.
#[inline]
pub(super) fn divisor(strength: f64) -> f64 {
    strength + dangles(strength)
}

/// 1 for a dangling node and 0 for any other, since a branch on that is often mispredicted.
#[inline]
pub(super) fn dangles(strength: f64) -> f64 {
    f64::from(strength == 0.0)
}

/// Pushes an edge. A full list grows only to 15 bytes for each edge that it holds.
#[inline]
fn push_with_small_growth<T>(edges: &mut Vec<T>, edge: T) {
    const BYTES: usize = 15;
    if edges.len() == edges.capacity() {
        edges.reserve_exact((edges.len() / size_of::<T>() * (BYTES - size_of::<T>())).max(64));
    }
    edges.push(edge);
}
