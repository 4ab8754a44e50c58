//! Mixes the documents of two corpora, and counts the keywords that are left.
//!
//! Once all are dealt at random, no keyword is real. The test by documents then finds none, and
//! the test on tokens still finds many.

mod common;
mod figure;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use collocate::Corpus;
use common::{filings, input, output, output::Cell, output::Format};
use figure::{Axis, BLUE, Curve, ORANGE, Panel};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom, seq::index};

/// Counts the keywords between two corpora as more and more of their documents are dealt at random.
#[derive(Parser)]
struct Options {
    /// A folder with one UTF-8 file for each document. With none, generated energy filings
    #[arg(requires = "reference")]
    target: Option<PathBuf>,
    /// The same for the reference. With none, generated filings of other companies
    reference: Option<PathBuf>,
    /// Where to draw the counts, as SVG
    #[arg(long, value_name = "PATH")]
    figure: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

/// Each document, and whether it is in the target.
fn documents(options: &Options) -> Result<(Vec<String>, Vec<bool>)> {
    let Some((target, reference)) = options.target.as_ref().zip(options.reference.as_ref()) else {
        let labelled =
            |one: filings::Filing| (one.text(), filings::SECTORS[one.sector].0 == "energy");
        return Ok(filings::default_filings().into_iter().map(labelled).unzip());
    };
    let mut documents = Vec::new();
    for (folder, is_target) in [(target, true), (reference, false)] {
        let files = input::files_in(folder)?;
        for file in &files {
            documents.push((input::read(file)?, is_target));
        }
        ensure!(
            files.len() >= 10,
            "{} must be a folder of at least ten documents",
            folder.display()
        );
    }
    Ok(documents.into_iter().unzip())
}

fn run(options: Options) -> Result<()> {
    let (texts, sides) = documents(&options)?;
    let (corpus, mut random) = (
        Corpus::from_documents(&texts),
        Xoshiro256PlusPlus::seed_from_u64(0),
    );
    ensure!(!corpus.is_empty(), "the documents hold no words");
    let mut counts = Vec::new();
    for percent in (0..=100).step_by(10) {
        let dealt = index::sample(&mut random, sides.len(), sides.len() * percent / 100).into_vec();
        let (mut places, mut mixed) = (dealt.clone(), sides.clone());
        places.shuffle(&mut random);
        dealt
            .iter()
            .zip(places)
            .for_each(|(&from, to)| mixed[to] = sides[from]);
        let (_, words) = corpus
            .keyness_by_group(mixed)?
            .last()
            .expect("there are two groups");
        let by_documents = words.discoveries(0.05)?.len();
        let by_tokens = words.assuming_independent_tokens().discoveries(0.05)?.len();
        counts.push([percent, by_tokens, by_documents].map(|count| count as u64));
    }
    let rows = counts.iter().map(|row| row.map(Cell::Count).into());
    options
        .format
        .table(&["% dealt at random", "by tokens", "by documents"], rows)?;

    let Some(path) = options.figure else {
        return Ok(());
    };
    let curve = |column: usize| {
        counts
            .iter()
            .map(|row| (row[0] as f64, row[column] as f64))
            .collect()
    };
    let most = counts
        .iter()
        .flat_map(|row| &row[1..])
        .fold(1, |most, &count| count.max(most));
    let panel = Panel {
        x: Axis::Linear(
            "documents dealt at random, % (at 100, every keyword is false)",
            0.0,
            100.0,
        ),
        y: Axis::Linear("keywords found", 0.0, 1.05 * most as f64),
        curves: vec![
            Curve("the usual test, on tokens", ORANGE, curve(1)),
            Curve("this crate's test, by documents", BLUE, curve(2)),
        ],
    };
    figure::charts(
        &path,
        "Keywords as two corpora are mixed, at a false discovery rate of 0.05",
        &[panel],
    )
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}
