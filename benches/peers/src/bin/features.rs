//! Prints each candidate phrase of the benchmarks with its features, for
//! `tests/data/fit_keyphrases.py`. Each line is the JSON of one document or one domain.

use std::io::{self, BufWriter, Write};
use std::{env, fs, path::Path};

use anyhow::{Context, Result};
use collocate::{Corpus, Keyphrase, Keywords, TextRank, Tokenizer};
use collocate_peers::data;
use serde_json::{Value, json};

const SETS: [&str; 6] = [
    "inspec/validation",
    "inspec/test",
    "keyphrases/semeval2017",
    "keyphrases/duc2001",
    "keyphrases/semeval2010",
    "keyphrases/wikinews_fr",
];
const DOMAINS: [&str; 3] = ["corruption", "dressage", "wind_energy"];

type Described = Vec<(Keyphrase, Vec<(&'static str, f64)>)>;

fn record(set: &str, gold: &Value, mut phrases: Described) -> Value {
    phrases.sort_by_key(|(phrase, _)| phrase.spans[0].start);
    let names: Vec<_> = phrases
        .iter()
        .take(1)
        .flat_map(|(_, row)| row)
        .map(|cell| cell.0)
        .collect();
    let values = |row: &[(_, f64)]| row.iter().map(|cell| cell.1).collect::<Vec<_>>();
    let rows: Vec<_> = phrases.iter().map(|(_, row)| values(row)).collect();
    let texts: Vec<_> = phrases.iter().map(|(phrase, _)| &phrase.text).collect();
    json!({"set": set, "gold": gold, "names": names, "phrases": texts, "rows": rows})
}

/// The library's features, and two from the graph, to show what those would add.
fn with_word_ranks(keywords: &Keywords, tokenizer: &Tokenizer) -> Described {
    let nodes = keywords.graph().words().len() as f64;
    let mut phrases = keywords.phrase_features();
    for (phrase, row) in &mut phrases {
        let words = tokenizer.words(&phrase.text);
        let ranks = words.iter().filter_map(|word| keywords.word(word));
        let ranks: Vec<f64> = ranks.map(|word| (word.score * nodes).ln_1p()).collect();
        let mean = ranks.iter().sum::<f64>() / words.len() as f64;
        row.push(("graph: mean rank", mean));
        row.push(("graph: highest rank", ranks.into_iter().fold(0.0, f64::max)));
    }
    phrases
}

fn main() -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let tokenizer = Tokenizer::new().sentence_per_line();
    let ranker = TextRank::new().tokenizer(tokenizer.clone());
    for set in SETS {
        let lines = data(&format!("{set}.jsonl"))?;
        let documents: Vec<Value> = lines
            .lines()
            .map(serde_json::from_str)
            .collect::<Result<_, _>>()?;
        let texts: Option<Vec<_>> = documents.iter().map(|one| one["text"].as_str()).collect();
        let texts = texts.context("a document has no text")?;
        let mut corpus = Corpus::new();
        for text in &texts {
            corpus.push_text(text, &tokenizer);
            corpus.end_document();
        }
        let informed = ranker.clone().collection(ranker.learn_collection(&corpus)?);
        for (text, document) in texts.iter().zip(&documents) {
            let phrases = with_word_ranks(&informed.rank(text)?, &tokenizer);
            writeln!(out, "{}", record(set, &document["keyphrases"], phrases))?;
        }
    }

    let brown = data("documents/brown.tsv")?;
    let sentences = brown.lines().flat_map(|line| line.split('\t').skip(1));
    let reference: Corpus = sentences.map(|sentence| sentence.split(' ')).collect();
    for domain in DOMAINS {
        let folder = Path::new(&env::var("COLLOCATE_DATA")?)
            .join("terms")
            .join(domain);
        let mut paths: Vec<_> = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<_>>()?;
        paths.sort();
        let mut target = Corpus::new();
        for path in paths {
            target.push_text(&fs::read_to_string(path)?, &Tokenizer::new().keep_case());
        }
        let gold = data(&format!("terms/{domain}.gold"))?.lines().collect();
        let terms = TextRank::new().term_features(&target, &reference)?;
        writeln!(out, "{}", record(&format!("terms/{domain}"), &gold, terms))?;
    }
    Ok(out.flush()?)
}
