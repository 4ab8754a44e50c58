//! A text, with what is known of each of its words and tokens.

use alloc::{borrow::Cow, string::String, vec, vec::Vec};
use core::ops::Range;

use super::candidates::{Rule, is_number};
use super::english::{self, Grammar};
use super::{TextRank, phrases::Scoring, runs::Grouping};
use crate::text::lexicon::vocabulary::Vocabulary;
use crate::text::stop_words::{Evidence, Language, Listing};
use crate::text::tokenizer::lower_normal_form;
use crate::text::{Corpus, Gap};
use crate::{Error, Result};

/// What is known of a word, wherever it stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// The id that all its forms share: that of its stem in the corpus, or else in `other_stems`.
    pub(super) stem: u32,
    pub(super) grammar: Grammar,
    pub(super) chars: u8,
    /// It is a symbol of one letter, which a whole word of a script such as Chinese is not.
    pub(super) is_lone_letter: bool,
    pub(super) role: Role,
    /// Whether the ranker's settings let it be a keyword.
    is_admitted: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    /// A function word of the text's language, other than a connector.
    Function,
    /// A function word that may stand inside a name, as "of" does.
    Connector,
    Number,
    #[default]
    Other,
}

/// What is known of a token, where it stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks(pub(super) u8);

/// It may be a keyword.
pub(super) const CANDIDATE: u8 = 1;
/// It starts with a capital, and is not in a heading.
pub(super) const CAPITAL: u8 = 1 << 1;
/// It has two or more capitals.
pub(super) const ACRONYM: u8 = 1 << 2;
/// It is a connector.
pub(super) const CONNECTOR: u8 = 1 << 3;
pub(super) const NUMBER: u8 = 1 << 6;
/// The gap before it is a space, or the end of a sentence. Keeping that here saves reading the corpus.
pub(super) const AFTER_SPACE: u8 = 1 << 4;
const AFTER_SENTENCE: u8 = 1 << 5;

impl Marks {
    #[inline]
    pub(super) fn is(self, flags: u8) -> bool {
        self.0 & flags != 0
    }
}

#[derive(Clone)]
pub(super) struct Document<'t> {
    /// The raw text, into which the corpus has spans; none if the caller gave tokens.
    pub(super) source: Option<&'t str>,
    pub(super) corpus: Cow<'t, Corpus>,
    pub(super) language: Language,
    pub(super) grouping: Grouping,
    /// By word.
    pub(super) entries: Vec<Entry>,
    /// By token.
    pub(super) marks: Vec<Marks>,
    /// The stems that are not words of the corpus.
    other_stems: Vocabulary,
    /// The occurrences of the allowed phrases, if only those may be phrases.
    pub(super) allowed: Option<Vec<Range<usize>>>,
}

impl<'t> Document<'t> {
    pub(super) fn new(
        source: Option<&'t str>,
        corpus: Cow<'t, Corpus>,
        ranker: &TextRank,
        rule: &Rule,
    ) -> Result<Self> {
        // Positions are kept in 32 bits.
        u32::try_from(corpus.len()).map_err(|_| Error::TooLarge {
            name: "the number of tokens",
            size: corpus.len() as u128,
            limit: u32::MAX.into(),
        })?;
        let mut document = Self {
            source,
            language: Language::English,
            grouping: match rule {
                Rule::NotFunctionWord => Grouping::Guessed,
                Rule::HasLetter | Rule::Tagged => Grouping::Names,
                Rule::Any | Rule::Custom(_) => Grouping::Plain,
            },
            entries: Vec::with_capacity(corpus.vocabulary_size()),
            marks: vec![Marks::default(); corpus.len()],
            other_stems: Vocabulary::with_capacity((corpus.vocabulary_size() / 4).min(256)),
            allowed: None,
            corpus,
        };
        document.describe_words(ranker, rule);
        document.mark_tokens();
        if ranker.phrasing.scoring == Scoring::Features {
            document.read_capitals(rule);
            document.join_initials();
        }
        for stopped in ranker.stops.phrases.find(&document, ranker) {
            document.marks[stopped]
                .iter_mut()
                .for_each(|marks| marks.0 &= !CANDIDATE);
        }
        let allowed = ranker.allowed.as_ref();
        document.allowed = allowed.map(|list| list.find(&document, ranker));
        Ok(document)
    }

