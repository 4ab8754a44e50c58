//! One number for the bits of many results. Two platforms that agree on it agree on them all.

use collocate::{
    Alternative, Corpus, Correction, Graph, PageRank, Strata, Table2x2, Test, TextRank, score,
};

fn results() -> collocate::Result<Vec<f64>> {
    let (mut results, mut tables) = (Vec::new(), Vec::new());
    let files = [
        include_str!("../../../tests/data/tables.tsv"),
        include_str!("../../../tests/data/tables_seed2.tsv"),
        include_str!("../../../tests/data/edges.tsv"),
    ];
    for line in files.iter().flat_map(|file| file.lines().skip(1)) {
        let cells: Vec<u64> = line
            .split('\t')
            .skip(1)
            .take(4)
            .flat_map(str::parse)
            .collect();
        let table = Table2x2::from_cells([[cells[0], cells[1]], [cells[2], cells[3]]])?;
        results.extend(
            score::all()
                .chain(score::by_name("lrc:10"))
                .map(|measure| table.score(measure)),
        );
        for side in [
            Alternative::Greater,
            Alternative::Less,
            Alternative::TwoSided,
        ] {
            results.extend(
                [Test::Fisher, Test::MidP, Test::X2, Test::G2]
                    .map(|test| table.test(test, side).ln()),
            );
        }
        results.push(table.conditional_odds_ratio());
        let (low, high) = table.odds_ratio_interval(0.95)?.into_inner();
        results.extend([low, high]);
        tables.push(table);
    }
    for stack in tables.chunks(5) {
        let strata = Strata::new(stack)?;
        // Some of these stacks are huge and nearly tied, and every platform must refuse the same ones.
        let p = strata.exact_test(Alternative::TwoSided);
        results.push(p.map_or(f64::NAN, |p| p.ln()));
        results.push(strata.homogeneity_test().ln());
    }

    let text = include_str!("../../../docs/theory.md");
    let corpus = Corpus::from_text(text);
    for correction in Correction::ALL {
        results.extend(
            corpus
                .bigrams()
                .significant(correction, 0.5)?
                .iter()
                .map(|one| one.adjusted.ln()),
        );
    }
    let other = Corpus::from_text(include_str!("../../../docs/keyness.md"));
    let pairs = corpus.pairs_within(3)?.discoveries(0.5)?;
    results.extend(pairs.iter().map(|one| one.adjusted.ln()));
    let words = corpus.keyness(&other).discoveries(0.5)?;
    results.extend(words.iter().map(|one| one.adjusted.ln()));
    results.extend(
        TextRank::new()
            .phrases(text, 100)?
            .iter()
            .map(|phrase| phrase.score),
    );
    let edges = (0..20_000u32).map(|n| (n * 7 % 3_001, n * n % 2_999, 1.0 / f64::from(n + 1)));
    for graph in [
        Graph::directed(3_001, edges.clone())?,
        Graph::undirected(3_001, edges)?,
    ] {
        results.extend(PageRank::new().solve(&graph)?.scores());
    }
    Ok(results)
}

/// FNV-1a over the results. A NaN's sign and payload are the platform's own, and do not count.
#[unsafe(no_mangle)]
pub extern "C" fn digest() -> i64 {
    let bits = |result: f64| if result.is_nan() { 0 } else { result.to_bits() };
    let bytes = results()
        .unwrap()
        .into_iter()
        .flat_map(|result| bits(result).to_le_bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    }) as i64
}

fn main() {
    println!("{}", digest());
}
