//! How surprising is one table, or a stack of strata? Significance tests, the laws behind them, and
//! their exact sizes.

mod beta;
mod fisher;
mod gamma;
mod hypergeometric;
mod independence;
mod integral;
mod mass;
mod noncentral;
mod odds_ratio;
mod outcome;
mod region;
mod scan;
mod small;
mod strata;
mod tail;
mod tie;
mod two_sided;
mod unseen;

pub(crate) use beta::binomial_odds_lower_bound;
pub use fisher::Alternative;
pub use gamma::chi2_tail;
#[cfg(feature = "text")]
pub(crate) use gamma::ln_poisson_upper_tail;
pub use hypergeometric::Hypergeometric;
pub use independence::Test;
pub(crate) use mass::ln_mass_lower_bound;
pub use region::RejectionRegion;
pub use strata::Strata;
