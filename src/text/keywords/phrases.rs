//! Runs of candidate words: finding, scoring and showing them.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use hashbrown::HashMap;

use super::document::{Candidate, Document};
use super::english::Cues;
use crate::math;

/// The weights of phrases of 1, 2, 3, 4 and more words, chosen on Inspec's validation set. A lone
/// word is seldom specific enough, and a long run is seldom one term.
const LENGTH_WEIGHTS: [f64; 5] = [0.4, 1.0, 0.8, 0.55, 0.3];

/// A ranked phrase of one or more words.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Keyphrase {
    /// The phrase as it is written, on one line; if one form is in the majority, that form. Your own
    /// tokens are joined by spaces.
    pub text: String,
    /// n λ Σ √(π(w)/c(w)) over its words w, for a phrase that occurs n times.
    ///
    /// A word's rank π(w) is spread over its c(w) occurrences, so a frequent word does not lift
    /// every run that it is in. λ is 0.4, 1, 0.8, 0.55 and 0.3 for one, two, three, four and more
    /// words.
    pub score: f64,
    /// How often it occurs as a whole phrase, not inside a longer one.
    pub count: usize,
}

/// How candidates are grouped into phrases.
#[derive(Clone, Copy)]
pub(super) struct Phrasing {
    pub(super) max_words: usize,
    pub(super) is_english: bool,
}

/// A distinct sequence of words.
pub(super) struct Phrase {
    /// The tokens of the occurrence to show.
    shown: Range<usize>,
    /// How far its form leads in a majority vote (Boyer and Moore), which keeps a heading's capitals
    /// from standing for the whole text.
    lead: usize,
    count: usize,
}

/// The phrases of `document`, in order of first appearance.
pub(super) fn distinct(document: &Document<'_>, phrasing: Phrasing) -> Vec<Phrase> {
    let expected = (document.corpus.len() / 3).min(1024);
    let all_ids: Vec<u32> = document
        .corpus
        .tokens()
        .iter()
        .map(|token| token.id())
        .collect();
    let mut phrases: Vec<Phrase> = Vec::with_capacity(expected);
    let hasher = foldhash::fast::RandomState::default();
    let mut indices = HashMap::with_capacity_and_hasher(expected, hasher);
    let mut add = |run: Range<usize>| {
        let mut start = run.start;
        // An English noun phrase ends in its head, so the short piece is the first.
        for ids in all_ids[run].rchunks(phrasing.max_words).rev() {
            let tokens = start..start + ids.len();
            start = tokens.end;
            let index = *indices.entry(ids).or_insert(phrases.len());
            match phrases.get_mut(index) {
                Some(phrase) => phrase.meet_again(document, tokens),
                None => phrases.push(Phrase {
                    shown: tokens,
                    lead: 1,
                    count: 1,
                }),
            }
        }
    };
    let mut run = 0..0;
    let cues = phrasing.is_english.then(|| Cues::new(document));
    for &Candidate { position, .. } in &document.candidates {
        if cues
            .as_ref()
            .is_some_and(|cues| cues.break_phrase(position))
        {
            continue;
        }
        if (position != run.end) | !document.corpus.tokens()[position].continues_run() {
            add(run.clone());
            run.start = position;
        }
        run.end = position + 1;
    }
    add(run);
    phrases
}

impl Phrase {
    fn meet_again(&mut self, document: &Document<'_>, tokens: Range<usize>) {
        self.count += 1;
        let written = |position| document.written(position);
        if self
            .shown
            .clone()
            .map(written)
            .eq(tokens.clone().map(written))
        {
            self.lead += 1;
        } else if self.lead > 0 {
            self.lead -= 1;
        } else {
            (self.shown, self.lead) = (tokens, 1);
        }
    }

    /// [`Keyphrase::score`], given each word's rank over its count.
    pub(super) fn score(
        &self,
        document: &Document<'_>,
        rank_per_use: impl Fn(usize) -> f64,
    ) -> f64 {
        let ids = &document.corpus.tokens()[self.shown.clone()];
        let parts = ids
            .iter()
            .map(|token| math::sqrt(rank_per_use(token.id() as usize)));
        let weight = LENGTH_WEIGHTS[ids.len().min(LENGTH_WEIGHTS.len()) - 1];
        self.count as f64 * weight * parts.sum::<f64>()
    }

    pub(super) fn to_keyphrase(&self, document: &Document<'_>, score: f64) -> Keyphrase {
        let text = match document.source {
            Some(source) => self.as_written(document, source),
            None => self
                .shown
                .clone()
                .map(|at| document.written(at))
                .collect::<Vec<_>>()
                .join(" "),
        };
        let count = self.count;
        Keyphrase { text, score, count }
    }

    /// Leaves out what belongs to the page: line wraps, soft hyphens and marks of italics.
    fn as_written(&self, document: &Document<'_>, source: &str) -> String {
        let spans = self
            .shown
            .clone()
            .map(|position| document.corpus.span(position));
        let mut end = document.corpus.span(self.shown.start).start;
        let whole = &source[end..document.corpus.span(self.shown.end - 1).end];
        if whole
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b' ')
            && !whole.contains("  ")
        {
            return whole.into();
        }
        let mut text = String::with_capacity(whole.len());
        for span in spans {
            match &source[end..span.start] {
                "" => {}
                gap if gap.contains('.') => text.push_str(". "),
                _ => text.push(' '),
            }
            let word = source[span.clone()].chars();
            text.extend(word.filter(|&c| !c.is_whitespace() && c != '\u{ad}'));
            end = span.end;
        }
        text
    }
}
