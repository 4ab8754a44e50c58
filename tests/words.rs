//! Words with structure give the tables that their spellings would, and corpora can be mapped.

#![cfg(feature = "text")]

mod common;

use collocate::score::Frequency;
use collocate::{AsWord, Corpus, Counts, IntoOwned, PhraseLearner, Span, Word, WordsWhere};
use common::{any_sentences, seeded};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Tag {
    Adjective,
    Noun,
    Verb,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Lemma {
    spelling: String,
    tag: Tag,
}

impl Word for Lemma {
    fn text(&self) -> Option<&str> {
        Some(&self.spelling)
    }
}

impl AsWord for Lemma {
    type Word = Self;

    fn as_word(&self) -> &Self {
        self
    }
}

fn lemma(spelling: impl ToString, tag: Tag) -> Lemma {
    let spelling = spelling.to_string();
    Lemma { spelling, tag }
}

#[test]
fn a_tag_tells_words_of_one_spelling_apart() {
    let tuples = Corpus::from_iter([
        [("old", Tag::Adjective), ("ship", Tag::Noun)],
        [("old", Tag::Noun), ("ship", Tag::Verb)],
    ]);
    let pairs = tuples
        .bigrams()
        .filter_first(|word| word.1 == Tag::Adjective);
    let pairs = pairs.filter_second(|word| word.1 == Tag::Noun);
    assert_eq!((pairs.len(), pairs.family_size()), (1, 1));
    let best = pairs.top(1, Frequency).into_owned();
    assert_eq!(best[0].key, (("old", Tag::Adjective), ("ship", Tag::Noun)));

    let corpus = tuples.map_words(|&(spelling, tag)| lemma(spelling, tag));
    let (index, span) = (corpus.index(), Span { left: 1, right: 0 });
    let verbs = index.concordance([lemma("ship", Tag::Verb)], span).unwrap();
    assert_eq!((verbs.len(), &*verbs[0].to_string()), (1, "old [ship]"));
    let [left, _, _] = verbs[0].words();
    assert!(left.eq([&lemma("old", Tag::Noun)]));
    let any_ship = WordsWhere(|word: &Lemma| word.spelling == "ship");
    assert_eq!(index.collocates(any_ship, span).unwrap().len(), 2);
}

#[test]
fn a_mapped_corpus_keeps_its_gaps_and_documents() {
    let corpus = Corpus::from_documents(["Ships sail, ship sails. Ship", "", "sails"]);
    let mut calls = 0;
    let stems = corpus.map_words(|word| {
        calls += 1;
        word.strip_suffix('s').unwrap_or(word)
    });
    assert_eq!(
        (calls, stems.vocabulary_size(), stems.document_count()),
        (4, 2, 3)
    );
    let pairs = Vec::from_iter(
        stems
            .bigrams()
            .iter()
            .map(|(key, table)| (key, table.joint())),
    );
    assert_eq!(pairs, [(("ship", "sail"), 2)]);
    assert!(stems.sentences().map(|words| words.len()).eq([4, 1, 1]));
    assert_eq!(stems.dispersion()["sail"].range, 2);
}

/// The best tables of each family, and the number of phrases.
fn results<W: Word>(corpus: &Corpus<W>, reference: &Corpus<W>) -> String {
    macro_rules! tables {
        ($($family:expr),*) => {
            [$(Vec::from_iter($family.top(99, Frequency).iter().map(|hit| hit.table))),*]
        };
    }
    let tables = tables![
        corpus.bigrams(),
        Counts::from(corpus.clone()).bigrams(),
        corpus.pairs_within(3).unwrap(),
        corpus.ngrams(3, 1).unwrap(),
        corpus.keyness(reference)
    ];
    format!(
        "{tables:?} {}",
        PhraseLearner::gensim().learn(corpus).unwrap().len()
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn own_words_give_the_tables_that_ids_give(target in any_sentences(), reference in any_sentences()) {
        // These words are in the order of their ids, so ties are broken alike.
        let word = |&id: &u32| lemma(id / 3, [Tag::Adjective, Tag::Noun, Tag::Verb][id as usize % 3]);
        let own = [&target, &reference].map(|text| Corpus::from_iter(text.iter().map(|ids| ids.iter().map(word))));
        let ids = [&target, &reference].map(Corpus::from_iter);
        let want = results(&ids[0], &ids[1]);
        prop_assert_eq!(&results(&own[0], &own[1]), &want);
        prop_assert_eq!(results(&ids[0].map_words(word), &own[1]), want);
    }
}
