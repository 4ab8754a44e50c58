//! How much `discoveries` finds in real text, and that it finds nothing once that is shuffled.
//!
//! `SHUFFLES=40 cargo test --release --test real_discoveries -- --ignored --nocapture` prints the
//! manual's figures.

#![cfg(feature = "text")]

mod common;

use collocate::source::Testable;
use collocate::{Corpus, Correction, Span, Tables};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::SliceRandom};

/// Each text with its ceiling: the most that a rule on the count and its expectation can find at
/// this rate, if it is chosen in hindsight, as a multiple of what Benjamini–Hochberg finds.
const TEXTS: [(&str, f64); 5] = [
    ("en_austen_pride", 2.58),
    ("en_melville_moby", 3.63),
    ("en_us_inaugural", 3.32),
    ("fr_flaubert_bovary", 3.57),
    ("ru_turgenev_gnezdo", 3.56),
];

fn read(name: &str) -> Corpus {
    Corpus::from_text(&common::real_data(&format!("corpora/{name}.txt")))
}

fn shuffles() -> u64 {
    std::env::var("SHUFFLES").map_or(4, |count| count.parse().unwrap())
}

fn found<S: Testable>(tables: collocate::Result<Tables<S>>) -> usize {
    tables.unwrap().discoveries(0.05).unwrap().len()
}

/// Each document's words in a random order, in sentences of the same lengths.
fn shuffled(documents: &[Vec<Vec<&str>>], seed: u64) -> Corpus {
    let (mut corpus, mut rng) = (Corpus::new(), Rng::seed_from_u64(seed));
    for sentences in documents {
        let mut words = sentences.concat();
        words.shuffle(&mut rng);
        let mut rest = &words[..];
        corpus.extend(
            sentences
                .iter()
                .map(|one| rest.split_off(..one.len()).unwrap()),
        );
        corpus.end_document();
    }
    corpus
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn bigrams_come_near_the_ceiling() {
    let mut mean = 0.0;
    for (name, ceiling) in TEXTS {
        let corpus = read(name);
        let textbook = corpus
            .bigrams()
            .significant(Correction::BenjaminiHochberg, 0.05);
        let (textbook, found) = (textbook.unwrap().len(), found(Ok(corpus.bigrams())));
        let gain = found as f64 / textbook as f64;
        println!(
            "| {name} | {textbook} | {found} | {gain:.2} | {:.3} |",
            gain / ceiling
        );
        assert!(gain >= 0.92 * ceiling);
        mean += gain / 5.0;
    }
    assert!(mean >= 3.1, "{mean}");
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn no_family_finds_much_in_shuffled_text() {
    let mut with_findings = [0; 6];
    for (seeds, (name, _)) in (0..).step_by(10_000).zip(TEXTS) {
        let corpus = read(name);
        let document = [corpus.sentences().map(Vec::from_iter).collect()];
        let mut words = corpus.frequencies().as_slice().to_vec();
        words.sort_by_key(|word| std::cmp::Reverse(word.1));
        for seed in seeds..seeds + shuffles() {
            let corpus = shuffled(&document, seed);
            let index = corpus.index();
            let findings = [
                found(Ok(corpus.bigrams())),
                found(corpus.pairs_within(5)),
                found(corpus.unordered_pairs_within(5)),
                found(corpus.ngrams(3, 2)),
                found(index.collocates([words[0].0], Span::around(5))),
                found(index.collocates([words[200].0], Span::around(5))),
            ];
            let counts = with_findings.iter_mut().zip(findings);
            counts.for_each(|(sum, found)| *sum += found.min(1));
        }
    }
    let runs = 5 * shuffles();
    println!("of {runs}: bigrams, windows, unordered, trigrams, two nodes: {with_findings:?}");
    let allowed = common::allowed_share(0.05, runs) * runs as f64;
    assert!(with_findings.iter().all(|&count| count as f64 <= allowed));
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn within_documents_drops_the_pairs_that_only_share_a_topic() {
    let text = common::real_data("documents/brown.tsv");
    let sentences = text.lines().map(|line| line.split('\t').skip(1));
    let documents: Vec<Vec<Vec<&str>>> = sentences
        .map(|sentences| sentences.map(|one| one.split(' ').collect()).collect())
        .collect();
    let mut brown = Corpus::new();
    for document in &documents {
        brown.extend(document);
        brown.end_document();
    }
    let kept = found(brown.bigrams().within_documents());
    println!(
        "Brown: {} pairs, {kept} within documents",
        found(Ok(brown.bigrams()))
    );
    assert!(kept >= 21_000);

    let (runs, mut with_findings) = (shuffles().div_ceil(4), [0; 3]);
    for seed in 0..runs {
        let corpus = shuffled(&documents, seed);
        let collocates = corpus
            .index()
            .collocates(["state"], Span::around(5))
            .unwrap();
        let within = [
            found(corpus.bigrams().within_documents()),
            found(corpus.pairs_within(2).unwrap().within_documents()),
            found(collocates.within_documents()),
        ];
        let pooled = found(Ok(corpus.bigrams()));
        println!("shuffled within documents: {pooled} pairs, and within documents {within:?}");
        assert!(pooled > 0);
        let counts = with_findings.iter_mut().zip(within);
        counts.for_each(|(sum, found)| *sum += found.min(1));
    }
    let allowed = common::allowed_share(0.05, runs) * runs as f64;
    assert!(with_findings.iter().all(|&count| count as f64 <= allowed));
}
