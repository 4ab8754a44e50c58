//! Finding the occurrences of a word or a phrase without reading the whole corpus.

use alloc::{sync::Arc, vec::Vec};
use core::{fmt, ops::Range};

use super::{Corpus, Node, node};
use crate::ranking::crosstab::Axis;
use crate::text::Word;
use crate::text::lexicon::vocabulary::in_places;
use crate::{Result, util::buckets::Buckets};

/// Where each word of a corpus occurs, so that a query reads only its own hits.
pub struct Index<'a, W: Word + ?Sized = str> {
    pub(crate) corpus: &'a Corpus<W>,
    positions: Buckets<usize>,
    /// The words in increasing order.
    pub(crate) words: Arc<[&'a W]>,
    /// Their counts, in that order.
    pub(crate) counts: Axis,
    /// Each id's place in that order.
    pub(crate) places: Arc<[u32]>,
}

impl<W: Word + ?Sized> Corpus<W> {
    /// An index for finding [collocates](Index::collocates). It takes eight bytes a token.
    pub fn index(&self) -> Index<'_, W> {
        let (words, places) = self.vocabulary.sorted();
        let positions = self.tokens.positions(words.len());
        let counts = (0..words.len() as u32).map(|id| positions[id].len() as u64);
        Index {
            corpus: self,
            counts: Axis::new(in_places(counts.collect(), &places)),
            positions,
            words: words.into(),
            places: places.into(),
        }
    }
}

impl<W: Word + ?Sized> Index<'_, W> {
    /// The positions that each occurrence of `node` covers, in order. There is at least one.
    pub(crate) fn occurrences(&self, node: &impl Node<W>) -> Result<Vec<Range<usize>>> {
        node::look_up(node, self.corpus, |ids| {
            let by_rarity = |&(_, &id): &(usize, &u32)| self.positions[id].len();
            let (offset, &rarest) = ids.iter().enumerate().min_by_key(by_rarity)?;
            let is_match = |range: &Range<usize>| {
                self.corpus.tokens.get(range.clone()).is_some_and(|tokens| {
                    tokens
                        .iter()
                        .map(|token| token.id())
                        .eq(ids.iter().copied())
                        && tokens[1..].iter().all(|token| token.continues_run())
                })
            };
            let starts = self.positions[rarest].iter();
            let starts = starts.filter_map(|position| position.checked_sub(offset));
            let ranges = starts.map(|start| start..start + ids.len());
            Some(ranges.filter(is_match).collect::<Vec<_>>()).filter(|found| !found.is_empty())
        })
    }
}

impl<W: Word + ?Sized> fmt::Debug for Index<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Index").field(self.corpus).finish()
    }
}
