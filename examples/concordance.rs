//! Shows each occurrence of a word or phrase in its context, as the text spells it.

mod common;

use std::io::{self, Write};
use std::{iter, path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use collocate::{AnyOf, Corpus, Line, Near, Span, Tokenizer};
use common::{flags, input, output, output::Cell};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Prints the concordance of a word or phrase, aligned on it.
#[derive(Parser)]
struct Options {
    /// The word or phrase. A final * stands for any ending, as in 'faith*'
    #[arg(default_value = "annual meet*")]
    node: String,
    /// UTF-8 text files, or folders of them. With none, what is piped in, or else generated company filings
    files: Vec<PathBuf>,
    /// Another word or phrase to find as well. It may be repeated
    #[arg(long, value_name = "NODE")]
    or: Vec<String>,
    /// Keep only the lines that have this word or phrase near the node, in the same sentence
    #[arg(long, value_name = "COLLOCATE")]
    near: Option<String>,
    /// How many words from the node the collocate may be
    #[arg(long, value_name = "WORDS", default_value_t = 5, requires = "near")]
    within: usize,
    /// Words to show on each side
    #[arg(long, value_name = "WORDS", default_value_t = 6)]
    context: usize,
    /// Sort the lines by this part. They are otherwise in the order of the text
    #[arg(long)]
    sort: Option<Part>,
    /// Keep this many lines, drawn at random
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// The seed of the sample
    #[arg(long, default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Print only the first lines
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    format: output::Format,
    #[command(flatten)]
    reading: flags::Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Left,
    Node,
    Right,
}

/// A corpus with one document for each file, and the documents' names.
fn read(paths: &[PathBuf], tokenizer: &Tokenizer) -> Result<(Corpus, Vec<String>)> {
    let (mut corpus, mut names) = (Corpus::new().keep_original_text(), Vec::new());
    if paths.is_empty() {
        corpus.push_text(&input::read_or_default(paths)?, tokenizer);
        return Ok((corpus, vec!["input".into()]));
    }
    for path in input::sources(paths)? {
        corpus.push_text(&input::read(&path)?, tokenizer);
        corpus.end_document();
        names.push(path.display().to_string());
    }
    ensure!(!corpus.is_empty(), "the input holds no words");
    Ok((corpus, names))
}

/// `text` with one space for each run of white space and control codes, and none at its ends.
fn on_one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

fn parts(line: &Line) -> [String; 3] {
    [line.left(), line.node(), line.right()].map(|part| on_one_line(&part))
}

/// `text` after enough spaces to fill `width` columns of a terminal, cut at its start if need be.
fn flush_right(text: &str, width: usize) -> String {
    let mut shown = text.to_owned();
    if text.width() > width {
        let mut used = 1;
        let fitting = text.grapheme_indices(true).rev().take_while(|(_, one)| {
            used += one.width();
            used <= width
        });
        shown = format!(
            "…{}",
            &text[fitting.last().map_or(text.len(), |one| one.0)..]
        );
    }
    " ".repeat(width.saturating_sub(shown.width())) + &shown
}

fn flush_left(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

fn print_aligned(lines: &[Line], names: &[String], context: usize) -> Result<()> {
    // One very long word should not push every other line off the screen.
    const COLUMNS_A_WORD: usize = 8;
    const WIDEST_NODE: usize = 32;

    let place = |line: &Line| match names {
        [_] => line.position().to_string(),
        _ => format!(
            "{}:{}",
            on_one_line(&names[line.document()]),
            line.position()
        ),
    };
    let rows: Vec<_> = lines
        .iter()
        .map(|line| (place(line), parts(line)))
        .collect();
    let mut widths = [0; 3];
    for (place, [left, node, _]) in &rows {
        for (width, text) in widths.iter_mut().zip([place, left, node]) {
            *width = text.width().max(*width);
        }
    }
    let widest_left = context.saturating_add(1).saturating_mul(COLUMNS_A_WORD);
    let mut out = io::BufWriter::new(io::stdout().lock());
    for (place, [left, node, right]) in &rows {
        let place = flush_left(place, widths[0]);
        let left = flush_right(left, widths[1].min(widest_left));
        let node = flush_left(node, widths[2].min(WIDEST_NODE));
        writeln!(
            out,
            "{}",
            format!("{place}  {left}  {node}  {right}").trim_end()
        )?;
    }
    Ok(out.flush()?)
}

fn run(options: Options) -> Result<()> {
    let (corpus, names) = read(&options.files, &options.reading.tokenizer())?;
    let (index, context) = (corpus.index(), Span::around(options.context));
    let node = AnyOf(iter::once(&options.node).chain(&options.or));
    let mut wanted = Vec::from_iter(node.0.clone().map(|one| format!("{one:?}"))).join(" or ");
    let lines = match &options.near {
        Some(collocate) => {
            wanted += &format!(" near {collocate:?}");
            let span = Span::around(options.within);
            index.concordance(
                Near {
                    node,
                    collocate,
                    span,
                },
                context,
            )?
        }
        None => index.concordance(node, context)?,
    };
    let hits = lines.len();
    ensure!(hits > 0, "{wanted} does not occur in the text");

    let lines = lines.sample(options.sample.unwrap_or(hits), options.seed);
    let lines = match options.sort {
        Some(Part::Left) => lines.sorted_by_left(),
        Some(Part::Node) => lines.sorted_by_right().sorted_by_node(),
        Some(Part::Right) => lines.sorted_by_right(),
        None => lines,
    };
    let lines = &lines[..lines.len().min(options.top.unwrap_or(hits))];
    if options.format.tsv {
        let row = |line: &Line| {
            let (name, position) = (&names[line.document()], line.position() as u64);
            let place = [Cell::text(name), Cell::Count(position)];
            place
                .into_iter()
                .chain(parts(line).map(Cell::Text))
                .collect()
        };
        let header = ["document", "position", "left", "node", "right"];
        options.format.table(&header, lines.iter().map(row))?;
    } else {
        print_aligned(lines, &names, options.context)?;
    }
    let [shown, hits] = [lines.len(), hits].map(output::thousands);
    options
        .format
        .note(format!("Lines of {wanted}: {shown} shown, of {hits}."))
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}

#[test]
fn columns_are_counted_as_a_terminal_counts_them() {
    assert_eq!(flush_right("白鯨", 5), " 白鯨");
    assert_eq!(flush_right("cafe\u{301}", 5), " cafe\u{301}");
    assert_eq!(flush_right("白い鯨e\u{301}", 5), " …鯨e\u{301}");
    assert_eq!(on_one_line(" a\r\n\tb\u{1b}[0m "), "a b [0m");
}
