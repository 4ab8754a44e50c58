//! `Strata` against exact fractions, R's `mantelhaen.test` and statsmodels.

use std::{collections::BTreeMap, env, fs, iter};

use approx::assert_relative_eq;
use collocate::Alternative::{self, Greater, Less, TwoSided};
use collocate::{Error, PValue, Strata, Table2x2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Deserialize;

const SIDES: [Alternative; 3] = [Greater, Less, TwoSided];

#[derive(Deserialize)]
struct Case {
    kind: String,
    tables: Vec<[u64; 5]>,
    exact: [f64; 3],
    r: Option<[f64; 12]>,
    statsmodels: Option<[f64; 5]>,
}

/// The stored cases, or those in the file that COLLOCATE_STRATA names.
fn cases() -> Vec<Case> {
    let path = env::var("COLLOCATE_STRATA").unwrap_or("tests/data/strata.jsonl".into());
    let text = fs::read_to_string(path).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Each row is a number of copies and four cells.
fn stack(rows: &[[u64; 5]]) -> Strata {
    let copies = |&[n, a, b, c, d]: &[u64; 5]| {
        iter::repeat_n(Table2x2::from_cells([[a, b], [c, d]]).unwrap(), n as usize)
    };
    Strata::new(rows.iter().flat_map(copies)).unwrap()
}

fn error(got: f64, want: f64) -> f64 {
    (got - want).abs() / want.abs().max(1.0)
}

#[test]
fn the_exact_test_matches_exact_fractions() {
    let mut worst = BTreeMap::new();
    for case in cases() {
        let strata = stack(&case.tables);
        for (side, want) in SIDES.into_iter().zip(case.exact) {
            let got = strata.exact_test(side).unwrap().ln();
            assert!(
                error(got, want) < 1e-12,
                "{side:?} {:?}: {got}, not {want}",
                case.tables
            );
            let entry = worst.entry(case.kind.clone()).or_insert(0.0);
            *entry = error(got, want).max(*entry);
        }
    }
    worst
        .iter()
        .for_each(|(kind, error)| println!("{kind}: {error:.1e}"));
}

#[test]
fn every_result_matches_r_and_statsmodels() {
    let mut compared = 0;
    for case in cases() {
        let (Some(r), Some(statsmodels)) = (case.r, case.statsmodels) else {
            continue;
        };
        let strata = stack(&case.tables);
        let (low, high) = strata.odds_ratio_interval(0.95).unwrap().into_inner();
        let odds = [strata.odds_ratio(), low, high];
        let tests = [
            SIDES.map(|side| strata.exact_test(side).unwrap().to_f64()),
            SIDES.map(|side| strata.cmh_test(side).to_f64()),
            SIDES.map(|side| strata.corrected_cmh_test(side).to_f64()),
            odds,
        ];
        for (got, want) in tests.concat().into_iter().zip(r) {
            assert_relative_eq!(got, want, epsilon = 0.0, max_relative = 1e-11);
        }
        let tests = [tests[1][2], strata.homogeneity_test().to_f64()];
        // statsmodels takes 1 − cdf, so its small p-values have only absolute accuracy.
        for (got, want) in tests.into_iter().chain(odds).zip(statsmodels) {
            assert_relative_eq!(got, want, epsilon = 1e-15, max_relative = 1e-9);
        }
        compared += 1;
    }
    assert!(compared >= 20);
}

/// A table with one draw from 2⁶² moves the sum with a chance of 2⁻⁶², so Fisher's test on the other
/// table is the answer, at sizes that no convolution reaches.
#[test]
fn a_negligible_stratum_leaves_fishers_test() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..600 {
        let bits = [12, 20, 30, 40, 61][round % 5];
        let [b, c, d] = [(); 3].map(|()| rng.random_range(1u64 << (bits - 3)..1 << bits));
        let independent = (u128::from(b) * u128::from(c) / u128::from(d)).min(1 << 62) as u64;
        let a = independent + (rng.random_range(0..1u64 << bits) >> rng.random_range(0..bits));
        let (table, strata) = (
            Table2x2::from_cells([[a, b], [c, d]]).unwrap(),
            stack(&[[1, a, b, c, d], [1, 0, 1, 1, 1 << 62]]),
        );
        // Near the top of so flat a law, neighbours are tied to within rounding.
        let is_at_top = bits > 30 && a - independent < 1 << (bits - 30);
        for side in &SIDES[..if is_at_top { 2 } else { 3 }] {
            let (got, want) = (
                strata.exact_test(*side).unwrap().ln(),
                table.fisher(*side).ln(),
            );
            assert!(
                error(got, want) < 1e-12,
                "{side:?} {table:?}: {got}, not {want}"
            );
        }
    }
}

/// The sum is symmetric with a standard deviation of 1.6e6. Its kurtosis is negligible, so the normal
/// law with a continuity correction is right to about 1e-12.
#[test]
fn ten_thousand_huge_tables_follow_the_normal_law() {
    const CELL: u64 = 1_000_000_000;
    let strata = stack(&[[10_000, CELL + 300, CELL - 300, CELL - 300, CELL + 300]]);
    for side in [Greater, TwoSided] {
        let (got, want) = (
            strata.exact_test(side).unwrap(),
            strata.corrected_cmh_test(side),
        );
        assert!(
            error(got.ln(), want.ln()) < 1e-12,
            "{side:?}: {} {}",
            got.ln(),
            want.ln()
        );
    }
}

#[test]
fn counts_of_any_size_give_consistent_results() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..1_500 {
        let count = rng.random_range(2..7);
        let mut cell = || rng.random::<u64>() >> 2 >> rng.random_range(0..64);
        let rows: Vec<_> = (0..count)
            .map(|_| [1, cell(), cell(), cell(), cell()])
            .collect();
        let strata = stack(&rows);
        let [greater, less, both] = SIDES.map(|side| strata.exact_test(side).unwrap());
        let least = greater.min(less).ln();
        assert!(
            least.is_finite() && greater.to_f64() + less.to_f64() > 1.0 - 1e-12,
            "{rows:?}"
        );
        assert!(both.ln() >= least - 1e-12 * (1.0 - least), "{rows:?}");
        assert!(
            both.ln() <= least + 4.0 - 1e-12 * least || least > -50.0,
            "{rows:?}"
        );
        assert!(strata.homogeneity_test().ln().is_finite(), "{rows:?}");
    }
    // The joint counts add up to more than a u64 holds, and each table is the most extreme one.
    let half = u64::MAX / 2;
    let single = Table2x2::from_cells([[half, 0], [0, half]])
        .unwrap()
        .fisher(Greater);
    let all = stack(&[[5, half, 0, 0, half]]).exact_test(Greater).unwrap();
    assert!(error(all.ln(), 5.0 * single.ln()) < 1e-12);
}

