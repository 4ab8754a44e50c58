//! How often? Tallies of pairs, streamed counts, frequency lists, counts by document,
//! and their stored forms.

pub(crate) mod by_document;
mod counts;
pub(crate) mod frequencies;
#[cfg(feature = "rayon")]
pub(crate) mod parallel;
#[cfg(feature = "serde")]
pub(crate) mod stored;
#[cfg(feature = "serde")]
mod stored_list;
pub(crate) mod tally;

pub use by_document::DocumentCounts;
pub use counts::*;
pub use frequencies::*;
