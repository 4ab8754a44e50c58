//! Finds the keyphrases of one text, of each file in a folder, or of each document in JSON Lines.

mod common;

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use collocate::{Corpus, Keyphrase, TextRank, Tokenizer};
use common::{flags, input, output, output::Cell};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// The collection is learnt from the first documents, up to this many tokens, which bounds the
/// memory that a long stream takes.
const COLLECTION_TOKENS: usize = 20_000_000;

/// Prints a text's keyphrases. Among several documents, it ranks lower what many of them say.
#[derive(Parser)]
struct Options {
    /// UTF-8 text files, or folders of them; each file is a document. With none, what is piped in, or else generated company filings
    files: Vec<PathBuf>,
    /// How many to print for each document
    #[arg(long, default_value_t = 10)]
    top: usize,
    /// Print single words, with their TextRank and strength
    #[arg(long, conflicts_with_all = ["jsonl", "only", "min_words"])]
    words: bool,
    /// Read all the files as one text
    #[arg(long, conflicts_with = "jsonl")]
    together: bool,
    /// Rank each document as if it were the only one
    #[arg(long)]
    alone: bool,
    /// A file of words and phrases to leave out, one a line
    #[arg(long, value_name = "FILE")]
    stop: Option<PathBuf>,
    /// A file of the only phrases to allow, one a line
    #[arg(long, value_name = "FILE")]
    only: Option<PathBuf>,
    /// Leave out phrases of fewer words than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_words: usize,
    #[command(flatten)]
    language: flags::Language,
    /// Read lines of {"id", "text"} and write lines of {"id", "keyphrases"}. A line break in a
    /// text ends a sentence, as after a title
    #[arg(long, conflicts_with = "tsv")]
    jsonl: bool,
    /// Read "sentences" of tokens and their Penn Treebank tags, "pos", in place of "text"
    #[arg(long, requires = "jsonl")]
    tagged: bool,
    #[command(flatten)]
    reading: flags::Reading,
    #[command(flatten)]
    format: output::Format,
}

/// One document among several.
trait Document {
    fn id(&self) -> &Value;
    fn add_to(&self, corpus: &mut Corpus, tokenizer: &Tokenizer);
    fn phrases(&self, ranker: &TextRank, k: usize) -> Result<Vec<Keyphrase>>;
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object with "id" and "text" on each line"#)]
struct Raw {
    id: Value,
    text: String,
}

impl Document for Raw {
    fn id(&self) -> &Value {
        &self.id
    }

    fn add_to(&self, corpus: &mut Corpus, tokenizer: &Tokenizer) {
        corpus.push_text(&self.text, tokenizer);
    }

    fn phrases(&self, ranker: &TextRank, k: usize) -> Result<Vec<Keyphrase>> {
        Ok(ranker.phrases(&self.text, k)?)
    }
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object with "id", "sentences" and "pos" on each line"#)]
struct Tagged {
    id: Value,
    sentences: Vec<Vec<String>>,
    pos: Vec<Vec<String>>,
}

impl Document for Tagged {
    fn id(&self) -> &Value {
        &self.id
    }

    fn add_to(&self, corpus: &mut Corpus, _: &Tokenizer) {
        corpus.extend(&self.sentences);
    }

    /// The candidates are the nouns and adjectives.
    fn phrases(&self, ranker: &TextRank, k: usize) -> Result<Vec<Keyphrase>> {
        let (sentences, pos) = (self.sentences.iter(), self.pos.iter());
        ensure!(
            sentences
                .clone()
                .map(Vec::len)
                .eq(pos.clone().map(Vec::len)),
            "document {} does not have one tag for each token",
            self.id
        );
        let is_candidate = |tag: &String| tag.starts_with("NN") || tag.starts_with("JJ");
        let tagged = sentences
            .zip(pos)
            .map(|(words, tags)| words.iter().zip(tags.iter().map(is_candidate)));
        Ok(ranker.rank_tagged(tagged)?.phrases(k))
    }
}

impl Options {
    fn tokenizer(&self) -> Tokenizer {
        let tokenizer = self.reading.tokenizer();
        if self.jsonl {
            tokenizer.sentence_per_line()
        } else {
            tokenizer
        }
    }

    fn ranker(&self) -> Result<TextRank> {
        let mut ranker = TextRank::new()
            .tokenizer(self.tokenizer())
            .min_phrase_words(self.min_words);
        if let Some(language) = self.language.language {
            ranker = ranker.language(language);
        }
        if let Some(path) = &self.stop {
            ranker = ranker.also_stop(input::read_any(path)?.lines());
        }
        if let Some(path) = &self.only {
            ranker = ranker.only_phrases(input::read_any(path)?.lines());
        }
        Ok(ranker)
    }

