//! The stored form of a phrase model. Reading checks all that the type promises.

use alloc::{borrow::ToOwned, vec::Vec};
use core::borrow::Borrow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::stored::envelope::{ExactFloat, Format, Opened};
use crate::text::{Overlap, Phrases, Tokenizer, Word};

const FORMAT: Format = Format::new("Phrases", 2);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Content<K> {
    tokenizer: Option<Tokenizer>,
    overlap: Overlap,
    phrases: Vec<(Vec<K>, ExactFloat)>,
}

impl<W: Word + Serialize + ?Sized> Serialize for Phrases<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let content = Content {
            tokenizer: self.tokenizer.clone(),
            overlap: self.overlap(),
            phrases: exact(self.iter()),
        };
        FORMAT.write(&content, serializer)
    }
}

impl<'de, W> Deserialize<'de> for Phrases<W>
where
    W: Word + ToOwned<Owned: Serialize + Deserialize<'de>> + ?Sized,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let content: Content<W::Owned> = match FORMAT.read_any_version(deserializer)? {
            Opened::Checked(content) => content,
            Opened::Unchecked(overlap, phrases) => Content {
                tokenizer: None,
                overlap,
                phrases: exact(Vec::into_iter(phrases)),
            },
        };
        let list = (content.phrases.iter())
            .map(|(words, score)| (words.iter().map(Borrow::<W>::borrow), score.0));
        let mut model = Self::from_list(list).map_err(D::Error::custom)?;
        model.tokenizer = content.tokenizer;
        Ok(model.with_overlap(content.overlap))
    }
}

fn exact<K>(phrases: impl Iterator<Item = (K, f64)>) -> Vec<(K, ExactFloat)> {
    let exact = |(words, score)| (words, ExactFloat(score));
    phrases.map(exact).collect()
}
