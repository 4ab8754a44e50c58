//! A text as a sequence of word ids, with its punctuation, sentences and documents.

pub(crate) mod node;

pub use node::Node;

use alloc::{vec, vec::Vec};
use core::{fmt, iter};

use crate::text::lexicon::vocabulary::{MAX_WORDS, Vocabulary};
use crate::text::{AsWord, Gap, Tokenizer, Word};

/// A word's id, and in the two bits above it the gap that stands before the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(u32);

impl Slot {
    const ID_BITS: u32 = MAX_WORDS.ilog2();

    #[inline]
    pub(crate) fn new(id: u32, gap: Gap) -> Self {
        let gap = match gap {
            Gap::Space => 0,
            Gap::Punctuation => 1,
            Gap::Sentence => 2,
        };
        Self(id | gap << Self::ID_BITS)
    }

    #[inline]
    pub(crate) fn id(self) -> u32 {
        self.0 % MAX_WORDS as u32
    }

    /// The same gap before another word.
    #[inline]
    pub(crate) fn with_id(self, id: u32) -> Self {
        Self(self.0 - self.id() + id)
    }

    /// Whether only a space separates the word from the one before it.
    #[inline]
    pub(crate) fn continues_run(self) -> bool {
        self.0 >> Self::ID_BITS == 0
    }

    #[inline]
    pub(crate) fn continues_sentence(self) -> bool {
        self.0 >> Self::ID_BITS < 2
    }
}

/// A body of text, held as four bytes a token.
///
/// Make one from raw text, or from your own tokens: strings, or another tokenizer's integer ids.
///
/// ```
/// use collocate::{Corpus, score::Frequency};
///
/// let from_text = Corpus::from_text("Cats purr. Dogs bark, cats purr.");
/// assert_eq!(from_text.bigrams().top(1, Frequency)[0].key, ("cats", "purr"));
///
/// let mut from_ids = Corpus::new();
/// from_ids.push_sentence([101u32, 7, 8, 7, 8]);
/// assert_eq!(from_ids.bigrams().top(1, Frequency)[0].key, (&7, &8));
/// ```
///
/// | to find | call |
/// |---|---|
/// | adjacent pairs | [`bigrams`](Self::bigrams) |
/// | pairs at a distance | [`pairs_within`](Self::pairs_within) |
/// | the company that one word keeps | [`index`](Self::index) |
/// | longer expressions | [`ngrams`](Self::ngrams), [`Phrases`](crate::Phrases) |
/// | words typical of this corpus | [`keyness`](Self::keyness) |
/// | how evenly a word is spread | [`dispersion`](Self::dispersion) |
///
/// For text too large to hold, [`Counts`](crate::Counts) keeps only the counts. Either holds up
/// to 2³⁰ distinct words, which take over 50 GB; one more counts as running out of memory.
pub struct Corpus<W: Word + ?Sized = str> {
    pub(crate) vocabulary: Vocabulary<W>,
    pub(crate) slots: Vec<Slot>,
    document_ends: Vec<usize>,
    /// What read the latest raw text, and so how a query should be read.
    pub(crate) tokenizer: Option<Tokenizer>,
}

impl Corpus {
    /// One document of raw text, read by the default [`Tokenizer`].
    pub fn from_text(text: &str) -> Self {
        let mut corpus = Self::new();
        corpus.push_text(text, &Tokenizer::new());
        corpus
    }

    /// One document for each text, read by the default [`Tokenizer`].
    pub fn from_documents(texts: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let (mut corpus, tokenizer) = (Self::new(), Tokenizer::new());
        for text in texts {
            corpus.push_text(text.as_ref(), &tokenizer);
            corpus.end_document();
        }
        corpus
    }

    /// Adds raw text to the current document, starting a new sentence.
    pub fn push_text(&mut self, text: &str, tokenizer: &Tokenizer) {
        self.tokenizer = Some(tokenizer.clone());
        tokenizer.for_each(text, |token| self.push(token.word, token.gap));
    }
}

