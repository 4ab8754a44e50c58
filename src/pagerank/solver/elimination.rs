//! Sparse Gaussian elimination, for graphs on which iteration is slow because paths are long.
//!
//! Eliminating a node reroutes the walk's steps into it to wherever they would go next. That is
//! cheap along chains, cycles and trees and in small components, whatever the damping. The nodes
//! that would be costly to eliminate form a smaller graph, the *core*, which is solved by iteration.
//!
//! No step subtracts, as in W. K. Grassmann, M. I. Taksar and D. P. Heyman, "Regenerative analysis
//! and steady state distributions for Markov chains", *Operations Research* 33 (1985), 1107–1116.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{vec, vec::Vec};
use core::mem;

use crate::pagerank::{
    Graph,
    distribution::Distribution,
    links::{Direction, Links, divisor, match_links},
    sum::Sum,
    walk::Walk,
};

/// One row and column of the system y = d yP + (1 − d) v, without its diagonal.
#[derive(Clone, Default)]
struct Node {
    /// The probability of a step to each other remaining node.
    targets: BTreeMap<u32, f64>,
    /// The nodes that step here.
    sources: BTreeSet<u32>,
    /// The probability that the walk jumps before it reaches a remaining node.
    exit: f64,
    /// The right-hand side.
    supply: f64,
    is_eliminated: bool,
}

impl Node {
    /// The probability that the walk does not come straight back, which is the diagonal entry.
    fn pivot(&self) -> f64 {
        self.exit + Sum::of(self.targets.values().copied())
    }
}

/// A solution of the system, or `None` if extreme weights keep the core from being a valid graph.
pub(super) fn solve(walk: &Walk, iterate: impl FnOnce(&Walk) -> Vec<f64>) -> Option<Vec<f64>> {
    let (damping, strengths) = (walk.damping, walk.graph.strengths());
    let mut nodes = vec![Node::default(); strengths.len()];
    let mut link = |from: u32, to: u32, weight: f64| {
        if from != to {
            let step = damping * (weight / strengths[from as usize]);
            *nodes[from as usize].targets.entry(to).or_default() += step;
            nodes[to as usize].sources.insert(from);
        }
    };
    match_links!(&walk.graph.links, rows => rows.for_each_edge(|from, to, weight| {
        link(from, to, weight);
        if walk.graph.direction == Direction::BothWays {
            link(to, from, weight);
        }
    }));
    for (index, node) in nodes.iter_mut().enumerate() {
        node.exit = if strengths[index] == 0.0 {
            1.0
        } else {
            1.0 - damping
        };
        node.supply = walk.teleport.at(index);
    }

    let eliminated = eliminate(&mut nodes);
    let mut scores = solve_core(walk, &nodes, iterate)?;
    for (index, pivot, steps_in) in eliminated.into_iter().rev() {
        let inflow = Sum::of(
            steps_in
                .iter()
                .map(|&(source, step)| scores[source as usize] * step),
        );
        scores[index] = (nodes[index].supply + inflow) / pivot;
    }
    Some(scores)
}

/// A node with its pivot, and with the source and probability of each step into it.
type Column = (usize, f64, Vec<(u32, f64)>);

/// Eliminates the nodes that cost fewest updates (Markowitz's rule), while the budgets last.
fn eliminate(nodes: &mut [Node]) -> Vec<Column> {
    // These floors let any graph of about a hundred nodes be eliminated whole.
    let mut entries: usize = nodes.iter().map(|node| node.targets.len()).sum();
    let most_entries = entries.saturating_mul(2).saturating_add(1 << 14);
    let mut updates_left = entries.saturating_mul(64).saturating_add(1 << 20);

    let mut columns = Vec::new();
    for most_updates in (0..15).map(|power| 1 << power) {
        let mut queue: VecDeque<u32> = (0..nodes.len() as u32).collect();
        while let Some(index) = queue.pop_front() {
            let node = &mut nodes[index as usize];
            let updates = node.sources.len().saturating_mul(node.targets.len());
            if node.is_eliminated || updates > most_updates {
                continue;
            } else if updates > updates_left || entries > most_entries {
                return columns;
            }
            let (pivot, exit, supply) = (node.pivot(), node.exit, node.supply);
            let (sources, targets) = (mem::take(&mut node.sources), mem::take(&mut node.targets));
            node.is_eliminated = true;
            updates_left -= updates;
            entries -= sources.len() + targets.len();
            queue.extend(sources.iter().chain(targets.keys()));

            for (&target, step) in &targets {
                nodes[target as usize].supply += supply * (step / pivot);
                nodes[target as usize].sources.remove(&index);
            }
            let reroute = |source: u32| {
                let step_in = nodes[source as usize].targets.remove(&index).unwrap_or(0.0);
                nodes[source as usize].exit += step_in * (exit / pivot);
                for (&target, step) in targets.iter().filter(|(target, _)| **target != source) {
                    let mut is_new = false;
                    let entry = nodes[source as usize].targets.entry(target);
                    *entry.or_insert_with(|| {
                        is_new = true;
                        0.0
                    }) += step_in * (step / pivot);
                    entries += usize::from(is_new && nodes[target as usize].sources.insert(source));
                }
                (source, step_in)
            };
            columns.push((
                index as usize,
                pivot,
                sources.into_iter().map(reroute).collect(),
            ));
        }
    }
    columns
}

/// The scores of the nodes that remain, and 0 for the others.
///
/// Times the pivots, they solve a problem with the same damping. Its walk exits more often than the
/// damping says, which a directed core expresses by edges to an extra, dangling node. An undirected
/// core must stay symmetric, so its strengths are raised instead.
fn solve_core(
    walk: &Walk,
    nodes: &[Node],
    iterate: impl FnOnce(&Walk) -> Vec<f64>,
) -> Option<Vec<f64>> {
    let (damping, direction) = (walk.damping, walk.graph.direction);
    let mut scores = vec![0.0; nodes.len()];
    let core: Vec<usize> = (0..nodes.len())
        .filter(|&i| !nodes[i].is_eliminated)
        .collect();
    let supplies: Vec<f64> = core.iter().map(|&i| nodes[i].supply).chain([0.0]).collect();
    let Ok(teleport) = Distribution::new("the supply of the core", &supplies) else {
        return Some(scores);
    };
    let strength = |i: usize| divisor(walk.graph.strengths()[i]);
    let edges = core.iter().enumerate().flat_map(|(from, &i)| {
        let (node, core) = (&nodes[i], &core);
        let extra_exit = (node.exit - (1.0 - damping) * node.pivot()).max(0.0);
        let steps = node
            .targets
            .iter()
            .map(|(&to, &step)| (core.partition_point(|&j| j < to as usize), step));
        steps
            .chain((direction == Direction::OneWay).then_some((core.len(), extra_exit)))
            .filter(move |&(to, _)| direction == Direction::OneWay || to < from)
            .map(move |(to, step)| (from, to, step * strength(i)))
    });
    let mut graph = Graph::new(core.len() + 1, edges, direction).ok()?;
    for (raised, &i) in graph.strengths.iter_mut().zip(&core) {
        *raised = damping * nodes[i].pivot() * strength(i);
    }
    for (&i, score) in core
        .iter()
        .zip(iterate(&Walk::new(&graph, damping, teleport, None)))
    {
        scores[i] = score / nodes[i].pivot();
    }
    // Iteration leaves the scale open. At the right one, what exits equals what is supplied.
    let scale = Sum::of(supplies) / Sum::of(core.iter().map(|&i| scores[i] * nodes[i].exit));
    scores.iter_mut().for_each(|score| *score *= scale);
    Some(scores)
}
