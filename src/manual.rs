//! The manual, one topic a page.

/// Shows pages of `docs/`. Their links to each other are references, and of two definitions of a
/// reference the first holds, so these lead to the modules and the pages' own to the files.
macro_rules! pages {
    ($($module:ident: $file:literal $([$($figure:literal),*])?,)*) => {
        pages!(@each concat!($("[", $file, "]: crate::manual::", stringify!($module), "\n"),*); $($module: $file [$($($figure),*)?],)*);
    };
    (@each $links:expr; $($module:ident: $file:literal [$($figure:literal),*],)*) => {$(
        #[doc = concat!($links, "\n", include_str!(concat!("../docs/", $file, ".md")))]
        // Rustdoc copies no image, so the figures follow the page in place of its links to them.
        $(#[doc = concat!("\n<style>img[src^=figures] { display: none }</style><div>", include_str!(concat!("../docs/figures/", $figure, ".svg")), "</div>")])*
        pub mod $module {}
    )*};
}

pages! {
    accuracy: "accuracy",
    case_study: "case-study",
    collocations: "collocations",
    concordances: "concordances",
    development: "development",
    exact_tests: "exact-tests",
    keyness: "keyness" ["keyness-by-chance"],
    keywords: "keywords",
    large_corpora: "large-corpora",
    measures: "measures",
    migrating: "migrating",
    pagerank: "pagerank",
    performance: "performance",
    phrases: "phrases",
    significance: "significance",
    study: "study",
    theory: "theory" ["saddle", "perfect-pairs", "exact-sizes", "seen-pairs", "power-iteration"],
    tokenizer: "tokenizer",
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