impl<W: Word + ?Sized> Corpus<W> {
    /// An empty corpus. The first tokens that you add decide whether it holds strings or ids.
    pub fn new() -> Self {
        Self {
            vocabulary: Vocabulary::new(),
            slots: Vec::new(),
            document_ends: Vec::new(),
            tokenizer: None,
        }
    }

    /// Adds one sentence to the current document. The tokens are taken as they are.
    #[inline]
    pub fn push_sentence(&mut self, tokens: impl IntoIterator<Item: AsWord<Word = W>>) {
        for_each_in_sentence(tokens, |word, gap| self.push(word, gap));
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, word: &W, gap: Gap) {
        let id = self.vocabulary.intern(word);
        self.slots.push(Slot::new(id, gap));
    }

    /// Ends the current document, even if it is empty. The last document needs no end.
    pub fn end_document(&mut self) {
        self.document_ends.push(self.slots.len());
    }

    /// The number of tokens.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether the corpus has no token.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The number of distinct words.
    pub fn vocabulary_size(&self) -> usize {
        self.vocabulary.len()
    }

    /// The number of documents.
    pub fn document_count(&self) -> usize {
        self.documents().count()
    }

    /// The words of each sentence, in order.
    pub fn sentences(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = &W> + Clone> {
        self.sentence_slots()
            .map(|slots| slots.iter().map(|slot| self.vocabulary.word(slot.id())))
    }

    pub(crate) fn sentence_slots(&self) -> impl Iterator<Item = &[Slot]> {
        self.slots.chunk_by(|_, next| next.continues_sentence())
    }

    /// The stretches of words with no punctuation among them.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[Slot]> {
        self.slots.chunk_by(|_, next| next.continues_run())
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &[Slot]> + Clone {
        let ends = self.document_ends.iter().copied();
        let unended = self.len() > self.document_ends.last().copied().unwrap_or(0);
        let spans = iter::once(0)
            .chain(ends.clone())
            .zip(ends.chain(unended.then_some(self.len())));
        spans.map(|(start, end)| &self.slots[start..end])
    }

    /// How often each id occurs in `slots`.
    pub(crate) fn count_words<'s>(&self, slots: impl IntoIterator<Item = &'s Slot>) -> Vec<u64> {
        let mut counts = vec![0; self.vocabulary.len()];
        slots
            .into_iter()
            .for_each(|slot| counts[slot.id() as usize] += 1);
        counts
    }
}

/// Calls `visit` on each word of a sentence, with the gap before it.
#[inline(always)]
pub(crate) fn for_each_in_sentence<W: Word + ?Sized>(
    tokens: impl IntoIterator<Item: AsWord<Word = W>>,
    mut visit: impl FnMut(&W, Gap),
) {
    let mut gap = Gap::Sentence;
    for token in tokens {
        visit(token.as_word(), gap);
        gap = Gap::Space;
    }
}

/// Collects sentences of tokens.
impl<W: Word + ?Sized, S: IntoIterator<Item: AsWord<Word = W>>> FromIterator<S> for Corpus<W> {
    fn from_iter<I: IntoIterator<Item = S>>(sentences: I) -> Self {
        let mut corpus = Self::new();
        sentences
            .into_iter()
            .for_each(|sentence| corpus.push_sentence(sentence));
        corpus
    }
}

impl<W: Word + ?Sized> Default for Corpus<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: Word + ?Sized> Clone for Corpus<W> {
    fn clone(&self) -> Self {
        Self {
            vocabulary: self.vocabulary.clone(),
            slots: self.slots.clone(),
            document_ends: self.document_ends.clone(),
            tokenizer: self.tokenizer.clone(),
        }
    }
}

impl<W: Word + ?Sized> fmt::Debug for Corpus<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Corpus")
            .field("tokens", &self.len())
            .field("words", &self.vocabulary_size())
            .field("documents", &self.document_count())
            .finish()
    }
}
