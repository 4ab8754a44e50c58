//! What every family of tables has in common: filters, keys, long rankings and owned copies.

#![cfg(feature = "text")]

mod common;
#[cfg(feature = "serde")]
#[path = "common/formats.rs"]
mod formats;

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;

use collocate::score::{
    self, Dice, Fisher, Jaccard, LogDice, MiLogFrequency, MinSensitivity, SignedG2,
};
use collocate::source::{Owned, Testable};
use collocate::{
    Alternative, Corpus, Correction, Discovery, Hit, IntoOwned, Score, Span, Table2x2, Tables,
};
use common::assert_close;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use rand_distr::{Distribution, Zipf};

/// Eight words, of which "the" and "a" only begin a sentence, and "rose" and "sank" only end one.
fn whales() -> Corpus {
    Corpus::from_text(&"The white whale rose. A white whale sank. The old ship rose. ".repeat(12))
}

fn is_no_article(word: &str) -> bool {
    !["the", "a"].contains(&word)
}

#[test]
fn a_filter_on_words_shrinks_every_family_and_one_on_counts_none() -> collocate::Result<()> {
    fn sizes<S: Testable + Clone>(all: Tables<S>, kept: fn(Tables<S>) -> Tables<S>) -> [u128; 2] {
        let selected = all
            .clone()
            .min_count(20)
            .filter(|_, table| table.joint() > 30);
        assert_eq!(selected.family_size(), all.family_size());
        [all.family_size(), kept(all).family_size()]
    }
    let (corpus, other) = (whales(), Corpus::from_text("a white ball"));
    assert_eq!(
        sizes(corpus.bigrams(), |t| t.filter_words(is_no_article)),
        [6 * 6, 4 * 6]
    );
    assert_eq!(
        sizes(corpus.pairs_within(2)?, |t| t.filter_first(is_no_article)),
        [8 * 8, 6 * 8]
    );
    // Unordered, n words make n(n + 1)/2 pairs.
    let unordered = corpus.unordered_pairs_within(2)?;
    assert_eq!(
        sizes(unordered, |t| t.filter_words(is_no_article)),
        [36, 21]
    );
    let collocates = corpus.index().collocates("whale", Span::around(2))?;
    assert_eq!(sizes(collocates, |t| t.filter_words(is_no_article)), [8, 6]);
    assert_eq!(
        sizes(corpus.keyness(&other), |t| t.filter_words(is_no_article)),
        [9, 7]
    );
    // A trigram has two splits, each of one word and two.
    let trigrams = || corpus.ngrams(3, 1);
    assert_eq!(
        sizes(trigrams()?, |t| t.filter_words(is_no_article)),
        [2 * 8 * 64, 2 * 6 * 36]
    );
    assert_eq!(
        sizes(trigrams()?, |t| t.filter_last(is_no_article))[1],
        2 * 8 * 8 * 6
    );
    Ok(())
}

#[test]
fn ngrams_are_filtered_by_position() -> collocate::Result<()> {
    let corpus = Corpus::from_text("Out of sight. Of the whale. Sight of the.");
    let is_content = |word: &str| !["of", "the"].contains(&word);
    let grams = corpus
        .ngrams(3, 1)?
        .filter_first(is_content)
        .filter_last(is_content);
    assert!(
        grams
            .iter()
            .map(|(key, _)| key.to_string())
            .eq(["out of sight"])
    );
    let grams = corpus.ngrams(3, 1)?.filter_second(|word| word == "the");
    assert!(
        grams
            .iter()
            .map(|(key, _)| key.to_string())
            .eq(["of the whale"])
    );
    Ok(())
}

#[test]
fn an_unordered_pair_turns_round_to_pass_a_filter() -> collocate::Result<()> {
    let corpus = Corpus::from_text("Red apple. Red wine. Wine list.");
    let pairs = corpus
        .unordered_pairs_within(1)?
        .filter_first(|word| word == "red");
    let keys: BTreeSet<_> = pairs.iter().map(|(key, _)| key).collect();
    assert_eq!(keys, [("red", "apple"), ("red", "wine")].into());
    assert!(pairs.iter().all(|(_, table)| table.margins().row == 2));
    assert_eq!(pairs.family_size(), 4);
    Ok(())
}

