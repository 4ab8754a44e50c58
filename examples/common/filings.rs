//! A seeded generator of company filings that remembers where each word came from.
//!
//! A filing is template sentences whose slots hold stock phrases, a company's name, numbers and
//! nouns. Each noun is drawn independently from a Pitman–Yor vocabulary: its sector's, or one that
//! all sectors share. No word has two origins.

use std::ops::Range;

use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

/// A sector's name, its share of the filings, the word that ends its companies' names, and the
/// first nouns of its vocabulary.
pub const SECTORS: [(&str, f64, &str, &str); 6] = [
    (
        "industrials",
        0.45,
        "Industrial",
        "freight machinery steel turbine backlog tooling casting railcar forging bearing valve compressor conveyor crane welding gearbox pump alloy axle boiler hydraulics foundry fastener lathe piston",
    ),
    (
        "technology",
        0.17,
        "Systems",
        "software cloud subscription platform semiconductor server analytics sensor bandwidth firmware database encryption processor wafer router storage compiler browser laptop telemetry modem display robotics hosting middleware",
    ),
    (
        "banking",
        0.14,
        "Bancorp",
        "loan deposit mortgage credit branch treasury collateral underwriting overdraft custody brokerage annuity escrow lending savings trust remittance card clearing delinquency borrower checking syndication liquidity swap",
    ),
    (
        "energy",
        0.07,
        "Petroleum",
        "pipeline refinery drilling reservoir wellhead shale diesel rig gasoline basin acreage tanker condensate lease propane seismic terminal ethane oilfield flaring kerosene bitumen borehole methane naphtha",
    ),
    (
        "retail",
        0.10,
        "Stores",
        "apparel grocery footwear checkout loyalty markdown assortment mall catalog outlet furniture jewelry cosmetics coupon aisle basket shopper storefront toy bakery denim boutique pantry shelf bedding",
    ),
    (
        "healthcare",
        0.07,
        "Therapeutics",
        "vaccine clinic oncology patient therapy diagnostics antibody implant hospital pharmacy dosage biologics surgery insulin imaging catheter nursing placebo dialysis cardiology enzyme serum stent radiology plasma",
    ),
];

const SHARED_NOUNS: &str = "demand pricing cost volume capacity contract customer supplier \
    investment growth inventory labor order equipment product service project strategy license \
    training regulation competition schedule budget quality efficiency overhead";

/// `#` is a number, `@` the company, `*` a noun, a word in capitals one of the [`STOCK_PHRASES`],
/// and `a|b` either word.
const TEMPLATES: [&str; 20] = [
    "@ has reported|posted|recorded FIGURE of # million for the PERIOD",
    "FIGURE rose|fell|grew|declined by # percent in the PERIOD, driven|helped|led by * *",
    "FIGURE was broadly|largely|essentially unchanged|flat|stable, as * * was offset by *",
    "the BODY has said|noted|stated that * * and * are among our priorities|concerns|goals",
    "we expect|foresee|anticipate more * * across *, * and *",
    "FIGURE was # million, compared with # million in the PERIOD",
    "FIGURE and FIGURE were lower|higher because of * *",
    "the BODY has approved|reviewed|proposed|endorsed a MEASURE for * *",
    "@ has completed|begun|announced a MEASURE during the PERIOD",
    "spending on * * and * * was reviewed|approved|limited by the BODY",
    "our results|plans|forecasts will depend on *, * * and RISK",
    "we continue to monitor|assess|manage the effect of RISK on * *",
    "the balance sheet is sound|strong|stable despite RISK and *",
    "RISK and RISK may|could|would adversely affect our * *",
    "the MEASURE should reduce|improve|simplify our * * and our FIGURE",
    "FIGURE has improved|recovered|suffered with * * and *",
    "the BODY has discussed|examined|tested our internal controls over *",
    "changes in RISK have weighed on * * in the PERIOD",
    "these forward looking statements are subject to RISK, * and * *",
    "a MEASURE was put to the annual meeting of @",
];

/// A sentence that only energy filings have.
const ENERGY_TEMPLATE: &str = "crude production averaged # thousand barrels per day";

