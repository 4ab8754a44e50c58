//! Learns the phrases of a text, and can print the text with them joined.

mod common;

use std::collections::HashMap;
use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use collocate::{Corpus, PhraseLearner, Tokenizer};
use common::output::{self, Cell};
use common::{flags, input};

/// Prints a text's strongest phrases.
#[derive(Parser)]
struct Options {
    /// UTF-8 text files, or folders of them. With none, what is piped in, or else generated company filings
    files: Vec<PathBuf>,
    /// How many rows to print
    #[arg(long, default_value_t = 40)]
    top: usize,
    /// Leave out what is seen fewer times than this
    #[arg(long, value_name = "N")]
    min_count: Option<u64>,
    /// How many times to join neighbours
    #[arg(long)]
    passes: Option<usize>,
    /// Use gensim's defaults instead of significance
    #[arg(long)]
    gensim: bool,
    /// Print the text instead, a sentence a line, with underscores in its phrases
    #[arg(long, conflicts_with = "tsv")]
    join: bool,
    #[command(flatten)]
    language: flags::Language,
    #[command(flatten)]
    format: output::Format,
    #[command(flatten)]
    reading: flags::Reading,
}

/// The input, which is read once for each pass and once more for the output.
enum Text<'a> {
    Files(&'a [PathBuf]),
    /// A pipe can be read only once, so its pieces are kept.
    Held(Vec<String>),
}

impl<'a> Text<'a> {
    fn open(files: &'a [PathBuf], tokenizer: &Tokenizer) -> Result<Self> {
        let is_file = |path: &PathBuf| path.as_os_str() != "-" && path.is_file();
        if !files.is_empty() && input::sources(files)?.iter().all(is_file) {
            return Ok(Self::Files(files));
        }
        let mut pieces = Vec::new();
        input::stream(files, tokenizer, |text| pieces.push(text.into()))?;
        Ok(Self::Held(pieces))
    }

    fn read(&self, tokenizer: &Tokenizer, mut visit: impl FnMut(&str) -> Result<()>) -> Result<()> {
        match self {
            Self::Held(pieces) => pieces.iter().try_for_each(|text| visit(text)),
            Self::Files(files) => {
                let mut result = Ok(());
                input::stream(files, tokenizer, |text| {
                    if result.is_ok() {
                        result = visit(text);
                    }
                })?;
                result
            }
        }
    }
}

fn learner(options: &Options) -> PhraseLearner {
    let mut learner = PhraseLearner::new();
    if options.gensim {
        learner = PhraseLearner::gensim();
    }
    if let Some(language) = options.language.language {
        learner = learner.language(language);
        if options.gensim {
            // These settings have an empty stop list, which takes the place of the language's.
            learner = learner.stop_words(language.words());
        }
    }
    if let Some(count) = options.min_count {
        learner = learner.min_count(count);
    }
    if let Some(passes) = options.passes {
        learner = learner.passes(passes);
    }
    learner
}

fn run(options: Options) -> Result<()> {
    let tokenizer = options.reading.tokenizer();
    let text = Text::open(&options.files, &tokenizer)?;
    let model = learner(&options).learn_streamed(|pass| {
        text.read(&tokenizer, |piece| Ok(pass.push_text(piece, &tokenizer)?))
    })?;
    let corpus = |piece: &str| {
        let mut corpus = Corpus::new();
        corpus.push_text(piece, &tokenizer);
        corpus
    };

    if options.join {
        let mut out = io::BufWriter::new(io::stdout().lock());
        text.read(&tokenizer, |piece| {
            for sentence in model.apply(&corpus(piece), "_").sentences() {
                writeln!(out, "{}", sentence.collect::<Vec<_>>().join(" "))?;
            }
            Ok(())
        })?;
        return Ok(out.flush()?);
    }
    let (mut counts, mut before, mut after) = (HashMap::<String, u64>::new(), 0, 0);
    text.read(&tokenizer, |piece| {
        let corpus = corpus(piece);
        let merged = model.apply(&corpus, " ");
        (before, after) = (before + corpus.len(), after + merged.len());
        for phrase in merged
            .sentences()
            .flatten()
            .filter(|word| word.contains(' '))
        {
            *counts.entry(phrase.into()).or_default() += 1;
        }
        Ok(())
    })?;
    // A phrase that only ever forms inside a longer one is a step on the way, not a finding.
    let rows = model.iter().filter_map(|(words, score)| {
        let phrase = words.join(" ");
        let count = *counts.get(&phrase)?;
        Some(vec![
            Cell::text(&phrase),
            Cell::Count(count),
            Cell::Number(score),
        ])
    });
    options
        .format
        .table(&["phrase", "joined", "score"], rows.take(options.top))?;
    options.format.note(format_args!(
        "{} phrases turn {} tokens into {}.",
        output::thousands(counts.len()),
        output::thousands(before),
        output::thousands(after),
    ))
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}
