//! Ranks and tests the adjacent word pairs of a text of any size.

mod common;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use collocate::Counts;
use common::{flags, input, output, output::Cell};

/// Prints a text's strongest collocations, and how many are significant.
#[derive(Parser)]
struct Options {
    /// UTF-8 text files, or folders of them. With none, what is piped in, or else generated company filings
    files: Vec<PathBuf>,
    #[command(flatten)]
    ranking: flags::Ranking,
    #[command(flatten)]
    words: flags::Words,
    #[command(flatten)]
    reading: flags::Reading,
}

fn run(options: Options) -> anyhow::Result<()> {
    // A misspelt flag should fail before the counting, not after it.
    options.ranking.measure(1)?;
    let (mut counts, tokenizer) = (Counts::new(), options.reading.tokenizer());
    input::stream(&options.files, &tokenizer, |text| {
        counts.push_text(text, &tokenizer)
    })?;

    let keeps = options
        .words
        .keeps_in(counts.frequencies().as_slice().iter().copied());
    let pairs = counts.bigrams().filter_words(keeps);
    let words = |(first, second)| vec![Cell::text(first), Cell::text(second)];
    options
        .ranking
        .report(pairs, "pairs", &["first", "second"], words)
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}
