//! Which tables matter most, and which findings are real? A family of keyed tables answers both.
//!
//! A [`Source`] makes the tables and names the test that is valid for them. [`Tables`] filters,
//! ranks and tests them in the same way for every source.

#[cfg(feature = "text")]
pub(crate) mod crosstab;
mod discoveries;
mod filters;
mod listed;
mod owned;
mod significant;
mod source;
pub(crate) mod test;
mod top;
mod whole_list;

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

pub use discoveries::Discovery;
#[cfg(feature = "text")]
pub(crate) use filters::Position;
pub use filters::{Sequential, Worded};
pub use listed::Listed;
pub use owned::{IntoOwned, Owned};
pub(crate) use source::{Entries, Order};
pub use source::{Source, Testable, Weighable};
pub use top::Hit;

use crate::score::SignedG2;
use crate::{Alternative, Table2x2};

/// Keyed 2×2 tables that know the family of hypotheses they came from.
///
/// The family is every table that could have been listed, seen or not. No filter changes a margin,
/// and one rule says which filters shrink the family:
///
/// | a filter on | such as | the family |
/// |---|---|---|
/// | the words alone | [`filter_words`](Self::filter_words), [`filter_first`](Self::filter_first) | shrinks to the words that pass |
/// | what was counted | [`min_count`](Self::min_count), [`filter`](Self::filter) | stays, since such a filter is itself a selection |
///
/// ```
/// # #[cfg(feature = "text")] {
/// use collocate::{Corpus, score::SignedG2};
///
/// let corpus = Corpus::from_text(&"The white whale rose. A white whale sank. ".repeat(20));
/// let best = corpus.bigrams().min_count(5).top(1, SignedG2);
/// assert_eq!(best[0].key, ("white", "whale"));
///
/// let found = corpus.bigrams().discoveries(0.05)?;
/// assert_eq!(found[0].key, ("white", "whale"));
/// # }
/// # Ok::<(), collocate::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Tables<S: Source> {
    pub(crate) source: S,
    pub(crate) entries: Vec<S::Entry>,
    /// The caller's alternative, which replaces the family's own.
    alternative: Option<Alternative>,
    /// [`Weighable::mass`], if the family is weighted. A later filter may change its value.
    mass: Option<fn(&S) -> f64>,
}

impl<S: Source> Tables<S> {
    pub(crate) fn from_source(source: S, entries: Vec<S::Entry>) -> Self {
        Self {
            source,
            entries,
            alternative: None,
            mass: None,
        }
    }

    /// The number of tables in the list, after filters.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the list has no table.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every key with its table, in an order that depends only on the input. An n-gram's table is
    /// that of its weakest split by [`SignedG2`].
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (S::Key, Table2x2)> {
        self.entries.iter().map(|entry| keyed(&self.source, entry))
    }
}

/// An entry's key, and the table that stands for it where no score is at hand.
#[inline]
fn keyed<S: Source>(source: &S, entry: &S::Entry) -> (S::Key, Table2x2) {
    let table = source.weakest_table(entry, |table| table.score(SignedG2));
    (source.key(entry), table)
}

impl<'t, S: Source> IntoIterator for &'t Tables<S> {
    type Item = (S::Key, Table2x2);
    type IntoIter = Box<dyn ExactSizeIterator<Item = Self::Item> + 't>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl<S: Source> IntoIterator for Tables<S> {
    type Item = (S::Key, Table2x2);
    type IntoIter = alloc::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter().collect::<Vec<_>>().into_iter()
    }
}

impl<S: Source> fmt::Debug for Tables<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
