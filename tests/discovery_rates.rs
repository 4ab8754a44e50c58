//! Simulations: the false discovery rate of `discoveries` is at most the level, in every family.
//!
//! `RUNS=1000 cargo test --release --test discovery_rates -- --nocapture` prints the manual's figures.

#![cfg(feature = "text")]

mod common;

use collocate::source::Testable;
use collocate::{Bigrams, Corpus, Family, Span, Tables};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use rand_distr::{Distribution, Zipf};

const LEVEL: f64 = 0.05;
const DOCUMENTS: usize = 20;
const SENTENCE: usize = 20;
/// Each word in this range is planted with the word 100 ranks below it.
const PLANTED: std::ops::RangeInclusive<u32> = 21..=120;

fn runs() -> u64 {
    std::env::var("RUNS").map_or(20, |runs| runs.parse().unwrap())
}

/// 20,000 tokens from 5,000 Zipf words, in which a planted word calls up its partner with a chance
/// of one to five times `strength`.
fn corpus(strength: f64, rng: &mut Rng) -> Corpus<u32> {
    let (zipf, mut corpus) = (Zipf::new(5_000.0, 1.0).unwrap(), Corpus::new());
    for _ in 0..DOCUMENTS {
        for _ in 0..1_000 / SENTENCE {
            let mut last = 0;
            corpus.push_sentence((0..SENTENCE).map(|_| {
                let chance = strength * f64::from(1 + last % 5);
                let is_called = PLANTED.contains(&last) && rng.random_bool(chance);
                last = if is_called {
                    last + 100
                } else {
                    zipf.sample(rng) as u32
                };
                last
            }));
        }
        corpus.end_document();
    }
    corpus
}

fn is_planted(&(&first, &second): &(&u32, &u32)) -> bool {
    PLANTED.contains(&first) && second == first + 100
}

/// How many discoveries there are, and how many of them are planted.
fn count<S: Testable>(
    tables: collocate::Result<Tables<S>>,
    is_true: impl Fn(&S::Key) -> bool,
) -> [usize; 2] {
    let found = tables.unwrap().discoveries(LEVEL).unwrap();
    [
        found.len(),
        found.iter().filter(|one| is_true(&one.key)).count(),
    ]
}

fn outcomes(corpus: &Corpus<u32>) -> [(&'static str, [usize; 2]); 11] {
    let (index, pairs) = (corpus.index(), corpus.bigrams());
    let near = |node: u32| index.collocates([node], Span::around(5));
    let rare = (250..).find(|&word| near(word).is_ok()).unwrap();
    let rows = pairs.iter().filter(|(_, table)| table.joint() >= 2);
    let rows = rows.map(|((x, y), table)| (x, y, table.joint(), table.margins()));
    let cut_off = Bigrams::from_counts_with_margins(rows, Family::OfSize(pairs.family_size()));
    // A trigram is a true finding only if both of its splits are, and no planted one is.
    let trigrams = count(corpus.ngrams(3, 2), |_| false);
    let windows = || corpus.pairs_within(5);
    [
        ("bigrams", count(Ok(corpus.bigrams()), is_planted)),
        ("bigrams, cut off at 2", count(cut_off, is_planted)),
        (
            "bigrams, within documents",
            count(pairs.within_documents(), is_planted),
        ),
        ("window pairs", count(windows(), is_planted)),
        (
            "window pairs, unordered",
            count(corpus.unordered_pairs_within(5), is_planted),
        ),
        (
            "window pairs, within documents",
            count(windows().unwrap().within_documents(), is_planted),
        ),
        ("collocates of a frequent word", count(near(3), |_| false)),
        (
            "collocates of a planted word",
            count(near(24), |key| *key.word == 124),
        ),
        (
            "the same, within documents",
            count(near(24).unwrap().within_documents(), |key| *key.word == 124),
        ),
        ("collocates of a rare word", count(near(rare), |_| false)),
        ("trigrams", trigrams),
    ]
}

/// Each family's false discovery rate, and its mean number of true discoveries.
fn simulate(strength: f64) -> Vec<(f64, f64)> {
    let (mut sums, runs) = (vec![("", 0.0, 0.0); 11], runs());
    for seed in 0..runs {
        let corpus = corpus(strength, &mut Rng::seed_from_u64(seed));
        for (sum, (name, [found, planted])) in sums.iter_mut().zip(outcomes(&corpus)) {
            let right = if strength > 0.0 { planted } else { 0 };
            let false_share = (found - right) as f64 / found.max(1) as f64;
            *sum = (
                name,
                sum.1 + false_share / runs as f64,
                sum.2 + right as f64 / runs as f64,
            );
        }
    }
    for (name, rate, right) in &sums {
        println!("| {strength} | {name} | {rate:.3} | {right:.1} |");
    }
    assert!(
        sums.iter()
            .all(|sum| sum.1 <= common::allowed_share(LEVEL, runs))
    );
    sums.iter().map(|sum| (sum.1, sum.2)).collect()
}

#[test]
fn planted_trigrams() {
    let (mut rate, mut right, runs) = (0.0, 0.0, runs());
    let zipf = Zipf::new(5_000.0, 1.0).unwrap();
    for seed in 0..runs {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut tokens = Vec::new();
        while tokens.len() < 20_000 {
            let word = zipf.sample(rng) as u32;
            let length = if PLANTED.contains(&word) && rng.random_bool(0.15) {
                3
            } else {
                1
            };
            tokens.extend((0..length).map(|step| word + 100 * step));
        }
        let corpus: Corpus<u32> = tokens.chunks(SENTENCE).collect();
        let [found, planted] = count(corpus.ngrams(3, 2), |gram| {
            let [x, y, z] = gram.words() else {
                return false;
            };
            is_planted(&(x, y)) && **z == **y + 100
        });
        rate += (found - planted) as f64 / found.max(1) as f64 / runs as f64;
        right += planted as f64 / runs as f64;
    }
    println!("| planted trigrams | {rate:.3} | {right:.1} |");
    assert!(rate <= LEVEL && right > 5.0);
}

#[test]
fn window_pairs_in_sentences_of_one_or_two_words() {
    let (zipf, runs, mut rates) = (Zipf::new(50_000.0, 1.0).unwrap(), runs(), [0.0; 2]);
    for seed in 0..runs {
        let rng = &mut Rng::seed_from_u64(seed);
        let sentence = |at: u32| {
            Vec::from_iter(
                (0..1 + u32::from(at.is_multiple_of(5))).map(|_| zipf.sample(rng) as u32),
            )
        };
        let corpus: Corpus<u32> = (0..3_300).map(sentence).collect();
        let families = [corpus.pairs_within(5), corpus.unordered_pairs_within(5)];
        for (rate, pairs) in rates.iter_mut().zip(families) {
            *rate += count(pairs, |_| false)[0].min(1) as f64 / runs as f64;
        }
    }
    println!("| short sentences: ordered, unordered | {rates:.3?} |");
    assert!(
        rates
            .iter()
            .all(|&rate| rate <= common::allowed_share(LEVEL, runs))
    );
}

#[test]
fn independent_words() {
    simulate(0.0);
}

#[test]
fn planted_pairs() {
    let results = simulate(0.05);
    assert!(results[..6].iter().all(|&(_, right)| right > 5.0));
}
