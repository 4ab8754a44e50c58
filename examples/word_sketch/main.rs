//! Makes a word sketch: a lemma's collocates in each grammatical relation.
//!
//! Kilgarriff, Rychlý, Smrž and Tugwell (2004), "The Sketch Engine", EURALEX, 105–116.

#[path = "../common/mod.rs"]
mod common;
mod conllu;

use std::{cmp::Reverse, collections::BTreeSet, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use collocate::{Bigrams, Family, Tables, score::LogDice, source::Listed};
use common::{input, output, output::Cell};
use conllu::{Lemma, Treebank};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use unicode_normalization::UnicodeNormalization;

/// Prints a lemma's collocates in each grammatical relation by logDice, and marks the discoveries.
///
/// Under "obj" are the lemma's objects, and under "obj of" the words whose object it is.
#[derive(Parser)]
struct Options {
    /// The lemma, as the treebank spells it
    #[arg(default_value = "tea")]
    lemma: String,
    /// CoNLL-U files, or folders of them. With none, what is piped in, or else a generated treebank
    files: Vec<PathBuf>,
    /// The lemma's part of speech, such as NOUN or VERB. With none, its commonest
    #[arg(long, value_name = "UPOS")]
    pos: Option<String>,
    /// How many rows to print for each relation
    #[arg(long, default_value_t = 10)]
    top: usize,
    /// Leave out what is seen fewer times than this
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u64,
    /// The false discovery rate to allow in the whole sketch
    #[arg(long, default_value_t = 0.05)]
    level: f64,
    #[command(flatten)]
    format: output::Format,
}

/// The name of each relation, with the tables of `node` and each of its collocates there.
type Sketch<'a> = Vec<(String, Bigrams<'a, Lemma<'a>>)>;

fn sketch<'a>(treebank: &'a Treebank, node: Lemma) -> Result<Sketch<'a>> {
    let mut sketch = Vec::new();
    for (&relation, pairs) in treebank.relations.iter().filter(|one| *one.0 != "punct") {
        for (side, name) in [relation.into(), format!("{relation} of")]
            .into_iter()
            .enumerate()
        {
            let count = pairs.iter().filter(|pair| pair[side] == node).count();
            if count > 0 {
                // The margins come from all the relation's pairs, so the node is chosen afterwards.
                let rows = pairs.iter().map(|pair| (&pair[side], &pair[1 - side], 1));
                let tables = Bigrams::from_counts(rows)?.filter_first(|word| *word == node);
                sketch.push((count, (name, tables)));
            }
        }
    }
    sketch.sort_by_key(|&(count, _)| Reverse(count));
    Ok(sketch.into_iter().map(|(_, relation)| relation).collect())
}

/// The sketch as one family, so that the level holds for all of it and not for each relation apart.
/// A candidate is any word that fills the other place of a relation, with the node or not.
fn family<'a>(sketch: &'a Sketch) -> Result<Tables<Listed<(&'a str, Lemma<'a>)>>> {
    let candidates = sketch.iter().map(|(_, tables)| tables.family_size()).sum();
    let seen = sketch.iter().flat_map(|(name, tables)| {
        (tables.iter()).map(|((_, &collocate), table)| ((name.as_str(), collocate), table))
    });
    Ok(Tables::new(seen, Family::OfSize(candidates))?)
}

/// The lemma that was asked for, and a sentence that says how it was understood.
fn choose<'t>(treebank: &Treebank<'t>, options: &Options) -> Result<(Lemma<'t>, String)> {
    let wanted: String = options.lemma.nfc().collect();
    let lower = wanted.to_lowercase();
    let mut senses = Vec::from_iter(&treebank.counts);
    senses.retain(|((lemma, _), _)| lemma.to_lowercase() == lower);
    ensure!(!senses.is_empty(), "the treebank has no lemma {wanted:?}");
    senses.sort_by_key(|&(&(lemma, _), count)| (lemma != wanted, Reverse(count)));
    let listed = senses
        .iter()
        .map(|((lemma, tag), count)| format!("{lemma:?} {tag:?} ({count})"));
    let listed = format!("The treebank has {}.", Vec::from_iter(listed).join(", "));
    let has_tag = |tag: &str| {
        options
            .pos
            .as_ref()
            .is_none_or(|pos| pos.eq_ignore_ascii_case(tag))
    };
    let node = senses
        .iter()
        .map(|sense| *sense.0)
        .find(|lemma| has_tag(lemma.1));
    let node =
        node.with_context(|| format!("{wanted:?} never has that part of speech. {listed}"))?;
    Ok((
        node,
        format!("This is the sketch of {:?} {:?}. {listed}", node.0, node.1),
    ))
}

