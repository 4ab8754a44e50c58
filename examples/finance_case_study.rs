//! Scores, tests, keyness and TextRank, judged against an answer key.
//!
//! The text is 300 generated company filings, so the origin of every word is known. Give a number
//! to use another seed. `docs/case-study.md` reads the tables.

mod study;

use anyhow::{Context, Result};
use collocate::{Bigrams, score};
use study::{DAMPINGS, KEYWORDS, LEVEL, MEASURES, STOPPED, Study, filings::SECTORS, key::Class};

fn main() -> Result<()> {
    let seed = std::env::args().nth(1).map_or(Ok(0), |seed| seed.parse());
    let seed = seed.context("the seed must be a whole number")?;
    let study = Study::new(seed);
    let bigrams = study.corpus.bigrams();
    let tally = study.tally(bigrams.iter().map(|(pair, _)| pair));
    let classes = Class::ALL.map(|class| format!("{} {class:?}", tally[class as usize]));
    println!(
        "{} filings. Their pairs: {}.",
        study.filings.len(),
        classes.join(", ").to_lowercase()
    );

    print_rankings(&study)?;
    println!("\n2. Pairs that Fisher's test rejects at {LEVEL}; BH is Benjamini-Hochberg");
    print_rejections(&study, "Two drawn nouns", &study.drawn_pairs()?)?;
    print_rejections(&study, "All bigrams", &bigrams)?;
    print_topics(seed)?;
    print_keywords(&study)
}

fn print_topics(seed: u64) -> Result<()> {
    println!(
        "\nTwo drawn nouns in annual reports, which are ten times as long and hold 6 compounds"
    );
    println!("{:28}compounds     null  topical", "");
    let found = study::topics::pooled_and_within_documents(seed)?;
    for (name, found) in ["discoveries", "within documents"].iter().zip(found) {
        println!(
            "{name:28}{:9}{:9}{:9}",
            found.compounds, found.null, found.topical
        );
    }
    Ok(())
}

fn print_rankings(study: &Study) -> Result<()> {
    println!("\n1. Precision at k against the fixed pairs, with ties broken in expectation\n");
    println!("measure      k=10   k=50  k=200  k=500  tied first  null or topical in 500");
    for name in MEASURES {
        let ranking = study.rank_bigrams(score::by_name(name)?);
        let fixed = [10, 50, 200, 500].map(|k| ranking.precision(k, |pair| pair.0 == Class::Fixed));
        let fixed = fixed.map(|share| format!("{share:7.3}")).concat();
        let tied = ranking.ties().next().map_or(0, <[_]>::len);
        let drawn = ranking.precision(500, |pair| pair.0.is_drawn());
        println!("{name:10}{fixed}{tied:12}{drawn:24.3}");
    }
    Ok(())
}

fn print_rejections(study: &Study, title: &str, pairs: &Bigrams) -> Result<()> {
    let positions: u64 = pairs.iter().map(|(_, table)| table.joint()).sum();
    let (seen, candidates) = (pairs.len(), pairs.family_size());
    println!("\n{title}: {positions} positions, {seen} pairs seen, {candidates} candidates");
    println!("{:28}    fixed     null  topical boundary", "");
    let found = study.rejections(pairs)?;
    for (name, tally) in [
        ("seen", found.seen),
        ("no correction", found.uncorrected),
        ("BH over seen pairs", found.over_seen),
        ("BH over candidates", found.over_candidates),
        ("BH weighted by margins", found.weighted),
        ("Bonferroni over candidates", found.bonferroni),
        ("discoveries", found.discoveries),
    ] {
        println!(
            "{name:28}{}",
            tally.map(|count| format!("{count:9}")).concat()
        );
    }
    Ok(())
}

fn print_keywords(study: &Study) -> Result<()> {
    let keyness = study.keyness()?;
    println!("\n3. Keyness: precision at {KEYWORDS} against the sector's own nouns\n");
    println!("sector       filings     G²  log ratio  frequency");
    for (sector, found) in keyness.iter().enumerate() {
        let (name, filings) = (SECTORS[sector].0, study.filings_of(sector).count());
        println!(
            "{name:12}{filings:8}{:7.2}{:11.2}{:11.2}",
            found.g2, found.log_ratio, found.frequency
        );
    }

    println!("\n4. TextRank without the {STOPPED} most frequent words: the same precision, and");
    println!("   Spearman's correlation with frequency at each damping d\n");
    let dampings = DAMPINGS.map(|d| format!("  d={d:.2}")).concat();
    println!("sector       TextRank  frequency  keyness{dampings}  power steps");
    for (sector, keyness) in keyness.iter().enumerate() {
        let (name, found) = (SECTORS[sector].0, study.textrank(sector)?);
        let spearman = found.spearman.map(|rho| format!("{rho:8.3}")).concat();
        println!(
            "{name:12}{:9.2}{:11.2}{:9.2}{spearman}{:13}",
            found.precision, found.frequency, keyness.g2, found.steps
        );
    }
    Ok(())
}
