//! Results that outlive the corpus that they came from.

#[cfg(feature = "serde")]
mod stored;

use alloc::{borrow::ToOwned, string::String, string::ToString, vec::Vec};

use super::test::{Evidence, Test};
use super::{Discovery, Entries, Hit, Order, Source, Tables, Testable};
use crate::correction::Null;
use crate::{Alternative, Error, Result, Table2x2};

/// Turns a key, a hit, a discovery or a list of them into a value that borrows nothing.
///
/// A word becomes a `String`, a pair a tuple of them, and an n-gram a `Vec` of them.
///
/// ```
/// # #[cfg(feature = "text")] {
/// use collocate::{Corpus, Hit, IntoOwned, score::SignedG2};
///
/// fn best_pairs(text: &str) -> Vec<Hit<(String, String)>> {
///     Corpus::from_text(text).bigrams().top(10, SignedG2).into_owned()
/// }
/// assert_eq!(best_pairs("White whale.")[0].key.1, "whale");
/// # }
/// ```
pub trait IntoOwned {
    /// The owned form.
    type Owned;

    /// Copies the words that this value borrows.
    fn into_owned(self) -> Self::Owned;
}

macro_rules! into_owned {
    ($([$($generics:tt)*] $borrowed:ty => $owned:ty, |$value:pat_param| $convert:expr;)*) => {$(
        impl<$($generics)*> IntoOwned for $borrowed {
            type Owned = $owned;

            fn into_owned(self) -> $owned {
                let $value = self;
                $convert
            }
        }
    )*};
}

into_owned! {
    [W: ToOwned + ?Sized] &W => W::Owned, |word| word.to_owned();
    [] String => String, |word| word;
    [A: IntoOwned, B: IntoOwned] (A, B) => (A::Owned, B::Owned), |(a, b)| (a.into_owned(), b.into_owned());
    [T: IntoOwned] Vec<T> => Vec<T::Owned>, |list| list.into_iter().map(T::into_owned).collect();
    [K: IntoOwned] Hit<K> => Hit<K::Owned>, |hit| hit.map_key(K::into_owned);
    [K: IntoOwned] Discovery<K> => Discovery<K::Owned>, |found| found.map_key(K::into_owned);
}

/// The [`Source`] of [`Tables::into_owned`]: a copy of another family's tables and p-values.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Owned<K> {
    /// In the order in which ties are broken.
    members: Vec<Member<K>>,
    order: Order,
    node_frequency: Option<u64>,
    /// In two halves, since many formats have no 128-bit integer.
    family_size: [u64; 2],
    /// [`Weighable::mass`](super::Weighable::mass), or 0 if the family is not weighted.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::weight"))]
    mass: f64,
    alternative: Alternative,
    /// The null of the test, or why the family could not be tested.
    null: Result<Null, String>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Member<K> {
    key: K,
    count: u64,
    table: Table2x2,
    other_splits: Vec<Table2x2>,
    evidence: Evidence,
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::weight"))]
    weight: f64,
}

impl<S: Testable<Key: IntoOwned<Owned: Clone>>> Tables<S> {
    /// The same family as a value that borrows nothing, and that serde can write and read.
    ///
    /// It gives the same rankings and findings. Every table is tested now, so filter the words, and
    /// choose the alternative and the weighting, first.
    pub fn into_owned(mut self) -> Tables<Owned<<S::Key as IntoOwned>::Owned>> {
        let (source, alternative) = (&self.source, self.chosen_alternative());
        let test = source.test(alternative);
        self.entries
            .sort_unstable_by_key(|entry| source.place(entry));
        let member = |entry| Member {
            key: source.key(entry).into_owned(),
            count: source.count(entry),
            table: source.table(entry, 0),
            other_splits: Vec::from_iter((1..source.splits()).map(|at| source.table(entry, at))),
            evidence: test
                .as_ref()
                .map_or(Evidence::none(source.table(entry, 0)), |test| {
                    test.evidence(entry)
                }),
            weight: test.as_ref().map_or(0.0, |test| test.weight(entry)),
        };
        let size = source.family_size();
        Tables::from(Owned {
            members: self.entries.iter().map(member).collect(),
            order: source.order(),
            node_frequency: source.node_frequency(),
            family_size: [(size >> 64) as u64, size as u64],
            mass: self.mass.map_or(0.0, |mass| mass(source)),
            alternative,
            null: test.as_ref().map(Test::null).map_err(|error| match error {
                Error::CannotTest { cause, .. } => cause.clone(),
                error => error.to_string(),
            }),
        })
    }
}

impl<K: Clone> From<Owned<K>> for Tables<Owned<K>> {
    fn from(source: Owned<K>) -> Self {
        Self {
            entries: (0..source.members.len()).collect(),
            alternative: None,
            mass: (source.mass > 0.0).then_some(|owned| owned.mass),
            source,
        }
    }
}

impl<K> Entries for Owned<K> {
    type Entry = usize;

    fn splits(&self) -> usize {
        let first = self.members.first();
        1 + first.map_or(0, |member| member.other_splits.len())
    }

    fn order(&self) -> Order {
        self.order
    }

    fn node_frequency(&self) -> Option<u64> {
        self.node_frequency
    }

    fn table(&self, &index: &usize, split: usize) -> Table2x2 {
        let member = &self.members[index];
        let other = member.other_splits.get(split.wrapping_sub(1));
        *other.unwrap_or(&member.table)
    }

    fn place(&self, &index: &usize) -> u64 {
        index as u64
    }

    fn count(&self, &index: &usize) -> u64 {
        self.members[index].count
    }
}

impl<K: Clone> Source for Owned<K> {
    type Key = K;

    fn key(&self, &index: &usize) -> K {
        self.members[index].key.clone()
    }
}

impl<K: Clone> Testable for Owned<K> {
    fn family_size(&self) -> u128 {
        let [high, low] = self.family_size.map(u128::from);
        high << 64 | low
    }

    fn alternative(&self) -> Alternative {
        self.alternative
    }

    fn test(&self, alternative: Alternative) -> Result<impl Test<usize>> {
        let other_alternative = || {
            let tested = self.alternative;
            (alternative != tested).then(|| alloc::format!("their p-values are for {tested:?}"))
        };
        match self.null.as_ref().err().cloned().or_else(other_alternative) {
            Some(cause) => Err(Error::CannotTest {
                cause,
                remedy: "set up the test before calling `into_owned`",
            }),
            None => Ok(self),
        }
    }
}

impl<K> Test<usize> for &Owned<K> {
    fn ln_p_lower_bound(&self, index: &usize) -> f64 {
        self.evidence(index).p.ln()
    }

    fn evidence(&self, &index: &usize) -> Evidence {
        self.members[index].evidence
    }

    fn weight(&self, &index: &usize) -> f64 {
        self.members[index].weight
    }

    fn null(&self) -> Null {
        self.null
            .clone()
            .unwrap_or(Null::Continuous { weight: 1.0 })
    }
}
