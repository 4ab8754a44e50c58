//! Reading a word list: AntConc's export, Sketch Engine's, or plain rows of a word and its count.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use collocate::{FrequencyList, Tokenizer};

use super::{formats, input, number, table::Table, table::WORD_NAMES};

/// Any real text with this many distinct words has some that occur once.
const LEAST_WITH_HAPAXES: usize = 20;

pub enum Contents {
    Prose(String),
    /// The words are spelt as the tokenizer spells them.
    List(FrequencyList<String>),
}

/// Reads a file that holds either prose or a word list.
pub fn read(path: &Path, tokenizer: &Tokenizer) -> Result<Contents> {
    let text = input::read_any(path)?;
    let contents = if formats::is_table(&text) {
        parse(&text).and_then(|list| Ok(Contents::List(list.normalized(tokenizer)?)))
    } else {
        formats::require_prose(&text).map(|()| Contents::Prose(text))
    };
    contents.with_context(|| input::cannot_read(path))
}

pub fn parse(text: &str) -> Result<FrequencyList<String>> {
    // `uniq -c` and many published lists put spaces between a word and its count.
    let with_tab = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [one, other] => format!("{one}\t{other}\n"),
        _ => format!("{line}\n"),
    };
    let spaced = || Table::parse(&text.lines().map(with_tab).collect::<String>());
    let is_spaced = text
        .lines()
        .filter(|line| line.contains([',', ';', '\t', '|']))
        .count()
        * 2
        < text
            .lines()
            .filter(|line| line.trim().contains(' '))
            .count();
    let table = if is_spaced {
        spaced().or_else(|_| Table::parse(text))
    } else {
        Table::parse(text)
    }?;
    ensure!(!table.rows.is_empty(), "it has a header and no rows");
    let (word, count) = columns(&table)?;
    let entry = |row| Ok((table.word(row, word)?.to_owned(), table.count(row, count)?));
    let mut counts: Vec<(String, u64)> = table.rows.iter().map(entry).collect::<Result<_>>()?;

    let mut sum: u128 = counts.iter().map(|&(_, count)| u128::from(count)).sum();
    let is_total = |(word, count): &mut (String, u64)| {
        word.eq_ignore_ascii_case("total") && 2 * u128::from(*count) >= sum
    };
    let last_row = counts.pop_if(is_total).map(|(_, total)| total);
    sum -= u128::from(last_row.unwrap_or(0));
    let total = stated_total(&table)?.or(last_row);
    if let Some(total) = total.or_else(|| implied_total(&table, &counts, sum)) {
        return Ok(FrequencyList::new(counts, total)?);
    }
    let seen = counts
        .iter()
        .map(|&(_, count)| count)
        .filter(|&count| count > 0);
    let least = seen.min().context("every count is 0")?;
    ensure!(
        least == 1 || counts.len() < LEAST_WITH_HAPAXES,
        "no count is below {least}, so the list seems cut off; put the size of its corpus on a first line, as in `#Word Tokens: 1000000`"
    );
    Ok(FrequencyList::from_counts(counts)?)
}

/// The columns of the words and of their counts.
fn columns(table: &Table) -> Result<(usize, usize)> {
    let (mut numbers, words) = table.columns();
    let is_rank = |(row, place): (_, u64), first| table.count(row, 0).ok() == Some(first + place);
    let has_ranks = |first| table.rows.iter().zip(0..).all(|row| is_rank(row, first));
    if has_ranks(0) || has_ranks(1) {
        numbers.retain(|&column| column > 0);
    }
    let only = |columns: &[usize]| columns.first().copied().filter(|_| columns.len() == 1);
    let word = table.named(WORD_NAMES).or(only(&words));
    match (word, table.count_column().or(only(&numbers))) {
        (Some(word), Some(count)) => Ok((word, count)),
        _ => bail!(
            "it has {} columns of words and {} of counts; name the two to read `word` and `count`",
            words.len(),
            numbers.len()
        ),
    }
}

/// The total in a title such as `#Word Tokens: 90`.
fn stated_total(table: &Table) -> Result<Option<u64>> {
    let stated = table.titles.iter().find_map(|title| {
        let (label, value) = title.split_at(title.find(|c: char| c.is_ascii_digit())?);
        let label = label.to_lowercase();
        let label = label.trim_end_matches([' ', ':', '=']);
        ["tokens", "total", "corpus size"]
            .iter()
            .any(|end| label.ends_with(end))
            .then_some(value)
    });
    let total = |value| Ok(u64::try_from(number::parse(value, b'\t')?)?);
    stated
        .map(total)
        .transpose()
        .map_err(|error: anyhow::Error| error.context("in the total"))
}

/// The total that a column of rates per million implies, unless rounding alone sets it above `sum`.
fn implied_total(table: &Table, counts: &[(String, u64)], sum: u128) -> Option<u64> {
    let column = table.named("relative_frequency normfreq frequency_per_million per_million")?;
    let ((_, count), row) = counts
        .iter()
        .zip(&table.rows)
        .max_by_key(|((_, count), _)| count)?;
    let written = row.get(column)?.replace(',', ".");
    // A rate of 1 or less for the commonest word is a share, and not per million.
    let rate = written.parse::<f64>().ok()?;
    let scale = if rate <= 1.0 { 1.0 } else { 1e6 };
    let decimals = written
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    let total = |rate: f64| (*count as f64 * scale / rate).round() as u64;
    let least = total(rate + 0.5 / 10_f64.powi(decimals as i32));
    // A percentage read as a rate per million would leave almost every token unlisted.
    let is_likely = u128::from(least) < 100 * sum;
    is_likely.then(|| {
        if u128::from(least) > sum {
            total(rate)
        } else {
            sum as u64
        }
    })
}
