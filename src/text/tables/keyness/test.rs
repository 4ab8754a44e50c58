//! What chance moves in a comparison, and the test that follows from it.

use alloc::{format, sync::Arc};
use core::{f64::consts::LN_2, fmt};

use super::passages::Passages;
use super::profile::{LazyProfile, Profile, sum};
use super::{Comparison, by_documents};
use crate::correction::Null;
use crate::ranking::crosstab::{Cell, CrossTab};
use crate::ranking::test::{Evidence, Test};
use crate::text::count::by_document::Documents;
use crate::text::count::frequencies::keyness_weight;
use crate::{Alternative, Direction, Error, PValue, Result, Table2x2, exact};

/// A side with fewer documents is cut into passages.
pub(super) const LEAST_DOCUMENTS: usize = 10;

/// How many passages that makes. More would be shorter, and so more like their neighbours.
const PASSAGES: usize = 50;

/// What the test of keyness moves on one side of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Units {
    /// This many documents, not counting empty ones. A finding is about their kind of text.
    Documents(usize),
    /// This many passages of equal length. A finding is about these texts, not about their kind.
    Passages(usize),
    /// Nothing: the side is a bare list, so only the other side's over-use is tested.
    List,
    /// Single tokens, after `assuming_independent_tokens`.
    Tokens,
}

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: &usize| if *count == 1 { "" } else { "s" };
        match self {
            Self::Documents(count) => write!(f, "{count} document{}", plural(count)),
            Self::Passages(count) => write!(f, "{count} passage{}", plural(count)),
            Self::List => f.write_str("a bare list"),
            Self::Tokens => f.write_str("independent tokens"),
        }
    }
}

