//! When an iterative method should stop.

/// The factor by which a residual may lag, since no method here reduces it at every pass.
const SLACK: f64 = 100.0;

/// Counts a method's passes, and stops it at its goal, at the pass limit, or once it has fallen
/// behind the power method.
pub(super) struct StoppingRule {
    damping: f64,
    goal: f64,
    passes: usize,
    allowed: usize,
    ceiling: f64,
}

impl StoppingRule {
    pub(super) fn new(damping: f64, goal: f64, allowed: usize) -> Self {
        Self {
            damping,
            goal,
            passes: 0,
            allowed,
            ceiling: f64::INFINITY,
        }
    }

    pub(super) fn passes(&self) -> usize {
        self.passes
    }

    /// Counts a pass that left this ℓ₁ residual, relative to the scores' sum. NaN stops too.
    pub(super) fn continues_after(&mut self, residual: f64) -> bool {
        self.passes += 1;
        self.ceiling = (self.ceiling * self.damping).min(SLACK * residual);
        self.goal < residual && residual < self.ceiling && self.passes < self.allowed
    }
}
