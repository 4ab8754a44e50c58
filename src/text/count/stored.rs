//! The stored form of counts. Reading checks all that the type promises.

use alloc::{borrow::ToOwned, format, string::String, vec, vec::Vec};
use core::borrow::Borrow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::ranking::crosstab::Cell;
use crate::text::count::frequencies::add_to_total;
use crate::text::{Counts, Word};

/// The format that this release writes.
pub(crate) const VERSION: u32 = 1;

/// Comes first, so that a later format is refused by its number and not by a field that changed.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct Version(pub u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self(version)),
            _ => Err(format!(
                "the format version is {version}, but this release reads version {VERSION}"
            )),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Counts", deny_unknown_fields)]
struct StoredCounts<K> {
    version: Version,
    /// Each word with its count, in increasing order.
    words: Vec<(K, u64)>,
    /// Two places in `words` and a count, in increasing order.
    pairs: Vec<(u32, u32, u64)>,
}

/// Equal counts are stored alike, however they were gathered.
impl<W: Word + Serialize + ?Sized> Serialize for Counts<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (words, pairs) = self.in_order();
        let pairs = pairs
            .into_iter()
            .map(|pair| (pair.row, pair.col, pair.count))
            .collect();
        StoredCounts {
            version: Version(VERSION),
            words,
            pairs,
        }
        .serialize(serializer)
    }
}

impl<'de, W: Word + ToOwned<Owned: Deserialize<'de>> + ?Sized> Deserialize<'de> for Counts<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        restore(StoredCounts::<W::Owned>::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn restore<W: Word + ?Sized>(stored: StoredCounts<impl Borrow<W>>) -> Result<Counts<W>, String> {
    let mut counts = Counts::new();
    for (word, count) in &stored.words {
        let word = word.borrow();
        if counts.batch.intern(word) as usize != counts.words.len() {
            return Err(format!("the word {word:?} is listed twice"));
        }
        if *count == 0 {
            return Err(format!("the word {word:?} has the count 0"));
        }
        counts.counted =
            add_to_total(counts.counted, *count).map_err(|error| format!("{error}"))?;
        counts.words.push(*count);
    }

    if let Some(two) = stored
        .pairs
        .windows(2)
        .find(|two| (two[0].0, two[0].1) >= (two[1].0, two[1].1))
    {
        return Err(format!("the pair {:?} is repeated or out of order", two[1]));
    }
    // How often each word may yet come first, and second.
    let mut unpaired = vec![counts.words.clone(); 2];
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
        counts.pairs.push(Cell {
            row: first,
            col: second,
            count,
        });
    }
    Ok(counts)
}
