//! `discoveries` against a naive procedure that enumerates every candidate's support.

mod common;

use collocate::Alternative::{self, Greater, Less, TwoSided};
use collocate::{Correction, Family, Margins, Table2x2, Tables};
use common::{assert_close, seeded, table};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

/// Each p-value that `margins` allow, by joint count, from exact binomial coefficients.
fn support(Margins { row, col, total }: Margins, alternative: Alternative) -> Vec<(u64, f64)> {
    let choose = |n: u64, k: u64| (0..k).fold(1, |c, i| c * u128::from(n - i) / u128::from(i + 1));
    let joints = (row + col).saturating_sub(total)..=row.min(col);
    let ways = |a: u64| choose(col, a) * choose(total - col, row - a);
    let p = |a: u64| {
        let is_as_extreme = |&x: &u64| match alternative {
            Greater => x >= a,
            Less => x <= a,
            TwoSided => ways(x) <= ways(a),
        };
        let sum: u128 = joints.clone().filter(is_as_extreme).map(ways).sum();
        (a, sum as f64 / choose(total, row) as f64)
    };
    joints.clone().map(p).collect()
}

/// Procedure HSD as its authors define it, on q = p/weight, with p at most `largest_p`.
struct Naive {
    /// Every candidate of the family.
    margins: Vec<Margins>,
    unlisted: f64,
    alternative: Alternative,
    weight: fn(f64) -> f64,
    largest_p: f64,
}

impl Naive {
    fn weight(&self, margins: Margins) -> f64 {
        (self.weight)(margins.row as f64 * margins.col as f64 / margins.total.max(1) as f64)
    }

    /// The indices of the `tables` that are found, each with its adjusted value.
    fn find(&self, tables: &[Table2x2], level: f64) -> Vec<(usize, f64)> {
        let laws = self.margins.iter();
        let laws: Vec<_> = laws
            .map(|&margins| (support(margins, self.alternative), self.weight(margins)))
            .collect();
        let xi = |t: f64| {
            let odds = |f: f64| f / (1.0 - f);
            let term = |(support, weight): &(Vec<(u64, f64)>, f64)| {
                let bound = (t * weight * (1.0 + 1e-12)).min(self.largest_p);
                let reached = support.iter().map(|one| one.1).filter(|&p| p <= bound);
                odds(reached.fold(0.0, f64::max))
            };
            let unlisted = if self.unlisted > 0.0 {
                self.unlisted * odds(t)
            } else {
                0.0
            };
            laws.iter().map(term).sum::<f64>() + unlisted
        };
        let mut ranked = Vec::new();
        for (index, table) in tables.iter().enumerate() {
            let law = support(table.margins(), self.alternative);
            let p = law.iter().find(|one| one.0 == table.joint()).unwrap().1;
            ranked.extend((p <= self.largest_p).then(|| (p / self.weight(table.margins()), index)));
        }
        ranked.sort_by(|x, y| x.partial_cmp(y).unwrap());
        let mut largest = 0.0_f64;
        let adjusted = ranked.iter().zip(1..).map(|(&(q, index), rank)| {
            largest = largest.max(xi(q) / f64::from(rank));
            (index, largest)
        });
        adjusted.take_while(|one| one.1 <= level).collect()
    }
}

