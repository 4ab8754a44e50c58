//! Ranks and tests pair counts that a database or a cluster made.

#[path = "../common/mod.rs"]
mod common;
mod rows;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use collocate::{Bigrams, Corpus, Family, Table2x2};
use common::{filings, flags, input, output, output::Cell};
use rows::Row;

/// Prints the strongest pairs among rows of counts, and how many are significant.
///
/// The columns are first, second and count. Rows that were cut off by a minimum count need four
/// more: first_total, second_total, total and family. Rows may come in any order, and repeats add.
#[derive(Parser)]
struct Options {
    /// CSV or TSV files, or folders of them. With none, what is piped in, or else generated counts
    files: Vec<PathBuf>,
    /// Take three-column rows to be all the pairs, even though none has the count 1
    #[arg(long)]
    complete: bool,
    #[command(flatten)]
    ranking: flags::Ranking,
    #[command(flatten)]
    words: flags::Words,
}

fn generated() -> Vec<Row> {
    output::remark(
        "No input was given, so this reads the pair counts of generated company filings.",
    );
    let corpus = Corpus::from_text(&filings::default_text());
    let row = |((first, second), table): ((&str, &str), Table2x2)| Row {
        first: first.into(),
        second: second.into(),
        count: table.joint(),
        context: None,
    };
    corpus.bigrams().iter().map(row).collect()
}

fn read(path: &Path) -> Result<Vec<Row>> {
    let text = input::read_any(path)?;
    // Engines write an empty part when a shard has no rows.
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let (rows, titles) = rows::parse(&text).with_context(|| input::cannot_read(path))?;
    for title in titles {
        output::remark(format!("{}: skipped the line {title:?}", path.display()));
    }
    Ok(rows)
}

/// The tables of rows that carry their own margins and family.
fn with_context(rows: &[Row], size: u128) -> Result<Bigrams<'_>> {
    let mut pairs = Vec::new();
    for Row {
        first,
        second,
        count,
        context,
    } in rows
    {
        let (margins, family) = context
            .with_context(|| format!("{first:?} {second:?} has no margins, but other rows do"))?;
        ensure!(
            family == size,
            "the family is given as both {size} and {family}"
        );
        pairs.push((first.as_str(), second.as_str(), *count, margins));
    }
    Ok(Bigrams::from_counts_with_margins(
        pairs,
        Family::OfSize(size),
    )?)
}

/// The least count above 0. A row with the count 0 does not show that the rare pairs are there.
fn least_count(rows: &[Row]) -> Result<u64> {
    let counts = rows.iter().map(|row| row.count).filter(|&count| count > 0);
    counts
        .min()
        .context("there are no rows with a count above 0")
}

fn run(options: Options) -> Result<()> {
    let mut rows = Vec::new();
    for path in input::sources(&options.files)? {
        rows.extend(read(&path)?);
    }
    if rows.is_empty() && options.files.is_empty() {
        rows = generated();
    }
    let least = least_count(&rows)?;

    let pairs = match rows.iter().find_map(|row| row.context) {
        Some((_, family)) => with_context(&rows, family)?,
        None if least > 1 && !options.complete => bail!(
            "no count is below {least}, so the rows seem cut off and their margins would be wrong; \
             add the columns first_total, second_total, total and family, or pass --complete if \
             these are all the pairs"
        ),
        None => Bigrams::from_counts(
            rows.iter()
                .map(|row| (row.first.as_str(), row.second.as_str(), row.count)),
        )?,
    };
    let firsts = rows.iter().map(|row| (row.first.as_str(), row.count));
    let pairs = pairs.filter_words(options.words.keeps_in(firsts));
    let words = |(first, second)| vec![Cell::text(first), Cell::text(second)];
    options
        .ranking
        .report(pairs, "pairs", &["first", "second"], words)
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}

#[test]
fn a_zero_does_not_hide_a_cut() {
    let (rows, _) = rows::parse("a,b,0\nnew,york,50\nold,car,9").unwrap();
    assert_eq!(least_count(&rows).unwrap(), 9);
}
