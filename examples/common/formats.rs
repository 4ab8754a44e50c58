//! Telling prose from the formats that would be misread as prose.

use anyhow::{Result, bail};

use super::{number::is_number, table};

/// The first lines that are not blank, comments or tags.
fn sample(text: &str) -> Vec<&str> {
    let lines = text
        .trim_start_matches('\u{feff}')
        .split(['\n', '\r'])
        .map(str::trim);
    let is_tag = |line: &str| line.starts_with('<') && line.ends_with('>');
    let is_content = |line: &&str| {
        line.contains(char::is_alphanumeric) && !line.starts_with('#') && !is_tag(line)
    };
    lines.filter(is_content).take(200).collect()
}

/// Whether there are at least two `items`, and nine in ten pass the `test`.
fn mostly<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    items.len() > 1 && 10 * items.iter().filter(|item| test(item)).count() >= 9 * items.len()
}

/// Whether the text is rows of a few words and numbers, under at most a few titles.
pub fn is_table(text: &str) -> bool {
    const MOST_TITLES: usize = 6;

    let is_row = |line: &&str| {
        let is_delimited = line.contains([',', ';', '\t', '|']);
        let fields = line.split(|c| ",;\t|".contains(c) || (c == ' ' && !is_delimited));
        let (numbers, words): (Vec<_>, Vec<_>) = fields.partition(|field| is_number(field));
        let words = words
            .iter()
            .flat_map(|field| field.split_whitespace())
            .count();
        !numbers.is_empty() && words <= if is_delimited { 3 } else { 1 }
    };
    let lines = sample(text);
    // A header shows a table that has too few sound rows to be known by them.
    let has_header = (0..MOST_TITLES.min(lines.len()))
        .any(|at| table::is_list_header(lines[at]) && lines.get(at + 1).is_none_or(is_row));
    has_header
        || text
            .trim_start_matches('\u{feff}')
            .starts_with("#Word Types:")
        || (0..=MOST_TITLES.min(lines.len())).any(|titles| mostly(&lines[titles..], is_row))
}

/// An error that names the format, unless the text is prose.
pub fn require_prose(text: &str) -> Result<()> {
    let (start, lines) = (
        text.trim_start_matches('\u{feff}').trim_start(),
        sample(text),
    );
    let starts = |marks: &[&str]| {
        let is_mark = |mark: &&str| {
            start
                .get(..mark.len())
                .is_some_and(|head| head.eq_ignore_ascii_case(mark))
        };
        marks.iter().any(is_mark)
    };
    let tabs = |line: &str| line.matches('\t').count();
    let is_conllu = |line: &&str| tabs(line) == 9 && line.starts_with(|c: char| c.is_ascii_digit());
    let is_tag = |tag: &str| {
        tag.len() <= 8
            && tag.starts_with(|c: char| c.is_ascii_uppercase())
            && !tag.contains(char::is_lowercase)
    };
    let is_vertical = |line: &&str| match tabs(line) {
        0 => {
            line.split(' ').count() == lines[0].split(' ').count()
                && line.split(' ').count() <= 5
                && line.contains(char::is_lowercase)
                && line.rsplit_once(' ').is_some_and(|(_, tag)| is_tag(tag))
        }
        count => count == tabs(lines[0]) && !line.contains(' '),
    };
    let words: Vec<_> = lines
        .iter()
        .flat_map(|line| line.split(' '))
        .filter(|word| word.contains(char::is_alphabetic))
        .take(1_000)
        .collect();
    let is_tagged = |word: &&str| {
        word.rsplit_once('_').is_some_and(|(_, tag)| is_tag(tag))
            || word
                .split_once('/')
                .is_some_and(|(_, tag)| tag.len() <= 8 && !tag.contains('/'))
    };
    // JSON is often indented, so the white space of its start does not count.
    let opening: String = start
        .chars()
        .filter(|c| !c.is_whitespace())
        .take(10)
        .collect();
    let opens = |marks: &[&str]| marks.iter().any(|mark| opening.starts_with(mark));
    let format = if mostly(&lines, is_conllu) || (lines.len() == 1 && is_conllu(&lines[0])) {
        "CoNLL-U"
    } else if is_table(text) {
        "a word list or another table"
    } else if mostly(&lines, is_vertical) {
        "a vertical file, with a word and its tags on each line"
    } else if mostly(&words, is_tagged) {
        "tagged text, with a tag on each word"
    } else if starts(&["<?xml", "<!doctype", "<html", "<tei"]) {
        "XML or HTML"
    } else if opens(&["{\"", "[{", "[[\""]) {
        "JSON"
    } else if opens(&["{'", "[('", "Counter({"]) {
        "a printed Python value"
    } else if starts(&["{\\rtf", "%pdf"]) {
        "RTF or PDF"
    } else {
        return Ok(());
    };
    bail!("it is {format}, and not prose; give the plain text")
}
