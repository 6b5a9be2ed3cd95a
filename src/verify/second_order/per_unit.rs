//! A proof that needs no sets of states: for each unit, its highest value while off, or its
//! lowest while on. One sweep costs the moves.

use super::{Rounding, Side, Verifier, budget_for};
use crate::{SecondOrder, State, Symbol};

/// The sweeps that even a large network should get. A gain 1% above the least that this proof
/// can show needs about half of them.
const USEFUL_SWEEPS: usize = 200;
/// A sigmoid takes about as long as adding up this many sources.
const SIGMOID_COST: usize = 16;

/// The bound on a unit that these sources feed. A unit is off if all of its sources were, and on
/// if one of them was.
fn bound_after(
    network: &SecondOrder,
    side: Side,
    bounds: &[f64],
    sources: impl Iterator<Item = State>,
) -> f64 {
    let values = sources.map(|source| bounds[source]);
    let worst_sum = match side {
        Side::Upper => values.sum(),
        Side::Lower => values.fold(1.0, f64::min),
    };
    network.activation.of(worst_sum)
}

pub(super) fn proves(verifier: &Verifier, network: &SecondOrder, side: Side) -> bool {
    let weights = network.weights();
    let rounding = Rounding::of(network);
    let first_bound = match side {
        Side::Upper => rounding.safe(side, network.activation.rest),
        Side::Lower => 1.0,
    };
    let mut bounds = vec![first_bound; weights.states];
    let sweep_cost =
        1 + 2 * network.automaton().moves().len() + SIGMOID_COST * weights.fan_ins().count();
    for _ in 0..budget_for(USEFUL_SWEEPS, sweep_cost) / sweep_cost {
        verifier.spend(sweep_cost);
        let mut has_grown = false;
        for symbol in Symbol::all(weights.symbols) {
            let sources = weights.output_row(symbol).iter().copied();
            if !rounding.decides(side, bound_after(network, side, &bounds, sources)) {
                return false;
            }
            for row in weights.rows(symbol) {
                let reached = bound_after(network, side, &bounds, row.iter().map(|m| m.from));
                let reached = rounding.safe(side, reached);
                let unit = row[0].to;
                if side.exceeds(reached, bounds[unit]) {
                    bounds[unit] = side.widened(reached);
                    has_grown = true;
                }
            }
        }
        // A sweep that changed nothing was itself the check that the bounds map into themselves.
        if !has_grown {
            return true;
        }
    }
    false
}
