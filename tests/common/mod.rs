//! What the test files share: reading tables of reference values, and comparing numbers.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::collections::{BTreeMap, HashMap};
use std::{env, fmt::Debug, fs, path::PathBuf, str::FromStr};

use collocate::Table2x2;
use proptest::{prelude::*, test_runner::RngSeed};

/// One row of a tab-separated file, by column name.
#[derive(Debug)]
pub struct Row(HashMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub fn get<T: FromStr<Err: Debug>>(&self, column: &str) -> T {
        self.text(column).parse().unwrap()
    }

    /// The table in the columns `a`, `b`, `c` and `d`.
    pub fn table(&self) -> Table2x2 {
        table(["a", "b", "c", "d"].map(|column| self.get(column)))
    }
}

pub fn rows(tsv: &str) -> Vec<Row> {
    let mut lines = tsv.lines().map(|line| line.split('\t').map(String::from));
    let header: Vec<String> = lines.next().unwrap().collect();
    lines
        .map(|fields| Row(header.iter().cloned().zip(fields).collect()))
        .collect()
}

/// A file of real data, such as `corpora/en_melville_moby.txt`. Tests that call this are ignored
/// unless asked for.
pub fn real_data(name: &str) -> String {
    let folder = env::var_os("COLLOCATE_DATA").expect("COLLOCATE_DATA names the data folder");
    fs::read_to_string(PathBuf::from(folder).join(name)).unwrap()
}

pub fn table([a, b, c, d]: [u64; 4]) -> Table2x2 {
    Table2x2::from_cells([[a, b], [c, d]]).unwrap()
}

/// |got − want|/|want|; 0 where they are the same infinity or both NaN, and ∞ where only one is.
pub fn relative_error(got: f64, want: f64) -> f64 {
    if got == want || (got.is_nan() && want.is_nan()) {
        return 0.0;
    }
    let error = ((got - want) / want).abs();
    if error.is_nan() { f64::INFINITY } else { error }
}

/// Settings under which every run of a property tries the same cases.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Counts below 2^`bits` whose logarithms are spread evenly, zeros included.
pub fn count(bits: u32) -> impl Strategy<Value = u64> {
    (0..=bits, any::<u64>()).prop_map(|(bits, n)| n.checked_shr(64 - bits).unwrap_or(0))
}

/// Tables of all kinds: tiny with zero cells, word pairs with Zipf-like margins, and huge.
pub fn any_table() -> impl Strategy<Value = Table2x2> {
    prop_oneof![
        [count(3), count(3), count(3), count(3)].boxed(),
        [count(4), count(16), count(16), count(40)].boxed(),
        [count(20), count(20), count(20), count(20)].boxed(),
        [count(62), count(62), count(62), count(62)].boxed(),
    ]
    .prop_map(table)
}

/// Asserts that `got` is within `tolerance` of `want`, relative to the larger of |want| and `unit`.
#[track_caller]
pub fn assert_close(got: f64, want: f64, tolerance: f64, unit: f64, what: impl Debug) {
    let is_close = relative_error(got, want) <= tolerance || (got - want).abs() <= tolerance * unit;
    assert!(is_close, "{what:?}: got {got:e}, want {want:e}");
}

/// Sentences over a few small ids, so that words and pairs repeat.
pub fn any_sentences() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let word = prop_oneof![0..3u32, 0..12u32];
    prop::collection::vec(prop::collection::vec(word, 0..12), 0..25)
}

/// The cells of each pair's table, with margins summed from the pairs themselves.
pub fn naive_tables<A: Ord + Clone, B: Ord + Clone>(
    pairs: impl IntoIterator<Item = (A, B)>,
) -> BTreeMap<(A, B), Table2x2> {
    let pairs: Vec<_> = pairs.into_iter().collect();
    let cells = |(first, second): &(A, B)| {
        let count = |cell| {
            pairs
                .iter()
                .filter(|(x, y)| (x == first, y == second) == cell)
                .count() as u64
        };
        table([(true, true), (true, false), (false, true), (false, false)].map(count))
    };
    pairs
        .iter()
        .map(|pair| (pair.clone(), cells(pair)))
        .collect()
}

/// The sentences of `text`, in which `|` ends one.
pub fn sentences(text: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    text.split('|').map(str::split_whitespace)
}

/// A text of the real data, split as it was for the peers' figures.
pub fn peer_sentences(name: &str) -> Vec<Vec<String>> {
    let end = regex::Regex::new(r#"[.!?]+["”’»_)]*\s|\n\s*\n"#).unwrap();
    let word = regex::Regex::new(r"[^\W_]+(?:['’][^\W_]+)*").unwrap();
    let words = |segment: &str| {
        word.find_iter(&segment.to_lowercase())
            .map(|found| found.as_str().into())
            .collect()
    };
    end.split(&real_data(&format!("corpora/{name}.txt")))
        .map(words)
        .collect()
}

/// The largest share of `runs` that an error rate of `level` explains: 2.5 standard errors above it.
pub fn allowed_share(level: f64, runs: u64) -> f64 {
    level + 2.5 * (level * (1.0 - level) / runs as f64).sqrt()
}

/// `count` documents of 40 tokens, which hold `word` twice.
pub fn texts_with(word: &str, count: usize) -> Vec<String> {
    vec![format!("{word} {word} {}", "the sea ".repeat(19)); count]
}
