//! A table in floating point, on which every formula is written once for all count types.

use crate::math;

/// The cells `a b / c d`, their margins, and a determinant that has lost nothing to cancellation.
///
/// Its methods are inlined, so a formula pays only for the fields that it reads.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    pub(crate) a: f64,
    pub(crate) b: f64,
    pub(crate) c: f64,
    pub(crate) d: f64,
    pub(crate) rows: [f64; 2],
    pub(crate) cols: [f64; 2],
    pub(crate) total: f64,
    /// ad − bc.
    pub(crate) determinant: f64,
}

impl Cells {
    #[inline(always)]
    pub(crate) fn new([a, b, c, d]: [f64; 4], determinant: f64) -> Self {
        Self {
            a,
            b,
            c,
            d,
            rows: [a + b, c + d],
            cols: [a + c, b + d],
            // This order gives the same sum for the transposed table.
            total: (a + d) + (b + c),
            determinant,
        }
    }

    /// The cells that the same a, C and N would have if R were `row`. They may be negative.
    pub(crate) fn with_first_row(&self, row: f64) -> Self {
        let cells = [self.a, row - self.a, self.c, self.total - row - self.c];
        Self::new(cells, self.a * self.total - row * self.cols[0])
    }

    /// Whether the cells equal their expectations, as they do when a row or column is empty.
    #[inline(always)]
    pub(crate) fn is_independent(&self) -> bool {
        self.determinant == 0.0
    }

    /// a − E. Each other cell is as far from its own expectation.
    #[inline(always)]
    pub(crate) fn excess(&self) -> f64 {
        self.per_total(self.determinant)
    }

    /// The expectation of the cell in `row` and `col`.
    #[inline(always)]
    pub(crate) fn expected(&self, row: usize, col: usize) -> f64 {
        self.per_total(self.rows[row] * self.cols[col])
    }

    #[inline(always)]
    fn per_total(&self, product: f64) -> f64 {
        // The floor changes only the empty table, whose products are all 0.
        product / self.total.max(f64::MIN_POSITIVE)
    }

    /// ln(a/E).
    #[inline(always)]
    pub(crate) fn pmi(&self) -> f64 {
        let margins = self.rows[0] * self.cols[0];
        math::ln_ratio(self.a * self.total, margins, self.determinant)
    }

    /// Twice the sum that `add` takes of the four cells' O ln(O/E) − (O − E), given row by row.
    #[inline(always)]
    pub(crate) fn twice_deviance(&self, add: impl Fn([f64; 4]) -> f64) -> f64 {
        if self.is_independent() {
            return 0.0;
        }
        // In units of 1/N, no expectation needs a division.
        let ([r1, r2], [c1, c2], n, excess) = (self.rows, self.cols, self.total, self.determinant);
        let cells = [
            math::deviance(self.a * n, r1 * c1, excess),
            math::deviance(self.b * n, r1 * c2, -excess),
            math::deviance(self.c * n, r2 * c1, -excess),
            math::deviance_if_slight(self.d * n, r2 * c2, excess),
        ];
        add(cells) * (2.0 / n)
    }

    /// G² = 2 Σ O ln(O/E).
    #[inline(always)]
    pub(crate) fn g2(&self) -> f64 {
        self.twice_deviance(|[a, b, c, d]| (a + d) + (b + c))
    }

    /// A number that is at least G² and close to it where a is far above E, without a logarithm.
    #[inline(always)]
    pub(crate) fn g2_upper_bound(&self) -> f64 {
        // A deviance is at most (O − E)²/E, and over the four cells that sums to X².
        if self.determinant <= 0.0 {
            return 2.0 * self.x2();
        }
        // That is loose for a rare pair's own cell, so use it for b, c and d only.
        let (excess, scale) = (self.excess(), 1.0 / self.expected(0, 0));
        let ([r1, r2], [c1, c2]) = (self.rows, self.cols);
        let others = excess * scale * excess * ((r2 * c1 + r1 * c2 + r1 * c1) / (r2 * c2));
        2.0 * (self.a * math::ln_upper_bound(self.a * scale) - excess + others)
    }

    /// φ², the squared correlation of the row and column indicators.
    #[inline(always)]
    pub(crate) fn phi_squared(&self) -> f64 {
        if self.is_independent() {
            return 0.0;
        }
        let by_rows = self.determinant / (self.rows[0] * self.rows[1]);
        let by_cols = self.determinant / (self.cols[0] * self.cols[1]);
        (by_rows * by_cols).min(1.0)
    }

    /// φ, from −1 to 1.
    #[inline(always)]
    pub(crate) fn phi(&self) -> f64 {
        self.signed(math::sqrt(self.phi_squared()))
    }

    /// X² = Nφ².
    #[inline(always)]
    pub(crate) fn x2(&self) -> f64 {
        self.total * self.phi_squared()
    }

    /// X² with Yates' correction, which moves each cell ½ toward its expectation, but not past it.
    #[inline(always)]
    pub(crate) fn x2_yates(&self) -> f64 {
        let determinant = (self.determinant.abs() - 0.5 * self.total).max(0.0);
        Self {
            determinant,
            ..*self
        }
        .x2()
    }

    /// G² with Williams' correction.
    #[inline(always)]
    pub(crate) fn g2_williams(&self) -> f64 {
        if self.is_independent() {
            return 0.0;
        }
        let spread = |[x, y]: [f64; 2]| self.total / x + self.total / y - 1.0;
        self.g2() / (1.0 + spread(self.rows) / (6.0 * self.total) * spread(self.cols))
    }

    /// `magnitude`, negated if a is below E.
    #[inline(always)]
    pub(crate) fn signed(&self, magnitude: f64) -> f64 {
        // Adding 0 turns −0 into 0.
        magnitude.copysign(self.determinant) + 0.0
    }
}
