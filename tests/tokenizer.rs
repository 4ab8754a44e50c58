//! Raw text to words and gaps, and the English stop list.

#![cfg(feature = "text")]

mod common;

use collocate::{Gap, Tokenizer};
use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

/// The words, with `/` for punctuation and `|` between sentences.
fn shown_by(tokenizer: &Tokenizer, text: &str) -> String {
    let mut shown = String::new();
    tokenizer.for_each(text, |token| {
        shown += match token.gap {
            Gap::Sentence if shown.is_empty() => "",
            Gap::Sentence => " | ",
            Gap::Punctuation => " / ",
            Gap::Space => " ",
        };
        shown += token.word;
    });
    shown
}

fn tokens(tokenizer: &Tokenizer, text: &str) -> Vec<(String, Gap)> {
    let mut tokens = Vec::new();
    tokenizer.for_each(text, |token| {
        tokens.push((token.word.to_owned(), token.gap));
    });
    tokens
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(shown_by(&Tokenizer::new(), text), *expected, "{text:?}");
    }
}

/// The same text, as other programs would save it.
fn resaved(text: &str) -> [String; 10] {
    let unix = text.replace("\r\n", "\n").replace('\r', "\n");
    [
        unix.replace('\n', "\r\n"),
        unix.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.nfd().collect(),
        text.nfc().collect(),
        text.replace('\'', "’"),
        text.replace(' ', "\u{a0}"),
        unix.chars().flat_map(|c| [c, '\u{2060}']).collect(),
        text.to_uppercase(),
        text.to_lowercase(),
    ]
}

/// Pieces that reach every rule when strung together at random.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "whale", "The", "a", "I", "l", "qu", "Mr", "no", "etc", "U.S", "3", "14", "été", "Ёж", "οδός",
    "漢", "カ", "한", "कि", "ﬁ", " ", " ", " ", " ", ". ", ".", ".", ",", ":", "!", "'", "’", "-", "-",
    "_", "&", "\"", "—", "…", "。", "\n", "\n", "\r\n", "\r", "\t", "\u{a0}", "\u{ad}", "\u{200d}",
    "\u{feff}", "\u{301}", "\u{323}",
];

fn text_of(pieces: impl Into<prop::collection::SizeRange>) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), pieces).prop_map(|pieces| pieces.concat())
}

fn any_tokenizer() -> impl Strategy<Value = Tokenizer> {
    let plain = Tokenizer::new;
    prop::sample::select(vec![
        plain(),
        plain().keep_case(),
        plain().sentence_per_line(),
    ])
}

#[test]
fn punctuation_and_sentence_ends_are_told_apart() {
    check(&[
        ("", ""),
        (" ... ", ""),
        (
            "Cats purr. Dogs bark! Do fish? No",
            "cats purr | dogs bark | do fish | no",
        ),
        (
            "apples, pears; plums (ripe) too",
            "apples / pears / plums / ripe / too",
        ),
        ("“Go.” He went… home", "go | he went | home"),
        ("us all--no more—less - so", "us all / no more / less / so"),
        ("你好。再见", "你 好 | 再 见"),
        ("यह घर है। वह", "यह घर है | वह"),
    ]);
}

#[test]
fn the_period_of_an_abbreviation_ends_no_sentence() {
    check(&[
        ("Mr. Darcy and MRS.\nBennet", "mr darcy and mrs bennet"),
        (
            "M. Bovary, J. R. R. Tolkien, А. С. Пушкин",
            "m bovary / j r r tolkien / а с пушкин",
        ),
        ("the U.S. economy", "the u.s economy"),
        ("So said I. Then", "so said i | then"),
        ("See No. 5. Oh no. Yes", "see no 5 | oh no | yes"),
        ("Acme Inc. reported", "acme inc / reported"),
        ("approx., but", "approx / but"),
        ("Mr.\n\nDarcy", "mr | darcy"),
    ]);
}

#[test]
fn words_keep_their_inner_punctuation() {
    check(&[
        (
            "don't o'clock whale's whales' 'tis",
            "don't o'clock whale's whales / tis",
        ),
        (
            "well-known COVID‑19 pre- and",
            "well-known covid-19 pre / and",
        ),
        ("3.14 1,000 12:30 a,b 5%", "3.14 1,000 12:30 a / b 5"),
        (
            "R&D snake_case example.com and/or",
            "r&d snake_case example.com and / or",
        ),
        ("a _very_ good _Mr_. Darcy", "a very good mr darcy"),
        (
            "L’homme qu'il aujourd'hui d'Été c'mon",
            "l' homme qu' il aujourd'hui d' été c'mon",
        ),
    ]);
}

#[test]
fn one_line_break_is_a_space_and_two_end_a_sentence() {
    for end in ["\n", "\r\n", "\r", "\u{2028}"] {
        let text = "sperm\n  whale\n \t\nwell-\n  known hy\u{ad}\nphen-\n\nend".replace('\n', end);
        check(&[(&text, "sperm whale | well-known hyphen | end")]);
        assert_eq!(
            shown_by(&Tokenizer::new().sentence_per_line(), &text),
            "sperm | whale | well | known hy | phen | end"
        );
    }
}