    fn describe_words(&mut self, ranker: &TextRank, rule: &Rule) {
        let (words, counts) = (self.corpus.vocabulary(), self.corpus.word_counts());
        let (mut evidence, mut unlisted) = (Evidence::default(), 0);
        let [mut lowered, mut stemmed, mut buffer] = [const { String::new() }; 3];
        let look_up = |(word, &count): (&str, &u64)| {
            let is_plain = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
            let (grammar, is_listed) = Grammar::of(if is_plain {
                word
            } else {
                lower_normal_form(word, &mut lowered)
            });
            // Most words say nothing about the language, and are spared a second look-up.
            if is_plain & !is_listed & (word.len() > 2) {
                unlisted += count;
                return (is_plain, grammar, Listing::default());
            }
            (is_plain, grammar, evidence.add(word, count))
        };
        let found: Vec<_> = words.iter().zip(&counts).map(look_up).collect();
        evidence.add("unlisted", unlisted);
        self.language = ranker
            .language
            .or(evidence.language())
            .unwrap_or(self.language);

        for ((id, word), (is_plain, grammar, listing)) in (0..).zip(words.iter()).zip(found) {
            // In raw text the tokenizer has decided whether case counts.
            let form = match is_plain || self.source.is_some() {
                true => word,
                false => lower_normal_form(word, &mut lowered),
            };
            let stem = ranker.stemmer.stem(form, self.language, &mut stemmed);
            let is_function = listing.is_stop_word(self.language);
            let is_stopped = ranker.stops.words.contains(word, &mut buffer);
            let role = match word {
                _ if listing.is_connector(self.language) => Role::Connector,
                _ if is_stopped => Role::Other,
                _ if is_function => Role::Function,
                _ if !is_plain && is_number(word) => Role::Number,
                _ => Role::Other,
            };
            let chars = if is_plain {
                word.len()
            } else {
                word.chars().count()
            };
            self.entries.push(Entry {
                stem: if core::ptr::eq(stem, word) {
                    id
                } else {
                    let other = || words.len() as u32 + self.other_stems.intern(stem);
                    words.id(stem).unwrap_or_else(other)
                },
                grammar: match self.language {
                    Language::English => grammar,
                    _ => Grammar::default(),
                },
                chars: chars.min(255) as u8,
                is_lone_letter: chars == 1 && word.len() < 3,
                role,
                is_admitted: rule.admits(word, is_function, is_plain) & !is_stopped,
            });
        }
        for id in ranker.stops.most_frequent_of(&counts) {
            (self.entries[id].is_admitted, self.entries[id].role) = (false, Role::Other);
        }
    }

    fn mark_tokens(&mut self) {
        let corpus = &*self.corpus;
        for (position, (marks, token)) in self
            .marks
            .iter_mut()
            .zip(corpus.tokens().iter())
            .enumerate()
        {
            let word = self.entries[token.id() as usize];
            marks.0 = (CANDIDATE * u8::from(word.is_admitted & corpus.mark(position)))
                | (CONNECTOR * u8::from(word.role == Role::Connector))
                | (NUMBER * u8::from(word.role == Role::Number))
                | (AFTER_SPACE * u8::from(token.continues_run()))
                | (AFTER_SENTENCE * u8::from(!token.continues_sentence()));
        }
    }

    /// Marks capitals and acronyms, except in headings, where they say nothing about the word.
    fn read_capitals(&mut self, rule: &Rule) {
        /// Fewer capitalised words than this are more often a name than a heading.
        const HEADING_WORDS: usize = 4;

        let mut marks = core::mem::take(&mut self.marks);
        let mut start = 0;
        for sentence in self.corpus.tokens().sentences() {
            let marks = &mut marks[start..start + sentence.len()];
            let (mut candidates, mut capitals, mut any) = (0, 0, Marks::default());
            for (position, marks) in (start..).zip(marks.iter_mut()) {
                marks.0 |= shape(self.written(position));
                candidates += usize::from(marks.is(CANDIDATE));
                capitals += usize::from(marks.is(CANDIDATE) & marks.is(CAPITAL));
                any.0 |= marks.0;
            }
            let entry = |at: usize| self.entries[sentence[at].id() as usize];
            start += sentence.len();
            if capitals == candidates && sentence.len() > 1 {
                let has_small_letter = |at| self.written(at).chars().any(char::is_lowercase);
                let has_period =
                    |text: &str| text[self.corpus.span(start - 1).end..].starts_with('.');
                if !(start - sentence.len()..start).any(has_small_letter) {
                    marks
                        .iter_mut()
                        .for_each(|marks| marks.0 &= !(CAPITAL | ACRONYM));
                } else if candidates >= HEADING_WORDS && !self.source.is_some_and(has_period) {
                    marks.iter_mut().for_each(|marks| marks.0 &= !CAPITAL);
                }
            }
            if !any.is(ACRONYM) || !matches!(rule, Rule::NotFunctionWord) {
                continue;
            }
            // "WHO" and "US" are no function words, unless they stand among other capitals.
            for at in 0..marks.len() {
                let beside = [at.wrapping_sub(1), at + 1].into_iter();
                let beside =
                    beside.filter(|&at| marks.get(at).is_some_and(|marks| marks.is(ACRONYM)));
                let is_acronym = marks[at].is(ACRONYM)
                    && entry(at).role == Role::Function
                    && entry(at).chars <= 3
                    && !entry(at).grammar.is(english::EMPHATIC)
                    && beside
                        .map(|at| 1 + usize::from(!entry(at).is_admitted))
                        .sum::<usize>()
                        < 2;
                marks[at].0 |= CANDIDATE * u8::from(is_acronym);
            }
        }
        self.marks = marks;
    }

