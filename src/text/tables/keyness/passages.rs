//! Cutting a side into passages of equal length, and allowing for how alike neighbours are.

use alloc::vec::Vec;

/// Passages are never quite independent, and a word's own counts show only part of that. Without
/// this factor, up to 9% of random splits of the State of the Union addresses had a finding.
const UNSEEN_DEPENDENCE: f64 = 1.3;

#[derive(Clone, Debug)]
pub(super) struct Passages {
    /// Passage p has the tokens from `bounds[p]` to `bounds[p + 1]`.
    pub bounds: Vec<usize>,
    /// The document in which each passage has its middle.
    documents: Vec<usize>,
    /// Each document's share of the passages.
    shares: Vec<f64>,
}

impl Passages {
    /// At most `count` passages of the documents between `document_bounds`, which hold a token.
    pub fn new(document_bounds: &[usize], count: usize) -> Self {
        let tokens = document_bounds[document_bounds.len() - 1];
        let count = count.min(tokens);
        let bound = |passage| (passage as u128 * tokens as u128 / count as u128) as usize;
        let bounds: Vec<usize> = (0..=count).map(bound).collect();
        let document = |two: &[usize]| {
            document_bounds.partition_point(|&at| at <= two[0].midpoint(two[1])) - 1
        };
        let documents: Vec<usize> = bounds.windows(2).map(document).collect();
        let mut shares = alloc::vec![0.0; document_bounds.len() - 1];
        documents
            .iter()
            .for_each(|&document| shares[document] += 1.0 / count as f64);
        Self {
            bounds,
            documents,
            shares,
        }
    }

    pub fn len(&self) -> usize {
        self.documents.len()
    }

    /// How many passages count as one independent unit, for a word with these (passage, count)
    /// pairs in order. It is the design effect of Kish (1965), *Survey Sampling*, Wiley: the larger
    /// of one for the likeness of neighbours and one for the likeness within each document.
    pub fn dependence(&self, holders: &[(u32, u64)]) -> f64 {
        if holders.len() < 2 {
            return 1.0;
        }
        let total_of = |holders: &[(u32, u64)]| holders.iter().map(|one| one.1).sum::<u64>() as f64;
        let (total, n) = (total_of(holders), self.len() as f64);
        let products = |lag: usize| -> f64 {
            let pairs = holders.iter().zip(&holders[lag..]);
            let at_lag = pairs.filter(|(x, y)| x.0 + lag as u32 == y.0);
            let expected = total * total * (n - lag as f64) / (n * n);
            at_lag.map(|(x, y)| x.1 as f64 * y.1 as f64).sum::<f64>() - expected
        };
        // Counts that are more even than a Poisson law's are no sign of dependence.
        let variation = products(0).max(0.5 * total);
        let of_neighbours = 1.0 + 2.0 * (products(1) / variation).max(0.0);

        // Σ (a document's count − its share of the total)², with the documents that lack the word.
        let document = |holder: &(u32, u64)| self.documents[holder.0 as usize];
        let concentration: f64 = self.shares.iter().map(|share| share * share).sum();
        let mut between = total * total * concentration;
        for within in holders.chunk_by(|x, y| document(x) == document(y)) {
            let count = total_of(within);
            between += count * (count - 2.0 * total * self.shares[document(&within[0])]);
        }
        let of_documents = between / (variation * (1.0 - concentration).max(1.0 / n));
        (UNSEEN_DEPENDENCE * of_neighbours.max(of_documents)).min(holders.len() as f64)
    }
}
