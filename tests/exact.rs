//! The tests of one table: known values, whole-number arithmetic, symmetries and extreme counts.

mod common;

use approx::assert_relative_eq;
use collocate::{
    Alternative::{self, Greater, Less, TwoSided},
    Hypergeometric, Margins, PValue, Table2x2, Test,
};
use common::{any_table, count, seeded, table};
use proptest::prelude::*;

const SIDES: [Alternative; 3] = [Greater, Less, TwoSided];
const TESTS: [Test; 6] = [
    Test::Fisher,
    Test::MidP,
    Test::X2,
    Test::YatesX2,
    Test::G2,
    Test::WilliamsG2,
];

fn close(x: f64, y: f64) -> bool {
    x == y || (x - y).abs() <= 1e-13 * y.abs().max(1.0)
}

#[test]
fn word_counts_that_break_other_tools() {
    let p = |cells, test| table(cells).test(test, TwoSided);
    assert_eq!(
        format!("{:.3}", p([1, 100, 592, 1_275_865], Test::Fisher)),
        "0.0458"
    );
    assert_eq!(
        format!("{:.5}", p([5, 295, 295, 56_457], Test::Fisher)),
        "0.021787"
    );
    assert_eq!(p([100, 900, 5, 995], Test::X2).to_string(), "1.659e-21");
    for test in [Test::Fisher, Test::X2, Test::G2] {
        assert_eq!(p([100, 999_999_900, 100, 999_999_900], test), PValue::ONE);
    }
    assert_relative_eq!(
        p([1, 0, 0, 57_051], Test::Fisher).to_f64(),
        1.0 / 57_052.0,
        max_relative = 1e-14
    );
}

#[test]
fn an_empty_row_or_column_is_no_evidence() {
    for cells in [[3, 0, 0, 0], [0; 4], [0, 0, 4, 9], [7, 0, 1 << 60, 0]] {
        for (test, side) in TESTS
            .into_iter()
            .flat_map(|test| SIDES.map(|side| (test, side)))
        {
            let want = if test == Test::MidP && side != TwoSided {
                0.5
            } else {
                1.0
            };
            assert_eq!(table(cells).test(test, side).to_f64(), want);
        }
    }
}

#[test]
fn chi_squared_tests_match_mpmath() {
    // erfc √(statistic/2) to 40 digits.
    for (cells, test, two_sided) in [
        ([3, 97, 1, 199], Test::WilliamsG2, 0.10882282846345222),
        ([3, 97, 1, 199], Test::YatesX2, 0.21284889428283535),
        ([30, 70, 10, 90], Test::YatesX2, 0.0007829382178911192),
        ([30, 70, 10, 90], Test::X2, 0.0004069520174449589),
        ([30, 70, 10, 90], Test::G2, 0.0003162661143462803),
    ] {
        let p = |side| table(cells).test(test, side).to_f64();
        assert_relative_eq!(p(TwoSided), two_sided, max_relative = 1e-13);
        assert_relative_eq!(p(Greater), two_sided / 2.0, max_relative = 1e-13);
        assert_relative_eq!(p(Less), 1.0 - two_sided / 2.0, max_relative = 1e-13);
    }
}

/// Every table of up to 40 tokens, ties and all, against sums of binomial coefficients.
#[test]
fn small_tables_match_whole_number_arithmetic() {
    let choose = |n: u64, k: u64| (0..k).fold(1, |product, i| product * (n - i) / (i + 1));
    for total in 0..=40 {
        for (row, col) in (0..=total).flat_map(|row| (0..=total).map(move |col| (row, col))) {
            let margins = Margins { row, col, total };
            let law = Hypergeometric::new(margins).unwrap();
            let ways: Vec<_> = law
                .support()
                .map(|a| (a, choose(row, a) * choose(total - row, col - a)))
                .collect();
            let mean = |f: &dyn Fn(u64, u64) -> f64| {
                ways.iter().map(|&(x, w)| f(x, w) * w as f64).sum::<f64>()
                    / choose(total, col) as f64
            };
            assert!(close(mean(&|_, _| 1.0), 1.0));
            assert!(close(law.mean(), mean(&|x, _| x as f64)));
            assert!(close(
                law.variance(),
                mean(&|x, _| (x as f64 - law.mean()).powi(2))
            ));
            assert_eq!(law.mode(), ways.iter().max_by_key(|way| way.1).unwrap().0);
            for &(a, own) in &ways {
                let table = Table2x2::from_margins(a, margins).unwrap();
                let share = |keep: &dyn Fn(u64, u64) -> bool| mean(&|x, w| f64::from(keep(x, w)));
                let (upper, lower, point) = (
                    share(&|x, _| x >= a),
                    share(&|x, _| x <= a),
                    share(&|x, _| x == a),
                );
                for (got, want) in [
                    (law.ln_pmf(a), point),
                    (law.at_least(a).ln(), upper),
                    (law.at_most(a).ln(), lower),
                    (table.fisher(TwoSided).ln(), share(&|_, w| w <= own)),
                    (table.test(Test::MidP, Less).ln(), lower - point / 2.0),
                    (
                        table.test(Test::MidP, TwoSided).ln(),
                        2.0 * upper.min(lower) - point,
                    ),
                ] {
                    assert!(close(got, want.ln()), "{table:?}: {got}, not {}", want.ln());
                }
            }
        }
    }
}

