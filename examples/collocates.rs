//! Finds the words that occur near one word or phrase.

mod common;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use collocate::{Collocate, Span};
use common::{flags, input, output, output::Cell};

/// Prints the strongest collocates of a word or phrase.
#[derive(Parser)]
struct Options {
    /// The word or phrase. A final * stands for any ending, as in 'faith*'
    #[arg(default_value = "supply chain")]
    node: String,
    /// UTF-8 text files, or folders of them. With none, what is piped in, or else generated company filings
    files: Vec<PathBuf>,
    /// Words to the left of the node
    #[arg(long, default_value_t = 5)]
    left: usize,
    /// Words to the right of the node
    #[arg(long, default_value_t = 5)]
    right: usize,
    #[command(flatten)]
    ranking: flags::Ranking,
    #[command(flatten)]
    words: flags::Words,
    #[command(flatten)]
    reading: flags::Reading,
}

fn run(options: Options) -> anyhow::Result<()> {
    let corpus = input::corpus(&options.files, &options.reading.tokenizer())?;

    let span = Span {
        left: options.left,
        right: options.right,
    };
    let keeps = options
        .words
        .keeps_in(corpus.frequencies().as_slice().iter().copied());
    let collocates = corpus
        .index()
        .collocates(&options.node, span)?
        .filter_words(keeps);

    let noun = format!(
        "collocates of the {} hits of {:?}",
        output::thousands(collocates.node_count()),
        options.node
    );
    let describe = |near: Collocate<&str>| {
        vec![
            Cell::text(near.word),
            Cell::Count(near.left),
            Cell::Count(near.right),
        ]
    };
    options
        .ranking
        .report(collocates, &noun, &["collocate", "left", "right"], describe)
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}
