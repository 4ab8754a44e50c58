//! Collocations, keyness and keywords, with p-values that do not underflow and discoveries that
//! are real.
//!
//! Every question here is a 2×2 table. Text becomes tables; a [`Table2x2`] gives a [`score`] or a
//! [`PValue`]; a family of [`Tables`] gives a ranking or a set of discoveries. [`PageRank`] stands
//! beside that, and [`TextRank`] joins the two. The [`manual`] has a page for each task.
//!
//! # Find collocations
//!
//! ```
//! # #[cfg(feature = "text")] {
//! use collocate::{Corpus, score::SignedG2};
//!
//! let corpus = Corpus::from_text(&"The white whale rose. A white whale sank. ".repeat(20));
//! let pairs = corpus.bigrams().min_count(5);
//! assert_eq!(pairs.top(10, SignedG2)[0].key, ("white", "whale"));
//!
//! // The correction covers every pair that could have been seen, not only those that were.
//! let found = pairs.discoveries(0.05)?;
//! assert_eq!((found.len(), pairs.family_size()), (5, 16));
//! # }
//! # Ok::<(), collocate::Error>(())
//! ```
//!
//! # Find what sets a text apart
//!
//! ```
//! # #[cfg(feature = "text")] {
//! use collocate::{Corpus, TextRank};
//!
//! // Words come in bursts, so keywords are tested by the documents that hold them.
//! let sea = Corpus::from_documents(["the whale and the ship"; 12]);
//! let land = Corpus::from_documents(["the ball and the ship"; 12]);
//! assert_eq!(sea.keyness(&land).overused().discoveries(0.05)?[0].key, "whale");
//!
//! // With nothing to compare it with:
//! let text = "Tidal turbines are driven by sea currents. Tidal turbines are on a timetable.";
//! assert_eq!(TextRank::new().phrases(text, 10)?[0].text, "Tidal turbines");
//! # }
//! # Ok::<(), collocate::Error>(())
//! ```
//!
//! # Test one table, or correct your own p-values
//!
//! ```
//! use collocate::{Alternative, Correction, Family, Table2x2};
//!
//! let table = Table2x2::from_cells([[10_001, 989_999], [39_999, 8_960_001]])?;
//! assert_eq!(table.fisher(Alternative::Greater).to_string(), "1.904e-973");
//!
//! let adjusted = Correction::Holm.adjust(&[0.04, 0.01], Family::OfSize(5))?;
//! assert_eq!(adjusted, [0.16, 0.05]);
//! # Ok::<(), collocate::Error>(())
//! ```
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `text` (default) | the tokenizer, corpora, concordances, keyness, phrases, keyphrases and terms |
//! | `rayon` | `par_` methods, with the results of their one-thread twins |
//! | `serde` | validated storage of tables, results, corpora, counts and models |
//!
//! The crate is `no_std` with `alloc`, unless `rayon` is on, and has no unsafe code.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod correction;
mod error;
mod exact;
#[cfg(all(doc, feature = "text"))]
pub mod manual;
mod math;
mod pagerank;
mod pvalue;
mod ranking;
pub mod score;
#[cfg(feature = "serde")]
mod stored;
mod table;
#[cfg(feature = "text")]
mod text;
mod util;

pub use correction::{Correction, Family, Probability};
pub use error::{Error, Result};
pub use exact::*;
pub use pagerank::{Edge, Graph, LabelledGraph, PageRank, PowerIteration, Ranks};
pub use pvalue::PValue;
pub use ranking::{Discovery, Hit, IntoOwned, Tables};
pub use score::Score;
pub use table::{Count, Direction, Integer, Margins, Table2x2};
#[cfg(feature = "text")]
pub use text::*;

/// The ways of making [`Tables`]. You need these only to write code that takes any family.
pub mod source {
    pub use crate::ranking::{Listed, Owned, Sequential, Source, Testable, Weighable, Worded};
    #[cfg(feature = "text")]
    pub use crate::text::sources::*;
}
