//! A concordance of about 1,000 lines, beside NLTK's `ConcordanceIndex`.

use anyhow::{Context, Result, ensure};
use collocate::{Corpus, Index, Span};
use collocate_peers::*;

/// NLTK's default context, in words.
const CONTEXT: Span = Span {
    left: 19,
    right: 18,
};

fn compare(name: &str, text: &str, runs: usize) -> Result<()> {
    let corpus = Corpus::from_originals([text]);
    let counts = corpus.frequencies();
    let counts = counts.as_slice().iter();
    let frequent = counts.filter(|word| word.1 >= 1_000);
    let &(node, count) = frequent.min_by_key(|word| word.1).context("no node")?;
    let query = |index: &Index| -> Result<usize> {
        let lines = index.concordance(node, CONTEXT)?;
        let bytes = lines
            .iter()
            .map(|line| line.left().len() + line.node().len() + line.right().len());
        Ok(bytes.sum())
    };
    let index = corpus.index();
    query(&index)?;

    let lines = tokenized(text);
    let peer = run_python(
        "concordance.py",
        scratch(format!("{node}\n{lines}"))?.path(),
    )?;
    ensure!(peer["lines"] == count as f64, "NLTK found other lines");
    let (sentences, both) = (sentences(&lines), peer["index"] + peer["query"]);
    let from_strings = || query(&sentences.iter().collect::<Corpus>().index());
    let rows = [
        ("query", best_of(50, || query(&index)), peer["query"]),
        (
            "index and query",
            best_of(runs, || query(&corpus.index())),
            both,
        ),
        (
            "the same, from a list of strings",
            best_of(runs, from_strings),
            both,
        ),
    ];
    let title = format!("{name}, {count} lines of {node:?}");
    print_header(&[&title, "collocate", "NLTK", "over ours"]);
    for (job, ours, theirs) in rows {
        let times = [ours, theirs].map(duration).join(" | ");
        println!("| {job} | {times} | {:.1}x |", theirs / ours);
    }
    let sorted = || {
        index
            .concordance(node, CONTEXT)
            .map(|lines| lines.sorted_by_right())
    };
    println!("| query, sorted | {} | | |", duration(best_of(50, sorted)));

    println!(
        "\nReading takes {}, or {} with the original text.",
        duration(best_of(runs, || Corpus::from_text(text))),
        duration(best_of(runs, || Corpus::from_originals([text]))),
    );
    Ok(())
}

fn main() -> Result<()> {
    compare("Moby-Dick", &data("corpora/en_melville_moby.txt")?, 20)?;
    compare("gcide", &gcide()?, 7)
}
