//! Reading a table of counts as spreadsheets and engines save it.

use anyhow::{Context, Result, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::number;

const COUNT_NAMES: &str = "count counts frequency freq frq n count(1) count(*) absolute_frequency";

pub struct Table {
    /// The lines above the header or the first row.
    pub titles: Vec<String>,
    /// The names of the columns in lower case, if a header names a column of counts.
    pub names: Vec<String>,
    pub rows: Vec<StringRecord>,
    delimiter: u8,
}

impl Table {
    /// Reads a table whose rows have at least `width` fields.
    pub fn parse(text: &str, width: usize) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let is_row = |row: &StringRecord| filled(row).count() >= width && row.iter().any(is_number);
        let fit = |&delimiter: &u8| {
            let sample = records(text, reader(delimiter).quoting(false)).take(100);
            sample.flatten().filter(is_row).count()
        };
        // On a tie the last wins.
        let delimiter = b"|,;\t".iter().copied().max_by_key(fit).unwrap_or(b',');
        let read = |reader: &ReaderBuilder| records(text, reader).collect::<Result<Vec<_>>>();
        // Spark escapes a quote, spreadsheets double it, and most TSV leaves it as it is.
        let escaped = text
            .contains("\\\"")
            .then(|| read(reader(delimiter).escape(Some(b'\\'))));
        let mut rows = escaped
            .and_then(Result::ok)
            .map_or_else(|| read(&reader(delimiter)), Ok)
            .or_else(|error| read(reader(delimiter).quoting(false)).map_err(|_| error))?;
        rows.retain(|row| filled(row).count() > 0);

        let is_header = |row: &StringRecord| {
            let is_count = |field| COUNT_NAMES.split(' ').any(|known| known == name(field));
            row.len() > 1 && row.iter().any(is_count) && !row.iter().any(is_number)
        };
        // Lines of two fields above a header are facts about the table, such as its corpus.
        let mut top = rows
            .iter()
            .take(20)
            .take_while(|row| !is_row(row) || filled(row).count() < 3);
        let header = top.position(is_header);
        // pandas numbers the columns that have no names.
        let is_title = |row: &&StringRecord| {
            filled(row).count() < width || filled(row).eq(["0", "1", "2"][..width].iter().copied())
        };
        let start = header.unwrap_or_else(|| rows.iter().take_while(is_title).count());
        let titles = rows
            .drain(..start)
            .map(|row| filled(&row).collect::<Vec<_>>().join(" "))
            .collect();
        let header = header.map(|_| rows.remove(0));
        // Files that were joined repeat their header.
        rows.retain(|row| Some(row) != header.as_ref());
        let names: Vec<_> = header.iter().flatten().map(name).collect();

        ensure!(
            header.is_some() || !rows.is_empty(),
            "no line has words and a count, split by commas, tabs or semicolons"
        );
        let first = header.as_ref().unwrap_or_else(|| &rows[0]);
        ensure!(
            header.is_some() || is_row(first),
            "line {} has no count, and does not name a column `count`",
            line(first)
        );
        let columns = extent(first);
        for row in &rows {
            ensure!(
                extent(row) <= columns,
                "line {} has {} fields, but the table has {columns} columns; does a field lack its quotes?",
                line(row),
                extent(row)
            );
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
        names
            .split(' ')
            .find_map(|name| self.names.iter().position(|one| one == name))
    }

    pub fn count_column(&self) -> Option<usize> {
        self.named(COUNT_NAMES)
    }

    /// The columns that the first row fills: those of numbers, and those of words.
    pub fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        let first = self.rows.iter().take(1).flatten().enumerate();
        let filled = first
            .filter(|(_, field)| !field.is_empty())
            .map(|(column, _)| column);
        filled.partition(|&column| {
            let numbers = self
                .rows
                .iter()
                .filter(|row| row.get(column).is_some_and(is_number));
            2 * numbers.count() > self.rows.len()
        })
    }

    pub fn word<'a>(&self, row: &'a StringRecord, column: usize) -> Result<&'a str> {
        let field = row.get(column).filter(|field| !field.is_empty());
        field.with_context(|| format!("line {}: column {} is empty", line(row), column + 1))
    }

    pub fn count<T: TryFrom<u128>>(&self, row: &StringRecord, column: usize) -> Result<T> {
        let place = || format!("line {}, column {}", line(row), column + 1);
        let count = number::parse(self.word(row, column)?, self.delimiter).with_context(place)?;
        T::try_from(count)
            .ok()
            .with_context(|| format!("{}: {count} is too large", place()))
    }
}

fn reader(delimiter: u8) -> ReaderBuilder {
    let mut reader = ReaderBuilder::new();
    reader
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter);
    reader
}

fn records<'a>(
    text: &'a str,
    reader: &ReaderBuilder,
) -> impl Iterator<Item = Result<StringRecord>> + use<'a> {
    reader
        .from_reader(text.as_bytes())
        .into_records()
        .map(|row| {
            let mut row = row?;
            let is_open = row.iter().any(|field| field.contains(['\n', '\r', '\t']));
            ensure!(
                !is_open,
                "line {}: a field holds a tab or a line break; is a quote left open?",
                line(&row)
            );
            let position = row.position().cloned();
            row.trim();
            row.set_position(position);
            Ok(row)
        })
}

pub fn is_number(field: &str) -> bool {
    let digits = field.trim_matches([' ', '"']).trim_start_matches('-');
    digits.starts_with(|c: char| c.is_ascii_digit())
        && !digits.contains(|c: char| c.is_alphabetic() && !"eE".contains(c))
}

fn name(field: &str) -> String {
    field.to_lowercase().replace([' ', '-', '\u{a0}'], "_")
}

fn filled(row: &StringRecord) -> impl Iterator<Item = &str> {
    row.iter().filter(|field| !field.is_empty())
}

/// The number of fields up to the last that is filled.
fn extent(row: &StringRecord) -> usize {
    row.len()
        - row
            .iter()
            .rev()
            .take_while(|field| field.is_empty())
            .count()
}

fn line(row: &StringRecord) -> u64 {
    row.position().map_or(0, csv::Position::line)
}
