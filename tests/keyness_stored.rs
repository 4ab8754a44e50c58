//! A stored frequency list opens whole, and a damaged one is an error.

#![cfg(all(feature = "serde", feature = "text"))]

#[path = "common/formats.rs"]
mod formats;

use collocate::{Corpus, FrequencyList, Tokenizer};
use formats::{Format, assert_damage_is_refused, round_trips, sealed};

#[test]
fn the_version_1_samples_open() {
    let list = FrequencyList::new([("été", 3), ("Fox", 300)], 1_000).unwrap();
    let list = list
        .cut_off_below(3)
        .normalized(&Tokenizer::new().keep_case())
        .unwrap();
    for (format, sample) in [
        (
            Format::Json,
            &include_bytes!("data/frequency-list-v1.json")[..],
        ),
        (
            Format::Postcard,
            include_bytes!("data/frequency-list-v1.postcard"),
        ),
    ] {
        assert_eq!(format.write(&list), sample);
        let opened: FrequencyList<String> = format.read(sample).unwrap();
        assert_eq!(opened, list);
        assert!(Corpus::from_text("fox").keyness(&opened).units().is_err());
    }
    assert_damage_is_refused(&list);
}

#[test]
fn a_list_keeps_what_it_counts() {
    let list = FrequencyList::of_documents([(7u32, 5), (8, 4)], 6).unwrap();
    assert!(round_trips(&list).iter().all(|copy| *copy == list));

    let corpus = Corpus::from_text("a b a");
    let stored = Format::Cbor.write(&corpus.frequencies());
    let opened: FrequencyList<String> = Format::Cbor.read(&stored).unwrap();
    assert_eq!((opened.count("a"), opened.total()), (2, 3));
}

#[test]
fn impossible_counts_are_refused_under_a_right_checksum() {
    let open = |total: u64| {
        let content = (None::<()>, false, total, 0u64, vec![("a", 4u64), ("b", 3)]);
        Format::Postcard.read::<FrequencyList<String>>(&sealed("FrequencyList", 1, &content))
    };
    assert!(open(7).is_ok() && open(6).is_err());
}
