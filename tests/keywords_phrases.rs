//! Which phrases a text has: languages, names, variants, the caller's lists, and spans.

#![cfg(feature = "text")]

mod common;

use collocate::{Keyphrase, TextRank, Tokenizer, stop_words::Language};

fn all(ranker: &TextRank, text: &str) -> Vec<Keyphrase> {
    ranker.phrases(text, usize::MAX).unwrap()
}

/// Every phrase, in order of first appearance and parted by bars.
fn shown(ranker: &TextRank, text: &str) -> String {
    let mut phrases = all(ranker, text);
    phrases.sort_by_key(|phrase| phrase.spans[0].start);
    let texts: Vec<_> = phrases.into_iter().map(|phrase| phrase.text).collect();
    texts.join("|")
}

fn assert_phrases(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(shown(&TextRank::new(), text), *expected, "{text}");
    }
}

#[test]
fn the_text_chooses_its_function_words() {
    assert_phrases(&[
        (
            "Elle est dans la cuisine et il est au jardin.",
            "cuisine|jardin",
        ),
        ("Он сказал, что это не старый дом, а сад.", "старый дом|сад"),
        (
            "Der Hund ist in dem Garten und die Katze auch.",
            "Hund|Garten|Katze",
        ),
        ("That’ll do, and it’d be fine.", "fine"),
    ]);
    let text = "son, dans, jardin";
    assert_eq!(
        shown(&TextRank::new().language(Language::French), text),
        "jardin"
    );
    assert_eq!(
        shown(&TextRank::new().language(Language::English), text),
        "son|dans|jardin"
    );
}

#[test]
fn an_acronym_is_no_stop_word_unless_it_is_shouted() {
    assert_phrases(&[
        ("The WHO is in Geneva.", "WHO|Geneva"),
        ("They gave us the US GDP for IT.", "US GDP|IT"),
        ("It is NOT a toy.", "toy"),
        ("WHO IS IN GENEVA?", "GENEVA"),
        ("The label: IT IS IN THE BOX", "label|BOX"),
    ]);
    let stopped = TextRank::new().also_stop(["who"]);
    assert_eq!(shown(&stopped, "The WHO is in Geneva."), "Geneva");
}

#[test]
fn a_name_keeps_its_number() {
    assert_phrases(&[
        ("Type 2 diabetes is a disease.", "Type 2 diabetes|disease"),
        ("a risk of type 2 diabetes", "risk|type 2 diabetes"),
        ("Boeing 737 is a jet.", "Boeing 737|jet"),
        ("It is in the S&P 500.", "S&P 500"),
        ("with Python 3.11 and C++", "Python 3.11|C++"),
        ("The interleukin 6 is an interleukin 6.", "interleukin 6"),
        (
            "On Monday 300 sailors were on 2 boats.",
            "Monday|sailors|boats",
        ),
    ]);
}

#[test]
fn a_connector_joins_only_what_the_text_shows_to_be_one_unit() {
    assert_phrases(&[
        (
            "The Bank of England is in London.",
            "Bank of England|London",
        ),
        ("Bank of England is a name.", "Bank of England|name"),
        ("It is the Court of the Lions.", "Court of the Lions"),
        (
            "La pomme de terre est dans le four. Il a une pomme de terre.",
            "pomme de terre|four",
        ),
        ("Il a une tasse de thé.", "tasse|thé"),
        ("Analysis of Fourier series", "Analysis|Fourier series"),
        ("In Paris the Seine is a river.", "Paris|Seine|river"),
        (
            "The Theory of Tidal Turbine Wakes",
            "Theory|Tidal Turbine Wakes",
        ),
        ("Das ist die Farbe der Wand.", "Farbe|Wand"),
    ]);
    let short = TextRank::new().max_phrase_words(2);
    assert_eq!(shown(&short, "the Bank of England"), "Bank|England");
}

#[test]
fn an_initial_joins_a_name_but_not_two_sentences() {
    assert_phrases(&[
        ("It was John F. Kennedy.", "John F. Kennedy"),
        ("the U.S. economy and E. coli", "U.S. economy|E. coli"),
        (
            "They are low in vitamin D. Bone density was low.",
            "low|vitamin D|Bone density",
        ),
        ("Vitamin D. Bone density", "Vitamin D|Bone density"),
    ]);
}

