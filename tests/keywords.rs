//! Keywords and keyphrases by TextRank.

#![cfg(feature = "text")]

mod common;

use approx::assert_abs_diff_eq;
use collocate::{Error, Keywords, Teleport, TextRank, Tokenizer};
use proptest::prelude::*;

fn words<'a>(keywords: &'a Keywords) -> Vec<&'a str> {
    keywords
        .words(usize::MAX)
        .iter()
        .map(|found| found.word)
        .collect()
}

fn nodes(ranker: TextRank, text: &str) -> String {
    ranker
        .rank(text)
        .unwrap()
        .graph()
        .words()
        .collect::<Vec<_>>()
        .join(" ")
}

fn ranked_phrases(ranker: &TextRank, text: &str, k: usize) -> Vec<String> {
    ranker
        .phrases(text, k)
        .unwrap()
        .into_iter()
        .map(|found| found.text)
        .collect()
}

/// Every phrase, in alphabetical order.
fn phrases(ranker: &TextRank, text: &str) -> Vec<String> {
    let mut phrases = ranked_phrases(ranker, text, usize::MAX);
    phrases.sort();
    phrases
}

#[test]
fn asking_for_more_than_there_are_gives_those_there_are() {
    let keywords = TextRank::new()
        .rank("Glacier meltwater feeds rivers.")
        .unwrap();
    assert_eq!(keywords.words(10).len(), 4);
    assert_eq!(keywords.phrases(10).len(), 1);
    assert!(keywords.words(0).is_empty() && keywords.phrases(0).is_empty());
}

#[test]
fn ties_rank_in_order_of_first_appearance() {
    let text = "Copper kettles. Silver spoons. Wooden bowls.";
    for ranker in [
        TextRank::classic(),
        TextRank::classic().damping(0.99),
        TextRank::new().by_strength(),
    ] {
        let keywords = ranker.rank(text).unwrap();
        assert_eq!(
            words(&keywords),
            ["copper", "kettles", "silver", "spoons", "wooden", "bowls"]
        );
    }
    assert_eq!(
        ranked_phrases(&TextRank::classic(), text, 3),
        ["Copper kettles", "Silver spoons", "Wooden bowls"]
    );
    // On a path, each word ties with its mirror image.
    for length in [7, 40, 300] {
        let path = (0..length).map(|index| index.to_string());
        let keywords = TextRank::classic().rank_sentences([path]).unwrap();
        let score = |index: usize| keywords.word(&index.to_string()).unwrap().score;
        assert!(
            (0..5).all(|index| score(index) == score(length - 1 - index)),
            "{length}"
        );
        assert_eq!(words(&keywords)[..2], ["1", &(length - 2).to_string()]);
    }
}

#[test]
fn no_edge_joins_a_word_to_itself() {
    let keywords = TextRank::new()
        .rank("Tide tide tables list tide heights.")
        .unwrap();
    assert!(
        keywords
            .graph()
            .words()
            .eq(["tide", "tables", "list", "heights"])
    );
    assert!(
        keywords
            .graph()
            .edges()
            .eq([(0, 1, 1.0), (0, 2, 1.0), (0, 3, 1.0), (1, 2, 1.0)])
    );
}

#[test]
fn tiny_texts_are_no_error() {
    let ranker = TextRank::new();
    for text in ["", " .", "It is what it is."] {
        let keywords = ranker.rank(text).unwrap();
        assert!(keywords.words(10).is_empty() && keywords.phrases(10).is_empty());
    }
    assert_eq!(words(&ranker.rank("Lantern.").unwrap()), ["lantern"]);
    assert_eq!(phrases(&ranker, "Lantern."), ["Lantern"]);
    for ranker in [ranker, TextRank::classic()] {
        let keywords = ranker.rank("Brass lantern.").unwrap();
        assert_abs_diff_eq!(keywords.word("brass").unwrap().score, 0.5, epsilon = 1e-10);
        assert_abs_diff_eq!(
            keywords.word("lantern").unwrap().score,
            0.5,
            epsilon = 1e-10
        );
    }
}

#[test]
fn a_phrase_spans_no_punctuation_and_no_stop_word() {
    let ranker = TextRank::new();
    assert_eq!(
        phrases(&ranker, "We sell apples, pears; plums too."),
        ["apples", "pears", "plums"]
    );
    assert_eq!(
        phrases(&ranker, "Salt and pepper (black) mills"),
        ["Salt", "black", "mills", "pepper"]
    );
    let own = ranker
        .rank_sentences([vec!["ripe", "pears", ",", "plums"], vec!["figs"]])
        .unwrap();
    assert!(
        own.phrases(9)
            .iter()
            .map(|found| &found.text)
            .eq(["ripe pears", "plums", "figs"])
    );
}

#[test]
fn a_phrase_is_shown_as_it_is_written() {
    let text = "Mr. Darcy’s _old_\r\n  house, a well-\nknown gar\u{ad}den; NASA  probe, nasa probe";
    let expected = ["Mr. Darcy’s old house", "NASA probe", "well-known garden"];
    assert_eq!(phrases(&TextRank::new(), text), expected);
    assert_eq!(phrases(&TextRank::new(), "东京。"), ["东京"]);
    assert_eq!(
        phrases(&TextRank::new(), "WHALE. Whale; whale, whale, the whale"),
        ["whale"]
    );
}

