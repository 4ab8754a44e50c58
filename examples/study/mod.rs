//! The finance case study: generated filings, their answer key, and the experiments.

#[path = "../common/filings.rs"]
#[allow(dead_code, reason = "the other examples use the rest")]
pub mod filings;
pub mod key;
pub mod metrics;
pub mod topics;

use collocate::score::{Frequency, LogRatio, SignedG2};
use collocate::{
    Alternative, Bigrams, Corpus, Correction, Family, PageRank, Result, Score, Table2x2, Tables,
    TextRank,
};
use filings::{Filing, Origin};
use key::{Class, Key};
use metrics::{Ranking, spearman};

/// The measures that rank the bigrams, as `score::by_name` knows them.
pub const MEASURES: [&str; 6] = ["pmi", "t", "x2", "g2", "fisher", "frequency"];
pub const LEVEL: f64 = 0.05;
/// How many keywords of a sector are judged.
pub const KEYWORDS: usize = 25;
/// How many of a sector's most frequent words TextRank stops.
pub const STOPPED: usize = 100;
pub const DAMPINGS: [f64; 3] = [0.5, 0.85, 0.99];

pub struct Study {
    pub filings: Vec<Filing>,
    pub key: Key,
    /// The filings' text, as the tokenizer reads it.
    pub corpus: Corpus,
}

/// How many pairs there are of each class, in the order of [`Class::ALL`].
pub type Tally = [usize; 4];

/// The pairs that Fisher's test rejects at [`LEVEL`].
pub struct Rejections {
    pub seen: Tally,
    pub uncorrected: Tally,
    /// Benjamini–Hochberg over the seen pairs alone, which is not valid.
    pub over_seen: Tally,
    pub over_candidates: Tally,
    pub weighted: Tally,
    pub bonferroni: Tally,
    pub discoveries: Tally,
}

/// Precision at [`KEYWORDS`] against the sector's own nouns.
pub struct SectorKeyness {
    pub g2: f64,
    pub log_ratio: f64,
    pub frequency: f64,
}

pub struct SectorTextRank {
    /// Precision at [`KEYWORDS`] against the sector's own nouns, at d = 0.85.
    pub precision: f64,
    /// The same for frequency among the words that TextRank keeps.
    pub frequency: f64,
    /// The rank correlation with frequency at each of the [`DAMPINGS`].
    pub spearman: [f64; 3],
    /// The power steps taken until one is shorter than 1e-12, at d = 0.85.
    pub steps: usize,
}

impl Study {
    pub fn new(seed: u64) -> Self {
        let filings = filings::generate(300, seed);
        Self {
            key: Key::new(&filings),
            corpus: Corpus::from_documents(filings.iter().map(Filing::text)),
            filings,
        }
    }

    /// Every bigram's class and table, ranked by `score`.
    pub fn rank_bigrams(&self, score: impl Score) -> Ranking<(Class, Table2x2)> {
        let judge = |(pair, table)| (score.score(&table), (self.key.class(pair), table));
        Ranking::new(self.corpus.bigrams().iter().map(judge))
    }

    /// The pairs of two drawn nouns, with margins counted among those pairs alone. Only there are
    /// the null pairs independent, since nouns keep to the templates' slots.
    pub fn drawn_pairs(&self) -> Result<Bigrams<'_>> {
        let all = self.corpus.bigrams();
        let drawn = all.filter(|&pair, _| self.key.class(pair).is_drawn());
        Bigrams::from_counts(drawn.iter().map(|((x, y), table)| (x, y, table.joint())))
    }

    pub fn tally<'a>(&self, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Tally {
        let mut tally = Tally::default();
        for pair in pairs {
            tally[self.key.class(pair) as usize] += 1;
        }
        tally
    }

    pub fn rejections(&self, pairs: &Bigrams) -> Result<Rejections> {
        use Correction::{BenjaminiHochberg, Bonferroni};
        let tally = |found: Vec<collocate::Discovery<_>>| self.tally(found.iter().map(|x| x.key));
        let passes = |table: &Table2x2| table.fisher(Alternative::Greater).to_f64() <= LEVEL;
        let as_own_family = Tables::new(pairs.iter(), Family::Listed)?;
        let weighted = pairs.clone().weighted_by_margins();
        Ok(Rejections {
            seen: self.tally(pairs.iter().map(|(pair, _)| pair)),
            uncorrected: self.tally(pairs.iter().filter(|x| passes(&x.1)).map(|x| x.0)),
            over_seen: tally(as_own_family.significant(BenjaminiHochberg, LEVEL)?),
            over_candidates: tally(pairs.significant(BenjaminiHochberg, LEVEL)?),
            weighted: tally(weighted.significant(BenjaminiHochberg, LEVEL)?),
            bonferroni: tally(pairs.significant(Bonferroni, LEVEL)?),
            discoveries: tally(pairs.discoveries(LEVEL)?),
        })
    }

    /// Each sector against all the others, in the order of `SECTORS`.
    pub fn keyness(&self) -> Result<Vec<SectorKeyness>> {
        let sectors = self.filings.iter().map(|filing| filing.sector);
        let judge = |(sector, words): (usize, collocate::Keyness)| {
            let words = words.filter_words(|word| !self.key.is_entity(word));
            let precision = |words: &collocate::Keyness, score: &dyn Score| {
                let scored = words
                    .iter()
                    .map(|(word, table)| (score.score(&table), word));
                self.precision(sector, scored)
            };
            SectorKeyness {
                g2: precision(&words, &SignedG2),
                frequency: precision(&words, &Frequency),
                log_ratio: precision(&words.overused(), &LogRatio),
            }
        };
        Ok(self.corpus.keyness_by_group(sectors)?.map(judge).collect())
    }

    pub fn filings_of(&self, sector: usize) -> impl Iterator<Item = &Filing> {
        self.filings
            .iter()
            .filter(move |filing| filing.sector == sector)
    }

    /// TextRank on the sector's own text.
    pub fn textrank(&self, sector: usize) -> Result<SectorTextRank> {
        let text: String = self.filings_of(sector).map(Filing::text).collect();
        let ranker = TextRank::classic()
            .stop_most_frequent(STOPPED)
            .stop_words(self.key.entities());
        let mut correlations = [0.0; 3];
        for (correlation, damping) in correlations.iter_mut().zip(DAMPINGS) {
            let keywords = ranker.clone().damping(damping).rank(&text)?;
            let nodes = keywords
                .words(usize::MAX)
                .into_iter()
                .filter(|word| word.strength > 0.0);
            let pairs: Vec<_> = nodes.map(|word| [word.score, word.count as f64]).collect();
            *correlation = spearman(&pairs);
        }
        let keywords = ranker.rank(&text)?;
        let words = keywords.words(usize::MAX);
        let settings = PageRank::new();
        let steps = settings.power_iteration(keywords.graph().as_graph())?;
        Ok(SectorTextRank {
            precision: self.precision(sector, words.iter().map(|x| (x.score, x.word))),
            frequency: self.precision(sector, words.iter().map(|x| (x.count as f64, x.word))),
            spearman: correlations,
            steps: 1 + steps.take_while(|ranks| ranks.last_step() >= 1e-12).count(),
        })
    }

    fn precision<'a>(&self, sector: usize, scored: impl Iterator<Item = (f64, &'a str)>) -> f64 {
        Ranking::new(scored).precision(KEYWORDS, |word| {
            self.key.origin(word) == Origin::Sector(sector)
        })
    }
}
