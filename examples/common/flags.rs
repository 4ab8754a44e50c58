//! The command-line flags that several examples take, and the report that they shape.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use collocate::score::{self, Measure};
use collocate::source::Weighable;
use collocate::stop_words::{self, Language::English};
use collocate::{Alternative, Correction, Table2x2, Tables, Tokenizer};

use super::output::{Cell, Format, thousands};

#[derive(clap::Args)]
pub struct Reading {
    /// Tell "Bill" from "bill"
    #[arg(long)]
    keep_case: bool,
    /// End a sentence at every line break
    #[arg(long)]
    sentence_per_line: bool,
}

impl Reading {
    pub fn tokenizer(&self) -> Tokenizer {
        let tokenizer = if self.keep_case {
            Tokenizer::new().keep_case()
        } else {
            Tokenizer::new()
        };
        if self.sentence_per_line {
            tokenizer.sentence_per_line()
        } else {
            tokenizer
        }
    }
}

#[derive(clap::Args)]
pub struct Language {
    /// The language of the stop words, such as fr or ru. With none, the text decides
    #[arg(long, value_name = "CODE")]
    pub language: Option<stop_words::Language>,
}

impl Language {
    /// The stop words of the language that was named, unless that is English.
    pub fn stop_list(&self) -> Result<Option<impl Iterator<Item = &'static str>>> {
        let other = self.language.filter(|&language| language != English);
        Ok(other.map(stop_words::Language::words))
    }
}

#[derive(clap::Args)]
pub struct Words {
    /// Keep the stop words, links and addresses
    #[arg(long)]
    all_words: bool,
    #[command(flatten)]
    language: Language,
}

impl Words {
    /// Whether to keep a word of the text that has these word `counts`.
    pub fn keeps_in<'a, C>(&self, counts: C) -> impl Fn(&str) -> bool + use<'a, C>
    where
        C: IntoIterator<Item = (&'a str, u64)>,
    {
        let named = self.language.language;
        let language = named.or_else(|| stop_words::Language::detect(counts));
        let all_words = self.all_words;
        move |word| all_words || !language.is_some_and(|one| one.contains(word))
    }

    /// Whether to keep a word of a text that is English unless its language was named.
    pub fn keeps(&self) -> Result<impl Fn(&str) -> bool> {
        Ok(self.keeps_in([("the", 1)]))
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
    /// How to correct for testing every candidate
    #[arg(long, value_name = "NAME", default_value = "bh", ignore_case = true, value_parser = weightable())]
    correction: Correction,
    /// The error rate to allow
    #[arg(long, default_value_t = 0.05)]
    level: f64,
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
        Ok(format!(
            "{} {noun} are significant out of {} candidates (weighted {} at {}).",
            thousands(tables.significant(self.correction, self.level)?.len()),
            thousands(tables.family_size()),
            self.correction,
            self.level,
        ))
    }
}
