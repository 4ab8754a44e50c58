//! The p-value of the test by documents, against enumeration and simulation of its null.

#![cfg(feature = "text")]

use collocate::{Alternative, Correction, DocumentCounts, PValue};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use rand_distr::{Binomial, Distribution};

/// A word's count in each document, and the document's length. The first `target` are the target.
struct Case {
    documents: Vec<(u64, u64)>,
    target: usize,
}

impl Case {
    /// Documents whose lengths differ by up to e^`spread`.
    fn random(documents: usize, spread: f64, random: &mut Random) -> Self {
        let target = random.random_range(2..=documents - 2);
        let mut pick = |choices: [f64; 3]| choices[random.random_range(0..3)];
        let (rate, burst, lift) = (
            pick([1e-4, 6e-4, 0.01]),
            pick([0.0, 1.0, 4.0]),
            pick([1.0, 3.0, 20.0]),
        );
        let document = |index| {
            let length = (1e3 * (spread * random.random::<f64>()).exp()) as u64;
            let rate = rate * (burst * (random.random::<f64>() - 0.7)).exp();
            let rate = if index < target { rate } else { rate / lift };
            (Binomial::new(length, rate).unwrap().sample(random), length)
        };
        Self {
            documents: (0..documents).map(document).collect(),
            target,
        }
    }

    /// The crate's one-sided p-value.
    fn p(&self) -> PValue {
        let sides: [_; 2] = self.documents.split_at(self.target).into();
        let [target, reference] = sides.map(|side| {
            let rows = side.iter().enumerate();
            let rows = rows.flat_map(|(index, &(count, length))| {
                [(index, "word", count), (index, "other", length - count)]
            });
            DocumentCounts::from_rows(rows).unwrap()
        });
        let words = target
            .keyness(&reference)
            .filter_words(|word| word == "word");
        let found = words
            .alternative(Alternative::Greater)
            .significant(Correction::Bonferroni, 1.0 - 1e-9);
        found.unwrap().first().map_or(PValue::ONE, |one| one.p)
    }

    /// The residuals, the target's share of the tokens, and a little less than the target's sum.
    fn null(&self) -> (Vec<f64>, f64, f64) {
        let add = |documents: &[(u64, u64)]| {
            documents.iter().fold((0.0, 0.0), |sum, one| {
                (sum.0 + one.0 as f64, sum.1 + one.1 as f64)
            })
        };
        let (count, tokens) = add(&self.documents);
        let residuals: Vec<_> = self
            .documents
            .iter()
            .map(|one| one.0 as f64 - count / tokens * one.1 as f64)
            .collect();
        let observed = residuals[..self.target].iter().sum::<f64>() - 1e-9;
        (
            residuals,
            add(&self.documents[..self.target]).1 / tokens,
            observed,
        )
    }

    fn enumerated(&self) -> f64 {
        let (residuals, share, observed) = self.null();
        let mut outcomes = vec![(0.0, 1.0)];
        for residual in residuals {
            let both =
                |&(sum, p): &(f64, f64)| [(sum, p * (1.0 - share)), (sum + residual, p * share)];
            outcomes = outcomes.iter().flat_map(both).collect();
        }
        outcomes
            .iter()
            .filter(|one| one.0 >= observed)
            .map(|one| one.1)
            .sum()
    }

    /// An unbiased estimate by importance sampling, which reaches far into the tail.
    fn simulated(&self, random: &mut Random) -> f64 {
        const DRAWS: u32 = 4_000;
        let (residuals, share, observed) = self.null();
        let chances = |s: f64| {
            residuals.iter().map(move |r| {
                (1.0 / (1.0 + (1.0 - share) / share * (-s * r).exp())).clamp(1e-9, 1.0 - 1e-9)
            })
        };
        let mean = |s: f64| {
            chances(s)
                .zip(&residuals)
                .map(|(chance, r)| chance * r)
                .sum::<f64>()
        };
        let tilt = (0..400)
            .map(|step| 1e-4 * 1.04f64.powi(step))
            .find(|&s| mean(s) > 0.98 * observed);
        let chances: Vec<_> = chances(tilt.unwrap_or(1e3)).collect();
        let draw = |_| {
            let (mut sum, mut weight) = (0.0, 1.0);
            for (&chance, residual) in chances.iter().zip(&residuals) {
                let is_in = random.random_bool(chance);
                sum += if is_in { *residual } else { 0.0 };
                weight *= if is_in {
                    share / chance
                } else {
                    (1.0 - share) / (1.0 - chance)
                };
            }
            if sum >= observed { weight } else { 0.0 }
        };
        (0..DRAWS).map(draw).sum::<f64>() / f64::from(DRAWS)
    }
}

/// Unequal lengths bring in two more nulls, which can only raise p, so they have no upper limit.
fn check(sizes: &[usize], cases: usize, truth: impl Fn(&Case, &mut Random) -> f64) {
    let mut random = Random::seed_from_u64(7);
    for spread in [0.0, 0.1, 1.0, 4.0] {
        let mut ratios = Vec::new();
        for &documents in sizes.iter().cycle().take(cases) {
            let case = Case::random(documents, spread, &mut random);
            let truth = truth(&case, &mut random);
            if (1e-30..0.1).contains(&truth) {
                ratios.push(case.p().to_f64() / truth);
            }
        }
        ratios.sort_by(f64::total_cmp);
        let [least, median, most] =
            [0, ratios.len() / 2, ratios.len() - 1].map(|rank| ratios[rank]);
        println!(
            "lengths within e^{spread}: p over the truth from {least:.2} to {most:.2}, median {median:.2}, in {} cases",
            ratios.len()
        );
        assert!(ratios.len() > cases / 4 && least >= 0.5);
        assert!(spread > 0.0 || (median < 1.5 && most < 5.0));
    }
}

#[test]
fn the_tail_agrees_with_enumeration() {
    let sizes: Vec<_> = (5..=20).chain(6..=15).chain(6..=15).collect();
    check(&sizes, 288, |case, _| case.enumerated());
}

#[test]
fn the_tail_agrees_with_simulation() {
    check(&[25, 60, 200], 90, Case::simulated);
}

#[test]
fn a_word_in_one_document_is_no_evidence_however_often_it_occurs() {
    let mut documents = vec![(0, 1_000_000); 40];
    documents[0].0 = 900_000;
    assert!(
        Case {
            documents,
            target: 20
        }
        .p() > 0.25
    );
}

#[test]
fn a_p_value_far_below_the_smallest_float_prints() {
    // Only one of the 2⁴⁰⁰⁰ outcomes is as extreme.
    let documents = [[(5, 100); 2_000], [(0, 100); 2_000]].concat();
    assert_eq!(
        format!(
            "{:.1}",
            Case {
                documents,
                target: 2_000
            }
            .p()
        ),
        "8e-1205"
    );
}