/// What chance moves.
#[derive(Clone, Debug)]
pub(super) enum Chance<'a> {
    /// The units of the target and of the reference, in tables that count tokens.
    Units([Side<'a>; 2]),
    /// Documents, in tables that count them. Each side has its number of documents, and the number
    /// that it is taken to have when its own over-use is tested.
    Presence([(u64, u64); 2]),
    Tokens,
    /// Nothing, because the sides cannot be compared.
    Refused(Error),
}

#[derive(Clone, Debug)]
pub(super) enum Side<'a> {
    List,
    Text(Documents<'a>, Option<Passages>),
    /// A corpus without the target's documents: how many are left, the whole corpus's profile, and
    /// the place in it of each of the comparison's words.
    Rest(usize, Arc<LazyProfile<'a>>, Arc<[u32]>),
}

impl<'a> Side<'a> {
    pub fn new(documents: Documents<'a>) -> Self {
        let is_few = documents.len() < LEAST_DOCUMENTS && documents.running_tokens() > Some(0);
        let passages = is_few.then(|| Passages::new(&documents.bounds, PASSAGES));
        Self::Text(documents, passages)
    }

    pub fn units(&self) -> Units {
        match self {
            Self::List => Units::List,
            Self::Text(_, Some(passages)) => Units::Passages(passages.len()),
            Self::Text(documents, None) => Units::Documents(documents.len()),
            &Self::Rest(documents, ..) => Units::Documents(documents),
        }
    }

    fn profile(&self, other: &Self, words: usize) -> Option<Profile> {
        match (self, other) {
            (Self::Text(documents, passages), _) => {
                Some(Profile::new(documents, passages.as_ref(), words))
            }
            (Self::Rest(_, whole, places), Self::Text(target, _)) => Some(
                whole
                    .get()
                    .without(&Profile::new(target, None, words), places),
            ),
            _ => None,
        }
    }
}

/// The weight of the words that have a column.
pub(super) fn listed_weight<L>(crosstab: &CrossTab<L>) -> u64 {
    crosstab
        .cols
        .margins
        .iter()
        .copied()
        .map(keyness_weight)
        .sum()
}

pub(super) struct KeynessTest<'c, L> {
    crosstab: &'c CrossTab<L>,
    unlisted_weight: u64,
    alternative: Alternative,
    method: Method,
}

enum Method {
    /// The profile of each side that is no list.
    Units([Option<Profile>; 2]),
    Presence([(u64, u64); 2]),
    Tokens,
}

impl<'c, L: Copy> KeynessTest<'c, L> {
    pub fn new(comparison: &'c Comparison<'_, L>, alternative: Alternative) -> Result<Self> {
        let crosstab = &comparison.crosstab;
        let over_use_by = |side| Error::CannotTest {
            cause: format!("the {side} is a bare list, in which a high count may be one burst"),
            remedy: "test the other direction, or give that side's documents",
        };
        let method = match (&comparison.chance, alternative) {
            (Chance::Refused(error), _) => return Err(error.clone()),
            (Chance::Units([Side::List, Side::List]), _) => {
                return Err(Error::CannotTest {
                    cause:
                        "both sides are bare lists, which do not show how a word is spread over \
                            documents or how long they are"
                            .into(),
                    remedy: "give a Corpus or DocumentCounts, or call assuming_independent_tokens() \
                             for a test that finds false keywords in real text",
                });
            }
            (Chance::Units([Side::List, _]), Alternative::Greater) => {
                return Err(over_use_by("target"));
            }
            (Chance::Units([_, Side::List]), Alternative::Less) => {
                return Err(over_use_by("reference"));
            }
            (Chance::Units([target, reference]), _) => {
                let words = crosstab.labels.len();
                Method::Units([
                    target.profile(reference, words),
                    reference.profile(target, words),
                ])
            }
            (&Chance::Presence(sizes), _) => Method::Presence(sizes),
            (Chance::Tokens, _) => Method::Tokens,
        };
        Ok(Self {
            crosstab,
            unlisted_weight: comparison.unlisted_weight,
            alternative,
            method,
        })
    }

    /// The row that uses the word more, if the alternative asks about that.
    fn row_to_test(&self, table: &Table2x2) -> Option<usize> {
        match (table.direction(), self.alternative) {
            (Direction::Over, Alternative::Greater | Alternative::TwoSided) => Some(0),
            (Direction::Under, Alternative::Less | Alternative::TwoSided) => Some(1),
            _ => None,
        }
    }

    /// ln p by units, given the function that tests one profile against another.
    fn by_units(
        &self,
        profiles: &[Option<Profile>; 2],
        word: &Cell,
        ln_tail: impl Fn(&Profile, &Profile) -> f64,
    ) -> f64 {
        let table = self.crosstab.table(word);
        let Some(row) = self.row_to_test(&table) else {
            return 0.0;
        };
        let [count, others] = table.cells()[1 - row].map(|cell| cell as f64);
        match (&profiles[row], &profiles[1 - row]) {
            (Some(more), Some(less)) => {
                let doubling = if self.alternative == Alternative::TwoSided {
                    LN_2
                } else {
                    0.0
                };
                ln_tail(more, less) + doubling
            }
            (Some(more), None) => {
                by_documents::ln_p_against_list(&more.classes(word.col), count, count + others)
            }
            (None, _) => 0.0,
        }
    }

    /// Fisher's test, with the row that holds the word more often taken to have its larger size.
    fn by_presence(&self, sizes: [(u64, u64); 2], table: &Table2x2) -> PValue {
        let Some(row) = self.row_to_test(table) else {
            return PValue::ONE;
        };
        let mut cells = table.cells();
        cells[row][1] += sizes[row].1 - sizes[row].0;
        match Table2x2::from_cells(cells) {
            Ok(padded) if padded.direction() == table.direction() => {
                padded.fisher(self.alternative)
            }
            _ => PValue::ONE,
        }
    }
}

impl<L: Copy> Test<Cell> for KeynessTest<'_, L> {
    fn ln_p_lower_bound(&self, word: &Cell) -> f64 {
        match &self.method {
            Method::Units(profiles) => self.by_units(profiles, word, |more, less| {
                by_documents::ln_p_lower_bound(more, less, word.col)
            }),
            // Padding a table only raises its p-value.
            _ => exact::ln_mass_lower_bound(&self.crosstab.table(word)),
        }
    }

    fn evidence(&self, word: &Cell) -> Evidence {
        let table = self.crosstab.table(word);
        let (p, documents) = match &self.method {
            Method::Tokens => (table.fisher(self.alternative), None),
            &Method::Presence(sizes) => (
                self.by_presence(sizes, &table),
                Some(table.cells().map(|row| row[0])),
            ),
            Method::Units(profiles) => {
                let ln_p = self.by_units(profiles, word, |more, less| {
                    let bound = by_documents::ln_p_lower_bound(more, less, word.col);
                    by_documents::ln_p(&more.classes(word.col), &less.classes(word.col)).max(bound)
                });
                let holders =
                    |profile: &Profile| sum(profile.holders(word.col), |one| one.units) as u64;
                let documents = profiles
                    .each_ref()
                    .map(|side| side.as_ref().map_or(0, holders));
                (PValue::saturating(ln_p.min(0.0)), Some(documents))
            }
        };
        Evidence {
            table,
            p,
            documents,
        }
    }

    fn weight(&self, word: &Cell) -> f64 {
        keyness_weight(self.crosstab.margins(word).col) as f64
    }

    fn null(&self) -> Null {
        let listed = listed_weight(self.crosstab);
        Null::Continuous {
            weight: (listed + self.unlisted_weight).max(1) as f64,
        }
    }
}
