//! The tokenizer against Unicode's own tests and properties.

#![cfg(feature = "text")]

use collocate::{Gap, Tokenizer};
use regex::Regex;

fn matching(class: &str) -> Vec<char> {
    let (all, class) = (
        String::from_iter('\0'..=char::MAX),
        Regex::new(class).unwrap(),
    );
    let found = class.find_iter(&all);
    found.flat_map(|one| one.as_str().chars()).collect()
}

/// The manual's departures from UAX #29: a name, the texts that it touches once marks and format
/// characters are gone, and how many of Unicode's cases it changes.
const RULES: [(&str, &str, usize); 6] = [
    ("an emoji is punctuation", r"\p{Emoji_Presentation}", 1),
    (
        "an underscore joins only singly, inside a word",
        r"^_|_$|__",
        42,
    ),
    ("a colon parts letters", r"\p{Alpha}:\p{Alpha}", 17),
    ("a colon joins digits", r"\d:\d", 10),
    (
        "an apostrophe joins a letter and a digit",
        r"\pL'\d|\d'\p{Alpha}",
        36,
    ),
    (
        "a word starts with a letter or a digit",
        r" [\u{6dd}\u{70f}]",
        2,
    ),
];

#[test]
fn word_breaks_are_unicodes_but_for_the_documented_rules() {
    let [invisible, ignored] = [r"\p{DI}", r"[\p{DI}\p{M}]"].map(|set| Regex::new(set).unwrap());
    let bare = |word: &str| invisible.replace_all(word, "").into_owned();
    let decode = |hex| char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap();
    let patterns = RULES.map(|(_, pattern, _)| Regex::new(pattern).unwrap());
    let mut changed = RULES.map(|(name, pattern, _)| (name, pattern, 0));
    let lines = include_str!("data/word-breaks.txt").lines();
    let cases: Vec<_> = lines.filter(|line| !line.starts_with('#')).collect();
    for case in &cases {
        let segment = |codes| str::split(codes, ' ').map(decode).collect();
        let segments: Vec<String> = case.split(" / ").map(segment).collect();
        let words = segments
            .iter()
            .filter(|one| one.contains(char::is_alphanumeric));
        let (text, mut found) = (segments.concat(), Vec::new());
        Tokenizer::new().for_each(&text, |token| found.push(bare(&text[token.span])));
        if words.map(|word| bare(word)).ne(found) {
            let text = ignored.replace_all(&text, "");
            let rule = patterns.iter().position(|rule| rule.is_match(&text));
            changed[rule.unwrap_or_else(|| panic!("no rule explains {case}"))].2 += 1;
        }
    }
    assert_eq!((cases.len(), changed), (1_944, RULES));
}

#[test]
fn every_sentence_terminal_ends_a_sentence() {
    let terminals = matching(r"\p{Sentence_Terminal}");
    assert!(terminals.len() >= 170);
    for c in terminals {
        let mut gaps = Vec::new();
        Tokenizer::new().for_each(&format!("alpha{c} beta"), |token| gaps.push(token.gap));
        assert_eq!(gaps, [Gap::Sentence; 2], "{c:?}");
    }
}

#[test]
fn no_emoji_is_a_word() {
    for c in matching(r"[\p{Emoji}--\p{ASCII}]") {
        let mut gaps = Vec::new();
        Tokenizer::new().for_each(&format!("a {c}\u{fe0f} b{c}\u{fe0f}c"), |token| {
            gaps.push(token.gap)
        });
        assert!(gaps.len() == 3 && !gaps.contains(&Gap::Space), "{c:?}");
    }
}
