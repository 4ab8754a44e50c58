//! The findings of the finance case study, on several generated corpora.

#![cfg(feature = "text")]

#[path = "../examples/study/mod.rs"]
#[allow(dead_code, reason = "the example prints the rest")]
mod study;

use std::{collections::BTreeMap, sync::LazyLock};

use approx::assert_abs_diff_eq;
use collocate::score::{self, PearsonX2, Pmi};
use study::key::Class::{Fixed, Null, Topical};
use study::metrics::{Ranking, spearman};
use study::{Study, filings::SECTORS};

static STUDIES: LazyLock<Vec<Study>> = LazyLock::new(|| (0..10).map(Study::new).collect());

#[test]
fn precision_shares_out_a_tie_that_crosses_the_cut() {
    let ranking = Ranking::new([
        (1.0, false),
        (3.0, true),
        (2.0, true),
        (2.0, false),
        (2.0, false),
    ]);
    for (k, right) in [
        (1, 1.0),
        (2, 4.0 / 3.0),
        (3, 5.0 / 3.0),
        (4, 2.0),
        (10, 2.0),
    ] {
        assert_abs_diff_eq!(ranking.precision(k, |&is_right| is_right), right / k as f64);
    }
}

#[test]
fn spearman_correlates_mean_ranks() {
    assert_abs_diff_eq!(spearman(&[[1.0, 9.0], [2.0, 4.0], [30.0, 1.0]]), -1.0);
    // The ranks are (1, 2, 3, 4) and (1, 2½, 2½, 4).
    let tied = [[1.0, 0.0], [2.0, 5.0], [3.0, 5.0], [4.0, 6.0]];
    assert_abs_diff_eq!(spearman(&tied), 0.9_f64.sqrt(), epsilon = 1e-15);
}

#[test]
fn the_bigrams_of_the_text_are_those_that_the_generator_wrote() {
    for study in STUDIES.iter() {
        let mut written = BTreeMap::new();
        let sentences = study.filings.iter().flat_map(|filing| &filing.sentences);
        for pair in sentences
            .flat_map(|tokens| tokens.windows(2))
            .filter(|pair| !pair[0].before_comma)
        {
            *written
                .entry([0, 1].map(|side| pair[side].word.to_lowercase()))
                .or_insert(0) += 1;
        }
        assert!((54_000..60_000).contains(&written.values().sum::<u64>()));

        let bigrams = study.corpus.bigrams();
        let counted = bigrams
            .iter()
            .map(|((x, y), table)| ([x, y].map(String::from), table.joint()));
        assert!(written == counted.collect());
    }
}

#[test]
fn pmi_puts_hapax_pairs_first() {
    for study in STUDIES.iter() {
        let ranking = study.rank_bigrams(Pmi);
        let is_hapax =
            |table: &collocate::Table2x2| (table.margins().row, table.margins().col) == (1, 1);
        assert_eq!(ranking.precision(200, |(_, table)| is_hapax(table)), 1.0);
        assert!(ranking.precision(200, |(class, _)| class.is_drawn()) > 0.95);
    }
}

#[test]
fn x2_cannot_tell_a_fixed_phrase_from_a_coincidence() {
    for study in STUDIES.iter() {
        let ranking = study.rank_bigrams(PearsonX2);
        let first = ranking.ties().next().unwrap();
        for (x2, (_, table)) in first {
            let [[a, b], [c, d]] = table.cells();
            assert_eq!((b, c, *x2), (0, 0, (a + d) as f64));
        }
        let fixed = ranking.precision(first.len(), |(class, _)| *class == Fixed);
        assert!(0.0 < fixed && fixed < 0.5);
    }
}

#[test]
fn g2_t_and_fisher_put_fixed_phrases_first() {
    for study in STUDIES.iter() {
        for name in ["g2", "t", "fisher"] {
            let ranking = study.rank_bigrams(score::by_name(name).unwrap());
            for (k, least) in [(10, 0.9), (50, 0.9), (200, 0.9), (500, 0.8)] {
                assert!(
                    ranking.precision(k, |(class, _)| *class == Fixed) >= least,
                    "{name} at {k}"
                );
            }
            assert!(ranking.precision(500, |(class, _)| class.is_drawn()) < 0.01);
        }
    }
}

#[test]
fn most_null_pairs_pass_among_the_seen_and_none_among_all_candidates() {
    let null = Null as usize;
    for study in STUDIES.iter() {
        let found = study.rejections(&study.drawn_pairs().unwrap()).unwrap();
        assert!(found.over_seen[null] > found.seen[null] / 2);
        assert_eq!(
            [found.over_candidates[null], found.bonferroni[null]],
            [0, 0]
        );
        // The weighted procedure spends more of its level, so it does err now and then.
        assert!(found.weighted[null] <= found.seen[null] / 1_000);
        // The topical pairs are associated, but one sighting cannot show it.
        assert!(found.weighted[Topical as usize] <= found.seen[Topical as usize] / 100);
    }
}

#[test]
fn weighting_finds_more_fixed_phrases_and_few_null_pairs() {
    let [fixed, null] = [Fixed, Null].map(|class| class as usize);
    for study in STUDIES.iter() {
        let found = study.rejections(&study.corpus.bigrams()).unwrap();
        assert!(found.over_seen[null] > found.seen[null] / 2);
        assert!(found.weighted[fixed] > found.over_candidates[fixed]);
        assert!(found.over_candidates[fixed] > found.bonferroni[fixed]);
        assert!(found.bonferroni[fixed] > found.seen[fixed] / 2);
        assert!(found.weighted[null] < found.weighted.iter().sum::<usize>() / 20);
    }
}

#[test]
fn keyness_beats_textrank_which_tracks_frequency() {
    for study in STUDIES.iter() {
        for (sector, keyness) in study.keyness().unwrap().iter().enumerate() {
            // Seven key words of energy filings come from their own template, not their nouns.
            let least = if SECTORS[sector].0 == "energy" {
                0.7
            } else {
                0.9
            };
            assert!(keyness.g2 > least && keyness.log_ratio > least && keyness.frequency < 0.2);

            let textrank = study.textrank(sector).unwrap();
            assert!(keyness.g2 > 2.0 * textrank.precision);
            let [weak, usual, strong] = textrank.spearman;
            assert!(weak < usual && usual < strong && usual > 0.7);
            assert!(textrank.steps <= 176);
        }
    }
}

#[test]
fn within_documents_keeps_the_compounds_and_drops_the_topical_pairs() {
    let mut false_within = 0;
    for seed in 0..3 {
        let [pooled, within] = study::topics::pooled_and_within_documents(seed).unwrap();
        assert!(pooled.topical >= 100, "{pooled:?}");
        assert!(within.compounds >= 5, "{within:?}");
        false_within += within.topical + within.null;
    }
    assert!(false_within <= 1);
}
