//! Reading a table of counts as spreadsheets and engines save it.

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord as Row};

use super::number::{self, is_number};

const COUNT_NAMES: &str = "count counts frequency freq frq n count(1) count(*) absolute_frequency";
pub const WORD_NAMES: &str = "word item type token term lemma";

/// Whether `line` is fields that name a column of words and one of counts, as `word,count` does.
pub fn is_list_header(line: &str) -> bool {
    let fields = line.split([',', ';', '\t', '|']);
    let fields: Vec<_> = fields.map(|field| field.trim_matches([' ', '"'])).collect();
    let has = |names: &str| {
        let mut names = names.split(' ');
        names.any(|known| fields.iter().any(|field| name(field) == known))
    };
    // A sentence may list these words too, among longer fields.
    let is_short = |field: &&str| field.split(' ').count() <= 2;
    has(WORD_NAMES) && has(COUNT_NAMES) && fields.iter().all(is_short)
}

pub struct Table {
    /// The lines above the header or the first row.
    pub titles: Vec<String>,
    /// The names of the columns in lower case, if a header names a column of counts.
    pub names: Vec<String>,
    pub rows: Vec<Row>,
    delimiter: u8,
}

impl Table {
    pub fn parse(text: &str) -> Result<Self> {
        let (mut rows, delimiter) = split(text.trim_start_matches('\u{feff}'))?;
        rows.retain(|row| extent(row) > 0);
        let has_number = |row: &Row| row.iter().any(is_number);
        // Lines of two fields above a header are facts about the table, such as its corpus.
        let is_fact = |row: &&Row| filled(row).len() < 3 || !has_number(row);
        let is_count = |field| COUNT_NAMES.split(' ').any(|known| known == name(field));
        let is_header = |row| extent(row) > 1 && row.iter().any(is_count) && !has_number(row);
        let header = rows.iter().take(20).take_while(is_fact).position(is_header);
        let is_title = |row: &&Row| match filled(row)[..] {
            [title] => !title.starts_with('"'),
            // pandas numbers the columns that have no names.
            ["0", "1"] | ["0", "1", "2"] => true,
            _ => false,
        };
        let start = header.unwrap_or_else(|| rows.iter().take_while(is_title).count());
        let titles = Vec::from_iter(rows.drain(..start).map(|row| filled(&row).join(" ")));
        let first = rows.first().context("no line has words and a count")?;
        let (first, mut names) = (first.clone(), Vec::new());
        if header.is_some() {
            names.extend(first.iter().map(name));
            // Files that were joined repeat their header.
            rows.retain(|row| *row != first);
        } else if !has_number(&first) {
            bail!("{} has no count, and names no column `count`", line(&first));
        }
        if let Some(row) = rows.iter().find(|row| extent(row) > extent(&first)) {
            bail!("{} has more fields than {}", line(row), line(&first));
        }
        Ok(Self {
            titles,
            names,
            rows,
            delimiter,
        })
    }

    /// The column that has the first of `names`, which spaces separate.
    pub fn named(&self, names: &str) -> Option<usize> {
        let place = |name| self.names.iter().position(|one| one == name);
        names.split(' ').find_map(place)
    }

    pub fn count_column(&self) -> Option<usize> {
        self.named(COUNT_NAMES)
    }

    /// The columns that the first row fills: those that are mostly numbers, and the others.
    pub fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        let first = self.rows.iter().take(1).flatten().enumerate();
        let filled = first.filter(|(_, field)| !field.is_empty());
        filled.map(|(column, _)| column).partition(|&column| {
            let fields = self.rows.iter().filter_map(|row| row.get(column));
            2 * fields.filter(|field| is_number(field)).count() > self.rows.len()
        })
    }

    pub fn word<'a>(&self, row: &'a Row, column: usize) -> Result<&'a str> {
        let field = row.get(column).filter(|field| !field.is_empty());
        field.with_context(|| format!("{} has nothing in column {}", line(row), column + 1))
    }

    pub fn count<T: TryFrom<u128>>(&self, row: &Row, column: usize) -> Result<T> {
        let count = number::parse(self.word(row, column)?, self.delimiter);
        let count = count.and_then(|count| T::try_from(count).ok().context("it is too large"));
        count.with_context(|| format!("{}, column {}", line(row), column + 1))
    }
}

/// The fields of each line, and the delimiter that gives most lines a number. A tab wins a tie.
fn split(text: &str) -> Result<(Vec<Row>, u8)> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).quoting(false);
    let fit = |&delimiter: &u8| {
        let rows = reader.delimiter(delimiter).from_reader(text.as_bytes());
        let sample = rows.into_records().take(100).flatten();
        let score = |row: Row| usize::from(row.len() > 1) << u8::from(row.iter().any(is_number));
        sample.map(score).sum::<usize>()
    };
    let delimiter = b"|,;\t".iter().copied().max_by_key(fit).unwrap_or(b',');
    let read = |reader: &ReaderBuilder| -> Result<Vec<Row>> {
        let mut rows: Vec<Row> = reader
            .from_reader(text.as_bytes())
            .records()
            .collect::<Result<_, _>>()?;
        for row in &mut rows {
            let is_open = row.as_slice().contains(['\n', '\r', '\t']);
            ensure!(
                !is_open,
                "{} has a tab or a line break in a field",
                line(row)
            );
            let position = row.position().cloned();
            row.trim();
            row.set_position(position);
        }
        Ok(rows)
    };
    // Spark escapes a quote, spreadsheets double it, and most TSV leaves it as it is.
    let escape = text.contains("\\\"").then_some(b'\\');
    let rows = read(reader.delimiter(delimiter).quoting(true).escape(escape))
        .or_else(|_| read(reader.escape(None)))
        .or_else(|error| read(reader.quoting(false)).map_err(|_| error))?;
    Ok((rows, delimiter))
}

fn name(field: &str) -> String {
    field.to_lowercase().replace([' ', '-', '\u{a0}'], "_")
}

fn filled(row: &Row) -> Vec<&str> {
    row.iter().filter(|field| !field.is_empty()).collect()
}

/// The number of fields up to the last that is filled.
fn extent(row: &Row) -> usize {
    (1..=row.len())
        .rfind(|&end| !row[end - 1].is_empty())
        .unwrap_or(0)
}

/// The number and the start of a row's line, for a message.
fn line(row: &Row) -> String {
    let number = row.position().map_or(0, csv::Position::line);
    format!(
        "line {number} ({:.40})",
        filled(row).join(" ").escape_debug().to_string()
    )
}
