//! Whatever opens, from JSON or from postcard, is valid and is stored again without loss.

#![no_main]

use collocate::{
    Alternative, Correction, Counts, PValue, Phrases, Table2x2, WindowCounts, score::SignedG2,
};
use serde::{Serialize, de::DeserializeOwned};

fn open<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> impl Iterator<Item = T> {
    let opened = [
        serde_json::from_slice(bytes).ok(),
        postcard::from_bytes(bytes).ok(),
    ];
    opened.into_iter().flatten().inspect(|value: &T| {
        let json = serde_json::to_string(value).unwrap();
        let again: T = serde_json::from_str(&json).unwrap();
        assert_eq!(serde_json::to_string(&again).unwrap(), json);
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    open::<PValue>(bytes).for_each(|p| assert!(p.to_string().parse::<f64>().unwrap() <= 1.0));
    open::<Table2x2>(bytes).for_each(|table| assert!(table.fisher(Alternative::TwoSided) > 0.0));
    open::<Table2x2<f64>>(bytes).for_each(|table| assert!(table.score(SignedG2).is_finite()));
    for mut counts in open::<Counts>(bytes) {
        counts.push_sentence(["red", "fox"]);
        let _ = counts.merge(&counts.clone());
        assert!(
            counts
                .bigrams()
                .weighted_by_margins()
                .significant(Correction::Holm, 0.05)
                .is_ok()
        );
        assert!(
            counts
                .keyness(&counts)
                .iter()
                .all(|(_, table)| table.score(SignedG2) == 0.0)
        );
    }
    for counts in open::<WindowCounts>(bytes) {
        let pairs = counts.unordered_pairs();
        assert!(
            pairs
                .iter()
                .all(|(_, table)| table.score(SignedG2).is_finite())
        );
    }
    for model in open::<Phrases>(bytes) {
        assert!(
            model
                .iter()
                .all(|(words, _)| model.join(&words, " ").join(" ") == words.join(" "))
        );
    }
});
