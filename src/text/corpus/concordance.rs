//! Each occurrence of a node, in its context.

use alloc::{sync::Arc, vec::Vec};
use core::{fmt, ops::Range};

use super::{Index, Line, Node, PackedToken, Span};
use crate::Result;
use crate::text::Word;

/// Sorting compares at most this many words of a context, which bounds its cost on repeated text.
const SORTED_WORDS: usize = 32;

/// The [`Line`]s of a node. It reads as a slice of them, at first in the order of the corpus.
#[doc(alias = "kwic")]
#[must_use]
pub struct Concordance<'a, W: Word + ?Sized = str> {
    lines: Vec<Line<'a, W>>,
    /// Each id's place among the sorted words.
    places: Arc<[u32]>,
}

impl<'a, W: Word + ?Sized> Index<'a, W> {
    /// A line for each occurrence of `node`, with the words within `context` of it. A node that does
    /// not occur has no lines.
    ///
    /// A context runs across sentences. It stops at the edge of its document, and of its original
    /// text if the document was given in several.
    ///
    /// ```
    /// use collocate::{Corpus, Span};
    ///
    /// let corpus = Corpus::from_originals(["Have faith, sir!", "A most Faithful dog. It waits."]);
    /// let lines = corpus.index().concordance("faith*", Span::around(2))?.sorted_by_right();
    /// assert_eq!(lines[0].to_string(), "A most [Faithful] dog. It");
    /// assert_eq!((lines[0].document(), lines[0].position()), (1, 2));
    /// assert_eq!(lines[1].right(), ", sir!");
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPhrase`](crate::Error::InvalidPhrase) if a phrase does not have from 1 to 32
    /// words, or has a `*` that does not end a word.
    ///
    /// # Complexity
    ///
    /// Proportional to the hits of the node's rarest word.
    #[doc(alias = "kwic", alias = "concordance_list")]
    pub fn concordance(&self, node: impl Node<W>, context: Span) -> Result<Concordance<'a, W>> {
        let line = |node| Line::new(self.corpus, node, context);
        Ok(Concordance {
            lines: node.find(self)?.into_iter().map(line).collect(),
            places: self.places.clone(),
        })
    }
}

impl<'a, W: Word + ?Sized> Concordance<'a, W> {
    /// Sorts by the words before the node, nearest first, up to 32 of them. Ties keep their order.
    pub fn sorted_by_left(self) -> Self {
        self.sorted_by(|line| line.left_tokens().iter().rev())
    }

    /// Sorts by the words after the node, up to 32 of them. Ties keep their order.
    pub fn sorted_by_right(self) -> Self {
        self.sorted_by(|line| line.right_tokens().iter())
    }

    /// Sorts by the node's own words, which differ under a wildcard. Ties keep their order.
    pub fn sorted_by_node(self) -> Self {
        self.sorted_by(|line| line.node_tokens().iter())
    }

    fn sorted_by<I>(mut self, tokens: impl Fn(&Line<'a, W>) -> I) -> Self
    where
        I: Iterator<Item = &'a PackedToken>,
    {
        let place = |token: &PackedToken| self.places[token.id() as usize];
        let key = |line: &_| Vec::from_iter(tokens(line).take(SORTED_WORDS).map(place));
        self.lines.sort_by_cached_key(key);
        self
    }

    /// Keeps `size` lines, drawn at random, in their present order.
    ///
    /// One `seed` draws the same lines on every machine and however they are sorted, and a larger
    /// sample holds every smaller one.
    #[doc(alias = "thin")]
    pub fn sample(mut self, size: usize, seed: u64) -> Self {
        let rank = |line: &Line<'_, W>| {
            let Range { start, end } = line.node;
            let random = mix(mix(mix(seed) ^ start as u64) ^ end as u64);
            (random, start, end)
        };
        if size < self.lines.len() {
            let mut ranks: Vec<_> = self.lines.iter().map(rank).collect();
            let first_dropped = *ranks.select_nth_unstable(size).1;
            self.lines.retain(|line| rank(line) < first_dropped);
        }
        self
    }
}

/// One step of SplitMix64, with the constants of Vigna's version. Steele, Lea and Flood (2014),
/// "Fast splittable pseudorandom number generators", OOPSLA, 453–472.
fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

impl<'a, W: Word + ?Sized> core::ops::Deref for Concordance<'a, W> {
    type Target = [Line<'a, W>];

    fn deref(&self) -> &Self::Target {
        &self.lines
    }
}

impl<'a, W: Word + ?Sized> IntoIterator for Concordance<'a, W> {
    type Item = Line<'a, W>;
    type IntoIter = alloc::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.lines.into_iter()
    }
}

impl<'c, 'a, W: Word + ?Sized> IntoIterator for &'c Concordance<'a, W> {
    type Item = &'c Line<'a, W>;
    type IntoIter = core::slice::Iter<'c, Line<'a, W>>;

    fn into_iter(self) -> Self::IntoIter {
        self.lines.iter()
    }
}

impl<W: Word + ?Sized> Clone for Concordance<'_, W> {
    fn clone(&self) -> Self {
        Self {
            lines: self.lines.clone(),
            places: self.places.clone(),
        }
    }
}

impl<W: Word + ?Sized> fmt::Debug for Concordance<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.fmt(f)
    }
}
