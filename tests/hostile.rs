//! No argument makes a table, a correction or a text function panic, hang or exhaust memory.
//! The exact tests, the tokenizer and PageRank have such properties in their own files.

#![cfg(feature = "text")]

mod common;

use collocate::score::{self, Fisher, SignedG2};
use collocate::{
    Bigrams, Corpus, Correction, Counts, Family, FrequencyList, Margins, PValue, PhraseLearner,
    Score, Span, Table2x2, Tables, Tokenizer,
};
use common::seeded;
use proptest::{prelude::*, sample::select};

fn extreme_count() -> impl Strategy<Value = u64> {
    prop_oneof![
        0..4u64,
        select(vec![
            1 << 32,
            1 << 53,
            1 << 62,
            (1 << 63) - 1,
            1 << 63,
            u64::MAX - 1,
            u64::MAX
        ]),
        common::count(64)
    ]
}

fn extreme_size() -> impl Strategy<Value = usize> {
    prop_oneof![0..8usize, Just(usize::MAX / 2), Just(usize::MAX)]
}

fn extreme_float() -> impl Strategy<Value = f64> {
    let edges = vec![
        f64::NAN,
        f64::INFINITY,
        -0.0,
        5e-324,
        1e-100,
        0.05,
        1.0 - f64::EPSILON,
        1.0,
        1e100,
        f64::MAX,
    ];
    prop_oneof![select(edges), 0.0..1.0, proptest::num::f64::ANY]
}

