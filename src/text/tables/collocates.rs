//! The words that occur around one node word or phrase.

use alloc::vec::Vec;
use core::{fmt, ops::Range};

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::windows::{after, before};
use crate::ranking::{Source, Tables, Testable, Weighable, sealed::Entries};
use crate::text::{Corpus, Node, Word, corpus::node};
use crate::{Margins, Result, Table2x2, util::buckets::Buckets};

/// How many words to each side of a node count as its company.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// Words before the node.
    pub left: usize,
    /// Words after it.
    pub right: usize,
}

impl Span {
    /// The same `width` on both sides: `Span::around(5)` is L5–R5.
    pub fn around(width: usize) -> Self {
        Self {
            left: width,
            right: width,
        }
    }
}

/// A word found near a node.
///
/// A token in two windows counts once, for the nearer node, so `left + right` is the joint count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Collocate<K> {
    /// The word.
    pub word: K,
    /// How often it comes before the node.
    pub left: u64,
    /// How often it comes after.
    pub right: u64,
}

impl<K: fmt::Display> fmt::Display for Collocate<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word.fmt(f)
    }
}

/// The tables of one node's collocates.
///
/// |                    | the word | other words |
/// |--------------------|:--------:|:-----------:|
/// | in a node's window | a        | b           |
/// | elsewhere          | c        | d           |
///
/// The node's own tokens are in no cell. The family is every word of the corpus.
pub type Collocates<'a, W = str> = Tables<Company<&'a W>>;

/// The [`Source`] of [`Collocates`].
#[derive(Clone, Debug)]
pub struct Company<K> {
    /// In increasing order of word, each with its count outside the nodes.
    collocates: Vec<(Collocate<K>, u64)>,
    in_windows: u64,
    outside_nodes: u64,
    node_count: usize,
    vocabulary_size: usize,
}

/// Where each word of a corpus occurs, so that a query reads only its own hits.
pub struct Index<'a, W: Word + ?Sized = str> {
    corpus: &'a Corpus<W>,
    positions: Buckets<usize>,
    /// Each id's place in the order of the words.
    places: Vec<u32>,
}

impl<W: Word + ?Sized> Corpus<W> {
    /// An index for finding [collocates](Index::collocates). It takes eight bytes a token.
    pub fn index(&self) -> Index<'_, W> {
        Index {
            corpus: self,
            positions: self.positions(),
            places: self.vocabulary.sorted().1,
        }
    }
}

