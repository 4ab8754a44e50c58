//! Word pairs that were counted elsewhere.

use alloc::{format, string::String, sync::Arc, vec, vec::Vec};

use super::bigrams::Adjacent;
use crate::error::exceeds;
use crate::ranking::crosstab::{Axis, Cell};
use crate::text::count::frequencies::add_to_total;
use crate::text::count::tally;
use crate::text::lexicon::vocabulary::{Vocabulary, in_places};
use crate::text::{Bigrams, Word};
use crate::{Error, Family, Margins, Result, Table2x2};

impl<'a, W: Word + ?Sized> Bigrams<'a, W> {
    /// The tables of `(first, second, count)` rows, in any order. Repeats add up.
    ///
    /// The margins and the family are taken from the rows, so they must be **all** the pairs. For
    /// rows cut off by a minimum count, use
    /// [`from_counts_with_margins`](Self::from_counts_with_margins).
    ///
    /// ```
    /// use collocate::{Bigrams, score::Frequency};
    ///
    /// let pairs = Bigrams::from_counts([("red", "fox", 2), ("old", "fox", 4), ("red", "fox", 3)])?;
    /// assert_eq!(pairs.top(1, Frequency)[0].table.cells(), [[5, 0], [4, 0]]);
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the counts sum to more than 2⁶².
    pub fn from_counts(rows: impl IntoIterator<Item = (&'a W, &'a W, u64)>) -> Result<Self> {
        let (mut vocabulary, mut words, mut total) = (Vocabulary::new(), Vec::new(), 0);
        let mut id = |word| {
            let id = vocabulary.intern(word);
            words.extend((id as usize == words.len()).then_some(word));
            id
        };
        let mut pairs = Vec::new();
        for (first, second, count) in rows.into_iter().filter(|row| row.2 > 0) {
            total = add_to_total(total, count)?;
            pairs.push(Cell {
                row: id(first),
                col: id(second),
                count,
            });
        }
        let mut distinct = Vec::new();
        tally::add_any(&mut distinct, pairs.iter().copied(), words.len());
        let (_, places) = vocabulary.sorted();
        Ok(Self::from_pairs(
            (in_places(words, &places), places),
            distinct,
            Adjacent::COUNTED,
        ))
    }

    /// The tables of some of a corpus's pairs, from `(first, second, count, margins)` rows in any
    /// order. Repeats add up. The margins and the `family` are those of the whole corpus. No
    /// filter changes the size of that family. `discoveries` needs only the margins, and there a
    /// filter on words frees the share of the level that those words had.
    ///
    /// ```
    /// use collocate::{Bigrams, Family, Margins};
    ///
    /// let rows = [("ice", "cream", 40, Margins { row: 90, col: 70, total: 1_000_000 })];
    /// let pairs = Bigrams::from_counts_with_margins(rows, Family::of_pairs(20_000, 20_000))?;
    /// assert_eq!(pairs.discoveries(0.05)?.len(), 1);
    /// # Ok::<(), collocate::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Contradiction`] or [`Error::ImpossibleTable`] if no one corpus has these margins,
    /// [`Error::FamilyTooSmall`] if `family` is smaller than the list, and those of
    /// [`from_counts`](Self::from_counts).
    pub fn from_counts_with_margins(
        rows: impl IntoIterator<Item = (&'a W, &'a W, u64, Margins)>,
        family: Family,
    ) -> Result<Self> {
        let rows: Vec<_> = rows.into_iter().filter(|row| row.2 > 0).collect();
        let mut pairs = Self::from_counts(
            rows.iter()
                .map(|&(first, second, count, _)| (first, second, count)),
        )?;
        let total = rows.first().map_or(0, |row| row.3.total);
        for row in &rows {
            agree(|| "the grand total".into(), total, row.3.total)?;
        }
        let source = &mut pairs.source.crosstab;
        widen(
            &mut source.rows,
            &source.labels,
            rows.iter().map(|row| (row.0, row.3.row)),
            total,
        )?;
        widen(
            &mut source.cols,
            &source.labels,
            rows.iter().map(|row| (row.1, row.3.col)),
            total,
        )?;
        source.total = total;
        source.stated_size = Some(family.size(pairs.entries.len())?);
        for pair in &pairs.entries {
            Table2x2::from_margins(pair.count, source.margins(pair))?;
        }
        Ok(pairs)
    }
}

/// Replaces the margins of the listed pairs by those `given` for the whole corpus.
fn widen<'a, W: Word + ?Sized>(
    side: &mut Axis,
    words: &[&'a W],
    given: impl Iterator<Item = (&'a W, u64)>,
    total: u64,
) -> Result<()> {
    let mut is_given = vec![false; words.len()];
    for (word, margin) in given {
        let place = words.partition_point(|&other| other < word);
        let known = &mut Arc::make_mut(&mut side.margins)[place];
        if core::mem::replace(&mut is_given[place], true) {
            agree(|| format!("the total of {word:?}"), *known, margin)?;
        } else if *known > margin {
            return Err(exceeds(
                "a word's listed pairs",
                format!("{known} for {word:?}"),
                "its total",
                margin,
            ));
        }
        *known = margin;
    }
    let sum: u128 = side.margins.iter().copied().map(u128::from).sum();
    if sum > total.into() {
        return Err(exceeds(
            "the sum of the words' totals",
            sum,
            "the grand total",
            total,
        ));
    }
    side.sum = total;
    Ok(())
}

fn agree(name: impl FnOnce() -> String, one: u64, other: u64) -> Result<()> {
    if one == other {
        Ok(())
    } else {
        Err(Error::Contradiction {
            name: name(),
            one,
            other,
        })
    }
}
