//! Finds the words, or sequences of words, that one corpus uses more and less than another.

mod common;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Parser;
use collocate::{Corpus, FrequencyList, Tables, Tokenizer, Units, source::Testable};
use common::output::{self, Cell, thousands};
use common::{filings, flags, input, word_list, word_list::Contents};

/// Prints the words that a target corpus over-uses and under-uses, against a reference. Only those
/// that pass a test by documents are listed.
#[derive(Parser)]
struct Options {
    /// A folder with one UTF-8 file for each document, one text, or a word list. With none,
    /// generated filings of energy companies
    #[arg(requires = "reference")]
    target: Option<PathBuf>,
    /// The same for the reference. With none, generated filings of other companies
    reference: Option<PathBuf>,
    /// Compare sequences of this many words, from 1 to 6
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=6))]
    length: u8,
    /// Count the documents that hold a word, not its tokens
    #[arg(long, alias = "by-documents", conflicts_with_all = ["length", "passages"])]
    dispersion: bool,
    /// Test by this many passages on each side, wherever the documents end
    #[arg(long, value_name = "N")]
    passages: Option<usize>,
    /// Use the usual test on tokens, which finds false keywords in real text
    #[arg(long, conflicts_with = "passages")]
    assume_independent_tokens: bool,
    #[command(flatten)]
    ranking: flags::Ranking,
    #[command(flatten)]
    words: flags::Words,
    #[command(flatten)]
    reading: flags::Reading,
}

enum Side {
    Text(Box<Corpus>),
    List(FrequencyList<String>),
}

impl Side {
    fn of_texts(
        documents: impl IntoIterator<Item = Result<String>>,
        tokenizer: &Tokenizer,
    ) -> Result<Self> {
        let mut corpus = Corpus::new();
        for document in documents {
            corpus.push_text(&document?, tokenizer);
            corpus.end_document();
        }
        Ok(Self::Text(corpus.into()))
    }

    fn read(path: &Path, tokenizer: &Tokenizer) -> Result<Self> {
        let side = if path.is_dir() {
            Self::of_texts(
                input::files_in(path)?.iter().map(|file| input::read(file)),
                tokenizer,
            )?
        } else {
            match word_list::read(path, tokenizer)? {
                Contents::Prose(text) => Self::of_texts([Ok(text)], tokenizer)?,
                Contents::List(list) => Self::List(list),
            }
        };
        let is_empty = match &side {
            Self::Text(corpus) => corpus.is_empty(),
            Self::List(list) => list.as_slice().is_empty(),
        };
        ensure!(!is_empty, "{} holds no words", path.display());
        Ok(side)
    }

    fn frequencies(&self) -> FrequencyList<&str> {
        match self {
            Self::Text(corpus) => corpus.frequencies(),
            Self::List(list) => collocate::Frequencies::frequencies(list),
        }
    }
}

fn generated(tokenizer: &Tokenizer) -> [Result<Side>; 2] {
    output::remark(
        "No input was given, so this compares generated energy filings with other filings.",
    );
    let is_energy = |filing: &filings::Filing| filings::SECTORS[filing.sector].0 == "energy";
    let (energy, others): (Vec<_>, Vec<_>) =
        filings::default_filings().into_iter().partition(is_energy);
    [energy, others]
        .map(|filings| Side::of_texts(filings.iter().map(|one| Ok(one.text())), tokenizer))
}

/// Applies the options to words or to clusters, whose types differ, and prints them.
macro_rules! report {
    ($options:expr, $tables:expr) => {{
        let mut tables = $tables.min_count($options.ranking.min_count);
        if let Some(count) = $options.passages {
            tables = tables.by_passages(count)?;
        }
        if $options.assume_independent_tokens {
            tables = tables.assuming_independent_tokens();
        }
        print(
            &$options,
            &tables,
            [tables.overused(), tables.underused()],
            tables.units()?,
        )
    }};
}

