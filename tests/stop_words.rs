//! The lists of function words, and the choice among them.

#![cfg(feature = "text")]

use std::collections::HashSet;

use collocate::Tokenizer;
use collocate::stop_words::{Language, Language::*, is_english};

fn detect(text: &str) -> Option<Language> {
    Language::detect(Tokenizer::new().words(text).iter().map(|word| (word, 1)))
}

#[test]
fn a_list_matches_its_own_words_and_no_others() {
    let all: Vec<_> = Language::ALL.iter().flat_map(|one| one.words()).collect();
    for &language in Language::ALL {
        let listed: HashSet<_> = language.words().collect();
        assert_eq!(listed.len(), language.words().count(), "{language}");
        for word in &all {
            assert_eq!(language.contains(word), listed.contains(word), "{word}");
            assert!(!language.contains(&format!("\0{word}")));
        }
        for word in language.words().filter(|word| !word.ends_with('\'')) {
            assert_eq!(Tokenizer::new().words(word), [word]);
            // Lowering cannot undo the capitals of these two letters.
            assert!(language.contains(&word.to_uppercase()) || word.contains(['ß', 'ı']));
        }
        for word in language.connectors() {
            assert!(language.is_connector(word) && listed.contains(word));
        }
        assert_eq!(language.code().parse(), Ok(language));
        assert_eq!(language.to_string().to_uppercase().parse(), Ok(language));
    }
    let error = "xx".parse::<Language>().unwrap_err().to_string();
    assert!(error.contains("\"xx\"") && error.contains("en, fr"));
}

#[test]
fn contractions_and_elisions_are_stop_words() {
    for word in ["That’ll", "it'd", "who've", "mightn't", "shouldn't've"] {
        assert!(is_english(word), "{word}");
    }
    for word in ["whale's", "John'll", "'s", "the'", "o'clock", ""] {
        assert!(!is_english(word), "{word}");
    }
    assert!(French.contains("L’") && French.contains("c'est") && Italian.contains("anch'io"));
    assert!(!French.contains("c") && !French.contains("l'homme"));
    assert!(French.contains("E\u{301}tait") && Russian.contains("ЧТО"));
}

#[test]
fn one_sentence_tells_the_language() {
    for (code, text) in [
        ("en", "That’ll do, and it’d be fine."),
        ("en", "A survey of graph algorithms"),
        ("en", "However, results were good."),
        ("ru", "Когда наступило время, всё закончилось."),
        ("fr", "Il mange une pomme de terre."),
        ("de", "Der Hund schläft, weil er müde ist."),
        ("es", "El perro duerme en la casa porque está cansado."),
        ("it", "Il cane dorme perché è stanco."),
        ("pt", "O cão dorme em casa porque não quer sair."),
        ("nl", "De hond slaapt omdat hij moe is."),
        ("sv", "Hunden sover eftersom den är trött och inte vill gå."),
        ("da", "Hvad blev der af hunden efter festen?"),
        ("no", "Hva ble det av hunden etter festen?"),
        ("pl", "Pies śpi, bo jest zmęczony i nie chce się bawić."),
        ("cs", "Pes spí, protože je unavený a nechce si hrát."),
        ("ru", "Он сказал, что придёт завтра."),
        ("uk", "Він сказав, що прийде завтра."),
        ("tr", "Bu köpek çok yorgun ve uyumak için bir yer arıyor."),
        ("id", "Anjing itu tidur karena tidak mau bermain."),
        ("ar", "ذهب الولد إلى المدرسة في الصباح"),
        ("hi", "कुत्ता घर में सो रहा है"),
    ] {
        assert_eq!(detect(text).map(Language::code), Some(code), "{text}");
    }
}

#[test]
fn names_and_unlisted_languages_fit_no_list() {
    for text in [
        "",
        "1 2 3",
        "los angeles hotels, las vegas hotels, el paso weather, des moines jobs, rio de janeiro",
        "world war movies, iron man, die hard",
        "Koira on väsynyt ja se nukkuu, koska ei halua leikkiä tänään pihalla lasten kanssa.",
        "Ο σκύλος κοιμάται γιατί είναι κουρασμένος.",
    ] {
        assert_eq!(detect(text), None, "{text}");
    }
    let queries = "hotels in los angeles, las vegas weather, flights to el paso";
    assert_eq!(detect(queries), Some(English));
    let huge = [("the", u64::MAX), ("of", u64::MAX)];
    assert_eq!(Language::detect(huge), Some(English));
}
