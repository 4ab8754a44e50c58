//! How often? Tallies of pairs, streamed counts, frequency lists, and their stored forms.

mod counts;
pub(crate) mod frequencies;
#[cfg(feature = "rayon")]
pub(crate) mod parallel;
#[cfg(feature = "serde")]
pub(crate) mod stored;
pub(crate) mod tally;

pub use counts::*;
pub use frequencies::*;
