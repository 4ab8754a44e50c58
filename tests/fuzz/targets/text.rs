//! Any text tokenizes to sound words, can be cut at its last break, and can be ranked.

#![no_main]

use collocate::{Corpus, Gap, PhraseLearner, TextRank, Tokenizer, score::SignedG2};
use collocate::{is_address, stop_words::is_english};

fn tokens(tokenizer: &Tokenizer, text: &str) -> Vec<(String, Gap)> {
    let (mut tokens, mut end) = (Vec::new(), 0);
    tokenizer.for_each(text, |token| {
        assert!(!token.word.is_empty() && !token.word.contains(char::is_whitespace));
        assert!(token.span.start >= end && text.get(token.span.clone()).is_some());
        end = token.span.end;
        let _ = is_address(token.word) | is_english(token.word);
        tokens.push((token.word.to_owned(), token.gap));
    });
    tokens
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for tokenizer in [
        Tokenizer::new(),
        Tokenizer::new().keep_case().sentence_per_line(),
        Tokenizer::new()
            .ordinals()
            .abbreviations(["ab"])
            .protected_terms(["a!b", ":-)", ".x", "字字"])
            .unwrap(),
    ] {
        let seen = (0..=text.len() * 2 / 3)
            .rfind(|&end| text.is_char_boundary(end))
            .unwrap();
        let whole = tokens(&tokenizer, text);
        // A hyphen at the end of a line is judged by its own piece, so it may be read otherwise.
        let is_wrapped = |text: &str| text.contains(['\n', '\r', '\x0b', '\u{85}', '\u{2028}']);
        let first_hyphen = text.find(['-', '\u{2010}', '\u{2011}']);
        if first_hyphen.is_some_and(|at| is_wrapped(&text[at..])) {
            continue;
        }
        if let Some(cut) = tokenizer.last_break(&text[..seen]) {
            let halves = [&text[..cut], &text[cut..]].map(|half| tokens(&tokenizer, half));
            assert_eq!(halves.concat(), whole);
        }
    }
    let corpus = Corpus::from_text(text);
    assert!(corpus.bigrams().top(3, SignedG2).len() <= 3);
    assert!(
        PhraseLearner::new()
            .learn(&corpus)
            .unwrap()
            .apply(&corpus, " ")
            .len()
            <= corpus.len()
    );
    assert!(TextRank::new().phrases(text, 5).unwrap().len() <= 5);
});