#[test]
fn a_key_is_its_words() -> collocate::Result<()> {
    let texts = [
        "Red fox runs. Apple pie.",
        "The red fox runs. The red fox runs far. Runs fox.",
    ];
    let corpora = texts.map(Corpus::from_text);
    let [one, other] = corpora.each_ref().map(|corpus| {
        let mut grams = corpus.ngrams(3, 1).unwrap().into_iter().map(|(key, _)| key);
        grams.find(|key| key.words()[0] == "red").unwrap()
    });
    assert_ne!(one.nested(), other.nested());
    assert!(one == other && one.cmp(&other).is_eq() && HashSet::from([one, other]).len() == 1);
    let sorted: BTreeSet<_> = corpora[1]
        .ngrams(3, 1)?
        .into_iter()
        .map(|(key, _)| key)
        .collect();
    assert!(
        sorted
            .iter()
            .map(|key| key.words()[0])
            .eq(["fox", "red", "the"])
    );

    let [one, other] = corpora.each_ref().map(|corpus| {
        let collocates = corpus.index().collocates("fox", Span::around(1)).unwrap();
        collocates
            .into_iter()
            .find(|(key, _)| key.word == "runs")
            .unwrap()
            .0
    });
    assert_ne!(one.left, other.left);
    assert!(one == other && one.cmp(&other).is_eq() && HashSet::from([one, other]).len() == 1);
    Ok(())
}

#[test]
fn measures_on_frequencies_take_the_nodes_frequency() -> collocate::Result<()> {
    // The node occurs twice, with windows of 7 tokens. "white" occurs 4 times, 3 of them there.
    let corpus = Corpus::from_text("A white, white whale rose up. One white whale. White sails.");
    let white = corpus.index().collocates("whale", Span::around(5))?;
    let white = white.filter_words(|word| word == "white");
    let (joint, node, word, total) = (3.0_f64, 2.0, 4.0, 9.0);
    let dice = 2.0 * joint / (node + word);
    let wanted: [(&dyn Score, f64); 6] = [
        (&Dice, dice),
        (&LogDice, 14.0 + dice.log2()),
        (&score::by_name("logDice")?, 14.0 + dice.log2()),
        (&Jaccard, joint / (node + word - joint)),
        (&MinSensitivity, joint / word),
        (
            &MiLogFrequency,
            (joint * total / (node * word)).ln() * joint.ln_1p(),
        ),
    ];
    for (measure, wanted) in wanted {
        assert_close(white.top(1, measure)[0].score, wanted, 1e-14, 0.0, wanted);
    }
    let hit = white.top(1, SignedG2)[0];
    assert_eq!(
        (hit.table.cells(), hit.score),
        ([[3, 4], [1, 1]], hit.table.score(SignedG2))
    );
    Ok(())
}

#[test]
fn a_long_ranking_is_a_sort_by_score_count_and_key() {
    let zipf = Zipf::new(3_000.0, 1.0)
        .unwrap()
        .sample_iter(Rng::seed_from_u64(1));
    let tokens: Vec<u32> = zipf.take(30_000).map(|rank| rank as u32).collect();
    let corpus: Corpus<u32> = tokens.chunks(9).collect();
    let coarse = |table: &Table2x2| table.expected().ln().round();
    for measure in [&Fisher as &dyn Score, &SignedG2, &coarse] {
        let pairs = corpus.bigrams();
        let mut wanted: Vec<_> = pairs
            .iter()
            .map(|(key, table)| (table.score(measure), table, key))
            .collect();
        wanted.sort_by_key(|(_, table, key)| (Reverse(table.joint()), *key));
        wanted.sort_by(|x, y| y.0.partial_cmp(&x.0).unwrap());
        for k in [100, pairs.len() / 2, usize::MAX] {
            let hits = pairs
                .top(k, measure)
                .into_iter()
                .map(|hit| (hit.score, hit.table, hit.key));
            assert!(hits.eq(wanted.iter().copied().take(k)));
        }
    }
}

