//! How often? Tallies of pairs, streamed counts, frequency lists, and their stored forms.

mod counts;
pub(crate) mod frequencies;
#[cfg(feature = "rayon")]
mod parallel;
#[cfg(feature = "serde")]
mod stored;
pub(crate) mod tally;

pub use counts::Counts;
pub use frequencies::*;
