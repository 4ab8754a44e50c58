//! Grouping by a small key, and back again, with two sequential passes and no comparison.

use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Items grouped by key, each group in its first order: a counting sort.
#[derive(Clone, Debug)]
pub(crate) struct Buckets<T> {
    /// Bucket k is `items[starts[k]..starts[k + 1]]`.
    starts: Vec<usize>,
    pub(crate) items: Vec<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// Groups `items`, whose keys are below `keys`.
    #[inline]
    pub(crate) fn new(keys: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        // Sizes go two places up, so that filling a bucket moves its cursor to the next one's start.
        let mut starts = vec![0; keys + 2];
        items
            .clone()
            .for_each(|(key, _)| starts[key as usize + 2] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut grouped = vec![T::default(); total];
        items.for_each(|(key, item)| {
            let cursor = &mut starts[key as usize + 1];
            grouped[*cursor] = item;
            *cursor += 1;
        });
        Self {
            starts,
            items: grouped,
        }
    }

    #[inline]
    pub(crate) fn range(&self, key: u32) -> Range<usize> {
        self.starts[key as usize]..self.starts[key as usize + 1]
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: u32) -> &mut [T] {
        let range = self.range(key);
        &mut self.items[range]
    }

    /// A function that takes the next item from a key's bucket. Given the keys that filled the
    /// buckets, it returns each item, as it is now, to its first place.
    #[inline]
    pub(crate) fn into_taker(mut self) -> impl FnMut(u32) -> T {
        move |key| {
            let cursor = &mut self.starts[key as usize];
            *cursor += 1;
            self.items[*cursor - 1]
        }
    }
}

impl<T: Copy + Default> core::ops::Index<u32> for Buckets<T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: u32) -> &[T] {
        &self.items[self.range(key)]
    }
}
