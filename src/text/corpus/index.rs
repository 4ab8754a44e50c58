//! Finding the occurrences of a word or a phrase without reading the whole corpus.

use alloc::{sync::Arc, vec::Vec};
use core::{fmt, ops::Range};

use super::{Corpus, Node, PackedToken};
use crate::ranking::crosstab::Axis;
use crate::text::Word;
use crate::{Error, Result, util::buckets::Buckets};

/// Positions are counted from the start of a segment this long, so that they fit in four bytes.
const SEGMENT: usize = u32::MAX as usize;

/// Where each word of a corpus occurs, so that a query reads only its own hits.
#[doc(alias = "ConcordanceIndex")]
pub struct Index<'a, W: Word + ?Sized = str> {
    pub(crate) corpus: &'a Corpus<W>,
    /// For each segment of the corpus, the positions of each id.
    segments: Vec<Buckets<u32>>,
    /// The words in increasing order.
    pub(crate) words: Arc<[&'a W]>,
    /// Their counts, in that order.
    pub(crate) counts: Axis,
    /// Each id's place in that order.
    pub(crate) places: Arc<[u32]>,
}

impl<W: Word + ?Sized> Corpus<W> {
    /// An index for finding [collocates](Index::collocates) and [concordances](Index::concordance).
    /// It takes four bytes a token.
    pub fn index(&self) -> Index<'_, W> {
        let (words, places) = self.vocabulary.sorted();
        let positions = |tokens: &[PackedToken]| {
            let ids = tokens.iter().enumerate();
            Buckets::new(words.len(), ids.map(|(at, token)| (token.id(), at as u32)))
        };
        let segments: Vec<_> = self.tokens.chunks(SEGMENT).map(positions).collect();
        let mut counts = alloc::vec![0; words.len()];
        for segment in &segments {
            for (&place, id) in places.iter().zip(0..) {
                counts[place as usize] += segment[id].len() as u64;
            }
        }
        Index {
            corpus: self,
            counts: Axis::new(counts),
            segments,
            words: words.into(),
            places: places.into(),
        }
    }
}

impl<'a, W: Word + ?Sized> Index<'a, W> {
    /// The positions that each occurrence of `node` covers, in order. There is at least one.
    pub(crate) fn occurrences(&self, node: &impl Node<W>) -> Result<Vec<Range<usize>>> {
        let found = Some(node.find(self)?).filter(|found| !found.is_empty());
        found.ok_or_else(|| Error::InvalidPhrase {
            phrase: node.describe(),
            problem: "does not occur in the corpus",
        })
    }

    /// The positions of `word`, in order.
    pub(super) fn positions<'i>(
        &'i self,
        word: &W,
    ) -> impl Iterator<Item = usize> + use<'i, 'a, W> {
        let ids = self.corpus.vocabulary.id(word).into_iter();
        ids.flat_map(|id| {
            let segments = self.segments.iter().enumerate();
            segments.flat_map(move |(number, segment)| {
                let positions = segment[id].iter();
                positions.map(move |&position| number * SEGMENT + position as usize)
            })
        })
    }
}

impl<W: Word + ?Sized> fmt::Debug for Index<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Index").field(self.corpus).finish()
    }
}
