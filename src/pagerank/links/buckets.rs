//! Sorting a stream of edges into rows, without ever holding them twice.
//!
//! This is a bucket sort: each edge goes to the bucket for its row's range of nodes. A bucket is
//! small enough to sort in cache, and is freed as soon as its block of rows is built.

use alloc::{vec, vec::Vec};
use core::mem;

use super::{
    Direction, Links, push_with_small_growth,
    rows::{Block, Link, Rows, Run, Weight},
};

/// About this many buckets: more would spread the writes over too many cache lines, and fewer would
/// make each bucket a larger part of the memory.
const BUCKETS: usize = 128;

/// The number of edges in a batch that stays in the first-level cache.
const BATCH: usize = 512;

/// Rows this long are not sorted by length, since one mispredicted branch costs them little.
const LONG_ROW: usize = 255;

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Entry<W: Copy> {
    weight: W,
    source: u32,
    /// The row, counted from the bucket's first.
    row: u16,
}

/// The buckets, with the narrowest type that holds the weights so far.
enum Storage {
    Unweighted(Vec<Vec<Entry<()>>>),
    Narrow(Vec<Vec<Entry<f32>>>),
    Wide(Vec<Vec<Entry<f64>>>),
}

pub(in crate::pagerank) struct Buckets {
    /// Edges not yet in a bucket, as source, row and weight. Batching keeps the caller's loop short.
    batch: Vec<(u32, u32, f64)>,
    storage: Storage,
    layout: Layout,
    direction: Direction,
}

#[derive(Clone, Copy)]
struct Layout {
    nodes: usize,
    /// A bucket has 2^`shift` rows.
    shift: u32,
    /// The number of edges that lead to a higher node, minus the number that lead to a lower one.
    net_ascending: i64,
}

impl Buckets {
    pub(in crate::pagerank) fn new(nodes: usize, direction: Direction) -> Self {
        let rows = (nodes / BUCKETS)
            .next_power_of_two()
            .clamp(1 << 8, 1 << u16::BITS);
        Self {
            batch: Vec::with_capacity(BATCH),
            storage: Storage::Unweighted(vec![Vec::new(); nodes.div_ceil(rows)]),
            layout: Layout {
                nodes,
                shift: rows.ilog2(),
                net_ascending: 0,
            },
            direction,
        }
    }

    #[inline(always)]
    pub(in crate::pagerank) fn push(&mut self, from: u32, to: u32, weight: f64) {
        // If ids follow frequency, as those of words do, storing an undirected edge in the row of
        // its higher id keeps the rows' lengths more even.
        let (source, row) = match self.direction {
            Direction::OneWay => (from, to),
            Direction::BothWays => (from.min(to), from.max(to)),
        };
        self.batch.push((source, row, weight));
        if self.batch.len() == BATCH {
            self.distribute();
        }
    }

    fn distribute(&mut self) {
        let Self {
            batch,
            storage,
            layout,
            ..
        } = self;
        if let Storage::Unweighted(buckets) = storage
            && !fits::<()>(batch)
        {
            *storage = Storage::Narrow(widened(mem::take(buckets)));
        }
        if let Storage::Narrow(buckets) = storage
            && !fits::<f32>(batch)
        {
            *storage = Storage::Wide(widened(mem::take(buckets)));
        }
        match storage {
            Storage::Unweighted(buckets) => layout.distribute(batch, buckets),
            Storage::Narrow(buckets) => layout.distribute(batch, buckets),
            Storage::Wide(buckets) => layout.distribute(batch, buckets),
        }
        batch.clear();
    }

    pub(in crate::pagerank) fn into_links(mut self) -> Links {
        self.distribute();
        match self.storage {
            Storage::Unweighted(buckets) => Links::Unweighted(self.layout.sort(buckets)),
            Storage::Narrow(buckets) => Links::Narrow(self.layout.sort(buckets)),
            Storage::Wide(buckets) => Links::Wide(self.layout.sort(buckets)),
        }
    }
}

fn fits<W: Weight>(batch: &[(u32, u32, f64)]) -> bool {
    batch
        .iter()
        .all(|&(.., weight)| W::narrow(weight).widen() == weight)
}

fn widened<V: Weight, W: Weight>(buckets: Vec<Vec<Entry<V>>>) -> Vec<Vec<Entry<W>>> {
    let widen = |&Entry {
                     weight,
                     source,
                     row,
                 }: &Entry<V>| Entry {
        weight: W::narrow(weight.widen()),
        source,
        row,
    };
    buckets
        .into_iter()
        .map(|bucket| bucket.iter().map(widen).collect())
        .collect()
}