fn run(options: Options) -> Result<()> {
    let tokenizer = options.reading.tokenizer();
    let [target, reference] = match options.target.as_ref().zip(options.reference.as_ref()) {
        Some(paths) => <[_; 2]>::from(paths).map(|path| Side::read(path, &tokenizer)),
        None => generated(&tokenizer),
    };
    let (target, reference) = (target?, reference?);
    let keeps = options
        .words
        .keeps_in(target.frequencies().as_slice().iter().copied());
    let words = match (&target, &reference) {
        (Side::Text(target), Side::Text(reference)) if options.length > 1 => {
            let clusters = target.key_clusters(reference, options.length.into())?;
            return report!(options, clusters.filter_first(&keeps).filter_last(&keeps));
        }
        (Side::Text(target), Side::Text(reference)) if options.dispersion => {
            let documents = [target, reference].map(|side| side.document_count());
            ensure!(
                !documents.contains(&1),
                "--dispersion needs a folder of several documents on each side"
            );
            target.dispersion_keyness(reference)
        }
        _ if options.length > 1 || options.dispersion => {
            bail!("--length and --dispersion need text on both sides, and one side is a word list")
        }
        (Side::Text(target), Side::Text(reference)) => target.keyness(&**reference),
        (Side::Text(target), Side::List(reference)) => target.keyness(reference),
        (Side::List(target), Side::Text(reference)) => target.keyness(&**reference),
        (Side::List(target), Side::List(reference)) => target.keyness(reference),
    };
    report!(options, words.filter_words(keeps))
}

/// Prints the best findings of `all` in each of its two `directions`. Two lists are only ranked.
fn print<S: Testable<Key: Ord + Display>>(
    options: &Options,
    all: &Tables<S>,
    directions: [Tables<S>; 2],
    units: [Units; 2],
) -> Result<()> {
    let (ranking, is_tested) = (&options.ranking, units != [Units::List; 2]);
    let measure = ranking.measure(all.family_size())?;
    let found = match ranking.correction {
        _ if !is_tested => Vec::new(),
        Some(correction) => all.significant(correction, ranking.level)?,
        None => all.discoveries(ranking.level)?,
    };
    let found: BTreeMap<_, _> = found.iter().map(|one| (&one.key, one)).collect();

    let mut header = vec![
        "word",
        "use",
        "target",
        "reference",
        "target/M",
        "reference/M",
    ];
    let spread = |side: usize| match units[side] {
        Units::Documents(_) => Some((side, ["target docs", "reference docs"][side])),
        Units::Passages(_) => Some((side, ["target passages", "reference passages"][side])),
        _ => None,
    };
    let spreads: Vec<_> = (0..2).filter_map(spread).collect();
    header.extend(spreads.iter().map(|spread| spread.1));
    header.push(measure.name());
    header.extend(is_tested.then_some("p"));

    let passing =
        directions.map(|list| list.filter(|key, _| !is_tested || found.contains_key(key)));
    let rows = passing
        .iter()
        .flat_map(|list| list.top(ranking.top, measure))
        .map(|hit| {
            let mut row = vec![Cell::text(&hit.key), Cell::text(hit.table.direction())];
            let finding = found.get(&hit.key);
            let documents = finding.and_then(|one| one.documents).unwrap_or_default();
            row.extend(hit.table.cells().map(|side| Cell::Count(side[0])));
            row.extend(hit.table.per_million().map(Cell::Number));
            row.extend(
                spreads
                    .iter()
                    .map(|spread| Cell::Count(documents[spread.0])),
            );
            row.push(Cell::Number(hit.score));
            row.extend(finding.map(|one| Cell::P(one.p)));
            row
        });
    ranking.format.table(&header, rows)?;

    if !is_tested {
        return ranking.format.note(
            "Two word lists are only ranked: a test needs the documents of at least one side. \
             --assume-independent-tokens gives the usual test, which finds false keywords.",
        );
    }
    let method = ranking
        .correction
        .map_or("false discovery rate".into(), |one| format!("{one} at"));
    let tested = match units {
        [Units::Tokens, _] => "tokens as if they were independent".into(),
        [target, reference] => format!("{target} against {reference}"),
    };
    let mut note = format!(
        "{} {} are significant out of {} candidates ({method} {}), testing {tested}.",
        thousands(found.len()),
        if options.length > 1 {
            "clusters"
        } else {
            "words"
        },
        thousands(all.family_size()),
        ranking.level,
    );
    if units.iter().any(|side| matches!(side, Units::Passages(_))) {
        note += "\nBy passages, a finding is about these texts, and not about their kind.";
    }
    if units.contains(&Units::List) {
        note += "\nAgainst a list, only the words that the text uses more can be tested.";
    }
    ranking.format.note(note)
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}
