//! Phrases as sequences of ids, and choosing among those that overlap.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, num::NonZeroU32, ops::Range};

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::Overlap;
use crate::text::lexicon::vocabulary::MAX_WORDS;
use crate::util::order::sort_key;

/// Phrases with their scores, end to end in one allocation.
#[derive(Clone, Default)]
pub(super) struct PhraseList {
    words: Vec<u32>,
    /// Where each phrase ends in `words`, and its score.
    entries: Vec<(usize, f64)>,
}

impl PhraseList {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn words(&self, phrase: usize) -> &[u32] {
        let start = self.entries[..phrase].last().map_or(0, |entry| entry.0);
        &self.words[start..self.entries[phrase].0]
    }

    pub(super) fn score(&self, phrase: usize) -> f64 {
        self.entries[phrase].1
    }
}

/// Two or more words that begin a phrase.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The node's id, if a phrase goes on from here. A single word's node has the word's id, so
    /// this is above those.
    id: Option<NonZeroU32>,
    /// The number, from 1, of the phrase that ends here.
    phrase: Option<NonZeroU32>,
}

#[derive(Clone, Default)]
pub(super) struct Trie {
    pub(super) phrases: PhraseList,
    pub(super) overlap: Overlap,
    /// The node that a node's id and a word's id lead to.
    edges: HashMap<(u32, u32), Node, RandomState>,
    inner_nodes: u32,
}

impl Trie {
    /// Adds a phrase of two or more words, unless it is there already. The score is made finite.
    pub(super) fn insert(&mut self, ids: &[u32], score: f64) {
        let mut at = ids[0];
        for &word in &ids[1..ids.len() - 1] {
            let node = self.edges.entry((at, word)).or_default();
            let id = node.id.get_or_insert_with(|| {
                self.inner_nodes += 1;
                NonZeroU32::MIN.saturating_add(MAX_WORDS as u32 + self.inner_nodes)
            });
            at = id.get();
        }
        let node = self.edges.entry((at, ids[ids.len() - 1])).or_default();
        if node.phrase.is_none() {
            let PhraseList { words, entries } = &mut self.phrases;
            words.extend(ids);
            entries.push((words.len(), score.clamp(f64::MIN, f64::MAX)));
            node.phrase = NonZeroU32::new(entries.len() as u32);
        }
    }

    /// Calls `visit` on the positions of each phrase that wins among `tokens`, with its index, and
    /// of each token outside those, all in order.
    ///
    /// A phrase can begin only at one of `starts`. `id` is `None` for a word that is in no phrase,
    /// and `continues` is false for a token that cannot join the one before it.
    #[inline]
    pub(super) fn for_each_unit<T>(
        &self,
        tokens: &[T],
        starts: impl Iterator<Item = usize>,
        (id, continues): (impl Fn(&T) -> Option<u32>, impl Fn(&T) -> bool),
        mut visit: impl FnMut(Range<usize>, Option<usize>),
    ) {
        let (id, continues) = (&id, &continues);
        // The end and the index of each phrase that begins at `start`, shortest first.
        let matches = |start: usize| {
            let mut at = id(&tokens[start]);
            let phrases = tokens[start + 1..].iter().map_while(move |token| {
                let from = at.filter(|_| continues(token))?;
                let node = self.edges.get(&(from, id(token)?))?;
                at = node.id.map(NonZeroU32::get);
                Some(node.phrase)
            });
            let ends = phrases.zip(start + 2..);
            ends.filter_map(|(phrase, end)| Some((end, phrase?.get() as usize - 1)))
        };

        // Overlapping matches form a group. Of matches that share a start, the longest always wins.
        let (mut group, mut only_phrase) = (0..0, None);
        let mut scratch = Default::default();
        let mut close = |group: Range<usize>, only_phrase: Option<usize>, next: usize| {
            if only_phrase.is_some() {
                visit(group.clone(), only_phrase);
            } else if !group.is_empty() {
                self.settle(group.clone(), matches, &mut scratch, &mut visit);
            }
            (group.end..next).for_each(|position| visit(position..position + 1, None));
        };
        starts.for_each(|start| match matches(start).last() {
            None => {}
            Some((end, _)) if start < group.end => {
                (group.end, only_phrase) = (end.max(group.end), None);
            }
            Some((end, phrase)) => {
                close(group.clone(), only_phrase, start);
                (group, only_phrase) = (start..end, Some(phrase));
            }
        });
        close(group, only_phrase, tokens.len());
    }

    /// Visits the units of a `group` of overlapping matches. Each match is taken in order of
    /// priority, then of start, then longest first, unless one of its ends is inside a phrase that
    /// is taken already. The queue holds only the next priority of each start, to bound the memory.
    #[inline(never)]
    fn settle<M: Iterator<Item = (usize, usize)>>(
        &self,
        group: Range<usize>,
        matches: impl Fn(usize) -> M,
        (queue, joined): &mut (BinaryHeap<(u64, Reverse<usize>)>, Vec<bool>),
        mut visit: impl FnMut(Range<usize>, Option<usize>),
    ) {
        let priority = |phrase| match self.overlap {
            Overlap::StrongestFirst => sort_key(self.phrases.score(phrase)),
            Overlap::LeftToRight => 0,
        };
        queue.reserve_exact(group.len());
        for start in group.start..group.end - 1 {
            let best = matches(start).map(|(_, phrase)| priority(phrase)).max();
            queue.extend(best.map(|best| (best, Reverse(start))));
        }

        // Whether each token of the group is joined to the one before it.
        joined.clear();
        joined.resize(group.len() + 1, false);
        while let Some((turn, Reverse(start))) = queue.pop() {
            if joined[start - group.start] {
                continue;
            }
            let (mut taken, mut next) = (start + 1, None);
            for (end, phrase) in matches(start) {
                if priority(phrase) < turn {
                    next = next.max(Some(priority(phrase)));
                } else if priority(phrase) == turn && !joined[end - group.start] {
                    taken = end;
                }
            }
            joined[start + 1 - group.start..taken - group.start].fill(true);
            queue.extend(next.map(|next| (next, Reverse(start))));
        }

        let mut start = group.start;
        for unit in joined[..group.len()].chunk_by(|_, &next| next) {
            let end = start + unit.len();
            let found = (unit.len() > 1).then(|| matches(start).find(|found| found.0 == end));
            visit(start..end, found.flatten().map(|(_, phrase)| phrase));
            start = end;
        }
    }
}