fn small_table() -> impl Strategy<Value = Table2x2> {
    prop_oneof![
        [0..6u64, 0..6, 0..6, 0..6],
        [3..12u64, 0..3, 0..3, 3..25],
        [0..3u64, 3..12, 3..25, 0..3],
        [0..25u64, 0..25, 0..25, 0..25],
    ]
    .prop_map(table)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_list_gets_the_procedure_of_doehler_durand_and_roquain(
        tables in prop::collection::vec(small_table(), 0..40),
        unlisted in prop_oneof![Just(0usize), 0..30usize],
        alternative in prop::sample::select(&[Greater, Less, TwoSided]),
        level in prop::sample::select(&[0.0101, 0.0503, 0.207]),
    ) {
        let naive = Naive {
            margins: tables.iter().map(Table2x2::margins).collect(),
            unlisted: unlisted as f64,
            alternative,
            weight: |_| 1.0,
            largest_p: 1.0,
        };
        let mut wanted = naive.find(&tables, level);
        let family = Family::of_size(tables.len() + unlisted);
        let listed = Tables::new(tables.iter().copied().enumerate(), family).unwrap();
        let mut found = listed.alternative(alternative).discoveries(level).unwrap();
        wanted.sort_by_key(|one| one.0);
        found.sort_by_key(|one| one.key);
        prop_assert!(found.iter().map(|one| one.key).eq(wanted.iter().map(|one| one.0)));
        for (found, (_, adjusted)) in found.iter().zip(wanted) {
            prop_assert!(found.adjusted >= adjusted * (1.0 - 1e-9) && found.adjusted <= level);
        }
    }
}

/// Two groups of `size`, with these chances of an event.
fn trial(size: u64, chances: [f64; 2], rng: &mut Rng) -> Table2x2 {
    let [a, c] = chances.map(|chance| (0..size).filter(|_| rng.random_bool(chance)).count() as u64);
    table([a, size - a, c, size - c])
}

#[test]
fn sparse_tables_give_up_far_more_than_under_benjamini_hochberg() {
    let (mut counts, mut false_share) = ([0, 0], 0.0);
    for seed in 0..20 {
        let rng = &mut Rng::seed_from_u64(seed);
        let chances = |key| if key < 100 { [0.3, 0.01] } else { [0.01; 2] };
        let tables = (0..5_000).map(|key| (key, trial(30, chances(key), rng)));
        let tables = Tables::new(tables, Family::Listed).unwrap();
        let textbook = tables.significant(Correction::BenjaminiHochberg, 0.05);
        let found = tables.discoveries(0.05).unwrap();
        let right = found.iter().filter(|one| one.key < 100).count();
        counts = [counts[0] + textbook.unwrap().len(), counts[1] + right];
        false_share += (found.len() - right) as f64 / found.len() as f64 / 20.0;
    }
    println!("of 2,000 effects, {counts:?}; false share {false_share:.3}");
    assert!(counts[1] > 3 * counts[0] && counts[1] > 1_400 && false_share <= 0.05);
}

#[test]
fn wide_laws_are_taken_for_continuous() {
    // Such tables have too many p-values to list, so each of the two adds p/(1 − p).
    let big = 1 << 50;
    let tables = [60_000_000, 0].map(|excess| table([big + excess, big, big, big + excess]));
    let tables = Tables::new(tables.into_iter().enumerate(), Family::Listed).unwrap();
    let found = tables.discoveries(0.2).unwrap();
    let p = found[0].p.to_f64();
    assert_eq!(found.len(), 1);
    assert_close(
        found[0].adjusted.to_f64(),
        2.0 * p / (1.0 - p),
        1e-12,
        0.0,
        "adjusted",
    );
}

#[test]
fn a_bad_level_is_refused() {
    let tables = Tables::new([(0, table([3, 1, 1, 3]))], Family::Listed).unwrap();
    for level in [0.0, 1.0, -0.1, f64::NAN] {
        let message = tables.discoveries(level).unwrap_err().to_string();
        assert!(message.starts_with("the level is"), "{message}");
    }
}

#[cfg(feature = "text")]
mod text {
    use std::collections::{BTreeMap, BTreeSet};

    use collocate::{Bigrams, Corpus, Counts, Span};

    use super::*;

