//! Learning and applying phrase models.

#![cfg(feature = "text")]

mod common;

use collocate::score::Frequency;
use collocate::stop_words::Language;
use collocate::{Corpus, Correction, Error, Overlap, PhraseLearner, Phrases, Tokenizer, Word};
use common::{any_sentences, assert_close, seeded, sentences};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

fn listed(model: &Phrases) -> Vec<String> {
    model.iter().map(|(words, _)| words.join(" ")).collect()
}

fn joined(model: &Phrases, sentence: &str) -> String {
    model
        .join(&sentence.split(' ').collect::<Vec<_>>(), "+")
        .join(" ")
}

/// Joins any pair that is seen twice, once.
fn by_frequency() -> PhraseLearner {
    PhraseLearner::new()
        .by_score(Frequency, 1.0)
        .min_count(1)
        .passes(1)
        .stop_words([""; 0])
        .connectors([""; 0])
}

#[test]
fn a_token_with_an_underscore_is_not_the_phrase() {
    let text = "ice cream |".repeat(2) + &"ice_cream |".repeat(6);
    let model = by_frequency().learn(&sentences(&text).collect()).unwrap();
    assert!(model.iter().eq([(vec!["ice", "cream"], 2.0)]));
    assert_eq!(model.spans(&["ice_cream", "ice", "cream"]), vec![1..3]);
}

#[test]
fn a_listed_model_equals_the_live_one() {
    let live = by_frequency()
        .learn(&sentences(&"hot_dog stand |".repeat(4)).collect())
        .unwrap();
    for model in [&live, &Phrases::from_list(live.iter()).unwrap()] {
        assert_eq!(joined(model, "hot_dog stand"), "hot_dog+stand");
        assert_eq!(joined(model, "hot dog_stand"), "hot dog_stand");
    }
}

#[test]
fn a_weak_pair_does_not_swallow_a_strong_one() {
    let text =
        "in san diego |".repeat(3) + &"san diego |".repeat(10) + "in may | in june | in july";
    let corpus: Corpus = sentences(&text).collect();
    for learner in [PhraseLearner::new(), by_frequency()] {
        assert_eq!(
            joined(&learner.learn(&corpus).unwrap(), "in san diego"),
            "in san+diego"
        );
    }
    assert_eq!(
        joined(
            &by_frequency()
                .overlap(Overlap::LeftToRight)
                .learn(&corpus)
                .unwrap(),
            "in san diego"
        ),
        "in+san diego"
    );
}

#[test]
fn a_longer_phrase_forms_around_a_stronger_one_unless_it_is_cut() {
    let list = [
        ("new york", 9.0),
        ("new york times", 2.0),
        ("times square", 5.0),
        ("new york", 0.0),
    ];
    let model = Phrases::from_list(list.map(|(words, score)| (words.split(' '), score))).unwrap();
    assert_eq!(model.len(), 3);
    assert_eq!(
        joined(&model, "the new york times said"),
        "the new+york+times said"
    );
    assert_eq!(
        joined(&model, "new york times square"),
        "new+york times+square"
    );
    assert_eq!(
        joined(
            &model.with_overlap(Overlap::LeftToRight),
            "new york times square"
        ),
        "new+york+times square"
    );
}

#[test]
fn connectors_stand_inside_a_phrase_only() {
    let text = "of bank of england the | face of the earth | far of of of away |".repeat(2);
    let model = by_frequency()
        .connectors(["of", "the"])
        .learn(&sentences(&text).collect())
        .unwrap();
    assert_eq!(listed(&model), ["bank of england", "face of the earth"]);
}

#[test]
fn each_pass_builds_on_the_last() {
    let corpus = Corpus::from_text(&"One two three four. Far, apart. ".repeat(2));
    let learn = |passes| by_frequency().passes(passes).learn(&corpus).unwrap();
    assert_eq!(
        joined(&learn(1), "one two three four far apart"),
        "one+two three+four far apart"
    );
    assert_eq!(
        joined(&learn(32), "one two three four"),
        "one+two+three+four"
    );
}

