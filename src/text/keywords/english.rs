//! Guesses at the parts of speech of English words, from word lists, endings and neighbours.

use alloc::{boxed::Box, format, vec::Vec};

use once_cell::race::OnceBox;

use crate::text::{lexicon::vocabulary::Vocabulary, stop_words::Language};

/// What is known of a word: a set of the flags below.
#[derive(Clone, Copy, Default)]
pub(super) struct Grammar(u16);

/// Any form of a common word that is nearly always a verb.
pub(super) const VERB: u16 = 1;
pub(super) const NOUN_OR_VERB: u16 = 1 << 1;
pub(super) const ADJECTIVE: u16 = 1 << 2;
pub(super) const NOUN: u16 = 1 << 3;
const ADVERB: u16 = 1 << 4;
pub(super) const ENDS_IN_ING: u16 = 1 << 5;
const PAST_FORM: u16 = 1 << 6;
/// A plural, or a verb in the third person.
pub(super) const ENDS_IN_S: u16 = 1 << 7;
/// A subject or a modal: "we *sell* apples".
const BEFORE_VERB: u16 = 1 << 8;
/// An object pronoun: "ice *feeds* them".
const AFTER_VERB: u16 = 1 << 9;
pub(super) const DETERMINER: u16 = 1 << 10;
/// A form in -ing takes an object after it: "by *melting* ice".
const BEFORE_GERUND: u16 = 1 << 11;
const TO: u16 = 1 << 12;
/// A noun that a number or a letter completes: "type 2", "vitamin D".
pub(super) const LABEL: u16 = 1 << 13;
/// A function word that is written in capitals for emphasis, not as an acronym.
pub(super) const EMPHATIC: u16 = 1 << 14;
/// A function word of any language.
const LISTED: u16 = 1 << 15;
pub(super) const COMMON: u16 = VERB | NOUN_OR_VERB | ADJECTIVE | NOUN;

#[rustfmt::skip]
const CLOSED_CLASSES: [(u16, &str); 8] = [
    (BEFORE_VERB, "i we he she they it you who which can cannot could may might must shall should will would"),
    (AFTER_VERB, "me us him them it you how"),
    (DETERMINER, "the a an this these those my our your his her its their"),
    (BEFORE_GERUND, "by for when while without is are was were"),
    (TO, "to"),
    (LABEL, "type class phase stage grade level category group layer tier version figure table section appendix annex \
             vitamin hepatitis"),
    (EMPHATIC, "not no the and or of to is are be do any all you may"),
    // WordNet's counts leave out most dates.
    (NOUN, "monday tuesday wednesday thursday friday saturday sunday yesterday january february april june july \
            august september october november december"),
];

impl Grammar {
    /// Looks up a word in lower case, and says whether any language lists it as a function word.
    #[inline]
    pub(super) fn of(word: &str) -> (Self, bool) {
        static LEXICON: OnceBox<Lexicon> = OnceBox::new();

        let lexicon = LEXICON.get_or_init(|| Box::new(Lexicon::new()));
        let flags = lexicon
            .words
            .id(word)
            .map_or_else(|| ending(word), |id| lexicon.flags[id as usize]);
        (Self(flags), flags & LISTED != 0)
    }

    /// Whether it has any of `flags`.
    #[inline]
    pub(super) fn is(self, flags: u16) -> bool {
        self.0 & flags != 0
    }
}

/// The word beside another. It has no flags if punctuation stands between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbour {
    pub(super) grammar: Grammar,
    pub(super) is_candidate: bool,
    pub(super) is_capitalised: bool,
}

