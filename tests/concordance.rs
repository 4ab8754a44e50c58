//! Nodes and concordance lines, against a naive scan of the text.

#![cfg(feature = "text")]

mod common;

use std::{collections::BTreeSet, ops::Range};

use collocate::{AnyOf, Corpus, Gap, Line, Near, Node, Phrases, Span, Tokenizer, WordsWhere};
use common::{any_sentences, real_data, seeded, sentences};
use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

fn lines(corpus: &Corpus, node: impl Node<str>, width: usize) -> Vec<String> {
    let found = corpus.index().concordance(node, Span::around(width));
    found.unwrap().iter().map(Line::to_string).collect()
}

/// The nodes as `text` spells them.
fn hits(text: &str, node: impl Node<str>) -> Vec<String> {
    let corpus = Corpus::from_originals([text]);
    let found = corpus.index().concordance(node, Span::around(0)).unwrap();
    found.iter().map(|line| line.node().into()).collect()
}

fn refusal(corpus: &Corpus, node: impl Node<str>) -> String {
    let found = corpus.index().collocates(node, Span::around(1));
    found.unwrap_err().to_string()
}

#[test]
fn punctuation_in_a_node_must_be_in_the_text() {
    let text = "Yes, sir. Yes; sir. Yes sir. Yes. Sir!";
    assert_eq!(hits(text, "yes, sir"), ["Yes, sir", "Yes; sir"]);
    assert_eq!(hits(text, "yes sir"), ["Yes sir"]);
    assert_eq!(hits(text, "yes! sir"), ["Yes. Sir"]);
    let corpus = Corpus::from_text("Yes, sir. Yes, sir.");
    let near = corpus.index().collocates("yes, sir", Span::around(5));
    assert_eq!(near.unwrap().node_count(), 2);
    assert!(lines(&Corpus::from_documents(["Yes.", "Sir."]), "yes. sir", 1).is_empty());
}

#[test]
fn initials_that_open_a_node_are_found_anywhere_in_a_sentence() {
    let text = "U.S. troops left. The U.S. troops met John F. Kennedy.";
    assert_eq!(hits(text, "U.S. troops"), ["U.S. troops"; 2]);
    assert_eq!(hits(text, "u.s. tr*"), ["U.S. troops"; 2]);
    assert_eq!(hits(text, "F. Kennedy"), ["F. Kennedy"]);
}

