//! A stored corpus comes back whole, or not at all.

#![cfg(all(feature = "text", feature = "serde"))]

#[path = "common/formats.rs"]
mod formats;

use collocate::{Corpus, Span, Tokenizer};
use formats::Format;

/// Raw text, an empty document, and a last one of tokens and text that has no end yet.
fn sample() -> Corpus {
    let (mut corpus, tokenizer) = (
        Corpus::new().keep_original_text(),
        Tokenizer::new().keep_case(),
    );
    corpus.push_text("“Oh, a Whale!”\r\nA cafe\u{301}.", &tokenizer);
    corpus.end_document();
    corpus.end_document();
    corpus.push_sentence(["a", "Whale"]);
    corpus.push_text("Whale?", &tokenizer);
    corpus
}

fn assert_is_the_sample(mut corpus: Corpus) {
    assert_eq!(
        (
            corpus.len(),
            corpus.document_count(),
            corpus.bigrams().len()
        ),
        (8, 3, 2)
    );
    // Only a tokenizer that keeps case reads this node so, and the corpus must still take text.
    corpus.push_sentence(["Whale", "too"]);
    let lines = corpus
        .index()
        .concordance("“Whale”", Span::around(2))
        .unwrap();
    let lines = lines
        .iter()
        .map(|line| format!("{} {line}", line.document()));
    let want = [
        "0 “Oh, a [Whale]!” A cafe\u{301}.",
        "2 a [Whale]",
        "2 [Whale]?",
        "2 [Whale] too",
    ];
    assert_eq!(Vec::from_iter(lines), want);
}

#[test]
fn a_corpus_comes_back_whole_in_every_format() {
    formats::round_trips(&sample())
        .into_iter()
        .for_each(assert_is_the_sample);
    for copy in formats::round_trips(&<Corpus>::new().keep_original_text()) {
        assert_eq!((copy.len(), copy.document_count()), (0, 0));
    }
    let tagged = Corpus::from_iter([[("old".to_owned(), 'J'), ("ship".to_owned(), 'N')]]);
    for copy in formats::round_trips(&tagged) {
        assert!(copy.sentences().flatten().eq(tagged.sentences().flatten()));
    }
}

#[test]
fn the_samples_of_version_1_still_open() {
    let json: &[u8] = include_bytes!("data/corpus-v1.json");
    let postcard = include_bytes!("data/corpus-v1.postcard");
    for (format, bytes) in [(Format::Json, json), (Format::Postcard, postcard)] {
        assert_is_the_sample(format.read(bytes).unwrap());
        assert_eq!(format.write(&sample()), bytes);
    }
}

#[test]
fn no_flipped_bit_or_truncation_loads_as_another_corpus() {
    formats::assert_damage_is_refused(&sample());
    formats::assert_damage_is_refused(&Corpus::from_iter([[7u32, 8, 7]]));
}

#[test]
fn a_right_checksum_does_not_excuse_an_impossible_corpus() {
    type Pairs<'a> = &'a [(u64, u64)];
    let read =
        |words: &[&str], tokens: &[u32], ends: &[u64], text: Option<(&str, Pairs, Pairs)>| {
            let content = (None::<Tokenizer>, words, tokens, ends, text);
            let corpus = Format::Postcard.read::<Corpus>(&formats::sealed("Corpus", 1, &content));
            corpus.is_ok()
        };
    let words = &["a", "é"];
    assert!(read(words, &[2, 3], &[0, 2, 2], None));
    assert!(!read(&["a", "a"], &[2, 3], &[], None));
    for tokens in [&[2, 3, 6][..], &[2, 3, u32::MAX], &[2, 0], &[0, 3]] {
        assert!(!read(words, tokens, &[], None), "{tokens:?}");
    }
    for ends in [&[1][..], &[3], &[2, 0]] {
        assert!(!read(words, &[2, 3], ends, None), "{ends:?}");
    }

    let with_text =
        |starts: Pairs, spans: Pairs| read(words, &[2, 5], &[], Some(("a é", starts, spans)));
    let (starts, spans) = (&[(0, 0), (1, 2)], &[(0, 1), (1, 2)]);
    assert!(with_text(starts, spans));
    for starts in [
        &[][..],
        &[(0, 1)],
        &[(0, 0), (3, 4)],
        &[(0, 0), (1, 3)],
        &[(0, 0), (1, 4)],
        &[(0, 0), (2, 1)],
        &[(0, 0), (2, 9)],
    ] {
        assert!(!with_text(starts, spans), "{starts:?}");
    }
    for spans in [
        &[(0, 1)][..],
        &[(0, 1), (1, 1)],
        &[(0, 1), (0, 1)],
        &[(0, 1), (1, 3)],
        &[(0, 1), (u64::MAX, u64::MAX)],
    ] {
        assert!(!with_text(starts, spans), "{spans:?}");
    }
}