#[test]
fn a_link_is_no_keyphrase() {
    let text = "cheap flights https://t.co/abc123 from me@example.org or www.example.org";
    assert_phrases(&[(text, "cheap flights")]);
    let tagged = [[("flights", true), ("https://t.co/abc123", true)]];
    assert_eq!(
        TextRank::new().rank_tagged(tagged).unwrap().phrases(9)[0].text,
        "flights"
    );
}

#[test]
fn a_listed_verb_may_end_a_compound() {
    assert_phrases(&[
        ("The Fourier transform is fast.", "Fourier transform|fast"),
        ("Pumps require clean oil.", "Pumps|clean oil"),
        ("The pump requires oil.", "pump|oil"),
        (
            "No, replied Anna, the modified Newton method.",
            "Anna|modified Newton method",
        ),
    ]);
}

#[test]
fn variants_are_one_phrase() {
    for (text, expected) in [
        (
            "Neural networks, a neural network, the neural network’s",
            &[3][..],
        ),
        (
            "a cache, caches; a batch, batches; a city, cities; a movie, movies",
            &[2; 4],
        ),
        ("a virus, viruses; a class, classes", &[2; 2]),
        ("the news, the new", &[1; 2]),
        ("Il a un réseau local et des réseaux locals.", &[2]),
        ("Это не железная дорога, но он на железной дороге.", &[2]),
    ] {
        let counts: Vec<_> = all(&TextRank::new(), text)
            .iter()
            .map(|found| found.count)
            .collect();
        assert_eq!(counts, expected, "{text}");
    }
    let text = "neural networks, neural network, neural network";
    assert_eq!(shown(&TextRank::new(), text), "neural network");
    for apart in [TextRank::classic(), TextRank::new().stemmer(str::to_owned)] {
        assert_eq!(shown(&apart, text), "neural networks|neural network");
    }
    let cased = TextRank::new().tokenizer(Tokenizer::new().keep_case());
    assert_eq!(shown(&cased, "a Bill, a bill, bills"), "Bill|bill");
}

#[test]
fn spans_cover_each_occurrence() {
    let text = "Café tables, a café\r\n  table and an annota-\ntion of the annotation.";
    let mut found: Vec<Vec<&str>> = all(&TextRank::new(), text)
        .iter()
        .map(|phrase| {
            phrase
                .spans
                .iter()
                .map(|span| &text[span.clone()])
                .collect()
        })
        .collect();
    found.sort();
    assert_eq!(
        found,
        [
            ["Café tables", "café\r\n  table"],
            ["annota-\ntion", "annotation"]
        ]
    );
    assert_eq!(shown(&TextRank::new(), text), "Café tables|annotation");

    let own = [vec!["the", "sea", "ice"], vec!["sea", "ice"]];
    let phrases = TextRank::new().rank_sentences(own).unwrap().phrases(1);
    assert_eq!(phrases[0].spans, [1..3, 3..5]);
}

#[test]
fn a_stop_phrase_goes_in_every_form_and_its_words_stay_elsewhere() {
    let text = "Helpful error messages. An error message, a helpful\nerror message; helpful, error message";
    for ranker in [TextRank::new(), TextRank::new().stop_words(["a", "an"])] {
        let ranker = ranker.also_stop(["helpful error message"]);
        assert_eq!(shown(&ranker, text), "error message|helpful");
        assert_eq!(ranker.rank(text).unwrap().word("error").unwrap().count, 2);
    }
    // A list that has been used follows a stemmer that is set afterwards.
    let ranker = TextRank::new().also_stop(["field mice"]);
    assert_eq!(shown(&ranker, "a field mouse"), "field mouse");
    let ranker = ranker.stemmer(|word| word.replace("mice", "mouse"));
    assert_eq!(shown(&ranker, "a field mouse"), "");
}

