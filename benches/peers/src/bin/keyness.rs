//! Keyness by documents beside SciPy's tests, how it scales, and the conservative log ratio beside
//! association-measures. An argument of `tests`, `scale` or `lrc` runs only that part.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};
use collocate::score::{ConservativeLogRatio, SignedG2};
use collocate::{Corpus, Correction, Keyness};
use collocate_peers::*;

const LEVEL: f64 = 0.05;

/// A document's sentences, with tabs between them.
fn corpus(documents: &[impl AsRef<str>]) -> Corpus {
    let mut corpus = Corpus::new();
    for document in documents {
        corpus.extend(
            document
                .as_ref()
                .split('\t')
                .map(|sentence| sentence.split(' ')),
        );
        corpus.end_document();
    }
    corpus
}

/// Brown's fiction, and its other documents.
fn brown() -> Result<(Vec<String>, Vec<String>)> {
    let text = data("documents/brown.tsv")?;
    let (fiction, rest): (Vec<_>, _) = text.lines().partition(|line| "klmnpr".contains(&line[..1]));
    let texts = |lines: Vec<&str>| lines.iter().map(|line| line[2..].to_owned()).collect();
    Ok((texts(fiction), texts(rest)))
}

/// Prints the number of findings by each test, and returns our time and Wilcoxon's.
fn findings(name: &str, sides: [&[String]; 2]) -> Result<[f64; 2]> {
    let (mut ids, mut rows) = (HashMap::new(), BTreeMap::<_, u32>::new());
    for (side, documents) in (0u32..).zip(sides) {
        for (index, document) in (0u32..).zip(documents) {
            for word in document.split(['\t', ' ']) {
                let next = ids.len() as u32;
                *rows
                    .entry([side, index, *ids.entry(word).or_insert(next)])
                    .or_default() += 1;
            }
        }
    }
    let numbers = rows
        .into_iter()
        .flat_map(|(key, count)| key.into_iter().chain([count]));
    let bytes: Vec<u8> = numbers.flat_map(u32::to_le_bytes).collect();
    let peer = run_python("keyness.py", scratch(bytes)?.path())?;

    let [target, reference] = sides.map(corpus);
    let (words, ranges) = (
        target.keyness(&reference),
        target.dispersion_keyness(&reference),
    );
    let plain = |words: Keyness| {
        words
            .significant(Correction::BenjaminiHochberg, LEVEL)
            .map(|found| found.len())
    };
    println!(
        "| {name} | {} | {} | {} | {} | {} | {} |",
        plain(words.clone().assuming_independent_tokens())?,
        plain(ranges.assuming_independent_tokens())?,
        peer["welch"],
        peer["wilcoxon"],
        plain(words.clone())?,
        words.discoveries(LEVEL)?.len(),
    );
    let ours = best_of(9, || target.keyness(&reference).discoveries(LEVEL));
    Ok([ours, peer["seconds"]])
}

