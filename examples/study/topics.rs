//! Telling nouns that go together from nouns that only share a sector.

use collocate::{Corpus, Discovery, Result};

use super::LEVEL;
use super::filings::{COMPOUNDS, annual_reports};
use super::key::{Class, Key};

/// How many discoveries there are of each kind.
#[derive(Debug, Default)]
pub struct Found {
    pub compounds: usize,
    pub topical: usize,
    pub null: usize,
}

/// The discoveries among the pairs of drawn nouns in 300 annual reports: in the corpus as a whole,
/// and within documents.
pub fn pooled_and_within_documents(seed: u64) -> Result<[Found; 2]> {
    let reports = annual_reports(300, seed);
    let mut corpus = Corpus::new();
    for report in &reports {
        let pairs = report.sentences.iter().flat_map(|tokens| tokens.windows(2));
        let drawn = pairs.filter(|two| {
            !two[0].before_comma && Class::of(two[0].origin, two[1].origin).is_drawn()
        });
        corpus.extend(drawn.map(|two| [&two[0].word, &two[1].word]));
        corpus.end_document();
    }
    let key = Key::new(&reports);
    let tally = |discoveries: Vec<Discovery<_>>| {
        let mut found = Found::default();
        for pair in discoveries.iter().map(|one| one.key) {
            match key.class(pair) {
                _ if COMPOUNDS.contains(&pair) => found.compounds += 1,
                Class::Topical => found.topical += 1,
                _ => found.null += 1,
            }
        }
        found
    };
    Ok([
        tally(corpus.bigrams().discoveries(LEVEL)?),
        tally(corpus.bigrams().within_documents()?.discoveries(LEVEL)?),
    ])
}