#[test]
fn a_wildcard_finds_every_word_that_begins_so() {
    let text =
        "Faith, fair faithful; good faithless unfaithful. Well-known, well, #tag, C++ and C.";
    assert_eq!(hits(text, "FAITH*"), ["Faith", "faithful", "faithless"]);
    assert_eq!(hits(text, "fa* faith*"), ["fair faithful"]);
    assert_eq!(hits(text, "well-*"), ["Well-known"]);
    assert_eq!(hits(text, "#*"), ["#tag"]);
    assert_eq!(hits(text, "C++"), ["C++"]);
    assert_eq!(hits(text, "C++*"), ["C++"]);
    assert_eq!(hits(text, "c*"), ["C++", "C"]);
    assert_eq!(hits("ΩΣ ώσπου ωστόσο ωτός", "ΩΣ*"), ["ΩΣ", "ωστόσο"]);
    assert_eq!(hits("カメラ と カメ", "カメ*"), ["カメラ", "カメ"]);
    assert_eq!(hits("Вера, ве\u{301}рный, верю", "вер*"), ["Вера", "верю"]);

    let corpus = Corpus::from_text(text);
    for node in ["*", "*ful", "fa*th", "good * unfaithful", "faith**"] {
        assert!(
            refusal(&corpus, node).contains("does not end a word"),
            "{node}"
        );
    }
    assert!(refusal(&corpus, "?!").contains("1 to 32"));
    assert!(refusal(&corpus, "z*").ends_with("\"z*\" does not occur in the corpus"));
    assert!(refusal(&corpus, AnyOf(["x", "y"])).contains(r#"("x" or "y")"#));
}

#[test]
fn an_elided_word_is_not_the_letter_alone() {
    for node in ["l'", "L’"] {
        assert_eq!(hits("L’homme dit L à l'ami", node), ["L’", "l'"]);
    }
    assert_eq!(hits("The whales’ tails", "whales’"), ["whales"]);
}

#[test]
fn own_tokens_are_found_as_they_are_written() {
    let corpus: Corpus = sentences("a* b * Ab ab | A , b").collect();
    assert_eq!(lines(&corpus, "a*", 0), ["[a*]"]);
    assert_eq!(lines(&corpus, "A*", 0), ["[Ab]", "[A]"]);
    assert_eq!(lines(&corpus, "*", 1), ["b [*] Ab"]);
    assert_eq!(lines(&corpus, "A , b", 1), ["ab [A , b]"]);

    let tagged = Corpus::from_originals(["Old ships"]).map_words(|word| format!("{word}/N"));
    assert_eq!(lines(&tagged, "ships/N", 1), ["Old [ships]"]);
}

#[test]
fn sets_of_nodes_give_lines_and_collocates() {
    let text = "Old ship. Old boat. Kindness sails.";
    let set = AnyOf(["boat", "raft", "ship", "sh*"]);
    assert_eq!(hits(text, set), ["ship", "boat"]);
    assert_eq!(
        hits(text, WordsWhere(|word: &str| word.ends_with("ness"))),
        ["Kindness"]
    );
    let corpus = Corpus::from_text(text);
    let near = corpus.index().collocates(set, Span::around(3)).unwrap();
    let tables = near.iter().map(|(key, table)| (key.word, table.cells()));
    assert_eq!(Vec::from_iter(tables), [("old", [[2, 0], [0, 2]])]);
}

#[test]
fn a_line_stays_inside_its_document_and_its_source() {
    let (mut corpus, tokenizer) = (Corpus::new(), Tokenizer::new());
    corpus.push_text("Early, WHALE!", &tokenizer);
    let mut corpus = corpus.keep_original_text();
    corpus.push_sentence(["own", "whale"]);
    corpus.push_text("...", &tokenizer);
    corpus.push_text("\u{feff}“The Whale\r\n rose.”", &tokenizer);
    corpus.push_text("Whale", &tokenizer);
    corpus.push_sentence(["a", "whale"]);
    corpus.end_document();
    corpus.end_document();
    corpus.push_sentence(["whale", "ho"]);
    let want = [
        "early [whale] own whale",
        "early whale own [whale]",
        "“The [Whale] rose.”",
        "[Whale]",
        "a [whale]",
        "[whale] ho",
    ];
    assert_eq!(lines(&corpus, "whale", usize::MAX), want);
    assert_eq!(
        lines(&corpus.map_words(str::to_uppercase), "WHALE", 9),
        want
    );
    assert!(lines(&corpus, "rose. whale", 1).is_empty());
    let found = corpus
        .index()
        .concordance("whale", Span::around(1))
        .unwrap();
    let places = found.iter().map(|line| (line.document(), line.position()));
    assert!(places.eq([(0, 1), (0, 3), (0, 5), (0, 7), (0, 9), (2, 0)]));
    assert_eq!(
        found[2].source(),
        Some(("\u{feff}“The Whale\r\n rose.”", 10..15))
    );
}

/// Two raw texts, then two documents of tokens.
fn mixed() -> Corpus {
    let mut corpus = Corpus::from_originals(["“White\nWhale, ho!”", "The white whale."]);
    for tokens in [["white", "whale"], ["a", "whale"]] {
        corpus.push_sentence(tokens);
        corpus.end_document();
    }
    corpus
}

#[test]
fn joined_phrases_keep_the_original_text() {
    let phrases = Phrases::from_list([(["white", "whale"], 1.0)]).unwrap();
    let joined = phrases.apply(&mixed(), "_");
    let want = [
        "“[White Whale], ho!”",
        "The [white whale].",
        "[white whale]",
    ];
    assert_eq!(lines(&joined, "white_whale", 1), want);
    assert_eq!(lines(&joined, "whale", 1), ["a [whale]"]);
}

#[test]
fn merged_documents_keep_the_original_text() {
    let merged = mixed().merge_documents([1, 0, 1, 0]).unwrap();
    let want = [
        "The white [whale].",
        "a [whale]",
        "“White [Whale], ho!”",
        "white [whale]",
    ];
    assert_eq!(lines(&merged, "whale", 9), want);
}

#[test]
fn a_corpus_without_its_text_shows_its_words() {
    let corpus = Corpus::from_documents(["“The White Whale, Ahab!” Yes.", "No."]);
    assert_eq!(
        lines(&corpus, "white whale", 5),
        ["the [white whale] ahab yes"]
    );
    let ids = Corpus::from_iter([[1u32, 2, 3]]);
    let found = ids.index().concordance([2u32], Span::around(5)).unwrap();
    assert_eq!(
        (&*found[0].to_string(), found[0].source()),
        ("1 [2] 3", None)
    );
}

#[test]
fn text_that_is_spelt_another_way_can_be_refused() {
    let mut corpus = Corpus::from_text("New York");
    assert!(
        corpus
            .try_push_text("New", &Tokenizer::new().keep_case())
            .is_err()
    );
    let by_lines = Tokenizer::new().sentence_per_line();
    corpus.try_push_text("New", &by_lines).unwrap();
    assert_eq!((corpus.len(), corpus.vocabulary_size()), (3, 2));
}

#[test]
fn a_sample_is_uniform_nested_and_independent_of_the_order() {
    let corpus: Corpus<u32> = (1..=20u32).rev().map(|word| [0, word]).collect();
    let all = corpus.index().concordance([0u32], Span::around(1)).unwrap();
    let positions = |lines: &[Line<u32>]| BTreeSet::from_iter(lines.iter().map(Line::position));
    let mut drawn = [0; 20];
    for seed in 0..2_000 {
        let five = all.clone().sample(5, seed);
        assert!(five.len() == 5 && five.is_sorted_by_key(Line::position));
        let of_sorted = all.clone().sorted_by_right().sample(5, seed);
        assert_eq!(positions(&five), positions(&of_sorted));
        assert!(positions(&five).is_subset(&positions(&all.clone().sample(9, seed))));
        five.iter().for_each(|line| drawn[line.position() / 2] += 1);
    }
    // Each count is binomial, with a mean of 500 and a standard deviation of 19.4.
    assert!(
        drawn.iter().all(|count| (425..575).contains(count)),
        "{drawn:?}"
    );
    assert_eq!(
        [0, 20, usize::MAX].map(|size| all.clone().sample(size, 1).len()),
        [0, 20, 20]
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn lines_near_a_collocate_equal_a_naive_scan(sentences in any_sentences(), collocate in 0..4u32, left in 0..4usize, right in 0..4usize) {
        let (mut want, mut offset) = (Vec::new(), 0);
        for words in &sentences {
            let is_near = |at: usize| (at.saturating_sub(left)..=at + right).any(|other| other != at && words.get(other) == Some(&collocate));
            want.extend((0..words.len()).filter(|&at| words[at] == 0 && is_near(at)).map(|at| offset + at));
            offset += words.len();
        }
        let corpus: Corpus<u32> = sentences.iter().collect();
        let node = Near { node: [0u32], collocate: [collocate], span: Span { left, right } };
        let found = corpus.index().concordance(node, Span::around(1))?;
        prop_assert_eq!(Vec::from_iter(found.iter().map(Line::position)), want);
    }

    #[test]
    fn lines_are_sorted_by_their_words(sentences in any_sentences()) {
        let (corpus, words): (Corpus<u32>, _) = (sentences.iter().collect(), sentences.concat());
        let found = corpus.index().concordance(AnyOf([[1u32], [0]]), Span::around(3))?;
        let positions = |lines: &[Line<u32>]| Vec::from_iter(lines.iter().map(Line::position));
        let mut want = Vec::from_iter((0..words.len()).filter(|&at| words[at] <= 1));
        prop_assert_eq!(&positions(&found), &want);
        want.sort_by_key(|&at| Vec::from_iter(words[..at].iter().rev().take(3)));
        let found = found.sorted_by_left();
        prop_assert_eq!(&positions(&found), &want);
        want.sort_by_key(|&at| Vec::from_iter(words[at + 1..].iter().take(3)));
        let found = found.sorted_by_right();
        prop_assert_eq!(&positions(&found), &want);
        want.sort_by_key(|&at| words[at]);
        prop_assert_eq!(positions(&found.sorted_by_node()), want);
    }

    #[test]
    fn every_line_is_a_slice_of_its_text(texts in prop::collection::vec("([a-cА-В]{1,3}|[ ,.“”\r\n-]{1,3}|[\u{301}\u{ad}\u{feff}字。אم한😀]|.){0,30}", 1..4)) {
        assert_lines_equal_a_naive_scan(&texts, 1);
    }
}

type Token = (String, Range<usize>, Gap);

/// Looks up every `step`th token of `texts` as a word, a prefix and the start of a phrase.
fn assert_lines_equal_a_naive_scan(texts: &[String], step: usize) -> usize {
    let tokenize = |text: &String| {
        let mut tokens: Vec<Token> = Vec::new();
        Tokenizer::new().for_each(text, |one| {
            tokens.push((one.word.into(), one.span, one.gap))
        });
        tokens
    };
    let documents: Vec<_> = texts.iter().map(tokenize).collect();
    let corpus = Corpus::from_originals(texts);
    let (index, mut checked) = (corpus.index(), 0);
    let mut check = |node: &dyn Node<str>, length: usize, is_hit: &dyn Fn(&[Token]) -> bool| {
        let mut found = index
            .concordance(node, Span::around(4))
            .unwrap()
            .into_iter();
        for (document, (tokens, text)) in documents.iter().zip(texts).enumerate() {
            for (at, hit) in tokens
                .windows(length)
                .enumerate()
                .filter(|hit| is_hit(hit.1))
            {
                let (line, bytes) = (found.next().unwrap(), hit[0].1.start..hit[length - 1].1.end);
                assert_eq!((line.document(), line.position()), (document, at));
                assert_eq!(line.source().unwrap().1, bytes);
                assert_eq!(line.node(), text[bytes.clone()]);
                assert!(text[..bytes.start].ends_with(&*line.left()));
                assert!(text[bytes.end..].starts_with(&*line.right()));
                // The slice holds the four words to each side, and no part of a fifth.
                let shown = bytes.start - line.left().len()..bytes.end + line.right().len();
                let (first, end) = (at.saturating_sub(4), tokens.len().min(at + length + 4));
                assert!(shown.start <= tokens[first].1.start && tokens[end - 1].1.end <= shown.end);
                assert!(
                    tokens[..first]
                        .last()
                        .is_none_or(|fifth| fifth.1.end <= shown.start)
                );
                assert!(
                    tokens
                        .get(end)
                        .is_none_or(|fifth| shown.end <= fifth.1.start)
                );
                checked += 1;
            }
        }
        assert!(found.next().is_none());
    };
    for two in documents
        .iter()
        .flat_map(|tokens| tokens.windows(2))
        .step_by(step)
    {
        let (first, second) = (&two[0].0, &two[1].0);
        check(first, 1, &|hit| hit[0].0 == *first);
        check(&[first, second], 2, &|hit| {
            (&hit[0].0, &hit[1].0, hit[1].2) == (first, second, Gap::Space)
        });
        let prefix = String::from_iter(first.chars().take(3));
        if step > 1 && prefix.chars().all(char::is_alphabetic) {
            check(&format!("{prefix}*"), 1, &|hit| {
                hit[0].0.starts_with(&prefix)
            });
        }
    }
    checked
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn lines_of_real_texts_equal_a_naive_scan() {
    let names = [
        "en_austen_pride",
        "en_melville_moby",
        "en_us_inaugural",
        "fr_flaubert_bovary",
        "ru_turgenev_gnezdo",
    ];
    let texts = names.map(|name| real_data(&format!("corpora/{name}.txt")));
    let resaved = texts
        .each_ref()
        .map(|text| text.replace('\n', "\r\n").nfd().collect::<String>());
    let checked = [texts, resaved].map(|texts| assert_lines_equal_a_naive_scan(&texts, 6_007));
    println!("{checked:?} lines");
    assert!(checked[0] == checked[1] && checked[0] > 100_000);
}

#[cfg(feature = "rayon")]
#[test]
fn threads_keep_the_same_text() {
    let text =
        "“Call me Ishmaël,” said the whale.\r\nAn annota-\ntion! ".repeat(6_000) + "annotation";
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(4)
        .build()
        .unwrap();
    let [one, many] = [Corpus::push_text, Corpus::par_push_text].map(|push| {
        let mut corpus = Corpus::from_originals(["A whale."]);
        pool.install(|| (0..2).for_each(|_| push(&mut corpus, &text, &Tokenizer::new())));
        lines(&corpus, AnyOf(["whale", "annotation"]), 4)
    });
    assert!(one.len() == 24_003 && one == many);
}
