//! The equations of the f32 networks once more, on sets of hidden states.

mod affine;
mod interval;
mod learned;
mod stock;

pub(super) use affine::{AffineForm, ROUNDING, count_terms, with_named_errors};
pub(super) use interval::Interval;
pub(super) use stock::updated_unit;

use crate::Symbol;

/// A network whose steps can be bounded. A set has a value for each number of the hidden state.
pub(super) trait Bounded {
    fn start(&self) -> Vec<AffineForm>;

    fn step(&self, set: &[AffineForm], symbol: Symbol) -> Vec<AffineForm>;

    /// The output units' sums for a step from `before` to `after`.
    fn logits(
        &self,
        before: &[AffineForm],
        symbol: Symbol,
        after: &[AffineForm],
    ) -> Vec<AffineForm>;

    fn size(&self) -> StepSize;
}

/// What one step meets, by which its cost is counted.
pub(super) struct StepSize {
    pub weights: usize,
    pub activations: usize,
}

/// Whether logits within these bounds always stand for a class.
pub(super) fn always_give(logits: &[AffineForm], class: Symbol) -> bool {
    match logits {
        [logit] if class == Symbol::of_verdict(true) => logit.range.low > 0.0,
        [logit] => logit.range.high < 0.0,
        _ => Symbol::zip(logits).filter(|&(other, _)| other != class).all(|(_, rival)| {
            AffineForm::sum([(1.0, &logits[class]), (-1.0, rival)].into_iter(), []).range.low > 0.0
        }),
    }
}