impl Layout {
    fn distribute<W: Weight>(&mut self, batch: &[(u32, u32, f64)], buckets: &mut [Vec<Entry<W>>]) {
        self.net_ascending += batch
            .iter()
            .map(|(source, row, _)| row.cmp(source) as i64)
            .sum::<i64>();
        let shift = self.shift;
        for &(source, row, weight) in batch {
            let bucket = &mut buckets[(row >> shift) as usize];
            let (weight, row) = (W::narrow(weight), (row & ((1 << shift) - 1)) as u16);
            push_with_small_growth(
                bucket,
                Entry {
                    weight,
                    source,
                    row,
                },
            );
        }
    }

    fn sort<W: Weight>(self, mut buckets: Vec<Vec<Entry<W>>>) -> Rows<W> {
        buckets.iter_mut().for_each(Vec::shrink_to_fit);
        let mut slots = Slots::new(self.nodes);
        let mut lengths = Vec::new();
        let mut planned: Vec<_> = self
            .along_edges(buckets.into_iter().enumerate())
            .map(|(index, bucket)| {
                let first_node = index << self.shift;
                lengths.clear();
                lengths.resize((self.nodes - first_node).min(1 << self.shift), 0);
                bucket
                    .iter()
                    .for_each(|edge| lengths[usize::from(edge.row)] += 1);
                let first_slot = slots.filled;
                let runs = slots.assign(first_node, &lengths, self);
                (first_slot, first_node, runs, bucket)
            })
            .collect();

        // The largest bucket goes last, when the others have shrunk into blocks.
        planned.sort_by_key(|(.., bucket)| bucket.len());
        let mut blocks: Vec<_> = planned
            .into_iter()
            .map(|(first_slot, first_node, runs, bucket)| {
                let links = slots.place(first_slot, first_node, &runs, &bucket, 1 << self.shift);
                (first_slot, Block { runs, links })
            })
            .collect();
        blocks.sort_by_key(|&(first_slot, _)| first_slot);
        Rows {
            blocks: blocks.into_iter().map(|(_, block)| block).collect(),
            nodes: slots.nodes,
            filled: slots.filled,
        }
    }

    /// Reverses `items` if most edges descend, since a Gauss–Seidel sweep gains most along edges.
    fn along_edges<T>(
        self,
        mut items: impl DoubleEndedIterator<Item = T>,
    ) -> impl Iterator<Item = T> {
        core::iter::from_fn(move || {
            if self.net_ascending >= 0 {
                items.next()
            } else {
                items.next_back()
            }
        })
    }
}

/// The numbering of the nodes. Rows with edges take slots from the front, the rest from the back.
struct Slots {
    of_node: Vec<u32>,
    nodes: Vec<u32>,
    filled: usize,
    first_empty: usize,
}

impl Slots {
    fn new(nodes: usize) -> Self {
        Self {
            of_node: vec![0; nodes],
            nodes: vec![0; nodes],
            filled: 0,
            first_empty: nodes,
        }
    }

    /// Gives slots to one bucket's rows, shortest first, by a counting sort.
    fn assign(&mut self, first_node: usize, lengths: &[u32], layout: Layout) -> Vec<Run> {
        let class = |length: u32| (length as usize).min(LONG_ROW);
        let mut next_slot = [0; LONG_ROW + 1];
        lengths
            .iter()
            .for_each(|&length| next_slot[class(length)] += 1);
        let first_slot = self.filled;
        self.first_empty -= next_slot[0];
        next_slot[0] = self.first_empty;
        for next in &mut next_slot[1..] {
            self.filled += mem::replace(next, self.filled);
        }
        for (row, &length) in layout.along_edges(lengths.iter().enumerate()) {
            let slot = &mut next_slot[class(length)];
            self.of_node[first_node + row] = *slot as u32;
            self.nodes[*slot] = (first_node + row) as u32;
            *slot += 1;
        }

        let length = |&node: &u32| lengths[node as usize - first_node];
        let runs = self.nodes[first_slot..self.filled].chunk_by(|a, b| length(a) == length(b));
        runs.map(|run| Run {
            length: length(&run[0]),
            rows: run.len() as u32,
        })
        .collect()
    }

    /// One bucket's edges in the order of their rows' slots.
    fn place<W: Weight>(
        &self,
        first_slot: usize,
        first_node: usize,
        runs: &[Run],
        bucket: &[Entry<W>],
        rows: usize,
    ) -> Vec<Link<W>> {
        let mut next_link = vec![0; rows];
        let lengths = runs
            .iter()
            .flat_map(|run| core::iter::repeat_n(run.length, run.rows as usize));
        let mut start = 0;
        for (length, &node) in lengths.zip(&self.nodes[first_slot..]) {
            next_link[node as usize - first_node] = start;
            start += length;
        }
        let mut links = vec![Link::default(); bucket.len()];
        for &Entry {
            weight,
            source,
            row,
        } in bucket
        {
            let next = &mut next_link[usize::from(row)];
            links[*next as usize] = Link {
                source: self.of_node[source as usize],
                weight,
            };
            *next += 1;
        }
        links
    }
}
