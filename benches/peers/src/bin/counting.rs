//! Tokens to ranked bigrams, beside a hash map, `histongram` and NLTK; and the rate from raw text.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use collocate::score::{Fisher, SignedG2};
use collocate::{Corpus, Correction};
use collocate_peers::*;

const TOP: usize = 100;

fn corpus(sentences: &[Vec<&str>]) -> Corpus {
    sentences.iter().collect()
}

fn ours(sentences: &[Vec<&str>]) -> f64 {
    corpus(sentences).bigrams().top(TOP, SignedG2)[0].score
}

/// What one writes without a library: three hash maps and the textbook G².
fn hash_map(sentences: &[Vec<&str>]) -> f64 {
    let mut pairs = HashMap::<(&str, &str), u64>::new();
    for two in sentences.iter().flat_map(|sentence| sentence.windows(2)) {
        *pairs.entry((two[0], two[1])).or_default() += 1;
    }
    let (mut rows, mut cols) = (HashMap::<&str, f64>::new(), HashMap::<&str, f64>::new());
    for (&(first, second), &count) in &pairs {
        *rows.entry(first).or_default() += count as f64;
        *cols.entry(second).or_default() += count as f64;
    }
    let n: f64 = rows.values().sum();
    let term = |observed: f64, expected: f64| {
        if observed > 0.0 {
            observed * (observed / expected).ln()
        } else {
            0.0
        }
    };
    let mut scored: Vec<_> = pairs
        .iter()
        .map(|(&key, &count)| {
            let (a, r, c) = (count as f64, rows[key.0], cols[key.1]);
            let g2 = term(a, r * c / n)
                + term(r - a, r * (n - c) / n)
                + term(c - a, (n - r) * c / n)
                + term(n - r - c + a, (n - r) * (n - c) / n);
            ((2.0 * g2).copysign(a - r * c / n), key)
        })
        .collect();
    scored.select_nth_unstable_by(TOP, |x, y| y.0.total_cmp(&x.0));
    scored[..TOP].sort_unstable_by(|x, y| y.0.total_cmp(&x.0));
    scored[0].0
}

fn histongram(sentences: &[Vec<&str>]) -> usize {
    let mut counts = histongram::Histogram::new();
    counts.extend_from_owned(
        sentences
            .iter()
            .flat_map(|sentence| sentence.windows(2))
            .map(|two| (two[0], two[1])),
    );
    counts.num_categories()
}

fn compare(name: &str, text: &str, runs: usize) -> Result<()> {
    let lines = tokenized(text);
    let sentences = sentences(&lines);
    let memory = peak_megabytes(|| ours(&sentences))?;
    ensure!(
        (ours(&sentences) / hash_map(&sentences) - 1.0).abs() < 1e-9,
        "the top scores differ"
    );

    let time = best_of(2 * runs, || ours(&sentences));
    print_header(&[
        &format!("{name}: tokens to the top {TOP} bigrams"),
        "time",
        "over ours",
    ]);
    print_peer(&format!("collocate ({memory:.0} MB)"), time, time);
    print_peer(
        "std `HashMap`",
        best_of(runs, || hash_map(&sentences)),
        time,
    );
    print_peer(
        "`histongram`, counts only",
        best_of(runs, || histongram(&sentences)),
        time,
    );
    print_peer(
        "NLTK",
        run_python("nltk_bigrams.py", scratch(&lines)?.path())?["seconds"],
        time,
    );

    let corpus = corpus(&sentences);
    let (pairs, weighted) = (corpus.bigrams(), corpus.bigrams().weighted_by_margins());
    let bh = Correction::BenjaminiHochberg;
    print_header(&[
        &format!("{name}: {} tokens, {} pairs", corpus.len(), pairs.len()),
        "time",
        "a pair",
    ]);
    for (step, seconds) in [
        (
            "tokens to a `Corpus`",
            best_of(runs, || self::corpus(&sentences)),
        ),
        ("`bigrams`", best_of(runs, || corpus.bigrams())),
        (
            "`top(100, SignedG2)`",
            best_of(runs, || pairs.top(TOP, SignedG2)),
        ),
        (
            "`top(100, Fisher)`",
            best_of(runs, || pairs.top(TOP, Fisher)),
        ),
        (
            "`top(usize::MAX, Fisher)`",
            best_of(runs, || pairs.top(usize::MAX, Fisher)),
        ),
        ("`discoveries`", best_of(runs, || pairs.discoveries(0.05))),
        (
            "`significant`",
            best_of(runs, || pairs.significant(bh, 0.05)),
        ),
        (
            "`significant`, weighted",
            best_of(runs, || weighted.significant(bh, 0.05)),
        ),
    ] {
        println!(
            "| {step} | {} | {} |",
            duration(seconds),
            duration(seconds / pairs.len() as f64)
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let (gcide, moby) = (gcide()?, data("corpora/en_melville_moby.txt")?);
    compare("gcide", &gcide, 3)?;
    compare("Moby-Dick", &moby, 20)?;

    print_header(&["raw text to the top 100 bigrams", "MB/s"]);
    let (french, russian) = (
        data("corpora/fr_flaubert_bovary.txt")?,
        data("corpora/ru_turgenev_gnezdo.txt")?,
    );
    for (name, text) in [
        ("gcide", gcide),
        ("Moby-Dick", moby),
        ("French", french),
        ("Russian", russian),
    ] {
        let seconds = best_of(5, || {
            Corpus::from_text(&text).bigrams().top(TOP, SignedG2).len()
        });
        println!("| {name} | {:.0} |", text.len() as f64 / seconds / 1e6);
    }
    Ok(())
}
