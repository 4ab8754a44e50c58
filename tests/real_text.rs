//! What is found in real books, and in the same books shuffled. `--nocapture` prints the counts.

#![cfg(feature = "text")]

mod common;

use collocate::Correction::BenjaminiHochberg;
use collocate::score::{LogDice, SignedG2};
use collocate::source::Testable;
use collocate::{Corpus, Family, PhraseLearner, Span, Tables, stop_words};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

const TEXTS: [&str; 5] = [
    "en_austen_pride",
    "en_melville_moby",
    "en_us_inaugural",
    "fr_flaubert_bovary",
    "ru_turgenev_gnezdo",
];
const SHUFFLES: u64 = 20;

fn read(name: &str) -> Corpus {
    Corpus::from_text(&common::real_data(&format!("corpora/{name}.txt")))
}

/// The same words in a random order, in sentences of the same lengths.
fn shuffled(corpus: &Corpus, seed: u64) -> Corpus {
    let mut words: Vec<&str> = corpus.sentences().flatten().collect();
    words.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut rest = &words[..];
    corpus
        .sentences()
        .map(|sentence| rest.split_off(..sentence.len()).unwrap())
        .collect()
}

fn found<S: Testable>(tables: Tables<S>) -> usize {
    tables.significant(BenjaminiHochberg, 0.05).unwrap().len()
}

/// What other tools do, which is not valid.
fn found_among_seen_pairs(corpus: &Corpus) -> usize {
    found(Tables::new(corpus.bigrams().iter(), Family::Listed).unwrap())
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn weighting_doubles_the_findings_and_shuffles_yield_none() {
    let (mut gains, mut shuffles_with_findings) = (Vec::new(), [0; 4]);
    for name in TEXTS {
        let corpus = read(name);
        let (plain, weighted) = (
            found(corpus.bigrams()),
            found(corpus.bigrams().weighted_by_margins()),
        );
        let noise = found_among_seen_pairs(&shuffled(&corpus, 0));
        println!(
            "| {name} | {} | {noise} | {plain} | {weighted} | {:.2} |",
            found_among_seen_pairs(&corpus),
            weighted as f64 / plain as f64
        );
        assert!(noise > 10_000);
        gains.push(weighted as f64 / plain as f64);

        let frequencies = corpus.frequencies();
        let commonest = frequencies
            .as_slice()
            .iter()
            .max_by_key(|row| row.1)
            .unwrap()
            .0;
        for seed in 0..SHUFFLES {
            let corpus = shuffled(&corpus, seed);
            let findings = [
                found(corpus.bigrams()),
                found(corpus.bigrams().weighted_by_margins()),
                found(
                    corpus
                        .index()
                        .collocates([commonest], Span::around(5))
                        .unwrap(),
                ),
                found(corpus.ngrams(3, 2).unwrap()),
            ];
            shuffles_with_findings
                .iter_mut()
                .zip(findings)
                .for_each(|(sum, found)| *sum += found.min(1));
        }
    }
    println!(
        "of 100 shuffles, with any finding (plain, weighted, collocates, trigrams): {shuffles_with_findings:?}"
    );
    assert!(
        gains.iter().all(|&gain| gain >= 1.7) && gains.iter().sum::<f64>() / 5.0 >= 1.9,
        "{gains:?}"
    );
    assert!(shuffles_with_findings.iter().all(|&count| count <= 5));
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn moby_dick_reads_as_it_should() {
    let moby = read("en_melville_moby");
    assert_eq!(found(shuffled(&moby, 0).bigrams()), 0);
    let content = moby
        .bigrams()
        .filter_words(|word| !stop_words::is_english(word));
    assert!(
        content
            .top(3, SignedG2)
            .iter()
            .any(|hit| hit.key == ("sperm", "whale"))
    );
    let all = moby.bigrams().top(usize::MAX, SignedG2);
    assert!(
        all.iter()
            .position(|hit| hit.key == ("the", "in"))
            .is_none_or(|place| place > all.len() - 100)
    );

    let trigrams: Vec<String> = moby
        .ngrams(3, 5)
        .unwrap()
        .top(30, SignedG2)
        .iter()
        .map(|hit| hit.key.to_string())
        .collect();
    assert!(
        ["the white whale", "by no means", "out of sight"]
            .iter()
            .all(|gram| trigrams.contains(&gram.to_string())),
        "{trigrams:?}"
    );
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn log_dice_ranks_the_collocates_of_whale_as_a_lexicographer_would() {
    let moby = read("en_melville_moby");
    let collocates = moby.index().collocates("whale", Span::around(5)).unwrap();
    let hits = collocates.top(3, LogDice).into_iter();
    let shown: Vec<_> = hits
        .map(|hit| format!("{} {:.1}", hit.key, hit.score))
        .collect();
    assert_eq!(shown, ["sperm 11.9", "white 11.4", "the 11.1"]);
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn the_readme_shows_what_its_first_example_prints() {
    let (readme, moby) = (include_str!("../README.md"), read("en_melville_moby"));
    let pairs = moby
        .bigrams()
        .filter_words(|word| !stop_words::is_english(word));
    for hit in pairs.top(3, SignedG2) {
        assert!(readme.contains(&format!(
            "{:?} seen {} times, G² {:.0}",
            hit.key,
            hit.table.joint(),
            hit.score
        )));
    }
    let size = pairs.family_size();
    let line = format!(
        "\n{} of {size} candidates",
        pairs.discoveries(0.05).unwrap().len()
    );
    assert!(readme.contains(&line), "{line}");
    let austen = read("en_austen_pride");
    let keywords = moby.keyness(&austen).overused().discoveries(0.05).unwrap();
    let line = format!("\n{} words are typical", keywords.len());
    assert!(readme.contains(&line), "{line}");
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn default_phrases_are_names_and_terms_in_three_languages() {
    let wanted = [
        "lady catherine de bourgh",
        "cape of good hope",
        "declaration of independence",
        "madame bovary",
        "марья дмитриевна",
    ];
    for (name, wanted) in TEXTS.into_iter().zip(wanted) {
        let model = PhraseLearner::new().learn(&read(name)).unwrap();
        let has = |phrase: &str| model.iter().any(|(words, _)| words.join(" ") == phrase);
        assert!(has(wanted), "{wanted}");
        assert_eq!(
            [
                "it was",
                "he had",
                "of the",
                "il y",
                "de la",
                "qu' il",
                "что он"
            ]
            .into_iter()
            .find(|phrase| has(phrase)),
            None
        );
    }
}