/// What can stand in each named slot, the most common first.
const STOCK_PHRASES: [(&str, &str); 5] = [
    (
        "FIGURE",
        "operating margin, free cash flow, gross profit, net income, working capital, net sales, \
        earnings per share, market share, interest expense, operating income, book value, \
        capital expenditure, effective tax rate, deferred revenue, retained earnings",
    ),
    (
        "PERIOD",
        "fiscal year, fourth quarter, second half, prior year, first quarter, third quarter",
    ),
    (
        "BODY",
        "chief executive, audit committee, board of directors, general counsel, \
        chief financial officer, independent auditor, vice president",
    ),
    (
        "MEASURE",
        "joint venture, restructuring program, share buyback, pension plan, stock split, \
        tender offer, public offering, strategic review, rights issue",
    ),
    (
        "RISK",
        "interest rates, the supply chain, raw materials, foreign currency, economic conditions, \
        intellectual property, climate change, real estate, exchange rates, natural disasters, \
        trade barriers, legal proceedings",
    ),
];

/// In an annual report, each of these nouns is often followed by the other, which is of its sector.
pub const COMPOUNDS: [(&str, &str); 6] = [
    ("freight", "railcar"),
    ("cloud", "storage"),
    ("credit", "card"),
    ("shale", "basin"),
    ("grocery", "aisle"),
    ("vaccine", "dosage"),
];

const SYLLABLES: [&str; 24] = [
    "bel", "cor", "dra", "fen", "gal", "hex", "ion", "jor", "kel", "lum", "mer", "nov", "oxi",
    "pra", "quo", "ril", "sol", "tex", "ura", "vel", "wex", "xan", "yal", "zen",
];

/// Where a word came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Template,
    Number,
    Name,
    /// Drawn from the vocabulary that all sectors share.
    Shared,
    /// Drawn from the vocabulary of this sector, which is the filing's.
    Sector(usize),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub word: String,
    pub origin: Origin,
    pub before_comma: bool,
}

#[derive(Clone, Debug)]
pub struct Filing {
    /// An index into [`SECTORS`].
    pub sector: usize,
    pub sentences: Vec<Vec<Token>>,
}

impl Filing {
    pub fn text(&self) -> String {
        let sentence = |tokens: &Vec<Token>| {
            let spell =
                |token: &Token| token.word.clone() + if token.before_comma { "," } else { "" };
            let text = tokens.iter().map(spell).collect::<Vec<_>>().join(" ");
            capitalised(&text) + ".\n"
        };
        self.sentences.iter().map(sentence).collect()
    }
}

/// The filings that the examples read when they are given no file.
pub fn default_filings() -> Vec<Filing> {
    generate(300, 0)
}

/// Those filings as one text.
pub fn default_text() -> String {
    default_filings()
        .iter()
        .map(|filing| filing.text() + "\n")
        .collect()
}

/// Short filings, in which every noun is drawn independently. 300 give about 57,000 bigrams.
pub fn generate(filings: usize, seed: u64) -> Vec<Filing> {
    write(
        filings,
        seed,
        Style {
            sentences: 11..26,
            discount: 0.7,
            compounds: &[],
        },
    )
}

/// Filings ten times as long and with fewer rare nouns, so that a sector's nouns meet often. They
/// hold the [`COMPOUNDS`].
pub fn annual_reports(filings: usize, seed: u64) -> Vec<Filing> {
    write(
        filings,
        seed,
        Style {
            sentences: 110..260,
            discount: 0.1,
            compounds: &COMPOUNDS,
        },
    )
}

struct Style {
    sentences: Range<usize>,
    /// The Pitman–Yor discount. The larger it is, the more nouns are rare.
    discount: f64,
    compounds: &'static [(&'static str, &'static str)],
}

fn write(filings: usize, seed: u64, style: Style) -> Vec<Filing> {
    let own = SECTORS.iter().zip(0..);
    let mut writer = Writer {
        rng: Rng::seed_from_u64(seed),
        shared: Vocabulary::new(SHARED_NOUNS, SECTORS.len(), style.discount),
        own: own
            .map(|(sector, index)| Vocabulary::new(sector.3, index, style.discount))
            .collect(),
        style,
    };
    (0..filings).map(|_| writer.filing()).collect()
}

struct Writer {
    rng: Rng,
    style: Style,
    shared: Vocabulary,
    /// By sector.
    own: Vec<Vocabulary>,
}

impl Writer {
    const COMPANIES_PER_SECTOR: usize = 12;
    /// How often the first noun of a compound calls up the second, where a noun can follow.
    const COMPOUNDING: f64 = 0.5;

