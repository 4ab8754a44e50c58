//! Pairs in a window, a node's collocates, and n-grams.

#![cfg(feature = "text")]

mod common;

use std::collections::{BTreeMap, BTreeSet};

use collocate::score::{Frequency, Pmi, Ppmi, SignedG2};
use collocate::{Alternative, Corpus, Correction, Error, Phrases, Span, Table2x2};
use common::{any_sentences, assert_close, naive_tables, seeded, sentences, table};
use proptest::prelude::*;

#[test]
fn repeated_words_all_count() {
    let corpus = Corpus::from_text("very very good very very bad");
    let hits = corpus.pairs_within(2).unwrap().top(9, Frequency);
    let want = [
        (("very", "very"), 3.0),
        (("good", "very"), 2.0),
        (("very", "bad"), 2.0),
        (("very", "good"), 2.0),
    ];
    assert!(hits.iter().map(|hit| (hit.key, hit.score)).eq(want));
}

#[test]
fn windows_stop_at_sentences_but_not_at_commas() {
    let corpus = Corpus::from_text("Cats, purr. Dogs bark.");
    for distance in [1, 5, usize::MAX] {
        assert!(
            corpus
                .pairs_within(distance)
                .unwrap()
                .iter()
                .map(|(key, _)| key)
                .eq([("cats", "purr"), ("dogs", "bark")])
        );
        assert!(
            corpus
                .index()
                .collocates(["purr"], Span::around(distance))
                .unwrap()
                .iter()
                .map(|(key, _)| key.word)
                .eq(["cats"])
        );
    }
    assert!(
        corpus
            .index()
            .collocates("cats purr", Span::around(1))
            .is_err()
    );
    assert!(
        corpus
            .ngrams(2, 1)
            .unwrap()
            .iter()
            .map(|(key, _)| key.to_string())
            .eq(["dogs bark"])
    );
}

#[test]
fn a_node_is_read_as_its_corpus_was() {
    let hits = |corpus: &Corpus, node: &str| {
        corpus
            .index()
            .collocates(node, Span::around(2))
            .map(|found| found.node_count())
    };
    let text = Corpus::from_text("Ahab's white whale. The White Whale.");
    assert_eq!(
        ["Ahab’s", "White  whale"].map(|node| hits(&text, node)),
        [Ok(1), Ok(2)]
    );
    let merged = Phrases::from_list([(["white", "whale"], 1.0)])
        .unwrap()
        .apply(&text, " ");
    assert_eq!(hits(&merged, "White Whale"), Ok(2));
    let tokens: Corpus = sentences("The White Whale | white whale").collect();
    assert_eq!(hits(&tokens, "White Whale"), Ok(1));

    let message = text
        .index()
        .collocates(["White"], Span::around(2))
        .unwrap_err()
        .to_string();
    assert_eq!(
        message,
        "the phrase [\"White\"] does not occur in the corpus"
    );
    assert!(["", &"whale ".repeat(33)].iter().all(|node| {
        hits(&text, node)
            .unwrap_err()
            .to_string()
            .contains("1 to 32")
    }));
}

#[test]
fn distances_and_lengths_have_limits() {
    let corpus = Corpus::from_text(&"a ".repeat(1_002));
    assert!(corpus.pairs_within(1_000).is_ok());
    assert!(matches!(
        corpus.pairs_within(1_001),
        Err(Error::TooLarge { size: 1_001, .. })
    ));
    assert!(
        Corpus::from_text(&"a ".repeat(1_001))
            .pairs_within(usize::MAX)
            .is_ok()
    );
    assert!(corpus.unordered_pairs_within(0).is_err());
    assert!(
        [0, 1, 7, usize::MAX]
            .iter()
            .all(|&length| corpus.ngrams(length, 1).is_err())
    );
}

#[test]
fn a_wide_window_on_one_endless_sentence_is_refused() {
    let endless = Corpus::from_iter(std::iter::once(0..2_000_000u32));
    let message = endless
        .unordered_pairs_within(1_000)
        .unwrap_err()
        .to_string();
    assert!(
        message.ends_with("is 1999499500, past the limit of 268435456"),
        "{message}"
    );
    let ordinary = Corpus::from_iter(std::iter::repeat_n(0..20u32, 100_000));
    assert_eq!(ordinary.unordered_pairs_within(1_000).unwrap().len(), 190);
}

