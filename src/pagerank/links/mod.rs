//! How a graph keeps its edges. An undirected edge is kept once, and followed from both ends.

mod piles;
mod rows;

use alloc::vec::Vec;

pub(super) use piles::Piles;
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

/// What a score is divided by to give the node's *share*, which it sends along each unit of
/// weight: its strength, or 1 if it is dangling, so that the score can be recovered.
#[inline]
pub(super) fn divisor(strength: f64) -> f64 {
    strength + dangles(strength)
}

/// 1 for a dangling node and 0 for any other, since a branch on that is often mispredicted.
#[inline]
pub(super) fn dangles(strength: f64) -> f64 {
    f64::from(strength == 0.0)
}

/// Pushes an edge onto a list that grows by no more than keeps it within 15 bytes an edge.
#[inline]
fn push_frugally<T>(edges: &mut Vec<T>, edge: T) {
    const BYTES: usize = 15;
    if edges.len() == edges.capacity() {
        edges.reserve_exact((edges.len() / size_of::<T>() * (BYTES - size_of::<T>())).max(64));
    }
    edges.push(edge);
}
