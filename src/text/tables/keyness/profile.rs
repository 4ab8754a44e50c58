//! How each word is spread over the units of one side, which are its documents or its passages.
//!
//! Units of about the same length that hold a word equally often are kept as one class, so a test
//! costs a few terms for each word, however many units there are.

use alloc::{boxed::Box, vec, vec::Vec};

use once_cell::race::OnceBox;

use super::passages::Passages;
use crate::text::count::by_document::Documents;
use crate::util::buckets::Buckets;

/// The units in one band of lengths that hold a word `count` times each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    band: u32,
    pub count: f64,
    pub units: f64,
    /// The sum of the units' lengths.
    pub tokens: f64,
    /// The sum of their squared lengths.
    pub squares: f64,
}

impl Class {
    fn of_one(count: u64, length: u64) -> Self {
        let tokens = length as f64;
        Self {
            band: band(length),
            count: count as f64,
            units: 1.0,
            tokens,
            squares: tokens * tokens,
        }
    }

    fn add(&mut self, other: &Self, times: f64) {
        self.units += times * other.units;
        self.tokens += times * other.tokens;
        self.squares += times * other.squares;
    }

    /// Σ (count − `rate` × length)² over the units.
    pub fn squared_residuals(&self, rate: f64) -> f64 {
        let length = self.tokens / self.units;
        let (mean, spread) = (
            self.count - rate * length,
            self.squares - self.tokens * length,
        );
        self.units * mean * mean + rate * rate * spread.max(0.0)
    }
}

/// Four bands to each doubling of the length: the exponent of a float, and its next two bits.
fn band(length: u64) -> u32 {
    (length as f32).to_bits() >> (f32::MANTISSA_DIGITS - 3)
}

/// The sum of `value` over `classes`.
pub(super) fn sum(classes: &[Class], value: impl Fn(&Class) -> f64) -> f64 {
    classes.iter().map(value).sum()
}

/// The number of units in `classes`, and of tokens.
pub(super) fn size(classes: &[Class]) -> [f64; 2] {
    [
        sum(classes, |one| one.units),
        sum(classes, |one| one.tokens),
    ]
}

/// The classes of every word of one side.
#[derive(Debug)]
pub(super) struct Profile {
    /// Word w has `classes[starts[w]..starts[w + 1]]`, in order of band and then of count.
    classes: Vec<Class>,
    starts: Vec<usize>,
    /// Every unit, in the classes of a word that never occurs.
    all: Vec<Class>,
    /// The number of units, and of tokens.
    pub size: [f64; 2],
    /// For each word, how many passages count as one independent unit. Documents have none.
    dependence: Vec<f64>,
}

impl Profile {
    /// The profile of `words` places, by `passages` if there are any and otherwise by documents.
    pub fn new(documents: &Documents, passages: Option<&Passages>, words: usize) -> Self {
        let bounds = passages.map_or(&documents.bounds[..], |passages| &passages.bounds);
        let cells = documents.count(bounds, words);
        let mut lengths = vec![0; bounds.len() - 1];
        cells
            .iter()
            .for_each(|cell| lengths[cell.row as usize] += cell.count);
        let bands: Vec<u32> = lengths.iter().copied().map(band).collect();
        let mut by_word = Buckets::new(
            words,
            cells.iter().map(|cell| (cell.col, (cell.row, cell.count))),
        );
        drop(cells);

        let (mut classes, mut starts, mut dependence) = (Vec::new(), vec![0], Vec::new());
        for word in 0..words as u32 {
            let holders = by_word.get_mut(word);
            dependence.extend(passages.map(|passages| passages.dependence(holders)));
            holders.sort_unstable_by_key(|&(unit, count)| (bands[unit as usize], count));
            let units = holders
                .iter()
                .map(|&(unit, count)| (count, lengths[unit as usize]));
            push_classes(&mut classes, units);
            starts.push(classes.len());
        }
        let mut all = Vec::new();
        lengths.sort_unstable();
        push_classes(&mut all, lengths.iter().map(|&length| (0, length)));
        Self {
            classes,
            starts,
            size: size(&all),
            all,
            dependence,
        }
    }

    /// What is left without `part`, which is some of these documents. Word w of `part`, and of the
    /// result, is word `places[w]` here.
    pub fn without(&self, part: &Self, places: &[u32]) -> Self {
        let (mut classes, mut starts, mut all) = (Vec::new(), vec![0], Vec::new());
        let is_same = |x: &Class, y: &Class| (x.band, x.count) == (y.band, y.count);
        for (&place, word) in places.iter().zip(0..) {
            classes.extend(subtract(self.holders(place), part.holders(word), is_same));
            starts.push(classes.len());
        }
        all.extend(subtract(&self.all, &part.all, is_same));
        Self {
            classes,
            starts,
            size: size(&all),
            all,
            dependence: Vec::new(),
        }
    }

    /// The classes of the units that hold `word`.
    pub fn holders(&self, word: u32) -> &[Class] {
        &self.classes[self.starts[word as usize]..self.starts[word as usize + 1]]
    }

    /// The classes of all the units, with dependent passages joined into fewer and longer ones.
    pub fn classes(&self, word: u32) -> Vec<Class> {
        let holders = self.holders(word);
        let others = subtract(&self.all, holders, |x, y| x.band == y.band);
        let joined = self.dependence.get(word as usize).copied().unwrap_or(1.0);
        let mut classes = Vec::with_capacity(self.all.len() + holders.len());
        classes.extend(others.chain(holders.iter().copied()).map(|class| Class {
            count: class.count * joined,
            units: class.units / joined,
            squares: class.squares * joined,
            ..class
        }));
        classes
    }
}

/// The profile of a whole corpus, which is made for the first test so that ranking never pays for it.
#[derive(Debug)]
pub(super) struct LazyProfile<'a> {
    documents: Documents<'a>,
    words: usize,
    profile: OnceBox<Profile>,
}

impl<'a> LazyProfile<'a> {
    pub fn new(documents: Documents<'a>, words: usize) -> Self {
        Self {
            documents,
            words,
            profile: OnceBox::new(),
        }
    }

    pub fn get(&self) -> &Profile {
        self.profile
            .get_or_init(|| Box::new(Profile::new(&self.documents, None, self.words)))
    }
}

/// Appends the classes of `units`, which are (count, length) in order of band and then of count.
fn push_classes(classes: &mut Vec<Class>, units: impl Iterator<Item = (u64, u64)>) {
    let start = classes.len();
    for unit in units.map(|(count, length)| Class::of_one(count, length)) {
        match classes[start..].last_mut() {
            Some(last) if (last.band, last.count) == (unit.band, unit.count) => {
                last.add(&unit, 1.0)
            }
            _ => classes.push(unit),
        }
    }
}

/// What is left of each class of `whole` without the classes of `part` that `match` it. The two
/// lists are in the same order.
fn subtract(
    whole: &[Class],
    part: &[Class],
    matches: impl Fn(&Class, &Class) -> bool,
) -> impl Iterator<Item = Class> {
    let mut part = part.iter().peekable();
    whole.iter().copied().filter_map(move |mut class| {
        while let Some(taken) = part.next_if(|taken| matches(&class, taken)) {
            class.add(taken, -1.0);
        }
        (class.units > 0.0).then_some(class)
    })
}
