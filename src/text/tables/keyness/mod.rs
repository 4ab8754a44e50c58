//! Tables that compare each word's use in a target corpus and a reference.

use alloc::{collections::BTreeMap, vec::Vec};
use core::cmp::Ordering;

use crate::ranking::{Source, Tables, Testable, Weighable, sealed::Entries};
use crate::text::lexicon::vocabulary::in_places;
use crate::text::{AsWord, Corpus, Counts, Frequencies, FrequencyList, Word};
use crate::{Direction, Error, Margins, Result, Table2x2};

/// The keyness tables of two corpora, keyed by word.
///
/// |           | the word | other words |
/// |-----------|:--------:|:-----------:|
/// | target    | a        | b           |
/// | reference | c        | d           |
///
/// The family is every word of either corpus, and its test is two-sided.
/// [`Table2x2::per_million`] gives the two rates and [`Table2x2::direction`] the side.
pub type Keyness<'a, W = str> = Tables<Comparison<&'a W>>;

/// The [`Source`] of [`Keyness`] tables.
#[derive(Clone, Debug)]
pub struct Comparison<K> {
    /// In increasing order, each with its count in both corpora together; 0 if it is no candidate.
    words: Vec<(K, u64)>,
    target_total: u64,
    total: u64,
}

/// A word's place, and its count in the target.
#[derive(Clone, Copy, Debug)]
pub struct InTarget(usize, u64);

impl<W: Word + ?Sized> Corpus<W> {
    /// Compares each word's rate here with its rate in `reference`.
    ///
    /// ```
    /// use collocate::{Corpus, score::SignedG2};
    ///
    /// let sea = Corpus::from_text("the whale and the whale and the ship");
    /// let land = Corpus::from_text("the ball and the ball and the ship");
    /// assert_eq!(sea.keyness(&land).top(1, SignedG2)[0].key, "whale");
    /// assert_eq!(sea.keyness(&land).underused().top(1, SignedG2)[0].key, "ball");
    /// ```
    pub fn keyness<'a>(&'a self, reference: &'a impl Frequencies<Word = W>) -> Keyness<'a, W> {
        compare(self, reference)
    }

    /// Text-dispersion keyness: compares the share of documents that hold each word, so that a
    /// name repeated in one chapter does not pass for a keyword of the whole corpus.
    pub fn dispersion_keyness<'a>(&'a self, reference: &'a Self) -> Keyness<'a, W> {
        join(
            &self.document_frequencies(),
            &reference.document_frequencies(),
        )
    }

    /// Compares each group of documents with all the others. `groups` gives each document's group.
    ///
    /// The groups come in increasing order. Each token is read twice, however many groups there are;
    /// each group's tables list the whole vocabulary, and are made when the iterator reaches them.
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
    /// [`Error::WrongLength`] unless there is one group for each document.
    pub fn keyness_by_group<G: Ord>(
        &self,
        groups: impl IntoIterator<Item = G>,
    ) -> Result<impl ExactSizeIterator<Item = (G, Keyness<'_, W>)>> {
        let (mut groups, expected) = (groups.into_iter(), self.document_count());
        let (mut members, mut found) = (BTreeMap::<G, Vec<_>>::new(), 0);
        for (document, group) in self.documents().zip(&mut groups) {
            members.entry(group).or_default().push(document);
            found += 1;
        }
        // The rest may be endless.
        found += groups.take(1 << 24).count();
        if found != expected {
            return Err(Error::WrongLength {
                name: "the list of groups",
                found,
                expected,
            });
        }
        let (words, places) = self.vocabulary.sorted();
        let totals = in_places(self.count_words(&self.slots), &places);
        Ok(members.into_iter().map(move |(group, documents)| {
            let counts = in_places(self.count_words(documents.into_iter().flatten()), &places);
            let size = counts.iter().sum();
            let words = words.iter().copied().zip(totals.iter().copied()).collect();
            (
                group,
                Tables::from_words(words, counts, size, self.len() as u64),
            )
        }))
    }
}

impl<W: Word + ?Sized> Counts<W> {
    /// Compares each word's rate here with its rate in `reference`, as [`Corpus::keyness`] does.
    pub fn keyness<'a>(&'a self, reference: &'a impl Frequencies<Word = W>) -> Keyness<'a, W> {
        compare(self, reference)
    }
}

impl<K: AsWord> FrequencyList<K> {
    /// Compares each word's rate here with its rate in `reference`, as [`Corpus::keyness`] does.
    pub fn keyness<'a>(
        &'a self,
        reference: &'a impl Frequencies<Word = K::Word>,
    ) -> Keyness<'a, K::Word> {
        compare(self, reference)
    }
}

