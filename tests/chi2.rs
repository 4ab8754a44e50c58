//! The χ² tail against mpmath.

use collocate::{PValue, chi2_tail};

#[test]
fn the_tail_matches_mpmath() {
    for line in include_str!("data/chi2.tsv").lines().skip(1) {
        let row: Vec<f64> = line.split('\t').map(|x| x.parse().unwrap()).collect();
        let (got, want) = (chi2_tail(row[0], row[1]).unwrap().ln(), row[2]);
        assert!((got - want).abs() < 1e-13 * (1.0 - want), "{line}: {got}");
    }
}

#[test]
fn the_ends_are_exact_and_bad_arguments_are_named() {
    assert_eq!(chi2_tail(0.0, 3.0), Ok(PValue::ONE));
    assert_eq!(chi2_tail(f64::INFINITY, 3.0), Ok(PValue::ZERO));
    let message = |statistic, df| chi2_tail(statistic, df).unwrap_err().to_string();
    assert!(message(-1.0, 3.0).contains("statistic is -1"));
    assert!(message(f64::NAN, 3.0).contains("statistic is NaN"));
    assert!(message(1.0, 0.0).contains("degrees of freedom is 0"));
    assert!(message(1.0, f64::NAN).contains("degrees of freedom is NaN"));
}