#[test]
fn the_word2phrase_score_follows_its_formula() {
    let corpus: Corpus = sentences(&("red fox |".repeat(9) + "red | red owl | fox")).collect();
    // Three words and two pairs; "red" is seen 11 times and "fox" 10.
    let want = (9.0 - 5.0) / (11.0 * 10.0) * 5.0;
    let model = PhraseLearner::gensim()
        .by_word2phrase(0.18)
        .learn(&corpus)
        .unwrap();
    assert_close(model.iter().next().unwrap().1, want, 1e-15, 0.0, "score");
    assert!(
        PhraseLearner::gensim()
            .by_word2phrase(0.19)
            .learn(&corpus)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn the_text_chooses_its_function_words() {
    let text = "Il est dans une pomme de terre. Elle est dans la rue. Madame Bovary. ".repeat(30);
    let learn = |learner: PhraseLearner| {
        let mut found = listed(&learner.passes(1).learn(&Corpus::from_text(&text)).unwrap());
        found.sort();
        found
    };
    assert_eq!(
        learn(PhraseLearner::new()),
        ["madame bovary", "pomme de terre"]
    );
    assert_eq!(
        learn(PhraseLearner::new().connectors([""; 0])),
        ["madame bovary"]
    );
    assert!(learn(PhraseLearner::new().language(Language::English)).contains(&"il est".into()));
}

#[test]
fn frequent_names_are_phrases_where_no_list_fits() {
    let cities = "new york|los angeles|san francisco|las vegas|san diego|new orleans|hong kong|\
                  buenos aires|kuala lumpur|st louis";
    let cities: Vec<&str> = cities.split('|').collect();
    let topics = ["hotels", "weather", "flights", "jobs", "map", "news"];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut line = |_| {
        [&cities[..], &topics]
            .map(|list| *list.choose(&mut rng).unwrap())
            .join(" ")
    };
    let lines: Vec<String> = (0..20_000).map(&mut line).collect();
    let model = PhraseLearner::new()
        .learn(&Corpus::from_documents(lines))
        .unwrap();
    for city in cities {
        assert_eq!(
            joined(&model, &format!("{city} map")),
            city.replace(' ', "+") + " map"
        );
    }
}

#[test]
fn a_frequent_name_is_whole_in_german() {
    let sentence = |n| {
        format!(
            "Und Friedrich Wilhelm Nietzsche ist nicht wort{n}. Es war Friedrich name{n}. \
             Sie sah Friedrich ort{n} mit dem Friedrich mann{n} auf das ding{n}. "
        )
    };
    let corpus = Corpus::from_text(&(0..170).map(sentence).collect::<String>());
    let model = PhraseLearner::new().learn(&corpus).unwrap();
    assert_eq!(
        joined(&model, "und friedrich wilhelm nietzsche ist"),
        "und friedrich+wilhelm+nietzsche ist"
    );
}

#[test]
fn raw_text_keeps_its_case_and_punctuation() {
    let list = |words: &'static str| Phrases::from_list([(words.split(' '), 1.0)]).unwrap();
    let text = "“White\r\nWhale,” went white, whale oil; white. Whale white  whale";
    assert_eq!(
        list("white whale").join_text(text, "_"),
        "“White_Whale,” went white, whale oil; white. Whale white_whale"
    );
    assert_eq!(
        list("White Whale").join_text("White Whale, white whale", "_"),
        "White_Whale, white whale"
    );
    assert_eq!(list("white whale").join_text("", "_"), "");

    let mut cased = Corpus::new();
    cased.push_text("red fox. red fox.", &Tokenizer::new().keep_case());
    let model = by_frequency().learn(&cased).unwrap();
    assert_eq!(model.join_text("Red Fox, red fox", "_"), "Red Fox, red_fox");
    assert_eq!(model.try_apply(&cased, "_").unwrap().len(), 2);
    let other_way = model.try_apply(&Corpus::from_text("Red Fox"), "_");
    assert!(matches!(other_way, Err(Error::Incompatible { .. })));
}

fn streamed<W: Word + ?Sized>(learner: &PhraseLearner<W>, corpus: &Corpus<W>) -> Phrases<W> {
    let model = learner.learn_streamed(|pass| {
        corpus
            .sentences()
            .for_each(|words| pass.push_sentence(words));
        Ok::<(), Error>(())
    });
    model.unwrap()
}

#[test]
fn a_stream_of_several_batches_gives_the_model_of_the_whole() {
    // Both languages' connectors occur, but only French fits.
    let frequent = [
        "de",
        "la",
        "et",
        "il",
        "est",
        "dans",
        "of",
        "the",
        "der",
        "pomme de terre,",
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut word = |n: u32| match rng.random_range(0..2 * frequent.len()) {
        0 => format!("nom{0} de la rue{0}. ", n / 9_000),
        index if index <= frequent.len() => format!("{} ", frequent[index - 1]),
        _ => format!("mot{} ", 300f64.powf(rng.random()) as u32),
    };
    let text: String = (0..900_000).map(&mut word).collect();
    let (corpus, tokenizer) = (Corpus::from_text(&text), Tokenizer::new());
    for (learner, passes) in [
        (PhraseLearner::new(), 2),
        (PhraseLearner::gensim().by_word2phrase(0.1), 1),
    ] {
        let mut reads = 0;
        let model = learner.learn_streamed(|pass| {
            reads += 1;
            pass.push_text(&text, &tokenizer)
        });
        let (model, whole) = (model.unwrap(), learner.learn(&corpus).unwrap());
        assert!(model.len() >= 100);
        assert!(model.iter().eq(whole.iter()));
        assert_eq!((reads, model.tokenizer()), (passes, Some(&tokenizer)));
    }
}

#[test]
fn a_source_that_changes_is_refused() {
    for (second, cause) in [
        ("", "number of tokens"),
        ("a b. a b. c d.", "distinct words"),
    ] {
        let mut texts = ["a b. a b. a b.", second].into_iter();
        let learner = by_frequency().passes(2);
        let model =
            learner.learn_streamed(|pass| pass.push_text(texts.next().unwrap(), &Tokenizer::new()));
        assert!(model.unwrap_err().to_string().contains(cause));
    }
    let mixed = PhraseLearner::new().learn_streamed(|pass| {
        pass.push_text("New", &Tokenizer::new())?;
        pass.push_text("New", &Tokenizer::new().keep_case())
    });
    assert!(matches!(mixed, Err(Error::Incompatible { .. })));
}

/// The rule for overlaps, applied to a list of all the matches.
fn naive_spans(model: &Phrases<u32>, tokens: &[u32]) -> Vec<std::ops::Range<usize>> {
    let mut matches = Vec::new();
    for (words, score) in model.iter() {
        let score = if model.overlap() == Overlap::LeftToRight {
            0
        } else {
            score as i32
        };
        let places = tokens.windows(words.len()).enumerate();
        let found = places.filter(|(_, there)| there.iter().eq(words.iter().copied()));
        matches.extend(found.map(|(start, _)| (score, start..start + words.len())));
    }
    matches.sort_by_key(|(score, span)| (-score, span.start, usize::MAX - span.end));
    let mut taken = Vec::<std::ops::Range<usize>>::new();
    for (_, span) in matches {
        let is_inside = |at| taken.iter().any(|old| old.start < at && at < old.end);
        if !is_inside(span.start) && !is_inside(span.end) {
            taken.retain(|old| !span.contains(&old.start));
            taken.push(span);
        }
    }
    taken.sort_by_key(|span| span.start);
    taken
}

#[test]
fn a_stop_list_matches_capitals_and_elisions() {
    let corpus = Corpus::from_text(&"L'église. Le pont. Voix basse. ".repeat(2));
    assert_eq!(
        listed(
            &by_frequency()
                .stop_words(["l", "LE"])
                .learn(&corpus)
                .unwrap()
        ),
        ["voix basse"]
    );
}

#[test]
fn applying_a_model_keeps_punctuation_and_documents() {
    let model = Phrases::from_list([(["new", "york"], 1.0)]).unwrap();
    let merged = model.apply(
        &Corpus::from_documents(["In New York now, new. York", "new, york"]),
        " ",
    );
    let sentences: Vec<Vec<&str>> = merged.sentences().map(Vec::from_iter).collect();
    assert_eq!(
        sentences,
        [
            &["in", "new york", "now", "new"][..],
            &["york"],
            &["new", "york"]
        ]
    );
    assert_eq!((merged.document_count(), merged.bigrams().len()), (2, 2));
}

#[test]
fn bad_settings_and_lists_are_refused() {
    let corpus = Corpus::from_text("a b");
    let new = PhraseLearner::new;
    for learner in [
        new().passes(0),
        new().passes(33),
        new().by_word2phrase(f64::NAN),
        new().by_significance(Correction::Holm, 2.0),
        new().by_significance(Correction::Hommel, 0.05),
    ] {
        assert!(learner.learn(&corpus).is_err());
    }
    for (words, score, problem) in [
        (1, 1.0, "at least 2"),
        (usize::MAX, 1.0, "more than 32"),
        (2, f64::NAN, "NaN"),
    ] {
        let message = Phrases::from_list([(std::iter::repeat_n("x", words), score)])
            .unwrap_err()
            .to_string();
        assert!(message.contains(problem), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn overlaps_follow_the_rule_in_tokens_and_in_a_corpus_of_ids(
        list in prop::collection::vec((prop::collection::vec(0..3u32, 2..5), 0..4u8), 0..20),
        tokens in prop::collection::vec(0..3u32, 0..40),
        overlap in prop::sample::select(&[Overlap::StrongestFirst, Overlap::LeftToRight]),
    ) {
        let model = Phrases::from_list(list.iter().map(|(words, score)| (words, f64::from(*score))))?.with_overlap(overlap);
        let spans = naive_spans(&model, &tokens);
        prop_assert_eq!(&model.spans(&tokens), &spans);
        let mut want = tokens.clone();
        for span in spans.into_iter().rev() {
            let index = model.iter().position(|(words, _)| words.into_iter().eq(&tokens[span.clone()]));
            want.splice(span, [100 + index.unwrap() as u32]);
        }
        let merged = model.apply(&Corpus::from_iter([&tokens, &tokens]), |phrase| 100 + phrase as u32);
        prop_assert!(merged.sentences().flatten().eq(want.iter().chain(&want)));
    }

    #[test]
    fn a_stream_gives_the_model_of_a_corpus(ids in any_sentences(), rule in 0..3, lists in 0..4) {
        let names = ["of", "fox", "the", "de", "red", "and", "owl", "von"];
        let corpus: Corpus = ids.iter().map(|words| words.iter().map(|&id| names[id as usize % 8])).collect();
        let learner = PhraseLearner::new().min_count(1).passes(3);
        let learner = match rule {
            0 => learner.by_significance(Correction::BenjaminiHochberg, 0.9),
            1 => learner.by_score(collocate::score::Pmi, -9.0),
            _ => learner.by_word2phrase(-1.0),
        };
        let learner = match lists {
            0 => learner,
            1 => learner.language(Language::French),
            2 => learner.stop_words(["red"]),
            _ => learner.connectors(["fox"]),
        };
        prop_assert!(streamed(&learner, &corpus).iter().eq(learner.learn(&corpus)?.iter()));
    }

    #[test]
    fn applying_a_model_loses_no_token(ids in any_sentences(), passes in 1..4usize, left_to_right: bool) {
        let sentences: Vec<Vec<String>> = ids.iter().map(|words| words.iter().map(u32::to_string).collect()).collect();
        let overlap = if left_to_right { Overlap::LeftToRight } else { Overlap::StrongestFirst };
        let corpus: Corpus = sentences.iter().collect();
        let model = by_frequency().connectors(["2"]).passes(passes).overlap(overlap).learn(&corpus)?;
        let phrases = listed(&model);
        prop_assert!(model.iter().all(|(words, _)| words[0] != "2" && words[words.len() - 1] != "2"));
        let merged = model.apply(&corpus, " ");
        for (words, applied) in sentences.iter().filter(|words| !words.is_empty()).zip(merged.sentences()) {
            let units = model.join(words, " ");
            prop_assert_eq!(units.join(" "), words.join(" "));
            prop_assert!(units.iter().all(|unit| !unit.contains(' ') || phrases.contains(&unit.to_string())));
            // No two lone words that make a phrase are left apart.
            prop_assert!(units.windows(2).all(|two| two.iter().any(|unit| unit.contains(' ')) || !phrases.contains(&two.join(" "))));
            prop_assert!(applied.eq(units.iter().map(|unit| &**unit)));
        }
    }
}