#[test]
fn counts_outside_the_support_have_no_mass() {
    let law = Hypergeometric::new(Margins {
        row: 8,
        col: 7,
        total: 10,
    })
    .unwrap();
    assert_eq!(law.support(), 5..=7);
    assert_eq!(
        [4, 8, u64::MAX].map(|a| law.ln_pmf(a)),
        [f64::NEG_INFINITY; 3]
    );
    assert_eq!(
        (law.at_least(0), law.at_least(u64::MAX)),
        (PValue::ONE, PValue::ZERO)
    );
    assert_eq!(
        (law.at_most(4), law.at_most(u64::MAX)),
        (PValue::ZERO, PValue::ONE)
    );
}

#[test]
fn bad_input_is_refused_by_name() {
    let error = Hypergeometric::new(Margins {
        row: 11,
        col: 7,
        total: 10,
    })
    .unwrap_err();
    assert!(error.to_string().contains("the row total (11)"), "{error}");
    assert!(
        Hypergeometric::new(Margins {
            row: -1,
            col: 7,
            total: 10
        })
        .is_err()
    );
    for confidence in [0.0, 1.0, 95.0, f64::NAN] {
        let error = table([3, 1, 1, 3])
            .odds_ratio_interval(confidence)
            .unwrap_err();
        assert!(
            error
                .to_string()
                .starts_with(&format!("the confidence is {confidence}"))
        );
    }
}

/// With cells this large the estimate is the sample's odds ratio and the interval is Woolf's.
#[test]
fn huge_counts_reach_the_asymptotic_odds_ratio() {
    for scale in [1e12f64, 1e15, 1e18] {
        let huge = table([5, 1, 2, 3].map(|cell| cell * scale as u64));
        let reach = 1.959_963_984_540_054 * ((0.2 + 1.0 + 0.5 + 1.0 / 3.0) / scale).sqrt();
        let (low, high) = huge.odds_ratio_interval(0.95).unwrap().into_inner();
        assert_relative_eq!(huge.conditional_odds_ratio(), 7.5, max_relative = 1e-11);
        assert_relative_eq!(low, 7.5 * (-reach).exp(), max_relative = 1e-11);
        assert_relative_eq!(high, 7.5 * reach.exp(), max_relative = 1e-11);
    }
}

/// Tables whose total is the largest allowed.
fn full_table() -> impl Strategy<Value = Table2x2> {
    ([count(62), count(62), count(63)], 0..4usize).prop_map(|([a, b, c], turn)| {
        let mut cells = [a, b, c, u64::MAX - a - b - c];
        cells.rotate_left(turn);
        table(cells)
    })
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn p_values_agree_with_each_other(t in prop_oneof![any_table(), full_table()]) {
        let [[a, b], [c, d]] = t.cells();
        let flipped = table([b, a, d, c]);
        for test in TESTS {
            for (side, other) in SIDES.into_iter().zip([Less, Greater, TwoSided]) {
                let p = t.test(test, side).ln();
                prop_assert!(p.is_finite() && p <= 0.0);
                prop_assert!(close(t.transpose().test(test, side).ln(), p));
                prop_assert!(close(flipped.test(test, other).ln(), p));
            }
        }
        let law = Hypergeometric::new(t.margins()).unwrap();
        let [upper, lower, both] = SIDES.map(|side| t.fisher(side).ln());
        prop_assert!(close(upper.exp() + lower.exp(), 1.0 + law.ln_pmf(a).exp()));
        prop_assert!(both >= upper.min(lower) || close(both, upper.min(lower)));
        prop_assert!(law.support().contains(&law.mode()) && law.variance() <= law.mean() * 1.000_001);
    }

    #[test]
    fn the_interval_holds_the_estimate_and_inverts_the_test(
        t in prop_oneof![any_table(), full_table()],
        confidence in prop::sample::select(&[1e-300, 0.5, 0.95, 1.0 - f64::EPSILON][..]),
    ) {
        let (low, high) = t.odds_ratio_interval(confidence).unwrap().into_inner();
        let estimate = t.conditional_odds_ratio();
        prop_assert!(0.0 <= low && low <= high);
        prop_assert!(estimate.is_nan() || (low * (1.0 - 1e-12)..=high * (1.0 + 1e-12)).contains(&estimate));
        let tail = (1.0 - confidence) / 2.0;
        for (side, beyond) in [(Greater, low), (Less, 1.0 / high)] {
            prop_assert!(close(beyond, 1.0) || (t.fisher(side).to_f64() < tail) == (beyond > 1.0));
        }
    }
}

/// Totals just under 1,024 stretch the table of inverse factorials to both ends of a float's range.
/// The point probabilities come from another method, log-factorials in fixed point.
#[test]
fn the_largest_tabulated_totals_match_sums_of_point_probabilities() {
    let sizes = [0, 1, 2, 9, 130, 256, 511, 512, 700, 1_014, 1_022];
    for (row, col) in sizes
        .into_iter()
        .flat_map(|row| sizes.map(|col| (row, col)))
    {
        for total in [1_022, 1_023] {
            let margins = Margins { row, col, total };
            let law = Hypergeometric::new(margins).unwrap();
            let masses: Vec<_> = law.support().map(|a| (a, law.ln_pmf(a))).collect();
            for &(a, own) in &masses {
                let table = Table2x2::from_margins(a, margins).unwrap();
                let check = |side, counts: &dyn Fn(u64, f64) -> bool| {
                    let terms = masses.iter().filter(|&&(x, ln)| counts(x, ln));
                    let want = terms.map(|(_, ln)| ln.exp()).sum::<f64>().ln();
                    let error = (table.fisher(side).ln() - want).abs();
                    assert!(
                        error < 4e-15 * (1.0 - want),
                        "{table:?} {side:?}: {error:e}"
                    );
                };
                check(Alternative::Greater, &|x, _| x >= a);
                check(Alternative::Less, &|x, _| x <= a);
                check(Alternative::TwoSided, &|_, ln| ln <= own + 1e-12);
            }
        }
    }
}
