//! The tokens of a corpus as word ids, with its punctuation, sentences and documents.

use alloc::{vec, vec::Vec};
use core::{iter, ops::Range};

use crate::text::Gap;
use crate::text::lexicon::vocabulary::MAX_WORDS;
use crate::util::buckets::Buckets;

/// One token in four bytes: its word's id, and in the top two bits the gap that stands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PackedToken(u32);

impl PackedToken {
    const ID_BITS: u32 = MAX_WORDS.ilog2();

    #[inline]
    pub fn new(id: u32, gap: Gap) -> Self {
        Self(id | (gap as u32) << Self::ID_BITS)
    }

    #[inline]
    pub fn id(self) -> u32 {
        self.0 % MAX_WORDS as u32
    }

    /// The same gap before another word.
    #[inline]
    pub fn with_id(self, id: u32) -> Self {
        Self(self.0 - self.id() + id)
    }

    /// What stands before the word.
    #[inline]
    pub fn gap(self) -> Gap {
        match self.0 >> Self::ID_BITS {
            0 => Gap::Space,
            1 => Gap::Punctuation,
            _ => Gap::Sentence,
        }
    }

    /// Whether only a space separates the word from the one before it.
    #[inline]
    pub fn continues_run(self) -> bool {
        self.0 >> Self::ID_BITS == Gap::Space as u32
    }

    #[inline]
    pub fn continues_sentence(self) -> bool {
        self.0 >> Self::ID_BITS < Gap::Sentence as u32
    }
}

/// All the tokens, in order. It reads as a slice of them, whose indices are their positions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tokens {
    pub(super) list: Vec<PackedToken>,
    pub(super) document_ends: Vec<usize>,
}

impl core::ops::Deref for Tokens {
    type Target = [PackedToken];

    #[inline]
    fn deref(&self) -> &[PackedToken] {
        &self.list
    }
}

impl Tokens {
    pub fn sentences(&self) -> impl Iterator<Item = &[PackedToken]> {
        self.chunk_by(|_, next| next.continues_sentence())
    }

    /// The stretches of words with no punctuation among them.
    pub fn runs(&self) -> impl Iterator<Item = &[PackedToken]> {
        self.chunk_by(|_, next| next.continues_run())
    }

    /// The positions that each document covers.
    pub fn document_ranges(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        let ends = self.document_ends.iter().copied();
        let unended = self.len() > self.document_ends.last().copied().unwrap_or(0);
        let starts = iter::once(0).chain(ends.clone());
        let ranges = starts.zip(ends.chain(unended.then_some(self.len())));
        ranges.map(|(start, end)| start..end)
    }

    pub fn documents(&self) -> impl Iterator<Item = &[PackedToken]> + Clone {
        self.document_ranges().map(|range| &self[range])
    }

    /// The number of the document that holds `position`, and the positions that it covers.
    pub fn document_at(&self, position: usize) -> (usize, Range<usize>) {
        let ends = &self.document_ends;
        let number = ends.partition_point(|&end| end <= position);
        let start = ends[..number].last().copied().unwrap_or(0);
        let end = ends.get(number).copied().unwrap_or(self.len());
        (number, start..end)
    }

    /// The rest of the sentence after `position`.
    #[inline]
    pub fn after(&self, position: usize) -> impl Iterator<Item = PackedToken> {
        let later = self[position + 1..].iter().copied();
        later.take_while(|token| token.continues_sentence())
    }

    /// The sentence before `position`, nearest word first.
    #[inline]
    pub fn before(&self, position: usize) -> impl Iterator<Item = PackedToken> {
        let earlier = self[..=position].windows(2).rev();
        earlier
            .take_while(|two| two[1].continues_sentence())
            .map(|two| two[0])
    }

    /// The positions of each of `words` ids, in order.
    pub fn positions(&self, words: usize) -> Buckets<usize> {
        Buckets::new(words, self.iter().map(|token| token.id()).zip(0..))
    }
}

/// How often each of `words` ids occurs among `tokens`.
pub(crate) fn count_ids<'t>(
    tokens: impl IntoIterator<Item = &'t PackedToken>,
    words: usize,
) -> Vec<u64> {
    let mut counts = vec![0; words];
    let tokens = tokens.into_iter();
    tokens.for_each(|token| counts[token.id() as usize] += 1);
    counts
}
