//! Pairs of words that stand within some distance of each other.

use crate::error::require;
use crate::text::corpus::Tokens;
use crate::text::count::tally;
use crate::text::{Corpus, Span, Word, sources::Pairs};
use crate::{Error, Result, Tables};

/// The greatest distance that is counted. The work is the tokens times the distance.
const MAX_DISTANCE: usize = 1_000;

/// The tables of words within a distance of each other, keyed by `(first, second)`.
///
/// One token stands in several pairs, so these tables are for ranking. A pair is tested by another
/// table, that of the second word as a [collocate](crate::Collocates) of the first, and that is the
/// table of a [`Discovery`](crate::Discovery). An unordered pair is tested from both ends. A word
/// with itself has no such table, and is never a discovery.
#[doc(alias = "skipgrams", alias = "fcm")]
pub type WindowPairs<'a, W = str> = Tables<Pairs<&'a W, Windowed<'a>>>;

/// Marks [`Pairs`] of words in a window, and borrows the text that they were counted in.
#[derive(Clone, Copy, Debug)]
pub struct Windowed<'a> {
    pub(super) tokens: Option<&'a Tokens>,
    pub(super) span: Span,
}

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
        self.window_pairs(Span {
            left: 0,
            right: distance,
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
        Ok(self.window_pairs(Span::around(distance))?.upper_triangle())
    }

    fn window_pairs(&self, span: Span) -> Result<WindowPairs<'_, W>> {
        self.check_distance(span.right)?;
        let (tokens, words) = (self.tokens(), self.vocabulary_size());
        let positions = tokens.positions(words);
        let pairs = tally::tally(0..words as u32, words, |first, counter| {
            for &position in &positions[first] {
                let before = tokens.before(position).take(span.left);
                let window = before.chain(tokens.after(position).take(span.right));
                window.for_each(|token| counter.add(token.id(), 1));
            }
        });
        let how = Windowed {
            tokens: Some(tokens),
            span,
        };
        Ok(Tables::from_pairs(self.vocabulary().sorted(), pairs, how))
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