/// Ranks and tests in every way, and checks what holds for any input.
fn exercise<S: collocate::source::Testable + Clone>(tables: Tables<S>, k: usize, level: f64) {
    for measure in score::all() {
        assert_eq!(tables.top(k, measure).len(), k.min(tables.len()));
    }
    match tables.discoveries(level) {
        Ok(found) => assert!(found.iter().all(|one| one.adjusted <= level)),
        Err(collocate::Error::CannotTest { .. }) => {}
        Err(_) => assert!(!(level > 0.0 && level < 1.0)),
    }
    for correction in Correction::ALL {
        match tables.significant(correction, level) {
            Ok(found) => assert!(found.iter().all(
                |one| one.p <= one.adjusted && one.adjusted.ln() <= level.ln() * (1.0 - 1e-15)
            )),
            Err(_) => assert!(!(level > 0.0 && level < 1.0)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn float_tables([a, b, c, d] in [extreme_float(), extreme_float(), extreme_float(), extreme_float()]) {
        let tables = [Table2x2::from_cells([[a, b], [c, d]]), Table2x2::from_margins(a, Margins { row: b, col: c, total: d })];
        for table in tables.into_iter().flatten() {
            prop_assert!(table.phi().abs() <= 1.0 && table.mutual_information() >= 0.0 && table.expected().is_finite());
            prop_assert!(Table2x2::from_cells(table.kl_projection().cells()).is_ok());
            prop_assert!(score::all().all(|measure| !measure.is_below(&table, table.score(measure))));
        }
    }

    #[test]
    fn p_values(lns in prop::collection::vec(extreme_float(), 0..6), size in any::<u128>(), shift in 0..128u32, digits in 0..40usize) {
        let p: Vec<PValue> = lns.iter().filter_map(|ln| PValue::from_ln(-ln).ok()).collect();
        for p in &p {
            let shown: f64 = format!("{p:.digits$}").parse()?;
            prop_assert!((0.0..=1.0).contains(&shown));
        }
        for correction in Correction::ALL {
            let adjusted = correction.adjust(&p, Family::OfSize(size >> shift));
            prop_assert_eq!(adjusted.is_ok(), size >> shift >= p.len() as u128);
            prop_assert!(adjusted.iter().flatten().zip(&p).all(|(adjusted, p)| adjusted >= p), "{}", correction);
        }
    }

    #[test]
    fn counts_from_elsewhere(rows in prop::collection::vec((0..3u32, 0..3u32, extreme_count()), 0..4), total in extreme_count(), k in extreme_size(), level in extreme_float()) {
        if let Ok(pairs) = Bigrams::from_counts(rows.iter().map(|(first, second, count)| (first, second, *count))) {
            exercise(Tables::new(pairs.iter(), Family::OfSize(u128::MAX))?, k, level);
            prop_assert!(pairs.clone().weighted_by_margins().significant(Correction::Holm, 0.5)?.len() <= pairs.len());
            exercise(pairs, k, level);
        }
        let margins = Margins { row: total / 2, col: total / 3, total };
        let given = rows.iter().map(|(first, second, count)| (first, second, *count, margins));
        Bigrams::from_counts_with_margins(given, Family::Listed).into_iter().for_each(|pairs| exercise(pairs, k, level));
        if let Ok(list) = FrequencyList::of_documents(rows.iter().map(|row| (row.0, row.2)), total) {
            exercise(list.keyness(&list).assuming_independent_tokens(), k, level);
            exercise(list.keyness(&Corpus::<u32>::new().document_frequencies()).assuming_independent_tokens(), k, level);
            let cut = FrequencyList::of_documents([(9u32, 0)], total / 2)?.cut_off_below(total);
            exercise(list.keyness(&cut).assuming_independent_tokens().underused(), k, level);
        }
    }

    #[test]
    fn corpora(texts in prop::collection::vec("([ab .,\n]|\\PC){0,30}", 0..4), [k, size] in [extreme_size(), extreme_size()], count in extreme_count(), level in extreme_float()) {
        let corpus = Corpus::from_documents(&texts);
        exercise(corpus.bigrams().min_count(count), k, level);
        corpus.index().collocates("a", Span { left: size, right: k }).into_iter().for_each(|near| exercise(near, k, level));
        exercise(corpus.dispersion_keyness(&corpus), k, level);
        corpus.ngrams(size, count).into_iter().for_each(|grams| exercise(grams, k, level));
        exercise(corpus.bigrams().within_documents()?.into_owned(), k, level);
        for pairs in [corpus.pairs_within(size), corpus.unordered_pairs_within(size)].into_iter().flatten() {
            exercise(pairs.clone().filter_first(|word| word != "a"), k, level);
            exercise(pairs.within_documents()?, k, level);
        }
        if let Ok(near) = corpus.index().collocates("b", Span { left: size, right: k }) {
            exercise(near.within_documents()?, k, level);
        }
        prop_assert_eq!(corpus.unordered_pairs_within(size).is_ok(), size > 0);
        prop_assert_eq!(corpus.dispersion().len(), corpus.vocabulary_size());
        for learner in [PhraseLearner::new(), PhraseLearner::gensim().by_word2phrase(-level)] {
            if let Ok(model) = learner.min_count(count).passes(size).learn(&corpus) {
                prop_assert!(model.apply(&corpus, "").len() <= corpus.len());
            }
        }
    }
}

#[test]
fn one_word_ten_million_times() {
    let tokens = 10_000_000;
    let corpus: Corpus = [std::iter::repeat_n("ha", tokens)].into_iter().collect();
    assert_eq!(
        corpus.bigrams().top(usize::MAX, SignedG2)[0].table.joint(),
        tokens as u64 - 1
    );
    assert_eq!(
        corpus.ngrams(6, 1).unwrap().top(1, Fisher)[0].key.nested(),
        tokens as u64 - 5
    );
    assert_eq!(
        corpus
            .index()
            .collocates(["ha", "ha"], Span::around(usize::MAX))
            .unwrap()
            .node_count(),
        tokens - 1
    );
    assert!(corpus.pairs_within(usize::MAX).is_err());
    assert!(PhraseLearner::new().learn(&corpus).unwrap().is_empty());
}

#[test]
fn a_token_and_a_sentence_of_100_megabytes() {
    let mut counts = Counts::new();
    counts.push_text(&("x".repeat(100_000_000) + " marks"), &Tokenizer::new());
    assert_eq!(
        counts.bigrams().top(1, SignedG2)[0].key.0.len(),
        100_000_000
    );

    let sentence = Corpus::from_text(&("endless wandering sentences ".repeat(3_600_000) + "stop"));
    let collocates = sentence
        .index()
        .collocates(["stop"], Span::around(usize::MAX))
        .unwrap();
    assert!(
        collocates
            .iter()
            .map(|(key, _)| key.left)
            .eq([3_600_000; 3])
    );
}
