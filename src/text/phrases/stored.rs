//! The stored form of a phrase model. Reading checks all that the type promises.

use alloc::{borrow::ToOwned, vec::Vec};
use core::borrow::Borrow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::text::count::stored::{VERSION, Version};
use crate::text::{Overlap, Phrases, Word};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Phrases", deny_unknown_fields)]
struct StoredPhrases<K> {
    version: Version,
    overlap: Overlap,
    phrases: Vec<(Vec<K>, f64)>,
}

impl<W: Word + Serialize + ?Sized> Serialize for Phrases<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredPhrases {
            version: Version(VERSION),
            overlap: self.overlap(),
            phrases: self.iter().collect(),
        }
        .serialize(serializer)
    }
}

impl<'de, W: Word + ToOwned<Owned: Deserialize<'de>> + ?Sized> Deserialize<'de> for Phrases<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredPhrases::<W::Owned>::deserialize(deserializer)?;
        let list = stored
            .phrases
            .iter()
            .map(|(words, score)| (words.iter().map(Borrow::<W>::borrow), *score));
        Ok(Self::from_list(list)
            .map_err(D::Error::custom)?
            .with_overlap(stored.overlap))
    }
}
