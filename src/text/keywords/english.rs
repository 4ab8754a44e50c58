//! Guesses, with no tagger, at the English words that are no part of a noun phrase.

use alloc::vec::Vec;

use super::document::Document;

/// What a word's form says about it or about its neighbour.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    None,
    /// A subject or a modal: "we *sell* apples".
    BeforeVerb,
    /// A determiner or an object pronoun: "ice *feeds* the river".
    AfterVerb,
    /// "It" and "you", which are subjects and objects.
    AroundVerb,
    /// A form in -ing takes an object after it: "by *melting* ice".
    BeforeGerund,
    Gerund,
    /// A verb at the end of a run, and an adjective before a noun.
    PastForm,
    /// An adverb, or a symbol in a formula.
    NoNoun,
}

/// The cue of each word of a document.
pub(super) struct Cues<'a> {
    document: &'a Document<'a>,
    by_word: Vec<Cue>,
}

impl<'a> Cues<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        let by_word = document.corpus.vocabulary().iter().map(Cue::of).collect();
        Self { document, by_word }
    }

    /// Whether the candidate at `position` looks like a verb, an adverb or a symbol.
    #[inline]
    pub(super) fn break_phrase(&self, position: usize) -> bool {
        let tokens = self.document.corpus.tokens();
        let cue = |at: usize| self.by_word[tokens[at].id() as usize];
        let (previous, next) = (
            position.saturating_sub(1),
            (position + 1).min(tokens.len() - 1),
        );
        let has_previous = tokens[position].continues_run();
        let has_next = (next > position) & tokens[next].continues_run();
        let (before, own, after) = (cue(previous), cue(position), cue(next));
        let continues = has_next & self.document.is_candidate(next);

        // `&` and `|` spare branches that no processor could predict.
        let breaks = has_previous & matches!(before, Cue::BeforeVerb | Cue::AroundVerb)
            | has_next & matches!(after, Cue::AfterVerb | Cue::AroundVerb)
            | has_previous & (before == Cue::BeforeGerund) & (own == Cue::Gerund) & continues
            | (own == Cue::PastForm) & !continues
            | (own == Cue::NoNoun);
        breaks && !is_name(self.document, position)
    }
}

impl Cue {
    #[rustfmt::skip]
    fn of(word: &str) -> Self {
        match word.as_bytes() {
            b"i" | b"we" | b"he" | b"she" | b"they" | b"who" | b"which" | b"can" | b"cannot"
            | b"could" | b"may" | b"might" | b"must" | b"shall" | b"should" | b"will"
            | b"would" => Self::BeforeVerb,
            b"the" | b"a" | b"an" | b"this" | b"these" | b"those" | b"my" | b"our" | b"your"
            | b"his" | b"her" | b"its" | b"their" | b"me" | b"us" | b"him" | b"them"
            | b"how" => Self::AfterVerb,
            b"it" | b"you" => Self::AroundVerb,
            b"by" | b"for" | b"when" | b"while" | b"without" | b"is" | b"are" | b"was"
            | b"were" => Self::BeforeGerund,
            [.., b'i', b'n', b'g'] => Self::Gerund,
            // Not "bed", "shed" or "speed".
            [_, _, .., last, b'e', b'd'] if *last != b'e' => Self::PastForm,
            [.., b'l', b'y'] if is_adverb(word) => Self::NoNoun,
            [_] => Self::NoNoun,
            _ => Self::None,
        }
    }
}

/// Whether a token inside a sentence has a capital, as in "King Alfred" and "vitamin C".
fn is_name(document: &Document<'_>, position: usize) -> bool {
    document.corpus.tokens()[position].continues_sentence()
        && document.written(position).starts_with(char::is_uppercase)
}

/// A bare -ly would take "anomaly" and "assembly" too; the least length spares "rally" and "early".
fn is_adverb(word: &str) -> bool {
    const ADJECTIVE_ENDINGS: [&str; 14] = [
        "al", "ar", "ab", "ib", "ct", "nt", "te", "ve", "ed", "id", "ous", "ful", "ing", "ess",
    ];

    let stem = word.strip_suffix("ly").filter(|stem| stem.len() > 4);
    stem.is_some_and(|stem| {
        ADJECTIVE_ENDINGS
            .iter()
            .any(|ending| stem.ends_with(ending))
    })
}