    /// Sentences in which a word is often followed by the next id, up to a hundred tokens in all.
    fn linked_sentences() -> impl Strategy<Value = Vec<Vec<u32>>> {
        let piece = (0..9u32, 0..4u32).prop_map(|(word, kind)| match kind {
            0 => vec![word],
            _ => vec![word / 2 * 2, word / 2 * 2 + 1],
        });
        let sentence = prop::collection::vec(piece, 1..4).prop_map(|pieces| pieces.concat());
        prop::collection::vec(sentence, 0..17)
    }

    /// The table of `second` in the union of the windows of `first`.
    fn union_table(sentences: &[Vec<u32>], first: u32, second: u32, span: Span) -> Table2x2 {
        let mut cells = [0; 4];
        for sentence in sentences {
            for (at, &word) in sentence.iter().enumerate().filter(|one| *one.1 != first) {
                let nodes = at.saturating_sub(span.right)..(at + span.left + 1).min(sentence.len());
                let is_near = sentence[nodes].contains(&first);
                cells[2 * usize::from(!is_near) + usize::from(word != second)] += 1;
            }
        }
        table(cells)
    }

    fn poisson_tail(count: u64, mean: f64) -> f64 {
        let mass = |k: u64| (1..=k).fold((-mean).exp(), |mass, i| mass * mean / i as f64);
        (count..count + 300).map(mass).sum()
    }