    /// The tokenizer reads no capitals, so it cannot tell "John F. Kennedy" and "the U.S. economy"
    /// from "vitamin D. Bone density", and parts them all.
    fn join_initials(&mut self) {
        let Some(text) = self.source else { return };
        for at in 1..self.marks.len() {
            if !self.marks[at - 1].is(CAPITAL) | self.marks[at].is(AFTER_SPACE | AFTER_SENTENCE) {
                continue;
            }
            let is_capital = |at: usize| self.marks[at].is(CAPITAL);
            let joins = |at: usize| self.gap(at) == Gap::Space;
            let is_in_name = match self.entry(at - 1).chars {
                1 => {
                    joins(at - 1)
                        && is_capital(at - 2)
                        && !self.entry(at - 2).grammar.is(english::LABEL)
                }
                _ if self.marks[at - 1].is(ACRONYM) => joins(at + 1) && is_capital(at + 1),
                _ => continue,
            };
            let between = &text[self.corpus.span(at - 1).end..self.corpus.span(at).start];
            if between.trim_end() == "." && (is_in_name || !is_capital(at)) {
                self.marks[at].0 |= AFTER_SPACE;
            }
        }
    }

    #[inline(always)]
    pub(super) fn entry(&self, position: usize) -> Entry {
        self.entries[self.corpus.tokens()[position].id() as usize]
    }

    /// What stands before the token at `position`, which may be past the last.
    #[inline]
    pub(super) fn gap(&self, position: usize) -> Gap {
        match self.marks.get(position) {
            Some(marks) if marks.is(AFTER_SPACE) => Gap::Space,
            Some(marks) if !marks.is(AFTER_SENTENCE) => Gap::Punctuation,
            _ => Gap::Sentence,
        }
    }

    /// Whether the token has a capital that the start of a sentence does not explain.
    #[inline]
    pub(super) fn is_name(&self, position: usize) -> bool {
        let marks = self.marks[position];
        marks.is(ACRONYM) | marks.is(CAPITAL) & !marks.is(AFTER_SENTENCE)
    }

    /// Every stem's id is below this.
    pub(super) fn stem_ids(&self) -> usize {
        self.entries.len() + self.other_stems.len()
    }

    pub(super) fn stem_id(&self, stem: &str) -> Option<u32> {
        let other = || Some(self.entries.len() as u32 + self.other_stems.id(stem)?);
        self.corpus.vocabulary().id(stem).or_else(other)
    }

    /// The stem of the token at `position`.
    pub(super) fn stem(&self, position: usize) -> &str {
        let id = self.entry(position).stem;
        match id.checked_sub(self.entries.len() as u32) {
            Some(other) => self.other_stems.word(other),
            None => self.corpus.vocabulary().word(id),
        }
    }

    /// The token at `position` as the text spells it.
    #[inline(always)]
    pub(super) fn written(&self, position: usize) -> &str {
        match self.source {
            Some(text) => &text[self.corpus.span(position)],
            None => self.word(position),
        }
    }

    /// The token at `position` in its normal form.
    pub(super) fn word(&self, position: usize) -> &str {
        self.corpus
            .vocabulary()
            .word(self.corpus.tokens()[position].id())
    }
}

/// The marks that a word's capitals give it. "mRNA" and "iPhone" count as capitalised.
#[inline]
fn shape(written: &str) -> u8 {
    if let [b'a'..=b'z', b'a'..=b'z', ..] = written.as_bytes() {
        return 0;
    }
    // The range spares small Cyrillic letters a search of Unicode's tables.
    let is_capital = |c: char| !matches!(c, 'а'..='я') && c.is_uppercase();
    if !written.chars().take(2).any(is_capital) {
        return 0;
    }
    let second = written.chars().filter(|&c| is_capital(c)).nth(1);
    CAPITAL | (ACRONYM * u8::from(second.is_some()))
}
