//! Streaming, merging shards and counting on several threads all give the counts of the whole.

#![cfg(feature = "text")]

mod common;

use std::collections::BTreeMap;

use collocate::score::SignedG2;
use collocate::{Corpus, Counts, Error, Tokenizer, WindowCounts};
use common::{any_sentences, seeded};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Sentences of Zipf-like words, with a comma now and then.
fn text(tokens: usize) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let gaps = [" ", " ", " ", " ", " ", " ", ", ", ".\n"];
    (0..tokens)
        .map(|_| {
            format!(
                "é{}{}",
                500f64.powf(rng.random()) as u32,
                gaps[rng.random_range(0..8)]
            )
        })
        .collect()
}

#[test]
fn a_rare_pair_keeps_its_count_across_a_long_stream() {
    // One sentence of several batches, so that pairs straddle their ends.
    let filler = (0..2_500_000u32).map(|n| 2 + n % 5);
    let mut counts = Counts::new();
    counts.push_sentence([0, 1].into_iter().chain(filler).chain([0, 1]));
    let joint: BTreeMap<_, _> = counts
        .bigrams()
        .iter()
        .map(|((&x, &y), table)| ((x, y), table.joint()))
        .collect();
    let cycle = [
        ((2, 3), 500_000),
        ((3, 4), 500_000),
        ((4, 5), 500_000),
        ((5, 6), 500_000),
        ((6, 2), 499_999),
    ];
    assert_eq!(
        joint,
        cycle
            .into_iter()
            .chain([((0, 1), 2), ((1, 2), 1), ((6, 0), 1)])
            .collect()
    );
    assert_eq!(
        (
            counts.total(),
            counts.frequencies().count(&1),
            counts.frequencies().count(&4)
        ),
        (2_500_004, 2, 500_000)
    );
}

#[test]
fn text_cut_at_its_breaks_counts_as_the_whole() {
    let (text, tokenizer) = (text(20_000), Tokenizer::new());
    let (mut counts, mut rest) = (Counts::new(), &text[..]);
    while let Some(cut) = (1_000..rest.len())
        .find(|&end| rest.is_char_boundary(end))
        .and_then(|end| tokenizer.last_break(&rest[..end]))
    {
        counts.push_text(&rest[..cut], &tokenizer);
        rest = &rest[cut..];
    }
    counts.push_text(rest, &tokenizer);
    assert!(rest.len() < 2_000);
    assert!(
        counts
            .bigrams()
            .iter()
            .eq(Corpus::from_text(&text).bigrams().iter())
    );
}

#[test]
fn discoveries_can_be_counted_without_their_list() {
    let corpus = Corpus::from_text(&("White whale. Old ship. ".repeat(9) + "Odd cat."));
    let pairs = corpus.bigrams();
    for level in [1e-12, 0.01, 0.5] {
        let listed = pairs.discoveries(level).unwrap().len();
        assert_eq!(pairs.count_discoveries(level), Ok(listed));
    }
    assert_eq!(pairs.count_discoveries(0.01), Ok(2));
    assert!(pairs.count_discoveries(1.0).is_err());
}

#[test]
fn a_merge_past_the_limit_changes_nothing() {
    let mut counts = Counts::new();
    counts.push_sentence(["a", "b"]);
    for _ in 1..62 {
        counts.merge(&counts.clone()).unwrap();
    }
    assert!(counts.merge(&counts.clone()).is_err());
    assert_eq!(
        (
            counts.total(),
            counts.bigrams().top(1, SignedG2)[0].table.joint()
        ),
        (1 << 62, 1 << 61)
    );
}

#[test]
fn text_that_was_read_another_way_is_refused() {
    let read = |tokenizer: Tokenizer| {
        let mut counts = Counts::new();
        counts.push_text("New York", &tokenizer);
        counts
    };
    let (cased, lower) = (Tokenizer::new().keep_case(), read(Tokenizer::new()));
    // Empty counts take the tokenizer of what they merge.
    let mut counts = Counts::new();
    counts.merge(&lower).unwrap();
    for result in [
        counts.merge(&read(cased.clone())),
        counts.try_push_text("New", &cased),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.ends_with("letter case: lowered against kept"));
    }
    assert_eq!(counts, lower);
    let other_way = read(cased.clone());
    let keywords = counts.keyness(&other_way).assuming_independent_tokens();
    assert!(matches!(
        keywords.discoveries(0.05),
        Err(Error::Incompatible { .. })
    ));
    assert!(
        counts
            .merge(&read(Tokenizer::new().sentence_per_line()))
            .is_ok()
    );

    counts.push_text("New", &cased);
    counts.push_text("new", &Tokenizer::new());
    assert!(Counts::new().merge(&counts).is_err() && counts.merge(&lower).is_err());
    let found = counts.bigrams().discoveries(0.05);
    assert!(matches!(found, Err(Error::Incompatible { .. })));
}

