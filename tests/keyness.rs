//! Comparing corpora, groups of documents and frequency lists; dispersion.

#![cfg(feature = "text")]

mod common;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use collocate::score::{self, LogRatio, SignedG2};
use collocate::{
    Alternative, Corpus, Correction, Counts, Direction, DocumentCounts, Error, FrequencyList,
    Tokenizer, Units,
};
use common::{any_sentences, assert_close, seeded, table, texts_with};
use proptest::prelude::*;

fn documents(documents: &[Vec<u32>]) -> Corpus<u32> {
    let mut corpus = Corpus::new();
    for document in documents {
        corpus.push_sentence(document);
        corpus.end_document();
    }
    corpus
}

#[test]
fn a_list_of_overused_words_holds_no_underused_one() {
    let target = FrequencyList::new([("whale", 3), ("the", 70)], 1_000).unwrap();
    let reference = FrequencyList::new(
        [("whale", 1_000), ("the", 60_000), ("bonnet", 10)],
        1_000_000,
    )
    .unwrap();
    let words = target.keyness(&reference);
    let hits = words.top(9, LogRatio);
    assert!(
        hits.iter()
            .map(|hit| hit.key)
            .eq(["whale", "the", "bonnet"])
    );
    assert_close(
        hits[2].score,
        5.57,
        1e-3,
        0.0,
        "the highest score, of a word that the target lacks",
    );
    for measure in score::all() {
        assert!(words.top(2, measure).iter().all(|hit| hit.key != "bonnet"));
        assert_eq!(words.overused().top(9, measure).len(), 2);
    }
}

#[test]
fn both_directions_are_ranked_counted_and_tested() {
    let target = FrequencyList::new(
        [("whale", 90), ("ball", 2), ("tea", 9), ("the", 500)],
        10_000,
    )
    .unwrap();
    let reference = FrequencyList::new(
        [("whale", 1), ("ball", 60), ("tea", 20), ("the", 500)],
        10_000,
    )
    .unwrap();
    let words = target.keyness(&reference).assuming_independent_tokens();
    for name in ["signed-g2", "g2", "simple-maths", "percent-diff", "fisher"] {
        let hits = words.underused().top(9, score::by_name(name).unwrap());
        assert!(hits.iter().map(|hit| hit.key).eq(["ball", "tea"]), "{name}");
    }
    assert!(
        words
            .clone()
            .min_count(60)
            .iter()
            .map(|(word, _)| word)
            .eq(["ball", "the", "whale"])
    );
    assert_eq!(
        (
            words.family_size(),
            words
                .clone()
                .filter_words(|word| word != "the")
                .family_size()
        ),
        (4, 3)
    );

    let found = words.significant(Correction::Bonferroni, 0.05).unwrap();
    assert!(
        found
            .iter()
            .map(|one| (one.key, one.direction()))
            .eq([("whale", Direction::Over), ("ball", Direction::Under)])
    );
    assert_eq!(
        found[1].p,
        table([2, 9_998, 60, 9_940]).fisher(Alternative::TwoSided)
    );
    assert_eq!(found[1].table.per_million(), [200.0, 6_000.0]);
    // Without "the", the margins are 91, 62 and 29.
    let weighted = words
        .filter_words(|word| word != "the")
        .weighted_by_margins()
        .significant(Correction::Bonferroni, 0.05)
        .unwrap();
    assert_close(
        weighted[0].adjusted.ln() - weighted[0].p.ln(),
        2f64.ln(),
        1e-12,
        0.0,
        "half the weight",
    );
}

