//! The random walk of one problem: its power step, and the bound that a step certifies.
//!
//! The step F(x) = d (xP + m u) + (1 − d) v contracts ℓ₁ distances by d. So if y is F(x) computed
//! with an error of at most ρ, then ‖y − π‖ ≤ (d‖y − x‖ + ρ)/(1 − d), wherever x came from.

use super::{
    Graph,
    distribution::Distribution,
    graph::LEAST_STRENGTH,
    links::{Links, dangles, divisor, match_links},
    sum::{ROUNDOFF, Sum, sum_quickly},
};

/// How often one term of a step can be rounded: 2 if the caller's weights are integers too
/// wide for an `f64`, 10 in its source's strength, 1 in the division by that, 1 in the product with
/// the weight, 10 in the sum of the inflow, and 3 in mixing in the jumps. The jumps' own terms are
/// rounded less. No term is negative, so relative errors carry over to the sum. Two more are added
/// to cover second-order errors and products that underflow.
const ROUNDINGS: f64 = 29.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Walk<'a> {
    pub(super) graph: &'a Graph,
    pub(super) damping: f64,
    pub(super) teleport: Distribution<'a>,
    /// `None` if it is the teleport distribution, or if no node is dangling.
    pub(super) dangling: Option<Distribution<'a>>,
    /// ρ, for a step from scores that are non-negative and sum to 1.
    rounding: f64,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        damping: f64,
        teleport: Distribution<'a>,
        dangling: Option<Distribution<'a>>,
    ) -> Self {
        Self {
            graph,
            damping,
            teleport,
            dangling: dangling.filter(|_| graph.strengths().contains(&0.0)),
            rounding: rounding(graph),
        }
    }

    /// The same walk with `distribution` as both its teleport and its dangling distribution.
    pub(super) fn jumping_by(mut self, distribution: Distribution<'a>) -> Self {
        (self.teleport, self.dangling) = (distribution, None);
        self
    }

    /// m, the total score of the dangling nodes.
    pub(super) fn dangling_mass(&self, scores: &[f64]) -> f64 {
        let nodes = scores.iter().zip(self.graph.strengths());
        Sum::of(nodes.map(|(&score, &strength)| score * dangles(strength)))
    }

    /// Takes one power step, and returns its ℓ₁ length.
    pub(super) fn step(&self, scores: &mut [f64]) -> f64 {
        let (damping, teleport) = (self.damping, self.teleport);
        let dangling = self.dangling.unwrap_or(teleport);
        let dangling_mass = self.dangling_mass(scores);
        let mut length = Sum::default();
        let update = |node, score: f64, inflow: f64| {
            let followed = inflow + dangling_mass * dangling.at(node);
            let next = damping * followed + (1.0 - damping) * teleport.at(node);
            length.add((next - score).abs());
            next
        };
        match_links!(&self.graph.links, rows => rows.replace_by_inflows(self.graph, scores, update));
        length.value()
    }

    /// The bound on the error of the scores at the end of a step of this length.
    pub(super) fn error_bound(&self, step: f64) -> f64 {
        (self.damping * step + self.rounding) / (1.0 - self.damping) * MARGIN
    }

    /// The longest step that certifies `tolerance`.
    pub(super) fn step_within(&self, tolerance: f64) -> f64 {
        (tolerance / MARGIN * (1.0 - self.damping) - self.rounding) / self.damping
    }
}

/// Covers the rounding of a step's length and of the bound itself, and scores whose sum has
/// drifted from 1.
const MARGIN: f64 = 1.0 + 1e-6;

fn rounding(graph: &Graph) -> f64 {
    let edges = graph.edge_count as f64;
    // A compensated sum of k terms is off by one rounding plus (k·ROUNDOFF)². Each term of a step
    // passes through two such sums.
    let terms = 2.0 * edges + graph.node_count() as f64;
    let long_sums = 2.0 * (terms * ROUNDOFF) * (terms * ROUNDOFF);
    // A subnormal result is off by up to 2⁻¹⁰⁷⁵. That matters when dividing by a huge strength,
    // and when halving a loop's weight at a node whose strength is tiny.
    let strengths = graph.strengths();
    let huge = sum_quickly(strengths, strengths, |s, _| s.max(1.0) * f64::MIN_POSITIVE);
    let any_tiny = strengths
        .iter()
        .fold(false, |any, &s| any | (divisor(s) < 1e-250));
    let tiny = f64::from(any_tiny) * 4.0 * edges * (f64::MIN_POSITIVE / LEAST_STRENGTH);
    (ROUNDINGS + huge + tiny) * ROUNDOFF + long_sums
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rounding allowance, in roundings, of two nodes joined both ways by `weight`.
    fn allowance(weight: f64) -> f64 {
        rounding(&Graph::directed(2, [(0, 1, weight), (1, 0, weight)]).unwrap()) / ROUNDOFF
    }

    #[test]
    fn extreme_strengths_add_to_the_rounding_allowance() {
        assert!((ROUNDINGS..ROUNDINGS + 1e-9).contains(&allowance(1.0)));
        // The largest f64 times the least normal one is 4, for each of the two nodes.
        assert!((allowance(f64::MAX) - (ROUNDINGS + 8.0)).abs() < 1e-9);
        let halves_of_loops = 8.0 * f64::MIN_POSITIVE / LEAST_STRENGTH;
        assert!((allowance(1e-300) - (ROUNDINGS + halves_of_loops)).abs() < 1e-9);
    }

    #[test]
    fn the_longest_step_within_a_tolerance_certifies_just_that() {
        let graph = Graph::directed(2, [(0, 1)]).unwrap();
        let walk = Walk::new(&graph, 0.85, Distribution::uniform(2), None);
        assert!((walk.error_bound(walk.step_within(1e-12)) / 1e-12 - 1.0).abs() < 1e-14);
    }
}
