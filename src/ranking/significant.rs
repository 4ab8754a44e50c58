//! Testing every table, with a correction over the whole family.

use alloc::vec::Vec;

use super::test::{Evidence, Test};
use super::{Tables, Testable, Weighable};
use crate::correction::step_down;
use crate::error::require_share;
use crate::math;
use crate::{Alternative, Correction, Direction, Error, Margins, PValue, Result, Table2x2};

/// A table that is significant after correction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Discovery<K> {
    /// The word, pair or n-gram.
    pub key: K,
    /// Its counts. For an n-gram, those of its weakest split.
    pub table: Table2x2,
    /// The p-value of the family's test.
    pub p: PValue,
    /// The p-value after correction, which is at least `p` and at most the level.
    pub adjusted: PValue,
    /// For a test by documents, how many of them hold the key in each row of the table.
    pub documents: Option<[u64; 2]>,
}

impl<K> Discovery<K> {
    /// Whether the word or pair is over-used or under-used.
    pub fn direction(&self) -> Direction {
        self.table.direction()
    }

    /// The same discovery under another key, such as a label of your own.
    pub fn map_key<L>(self, convert: impl FnOnce(K) -> L) -> Discovery<L> {
        Discovery {
            key: convert(self.key),
            table: self.table,
            p: self.p,
            adjusted: self.adjusted,
            documents: self.documents,
        }
    }
}

/// An entry that a cheap bound has not ruled out.
struct Candidate<E> {
    entry: E,
    /// Its share of the level, where an equal share is 1.
    weight: f64,
    /// ln(p/weight), or at first a lower bound on it.
    ln_weighted: f64,
}

/// Room for the rounding of a cutoff.
const ROOM: f64 = 1.0 + 1e-9;

impl<S: Weighable> Tables<S> {
    /// Makes [`significant`](Self::significant) give each table a share of the level in proportion
    /// to the product of its margins, instead of an equal share.
    ///
    /// Equal shares go almost entirely to pairs of rare words, which can hardly ever be found. This
    /// finds about twice as many collocations at the same error rate;
    /// [the manual](crate::manual::significance) has the proof and the measurements. It suits
    /// Bonferroni, Holm, Benjamini–Hochberg and Benjamini–Yekutieli.
    pub fn weighted_by_margins(mut self) -> Self {
        self.mass = Some(S::mass);
        self
    }
}

impl<S: Testable> Tables<S> {
    /// The number of hypotheses at risk: every table that could have been listed, seen or not.
    pub fn family_size(&self) -> u128 {
        self.source.family_size()
    }

    /// Sets the alternative of [`significant`](Self::significant). It starts as two-sided for
    /// a comparison of corpora, and as `Greater` for all else. A pair that was never seen is not listed, so no
    /// alternative finds it.
    pub fn alternative(mut self, alternative: Alternative) -> Self {
        self.alternative = Some(alternative);
        self
    }

    pub(super) fn chosen_alternative(&self) -> Alternative {
        self.alternative.unwrap_or(self.source.alternative())
    }

    /// The tables that the family's test rejects at `level`, after `correction` over the whole
    /// [family](Self::family_size). A table that is not in the list counts as p = 1.
    ///
    /// The strongest come first: by p-value, over its weight if there is one, and then as ties in
    /// [`top`](Self::top) do.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] unless 0 < `level` < 1, and [`Error::CannotWeight`] for Šidák, Hochberg
    /// or Hommel after [`weighted_by_margins`](Self::weighted_by_margins). [`Error::CannotTest`] if
    /// the counts cannot support a valid test.
    ///
    /// # Complexity
    ///
    /// O(n + k log k) for n tables, of which k are close to being significant.
    pub fn significant(
        &self,
        correction: Correction,
        level: f64,
    ) -> Result<Vec<Discovery<S::Key>>> {
        self.check(correction, level)?;
        let test = self.source.test(self.chosen_alternative())?;
        let ln_level = math::ln(level);
        let mut tested = Vec::new();
        for mut candidate in self.candidates(&test, correction, level) {
            let evidence = test.evidence(&candidate.entry);
            candidate.ln_weighted = evidence.p.ln() - math::ln(candidate.weight);
            // A heavy weight must not pass off a table with no evidence of its own.
            if evidence.p.ln() <= ln_level {
                tested.push((candidate, evidence));
            }
        }
        self.sort(&mut tested, |(one, _)| (-one.ln_weighted, one.entry));

        let adjusted = self.adjust(correction, &tested);
        let found = adjusted.partition_point(|&adjusted| adjusted <= ln_level);
        let discovery = |((one, evidence), adjusted): (&(Candidate<_>, Evidence), f64)| Discovery {
            key: self.source.key(&one.entry),
            table: evidence.table,
            p: evidence.p,
            adjusted: PValue::saturating(adjusted).max(evidence.p),
            documents: evidence.documents,
        };
        Ok(tested[..found]
            .iter()
            .zip(adjusted)
            .map(discovery)
            .collect())
    }

