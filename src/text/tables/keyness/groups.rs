//! Comparing each group of a corpus's documents with all the others.

use alloc::{sync::Arc, vec, vec::Vec};
use core::{cmp::Reverse, ops::Range};

use super::Keyness;
use super::profile::LazyProfile;
use super::test::{Chance, LEAST_DOCUMENTS, Side};
use crate::text::corpus::Tokens;
use crate::text::count::by_document::Documents;
use crate::text::{Corpus, Word};
use crate::{Result, Tables};

/// The fewest of the corpus's commonest words that a group lists, whether it has them or not.
const LEAST_LISTED: usize = 100;

impl<W: Word + ?Sized> Corpus<W> {
    /// Compares each group of documents with all the others. `groups` gives each document's group.
    ///
    /// The groups come in increasing order, and each one's cost follows its own size. A group of n
    /// tokens lists its own words and the corpus's n commonest, or at least 100. Any other word is
    /// expected there less than once, so its absence means nothing. The family is every word,
    /// and a filter takes only listed words out of it.
    ///
    /// ```
    /// use collocate::{Corpus, score::SignedG2};
    ///
    /// let corpus = Corpus::from_documents(["crude oil", "bank loans", "oil wells"]);
    /// let groups = corpus.keyness_by_group(["energy", "banks", "energy"])?;
    /// let best: Vec<_> = groups.map(|(group, words)| (group, words.top(1, SignedG2)[0].key)).collect();
    /// assert_eq!(best, [("banks", "bank"), ("energy", "oil")]);
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::WrongLength`](crate::Error::WrongLength) unless there is one group for each document.
    pub fn keyness_by_group<G: Ord>(
        &self,
        groups: impl IntoIterator<Item = G>,
    ) -> Result<impl ExactSizeIterator<Item = (G, Keyness<'_, W>)>> {
        let (groups, mut whole) = (self.grouped_documents(groups)?, Whole::new(self));
        Ok(groups
            .into_iter()
            .map(move |(group, documents)| (group, whole.compare(&documents))))
    }
}

/// What all the groups share. Words are known by their places in `words`, which is sorted.
struct Whole<'a, W: ?Sized> {
    tokens: &'a Tokens,
    words: Vec<(&'a W, u64)>,
    /// The place of each id.
    places: Vec<u32>,
    commonest: Vec<u32>,
    documents: usize,
    profile: Arc<LazyProfile<'a>>,
    sums: [u64; 2],
    /// The column of each place in the present group's tables, or `u32::MAX`.
    columns: Vec<u32>,
}

impl<'a, W: Word + ?Sized> Whole<'a, W> {
    fn new(corpus: &'a Corpus<W>) -> Self {
        let (list, places) = corpus.frequencies_with_places();
        let (words, documents) = (list.counts, Documents::of_tokens(corpus.tokens(), &places));
        let mut commonest = Vec::from_iter(0..words.len() as u32);
        commonest.sort_by_key(|&place| Reverse(words[place as usize].1));
        Self {
            tokens: corpus.tokens(),
            commonest,
            documents: documents.len(),
            profile: Arc::new(LazyProfile::new(documents, words.len())),
            sums: list.sums,
            columns: vec![u32::MAX; words.len()],
            places,
            words,
        }
    }

    /// The group whose documents cover `ranges`, against the rest.
    fn compare(&mut self, ranges: &[Range<usize>]) -> Keyness<'a, W> {
        let (tokens, places, columns) = (self.tokens, &self.places, &mut self.columns);
        let places_in = |range: Range<usize>| {
            tokens[range]
                .iter()
                .map(|token| places[token.id() as usize])
        };
        let size: usize = ranges.iter().map(Range::len).sum();
        let others = self.documents - ranges.iter().filter(|range| !range.is_empty()).count();
        // A rest of few documents is cut into passages, which needs every word's column.
        let is_rest_cut = others < LEAST_DOCUMENTS;
        let common = if is_rest_cut {
            usize::MAX
        } else {
            size.max(LEAST_LISTED)
        };

        let mut listed = Vec::new();
        let own = ranges.iter().cloned().flat_map(places_in);
        own.chain(self.commonest.iter().copied().take(common))
            .for_each(|place| {
                if core::mem::replace(&mut columns[place as usize], 0) == u32::MAX {
                    listed.push(place);
                }
            });
        listed.sort_unstable();
        listed
            .iter()
            .zip(0..)
            .for_each(|(&place, column)| columns[place as usize] = column);

        let columns_in = |range| places_in(range).map(|place| columns[place as usize]);
        let mut in_group = vec![0; listed.len()];
        ranges
            .iter()
            .cloned()
            .flat_map(columns_in)
            .for_each(|column| in_group[column as usize] += 1);
        let target = Side::new(Documents::from_places(
            ranges.iter().cloned().map(columns_in),
        ));
        let rest = if is_rest_cut {
            let mut own = ranges.iter().peekable();
            let rest = tokens
                .document_ranges()
                .filter(|range| own.next_if_eq(&range).is_none());
            Side::new(Documents::from_places(rest.map(columns_in)))
        } else {
            Side::Rest(others, self.profile.clone(), listed[..].into())
        };
        listed
            .iter()
            .for_each(|&place| columns[place as usize] = u32::MAX);

        let (words, in_both) = listed
            .iter()
            .map(|&place| self.words[place as usize])
            .unzip();
        let sizes = [size as u64, tokens.len() as u64];
        Tables::compared(
            words,
            [in_group, in_both],
            sizes,
            Chance::Units([target, rest]),
        )
        .in_family(self.words.len(), self.sums)
    }
}
