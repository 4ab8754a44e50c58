//! Which tables does a text give? Each file here is one way to make a family of them.

mod collocates;
mod dispersion;
mod keyness;
mod ngrams;
mod pair_rows;
mod pairs;
mod windows;

pub use collocates::{Collocate, Collocates, Index, Span};
pub use dispersion::Dispersion;
pub use keyness::*;
pub use ngrams::{NGram, NGrams};
pub use pairs::{Bigrams, SparseScores};
pub use windows::WindowPairs;

/// The sources behind the families, which the crate's `source` module shows.
pub(crate) mod sources {
    pub use super::collocates::Company;
    pub use super::ngrams::Splits;
    pub use super::pairs::{Adjacent, Pairs};
    pub use super::windows::Windowed;
}