fn compare<'a, W: Word + ?Sized>(
    target: &'a impl Frequencies<Word = W>,
    reference: &'a impl Frequencies<Word = W>,
) -> Keyness<'a, W> {
    join(&target.frequencies(), &reference.frequencies())
}

/// Merges two lists, which are in the same order.
fn join<K: Copy + Ord>(
    target: &FrequencyList<K>,
    reference: &FrequencyList<K>,
) -> Tables<Comparison<K>> {
    let (mut ours, mut theirs) = (target.as_slice(), reference.as_slice());
    let (mut words, mut in_target) = (Vec::new(), Vec::new());
    loop {
        let order = match (ours.first(), theirs.first()) {
            (Some(ours), Some(theirs)) => ours.0.cmp(&theirs.0),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => break,
        };
        let (word, a, c) = match order {
            Ordering::Less => (
                ours[0].0,
                ours[0].1,
                reference.unlisted(ours[0].1, target.total()),
            ),
            Ordering::Equal => (ours[0].0, ours[0].1, theirs[0].1),
            Ordering::Greater => (
                theirs[0].0,
                target.unlisted(theirs[0].1, reference.total()),
                theirs[0].1,
            ),
        };
        (ours, theirs) = (
            &ours[order.is_le().into()..],
            &theirs[order.is_ge().into()..],
        );
        words.push((word, a + c));
        in_target.push(a);
    }
    Tables::from_words(
        words,
        in_target,
        target.total(),
        target.total() + reference.total(),
    )
}

impl<K: Copy> Tables<Comparison<K>> {
    fn from_words(
        words: Vec<(K, u64)>,
        in_target: Vec<u64>,
        target_total: u64,
        total: u64,
    ) -> Self {
        let entries = in_target
            .into_iter()
            .enumerate()
            .map(|(place, count)| InTarget(place, count));
        Self::from_source(
            Comparison {
                words,
                target_total,
                total,
            },
            entries.collect(),
        )
    }

    /// The words that the target uses at a higher rate than the reference does.
    pub fn overused(&self) -> Self {
        self.clone()
            .filter(|_, table| table.direction() == Direction::Over)
    }

    /// The words that the target uses at a lower rate. [`top`](Self::top) ranks them as the
    /// reference's own keywords, so the strongest under-use comes first; each hit still has the
    /// target's table and score.
    pub fn underused(&self) -> Self {
        let mut words = self
            .clone()
            .filter(|_, table| table.direction() == Direction::Under);
        words.is_reversed = true;
        words
    }

    /// Keeps the words that pass `keep`, and shrinks the family to them. The corpora keep their
    /// sizes.
    pub fn filter_words(mut self, mut keep: impl FnMut(K) -> bool) -> Self {
        let words = &mut self.source.words;
        words
            .iter_mut()
            .filter(|(word, _)| !keep(*word))
            .for_each(|(_, count)| *count = 0);
        self.entries.retain(|entry| words[entry.0].1 > 0);
        self
    }
}

impl<K> Entries for Comparison<K> {
    type Entry = InTarget;

    const COMPARES_CORPORA: bool = true;

    #[inline]
    fn table(&self, &InTarget(place, count): &InTarget, _: usize) -> Table2x2 {
        Table2x2::counted(
            count,
            Margins {
                row: self.target_total,
                col: self.words[place].1,
                total: self.total,
            },
        )
    }

    #[inline]
    fn place(&self, entry: &InTarget) -> u64 {
        entry.0 as u64
    }

    #[inline]
    fn count(&self, entry: &InTarget) -> u64 {
        let table = self.table(entry, 0);
        let [[target, _], [reference, _]] = table.cells();
        if table.direction() == Direction::Under {
            reference
        } else {
            target
        }
    }
}

impl<K: Copy> Source for Comparison<K> {
    type Key = K;

    fn key(&self, entry: &InTarget) -> K {
        self.words[entry.0].0
    }
}

impl<K: Copy> Testable for Comparison<K> {
    fn family_size(&self) -> u128 {
        self.words.iter().filter(|&&(_, count)| count > 0).count() as u128
    }
}

impl<K: Copy> Weighable for Comparison<K> {
    fn mass(&self) -> f64 {
        self.target_total as f64
            * self
                .words
                .iter()
                .map(|&(_, count)| count as f64)
                .sum::<f64>()
    }
}
