//! What many documents add: the collection model, and a domain's terms.

#![cfg(feature = "text")]

mod common;
#[cfg(feature = "serde")]
#[path = "common/formats.rs"]
mod formats;

use std::collections::HashSet;

use collocate::{Collection, Corpus, Error, FrequencyList, Keyphrase, TextRank, Tokenizer};

fn texts(phrases: collocate::Result<Vec<Keyphrase>>) -> Vec<String> {
    let phrases = phrases.unwrap().into_iter();
    phrases.map(|phrase| phrase.text).collect()
}

fn manual(pages: usize) -> Collection {
    let page = |n| format!("Acme Software Licences. It is about part{n}.");
    TextRank::new()
        .learn_collection(&Corpus::from_documents((0..pages).map(page)))
        .unwrap()
}

const PAGE: &str = "Acme Software Licence. It is about tidal turbines and sea ice.";

#[test]
fn what_every_document_says_comes_last() {
    assert_eq!(
        texts(TextRank::new().phrases(PAGE, 1)),
        ["Acme Software Licence"]
    );
    let ranker = TextRank::new().collection(manual(30));
    let expected = ["tidal turbines", "sea ice", "Acme Software Licence"];
    assert_eq!(texts(ranker.phrases(PAGE, 9)), expected);
    #[cfg(not(target_family = "wasm"))]
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(texts(ranker.phrases(PAGE, 9)), expected));
    });
}

#[test]
fn a_repeated_passage_sinks_where_an_equally_common_subject_does_not() {
    let page = |n: usize| match n % 10 {
        0 => format!("Acme Software Licence. It is about tidal turbines and part{n}."),
        _ => format!("It is about part{n}."),
    };
    let corpus = Corpus::from_documents((0..300).map(page));
    let ranker = TextRank::new().collection(TextRank::new().learn_collection(&corpus).unwrap());
    let expected = ["tidal turbines", "sea ice", "Acme Software Licence"];
    assert_eq!(texts(ranker.phrases(PAGE, 9)), expected);
}

#[test]
fn a_collection_counts_documents_and_not_the_one_being_ranked() {
    let alone = TextRank::new().phrases(PAGE, 9).unwrap();
    for documents in [
        vec![],
        vec![PAGE.repeat(50)],
        vec![PAGE.into(), String::new(), "Rivers.".into()],
    ] {
        let collection = TextRank::new()
            .learn_collection(&Corpus::from_documents(&documents))
            .unwrap();
        assert_eq!(collection.document_count(), documents.len() as u64);
        assert_eq!(
            TextRank::new()
                .collection(collection)
                .phrases(PAGE, 9)
                .unwrap(),
            alone
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_collection_ranks_as_the_learnt_one_does() {
    let rank = |collection| {
        TextRank::new()
            .collection(collection)
            .phrases(PAGE, 9)
            .unwrap()
    };
    let version_1 = [
        serde_json::from_str(include_str!("data/collection-v1.json")).unwrap(),
        postcard::from_bytes(include_bytes!("data/collection-v1.postcard")).unwrap(),
    ];
    for copy in formats::round_trips(&manual(30))
        .into_iter()
        .chain(version_1)
    {
        assert_eq!(rank(copy), rank(manual(30)));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_damaged_or_impossible_collection_is_refused() {
    formats::assert_damage_is_refused(&manual(30));
    let read = |phrases: &[(&str, [u64; 2])]| {
        postcard::from_bytes::<Collection>(&formats::sealed("Collection", 1, &(5_u64, phrases)))
    };
    assert!(read(&[("ice", [2, 0]), ("sea ice", [5, 5])]).is_ok());
    for phrases in [
        &[("ice", [6, 0])][..],
        &[("ice", [0, 0])],
        &[("ice", [2, 3])],
        &[("ice", [2, 0]), ("ice", [3, 0])],
        &[("sea", [2, 0]), ("ice", [2, 0])],
    ] {
        assert!(read(phrases).is_err(), "{phrases:?}");
    }
}

fn general() -> Corpus {
    Corpus::from_text(
        &"In the morning the people of the town set a table by the link. ".repeat(200),
    )
}

#[test]
fn terms_have_no_fragments_and_no_runs_of_digits() {
    let text = "It is in the ip link set. ".repeat(9)
        + "The link set, 10 20 30, 10 20 30, and the routing tables.";
    let mut terms = texts(TextRank::new().terms(&Corpus::from_text(&text), &general(), 99));
    terms.sort();
    assert_eq!(terms, ["ip link set", "routing tables"]);

    // A part that often stands alone is a term of its own.
    let text = "An offshore wind farm, a wind farm. ".repeat(5);
    let mut terms = texts(TextRank::new().terms(&Corpus::from_text(&text), &general(), 99));
    terms.sort();
    assert_eq!(terms, ["offshore wind farm", "wind farm"]);
}

#[test]
fn the_reference_decides_between_equally_frequent_words() {
    let target = Corpus::from_text("A stator, a kettle. A stator, a kettle.");
    for (known, expected) in [
        ("Kettles", ["stator", "kettle"]),
        ("stator", ["kettle", "stator"]),
    ] {
        let list = FrequencyList::new([(known, 50)], 10_000).unwrap();
        assert_eq!(texts(TextRank::new().terms(&target, &list, 9)), expected);
    }
    let empty = TextRank::new().terms(&target, &Corpus::from_text(""), 9);
    assert!(matches!(empty, Err(Error::NoMass { .. })));
    assert!(
        TextRank::new()
            .terms(&Corpus::new(), &target, 9)
            .unwrap()
            .is_empty()
    );
}

#[test]
fn a_term_is_shown_as_the_corpus_spells_it() {
    let mut target = Corpus::new();
    let text = "Huile d’olive. Il y a une huile d’olive dans une huile d’olive.";
    target.push_text(text, &Tokenizer::new().keep_case());
    let terms = TextRank::new().terms(&target, &general(), 1).unwrap();
    assert_eq!((&*terms[0].text, terms[0].count), ("huile d'olive", 3));
}

/// A guard on the shipped weights, which were fitted on these domains. The manual's figures come
/// from held-out fits.
#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn terms_match_those_that_annotators_marked() {
    let reference = Corpus::from_text(&common::real_data("documents/brown.tsv"));
    let mut total = 0.0;
    for (domain, files) in [("corruption", 12), ("dressage", 34), ("wind_energy", 5)] {
        let mut target = Corpus::new();
        for file in 0..files {
            let text = common::real_data(&format!("terms/{domain}/{file:02}.txt"));
            target.push_text(&text, &Tokenizer::new().keep_case());
        }
        let gold = common::real_data(&format!("terms/{domain}.gold"));
        let gold: HashSet<&str> = gold.lines().collect();
        let found = texts(TextRank::new().terms(&target, &reference, gold.len()));
        let hits = found
            .iter()
            .filter(|term| gold.contains(&*term.to_lowercase()));
        total += hits.count() as f64 / gold.len() as f64;
    }
    assert!(total / 3.0 >= 0.37, "{}", total / 3.0);
}
