//! The crate's one error type.

use alloc::{
    format,
    string::{String, ToString},
};

/// A [`Result`](core::result::Result) whose error is [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why an input was refused. Each variant carries the offending values.
///
/// Counts are kept as text, since they may be of any integer or float type.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message names its fields")]
pub enum Error {
    /// A count is negative, not finite, or past the limit of its type.
    #[error("{name} is {value}, but a count must be {expected}")]
    InvalidCount {
        name: &'static str,
        value: String,
        expected: &'static str,
    },

    /// Counts contradict each other: a part is larger than its whole.
    #[error("impossible table: {part} ({part_value}) exceeds {whole} ({whole_value})")]
    ImpossibleTable {
        part: &'static str,
        part_value: String,
        whole: &'static str,
        whole_value: String,
    },

    /// Rows of counts disagree on a total that they share.
    #[error("{name} is given as both {one} and {other}")]
    Contradiction { name: String, one: u64, other: u64 },

    /// A parameter, such as a level, a damping or a window, is outside its range.
    #[error("{name} is {}, but must be {expected}", typed(.value))]
    OutOfRange {
        name: &'static str,
        value: f64,
        expected: &'static str,
    },

    /// One entry of a list, such as a p-value or an edge's weight, is outside its range.
    #[error("{name} at index {index} is {}, but must be {expected}", typed(.value))]
    InvalidEntry {
        name: &'static str,
        index: usize,
        value: f64,
        expected: &'static str,
    },

    /// A list has the wrong length.
    #[error("{name} has {found} entries, but needs {expected}")]
    WrongLength {
        name: &'static str,
        found: usize,
        expected: usize,
    },

    /// An input is past a documented limit.
    #[error("{name} is {size}, past the limit of {limit}")]
    TooLarge {
        name: &'static str,
        size: u128,
        limit: u128,
    },

    /// A family of hypotheses is smaller than the list of its members.
    #[error("a family of {size} cannot hold the {listed} tests that are listed")]
    FamilyTooSmall { size: u128, listed: usize },

    /// A correction that has no valid weighted form was applied to a weighted family.
    #[error(
        "{correction} is not valid on a weighted family; \
         use Bonferroni, Holm, Benjamini-Hochberg or Benjamini-Yekutieli"
    )]
    CannotWeight { correction: &'static str },

    /// A name from a configuration, such as a score's, is not known.
    #[error("unknown {kind} {name:?}; the choices are {choices}")]
    UnknownName {
        kind: &'static str,
        name: String,
        choices: String,
    },

    /// An edge names a node that the graph does not have.
    #[error("edge {edge} names node {node}, but the graph has {nodes} nodes")]
    NodeOutOfRange {
        edge: usize,
        node: i128,
        nodes: usize,
    },

    /// Weights that should form a distribution are all zero.
    #[error("{name} has no mass: all of its weights are 0")]
    NoMass { name: &'static str },

    /// PageRank used up its passes before it could certify the tolerance.
    #[error(
        "after {passes} passes the error bound is {bound:e}, above the tolerance {tolerance:e}"
    )]
    NotConverged {
        passes: usize,
        bound: f64,
        tolerance: f64,
    },

    /// Rounding keeps PageRank from certifying the tolerance.
    #[error("the tolerance {tolerance:e} is below {floor:e}, the least that rounding allows here")]
    ToleranceUnreachable { tolerance: f64, floor: f64 },

    /// A phrase or a node given by the caller cannot be used.
    #[error("the phrase {phrase} {problem}")]
    InvalidPhrase {
        phrase: String,
        problem: &'static str,
    },

    /// The tables can be ranked, but they lack something that a valid test needs.
    #[error("these tables cannot be tested: {cause}; {remedy}")]
    CannotTest { cause: String, remedy: &'static str },

    /// Two inputs were counted or read in different ways, so their counts do not mean the same.
    #[error("the two sides differ in {name}: {one} against {other}")]
    Incompatible {
        name: &'static str,
        one: String,
        other: String,
    },
}

/// [`Error::OutOfRange`] unless the parameter `is_valid`.
#[inline]
pub(crate) fn require(
    is_valid: bool,
    name: &'static str,
    value: f64,
    expected: &'static str,
) -> Result<()> {
    if is_valid {
        Ok(())
    } else {
        Err(Error::OutOfRange {
            name,
            value,
            expected,
        })
    }
}

/// Checks a level or a confidence.
pub(crate) fn require_share(name: &'static str, share: f64) -> Result<()> {
    require(
        share > 0.0 && share < 1.0,
        name,
        share,
        "above 0 and below 1",
    )
}

/// Refuses a size past its stated limit.
pub(crate) fn require_at_most(name: &'static str, size: u128, limit: u128) -> Result<()> {
    if size > limit {
        return Err(Error::TooLarge { name, size, limit });
    }
    Ok(())
}

/// A number as it was probably typed: 3 and not 3.0, 1e300 and not its 301 digits.
fn typed(number: &f64) -> String {
    format!("{number:?}").trim_end_matches(".0").into()
}

/// The [`Error::ImpossibleTable`] of a `part` that is larger than its `whole`.
pub(crate) fn exceeds(
    part: &'static str,
    part_value: impl ToString,
    whole: &'static str,
    whole_value: impl ToString,
) -> Error {
    Error::ImpossibleTable {
        part,
        part_value: part_value.to_string(),
        whole,
        whole_value: whole_value.to_string(),
    }
}
