//! Every statistic against the 640-bit oracle. With `--nocapture` this prints the worst errors.
//!
//! `COLLOCATE_TABLES` may name one more file of the oracle's tables to check.

mod common;

use std::{collections::BTreeMap, env, fs};

use collocate::{
    Alternative, Hypergeometric, Table2x2, Test,
    score::{G2, PearsonX2, Pmi, TScore},
};
use common::{Row, real_data, relative_error, rows, table};

fn oracle_rows() -> Vec<Row> {
    let mut all = rows(include_str!("data/tables.tsv"));
    all.extend(rows(include_str!("data/tables_seed2.tsv")));
    all.extend(rows(include_str!("data/edges.tsv")));
    if let Some(path) = env::var_os("COLLOCATE_TABLES") {
        all.extend(rows(&fs::read_to_string(path).unwrap()));
    }
    all
}

/// The error of a logarithm: relative, or absolute below 1.
fn ln_error(got: f64, want: f64) -> f64 {
    assert!(got <= 0.0 && got.is_finite(), "{got} for {want}");
    (got - want).abs() / want.abs().max(1.0)
}

/// The relative error of ln p where p > ½, down to the least normal float.
fn near_one_error(got: f64, want: f64) -> f64 {
    if want < 0.5f64.ln() || (want.abs() < f64::MIN_POSITIVE && got.abs() < f64::MIN_POSITIVE) {
        return 0.0;
    }
    relative_error(got, want)
}

/// The relative error of a score. Where the oracle has 0/0, the crate's conventions apply instead.
fn score_error(got: f64, want: f64) -> f64 {
    if want.is_nan() && got == 0.0 {
        0.0
    } else {
        relative_error(got, want)
    }
}

/// A heading, the oracle's column, our value, how to compare them, and the tolerance.
type Check = (
    &'static str,
    &'static str,
    fn(Table2x2) -> f64,
    fn(f64, f64) -> f64,
    f64,
);

fn check(checks: &[Check]) {
    let mut worst: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    let mut failures = Vec::new();
    for row in oracle_rows() {
        let errors = worst
            .entry(row.get("regime"))
            .or_insert(vec![0.0; checks.len()]);
        for (&(name, column, ours, compare, tolerance), worst) in checks.iter().zip(errors) {
            let (got, want) = (ours(row.table()), row.get(column));
            let error = compare(got, want);
            *worst = worst.max(error);
            if error > tolerance {
                failures.push(format!(
                    "{name} of {:?}: {got:e}, not {want:e}",
                    row.table()
                ));
            }
        }
    }
    let headings: String = checks
        .iter()
        .map(|check| format!(" {} |", check.0))
        .collect();
    let mut report = format!(
        "\n| regime |{headings}\n|---|{}\n",
        "---:|".repeat(checks.len())
    );
    for (regime, errors) in worst {
        let cells: String = errors
            .iter()
            .map(|error| format!(" {error:.1e} |"))
            .collect();
        report += &format!("| {regime} |{cells}\n");
    }
    println!("{report}");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn exact_tests_match_the_oracle() {
    let pmf = |t: Table2x2| Hypergeometric::new(t.margins()).unwrap().ln_pmf(t.joint());
    let upper = |t: Table2x2| t.fisher(Alternative::Greater).ln();
    let lower = |t: Table2x2| t.fisher(Alternative::Less).ln();
    let both = |t: Table2x2| t.fisher(Alternative::TwoSided).ln();
    check(&[
        ("P(a)", "ln_pmf", pmf, ln_error, 1e-13),
        ("greater", "ln_upper", upper, ln_error, 1e-13),
        ("less", "ln_lower", lower, ln_error, 1e-13),
        ("two-sided", "ln_two_sided", both, ln_error, 1e-13),
        ("greater, p > ½", "ln_upper", upper, near_one_error, 1e-11),
        ("less, p > ½", "ln_lower", lower, near_one_error, 1e-11),
    ]);
}

#[test]
fn scores_and_other_tests_match_the_oracle() {
    let mid_p = |t: Table2x2| t.test(Test::MidP, Alternative::Greater).ln();
    let g2_test = |t: Table2x2| t.test(Test::G2, Alternative::TwoSided).ln();
    check(&[
        ("G²", "g2", |t| t.score(G2), score_error, 1e-13),
        ("X²", "x2", |t| t.score(PearsonX2), score_error, 1e-13),
        ("PMI", "pmi", |t| t.score(Pmi), score_error, 1e-13),
        ("t", "t", |t| t.score(TScore), score_error, 1e-13),
        ("mid-p", "ln_mid_upper", mid_p, ln_error, 1e-13),
        ("G² test", "ln_chi2_sf_g2", g2_test, relative_error, 1e-13),
    ]);
}

#[test]
fn odds_ratios_match_the_oracle() {
    let mut worst = 0.0f64;
    for row in [
        include_str!("data/oddsratio.tsv"),
        include_str!("data/oddsratio_seed2.tsv"),
    ]
    .into_iter()
    .flat_map(rows)
    {
        let (low, high) = row.table().odds_ratio_interval(0.95).unwrap().into_inner();
        let estimate = row.table().conditional_odds_ratio();
        for (column, got) in [("cmle", estimate), ("lower95", low), ("upper95", high)] {
            let error = relative_error(got, row.get(column));
            assert!(error < 1e-14, "{column} is {got} for {row:?}");
            worst = worst.max(error);
        }
    }
    println!("\nworst error of an odds ratio: {worst:.1e}");
}

#[test]
fn tables_reported_against_other_libraries_are_right() {
    for row in rows(include_str!("data/reported.tsv")) {
        let (table, want) = (row.table(), row.get("ln_right"));
        let got = match row.text("quantity") {
            "upper" => table.fisher(Alternative::Greater).ln(),
            "lower" => table.fisher(Alternative::Less).ln(),
            "two_sided" => table.fisher(Alternative::TwoSided).ln(),
            "pmf" => Hypergeometric::new(table.margins())
                .unwrap()
                .ln_pmf(table.joint()),
            "x2_p" => table.test(Test::X2, Alternative::TwoSided).ln(),
            other => panic!("unknown quantity {other}"),
        };
        assert!(
            ln_error(got, want) < 1e-13 && near_one_error(got, want) < 1e-11,
            "{got} for {row:?}"
        );
    }
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn real_counts_match_their_reference_values() {
    let check = |row: &Row, table: Table2x2| {
        for (column, alternative) in [
            ("ref_ln_p_greater", Alternative::Greater),
            ("ref_ln_p_less", Alternative::Less),
            ("ref_ln_p_two", Alternative::TwoSided),
        ] {
            let got = table.fisher(alternative).ln();
            assert!(
                ln_error(got, row.get(column)) < 1e-13,
                "{column} is {got} for {row:?}"
            );
        }
    };
    for row in rows(&real_data("peers/pairs.tsv")) {
        let [a, r, c, n]: [u64; 4] = ["a", "r", "c", "N"].map(|column| row.get(column));
        check(&row, table([a, r - a, c - a, n + a - r - c]));
    }
    for row in rows(&real_data("peers/keyness.tsv")) {
        let [a, target, b, reference]: [u64; 4] =
            ["a", "N_T", "b", "N_R"].map(|column| row.get(column));
        check(&row, table([a, target - a, b, reference - b]));
    }
}