/// Whether `word` looks like a verb or an adverb between these neighbours.
#[inline]
pub(super) fn is_verb_or_adverb(previous: Neighbour, word: Grammar, next: Neighbour) -> bool {
    let (before, after) = (previous.grammar, next.grammar);
    let follows_noun = previous.is_candidate & !before.is(ADJECTIVE | ADVERB);
    let follows_plural = previous.is_candidate & before.is(ENDS_IN_S);
    // A bare verb would not agree with a singular subject, so "Fourier transform" is a noun.
    let is_compound = follows_noun & !follows_plural & !before.is(VERB) & !word.is(ENDS_IN_S);
    let is_participle = word.is(ENDS_IN_ING | PAST_FORM);
    let is_listed_verb = word.is(VERB | NOUN_OR_VERB);
    // "Replied Elizabeth", but not "the modified Newton method".
    let is_before_subject = next.is_capitalised & !before.is(DETERMINER);

    // `&` and `|` avoid branches that a processor cannot predict.
    before.is(BEFORE_VERB)
        | after.is(AFTER_VERB | DETERMINER)
        | word.is(ADVERB)
        | word.is(VERB) & !is_participle & !before.is(DETERMINER) & !is_compound
        | word.is(NOUN_OR_VERB) & !is_participle & (before.is(TO) | follows_plural)
        | word.is(ENDS_IN_ING) & before.is(BEFORE_GERUND) & next.is_candidate
        | word.is(PAST_FORM) & !next.is_candidate
        | word.is(PAST_FORM) & is_listed_verb & (follows_noun | is_before_subject)
        | is_participle & follows_plural
}

/// The flags that a word's ending gives it.
#[inline]
fn ending(word: &str) -> u16 {
    // A bare -ly would take "anomaly" and "assembly" too.
    const ADJECTIVE_ENDINGS: [&str; 14] = [
        "al", "ar", "ab", "ib", "ct", "nt", "te", "ve", "ed", "id", "ous", "ful", "ing", "ess",
    ];

    match word.as_bytes() {
        [_, _, _, .., b'i', b'n', b'g'] => ENDS_IN_ING,
        // Not "bed", "shed" or "speed".
        [_, _, .., last, b'e', b'd'] if *last != b'e' => PAST_FORM,
        [_, _, .., last, b's'] if !b"sui'".contains(last) => ENDS_IN_S,
        // The least length spares "rally" and "early".
        [stem @ .., b'l', b'y'] if stem.len() > 4 => {
            let fits = |ending: &&str| stem.ends_with(ending.as_bytes());
            ADVERB * u16::from(ADJECTIVE_ENDINGS.iter().any(fits))
        }
        _ => 0,
    }
}

/// Every form of the listed words.
struct Lexicon {
    words: Vocabulary,
    flags: Vec<u16>,
}

impl Lexicon {
    #[cold]
    fn new() -> Self {
        let (words, flags) = (Vocabulary::new(), Vec::new());
        let mut lexicon = Self { words, flags };
        // The file has a notice, and then these lists, each under a heading.
        let classes = [
            VERB,
            NOUN_OR_VERB,
            ADJECTIVE,
            NOUN,
            ADVERB,
            VERB | PAST_FORM,
        ];
        let lists = include_str!("english.txt").split(':').skip(1);
        let lists = lists.map(|list| {
            list.trim_start()
                .lines()
                .take_while(|line| !line.is_empty())
        });
        let open = classes.into_iter().zip(lists);
        let open = open.flat_map(|(class, lines)| lines.map(move |line| (class, line)));
        for (class, words) in open.chain(CLOSED_CLASSES) {
            words
                .split(' ')
                .for_each(|word| lexicon.inflect(word, class));
        }
        let listed = Language::ALL.iter().flat_map(|language| language.words());
        listed
            .filter(|word| word.is_ascii())
            .for_each(|word| lexicon.add(word, LISTED));
        lexicon
    }

    /// Adds a word and its regular forms. Some are misspelt, as "offerred" is, and match nothing.
    fn inflect(&mut self, word: &str, class: u16) {
        self.add(word, class);
        if !matches!(class, VERB | NOUN_OR_VERB | NOUN) {
            return;
        }
        let (start, last) = word.split_at(word.len() - 1);
        let forms = match last {
            "e" => ["es", "ed", "ing"].map(Into::into).into(),
            "y" => ["ys", "ies", "yed", "ied", "ying"].map(Into::into).into(),
            _ => {
                let plural = if "hosx".contains(last) { "es" } else { "s" };
                let endings = ["s", plural, "ed", "ing", "-ed", "-ing"];
                Vec::from(endings.map(|ending| format!("{last}{}", ending.replace('-', last))))
            }
        };
        for form in forms
            .iter()
            .filter(|form| class != NOUN || form.ends_with('s'))
        {
            self.add(&format!("{start}{form}"), class);
        }
    }

    fn add(&mut self, word: &str, class: u16) {
        let id = self.words.intern(word) as usize;
        self.flags.resize(self.words.len(), ending(word));
        self.flags[id] |= class;
    }
}