#[test]
fn a_long_run_is_cut_into_pieces() {
    let text = "alpha beta gamma delta epsilon zeta eta";
    assert_eq!(
        phrases(&TextRank::new(), text),
        ["alpha beta", "gamma delta epsilon zeta eta"]
    );
    assert_eq!(phrases(&TextRank::new().max_phrase_words(1), text).len(), 7);
    assert_eq!(
        phrases(&TextRank::new().max_phrase_words(usize::MAX), text),
        [text]
    );
}

#[test]
fn english_verbs_and_adverbs_are_left_out_of_phrases() {
    for (text, expected) in [
        ("They build steam engines", &["steam engines"][..]),
        ("Glacier ice feeds the river", &["Glacier ice", "river"]),
        ("The steam engine failed", &["steam engine"]),
        ("by melting sea ice", &["sea ice"]),
        (
            "an unusually distributed anomaly detector x",
            &["distributed anomaly detector"],
        ),
        (
            "for King Alfred, vitamin C, top speed",
            &["King Alfred", "top speed", "vitamin C"],
        ),
    ] {
        assert_eq!(phrases(&TextRank::new(), text), expected);
    }
    assert!(
        TextRank::new()
            .rank("The steam engine failed")
            .unwrap()
            .word("failed")
            .is_some()
    );
    let other_language = TextRank::new().stop_words(["el"]);
    assert_eq!(
        phrases(&other_language, "el buen huésped"),
        ["buen huésped"]
    );
}

#[test]
fn candidates_come_from_lists_counts_predicates_or_tags() {
    let text = "The cat saw the 2 dogs, and the dogs saw l’Été.";
    assert_eq!(nodes(TextRank::new(), text), "cat saw dogs l' été");
    assert_eq!(
        nodes(TextRank::new().also_stop(["SAW", "l", "E\u{301}té"]), text),
        "cat dogs"
    );
    assert_eq!(
        nodes(TextRank::new().stop_words(["saw", "l’"]), text),
        "the cat dogs and été"
    );
    assert_eq!(
        nodes(TextRank::classic().stop_most_frequent(2), text),
        "cat 2 dogs and l' été"
    );
    assert_eq!(
        nodes(TextRank::classic().stop_most_frequent(usize::MAX), text),
        ""
    );
    let short = TextRank::new()
        .candidates(|word| word.len() == 3)
        .stop_words(["saw"]);
    assert_eq!(nodes(short, text), "the cat and");
    let kept = TextRank::new()
        .tokenizer(Tokenizer::new().keep_case())
        .also_stop(["été"]);
    assert_eq!(nodes(kept, text), "cat saw dogs l'");

    let tagged = [("can", false), ("tin", true), ("can", true), ("rust", true)];
    let keywords = TextRank::new()
        .also_stop(["rust"])
        .rank_tagged([tagged])
        .unwrap();
    assert_eq!(keywords.word("can").map(|can| can.count), Some(1));
    assert_eq!(keywords.word("rust"), None);
    assert_eq!(keywords.phrases(9)[0].text, "tin can");
}

#[test]
fn scores_follow_their_formulas() {
    // With no damping, the ranks are the teleport weights.
    let keywords = TextRank::new()
        .damping(0.0)
        .rank("The sea ice. Oh. Sea ice and sea.")
        .unwrap();
    let weight = |sentences: &[f64]| sentences.iter().map(|i| 1.0 / i.sqrt()).sum::<f64>();
    let (sea, ice) = (weight(&[1.0, 3.0, 3.0]), weight(&[1.0, 3.0]));
    let sea = sea / (sea + ice);
    assert_abs_diff_eq!(keywords.word("sea").unwrap().score, sea, epsilon = 1e-10);

    // The two words are each other's only neighbours, so each has half of the rank.
    let classic = TextRank::classic().stop_words(["the", "oh", "and"]);
    let (sea, ice) = (0.5_f64, 0.5_f64);
    let [pair, single] = &classic
        .phrases("The sea ice. Oh. Sea ice and sea.", 9)
        .unwrap()[..]
    else {
        panic!("there are two phrases")
    };
    assert_eq!(
        (&*pair.text, pair.count, &*single.text, single.count),
        ("sea ice", 2, "sea", 1)
    );
    assert_abs_diff_eq!(
        pair.score,
        2.0 * ((sea / 3.0).sqrt() + (ice / 2.0).sqrt()),
        epsilon = 1e-9
    );
    assert_abs_diff_eq!(single.score, 0.4 * (sea / 3.0).sqrt(), epsilon = 1e-9);

    // The middle of a path of three has (1 + 2d)/(3 + 3d).
    let path = TextRank::classic().rank("red fox runs").unwrap();
    assert_abs_diff_eq!(path.words(1)[0].score, 2.7 / 5.55, epsilon = 1e-10);
}