#[cfg(feature = "serde")]
trait Stored: serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "serde")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Stored for T {}
#[cfg(not(feature = "serde"))]
trait Stored {}
#[cfg(not(feature = "serde"))]
impl<T> Stored for T {}

type Results<K> = (Vec<Hit<K>>, Vec<Discovery<K>>, u128);

fn results<S: Testable>(tables: &Tables<S>) -> Results<S::Key> {
    let hits = [tables.top(50, SignedG2), tables.top(50, LogDice)];
    let found = [
        tables.discoveries(0.05),
        tables.significant(Correction::Holm, 0.05),
    ];
    let found = found.into_iter().flat_map(Result::unwrap).collect();
    (
        hits.into_iter().flatten().collect(),
        found,
        tables.family_size(),
    )
}

fn assert_outlives<K: Clone + PartialEq + Debug + Stored>(
    tables: Tables<impl Testable<Key: IntoOwned<Owned = K>>>,
) {
    let (hits, found, size) = results(&tables);
    assert!(!found.is_empty());
    let wanted = (hits.into_owned(), found.into_owned(), size);
    let owned: Tables<Owned<K>> = tables.into_owned();
    assert_eq!(results(&owned), wanted);
    #[cfg(feature = "serde")]
    {
        for copy in formats::round_trips(&owned) {
            assert_eq!(results(&copy), wanted);
        }
        let bytes = postcard::to_allocvec(&wanted).unwrap();
        assert_eq!(postcard::from_bytes::<Results<K>>(&bytes).unwrap(), wanted);
    }
}

#[test]
fn an_owned_family_gives_the_same_results() -> collocate::Result<()> {
    let corpus = whales();
    assert_outlives(corpus.bigrams());
    assert_outlives(
        corpus
            .bigrams()
            .filter_words(is_no_article)
            .min_count(13)
            .weighted_by_margins(),
    );
    assert_outlives(corpus.bigrams().within_documents()?);
    assert_outlives(corpus.unordered_pairs_within(1)?);
    assert_outlives(corpus.ngrams(3, 2)?);
    assert_outlives(corpus.index().collocates("white", Span::around(1))?);

    let balls = Corpus::from_documents(["the white ball"; 36]);
    let whales = Corpus::from_documents(["the white whale"; 36]);
    assert_outlives(whales.keyness(&balls));
    assert_outlives(whales.keyness(&balls).underused());
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_family_of_version_1_opens_and_damage_does_not() {
    use formats::Format::{Json, Postcard};

    let corpus = Corpus::from_text(&"White whale. Old ship. ".repeat(9));
    let fresh = corpus.bigrams().into_owned();
    let samples: [(_, &[u8]); 2] = [
        (Json, include_bytes!("data/tables-v1.json")),
        (Postcard, include_bytes!("data/tables-v1.postcard")),
    ];
    for (format, bytes) in samples {
        let read: Tables<Owned<(String, String)>> = format.read(bytes).unwrap();
        let found = read.discoveries(0.05).unwrap();
        assert_eq!(
            (found.len(), &*found[1].key.1, read.family_size()),
            (2, "whale", 4)
        );
        // One of the C(18, 9) tables with these margins is as extreme.
        assert_close(found[1].p.to_f64(), 1.0 / 48_620.0, 1e-13, 0.0, format);
        assert!(read.iter().eq(fresh.iter()));
    }
    formats::assert_damage_is_refused(&fresh);
}

#[test]
fn an_owned_family_keeps_its_alternative() {
    let owned = whales().bigrams().into_owned();
    let error = owned
        .alternative(Alternative::Less)
        .discoveries(0.05)
        .unwrap_err();
    assert!(
        error.to_string().contains("their p-values are for Greater"),
        "{error}"
    );
}

#[test]
fn a_corpus_can_be_extended_and_a_family_iterated() {
    let mut corpus: Corpus = [["red", "fox"]].into_iter().collect();
    corpus.extend([["red", "fox"], ["old", "fox"]]);
    let mut counts = Vec::new();
    for (key, table) in &corpus.bigrams() {
        counts.push((key, table.joint()));
    }
    assert_eq!(counts, [(("red", "fox"), 2), (("old", "fox"), 1)]);
}