    fn filing(&mut self) -> Filing {
        let sector = self.pick(SECTORS.iter().map(|sector| sector.1));
        let company = self.rng.random_range(0..Self::COMPANIES_PER_SECTOR);
        let company = capitalised(&coined(company * SECTORS.len() + sector, "ix"));
        let name = format!("{company} {}", SECTORS[sector].2);
        let sentences = (0..self.rng.random_range(self.style.sentences.clone()))
            .map(|_| self.sentence(sector, &name))
            .collect();
        Filing { sector, sentences }
    }

    fn sentence(&mut self, sector: usize, name: &str) -> Vec<Token> {
        let template = if SECTORS[sector].0 == "energy" && self.rng.random_bool(0.1) {
            ENERGY_TEMPLATE
        } else {
            TEMPLATES[self.rng.random_range(0..TEMPLATES.len())]
        };
        let mut tokens = Vec::new();
        for slot in template.split(' ') {
            let (words, origin) = match self.end_of_compound(tokens.last(), slot) {
                Some(noun) => (noun.into(), Origin::Sector(sector)),
                None => self.fill(slot.trim_end_matches(','), sector, name),
            };
            tokens.extend(words.split(' ').map(|word| Token {
                word: word.into(),
                origin,
                before_comma: false,
            }));
            tokens.last_mut().expect("no slot is empty").before_comma = slot.ends_with(',');
        }
        tokens
    }

    fn end_of_compound(&mut self, last: Option<&Token>, slot: &str) -> Option<&'static str> {
        let last = last.filter(|last| slot.starts_with('*') && !last.before_comma)?;
        let (_, second) = self
            .style
            .compounds
            .iter()
            .find(|(first, _)| *first == last.word)?;
        self.rng.random_bool(Self::COMPOUNDING).then_some(second)
    }

    fn fill(&mut self, slot: &str, sector: usize, name: &str) -> (String, Origin) {
        let rng = &mut self.rng;
        match slot {
            "#" => (rng.random_range(2..100).to_string(), Origin::Number),
            "@" => (name.into(), Origin::Name),
            "*" if rng.random_bool(0.5) => (self.shared.draw(rng), Origin::Shared),
            "*" => (self.own[sector].draw(rng), Origin::Sector(sector)),
            _ => {
                let choices: Vec<&str> = match STOCK_PHRASES.iter().find(|stock| stock.0 == slot) {
                    Some((_, phrases)) => phrases.split(", ").collect(),
                    None => slot.split('|').collect(),
                };
                let zipf = (0..choices.len()).map(|rank| 1.0 / (rank + 3) as f64);
                (choices[self.pick(zipf)].into(), Origin::Template)
            }
        }
    }

    /// An index, drawn in proportion to its weight.
    fn pick(&mut self, weights: impl Iterator<Item = f64>) -> usize {
        self.rng
            .sample(WeightedIndex::new(weights).expect("weights are positive"))
    }
}

/// A Pitman–Yor process, whose words follow a power law and never run out.
struct Vocabulary {
    first_nouns: Vec<&'static str>,
    /// Keeps its coined words apart from the other vocabularies'.
    index: usize,
    discount: f64,
    counts: Vec<f64>,
    draws: f64,
}

impl Vocabulary {
    const CONCENTRATION: f64 = 20.0;

    fn new(first_nouns: &'static str, index: usize, discount: f64) -> Self {
        Self {
            first_nouns: first_nouns.split(' ').collect(),
            index,
            discount,
            counts: Vec::new(),
            draws: 0.0,
        }
    }

    fn draw(&mut self, rng: &mut Rng) -> String {
        let mut mass = rng.random_range(0.0..self.draws + Self::CONCENTRATION);
        let known = self.counts.iter().position(|count| {
            mass -= count - self.discount;
            mass < 0.0
        });
        let word = known.unwrap_or(self.counts.len());
        self.counts.resize(self.counts.len().max(word + 1), 0.0);
        self.counts[word] += 1.0;
        self.draws += 1.0;
        match self.first_nouns.get(word) {
            Some(&noun) => noun.into(),
            None => coined(word * (SECTORS.len() + 1) + self.index, "ite"),
        }
    }
}

/// A made-up word that is different for each `number`.
fn coined(number: usize, ending: &str) -> String {
    let digits = std::iter::successors(Some(number + SYLLABLES.len()), |n| {
        Some(n / SYLLABLES.len()).filter(|&n| n > 0)
    });
    digits
        .map(|n| SYLLABLES[n % SYLLABLES.len()])
        .chain([ending])
        .collect()
}

fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}
