//! Random PageRank problems, and a dense solver that shares nothing with the crate's.

#![allow(dead_code, reason = "each test file uses its own part")]

use collocate::{Graph, PageRank, Ranks};
use proptest::{collection::vec, option, prelude::*};

pub type Matrix = Vec<Vec<f64>>;

#[derive(Clone, Debug)]
pub struct Problem {
    pub nodes: usize,
    pub directed: bool,
    pub edges: Vec<(usize, usize, f64)>,
    pub damping: f64,
    pub teleport: Option<Vec<f64>>,
    pub dangling: Option<Vec<f64>>,
}

impl Problem {
    pub fn graph(&self) -> Graph {
        let build = if self.directed {
            Graph::directed
        } else {
            Graph::undirected
        };
        build(self.nodes, &self.edges).unwrap()
    }

    pub fn settings(&self) -> PageRank {
        let mut settings = PageRank::new().damping(self.damping);
        if let Some(teleport) = &self.teleport {
            settings = settings.teleport(teleport);
        }
        if let Some(dangling) = &self.dangling {
            settings = settings.dangling(dangling);
        }
        settings
    }

    /// The Google matrix, entry by entry from its definition.
    pub fn google(&self) -> Matrix {
        let mut weights = vec![vec![0.0; self.nodes]; self.nodes];
        for &(from, to, weight) in &self.edges {
            weights[from][to] += weight;
            if !self.directed && from != to {
                weights[to][from] += weight;
            }
        }
        let teleport = normalised(self.teleport.as_ref().unwrap_or(&vec![1.0; self.nodes]));
        let dangling = self.dangling.as_ref().unwrap_or(&teleport);
        let google_row = |row: &Vec<f64>| {
            let followed = normalised(if row.iter().any(|&w| w > 0.0) {
                row
            } else {
                dangling
            });
            let mix = |(p, v)| self.damping * p + (1.0 - self.damping) * v;
            followed.iter().zip(&teleport).map(mix).collect()
        };
        weights.iter().map(google_row).collect()
    }
}

/// The stationary distribution, by the elimination of Grassmann, Taksar and Heyman. It never
/// subtracts, so it is accurate at any damping. Every state must lead to the first.
pub fn stationary(mut matrix: Matrix) -> Vec<f64> {
    for k in (1..matrix.len()).rev() {
        let (rest, eliminated) = matrix.split_at_mut(k);
        let leaving = &eliminated[0][..k];
        let exit: f64 = leaving.iter().sum();
        for row in rest {
            row[k] /= exit;
            let visits = row[k];
            row.iter_mut()
                .zip(leaving)
                .for_each(|(to, p)| *to += visits * p);
        }
    }
    let mut weights = vec![1.0];
    for k in 1..matrix.len() {
        weights.push(weights.iter().zip(&matrix).map(|(x, row)| x * row[k]).sum());
    }
    normalised(&weights)
}

/// The row vector xM.
pub fn times(x: &[f64], matrix: &Matrix) -> Vec<f64> {
    (0..x.len())
        .map(|j| x.iter().zip(matrix).map(|(x, row)| x * row[j]).sum())
        .collect()
}

pub fn normalised(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

pub fn distance(x: &[f64], y: &[f64]) -> f64 {
    assert_eq!(x.len(), y.len());
    x.iter().zip(y).map(|(x, y)| (x - y).abs()).sum()
}

#[track_caller]
pub fn assert_certified(ranks: &Ranks, exact: &[f64], tolerance: f64) {
    let (error, bound) = (distance(ranks.scores(), exact), ranks.error_bound());
    assert!(
        error <= bound && bound <= tolerance,
        "{error:e} ≤ {bound:e} ≤ {tolerance:e} fails"
    );
    assert!(ranks.scores().iter().all(|&score| score >= 0.0));
}

/// Weights for `nodes` nodes, many of them 0, but never the first.
pub fn distribution(nodes: usize) -> impl Strategy<Value = Vec<f64>> {
    vec(prop_oneof![Just(0.0), 0.0..1.0], nodes).prop_map(|mut weights| {
        weights[0] += 0.5;
        weights
    })
}

/// Graphs of up to 150 nodes, with loops, parallel edges and
/// dangling nodes, and with unit, whole, real or extreme weights.
pub fn any_problem(damping: impl Strategy<Value = f64>) -> impl Strategy<Value = Problem> {
    let nodes = prop_oneof![3 => 1..12usize, 1 => 60..=128usize, 2 => 129..150usize];
    (nodes, 0..4, damping).prop_flat_map(|(nodes, kind, damping)| {
        let weight = (0.0..1.0f64).prop_map(move |draw| match kind {
            0 => 1.0,
            1 => (4.0 * draw).floor(),
            2 => draw,
            _ => 10f64.powf(600.0 * draw - 300.0),
        });
        let edges = vec((0..nodes, 0..nodes, weight), 0..4 * nodes);
        let given = || option::of(distribution(nodes));
        (any::<bool>(), edges, given(), given()).prop_map(
            move |(directed, edges, teleport, dangling)| Problem {
                nodes,
                directed,
                edges,
                damping,
                teleport,
                dangling,
            },
        )
    })
}
