//! Tokenizing on all of rayon's threads.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::Corpus;
use crate::text::Tokenizer;

/// Less text than this, in bytes, or fewer tokens, is not worth a thread.
const LEAST_SHARE: usize = 1 << 16;

/// Among how many threads to share an input of this size.
pub(crate) fn shares(size: usize) -> usize {
    rayon::current_num_threads().min(size / LEAST_SHARE).max(1)
}

impl Corpus {
    /// [`from_text`](Self::from_text) on all of rayon's threads, with the same result.
    pub fn par_from_text(text: &str) -> Self {
        let mut corpus = Self::new();
        corpus.par_push_text(text, &Tokenizer::new());
        corpus
    }

    /// [`push_text`](Self::push_text) on all of rayon's threads, with the same result.
    pub fn par_push_text(&mut self, text: &str, tokenizer: &Tokenizer) {
        self.set_tokenizer(tokenizer);
        self.keep_text(text, |corpus, offset| {
            corpus.par_push_tokens(text, offset, tokenizer);
        });
    }

    /// Adds the tokens of `text`, which starts at `offset` in the original text if that is kept.
    fn par_push_tokens(&mut self, text: &str, offset: usize, tokenizer: &Tokenizer) {
        let (mut first, mut later) = (text, Vec::new());
        let count = shares(text.len());
        for share in (1..count).rev() {
            let end = (0..=first.len().min(text.len() / count * share))
                .rfind(|&end| first.is_char_boundary(end));
            let Some(cut) = end.and_then(|end| tokenizer.last_break(&first[..end])) else {
                break;
            };
            later.insert(0, cut..first.len());
            first = &first[..cut];
        }
        // One reader judges the hyphens at line ends by the whole text, as one thread would.
        let (reader, needs_spans) = (tokenizer.reader(text), self.original.is_some());
        let push = |corpus: &mut Self, bytes| match needs_spans {
            true => reader.for_each(bytes, |token| corpus.push_with_span(token, offset)),
            false => reader.for_each(bytes, |token| corpus.push(token.word, token.gap)),
        };
        let read = |piece| {
            let mut corpus = Self::new();
            push(&mut corpus, piece);
            corpus
        };
        let ((), later): ((), Vec<Self>) = rayon::join(
            || push(self, 0..first.len()),
            || later.into_par_iter().map(read).collect(),
        );
        // Taking the pieces in order numbers the words as one thread would.
        for piece in later {
            (0..piece.spans.len()).for_each(|position| self.spans.push(piece.span(position)));
            let ids = self.intern_all(&piece);
            self.tokens.list.par_extend(
                piece
                    .tokens
                    .list
                    .par_iter()
                    .map(|token| token.with_id(ids[token.id() as usize])),
            );
        }
    }
}
