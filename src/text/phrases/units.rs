//! One pass's view of a corpus: its words and known phrases, and the pairs that could join.

use alloc::{vec, vec::Vec};

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::{Openings, Trie, for_each_unit};
use crate::Tables;
use crate::text::count::tally;
use crate::text::{Corpus, Word, sources::Adjacent, sources::Pairs};

/// The most connectors in a row inside a phrase, as in "face of the earth".
const MAX_CONNECTORS: usize = 2;

/// The part that a word can play in a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Content,
    /// Inside a phrase only.
    Connector,
    /// In no phrase.
    Stop,
}

/// The units of a corpus, numbered in three blocks: words, known phrases, and *stems*, which are a
/// unit with a connector after it.
pub(super) struct Units<'a> {
    roles: &'a [Role],
    known: &'a Trie,
    /// Each stem's unit and connector.
    stems: Vec<(u32, u32)>,
    /// The count of each word and known phrase.
    counts: Vec<u64>,
}

impl<'a> Units<'a> {
    /// The units of `corpus`, and the table of each unit or stem with the unit that follows it.
    pub(super) fn pair_up<W: Word + ?Sized>(
        corpus: &Corpus<W>,
        roles: &'a [Role],
        known: &'a Trie,
    ) -> (Self, Tables<Pairs<u32, Adjacent<'static>>>) {
        let mut units = Self {
            roles,
            known,
            stems: Vec::new(),
            counts: vec![0; roles.len() + known.phrases.len()],
        };
        let mut stem_ids = HashMap::with_hasher(RandomState::default());
        let openings = Openings::new(&known.phrases, u64::from);

        let mut pairs = Vec::with_capacity(corpus.len());
        for run in corpus.tokens().runs() {
            let starts = openings.find(run.iter().map(|token| token.id().into()));
            let spans = known.spans(run, starts, |token| Some(token.id()));
            // The unit or stem that the next unit would follow, and the connectors in it.
            let mut left: Option<(u32, usize)> = None;
            for_each_unit(run, spans, |unit| {
                let id = match unit {
                    [word] => word.id(),
                    _ => {
                        roles.len() as u32
                            + known.find(unit.iter().map(|token| token.id())).unwrap_or(0)
                    }
                };
                units.counts[id as usize] += 1;
                if units.role(id) != Role::Connector {
                    pairs.extend(left.map(|(first, _)| (first, id)));
                    left = Some((id, 0));
                    return;
                }
                left = left
                    .filter(|&(_, connectors)| connectors < MAX_CONNECTORS)
                    .map(|(first, connectors)| {
                        let stem = *stem_ids.entry((first, id)).or_insert_with(|| {
                            units.stems.push((first, id));
                            (units.counts.len() + units.stems.len() - 1) as u32
                        });
                        (stem, connectors + 1)
                    });
            });
        }

        let ids = units.counts.len() + units.stems.len();
        let counted = tally::of_pairs(ids, pairs.iter().copied());
        drop(pairs);
        let identity: Vec<u32> = (0..ids as u32).collect();
        (
            units,
            Tables::from_pairs((identity.clone(), identity), counted, Adjacent::COUNTED),
        )
    }

    /// The role of a unit, or of the unit that a stem begins with.
    pub(super) fn role(&self, id: u32) -> Role {
        self.roles
            .get(self.root(id) as usize)
            .copied()
            .unwrap_or(Role::Content)
    }

    /// The count of a unit, or of the unit that a stem begins with.
    pub(super) fn count(&self, id: u32) -> u64 {
        self.counts[self.root(id) as usize]
    }

    /// How many distinct units occur, connectors aside.
    pub(super) fn distinct(&self) -> usize {
        let ids = 0..self.counts.len() as u32;
        ids.filter(|&id| self.count(id) > 0 && self.role(id) != Role::Connector)
            .count()
    }

    #[inline]
    fn root(&self, mut id: u32) -> u32 {
        while let Some((shorter, _)) = self.stem(id) {
            id = shorter;
        }
        id
    }

    #[inline]
    fn stem(&self, id: u32) -> Option<(u32, u32)> {
        (id as usize)
            .checked_sub(self.counts.len())
            .map(|index| self.stems[index])
    }

    /// The ids of the words of a unit or stem.
    pub(super) fn words(&self, id: u32) -> Vec<u32> {
        match (self.stem(id), (id as usize).checked_sub(self.roles.len())) {
            (Some((shorter, connector)), _) => [self.words(shorter), vec![connector]].concat(),
            (None, Some(phrase)) => self.known.phrases[phrase].0.clone(),
            (None, None) => vec![id],
        }
    }
}
