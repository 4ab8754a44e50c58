//! Which tables does a text give? Each file here is one way to make a family of them.

/// Makes a key equal, ordered and hashed by its words, and not by the statistics beside them.
macro_rules! compared_by {
    ($key:ident, |$value:ident| $words:expr) => {
        impl<K: PartialEq> PartialEq for $key<K> {
            fn eq(&self, other: &Self) -> bool {
                let [one, other] = [self, other].map(|$value| $words);
                one == other
            }
        }

        impl<K: Eq> Eq for $key<K> {}

        impl<K: Ord> PartialOrd for $key<K> {
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<K: Ord> Ord for $key<K> {
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                let [one, other] = [self, other].map(|$value| $words);
                one.cmp(other)
            }
        }

        impl<K: core::hash::Hash> core::hash::Hash for $key<K> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                let $value = self;
                $words.hash(state);
            }
        }
    };
}

mod bigrams;
mod collocates;
mod dispersion;
mod keyness;
mod ngrams;
mod pair_rows;
mod pairs;
mod window_test;
mod windows;
mod within_documents;

pub use bigrams::Bigrams;
pub use collocates::{Collocate, Collocates};
pub use dispersion::Dispersion;
pub use keyness::{KeyClusters, Keyness, Units};
pub use ngrams::{NGram, NGrams};
pub use pairs::SparseScores;
pub use windows::WindowPairs;

/// The sources behind the families, which the crate's `source` module shows.
pub(crate) mod sources {
    pub use super::bigrams::Adjacent;
    #[doc(hidden)]
    pub use super::collocates::NodeWindows as Company;
    pub use super::collocates::NodeWindows;
    pub use super::keyness::Comparison;
    pub use super::ngrams::Splits;
    pub use super::pairs::Pairs;
    pub use super::windows::Windowed;
}