#[test]
fn allowed_phrases_are_found_anywhere() {
    let text = "A deep neural network is the state of the art. Yes, sir: a network. The Who.";
    let list = [
        "Neural Networks",
        "network",
        "state of the art",
        "yes, sir",
        "the who",
        "",
        "absent",
    ];
    let expected = "neural network|state of the art|Yes, sir|network|The Who";
    let ranker = TextRank::new().max_phrase_words(2).only_phrases(list);
    assert_eq!(shown(&ranker, text), expected);
    assert!(all(&ranker, text).iter().all(|phrase| phrase.score > 0.0));
    assert_eq!(shown(&TextRank::new().only_phrases([""; 0]), text), "");
}

#[test]
fn a_listed_entry_is_read_as_the_text_is() {
    for (entry, text) in [
        ("John F. Kennedy", "It is John F. Kennedy."),
        ("U.S. Army", "It is the U.S. Army."),
        ("U.S. economy", "It is the U.S. economy."),
        ("TCP/IP", "It is TCP/IP."),
    ] {
        assert_eq!(shown(&TextRank::new().also_stop([entry]), text), "");
        assert_eq!(shown(&TextRank::new().only_phrases([entry]), text), entry);
    }
    let ranker = TextRank::new().also_stop(["Inc."]);
    assert_eq!(shown(&ranker, "It is Acme Inc."), "Acme");

    let (ranker, text) = (TextRank::new().only_phrases(["I/O port"]), "An I/O port.");
    assert_eq!(shown(&ranker, text), "I/O port");
    let tokenizer = Tokenizer::new().protected_terms(["I/O"]).unwrap();
    assert_eq!(shown(&ranker.tokenizer(tokenizer), text), "I/O port");
}

#[test]
fn a_word_with_endless_possessives_is_one_phrase() {
    let word = format!("x{}", "'s".repeat(1_000_000));
    assert_eq!(all(&TextRank::new(), &word).len(), 1);
}

#[test]
fn terms_refuse_a_reference_that_counts_documents() {
    let corpus = collocate::Corpus::from_documents(["rotor blade", "rotor hub"]);
    let refused = TextRank::new().terms(&corpus, &corpus.document_frequencies(), 5);
    let cause = refused.unwrap_err().to_string();
    assert!(cause.ends_with("tokens against documents"), "{cause}");
}

#[test]
fn short_phrases_can_be_left_out() {
    let text = "an ox, sea ice, a glacier, an ice floe";
    assert_eq!(
        shown(&TextRank::new().min_phrase_words(2), text),
        "sea ice|ice floe"
    );
    assert_eq!(
        shown(&TextRank::new().min_phrase_chars(7), text),
        "sea ice|glacier|ice floe"
    );
    assert_eq!(
        shown(&TextRank::new().min_phrase_chars(8), text),
        "ice floe"
    );
}

#[test]
fn an_earlier_or_more_frequent_phrase_ranks_higher_at_any_length() {
    for filler in [0, 50, 3_000, 30_000] {
        let rest = "It is so. ".repeat(filler);
        let order = |text: String| -> Vec<_> {
            all(&TextRank::new(), &text)
                .into_iter()
                .map(|found| found.text)
                .collect()
        };
        let expected = ["copper kettles", "silver ladders"];
        assert_eq!(
            order(format!("copper kettles. {rest} silver ladders.")),
            expected
        );
        assert_eq!(
            order(format!(
                "{rest} silver ladders, copper kettles, copper kettles."
            )),
            expected
        );
    }
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn novels_in_other_languages_give_no_function_words() {
    for (name, language, subject) in [
        ("fr_flaubert_bovary", Language::French, "Emma"),
        ("ru_turgenev_gnezdo", Language::Russian, "Лаврецкий"),
    ] {
        let text = common::real_data(&format!("corpora/{name}.txt"));
        let keywords = TextRank::new().rank(&text).unwrap();
        let best: Vec<_> = keywords
            .phrases(30)
            .into_iter()
            .map(|found| found.text)
            .collect();
        assert!(best.iter().any(|phrase| phrase == subject), "{best:?}");
        assert!(
            !best.iter().any(|phrase| language.contains(phrase)),
            "{best:?}"
        );
        assert!(
            !keywords
                .words(30)
                .iter()
                .any(|found| language.contains(found.word))
        );
    }
}