fn run(options: Options) -> Result<()> {
    let mut files = Vec::new();
    for path in input::sources(&options.files)? {
        let text: String = input::read_any(&path)?.nfc().collect();
        files.push((path, text));
    }
    if options.files.is_empty() && files.iter().all(|(_, text)| text.is_empty()) {
        output::remark("No input was given, so this reads a generated treebank.");
        files = vec![("-".into(), generated_treebank())];
    }
    let mut treebank = Treebank::default();
    for (path, text) in &files {
        treebank
            .read(text)
            .with_context(|| input::cannot_read(path))?;
    }
    ensure!(!treebank.counts.is_empty(), "the input holds no words");

    let (node, choice) = choose(&treebank, &options)?;
    let sketch = sketch(&treebank, node)?;
    let family = family(&sketch)?.min_count(options.min_count);
    let found = BTreeSet::from_iter(family.discoveries(options.level)?.iter().map(|one| one.key));
    let mut rows = Vec::new();
    for (name, tables) in &sketch {
        for hit in tables
            .clone()
            .min_count(options.min_count)
            .top(options.top, LogDice)
        {
            let collocate = *hit.key.1;
            let is_found = found.contains(&(name.as_str(), collocate));
            rows.push(vec![
                Cell::text(name),
                Cell::text(collocate.0),
                Cell::text(collocate.1),
                Cell::Count(hit.table.joint()),
                Cell::Number(hit.score),
                Cell::text(if is_found { "*" } else { "" }),
            ]);
        }
    }
    let header = [
        "relation",
        "collocate",
        "pos",
        "count",
        "log-dice",
        "discovery",
    ];
    options.format.table(&header, rows)?;
    options.format.note(format!(
        "{choice}\nDiscoveries: {} of {} candidates in all its relations (false discovery rate {}).",
        output::thousands(found.len()),
        output::thousands(family.family_size()),
        options.level
    ))
}

/// Sentences such as "brew strong tea". Half the time a noun takes its own verb, and so too its own
/// adjective; otherwise it takes any.
fn generated_treebank() -> String {
    const PHRASES: [[&str; 3]; 6] = [
        ["brew", "strong", "tea"],
        ["forecast", "heavy", "rain"],
        ["make", "bad", "mistake"],
        ["drive", "fast", "car"],
        ["bake", "fresh", "bread"],
        ["tell", "long", "story"],
    ];
    let mut rng = Rng::seed_from_u64(0);
    let sentence = |own: [&str; 3]| {
        let [verb, adjective] = [0, 1].map(|part| match rng.random_bool(0.5) {
            true => own[part],
            false => PHRASES[rng.random_range(0..PHRASES.len())][part],
        });
        let noun = own[2];
        format!(
            "1\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n\
             2\t{adjective}\t{adjective}\tADJ\t_\t_\t3\tamod\t_\t_\n\
             3\t{noun}\t{noun}\tNOUN\t_\t_\t1\tobj\t_\t_\n\n"
        )
    };
    PHRASES.repeat(50).into_iter().map(sentence).collect()
}

fn main() -> ExitCode {
    output::finish(run(Options::parse()))
}

#[test]
fn the_planted_collocates_are_the_only_discoveries() {
    let (text, mut treebank) = (generated_treebank(), Treebank::default());
    treebank.read(&text).unwrap();
    let sketch = sketch(&treebank, ("tea", "NOUN")).unwrap();
    let family = family(&sketch).unwrap();
    let found = BTreeSet::from_iter(family.discoveries(0.05).unwrap().iter().map(|one| one.key));
    let planted = [("amod", ("strong", "ADJ")), ("obj of", ("brew", "VERB"))];
    assert_eq!((found, family.family_size()), (planted.into(), 12));
}
