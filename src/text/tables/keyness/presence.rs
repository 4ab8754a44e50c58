//! Comparing the share of documents that hold each word.

use alloc::vec::Vec;

use super::test::Chance;
use super::{Keyness, compare::join};
use crate::text::{Corpus, Word};

impl<W: Word + ?Sized> Corpus<W> {
    /// Text-dispersion keyness, whose tables count the documents that hold each word. Source:
    /// Egbert and Biber (2019), "Incorporating text dispersion into keyword analyses", *Corpora*
    /// 14(1), 77–104.
    ///
    /// Longer documents hold more words, and the tables and their scores do not allow for that.
    /// The test does: it finds only a difference that the lengths cannot explain. Where one side's
    /// documents are much longer it finds few words, and [`keyness`](Self::keyness) is stronger.
    pub fn dispersion_keyness<'a>(&'a self, reference: &'a Self) -> Keyness<'a, W> {
        let lengths = [self, reference].map(|corpus| {
            let lengths = corpus
                .tokens()
                .documents()
                .map(|tokens| tokens.len() as u64);
            Vec::from_iter(lengths.filter(|&length| length > 0))
        });
        let sizes = [0, 1].map(|side| {
            (
                lengths[side].len() as u64,
                padded_size(&lengths[side], &lengths[1 - side]),
            )
        });
        let lists = [self, reference].map(Corpus::document_frequencies);
        join(lists.each_ref(), |_| Chance::Presence(sizes))
    }
}

/// How many documents like `theirs` the documents with the lengths `ours` may be worth.
///
/// A document's chance of holding a word rises with its length l, ever more slowly. Every such
/// curve is a mixture of the curves min(l, cap), so the worst cap bounds them all. A cap of 1
/// gives the number of documents, and the largest gives the ratio of the tokens.
fn padded_size(ours: &[u64], theirs: &[u64]) -> u64 {
    let longest = ours.iter().chain(theirs).copied().max().unwrap_or(1);
    let size_at = |cap: u64| {
        let [own, other] =
            [ours, theirs].map(|side| side.iter().map(|&length| length.min(cap)).sum::<u64>());
        (own as f64 * theirs.len() as f64 / other.max(1) as f64 + 0.5) as u64
    };
    let sizes = (0..=longest.ilog2() + 1).map(|power| size_at(1 << power));
    sizes.fold(ours.len() as u64, u64::max)
}
