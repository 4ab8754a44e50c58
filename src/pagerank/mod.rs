//! Which nodes of a graph are central? PageRank, with a certified bound on its error.
//!
//! Build a [`Graph`] over node indices, or a [`LabelledGraph`] over your own labels, and solve it
//! with [`PageRank`] as often as you like.
//!
//! ```
//! use collocate::{Graph, PageRank};
//!
//! let graph = Graph::directed(3, [(0, 1, 1.0), (1, 2, 2.5)])?;
//! let ranks = PageRank::new().damping(0.85).tolerance(1e-10).solve(&graph)?;
//! assert_eq!(ranks.top(1)[0].0, 2);
//! assert!(ranks.error_bound() <= 1e-10);
//! # Ok::<(), collocate::Error>(())
//! ```

mod distribution;
mod edge;
mod graph;
mod labelled;
mod links;
mod power;
mod ranks;
mod settings;
mod solver;
mod sum;
mod walk;

pub use edge::Edge;
pub use graph::Graph;
pub use labelled::LabelledGraph;
pub use power::PowerIteration;
pub use ranks::Ranks;
pub use settings::PageRank;
