//! A text as word ids, with what TextRank needs to know about each token.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::text::{Gap, Tokenizer, lexicon::vocabulary::Vocabulary};

/// Where a token stands.
#[derive(Clone)]
pub(super) struct Place {
    /// Its bytes in the source, if there is one.
    pub(super) span: Range<usize>,
    pub(super) gap: Gap,
    pub(super) is_candidate: bool,
}

/// A token that may be part of a keyword.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub(super) position: usize,
    /// Counted from 1.
    pub(super) sentence: usize,
    pub(super) id: u32,
}

#[derive(Clone)]
pub(super) struct Document<'t> {
    /// The raw text; none if the caller gave tokens.
    pub(super) source: Option<&'t str>,
    pub(super) vocabulary: Vocabulary,
    /// Each token's word.
    pub(super) ids: Vec<u32>,
    pub(super) places: Vec<Place>,
    /// Empty until `choose_candidates`.
    pub(super) candidates: Vec<Candidate>,
}

impl<'t> Document<'t> {
    pub(super) fn from_text(text: &'t str, tokenizer: &Tokenizer) -> Self {
        // Growing is a large part of the cost of a short text, so make room for one at once.
        let tokens = (text.len() / 5).min(1024);
        let mut document = Self::with_capacity(Some(text), tokens);
        tokenizer.for_each(text, |token| {
            document.push(token.word, token.span, token.gap, true);
        });
        document
    }

    /// From sentences of tokens, each with whether it may be a candidate.
    pub(super) fn from_tagged<S: AsRef<str>>(
        sentences: impl IntoIterator<Item: IntoIterator<Item = (S, bool)>>,
    ) -> Self {
        let mut document = Self::with_capacity(None, 128);
        for sentence in sentences {
            let mut gap = Gap::Sentence;
            for (word, is_candidate) in sentence {
                document.push(word.as_ref(), 0..0, gap, is_candidate);
                gap = Gap::Space;
            }
        }
        document
    }

    fn with_capacity(source: Option<&'t str>, tokens: usize) -> Self {
        Self {
            source,
            vocabulary: Vocabulary::with_capacity(tokens / 2),
            ids: Vec::with_capacity(tokens),
            places: Vec::with_capacity(tokens),
            candidates: Vec::new(),
        }
    }

    #[inline]
    fn push(&mut self, word: &str, span: Range<usize>, gap: Gap, is_candidate: bool) {
        self.ids.push(self.vocabulary.intern(word));
        self.places.push(Place {
            span,
            gap,
            is_candidate,
        });
    }

    /// Settles the candidates: the tokens that their tags allow and whose words are `admitted`.
    pub(super) fn choose_candidates(&mut self, admitted: &[bool]) {
        let mut count = 0;
        for (place, &id) in self.places.iter_mut().zip(&self.ids) {
            place.is_candidate &= admitted[id as usize];
            count += usize::from(place.is_candidate);
        }
        // Every token is written and only a candidate is kept, since a branch would be a coin toss.
        self.candidates = vec![Candidate::default(); count + 1];
        let (mut kept, mut sentence) = (0, 0);
        for (position, (place, &id)) in self.places.iter().zip(&self.ids).enumerate() {
            sentence += usize::from(place.gap == Gap::Sentence);
            self.candidates[kept] = Candidate {
                position,
                sentence,
                id,
            };
            kept += usize::from(place.is_candidate);
        }
        self.candidates.truncate(count);
    }

    /// The candidates of each sentence that has any.
    pub(super) fn sentences(&self) -> impl Iterator<Item = &[Candidate]> {
        self.candidates.chunk_by(|a, b| a.sentence == b.sentence)
    }

    /// The word of the token at `position`.
    #[inline]
    pub(super) fn word(&self, position: usize) -> &str {
        self.vocabulary.word(self.ids[position])
    }

    /// The token at `position` as the text spells it.
    pub(super) fn written(&self, position: usize) -> &str {
        match self.source {
            Some(text) => &text[self.places[position].span.clone()],
            None => self.word(position),
        }
    }
}
