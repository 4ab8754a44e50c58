//! The readers that the examples share, on files as people save them.

#![cfg(feature = "text")]

#[path = "../examples/common/mod.rs"]
mod common;

use std::process::{Command, Stdio};
use std::{env, fs, io, path::Path};

use clap::Parser;
use collocate::Tokenizer;
use common::{flags, formats, input, number, output, word_list};

fn shown(text: &str) -> String {
    assert!(formats::is_table(text), "{text}");
    match word_list::parse(text) {
        Ok(list) => format!(
            "{} {} of {}",
            list.count("the"),
            list.count("of"),
            list.total()
        ),
        Err(error) => format!("{error:#}"),
    }
}

#[test]
fn word_lists_are_read_with_their_totals() {
    for text in [
        "#Word Types: 2\n#Word Tokens: 90\n#Search Hits: 0\n1\t60\tthe\t\n2\t30\tof\t\n",
        "Type\tPOS\tRank\tFreq\tRange\tNormFreq\nthe\t\t1\t60\t1\t666666.667\nof\t\t2\t30\t1\t333333.333\n",
        "\u{feff}\"corpus\",\"user/mine\"\r\n\"subcorpus\",\"-\"\r\n\"Item\",\"Frequency\"\r\n\"the\",60\r\n\"of\",30\r\n",
        "word,count\nthe,60\nof,30\nTotal,90\n",
        ",word,n\n0,the,60\n1,of,30\n",
        "the;60\nof;30",
        "     60 the\n     30 of\n",
    ] {
        assert_eq!(shown(text), "60 30 of 90", "{text}");
    }
    assert_eq!(shown("word,count\nthe,60\n"), "60 0 of 60");
    for text in [
        "#Word Types: 9\n#Word Tokens: 200\n#Search Hits: 0\n1\t60\tthe\t\n2\t30\tof\t\n",
        "Item,Frequency,Relative frequency\nthe,60,300000.00\nof,30,150000.00\n",
        "corpus size,200\nword,count\nthe,60\nof,30\n",
    ] {
        assert_eq!(shown(text), "60 30 of 200", "{text}");
    }
}

#[test]
fn a_doubtful_word_list_is_refused() {
    let cut_off: String = (5..40).map(|count| format!("w{count},{count}\n")).collect();
    for (text, cause) in [
        (&*cut_off, "seems cut off"),
        (
            "word,count\nthe,1,250\nof,30\n",
            "line 2 (the 1 250) has more fields",
        ),
        ("word,count\n", "a header and no rows"),
        ("\"corpus\",\"mine\"\n\"Item\",\"Frequency\"\n", "no rows"),
        ("word,count\nthe,60\nof,NA\n", "line 3 (of NA)"),
        ("the,60,5\nof,30,4\n", "2 of counts"),
        ("1,the\n2,of\n", "0 of counts"),
        ("new,york,5\nold,car,1\n", "2 columns of words"),
        ("the,0.6\nof,0.3\n", "not a whole number"),
        ("#Word Tokens: 80\nthe\t60\nof\t30\n", "exceeds"),
    ] {
        assert!(shown(text).contains(cause), "{text}: {}", shown(text));
    }
}

#[test]
fn other_formats_are_not_read_as_prose() {
    for (text, format) in [
        (
            "# text = Dogs bark\n1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\tVBP\t_\t0\troot\t_\t_\n",
            "CoNLL-U",
        ),
        (
            "<doc id=\"1\">\n<s>\nDogs\tNNS\tdog\nbark\tVBP\tbark\n</s>\n",
            "vertical",
        ),
        ("Dogs NNS B-NP O\nbark VBP B-VP O\n", "vertical"),
        ("The/at dogs/nns bark/vb ./.", "tagged"),
        ("The_AT0 dogs_NN2 bark_VVB ._PUN", "tagged"),
        ("word,count\nthe,60\nof,30\n", "word list"),
        ("<!DOCTYPE html><p>Dogs bark", "HTML"),
        ("{\"text\": \"Dogs bark\"}", "JSON"),
        ("{\n  \"the\": 60,\n  \"of\": 30\n}", "JSON"),
        ("[\n  {\"text\": \"Dogs bark\"}\n]", "JSON"),
        ("[('the', 60), ('of', 30)]", "Python"),
    ] {
        let message = formats::require_prose(text).unwrap_err().to_string();
        assert!(message.contains(format), "{text}: {message}");
    }
    for text in [
        "",
        "Chapter 1\n\nIn 1851, 3 ships sailed.\nThey sank, and/or burned.",
        "new york hotels\niphone 12\nboston weather\n",
        "news\tDogs bark at night.\nfiction\tCats do not.\n",
        "DOGS BARK\nCATS PURR\n",
        "dogs\nbark\n",
        "Word, Frequency, and Meaning\n\nCommon words have many senses.",
        "Each row has a rank, word, count, and a share of the whole.",
    ] {
        assert!(formats::require_prose(text).is_ok(), "{text}");
    }
}

#[test]
fn a_count_is_read_one_way_or_refused() {
    for field in [
        "1250",
        "1,250",
        "1 250",
        "1'250",
        "1250.0",
        "1,250.00",
        "1.25e+03",
        "1.250E+03",
        "1.25000E3",
    ] {
        assert_eq!(number::parse(field, b',').ok(), Some(1_250), "{field}");
    }
    assert_eq!(
        ["1.250", "1.250,00", "1.250.000"].map(|field| number::parse(field, b';').ok()),
        [Some(1_250), Some(1_250), Some(1_250_000)]
    );
    for field in [
        "", "-1", "2.5", "8.125", "1.000", "12,50", "0,125", "1.23E+11", "1.25e1", "1e99", "NA",
        "here",
    ] {
        assert!(number::parse(field, b',').is_err(), "{field}");
    }
    assert!(number::parse("8,125", b';').is_err() && number::parse("1,000", b'\t').is_err());
}

#[test]
fn a_file_without_words_is_an_error() {
    let paths = [Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-words.txt")];
    for text in ["", "\u{feff}\n...\n"] {
        fs::write(&paths[0], text).unwrap();
        let streamed = input::corpus(&paths, &Tokenizer::new()).unwrap_err();
        for error in [streamed, input::read_or_default(&paths).unwrap_err()] {
            assert!(error.to_string().ends_with("no-words.txt holds no words"));
        }
    }
}

/// The test runs itself again, with a standard error that nobody reads.
#[test]
fn a_closed_standard_error_is_no_panic() {
    if env::var_os("STDERR_IS_CLOSED").is_some() {
        output::Format { tsv: true }.note("a note").unwrap();
        output::finish(Err(anyhow::anyhow!("an error")));
        return;
    }
    let (_, closed) = io::pipe().unwrap();
    let mut again = Command::new(env::current_exe().unwrap());
    again
        .args(["a_closed_standard_error", "--nocapture"])
        .env("STDERR_IS_CLOSED", "1");
    assert!(
        again
            .stdout(Stdio::null())
            .stderr(closed)
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn the_text_chooses_the_stop_words_and_links_are_left_out() {
    #[derive(Parser)]
    struct Options {
        #[command(flatten)]
        words: flags::Words,
    }
    let words = ["il", "est", "the", "https://t.co/a", "pomme"];
    let kept = |flags: &str| {
        let options = Options::parse_from(format!("example {flags}").split_whitespace());
        words.map(&*options.words.keeps_in(words.map(|word| (word, 1))))
    };
    assert_eq!(kept(""), [false, false, true, false, true]);
    assert_eq!(kept("--language en"), [true, true, false, false, true]);
    assert_eq!(kept("--all-words"), [true; 5]);
}