impl<'a, W: Word + ?Sized> Index<'a, W> {
    /// A table for each word within `span` of `node`, in the same sentence.
    ///
    /// The [`Node`] is one or more words with no punctuation among them.
    /// Overlapping windows count as their union, which always gives a valid table.
    ///
    /// ```
    /// use collocate::{Corpus, Span, score::SignedG2};
    ///
    /// let corpus = Corpus::from_text("The white whale rose. A white whale rose again. The ship sank.");
    /// let index = corpus.index();
    /// let best = index.collocates("White Whale", Span::around(5))?.top(1, SignedG2)[0].key;
    /// assert_eq!((best.word, best.left, best.right), ("rose", 0, 2));
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPhrase`](crate::Error::InvalidPhrase) if the node does not occur, or does not
    /// have from 1 to 32 words.
    ///
    /// # Complexity
    ///
    /// Proportional to the hits of the node's rarest word and the tokens in the windows.
    pub fn collocates(&self, node: impl Node<W>, span: Span) -> Result<Collocates<'a, W>> {
        let (vocabulary, slots) = (&self.corpus.vocabulary, &self.corpus.slots[..]);
        let (node_count, blocks) = node::look_up(&node, self.corpus, |ids| self.find(ids))?;

        // For each id: left of a node, right of one, inside one.
        let mut seen = HashMap::<u32, [u64; 3], _>::with_hasher(RandomState::default());
        let mut add = |range: Range<usize>, side: usize| {
            slots[range]
                .iter()
                .for_each(|slot| seen.entry(slot.id()).or_default()[side] += 1);
        };
        for gap in 0..=blocks.len() {
            let (previous, next) = (blocks[..gap].last(), blocks.get(gap));
            let (start, end) = (
                previous.map_or(0, |block| block.end),
                next.map_or(slots.len(), |block| block.start),
            );
            let width = end - start;
            let right = previous.map_or(0, |_| {
                after(slots, start - 1).take(span.right.min(width)).count()
            });
            let left = next.map_or(0, |_| before(slots, end).take(span.left.min(width)).count());
            // Where the windows overlap, each token goes to the nearer node.
            let right = right.min(width.div_ceil(2).max(width - left));
            add(end - left.min(width - right)..end, 0);
            add(start..start + right, 1);
            add(next.cloned().unwrap_or(0..0), 2);
        }

        let mut seen: Vec<_> = seen
            .into_iter()
            .filter(|(_, [left, right, _])| left + right > 0)
            .collect();
        seen.sort_unstable_by_key(|&(id, _)| self.places[id as usize]);
        let collocate = |&(id, [left, right, inside]): &(u32, [u64; 3])| {
            (
                Collocate {
                    word: vocabulary.word(id),
                    left,
                    right,
                },
                self.positions.range(id).len() as u64 - inside,
            )
        };
        let company = Company {
            collocates: seen.iter().map(collocate).collect(),
            in_windows: seen.iter().map(|(_, [left, right, _])| left + right).sum(),
            outside_nodes: (slots.len() - blocks.iter().map(Range::len).sum::<usize>()) as u64,
            node_count,
            vocabulary_size: vocabulary.len(),
        };
        Ok(Tables::from_source(company, (0..seen.len()).collect()))
    }

    /// How often `node` occurs, and the disjoint blocks of tokens that it covers, if any.
    fn find(&self, node: &[u32]) -> Option<(usize, Vec<Range<usize>>)> {
        let (mut count, mut blocks) = (0, Vec::<Range<usize>>::new());
        let rarest = node
            .iter()
            .enumerate()
            .min_by_key(|&(_, &id)| self.positions.range(id).len());
        let (offset, &anchor) = rarest?;
        for start in self.positions[anchor]
            .iter()
            .filter_map(|position| position.checked_sub(offset))
        {
            let end = start + node.len();
            let is_match = self.corpus.slots.get(start..end).is_some_and(|slots| {
                slots.iter().map(|slot| slot.id()).eq(node.iter().copied())
                    && slots[1..].iter().all(|slot| slot.continues_run())
            });
            count += usize::from(is_match);
            match blocks.last_mut() {
                Some(last) if is_match && last.end >= start => last.end = end,
                _ => blocks.extend(is_match.then_some(start..end)),
            }
        }
        (count > 0).then_some((count, blocks))
    }
}

impl<K: Copy> Tables<Company<K>> {
    /// How often the node occurs.
    pub fn node_count(&self) -> usize {
        self.source.node_count
    }

    /// Keeps the collocates that pass `keep`. The family stays the whole vocabulary, which a query
    /// does not read.
    pub fn filter_words(self, mut keep: impl FnMut(K) -> bool) -> Self {
        self.filter(|collocate, _| keep(collocate.word))
    }
}

impl<K> Entries for Company<K> {
    type Entry = usize;

    #[inline]
    fn table(&self, place: &usize, _: usize) -> Table2x2 {
        let margins = Margins {
            row: self.in_windows,
            col: self.collocates[*place].1,
            total: self.outside_nodes,
        };
        Table2x2::counted(self.count(place), margins)
    }

    fn place(&self, &place: &usize) -> u64 {
        place as u64
    }

    #[inline]
    fn count(&self, &place: &usize) -> u64 {
        let (collocate, _) = &self.collocates[place];
        collocate.left + collocate.right
    }
}

impl<K: Copy> Source for Company<K> {
    type Key = Collocate<K>;

    fn key(&self, &place: &usize) -> Collocate<K> {
        self.collocates[place].0
    }
}

impl<K: Copy> Testable for Company<K> {
    fn family_size(&self) -> u128 {
        self.vocabulary_size as u128
    }
}

impl<K: Copy> Weighable for Company<K> {
    fn mass(&self) -> f64 {
        self.in_windows as f64 * self.outside_nodes as f64
    }
}

impl<W: Word + ?Sized> fmt::Debug for Index<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Index").field(self.corpus).finish()
    }
}
