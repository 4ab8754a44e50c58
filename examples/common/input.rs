//! Reading text from files and standard input. The path `-` is standard input.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use collocate::{Corpus, Tokenizer};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use walkdir::WalkDir;

use super::{filings, formats, output};

/// How much of a file is read at a time.
const BLOCK: u64 = 4 << 20;

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(
        File::open(path).with_context(|| cannot_read(path))?,
    ))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// The whole text of a file of prose.
pub fn read(path: &Path) -> Result<String> {
    let text = read_any(path)?;
    formats::require_prose(&text).with_context(|| cannot_read(path))?;
    Ok(text)
}

/// The whole text of a file, in any format.
pub fn read_any(path: &Path) -> Result<String> {
    let mut text = String::new();
    let append = |piece: &str| {
        text += piece;
        Ok(())
    };
    read_in_pieces(open(path)?, |text| Some(text.len()), append)
        .with_context(|| cannot_read(path))?;
    Ok(text)
}

/// The text of `paths`; or with no path what is piped in, or else the generated filings.
pub fn read_or_default(paths: &[PathBuf]) -> Result<String> {
    let texts: Vec<_> = sources(paths)?
        .iter()
        .map(|path| read(path))
        .collect::<Result<_>>()?;
    let text = texts.join("\n\n");
    if paths.is_empty() && text.is_empty() {
        return Ok(default_text());
    }
    ensure!(has_words(&text), no_words(paths));
    Ok(text)
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

fn no_words(paths: &[PathBuf]) -> String {
    match paths {
        [path] => format!("{} holds no words", path.display()),
        _ => "the input holds no words".into(),
    }
}

/// `path` itself, or if it is a folder the files under it in order of name. Hidden files are
/// skipped, and so is the `_SUCCESS` marker of Spark and Hadoop.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |name: &OsStr| !name.as_encoded_bytes().starts_with(b".") && name != "_SUCCESS";
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let walk = WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || is_shown(entry.file_name()));
    let entries: Vec<_> = entries
        .collect::<Result<_, _>>()
        .with_context(|| cannot_read(path))?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}

/// The files under `paths`; or with no path, standard input unless that is a terminal.
pub fn sources(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if paths.is_empty() && !io::stdin().is_terminal() {
        return Ok(vec!["-".into()]);
    }
    Ok(paths
        .iter()
        .map(|path| files_in(path))
        .collect::<Result<Vec<_>>>()?
        .concat())
}

/// Calls `visit` on the text of `paths` in pieces of whole sentences, with a progress bar on a
/// terminal. With no path it reads what is piped in, or else the generated filings.
pub fn stream(paths: &[PathBuf], tokenizer: &Tokenizer, mut visit: impl FnMut(&str)) -> Result<()> {
    let sources = sources(paths)?;
    let size: Option<u64> = sources
        .iter()
        .map(|path| Some(fs::metadata(path).ok()?.len()))
        .sum();
    let template = if size.is_some() {
        "{wide_bar} {bytes}/{total_bytes} {eta}"
    } else {
        "{bytes}"
    };
    let bar = ProgressBar::new(size.unwrap_or(0))
        .with_style(ProgressStyle::with_template(template)?)
        .with_finish(ProgressFinish::AndClear);
    let mut found_words = false;
    for path in &sources {
        let mut is_first = true;
        let check_and_visit = |text: &str| {
            if has_words(text) && std::mem::take(&mut is_first) {
                formats::require_prose(text)?;
                found_words = true;
            }
            visit(text);
            Ok(())
        };
        let cut = |text: &str| tokenizer.last_break(text);
        read_in_pieces(bar.wrap_read(open(path)?), cut, check_and_visit)
            .with_context(|| cannot_read(path))?;
    }
    if paths.is_empty() && bar.position() == 0 {
        bar.finish_and_clear();
        visit(&default_text());
        return Ok(());
    }
    ensure!(found_words, no_words(paths));
    Ok(())
}

/// The text of [`stream`] as one corpus.
pub fn corpus(paths: &[PathBuf], tokenizer: &Tokenizer) -> Result<Corpus> {
    let mut corpus = Corpus::new();
    stream(paths, tokenizer, |text| corpus.push_text(text, tokenizer))?;
    Ok(corpus)
}

fn default_text() -> String {
    output::remark("No input was given, so this reads generated company filings.");
    filings::default_text()
}

/// Reads to the end, handing `visit` the text up to wherever `cut` allows.
fn read_in_pieces(
    mut reader: impl Read,
    cut: impl Fn(&str) -> Option<usize>,
    mut visit: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (mut bytes, mut done) = (Vec::new(), 0);
    loop {
        // Reading more after a failed cut keeps one endless sentence from costing quadratic time.
        let wanted = BLOCK.max(bytes.len() as u64);
        let is_last = (reader.by_ref().take(wanted).read_to_end(&mut bytes)? as u64) < wanted;
        let text = match str::from_utf8(&bytes) {
            Ok(text) => text,
            // The block ends inside a character.
            Err(error) if error.error_len().is_none() && !is_last => {
                str::from_utf8(&bytes[..error.valid_up_to()])?
            }
            Err(error) => bail!(
                "it is not UTF-8 at byte {}; save it as UTF-8",
                done + error.valid_up_to()
            ),
        };
        ensure!(
            !text.contains('\0'),
            "it holds NUL bytes, so it is UTF-16 or not text; save it as UTF-8"
        );
        if is_last {
            return visit(text);
        }
        let end = cut(text).unwrap_or(0);
        visit(&text[..end])?;
        bytes.drain(..end);
        done += end;
    }
}
