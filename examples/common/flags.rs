//! The command-line flags that several examples take, and the report that they shape.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use collocate::score::{self, Measure};
use collocate::source::Weighable;
use collocate::stop_words;
use collocate::{Alternative, Correction, Table2x2, Tables, Tokenizer, is_address};

use super::output::{Cell, Format, thousands};

#[derive(clap::Args)]
pub struct Reading {
    /// Tell "Bill" from "bill"
    #[arg(long)]
    keep_case: bool,
    /// End a sentence at every line break
    #[arg(long)]
    sentence_per_line: bool,
    /// Words whose period ends no sentence, such as Mio.,bzw.
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    abbreviations: Vec<String>,
    /// Read "3. Juni" as an ordinal, and not as the end of a sentence
    #[arg(long)]
    ordinals: bool,
    /// A term to keep as one word, such as TCP/IP. It may be repeated
    #[arg(long, value_name = "TERM", value_parser = one_word)]
    protect: Vec<String>,
}

fn one_word(term: &str) -> collocate::Result<String> {
    Tokenizer::new()
        .protected_terms([term])
        .map(|_| term.into())
}

impl Reading {
    pub fn tokenizer(&self) -> Tokenizer {
        let mut tokenizer = Tokenizer::new().abbreviations(&self.abbreviations);
        if self.keep_case {
            tokenizer = tokenizer.keep_case();
        }
        if self.sentence_per_line {
            tokenizer = tokenizer.sentence_per_line();
        }
        if self.ordinals {
            tokenizer = tokenizer.ordinals();
        }
        let tokenizer = tokenizer.protected_terms(&self.protect);
        tokenizer.expect("each term was checked when the flags were parsed")
    }
}

#[derive(clap::Args)]
pub struct Language {
    /// The language of the stop words, such as fr or ru. With none, the text decides
    #[arg(long, value_name = "CODE")]
    pub language: Option<stop_words::Language>,
}

#[derive(clap::Args)]
pub struct Words {
    /// Keep the stop words, links and addresses
    #[arg(long)]
    all_words: bool,
    #[command(flatten)]
    language: Language,
}

type Keeps = Box<dyn Fn(&str) -> bool>;

impl Words {
    /// Whether to keep a word of the text that has these word `counts`.
    pub fn keeps_in<'a>(&self, counts: impl IntoIterator<Item = (&'a str, u64)>) -> Keeps {
        let named = self.language.language;
        let language = named.or_else(|| stop_words::Language::detect(counts));
        let all_words = self.all_words;
        let is_stop_word = move |word: &str| language.is_some_and(|one| one.contains(word));
        Box::new(move |word| all_words || !(is_address(word) || is_stop_word(word)))
    }
}

#[derive(clap::Args)]
pub struct Ranking {
    /// How many rows to print
    #[arg(long, default_value_t = 20)]
    pub top: usize,
    /// The measure to rank by, such as pmi, t, fisher, log-dice, log-ratio or lrc
    #[arg(long, value_name = "NAME", default_value = "signed-g2")]
    score: String,
    /// Leave out what is seen fewer times than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub min_count: u64,
    /// A textbook correction for testing every candidate, in place of the most powerful procedure
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = weightable())]
    pub correction: Option<Correction>,
    /// The error rate to allow
    #[arg(long, default_value_t = 0.05)]
    pub level: f64,
    #[command(flatten)]
    pub format: Format,
}

/// The corrections that can be weighted.
fn weightable() -> impl TypedValueParser<Value = Correction> {
    PossibleValuesParser::new(["bh", "by", "holm", "bonferroni"]).try_map(|name| name.parse())
}

impl Ranking {
    /// The chosen measure, for a family of this size.
    pub fn measure(&self, family_size: u128) -> Result<Measure> {
        let with_family = || score::by_name(&format!("{}:{}", self.score, family_size.max(1)));
        Ok(score::by_name(&self.score).or_else(|error| with_family().map_err(|_| error))?)
    }

    /// Prints the best of `tables`, and how many are significant. `describe` fills the `columns`
    /// that come before the joint count.
    pub fn report<S: Weighable>(
        &self,
        tables: Tables<S>,
        noun: &str,
        columns: &[&str],
        describe: impl Fn(S::Key) -> Vec<Cell>,
    ) -> Result<()> {
        let tables = tables.min_count(self.min_count).weighted_by_margins();
        let measure = self.measure(tables.family_size())?;
        let summary = self.summary(&tables, noun)?;
        let counts = |table: Table2x2| [Cell::Count(table.joint()), Cell::Number(table.expected())];
        let rows = tables.top(self.top, measure).into_iter().map(|hit| {
            let mut row = describe(hit.key);
            row.extend(counts(hit.table));
            row.extend([
                Cell::Number(hit.score),
                Cell::P(hit.table.fisher(Alternative::Greater)),
            ]);
            row
        });
        self.format.table(
            &[columns, &["count", "expected", measure.name(), "p"]].concat(),
            rows,
        )?;
        self.format.note(summary)
    }

    /// Says how many of the weighted `tables` are significant.
    pub fn summary<S: Weighable>(&self, tables: &Tables<S>, noun: &str) -> Result<String> {
        let (found, method) = match self.correction {
            Some(correction) => (
                tables.significant(correction, self.level)?.len(),
                format!("weighted {correction} at"),
            ),
            None => (
                tables.count_discoveries(self.level)?,
                "false discovery rate".into(),
            ),
        };
        Ok(format!(
            "{} {noun} are significant out of {} candidates ({method} {:?}).",
            thousands(found),
            thousands(tables.family_size()),
            self.level,
        ))
    }
}