#[test]
fn long_streams_and_large_shards_give_the_pairs_of_the_whole() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut word = |_| rng.random_range(0..1_500u32);
    let sentences: Vec<Vec<u32>> = (0..26_000)
        .map(|_| (0..50).map(&mut word).collect())
        .collect();
    let (mut bigrams, mut windows) = (Counts::new(), WindowCounts::new(3).unwrap());
    for shard in sentences.chunks(12_000).rev() {
        let (mut adjacent, mut within) = (Counts::new(), WindowCounts::new(3).unwrap());
        shard.iter().for_each(|words| adjacent.push_sentence(words));
        shard.iter().for_each(|words| within.push_sentence(words));
        bigrams.merge(&adjacent).unwrap();
        windows.merge(&within).unwrap();
    }
    let mut want = vec![[0; 2]; 1_500 * 1_500];
    let place = |first: u32, second: u32| (1_500 * first + second) as usize;
    for (words, gap) in sentences
        .iter()
        .flat_map(|words| [1, 2, 3].map(|gap| (words, gap)))
    {
        for (&first, &second) in words.iter().zip(&words[gap..]) {
            let counts = &mut want[place(first, second)];
            *counts = [counts[0] + u64::from(gap == 1), counts[1] + 1];
        }
    }
    let (bigrams, windows) = (bigrams.bigrams(), windows.pairs());
    let distinct = [0, 1].map(|kind| want.iter().filter(|counts| counts[kind] > 0).count());
    assert_eq!([bigrams.len(), windows.len()], distinct);
    assert!(
        bigrams
            .iter()
            .all(|((&x, &y), table)| table.joint() == want[place(x, y)][0])
    );
    assert!(
        windows
            .iter()
            .all(|((&x, &y), table)| table.joint() == want[place(x, y)][1])
    );
}

#[test]
fn window_counts_refuse_what_they_cannot_do() {
    assert!(
        [0, 129]
            .iter()
            .all(|&distance| WindowCounts::<str>::new(distance).is_err())
    );
    let mut counts = WindowCounts::new(128).unwrap();
    counts.push_text("a b c d", &Tokenizer::new()).unwrap();
    assert!(
        counts
            .push_text("A", &Tokenizer::new().keep_case())
            .is_err()
    );
    let message = counts
        .merge(&WindowCounts::new(5).unwrap())
        .unwrap_err()
        .to_string();
    assert!(message.ends_with("the distance: 128 against 5"));
    assert!(matches!(
        counts.pairs().discoveries(0.05),
        Err(Error::CannotTest { .. })
    ));
    while counts.merge(&counts.clone()).is_ok() {}
    assert_eq!(
        counts.unordered_pairs().top(1, SignedG2)[0]
            .table
            .margins()
            .total,
        12 << 52
    );
}

#[test]
fn a_matrix_takes_the_callers_numbers() {
    let corpus = Corpus::from_text("Ant bee. Ant bee. Bee cat. Cat ant.");
    let matrix = corpus
        .pairs_within(1)
        .unwrap()
        .to_sparse(collocate::score::Frequency);
    let number = |word| ["cat", "", "ant"].iter().position(|&listed| listed == word);
    assert_eq!(matrix.numbered_by(number), [(0, 2, 1.0)]);
}

#[cfg(feature = "rayon")]
#[test]
fn any_number_of_threads_gives_the_results_of_one() {
    let text = text(400_000);
    let corpus = Corpus::from_text(&text);
    let mut thrice = Counts::new();
    (0..3).for_each(|_| thrice.push_text(&text, &Tokenizer::new()));
    for threads in [1, 2, 5] {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                let parallel = Corpus::par_from_text(&text);
                assert!(
                    parallel
                        .sentences()
                        .map(Vec::from_iter)
                        .eq(corpus.sentences().map(Vec::from_iter))
                );
                let pairs = corpus.bigrams();
                assert!(parallel.par_bigrams().iter().eq(pairs.iter()));
                for k in [0, 10, usize::MAX] {
                    assert_eq!(
                        pairs.par_top(k, collocate::score::Pmi),
                        pairs.top(k, collocate::score::Pmi)
                    );
                }
                let mut counts = Counts::new();
                (0..3).for_each(|_| counts.par_push_text(&text, &Tokenizer::new()));
                assert!(counts.par_bigrams().iter().eq(thrice.bigrams().iter()));
                assert_eq!(counts.frequencies(), thrice.frequencies());
                assert!(
                    Corpus::par_from_text("")
                        .par_bigrams()
                        .par_top(1, SignedG2)
                        .is_empty()
                );
            });
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn window_shards_merge_to_the_whole(shards in prop::collection::vec(any_sentences(), 0..4), distance in 1..6usize) {
        let mut merged = WindowCounts::new(distance)?;
        for shard in shards.iter().rev() {
            let mut counts = WindowCounts::new(distance)?;
            shard.iter().for_each(|sentence| counts.push_sentence(sentence));
            merged.merge(&counts)?;
        }
        let whole: Corpus<u32> = shards.iter().flatten().collect();
        prop_assert_eq!(merged.pairs().top(usize::MAX, SignedG2), whole.pairs_within(distance)?.top(usize::MAX, SignedG2));
        prop_assert!(merged.unordered_pairs().iter().eq(whole.unordered_pairs_within(distance)?.iter()));
    }

    #[test]
    fn shards_merge_in_any_order_to_the_whole(shards in prop::collection::vec(any_sentences(), 0..4)) {
        let mut merged = Counts::new();
        for (index, shard) in shards.iter().enumerate().rev() {
            let mut counts = Counts::new();
            // Merging and counting may alternate.
            let target = if index == 1 { &mut merged } else { &mut counts };
            shard.iter().for_each(|sentence| target.push_sentence(sentence));
            merged.merge(&counts)?;
        }
        let whole: Corpus<u32> = shards.iter().flatten().collect();
        prop_assert_eq!(merged.bigrams().top(usize::MAX, SignedG2), whole.bigrams().top(usize::MAX, SignedG2));
        prop_assert_eq!(merged.frequencies(), whole.frequencies());
        prop_assert_eq!(&merged, &Counts::from(whole.clone()));
        merged.push_sentence([0u32]);
        prop_assert_ne!(merged, Counts::from(whole));
    }
}
