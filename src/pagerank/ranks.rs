//! Scores with their certified error.

use alloc::vec::Vec;

use crate::util::order::highest;

/// A score for each node, with a certified bound on the error of them all.
///
/// ```
/// use collocate::{Graph, PageRank};
///
/// let ranks = PageRank::new().solve(&Graph::directed(2, [(0, 1)])?)?;
/// let [first, second] = ranks.scores() else { unreachable!() };
/// let error = (first - 20.0 / 57.0).abs() + (second - 37.0 / 57.0).abs();
/// assert!(error <= ranks.error_bound());
/// # Ok::<(), collocate::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ranks {
    pub(super) scores: Vec<f64>,
    pub(super) error_bound: f64,
    pub(super) last_step: f64,
    pub(super) passes: usize,
}

impl Ranks {
    /// Each node's score, by index. None is negative, and they sum to 1 within the error bound.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    /// The [`scores`](Self::scores), without a copy.
    pub fn into_scores(self) -> Vec<f64> {
        self.scores
    }

    /// A bound on Σ|scoreᵢ − πᵢ|, the ℓ₁ distance to the exact PageRank vector, rounding included.
    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }

    /// The ℓ₁ length of the power step that ended at these scores.
    pub fn last_step(&self) -> f64 {
        self.last_step
    }

    /// How many passes over the edges it took to reach these scores.
    pub fn passes(&self) -> usize {
        self.passes
    }

    /// The `k` highest nodes with their scores, highest first, or all if there are fewer.
    /// Equal scores rank by ascending index.
    ///
    /// Scores that differ by less than the error bound may be in either order in exact arithmetic.
    ///
    /// # Complexity
    ///
    /// O(n + k log k).
    pub fn top(&self, k: usize) -> Vec<(usize, f64)> {
        let mut nodes = highest(self.scores.iter().copied().enumerate(), k);
        nodes.shrink_to_fit();
        nodes
    }
}