fn tests() -> Result<()> {
    let (fiction, rest) = brown()?;
    let mut all = [&fiction[..], &rest].concat();
    // A fixed shuffle, by a hash of each text.
    all.sort_by_cached_key(|text| {
        text.bytes().fold(0u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    });
    let joined =
        |texts: &[String], count| Vec::from_iter(texts.chunks(count).map(|some| some.join("\t")));
    print_header(&[
        "Brown",
        "Fisher on tokens",
        "on document counts",
        "Welch",
        "Wilcoxon",
        "`significant`",
        "`discoveries`",
    ]);
    findings("random halves", [&all[..250], &all[250..]])?;
    findings("a random tenth against the rest", [&all[..50], &all[50..]])?;
    findings(
        "halves, one joined in threes",
        [&joined(&all[..250], 3), &all[250..]],
    )?;
    findings(
        "a tenth against the rest joined in tens",
        [&all[..50], &joined(&all[50..], 10)],
    )?;
    let [ours, theirs] = findings("fiction against the rest", [&fiction, &rest])?;
    print_header(&["fiction against the rest", "time", "over ours"]);
    print_peer("collocate, from two corpora to discoveries", ours, ours);
    print_peer("SciPy's mannwhitneyu, on a ready matrix", theirs, ours);
    Ok(())
}

fn scale() -> Result<()> {
    let (fiction, rest) = brown()?;
    print_header(&[
        "copies of Brown, each with words of its own",
        "tokens",
        "discoveries, a token",
        "peak MB",
        "3-grams, a token",
        "one group a document, a token",
    ]);
    for copies in [1, 10] {
        // Words of six letters or more are new in each copy, so the vocabulary grows too.
        let copied = |texts: &[String]| {
            let respelt = |word: &str, copy| {
                if word.len() > 6 {
                    format!("{copy}{word}")
                } else {
                    word.into()
                }
            };
            let copy_of = |text: &String, copy| {
                String::from_iter(
                    text.split_inclusive(['\t', ' '])
                        .map(|word| respelt(word, copy)),
                )
            };
            Vec::from_iter(
                (0..copies).flat_map(|copy| texts.iter().map(move |text| copy_of(text, copy))),
            )
        };
        let sides = [copied(&fiction), copied(&rest)];
        let (target, reference, whole) = (
            corpus(&sides[0]),
            corpus(&sides[1]),
            corpus(&sides.concat()),
        );
        let job = || target.keyness(&reference).discoveries(LEVEL);
        let clusters = || target.key_clusters(&reference, 3)?.discoveries(LEVEL);
        let groups = || {
            let groups = whole.keyness_by_group(0..whole.document_count())?;
            groups
                .map(|(_, words)| Ok(words.discoveries(LEVEL)?.len()))
                .sum::<collocate::Result<usize>>()
        };
        let peak = peak_megabytes(job)?;
        let [words, clusters, groups] = [best_of(5, job), best_of(2, clusters), best_of(1, groups)]
            .map(|time| duration(time / whole.len() as f64));
        println!(
            "| {copies} | {} | {words} | {peak:.0} | {clusters} | {groups} |",
            whole.len()
        );
    }

    let text = gcide()?;
    let whole = Corpus::from_text(&text);
    let list = whole.frequencies();
    let sentences: Vec<_> = whole.sentences().flatten().collect();
    let subsets: Vec<_> = sentences
        .chunks(100)
        .step_by(50)
        .map(|words| Corpus::from_iter([words]))
        .collect();
    let each = |job: &dyn Fn(Keyness) -> usize| {
        let all = || {
            subsets
                .iter()
                .flat_map(|subset| list.subset_keyness(subset))
                .map(job)
                .sum::<usize>()
        };
        duration(best_of(3, all) / subsets.len() as f64)
    };
    print_header(&[
        &format!(
            "100 tokens against a list of {} words",
            list.as_slice().len()
        ),
        "time",
    ]);
    println!(
        "| `top(10)` | {} |",
        each(&|words| words.top(10, SignedG2).len())
    );
    println!(
        "| `discoveries` | {} |",
        each(&|words| words.discoveries(LEVEL).map_or(0, |found| found.len()))
    );
    Ok(())
}

fn compare(name: &str, target: &str, reference: &str) -> Result<()> {
    let (target, reference) = (Corpus::from_text(target), Corpus::from_text(reference));
    let words = target.keyness(&reference);
    let lrc = ConservativeLogRatio::new(0.001, words.family_size())?;
    let score_all = || {
        words
            .iter()
            .map(|(_, table)| table.score(lrc).abs())
            .sum::<f64>()
    };

    let cells = words.iter().flat_map(|(_, table)| table.cells()).flatten();
    let peer = run_python(
        "lrc.py",
        scratch(cells.flat_map(u64::to_le_bytes).collect::<Vec<u8>>())?.path(),
    )?;
    ensure!(
        (score_all() / peer["sum"] - 1.0).abs() < 1e-6,
        "the peer's values differ from ours"
    );

    let ours = best_of(5, score_all);
    print_header(&[
        &format!("LRC of {} words: {name}", words.len()),
        "time",
        "over ours",
    ]);
    print_peer("collocate", ours, ours);
    print_peer("association-measures", peer["seconds"], ours);
    Ok(())
}

fn main() -> Result<()> {
    let wanted = std::env::args().nth(1);
    let parts = [
        ("tests", tests as fn() -> _),
        ("scale", scale),
        ("lrc", lrc),
    ];
    let mut chosen = parts
        .iter()
        .filter(|part| wanted.as_ref().is_none_or(|name| name == part.0));
    chosen.try_for_each(|part| part.1())
}

fn lrc() -> Result<()> {
    let gcide = gcide()?;
    let middle = gcide
        .lines()
        .take(gcide.lines().count() / 2)
        .map(|line| line.len() + 1)
        .sum();
    let (first, second) = gcide.split_at(middle);
    compare("one half of gcide against the other", first, second)?;
    compare(
        "Moby-Dick against Pride and Prejudice",
        &data("corpora/en_melville_moby.txt")?,
        &data("corpora/en_austen_pride.txt")?,
    )
}
