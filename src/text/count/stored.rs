//! The stored form of counts. Reading checks all that the type promises.

use alloc::{borrow::ToOwned, format, string::String, vec, vec::Vec};
use core::borrow::Borrow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _, ser::Error as _};

use crate::ranking::crosstab::Cell;
use crate::stored::envelope::{Format, Opened};
use crate::text::count::{check_tokens, frequencies::add_to_total};
use crate::text::{Counts, Tokenizer, WindowCounts, Word};

const COUNTS: Format = Format::new("Counts", 2);
const WINDOW_COUNTS: Format = Format::new("WindowCounts", 1);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Content<K> {
    tokenizer: Option<Tokenizer>,
    /// Each word with its count, in increasing order.
    words: Vec<(K, u64)>,
    /// Two places in `words` and a count, in increasing order.
    pairs: Vec<(u32, u32, u64)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WindowContent<K> {
    distance: usize,
    counts: Content<K>,
}

/// Equal counts with the same tokenizer are stored alike, however they were gathered.
impl<W: Word + Serialize + ?Sized> Serialize for Counts<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        COUNTS.write(&content(self).map_err(S::Error::custom)?, serializer)
    }
}

impl<'de, W> Deserialize<'de> for Counts<W>
where
    W: Word + ToOwned<Owned: Serialize + Deserialize<'de>> + ?Sized,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored: Content<W::Owned> = match COUNTS.read_any_version(deserializer)? {
            Opened::Checked(content) => content,
            Opened::Unchecked(words, pairs) => Content {
                tokenizer: None,
                words,
                pairs,
            },
        };
        restore(Self::new(), stored).map_err(D::Error::custom)
    }
}

impl<W: Word + Serialize + ?Sized> Serialize for WindowCounts<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (distance, counts) = (self.distance(), content(&self.0).map_err(S::Error::custom)?);
        WINDOW_COUNTS.write(&WindowContent { distance, counts }, serializer)
    }
}

impl<'de, W> Deserialize<'de> for WindowCounts<W>
where
    W: Word + ToOwned<Owned: Serialize + Deserialize<'de>> + ?Sized,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored: WindowContent<W::Owned> = WINDOW_COUNTS.read(deserializer)?;
        let empty = Self::new(stored.distance).map_err(D::Error::custom)?;
        let counts = restore(empty.0, stored.counts).map_err(D::Error::custom)?;
        check_tokens(counts.total()).map_err(D::Error::custom)?;
        Ok(Self(counts))
    }
}

fn content<W: Word + ?Sized>(counts: &Counts<W>) -> crate::Result<Content<&W>> {
    counts.require_same_spelling(None)?;
    let (words, pairs) = counts.in_order();
    let pairs = pairs
        .into_iter()
        .map(|pair| (pair.row, pair.col, pair.count));
    Ok(Content {
        tokenizer: counts.batch.tokenizer().cloned(),
        words,
        pairs: pairs.collect(),
    })
}

/// Fills the empty `counts`.
fn restore<W: Word + ?Sized>(
    mut counts: Counts<W>,
    stored: Content<impl Borrow<W>>,
) -> Result<Counts<W>, String> {
    if let Some(tokenizer) = &stored.tokenizer {
        counts.batch.set_tokenizer(tokenizer);
    }
    counts.batch.reserve_words(stored.words.len());
    for (word, count) in stored.words {
        let word = word.borrow();
        if counts.batch.intern(word) as usize != counts.words.len() {
            return Err(format!("the word {word:?} is listed twice"));
        }
        if count == 0 {
            return Err(format!("the word {word:?} has the count 0"));
        }
        counts.counted = add_to_total(counts.counted, count).map_err(|error| format!("{error}"))?;
        counts.words.push(count);
    }

    if let Some(two) = stored
        .pairs
        .windows(2)
        .find(|two| (two[0].0, two[0].1) >= (two[1].0, two[1].1))
    {
        return Err(format!("the pair {:?} is repeated or out of order", two[1]));
    }
    // How often each word may yet come first, and second.
    let distance = counts.distance.unwrap_or(1) as u64;
    let most = |count: &u64| count.saturating_mul(distance);
    let mut unpaired = vec![Vec::from_iter(counts.words.iter().map(most)); 2];
    for &pair @ (first, second, count) in &stored.pairs {
        for (unpaired, id) in unpaired.iter_mut().zip([first, second]) {
            let left = unpaired
                .get_mut(id as usize)
                .ok_or_else(|| format!("the pair {pair:?} names a word past the last"))?;
            if !(1..=*left).contains(&count) {
                let word = counts.batch.vocabulary().word(id);
                return Err(format!(
                    "the pair {pair:?} needs a count from 1 to {left}, which is what is left of {word:?}"
                ));
            }
            *left -= count;
        }
    }
    let cell = |(row, col, count)| Cell { row, col, count };
    counts.pairs = stored.pairs.into_iter().map(cell).collect();
    Ok(counts)
}
