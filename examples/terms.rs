//! Finds the terminology of a domain: its terms of one to five words.

mod common;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use collocate::{Corpus, FrequencyList, TextRank, Tokenizer};
use common::word_list::{self, Contents};
use common::{filings, flags, input, output, output::Cell};

/// Prints the terms of a domain's texts, against a reference of general language.
#[derive(Parser)]
struct Options {
    /// The domain: a UTF-8 text file, or a folder of them. With none, generated filings of energy companies
    #[arg(requires = "reference")]
    target: Option<PathBuf>,
    /// General language: a text file, a folder of them, or a list of words and their counts
    reference: Option<PathBuf>,
    /// How many to print
    #[arg(long, default_value_t = 50)]
    top: usize,
    /// Leave out terms of fewer words than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_words: usize,
    /// End a sentence at every line break
    #[arg(long)]
    sentence_per_line: bool,
    #[command(flatten)]
    language: flags::Language,
    #[command(flatten)]
    format: output::Format,
}

fn read_reference(path: &Path) -> Result<FrequencyList<String>> {
    let tokenizer = Tokenizer::new();
    let corpus = if path.is_dir() {
        input::corpus(&[path.into()], &tokenizer)?
    } else {
        match word_list::read(path, &tokenizer)? {
            Contents::List(list) => return Ok(list),
            Contents::Prose(text) => Corpus::from_text(&text),
        }
    };
    ensure!(!corpus.is_empty(), "{} has no words", path.display());
    word_counts(&corpus)
}

fn word_counts(corpus: &Corpus) -> Result<FrequencyList<String>> {
    let list = corpus.frequencies();
    let counts = list.as_slice().iter();
    Ok(FrequencyList::from_counts(
        counts.map(|&(word, count)| (word.to_owned(), count)),
    )?)
}

fn generated(tokenizer: &Tokenizer) -> Result<(Corpus, FrequencyList<String>)> {
    output::remark(
        "No input was given, so this compares generated energy filings with other filings.",
    );
    let (mut target, mut reference) = (Corpus::new(), Corpus::new());
    for filing in filings::default_filings() {
        match filings::SECTORS[filing.sector].0 {
            "energy" => target.push_text(&filing.text(), tokenizer),
            _ => reference.push_text(&filing.text(), &Tokenizer::new()),
        }
    }
    Ok((target, word_counts(&reference)?))
}

fn run(options: Options) -> Result<()> {
    // Capitals show names and acronyms. Forms that differ in case are still one term.
    let mut tokenizer = Tokenizer::new().keep_case();
    if options.sentence_per_line {
        tokenizer = tokenizer.sentence_per_line();
    }
    let (target, reference) = match options.target.zip(options.reference) {
        Some((target, reference)) => (
            input::corpus(&[target], &tokenizer)?,
            read_reference(&reference)?,
        ),
        None => generated(&tokenizer)?,
    };
    let mut ranker = TextRank::new().min_phrase_words(options.min_words);
    if let Some(language) = options.language.language {
        ranker = ranker.language(language);
    }
    let terms = ranker.terms(&target, &reference, options.top)?;
    let rows = terms.into_iter().map(|term| {
        let count = Cell::Count(term.count as u64);
        vec![Cell::Text(term.text), count, Cell::Number(term.score)]
    });
    options.format.table(&["term", "count", "score"], rows)
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}