#[test]
fn tables_without_evidence_change_nothing() {
    let empty = [
        [1, 0, 0, 0, 0],
        [1, 1, 0, 0, 0],
        [1, 3, 4, 0, 0],
        [1, 0, 4, 0, 9],
    ];
    assert_eq!(
        stack(&[&empty[..], &[[2, 3, 1, 1, 3]]].concat()),
        stack(&[[2, 3, 1, 1, 3]])
    );
    for strata in [stack(&[]), stack(&empty)] {
        for side in SIDES {
            assert_eq!(strata.exact_test(side), Ok(PValue::ONE));
            assert_eq!(strata.cmh_test(side), PValue::ONE);
        }
        assert!(strata.odds_ratio().is_nan());
        assert_eq!(strata.odds_ratio_interval(0.95), Ok(0.0..=f64::INFINITY));
        assert_eq!(strata.homogeneity_test(), PValue::ONE);
    }
    let extreme = stack(&[[3, 2, 0, 1, 5]]);
    assert_eq!(extreme.odds_ratio(), f64::INFINITY);
    assert_eq!(extreme.homogeneity_test(), PValue::ONE);
}

#[test]
fn bad_input_is_refused() {
    let many = stack(&[[(1 << 20) + 1, 1, 0, 0, 1]]);
    assert!(matches!(
        many.exact_test(Greater),
        Err(Error::TooLarge {
            limit: 1_048_576,
            ..
        })
    ));
    assert!(matches!(
        many.odds_ratio_interval(1.0),
        Err(Error::OutOfRange { .. })
    ));
    let endless = iter::repeat(Table2x2::from_cells([[0u32, 0], [0, 0]]).unwrap());
    assert!(matches!(Strata::new(endless), Err(Error::TooLarge { .. })));
}

#[test]
fn a_near_tie_that_cannot_be_decided_is_refused() {
    // The sums 0 and 1 differ in probability by about one part in 1e17.
    let big = 1 << 56;
    let strata = stack(&[[1, 0, 1, big + 1, big - 1], [1, 0, 1, 1, 1 << 62]]);
    let message = strata.exact_test(TwoSided).unwrap_err().to_string();
    assert!(
        message.contains("near tie") && message.contains("1099511627776"),
        "{message}"
    );
    assert!(strata.exact_test(Less).is_ok());
}