#[test]
fn fragments_are_reported_as_nested() {
    let corpus: Corpus = sentences("red fox runs | | fox | red fox").collect();
    let grams = [2, 3, 4]
        .map(|length| corpus.ngrams(length, 1).unwrap().top(9, Frequency))
        .concat();
    let got: Vec<_> = grams
        .iter()
        .map(|hit| format!("{} {} of {}", hit.key, hit.key.nested(), hit.score))
        .collect();
    assert_eq!(
        got,
        ["red fox 1 of 2", "fox runs 1 of 1", "red fox runs 0 of 1"]
    );
}

#[test]
fn one_strong_pair_does_not_carry_a_trigram() {
    let nouns = ["sea", "ship", "sky", "sail"];
    let text: String = nouns
        .iter()
        .map(|noun| format!("Of the {noun}. In a {noun}. By no means. ").repeat(6))
        .collect();
    let corpus = Corpus::from_text(&text);
    let grams = corpus.ngrams(3, 2).unwrap();
    assert_eq!(grams.top(1, SignedG2)[0].key.to_string(), "by no means");
    // Eleven words in 72 trigrams: two splits of 11 by 72.
    assert_eq!(grams.family_size(), 2 * 11 * 72);
    let found = grams.significant(Correction::Holm, 0.05).unwrap();
    assert_eq!(
        (found.len(), found[0].p),
        (1, table([24, 0, 0, 48]).fisher(Alternative::Greater))
    );
    assert_eq!(
        grams
            .filter_words(|word| word != "the" && word != "sea")
            .len(),
        4
    );
}

#[test]
fn collocates_are_weighted_by_their_frequency() {
    let corpus = Corpus::from_text(&"White whale. Old ship sails. ".repeat(20));
    let collocates = corpus
        .index()
        .collocates(["whale"], Span { left: 1, right: 0 })
        .unwrap();
    assert_eq!(collocates.family_size(), 5);
    assert!(
        collocates
            .clone()
            .filter_words(|word| word != "white")
            .is_empty()
    );
    let found = collocates
        .weighted_by_margins()
        .significant(Correction::Bonferroni, 0.05)
        .unwrap();
    assert_close(
        found[0].adjusted.ln() - found[0].p.ln(),
        4f64.ln(),
        1e-12,
        0.0,
        "a quarter of the other tokens",
    );
}

