//! Phrases as sequences of ids, and choosing among those that overlap.

use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, ops::Range};

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::Overlap;
use crate::util::order::sort_key;

/// The beginning of one or more phrases.
#[derive(Clone, Copy)]
struct Node {
    /// Above every word's id, since a word alone is the first node of its phrases.
    id: u64,
    /// The index of the phrase that ends here.
    phrase: Option<u32>,
    has_children: bool,
}

#[derive(Clone, Default)]
pub(super) struct Trie {
    pub(super) phrases: Vec<(Vec<u32>, f64)>,
    pub(super) overlap: Overlap,
    /// The node that a node's id and a word's id lead to.
    edges: HashMap<(u64, u32), Node, RandomState>,
}

impl Trie {
    /// Adds a phrase of two or more words, unless it is there already. Scores are kept finite, which
    /// JSON needs.
    pub(super) fn insert(&mut self, ids: Vec<u32>, score: f64) {
        let mut at = u64::from(ids[0]);
        for (index, &word) in ids.iter().enumerate().skip(1) {
            let fresh = Node {
                id: (1 << 32) + self.edges.len() as u64,
                phrase: None,
                has_children: false,
            };
            let node = self.edges.entry((at, word)).or_insert(fresh);
            if index + 1 < ids.len() {
                node.has_children = true;
            } else if node.phrase.is_none() {
                node.phrase = Some(self.phrases.len() as u32);
                return self.phrases.push((ids, score.clamp(f64::MIN, f64::MAX)));
            }
            at = node.id;
        }
    }

    /// The index of the phrase that is exactly `ids`.
    pub(super) fn find(&self, mut ids: impl Iterator<Item = u32>) -> Option<u32> {
        let root = Node {
            id: ids.next()?.into(),
            phrase: None,
            has_children: true,
        };
        ids.try_fold(root, |node, word| self.edges.get(&(node.id, word)).copied())?
            .phrase
    }

    /// The phrases that win among `tokens`, in order, of those that open at one of `starts`. `id`
    /// is `None` for a word in no phrase.
    #[inline]
    pub(super) fn spans<T>(
        &self,
        tokens: &[T],
        starts: impl Iterator<Item = usize>,
        id: impl Fn(&T) -> Option<u32>,
    ) -> Vec<Range<usize>> {
        let mut spans = Vec::<Range<usize>>::new();
        starts.for_each(|start| {
            let mut at = id(&tokens[start]).map(u64::from);
            for (end, token) in (start + 2..).zip(&tokens[start + 1..]) {
                let Some(node) = at.and_then(|at| self.edges.get(&(at, id(token)?))) else {
                    break;
                };
                spans.extend(node.phrase.map(|_| start..end));
                at = node.has_children.then_some(node.id);
            }
        });
        if spans.is_sorted_by(|x, y| x.end <= y.start) {
            return spans;
        }
        let score = |span: &Range<usize>| match self.overlap {
            Overlap::StrongestFirst => self
                .find(tokens[span.clone()].iter().filter_map(&id))
                .map_or(0.0, |phrase| self.phrases[phrase as usize].1),
            Overlap::LeftToRight => 0.0,
        };
        spans.sort_by_cached_key(|span| {
            (
                Reverse(sort_key(score(span))),
                span.start,
                Reverse(span.end),
            )
        });
        Self::settle(tokens.len(), spans)
    }

    /// Takes each match in turn unless one of its ends is inside a phrase that is taken already.
    fn settle(tokens: usize, matches: Vec<Range<usize>>) -> Vec<Range<usize>> {
        // Whether each token is joined to the one before it.
        let mut joined = vec![false; tokens + 1];
        for span in matches {
            if !joined[span.start] && !joined[span.end] {
                joined[span.start + 1..span.end].fill(true);
            }
        }
        let mut start = 0;
        let span = |unit: &[bool]| {
            start += unit.len();
            (unit.len() > 1).then_some(start - unit.len()..start)
        };
        joined[..tokens]
            .chunk_by(|_, &next| next)
            .filter_map(span)
            .collect()
    }
}
