//! The equations of the f32 networks once more, on sets of hidden states.

mod interval;
mod learned;
mod stock;
mod value;

pub(super) use interval::Interval;
pub(super) use stock::updated_unit;
pub(super) use value::{ROUNDING, Value, count_terms, with_named_errors};

use crate::Symbol;

/// A network whose steps can be bounded. A set has a value for each number of the hidden state.
pub(super) trait Bounded {
    fn start(&self) -> Vec<Value>;

    fn step(&self, set: &[Value], symbol: Symbol) -> Vec<Value>;

    /// The output units' sums for a step from `before` to `after`.
    fn logits(&self, before: &[Value], symbol: Symbol, after: &[Value]) -> Vec<Value>;

    /// The weights and the activations that one step meets.
    fn size(&self) -> [usize; 2];
}

/// Whether logits within these bounds always stand for a class.
pub(super) fn always_give(logits: &[Value], class: Symbol) -> bool {
    match logits {
        [logit] if class == Symbol::of_verdict(true) => logit.range.low > 0.0,
        [logit] => logit.range.high < 0.0,
        _ => Symbol::zip(logits).filter(|&(other, _)| other != class).all(|(_, rival)| {
            Value::sum([(1.0, &logits[class]), (-1.0, rival)].into_iter(), []).range.low > 0.0
        }),
    }
}