fn pairs_within(sentences: &[Vec<u32>], distance: usize) -> Vec<(&u32, &u32)> {
    let from = |words: &'_ Vec<u32>| {
        (0..words.len()).flat_map(move |at| (at + 1..=at + distance).map(move |to| (at, to)))
    };
    sentences
        .iter()
        .flat_map(|words| from(words).filter_map(|(at, to)| Some((&words[at], words.get(to)?))))
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn window_pairs_equal_a_naive_count(sentences in any_sentences(), distance in 1..5usize) {
        let corpus: Corpus<u32> = sentences.iter().collect();
        let pairs = pairs_within(&sentences, distance);
        prop_assert_eq!(corpus.pairs_within(distance)?.iter().collect::<BTreeMap<_, _>>(), naive_tables(pairs.clone()));

        let matrix = naive_tables(pairs.iter().flat_map(|&(x, y)| [(x, y), (y, x)]));
        let unordered = corpus.unordered_pairs_within(distance)?;
        prop_assert!(unordered.iter().collect::<BTreeMap<_, _>>().iter().eq(matrix.iter().filter(|((x, y), _)| x <= y)));
        let sparse = unordered.to_sparse(Ppmi);
        let got = sparse.entries.iter().map(|&(row, col, score)| ((sparse.words[row], sparse.words[col]), score));
        prop_assert!(got.eq(matrix.iter().map(|(&key, table)| (key, table.score(Pmi))).filter(|entry| entry.1 > 0.0)));
    }

    #[test]
    fn collocates_equal_a_naive_count(sentences in any_sentences(), node in prop::collection::vec(0..3u32, 0..3), left in 0..5usize, right in 0..5usize) {
        // Each token outside the nodes, and its side of the nearest node whose window holds it.
        let (mut tokens, mut hits) = (Vec::new(), 0);
        for words in sentences.iter().filter(|_| !node.is_empty()) {
            let starts: Vec<usize> = (0..words.len()).filter(|&at| words[at..].starts_with(&node)).collect();
            hits += starts.len();
            for at in (0..words.len()).filter(|at| !starts.iter().any(|&start| (start..start + node.len()).contains(at))) {
                let reach = |&start: &usize| if at < start { (start - at, true) } else { (at + 1 - start - node.len(), false) };
                let nearest = starts.iter().map(reach).filter(|&(distance, is_left)| distance <= if is_left { left } else { right }).min();
                tokens.push((nearest.map(|(_, is_left)| is_left), &words[at]));
            }
        }
        let count = |side, word| tokens.iter().filter(|&&token| token == (Some(side), word)).count() as u64;
        let tables = naive_tables(tokens.iter().map(|&(side, word)| (side.is_some(), word)));
        let want = tables.into_iter().filter(|((near, _), _)| *near).map(|((_, word), table)| (word, count(true, word), count(false, word), table));

        let corpus: Corpus<u32> = sentences.iter().collect();
        let Ok(collocates) = corpus.index().collocates(&node, Span { left, right }) else {
            prop_assert_eq!(hits, 0);
            return Ok(());
        };
        prop_assert_eq!(collocates.node_count(), hits);
        prop_assert_eq!(collocates.iter().map(|(key, table)| (key.word, key.left, key.right, table)).collect::<Vec<_>>(), want.collect::<Vec<_>>());
    }

    #[test]
    fn ngrams_equal_a_naive_count(sentences in any_sentences(), length in 2..=6usize, min_count in 0..4u64) {
        let windows = |length| sentences.iter().flat_map(move |words| words.windows(length));
        let count = |gram: &[u32]| windows(gram.len()).filter(|&other| other == gram).count() as u64;
        let nested = |gram: &[u32]| {
            let is_frequent = |longer: Option<&[u32]>| longer.is_some_and(|longer| count(longer) >= min_count);
            let inside = |words: &Vec<u32>, at: usize| is_frequent(words.get(at..=at + length)) || (at > 0 && is_frequent(words.get(at - 1..at + length)));
            sentences.iter().map(|words| (0..words.len()).filter(|&at| words[at..].starts_with(gram) && inside(words, at)).count() as u64).sum::<u64>()
        };
        let splits: Vec<_> = (1..length).map(|head| naive_tables(windows(length).map(|gram| gram.split_at(head)))).collect();
        let weakest = |gram: &[u32]| {
            let tables = splits.iter().zip(1..).map(|(tables, head)| tables[&gram.split_at(head)]);
            tables.min_by(|x: &Table2x2, y| x.score(SignedG2).total_cmp(&y.score(SignedG2))).unwrap()
        };
        let frequent: BTreeSet<&[u32]> = windows(length).filter(|gram| count(gram) >= min_count).collect();
        let mut want: Vec<_> = frequent.into_iter().map(|gram| (gram.to_vec(), nested(gram), weakest(gram))).collect();

        let corpus: Corpus<u32> = sentences.iter().collect();
        let grams = corpus.ngrams(length, min_count)?;
        let row = |key: collocate::NGram<&u32>, table| (key.words().iter().map(|&&word| word).collect::<Vec<_>>(), key.nested(), table);
        prop_assert_eq!(grams.iter().map(|(key, table)| row(key, table)).collect::<Vec<_>>(), &want[..]);
        want.sort_by(|x, y| y.2.score(SignedG2).total_cmp(&x.2.score(SignedG2)).then(y.2.joint().cmp(&x.2.joint())));
        want.truncate(3);
        prop_assert_eq!(grams.top(3, SignedG2).iter().map(|hit| row(hit.key, hit.table)).collect::<Vec<_>>(), want);
    }
}
