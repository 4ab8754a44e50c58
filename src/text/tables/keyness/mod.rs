//! Tables that compare each word's use in a target corpus and a reference.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::cmp::Ordering;

use crate::ranking::crosstab::{Axis, Cell, CrossTab};
use crate::ranking::test::{Test, crossed, exact_test};
use crate::ranking::{Entries, Order, Position, Source, Tables, Testable, Weighable, Worded};
use crate::text::corpus::count_ids;
use crate::text::lexicon::vocabulary::in_places;
use crate::text::{AsWord, Corpus, Counts, Frequencies, FrequencyList, Word};
use crate::{Alternative, Direction, Error, Result, Table2x2};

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
    /// One row for the target. A column's margin is its word's count in both corpora together.
    crosstab: CrossTab<K>,
    order: Order,
}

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
        for (document, group) in self.tokens().documents().zip(&mut groups) {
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
        let (words, places) = self.vocabulary().sorted();
        let totals = in_places(self.word_counts(), &places);
        Ok(members.into_iter().map(move |(group, documents)| {
            let counts = in_places(
                count_ids(documents.into_iter().flatten(), words.len()),
                &places,
            );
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
        let (words, margins): (Vec<K>, Vec<u64>) = words.into_iter().unzip();
        let crosstab = CrossTab::new(words, Axis::single(target_total), Axis::new(margins), total);
        let cells = in_target.into_iter().zip(0..);
        Self::from_source(
            Comparison {
                crosstab,
                order: Order::OverExpectedFirst,
            },
            cells
                .map(|(count, col)| Cell { row: 0, col, count })
                .collect(),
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
        words.source.order = Order::ByExchangedRows;
        words
    }
}

impl<K: Copy> Entries for Comparison<K> {
    type Entry = Cell;

    #[inline]
    fn order(&self) -> Order {
        self.order
    }

    #[inline]
    fn table(&self, word: &Cell, _: usize) -> Table2x2 {
        self.crosstab.table(word)
    }

    #[inline]
    fn place(&self, word: &Cell) -> u64 {
        word.place()
    }

    #[inline]
    fn count(&self, word: &Cell) -> u64 {
        let table = self.crosstab.table(word);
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

    fn key(&self, word: &Cell) -> K {
        self.crosstab.label(word.col)
    }
}

impl<K: Copy> Worded for Comparison<K> {
    type Word = K;

    fn retain_words(&mut self, words: &mut Vec<Cell>, _: Position, keep: impl FnMut(K) -> bool) {
        self.crosstab.retain_columns(keep, words);
    }
}

impl<K: Copy> Testable for Comparison<K> {
    fn family_size(&self) -> u128 {
        self.crosstab.family_size()
    }

    fn alternative(&self) -> Alternative {
        Alternative::TwoSided
    }

    fn test(&self, alternative: Alternative) -> Result<impl Test<Cell>> {
        Ok(exact_test(self, alternative, || {
            crossed(vec![self.crosstab.block()])
        }))
    }
}

impl<K: Copy> Weighable for Comparison<K> {
    fn mass(&self) -> f64 {
        self.crosstab.mass()
    }
}
