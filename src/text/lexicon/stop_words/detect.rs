//! Choosing the list that fits a text.
//!
//! The thresholds lie between the values seen in prose of the listed languages and those seen in
//! other languages and in lists of names.

use super::{LISTS, Language, Listing};

/// Function words are at least this share of the tokens, even in a query log.
const LEAST_SHARE: f64 = 0.02;
/// No unrelated language has this share of its tokens in a list.
const SURE_SHARE: f64 = 0.25;
/// Below the sure share, a list must hold this share of the tokens of one or two letters. In every
/// language those are mostly its own function words.
const LEAST_SHORT_SHARE: f64 = 2.0 / 3.0;
/// The commonest words and those beyond ASCII are half or more of a list's tokens. If they are under
/// this share, the list matched by accident, as German does "world war" and Spanish "Las Vegas".
const LEAST_TELLING_SHARE: f64 = 0.15;

/// Counts of a text's tokens, in all and by the language that lists them.
#[derive(Default)]
pub(crate) struct Evidence {
    all: Tokens,
    listed: [Tokens; LISTS.len()],
}

#[derive(Clone, Copy, Default)]
struct Tokens {
    count: f64,
    short: f64,
    common: f64,
    /// Tokens that are no accident. English, the first language, has no others.
    telling: f64,
}

impl Evidence {
    /// Counts `count` tokens of `word`, and returns its listing to save a second look-up.
    #[inline]
    pub(crate) fn add(&mut self, word: &str, count: u64) -> Listing {
        let (listing, count) = (Listing::of(word), count as f64);
        // Two letters of an alphabet take at most six bytes.
        let is_short = word.len() <= 6
            && word.chars().nth(2).is_none()
            && word.chars().all(char::is_alphabetic);
        let short = if is_short { count } else { 0.0 };
        self.all.count += count;
        self.all.short += short;
        let mut languages = listing.listed;
        while languages != 0 {
            let index = languages.trailing_zeros();
            let tokens = &mut self.listed[index as usize];
            tokens.count += count;
            tokens.short += short;
            let common = count * f64::from(listing.common >> index & 1);
            tokens.common += common;
            tokens.telling += if word.is_ascii() && index > 0 {
                common
            } else {
                count
            };
            languages &= languages - 1;
        }
        listing
    }

    /// Of the lists that fit, the one with the most tokens, where common words count twice. The
    /// earlier language wins a tie.
    pub(crate) fn language(&self) -> Option<Language> {
        let fits = |tokens: &Tokens| {
            tokens.count > LEAST_SHARE * self.all.count
                && tokens.telling >= LEAST_TELLING_SHARE * tokens.count
                && (tokens.count >= SURE_SHARE * self.all.count
                    || tokens.short >= LEAST_SHORT_SHARE * self.all.short)
        };
        let weight = |tokens: &Tokens| tokens.count + tokens.common;
        let lists = self.listed.iter().zip(Language::ALL);
        let fitting = lists.filter(|(tokens, _)| fits(tokens));
        let best = fitting.min_by(|x, y| weight(y.0).total_cmp(&weight(x.0)))?;
        Some(*best.1)
    }
}
