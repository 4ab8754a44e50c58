//! Pairs of words that stand within some distance of each other.

use crate::error::require;
use crate::text::count::tally::{self, Counter};
use crate::text::{Corpus, Word, sources::Pairs};
use crate::{Error, Result, Tables};

/// The greatest distance that is counted. The work is the tokens times the distance.
const MAX_DISTANCE: usize = 1_000;

/// The tables of words within a distance of each other, keyed by `(first, second)`.
///
/// They can be ranked but not tested. One token stands in several pairs, so a joint count is not
/// hypergeometric, and Fisher's test of it is not exact. [Collocates](crate::Index::collocates) can be tested.
///
/// ```compile_fail,E0599
/// # use collocate::{Corpus, Correction};
/// Corpus::from_text("a b c").pairs_within(2).unwrap().significant(Correction::Holm, 0.05);
/// ```
pub type WindowPairs<'a, W = str> = Tables<Pairs<&'a W, Windowed>>;

/// Marks [`Pairs`] of words in a window, which cannot be tested.
#[derive(Clone, Copy, Debug)]
pub struct Windowed;

impl<W: Word + ?Sized> Corpus<W> {
    /// A table for each word and each other that follows it within `distance` positions, in one
    /// sentence. Punctuation inside the sentence does not cut a window.
    ///
    /// The margins are positional: the total is the number of such pairs of positions.
    ///
    /// ```
    /// use collocate::{Corpus, score::Frequency};
    ///
    /// let corpus = Corpus::from_text("very very good very very bad");
    /// let best = corpus.pairs_within(2)?.top(1, Frequency)[0];
    /// assert_eq!((best.key, best.score), (("very", "very"), 3.0));
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if `distance` is 0. [`Error::TooLarge`] if it is above 1,000 and a
    /// sentence is long enough for that to matter.
    pub fn pairs_within(&self, distance: usize) -> Result<WindowPairs<'_, W>> {
        self.window_pairs(distance, |position, counter| {
            self.tokens()
                .after(position)
                .take(distance)
                .for_each(|token| counter.add(token.id(), 1));
        })
    }

    /// [`pairs_within`](Self::pairs_within), in either order. Each pair is listed once, with its
    /// words in increasing order.
    ///
    /// The tables are the cells of the symmetric word–context matrix, in which each pair of
    /// positions counts from both ends. So the total is twice the number of such pairs, and so is
    /// the joint count of a word with itself.
    ///
    /// # Errors
    ///
    /// Those of [`pairs_within`](Self::pairs_within).
    pub fn unordered_pairs_within(&self, distance: usize) -> Result<WindowPairs<'_, W>> {
        let pairs = self.window_pairs(distance, |position, counter| {
            let window = self
                .tokens()
                .before(position)
                .take(distance)
                .chain(self.tokens().after(position).take(distance));
            window.for_each(|token| counter.add(token.id(), 1));
        });
        pairs.map(Tables::upper_triangle)
    }

    fn window_pairs(
        &self,
        distance: usize,
        count_window: impl Fn(usize, &mut Counter),
    ) -> Result<WindowPairs<'_, W>> {
        self.check_distance(distance)?;
        let (words, positions) = (
            self.vocabulary_size(),
            self.tokens().positions(self.vocabulary_size()),
        );
        let pairs = tally::tally(0..words as u32, words, |first, counter| {
            positions[first]
                .iter()
                .for_each(|&position| count_window(position, counter));
        });
        Ok(Tables::from_pairs(
            self.vocabulary().sorted(),
            pairs,
            Windowed,
        ))
    }

    fn check_distance(&self, distance: usize) -> Result<()> {
        require(distance > 0, "the distance", 0.0, "at least 1")?;
        if distance > MAX_DISTANCE
            && self
                .tokens()
                .sentences()
                .any(|tokens| tokens.len() > MAX_DISTANCE + 1)
        {
            return Err(Error::TooLarge {
                name: "the distance",
                size: distance as u128,
                limit: MAX_DISTANCE as u128,
            });
        }
        Ok(())
    }
}