#[test]
fn a_word_has_one_spelling() {
    check(&[
        ("\u{feff}Cafe\u{301} CAFÉ", "café café"),
        (
            "co\u{ad}op\u{200b}er\u{2060}ate\u{200e} now\u{a0}or\u{202f}never",
            "cooperate now or never",
        ),
        ("ΟΔΟΣ οδος οδοσ ΣΟΦΟΣ", "οδος οδος οδος σοφος"),
        ("İstanbul I\u{307}stanbul", "istanbul istanbul"),
        ("ﬁnal eﬀort ſhip", "final effort ship"),
        ("J\u{30c} ǰ", "ǰ ǰ"),
    ]);
    let kept = shown_by(&Tokenizer::new().keep_case(), "MR. Bill’s Cafe\u{301} ΟΔΟΣ");
    assert_eq!(kept, "MR Bill's Café ΟΔΟΣ");
}

#[test]
fn the_last_break_is_the_last_sure_sentence_start() {
    let last_break = |text: &str| Tokenizer::new().last_break(text);
    assert_eq!(last_break(""), None);
    assert_eq!(last_break("One. Two. Thr"), Some(10));
    assert_eq!(last_break("One. Two."), Some(5));
    assert_eq!(last_break("One. Two. "), Some(10));
    assert_eq!(last_break("Title\r\n\r\nMr. Darcy\r\nsaid no. "), Some(9));
    assert_eq!(
        last_break(&format!("One. {}", "word ".repeat(10_000))),
        Some(5)
    );
    assert_eq!(last_break(&"字字。字".repeat(1_000)), Some(11_997));
    assert_eq!(
        Tokenizer::new().sentence_per_line().last_break("one\ntwo"),
        Some(4)
    );
}

/// Were any of these quadratic, the test would not end.
#[test]
fn long_runs_are_read_in_one_pass() {
    const REPEATS: usize = 200_000;
    let words_in_run = [
        ("a", 1),
        ("É", 1),
        ("a-", 1),
        ("a.", 1),
        ("l'", 1),
        ("a-\n", 1),
        ("\u{301}\u{323}", 1),
        ("\u{ad}", 1),
        (".", 2),
        (". ", 2),
        (" ", 2),
        ("\n", 2),
        ("-", 2),
        ("_", 2),
        ("\u{ad} ", 2),
        (".\u{ad}", 2),
        ("字", REPEATS + 2),
        ("no. ", REPEATS + 1),
    ];
    for (run, expected) in words_in_run {
        let text = format!("x{}x", run.repeat(REPEATS));
        assert_eq!(tokens(&Tokenizer::new(), &text).len(), expected, "{run:?}");
        assert!(
            Tokenizer::new()
                .last_break(&text)
                .is_none_or(|at| at == text.len() - 1)
        );
    }
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn novels_give_the_same_tokens_however_they_are_saved() {
    for name in [
        "en_melville_moby",
        "fr_flaubert_bovary",
        "ru_turgenev_gnezdo",
    ] {
        let text = common::real_data(&format!("corpora/{name}.txt"));
        let clean = tokens(&Tokenizer::new(), &text);
        for (index, saved) in resaved(&text).iter().enumerate() {
            assert!(
                tokens(&Tokenizer::new(), saved) == clean,
                "{name}, form {index}"
            );
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(4_000))]

    #[test]
    fn how_a_text_is_saved_changes_nothing(text in text_of(0..20)) {
        let clean = tokens(&Tokenizer::new(), &text);
        for saved in resaved(&text) {
            prop_assert_eq!(&tokens(&Tokenizer::new(), &saved), &clean, "{:?}", saved);
        }
    }

    #[test]
    fn spans_spell_their_words_in_order(
        tokenizer in any_tokenizer(),
        text in prop_oneof![text_of(0..20), any::<Vec<char>>().prop_map(String::from_iter)],
    ) {
        let mut end = 0;
        tokenizer.for_each(&text, |token| {
            assert!(end <= token.span.start);
            end = token.span.end;
            assert!(!token.word.is_empty() && !token.word.contains(char::is_whitespace));
            // An elided word keeps its apostrophe only before another word.
            let alone = shown_by(&tokenizer, &text[token.span]);
            assert_eq!(alone, token.word.trim_end_matches('\''));
        });
    }

    #[test]
    fn cutting_at_the_last_break_changes_nothing(
        tokenizer in any_tokenizer(),
        head in text_of(0..12),
        padding in prop_oneof![Just(0), 235..260_usize],
        rest in text_of(0..6),
    ) {
        // The padding puts the edge of the first look inside the head.
        let head = head + &"x".repeat(padding);
        if let Some(at) = tokenizer.last_break(&head) {
            prop_assert!(at > 0);
            let whole = head + &rest;
            let parts = [&whole[..at], &whole[at..]].map(|part| tokens(&tokenizer, part));
            prop_assert_eq!(parts.concat(), tokens(&tokenizer, &whole));
        }
    }

    #[test]
    fn no_sentence_starts_after_the_last_break(tokenizer in any_tokenizer(), text in text_of(0..300)) {
        let at = tokenizer.last_break(&text).unwrap_or(0);
        let mut is_last = true;
        tokenizer.for_each(&text, |token| {
            is_last &= token.gap != Gap::Sentence || token.span.start <= at;
        });
        prop_assert!(is_last);
    }
}
