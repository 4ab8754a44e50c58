//! The upper tail of a sum of residuals, each of which is included on its own with one probability.
//!
//! The tail is Barndorff-Nielsen's r* form of the saddlepoint approximation. See Butler (2007),
//! *Saddlepoint Approximations with Applications*, Cambridge University Press, chapter 1.

use alloc::vec::Vec;

use crate::math::{self, quick};

/// A residual, and how many documents have it. That number need not be whole.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub(super) residual: f64,
    pub(super) documents: f64,
}

/// Where the sum moves in steps, the part of the observed step's probability that the tail holds.
///
/// Steps are sharp only in the worst case, which needs 1. Unequal lengths blur them, and then ½ is
/// right. With 0.6, the tail was at least two thirds of the true one in every case enumerated.
const SHARE_OF_STEP: f64 = 0.6;

/// ln P(S − E\[S\] ≥ `excess`), where S is the sum of the residuals that are included, each with
/// the probability `share`.
///
/// `saddlepoint` is where the search starts if it is positive, and is left at where it ended.
pub(super) fn ln_tail(terms: &[Term], share: f64, excess: f64, saddlepoint: &mut f64) -> f64 {
    // Enough for bisection alone. About four steps are usual.
    const MOST_STEPS: usize = 60;

    let (mut squares, mut cubes, mut largest) = (0.0, 0.0, 0.0);
    for term in terms {
        let (size, r) = (term.residual.abs(), term.residual);
        squares += term.documents * r * r;
        cubes += term.documents * r * r * size;
        largest += term.documents * (r.max(0.0) - share * r);
    }
    let (excess, variance) = (excess.min(largest), squares * share * (1.0 - share));
    // Within a hundredth of a standard deviation, r* is 0/0 and the tail is no evidence anyway.
    if !(variance > 0.0 && excess > 0.01 * math::sqrt(variance)) {
        return 0.0;
    }

    // Solve K′(s) = excess by Newton's method, from the root for a Poisson sum of equal steps.
    let guess = || quick::ln_1p(excess * cubes / (squares * variance)) * squares / cubes;
    let mut s = if *saddlepoint > 0.0 {
        *saddlepoint
    } else {
        guess()
    };
    let (mut low, mut high) = (0.0, f64::INFINITY);
    let mut tilted = Tilted::new(terms, share, s);
    for _ in 0..MOST_STEPS {
        let gap = excess - tilted.mean;
        // What is left changes the tail by about 1%.
        if gap * gap <= 1e-4 * tilted.variance && (gap * s).abs() < 0.05 {
            break;
        }
        *(if gap > 0.0 { &mut low } else { &mut high }) = s;
        let newton = (s + gap / tilted.variance).min(3.0 * s);
        s = if low < newton && newton < high {
            newton
        } else {
            (0.5 * (low + high)).min(3.0 * s)
        };
        tilted = Tilted::new(terms, share, s);
    }
    *saddlepoint = s;

    let ln_chernoff = (cumulant(terms, share, s) - s * excess).min(0.0);
    // The usual correction for a lattice, with the size of the residuals still in doubt as its step.
    let step = s * tilted.cubes / tilted.variance;
    let u = s * math::sqrt(tilted.variance) / (step * (SHARE_OF_STEP + 1.0 / math::exp_m1(step)));
    let w = math::sqrt(-2.0 * ln_chernoff);
    let z = w + math::ln(u / w) / w;
    if z.is_finite() {
        math::ln_normal_tail(z * z.abs()).min(ln_chernoff)
    } else {
        ln_chernoff
    }
}

/// The moments of S − E\[S\] when each outcome's probability is multiplied by e^(sS).
struct Tilted {
    /// K′(s).
    mean: f64,
    /// K″(s).
    variance: f64,
    /// The sum of each term's variance times the size of its residual.
    cubes: f64,
}

impl Tilted {
    fn new(terms: &[Term], share: f64, s: f64) -> Self {
        let (mut mean, mut variance, mut cubes) = (0.0, 0.0, 0.0);
        for term in terms {
            let r = term.residual;
            let [included, excluded] = odds(share, s * r);
            let scale = 1.0 / (included + excluded);
            let own_variance = term.documents * r * r * included * excluded * scale * scale;
            mean += term.documents * r * (included * scale - share);
            variance += own_variance;
            cubes += own_variance * r.abs();
        }
        Self {
            mean,
            variance,
            cubes,
        }
    }
}

/// K(s) = ln E\[e^(s(S − E\[S\]))\].
fn cumulant(terms: &[Term], share: f64, s: f64) -> f64 {
    let of_term = |term: &Term| {
        let x = s * term.residual;
        let [included, excluded] = odds(share, x);
        term.documents * (x.max(0.0) + quick::ln(included + excluded) - share * x)
    };
    terms.iter().map(of_term).sum()
}

/// `share`·eˣ and 1 − `share`, both divided by eˣ if x is positive, so that neither overflows.
#[inline(always)]
fn odds(share: f64, x: f64) -> [f64; 2] {
    let small = quick::exp((-x.abs()).max(quick::EXP_FLOOR));
    let [included, excluded] = if x > 0.0 { [1.0, small] } else { [small, 1.0] };
    [share * included, (1.0 - share) * excluded]
}

/// Replaces the terms whose residuals are negative and slight with one term of the same variance.
/// For a rare word, that is every document that lacks it.
pub(super) fn merge_slight_terms(terms: &mut Vec<Term>) {
    let positive = terms.iter().map(|term| term.residual).filter(|&r| r > 0.0);
    // At a fiftieth of the smallest positive residual, only the variance matters.
    let slight = -0.02 * positive.fold(f64::INFINITY, f64::min)..0.0;
    let (mut squares, mut documents) = (0.0, 0.0);
    terms.retain(|term| {
        let is_slight = slight.contains(&term.residual);
        if is_slight {
            squares += term.documents * term.residual * term.residual;
            documents += term.documents;
        }
        !is_slight
    });
    if documents > 0.0 {
        terms.push(Term {
            residual: -math::sqrt(squares / documents),
            documents,
        });
    }
}