    fn check(&self, correction: Correction, level: f64) -> Result<()> {
        require_share("the level", level)?;
        match correction {
            Correction::Sidak | Correction::Hochberg | Correction::Hommel
                if self.mass.is_some() =>
            {
                Err(Error::CannotWeight {
                    correction: correction.name(),
                })
            }
            _ => Ok(()),
        }
    }

    /// The entries that the test's cheap bound on p cannot rule out.
    fn candidates(
        &self,
        test: &impl Test<S::Entry>,
        correction: Correction,
        level: f64,
    ) -> Vec<Candidate<S::Entry>> {
        let size = self.family_size() as f64;
        let cutoff = |listed: usize| match (correction, self.mass) {
            // How far weighted Holm relaxes depends on the weights, not on the count.
            (Correction::Holm, Some(_)) => f64::INFINITY,
            _ => {
                correction
                    .cutoff(level, listed as f64, size)
                    .max(f64::MIN_POSITIVE)
                    * ROOM
            }
        };
        let (ln_level, ln_cutoff) = (math::ln(level), math::ln(cutoff(self.len())));
        let per_product = self.mass.map(|mass| size / mass(&self.source));
        let mut candidates = Vec::new();
        for &entry in &self.entries {
            let weight = per_product.map_or(1.0, |scale| {
                let Margins { row, col, .. } = self.source.table(&entry, 0).margins();
                scale * (row as f64 * col as f64)
            });
            let ln_p = test.ln_p_lower_bound(&entry);
            let ln_weighted = ln_p - math::ln_upper_bound(weight);
            if (ln_p <= ln_level) & (ln_weighted <= ln_cutoff) {
                candidates.push(Candidate {
                    entry,
                    weight,
                    ln_weighted,
                });
            }
        }
        // Fewer candidates mean a stricter cutoff, until that stops paying.
        loop {
            let (before, ln_cutoff) = (candidates.len(), math::ln(cutoff(candidates.len())));
            candidates.retain(|candidate| candidate.ln_weighted <= ln_cutoff);
            if candidates.len() >= before - before / 8 {
                return candidates;
            }
        }
    }

    /// The logarithms of the adjusted p-values of `candidates`, which are in increasing order.
    fn adjust(
        &self,
        correction: Correction,
        candidates: &[(Candidate<S::Entry>, Evidence)],
    ) -> Vec<f64> {
        let size = self.family_size() as f64;
        let mut ln_p: Vec<f64> = candidates.iter().map(|(one, _)| one.ln_weighted).collect();
        if correction == Correction::Holm && self.mass.is_some() {
            // Plain Holm multiplies by the number of hypotheses left, and this by their weight.
            let mut left: Vec<f64> = candidates.iter().map(|(one, _)| one.weight).collect();
            let mut sum = (size - left.iter().sum::<f64>()).max(0.0);
            for weight in left.iter_mut().rev() {
                sum += *weight;
                *weight = sum;
            }
            step_down::<PValue>(&mut ln_p, |index| left[index]);
        } else {
            correction.adjust_sorted::<PValue>(&mut ln_p, size);
        }
        ln_p
    }
}