#[test]
fn frequency_lists_add_repeats_and_refuse_impossible_totals() {
    let list = FrequencyList::new(
        [("b", 2), ("a", 1), ("b", 3), ("c", 0)].map(|(word, n)| (word.to_owned(), n)),
        6,
    )
    .unwrap();
    assert_eq!(
        (
            list.count("b"),
            list.count("c"),
            list.as_slice().len(),
            list.total()
        ),
        (5, 0, 2, 6)
    );
    let message = FrequencyList::new([("a", 4), ("b", 3)], 6)
        .unwrap_err()
        .to_string();
    assert!(message.contains("(7)") && message.contains("(6)"));
    assert!(FrequencyList::of_documents([("a", 6), ("b", 3)], 6).is_ok());
    assert!(
        FrequencyList::of_documents([("a", 7)], 6)
            .unwrap_err()
            .to_string()
            .contains("7 for \"a\"")
    );
    assert!(matches!(
        FrequencyList::new([("a", 1)], u64::MAX),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        FrequencyList::new([("a", u64::MAX), ("a", u64::MAX)], 9),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn a_word_below_a_lists_cutoff_is_not_taken_for_absent() {
    let target = FrequencyList::new([("near", 30), ("rare", 4), ("whale", 900)], 2_000)
        .unwrap()
        .complete();
    let counts = HashMap::from([
        ("Ball".to_owned(), 40u64),
        ("ball".to_owned(), 10),
        ("?".to_owned(), 50),
    ]);
    let reference = FrequencyList::new(&counts, 1_050)
        .unwrap()
        .cut_off_below(10)
        .normalized(&Tokenizer::new())
        .unwrap();
    let want = [
        ("ball", [0, 2_000, 50, 950]),
        ("near", [30, 1_970, 9, 991]),
        ("rare", [4, 1_996, 2, 998]),
        ("whale", [900, 1_100, 9, 991]),
    ];
    assert!(
        target
            .keyness(&reference)
            .iter()
            .eq(want.map(|(word, cells)| (word, table(cells))))
    );
    assert!(
        reference
            .keyness(&target)
            .iter()
            .map(|(_, table)| table.joint())
            .eq([50, 9, 2, 9])
    );
}

#[test]
fn a_name_in_one_chapter_is_no_keyword_by_documents() {
    let target = Corpus::from_documents([
        "mapple ".repeat(50),
        "sea".into(),
        "sea".into(),
        "sea".into(),
    ]);
    let reference = Corpus::from_documents([
        "tea tea tea",
        "tea tea tea",
        "",
        "tea tea tea",
        "tea tea tea",
    ]);
    assert_eq!(target.keyness(&reference).top(1, SignedG2)[0].key, "mapple");
    let best = target.dispersion_keyness(&reference).top(1, SignedG2)[0];
    assert_eq!((best.key, best.table), ("sea", table([3, 1, 0, 4])));
}

#[test]
fn each_document_needs_one_group() {
    let corpus = Corpus::from_documents(["a", "", "b"]);
    let found = |groups: usize| match corpus.keyness_by_group(0..groups) {
        Err(Error::WrongLength {
            found, expected: 3, ..
        }) => Some(found),
        _ => None,
    };
    assert_eq!([found(2), found(3), found(100)], [Some(2), None, Some(100)]);
    assert!(corpus.keyness_by_group(std::iter::repeat(0)).is_err());
}

#[test]
fn regrouping_a_text_gives_no_dispersion_keywords() {
    // Each of 20 words is in every eighth chapter.
    let chapter = |index: u32| {
        Vec::from_iter((0..20).map(|word| {
            if (word + index).is_multiple_of(8) {
                word
            } else {
                99
            }
        }))
    };
    let chapters: Vec<_> = (0..400).map(chapter).collect();
    let (short, long) = (
        documents(&chapters),
        documents(&Vec::from_iter(chapters.chunks(4).map(<[_]>::concat))),
    );
    for words in [
        short.dispersion_keyness(&long),
        long.dispersion_keyness(&short),
    ] {
        assert_eq!(words.discoveries(0.05), Ok(Vec::new()));
        assert_eq!(
            words
                .assuming_independent_tokens()
                .discoveries(0.05)
                .unwrap()
                .len(),
            20
        );
    }
    // With equal lengths the test is Fisher's.
    let [sea, land] = ["whale", "ball"].map(|word| Corpus::from_documents(texts_with(word, 8)));
    let found = sea
        .dispersion_keyness(&land)
        .overused()
        .discoveries(0.05)
        .unwrap();
    assert_close(
        found[0].p.to_f64(),
        2.0 / 12_870.0,
        1e-12,
        0.0,
        "2/C(16, 8)",
    );
}

#[test]
fn a_subset_is_taken_out_of_its_whole() {
    let whole = FrequencyList::from_counts([("oil", 10), ("the", 80), ("tea", 10)]).unwrap();
    let hits = Corpus::from_text("the oil the oil oil");
    let words = whole.subset_keyness(&hits).unwrap();
    assert!(words.iter().eq([
        ("oil", table([3, 2, 7, 88])),
        ("the", table([2, 3, 78, 17]))
    ]));
    assert_eq!(words.family_size(), 3);
    let found = words
        .assuming_independent_tokens()
        .discoveries(0.05)
        .unwrap();
    // The weights are 10, 50 and 10.
    assert_close(
        found[0].adjusted.to_f64(),
        found[0].p.to_f64() * 7.0,
        1e-12,
        0.0,
        "oil",
    );
    for text in ["oil ".repeat(11), "gas".into(), "the ".repeat(101)] {
        let subset = Corpus::from_text(&text);
        assert!(matches!(
            whole.subset_keyness(&subset),
            Err(Error::ImpossibleTable { .. })
        ));
    }
}

#[test]
fn a_small_group_lists_its_own_words_and_the_commonest() {
    let texts: Vec<_> = (0..300)
        .map(|index| vec![0, 0, 1 + index % 99, 1_000 + index])
        .collect();
    let corpus = documents(&texts);
    let (_, words) = corpus.keyness_by_group(0..300).unwrap().next().unwrap();
    assert!(
        words
            .iter()
            .map(|(&word, _)| word)
            .eq((0..100).chain([1_000]))
    );
    assert_eq!(words.family_size(), 400);
    assert_eq!(
        words.units(),
        Ok([Units::Passages(4), Units::Documents(299)])
    );
}

#[test]
fn dispersion_matches_a_worked_example() {
    // Parts of 9, 10, 10, 10 and 11 words, with 1 to 5 hits.
    let parts = [9, 10, 10, 10, 11]
        .into_iter()
        .zip(1..)
        .map(|(size, hits)| "a ".repeat(hits) + &"x ".repeat(size - hits));
    let corpus = Corpus::from_documents(parts);
    let a = corpus.dispersion()["a"];
    assert_eq!((a.count, a.range, a.dp), (15, 5, 0.18));
    assert_close(a.dp_norm, 0.18 / 0.82, 1e-15, 0.0, "DP norm");
    assert_close(a.juilland_d, 0.785_150_4, 1e-7, 0.0, "D");
    let corpus = Corpus::from_text("a b");
    let alone = corpus.dispersion()["a"];
    assert!(alone.dp == 0.0 && alone.dp_norm.is_nan() && alone.juilland_d.is_nan());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn keyness_equals_a_naive_count(target in any_sentences(), reference in any_sentences()) {
        let (ours, theirs) = (target.concat(), reference.concat());
        let split = |tokens: &[u32], word| [true, false].map(|is| tokens.iter().filter(|&token| (token == word) == is).count() as u64);
        let cells = |word| table([split(&ours, word), split(&theirs, word)].concat().try_into().unwrap());
        let want: Vec<_> = ours.iter().chain(&theirs).collect::<BTreeSet<_>>().into_iter().map(|word| (word, cells(word))).collect();

        let mut counts = Counts::new();
        reference.iter().for_each(|sentence| counts.push_sentence(sentence));
        let (corpus, list) = (documents(&target), FrequencyList::new(theirs.iter().map(|word| (word, 1)), theirs.len() as u64)?);
        prop_assert_eq!(corpus.keyness(&counts).iter().collect::<Vec<_>>(), &want[..]);
        prop_assert_eq!(corpus.keyness(&list).iter().collect::<Vec<_>>(), &want[..]);
        prop_assert_eq!(counts.keyness(&corpus).len(), want.len());
    }

    #[test]
    fn each_group_is_compared_with_the_rest(texts in any_sentences()) {
        let corpus = documents(&texts);
        let groups: BTreeMap<_, _> = corpus.keyness_by_group((0..texts.len()).map(|index| index % 3))?.collect();
        prop_assert_eq!(groups.len(), texts.len().min(3));
        for (group, words) in groups {
            let [own, rest] = [true, false].map(|is| texts.iter().enumerate().filter(|(index, _)| (index % 3 == group) == is).map(|(_, text)| text).collect::<Corpus<u32>>());
            prop_assert_eq!(words.top(usize::MAX, SignedG2), own.keyness(&rest).top(usize::MAX, SignedG2));
        }
    }

    #[test]
    fn groups_and_rows_have_the_p_values_of_separate_corpora(
        texts in prop::collection::vec(prop::collection::vec(0..6u32, 0..30), 1..60),
        first in 1..30usize,
    ) {
        let (own, rest) = texts.split_at(first.min(texts.len()));
        let (corpus, sides) = (documents(&texts), [own, rest].map(documents));
        let p_values = |words: collocate::Keyness<u32>| {
            let found = words.significant(Correction::BenjaminiHochberg, 0.999).unwrap();
            BTreeMap::from_iter(found.iter().map(|one| (*one.key, (format!("{:.6}", one.p), one.documents))))
        };
        let words = sides[0].keyness(&sides[1]);
        let (_, group) = corpus.keyness_by_group((0..texts.len()).map(|index| index >= first))?.next().unwrap();
        prop_assert_eq!(group.units()?, words.units()?);
        prop_assert_eq!(p_values(group), p_values(words.clone()));

        let rows = rest.iter().enumerate().rev().flat_map(|(index, text)| text.iter().map(move |word| (index, word, 1)));
        let rows = DocumentCounts::from_rows(rows)?;
        prop_assert_eq!(rows.frequencies(), sides[1].frequencies());
        if rows.document_count() >= 10 {
            prop_assert_eq!(p_values(sides[0].keyness(&rows)), p_values(words));
        }
    }

    #[test]
    fn key_clusters_equal_a_naive_count(target in any_sentences(), reference in any_sentences(), length in 2..5usize) {
        let grams = |texts: &[Vec<u32>]| Vec::from_iter(texts.iter().flat_map(|text| text.windows(length)).map(<[_]>::to_vec));
        let (ours, theirs) = (grams(&target), grams(&reference));
        let split = |grams: &[Vec<u32>], gram| [true, false].map(|is| grams.iter().filter(|&own| (own == gram) == is).count() as u64);
        let cells = |gram| table([split(&ours, gram), split(&theirs, gram)].concat().try_into().unwrap());
        let want: Vec<_> = BTreeSet::from_iter(ours.iter().chain(&theirs)).into_iter().map(|gram| (gram.clone(), cells(gram))).collect();

        let (target, reference) = (documents(&target), documents(&reference));
        let clusters = target.key_clusters(&reference, length)?;
        let got = clusters.iter().map(|(gram, table)| (Vec::from_iter(gram.words().iter().map(|&&word| word)), table));
        prop_assert_eq!(got.collect::<Vec<_>>(), &want[..]);
        prop_assert_eq!(clusters.clone().min_count(3).family_size(), want.len() as u128);
        let kept = want.iter().filter(|(gram, _)| gram[length - 1] != 0).count();
        prop_assert_eq!(clusters.filter_last(|&word| word != 0).family_size(), kept as u128);
    }

    #[test]
    fn no_counts_make_a_test_panic(rows in prop::collection::vec((0..2usize, 0..4u8, 0..3u32, common::count(57)), 0..24)) {
        let side = |side| DocumentCounts::from_rows(rows.iter().filter(|row| row.0 == side).map(|row| (row.1, row.2, row.3)));
        let (target, reference) = (side(0)?, side(1)?);
        let list = reference.frequencies();
        for words in [target.keyness(&reference), target.keyness(&list)] {
            match words.discoveries(0.5) {
                Ok(found) => prop_assert!(found.iter().all(|one| one.p > 0.0 && one.p <= one.adjusted)),
                Err(_) => prop_assert_eq!(words.units()?, [Units::List; 2]),
            }
        }
    }

    #[test]
    fn dispersion_follows_the_definitions(texts in any_sentences()) {
        let corpus = documents(&texts);
        let parts: Vec<_> = texts.iter().filter(|text| !text.is_empty()).collect();
        prop_assume!(parts.len() > 1);
        let (n, shares): (f64, Vec<f64>) = (parts.len() as f64, parts.iter().map(|part| part.len() as f64 / corpus.len() as f64).collect());
        for (word, got) in corpus.dispersion() {
            let hits: Vec<f64> = parts.iter().map(|part| part.iter().filter(|&token| token == word).count() as f64).collect();
            let count: f64 = hits.iter().sum();
            let dp = hits.iter().zip(&shares).map(|(hits, share)| (hits / count - share).abs()).sum::<f64>() / 2.0;
            let rates: Vec<f64> = hits.iter().zip(&shares).map(|(hits, share)| hits / share).collect();
            let mean = rates.iter().sum::<f64>() / n;
            let deviation = (rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / n).sqrt();
            prop_assert_eq!((got.count as f64, got.range as usize), (count, hits.iter().filter(|&&hits| hits > 0.0).count()));
            prop_assert_eq!(corpus.document_frequencies().count(word), got.range);
            assert_close(got.dp, dp, 1e-14, 1.0, "DP");
            assert_close(got.dp_norm, dp / (1.0 - shares.iter().copied().fold(1.0, f64::min)), 1e-14, 1.0, "DP norm");
            assert_close(got.juilland_d, 1.0 - deviation / mean / (n - 1.0).sqrt(), 1e-14, 1.0, "D");
        }
    }
}
