//! A cross-tabulation: rows and columns with their margins, in which each cell is one 2×2 table.
//!
//! Word pairs have a row and a column for each word. A node's collocates and a corpus's keywords
//! have a column for each word and a single row, which is the node's windows or the target corpus.

use alloc::{sync::Arc, vec::Vec};

use crate::correction::{Block, MarginClass};
use crate::{Margins, Table2x2};

/// A row, a column and their joint count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub(crate) row: u32,
    pub(crate) col: u32,
    pub(crate) count: u64,
}

impl Cell {
    /// The same cell, with each number n replaced by `numbers[n]`.
    #[inline]
    pub(crate) fn renumbered(self, numbers: &[u32]) -> Self {
        Self {
            row: numbers[self.row as usize],
            col: numbers[self.col as usize],
            ..self
        }
    }

    /// A key that sorts by row and then by column.
    #[inline]
    pub(crate) fn place(self) -> u64 {
        u64::from(self.row) << 32 | u64::from(self.col)
    }
}

impl AsRef<Cell> for Cell {
    fn as_ref(&self) -> &Cell {
        self
    }
}

/// The rows, or the columns. One that is not in the family has the margin 0.
///
/// Clones share the margins, so that a query need not copy those of a whole vocabulary.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub margins: Arc<[u64]>,
    /// How many are in the family.
    pub size: u64,
    /// The sum of their margins, with those of any that belong to the family but are not listed.
    pub sum: u64,
}

impl Axis {
    pub fn new(margins: impl Into<Arc<[u64]>>) -> Self {
        let margins = margins.into();
        Self {
            size: margins.iter().filter(|&&margin| margin > 0).count() as u64,
            sum: margins.iter().sum(),
            margins,
        }
    }

    /// The one row of a family that has a column for each word.
    pub fn single(margin: u64) -> Self {
        Self {
            size: 1,
            ..Self::new([margin])
        }
    }

    /// Takes out of the family each member whose number fails `keep`.
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        for (number, margin) in Arc::make_mut(&mut self.margins).iter_mut().enumerate() {
            if *margin > 0 && !keep(number) {
                self.sum -= core::mem::take(margin);
                self.size -= 1;
            }
        }
    }

    pub fn classes(&self) -> Vec<MarginClass> {
        MarginClass::all(self.margins.iter().map(|&margin| (margin, 0)))
    }

    #[inline]
    pub fn holds(&self, number: u32) -> bool {
        self.margins[number as usize] > 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CrossTab<K> {
    /// The columns' labels, in increasing order. Rows that are words have the same labels.
    pub labels: Arc<[K]>,
    pub rows: Axis,
    pub cols: Axis,
    pub total: u64,
    /// The family's size, where it has members that the axes do not list.
    pub stated_size: Option<u128>,
}

impl<K: Copy> CrossTab<K> {
    pub fn new(labels: impl Into<Arc<[K]>>, rows: Axis, cols: Axis, total: u64) -> Self {
        Self {
            labels: labels.into(),
            rows,
            cols,
            total,
            stated_size: None,
        }
    }

    #[inline]
    pub fn label(&self, number: u32) -> K {
        self.labels[number as usize]
    }

    #[inline]
    pub fn margins(&self, cell: &Cell) -> Margins {
        Margins {
            row: self.rows.margins[cell.row as usize],
            col: self.cols.margins[cell.col as usize],
            total: self.total,
        }
    }

    #[inline]
    pub fn table(&self, cell: &Cell) -> Table2x2 {
        Table2x2::counted(cell.count, self.margins(cell))
    }

    pub fn family_size(&self) -> u128 {
        let crossed = u128::from(self.rows.size) * u128::from(self.cols.size);
        self.stated_size.unwrap_or(crossed)
    }

    /// The sum of row margin × column margin over the family.
    pub fn mass(&self) -> f64 {
        self.rows.sum as f64 * self.cols.sum as f64
    }

    /// The family, as `discoveries` needs to know it.
    pub fn block(&self) -> Block {
        Block {
            rows: self.rows.classes(),
            cols: self.cols.classes(),
            total: self.total,
        }
    }

    /// Keeps the columns whose labels pass `keep`, and the `entries` in them.
    pub fn retain_columns<E: AsRef<Cell>>(
        &mut self,
        mut keep: impl FnMut(K) -> bool,
        entries: &mut Vec<E>,
    ) {
        self.cols.retain(|number| keep(self.labels[number]));
        entries.retain(|entry| self.cols.holds(entry.as_ref().col));
    }
}