#[test]
fn bad_settings_are_named_even_for_an_empty_text() {
    for (ranker, message) in [
        (
            TextRank::new().window(1),
            "the window is 1, but must be at least 2",
        ),
        (
            TextRank::new().max_phrase_words(0),
            "the most words in a phrase is 0, but",
        ),
        (
            TextRank::new().min_phrase_words(6),
            "the least words in a phrase is 6, but",
        ),
        (TextRank::new().damping(1.0), "the damping is 1, but"),
        (TextRank::new().tolerance(f64::NAN), "the tolerance is NaN"),
    ] {
        let error = ranker.rank("").unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn an_endless_sentence_is_ranked_unless_its_window_is_endless_too() {
    let text = "ebb flow ".repeat(100_000);
    let keywords = TextRank::new().window(33).rank(&text).unwrap();
    assert_eq!(
        keywords
            .phrases(usize::MAX)
            .iter()
            .map(|found| found.count)
            .sum::<usize>(),
        40_000
    );
    let refused = TextRank::new().window(usize::MAX).rank(&text);
    assert!(matches!(
        refused,
        Err(Error::TooLarge {
            size: 19_999_900_000,
            ..
        })
    ));
}

#[test]
fn one_ranker_serves_many_threads() {
    let ranker = TextRank::new().candidates(|word| word.len() > 3);
    let texts: Vec<String> = (0..200)
        .map(|n| format!("Tide table{n}, spring tide{}", n % 7))
        .collect();
    let each = || {
        texts
            .iter()
            .map(|text| ranker.phrases(text, 3).unwrap())
            .collect::<Vec<_>>()
    };
    #[cfg(not(target_family = "wasm"))]
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(each).join().unwrap()),
        each()
    );
    #[cfg(feature = "rayon")]
    assert_eq!(ranker.par_phrases(&texts, 3).unwrap(), each());
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn a_long_text_gives_its_subjects() {
    for (name, expected) in [
        (
            "en_melville_moby",
            ["sperm whale", "white whale", "moby dick", "whale"],
        ),
        (
            "en_austen_pride",
            ["mr. darcy", "mrs. bennet", "mr. collins", "lady catherine"],
        ),
        (
            "en_us_inaugural",
            [
                "united states",
                "american people",
                "government",
                "constitution",
            ],
        ),
    ] {
        let text = common::real_data(&format!("corpora/{name}.txt"));
        let best = ranked_phrases(&TextRank::new(), &text, 10);
        for phrase in expected {
            assert!(
                best.iter().any(|found| found.to_lowercase() == phrase),
                "{phrase}: {best:?}"
            );
        }
    }
}

fn any_size() -> impl Strategy<Value = usize> {
    prop_oneof![1 => Just(0), 8 => 1..6_usize, 2 => Just(usize::MAX)]
}

proptest! {
    #![proptest_config(common::seeded(1_000))]

    #[test]
    fn any_text_and_settings_give_sorted_ranks_or_an_error(
        text in "((the|we|by|sea|ice|Tide|melting|failed|Mr\\.|l'|of|la|de|US|U\\.S\\.|F\\.|2|[a-c]|.)[ ,.\n_-]? ?){0,30}",
        [window, longest, k] in [any_size(), any_size(), any_size()],
        most_frequent in prop_oneof![Just(0), any_size()],
        damping in prop_oneof![8 => 0.0..0.99, 1 => Just(f64::NAN), 1 => Just(-1.0)],
        teleport in prop::sample::select(&[Teleport::Uniform, Teleport::Strength, Teleport::Position]),
    ) {
        let ranker = TextRank::new().window(window).max_phrase_words(longest).damping(damping);
        let ranker = ranker.stop_most_frequent(most_frequent).teleport(teleport);
        let result = ranker.rank(&text);
        prop_assert_eq!(ranker.phrases(&text, k).is_ok(), result.is_ok());
        prop_assert_eq!(result.is_ok(), window >= 2 && longest >= 1 && damping >= 0.0);
        if let Ok(keywords) = result {
            let (words, phrases) = (keywords.words(usize::MAX), keywords.phrases(usize::MAX));
            let total: f64 = words.iter().map(|found| found.score).sum();
            prop_assert!((total - keywords.graph().edges().len().min(1) as f64).abs() < 1e-9);
            prop_assert!(words.is_sorted_by(|a, b| a.score >= b.score));
            prop_assert!(phrases.is_sorted_by(|a, b| a.score >= b.score));
            prop_assert!(phrases.iter().all(|found| found.text.split(' ').count() <= longest));
            prop_assert_eq!(&ranker.phrases(&text, usize::MAX).unwrap(), &phrases);
            prop_assert!(phrases.iter().all(|found| (0.0..=1.0).contains(&found.score) && found.spans.len() == found.count));
            prop_assert_eq!(&keywords.words(k)[..], &words[..k.min(words.len())]);
            prop_assert_eq!(&keywords.phrases(k)[..], &phrases[..k.min(phrases.len())]);
        }
    }
}