    /// The p-value of a count that is summed over one table for each document.
    fn stratified_p(tables: impl Iterator<Item = Table2x2> + Clone) -> f64 {
        let count: u64 = tables.clone().map(|table| table.joint()).sum();
        let mean: f64 = tables.map(|table| table.expected()).sum();
        if count as f64 >= mean + 1.0 - 1e-12 {
            poisson_tail(count, mean)
        } else {
            mean / count as f64
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn bigrams_find_what_the_naive_procedure_does_but_for_rounding(
            sentences in linked_sentences(),
        ) {
            let corpus: Corpus<u32> = sentences.iter().collect();
            let (keys, tables): (Vec<_>, Vec<_>) = corpus.bigrams().into_iter().unzip();
            let margins = keys.iter().zip(&tables).map(|(key, table)| (key, table.margins()));
            let rows: BTreeMap<_, _> = margins.clone().map(|(key, one)| (key.0, one)).collect();
            let cols: BTreeMap<_, _> = margins.map(|(key, one)| (key.1, one.col)).collect();
            let crossed = rows.values().flat_map(|&row| cols.values().map(move |&col| Margins { col, ..row }));
            let naive = Naive {
                margins: crossed.collect(),
                unlisted: 0.0,
                alternative: Greater,
                weight: |expected| 1.0 / (3.0 + expected.powf(-0.75)),
                largest_p: 0.1003,
            };
            let keys_at = |level| -> BTreeSet<_> {
                naive.find(&tables, level).iter().map(|one| keys[one.0]).collect()
            };
            let found = corpus.bigrams().discoveries(0.1003).unwrap();
            let found: BTreeSet<_> = found.iter().map(|one| one.key).collect();
            prop_assert!(found.is_subset(&keys_at(0.1003)));
            prop_assert!(found.is_superset(&keys_at(0.08)));
        }

        #[test]
        fn a_window_pair_is_tested_by_the_union_of_its_windows(
            sentences in linked_sentences(),
            distance in 1..4usize,
        ) {
            let corpus: Corpus<u32> = sentences.iter().collect();
            for found in corpus.pairs_within(distance).unwrap().discoveries(0.9).unwrap() {
                let span = Span { left: 0, right: distance };
                let (&first, &second) = found.key;
                prop_assert_eq!(found.table, union_table(&sentences, first, second, span));
                prop_assert_eq!(found.p, found.table.fisher(Greater));
            }
            let unordered = corpus.unordered_pairs_within(distance).unwrap();
            let unordered = unordered.filter_first(|&word| word as usize != distance);
            for found in unordered.discoveries(0.9).unwrap() {
                let (&first, &second) = found.key;
                let p = [(first, second), (second, first)].map(|(x, y)| {
                    union_table(&sentences, x, y, Span::around(distance)).fisher(Greater)
                });
                prop_assert!(first != second && found.p == p[0].max(p[1]));
            }
        }

        #[test]
        fn within_documents_sums_each_documents_expectation(
            documents in prop::collection::vec(linked_sentences(), 1..5),
        ) {
            let mut corpus = Corpus::<u32>::new();
            for document in &documents {
                corpus.extend(document);
                corpus.end_document();
            }
            let bigrams = corpus.bigrams().within_documents().unwrap();
            for found in bigrams.discoveries(0.9).unwrap() {
                let tables = documents.iter().map(|document| {
                    let mut cells = [0; 4];
                    for two in document.iter().flat_map(|sentence| sentence.windows(2)) {
                        let other = [&two[0] != found.key.0, &two[1] != found.key.1];
                        cells[2 * usize::from(other[0]) + usize::from(other[1])] += 1;
                    }
                    table(cells)
                });
                assert_close(found.p.to_f64(), stratified_p(tables), 1e-9, 0.0, found);
            }

            let p = |first, second, span| {
                stratified_p(documents.iter().map(|one| union_table(one, first, second, span)))
            };
            let windows = corpus.pairs_within(2).unwrap().within_documents().unwrap();
            for found in windows.discoveries(0.9).unwrap() {
                let wanted = p(*found.key.0, *found.key.1, Span { left: 0, right: 2 });
                assert_close(found.p.to_f64(), wanted, 1e-9, 0.0, found);
            }
            if let Ok(collocates) = corpus.index().collocates([2u32], Span::around(1)) {
                for found in collocates.within_documents().unwrap().discoveries(0.9).unwrap() {
                    let wanted = p(2, *found.key.word, Span::around(1));
                    assert_close(found.p.to_f64(), wanted, 1e-9, 0.0, found);
                }
            }
        }
    }

    #[test]
    fn counts_and_imported_rows_give_the_discoveries_of_the_corpus() {
        let text = "The white whale rose. A white whale sank. The old ship rose. ".repeat(9);
        let corpus = Corpus::from_text(&text);
        let found = corpus.bigrams().discoveries(0.05).unwrap();
        assert!(found.iter().any(|one| one.key == ("white", "whale")));

        let counts = Counts::from(corpus.clone());
        assert_eq!(counts.bigrams().discoveries(0.05).unwrap(), found);
        let rows = corpus.bigrams().into_iter();
        let imported = Bigrams::from_counts(rows.map(|((x, y), table)| (x, y, table.joint())));
        assert_eq!(imported.unwrap().discoveries(0.05).unwrap(), found);
    }

    #[test]
    fn a_test_within_documents_is_refused_where_it_does_not_exist() {
        let corpus = Corpus::from_text("red fox");
        let counts = Counts::from(corpus.clone());
        let message = counts.bigrams().within_documents().unwrap_err().to_string();
        assert!(message.contains("make them from a Corpus"), "{message}");

        let pairs = corpus.bigrams().within_documents().unwrap();
        let message = pairs
            .alternative(Less)
            .discoveries(0.05)
            .unwrap_err()
            .to_string();
        assert!(message.contains("no alternative Less"), "{message}");
    }
}

#[cfg(feature = "text")]
#[test]
fn words_that_stand_alone_are_candidates_for_a_window() {
    // All words are distinct, so every shuffle of this text looks the same.
    let pairs = (0..10u32).map(|pair| vec![2 * pair, 2 * pair + 1]);
    let corpus: collocate::Corpus<u32> = pairs
        .chain((20..10_000u32).map(|word| vec![word]))
        .collect();
    for pairs in [corpus.pairs_within(5), corpus.unordered_pairs_within(5)].map(Result::unwrap) {
        assert_eq!(pairs.discoveries(0.05).unwrap(), []);
        assert_eq!(pairs.significant(Correction::Bonferroni, 0.05).unwrap(), []);
    }
}
