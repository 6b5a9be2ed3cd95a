//! The cheap proof: for each unit, its highest value while off and its lowest while on.
//! One sweep costs the moves, and a safe gain needs a few dozen sweeps at any size.

use super::{BUDGET, Rounding, Side};
use crate::{SecondOrder, State, Symbol};

const LEAST_SWEEPS: usize = 200;

struct UnitBounds<'a> {
    network: &'a SecondOrder,
    off: Vec<f64>,
    on: Vec<f64>,
}

impl UnitBounds<'_> {
    /// A unit is off if all of its sources were, and on if one of them was.
    fn after(&self, sources: impl Iterator<Item = State>) -> [f64; 2] {
        let (mut all_off, mut weakest_on) = (0.0, 1.0f64);
        for source in sources {
            all_off += self.off[source];
            weakest_on = weakest_on.min(self.on[source]);
        }
        [all_off, weakest_on].map(|sum| self.network.activation.of(sum))
    }
}

pub(super) fn proves(network: &SecondOrder) -> bool {
    let (weights, rounding) = (network.weights(), Rounding::of(network));
    let resting = rounding.safe(Side::Upper, network.activation.rest);
    let mut bounds =
        UnitBounds { network, off: vec![resting; weights.states], on: vec![1.0; weights.states] };
    let sweep_cost = 16 * (network.automaton().moves().len() + weights.symbols + 1);
    for _ in 0..(BUDGET / sweep_cost).max(LEAST_SWEEPS) {
        let mut inductive = true;
        for symbol in Symbol::all(weights.symbols) {
            let row = weights.output_row(symbol);
            let [off, on] = bounds.after(row.iter().copied());
            if !rounding.decides(Side::Upper, off)
                || !(row.is_empty() || rounding.decides(Side::Lower, on))
            {
                return false;
            }
            for row in weights.rows(symbol) {
                let [off, on] = bounds.after(row.iter().map(|m| m.from));
                let (off, on, unit) = (
                    rounding.safe(Side::Upper, off),
                    rounding.safe(Side::Lower, on),
                    row[0].to.index(),
                );
                if off > bounds.off[unit] {
                    (bounds.off[unit], inductive) = (Rounding::widened(Side::Upper, off), false);
                }
                if on < bounds.on[unit] {
                    (bounds.on[unit], inductive) = (Rounding::widened(Side::Lower, on), false);
                }
            }
        }
        // A whole sweep changed nothing, so it was itself the check that the bounds map into themselves.
        if inductive {
            return true;
        }
    }
    false
}