    /// Learns the collection from the first `documents`, and then calls `visit` on each of them.
    fn rank_each<D: Document>(
        &self,
        mut documents: impl Iterator<Item = Result<D>>,
        mut visit: impl FnMut(&D, &TextRank) -> Result<()>,
    ) -> Result<()> {
        let (ranker, tokenizer) = (self.ranker()?, self.tokenizer());
        let (mut first, mut corpus) = (Vec::new(), Corpus::new());
        let enough = if self.alone { 1 } else { COLLECTION_TOKENS };
        while corpus.len() < enough
            && let Some(document) = documents.next().transpose()?
        {
            document.add_to(&mut corpus, &tokenizer);
            corpus.end_document();
            first.push(document);
        }
        ensure!(!corpus.is_empty(), "the input has no words");
        let collection = ranker.learn_collection(&corpus)?;
        let ranker = ranker.collection(collection);
        drop(corpus);
        first
            .into_iter()
            .map(Ok)
            .chain(documents)
            .try_for_each(|document| visit(&document?, &ranker))
    }

    fn answer_records<D: Document + DeserializeOwned>(&self, paths: &[PathBuf]) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let records = paths.iter().flat_map(|path| match records::<D>(path) {
            Ok(records) => Some(records).into_iter().flatten().chain(None),
            Err(error) => None.into_iter().flatten().chain(Some(Err(error))),
        });
        self.rank_each(records, |document, ranker| {
            let phrases = document.phrases(ranker, self.top)?;
            let texts: Vec<_> = phrases.into_iter().map(|phrase| phrase.text).collect();
            Ok(writeln!(
                out,
                "{}",
                json!({"id": document.id(), "keyphrases": texts})
            )?)
        })?;
        Ok(out.flush()?)
    }

    fn rows(&self, ranker: &TextRank, text: &str) -> Result<Vec<Vec<Cell>>> {
        let row = |text: &str, count, score| {
            vec![
                Cell::text(text),
                Cell::Count(count as u64),
                Cell::Number(score),
            ]
        };
        if !self.words {
            let phrases = ranker.phrases(text, self.top)?.into_iter();
            return Ok(phrases
                .map(|found| row(&found.text, found.count, found.score))
                .collect());
        }
        let keywords = ranker.rank(text)?;
        let rows = keywords.words(self.top).into_iter().map(|found| {
            let mut cells = row(found.word, found.count, found.score);
            cells.push(Cell::Count(found.strength as u64));
            cells
        });
        Ok(rows.collect())
    }
}

/// The JSON records of `path`, read one at a time.
fn records<T: DeserializeOwned>(path: &Path) -> Result<impl Iterator<Item = Result<T>>> {
    const BOM: &[u8] = "\u{feff}".as_bytes();

    let context = || format!("{} as UTF-8 JSON Lines", input::cannot_read(path));
    let mut reader = BufReader::new(input::open(path)?);
    if reader.fill_buf().with_context(context)?.starts_with(BOM) {
        reader.consume(BOM.len());
    }
    ensure!(
        !reader.buffer().starts_with(b"["),
        "{}: it is an array, not one object a line",
        context()
    );
    let records = serde_json::Deserializer::from_reader(reader).into_iter();
    Ok(records.map(move |record| record.with_context(context)))
}

fn run(options: Options) -> Result<()> {
    let paths = input::sources(&options.files)?;
    if options.jsonl {
        ensure!(!paths.is_empty(), "--jsonl needs a file, or lines piped in");
        return match options.tagged {
            true => options.answer_records::<Tagged>(&paths),
            false => options.answer_records::<Raw>(&paths),
        };
    }
    let mut header = match options.words {
        true => vec!["word", "count", "rank", "strength"],
        false => vec!["phrase", "count", "score"],
    };
    if paths.len() < 2 || options.together {
        let text = input::read_or_default(&options.files)?;
        return options
            .format
            .table(&header, options.rows(&options.ranker()?, &text)?);
    }
    let files = paths.iter().map(|path| {
        let id = path.display().to_string().into();
        input::read(path).map(|text| Raw { id, text })
    });
    let mut table = Vec::new();
    options.rank_each(files, |file, ranker| {
        for mut row in options.rows(ranker, &file.text)? {
            row.push(Cell::text(file.id.as_str().unwrap_or_default()));
            table.push(row);
        }
        Ok(())
    })?;
    header.push("file");
    options.format.table(&header, table)
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}
