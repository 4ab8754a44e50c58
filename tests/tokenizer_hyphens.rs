//! A novel that is broken across lines gives the findings of the clean text.

#![cfg(feature = "text")]

mod common;

use std::collections::HashSet;

use collocate::Corpus;

/// Sets `text` in lines of `width` characters. `cut` gives the place, if any, at which to break a
/// word so that its first part fits the room that is left.
fn set(text: &str, width: usize, cut: impl Fn(&[char], usize) -> Option<usize>) -> String {
    let mut out = String::new();
    for paragraph in text.split("\n\n") {
        let mut room = width;
        for word in paragraph.split_whitespace() {
            let mut word = &word.chars().collect::<Vec<_>>()[..];
            if word.len() > room {
                if let Some(at) = cut(word, room) {
                    out.extend(&word[..at]);
                    out += if out.ends_with('-') { "" } else { "-" };
                    word = &word[at..];
                }
                out += "\n";
                room = width;
            }
            out.extend(word);
            out += " ";
            room = room.saturating_sub(word.len() + 1);
        }
        out += "\n\n";
    }
    out
}

fn at_own_hyphen(word: &[char], room: usize) -> Option<usize> {
    let is_inner = |&at: &usize| {
        word[at - 1] == '-' && word[at - 2].is_alphabetic() && word[at].is_alphabetic()
    };
    (2..=room).rev().find(is_inner)
}

/// Breaks wherever two letters stay on each side, which is more often than a typesetter may.
fn anywhere(word: &[char], room: usize) -> Option<usize> {
    let is_inner = |&at: &usize| word[at - 2..at + 2].iter().all(|c| c.is_alphabetic());
    at_own_hyphen(word, room).or_else(|| (2..room).rev().find(is_inner))
}

fn discoveries(text: &str) -> HashSet<String> {
    let corpus = Corpus::from_text(text);
    let found = corpus.bigrams().discoveries(0.05).unwrap();
    found.iter().map(|one| format!("{:?}", one.key)).collect()
}

#[test]
#[ignore = "needs COLLOCATE_DATA"]
fn broken_words_cost_under_a_hundredth_of_the_discoveries() {
    for name in [
        "en_melville_moby",
        "fr_flaubert_bovary",
        "ru_turgenev_gnezdo",
    ] {
        let text = common::real_data(&format!("corpora/{name}.txt")).replace("-\n", "-");
        let clean = discoveries(&text);
        for (form, broken) in [
            ("typeset", set(&text, 66, anywhere)),
            ("typeset in columns", set(&text, 40, anywhere)),
            ("wrapped at compounds", set(&text, 66, at_own_hyphen)),
            (
                "wrapped narrowly at compounds",
                set(&text, 12, at_own_hyphen),
            ),
        ] {
            let found = discoveries(&broken);
            let kept = found.intersection(&clean).count() as f64 / clean.len() as f64;
            let others = found.difference(&clean).count() as f64 / clean.len() as f64;
            let breaks = broken.matches("-\n").count();
            println!("{name}, {form}: {breaks} breaks, {kept:.4} kept, {others:.4} others");
            assert!(breaks > 20 && kept >= 0.99 && others < 0.01);
        }
    }
}
