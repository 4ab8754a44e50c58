//! A corpus of one document, with the tokens that may be part of a keyword.

use alloc::{vec, vec::Vec};

use crate::text::Corpus;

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
    /// The raw text, into which the corpus has spans; none if the caller gave tokens.
    pub(super) source: Option<&'t str>,
    pub(super) corpus: Corpus,
    /// Whether each word may be a keyword.
    admitted: Vec<bool>,
    pub(super) candidates: Vec<Candidate>,
}

impl<'t> Document<'t> {
    /// The candidates are the tokens that their marks allow and whose words are `admitted`.
    pub(super) fn new(source: Option<&'t str>, corpus: Corpus, admitted: Vec<bool>) -> Self {
        // Writing every token and keeping only the candidates avoids an unpredictable branch.
        let mut candidates = vec![Candidate::default(); corpus.len()];
        let (mut kept, mut sentence) = (0, 0);
        for (position, token) in corpus.tokens().iter().enumerate() {
            sentence += usize::from(!token.continues_sentence());
            let id = token.id();
            candidates[kept] = Candidate {
                position,
                sentence,
                id,
            };
            kept += usize::from(admitted[id as usize] & corpus.mark(position));
        }
        candidates.truncate(kept);
        Self {
            source,
            corpus,
            admitted,
            candidates,
        }
    }

    #[inline]
    pub(super) fn is_candidate(&self, position: usize) -> bool {
        self.admitted[self.corpus.tokens()[position].id() as usize] & self.corpus.mark(position)
    }

    /// The candidates of each sentence that has any.
    pub(super) fn sentences(&self) -> impl Iterator<Item = &[Candidate]> {
        self.candidates.chunk_by(|a, b| a.sentence == b.sentence)
    }

    /// The token at `position` as the text spells it.
    pub(super) fn written(&self, position: usize) -> &str {
        match self.source {
            Some(text) => &text[self.corpus.span(position)],
            None => self
                .corpus
                .vocabulary()
                .word(self.corpus.tokens()[position].id()),
        }
    }
}
