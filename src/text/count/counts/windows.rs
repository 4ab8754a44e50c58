//! Counts of the pairs within a distance, from a stream.

use alloc::string::ToString;

use super::Counts;
use crate::error::{require, require_at_most};
use crate::text::{AsWord, Tokenizer, Word};
use crate::{Error, Result};

/// Text of any size may have this many pairs of positions a token. Ordinary sentences give under 30
/// at any distance, and the widest window in common use, that of topic coherence, is 110.
pub(crate) const PAIRS_A_TOKEN: usize = 128;

/// Exact counts of the pairs within a distance, in any amount of text. Its memory follows the
/// distinct pairs and the longest sentence.
///
/// The tables are those of [`pairs_within`](crate::Corpus::pairs_within) on the same text. They can be ranked, or made
/// into a matrix. Testing them is an error, since a test needs the words' positions.
///
/// ```
/// use collocate::{WindowCounts, score::Ppmi};
///
/// let (mut counts, mut shard) = (WindowCounts::new(5)?, WindowCounts::new(5)?);
/// counts.push_sentence([7u32, 30]);
/// shard.push_sentence([12u32, 5]);
/// counts.merge(&shard)?;
///
/// // A PPMI matrix whose rows and columns are the ids.
/// let matrix = counts.pairs().to_sparse(Ppmi).numbered_by(|&id| Some(id as usize));
/// assert_eq!(matrix, [(7, 30, 2f64.ln()), (12, 5, 2f64.ln())]);
/// # Ok::<(), collocate::Error>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
#[doc(alias = "cooccurrence", alias = "fcm")]
pub struct WindowCounts<W: Word + ?Sized = str>(pub(crate) Counts<W>);

impl WindowCounts {
    /// Counts raw text, as [`Counts::try_push_text`] does.
    ///
    /// # Errors
    ///
    /// [`Error::Incompatible`] if earlier text was read another way. Nothing changes then.
    pub fn push_text(&mut self, text: &str, tokenizer: &Tokenizer) -> Result<()> {
        self.0.try_push_text(text, tokenizer)
    }
}

impl<W: Word + ?Sized> WindowCounts<W> {
    /// No counts, for pairs that are at most `distance` positions apart.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] unless `distance` is from 1 to 128.
    pub fn new(distance: usize) -> Result<Self> {
        let is_valid = (1..=PAIRS_A_TOKEN).contains(&distance);
        require(is_valid, "the distance", distance as f64, "from 1 to 128")?;
        let mut counts = Counts::new();
        counts.distance = Some(distance);
        Ok(Self(counts))
    }

    /// How far apart the words of a pair may be.
    pub fn distance(&self) -> usize {
        self.0.distance.unwrap_or(1)
    }

    /// Counts one sentence. The tokens are taken as they are.
    pub fn push_sentence(&mut self, tokens: impl IntoIterator<Item: AsWord<Word = W>>) {
        self.0.push_sentence(tokens);
    }

    /// Adds the counts of `other`, whatever its vocabulary.
    ///
    /// # Errors
    ///
    /// [`Error::Incompatible`] if the two differ in distance or were read in different ways, and
    /// [`Error::TooLarge`] if the tokens would number more than 2⁵⁴. Nothing changes then.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if self.distance() != other.distance() {
            let [one, other] = [&*self, other].map(|side| side.distance().to_string());
            let name = "the distance";
            return Err(Error::Incompatible { name, one, other });
        }
        check_tokens(self.0.total() + other.0.total())?;
        self.0.merge(&other.0)
    }
}

/// A token is in up to 2⁸ unordered pairs, and the total of a table is at most 2⁶².
pub(crate) fn check_tokens(tokens: u64) -> Result<()> {
    require_at_most("the number of tokens", tokens.into(), 1 << 54)
}

impl<W: Word + ?Sized> Clone for WindowCounts<W> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
