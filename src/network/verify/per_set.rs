//! The tighter proof: for each reachable set of states, a few vectors such that every state that
//! the network can be in there lies within one of them. Units may drift as long as y does not.

use super::set_graph::SetGraph;
use super::{BUDGET, Cursor, Network, Rounding, Side, step_cost};
use std::collections::VecDeque;

/// Two bounds that one could replace at a loss below this are merged even if there is room.
const NEGLIGIBLE_LOSS: f64 = 2e-4;

pub(super) fn proves(network: &Network, sets: &SetGraph, most_per_set: usize) -> bool {
    sets.is_complete()
        && Side::BOTH.into_iter().all(|side| proves_side(network, sets, most_per_set, side))
}

struct Bound {
    values: Vec<f64>,
    queued: bool,
}

/// When the queue runs empty, the successor of every bound has been found within a bound, and
/// bounds have only grown since: that is the induction step.
fn proves_side(network: &Network, sets: &SetGraph, most_per_set: usize, side: Side) -> bool {
    let rounding = Rounding::of(network);
    let mut cursor = Cursor::new(network);
    let mut bounds: Vec<Vec<Bound>> = (0..sets.len()).map(|_| Vec::new()).collect();
    bounds[0].push(Bound { values: cursor.state().to_vec(), queued: true });
    let mut queue = VecDeque::from([(0, 0)]);
    let mut work = 0;
    while let Some((set, slot)) = queue.pop_front() {
        bounds[set][slot].queued = false;
        for (symbol, next) in sets.successors(set) {
            cursor.state_mut().copy_from_slice(&bounds[set][slot].values);
            cursor.read(&[symbol]);
            work += step_cost(network) + bounds[next].len() * network.units() / 4;
            let side_is_at_stake = sets.accepting[next] == (side == Side::Lower);
            if work > BUDGET || (side_is_at_stake && !rounding.decides(side, cursor.output())) {
                return false;
            }
            let reached = cursor.state_mut();
            reached.iter_mut().for_each(|value| *value = rounding.safe(side, *value));
            if let Some(grown) = cover(&mut bounds[next], reached, most_per_set, side)
                && !std::mem::replace(&mut bounds[next][grown].queued, true)
            {
                queue.push_back((next, grown));
            }
        }
    }
    true
}

/// How far `a` reaches beyond `b` in any unit; at most 0 if `b` bounds it.
pub(super) fn excess(side: Side, a: &[f64], b: &[f64]) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| side.sign() * (a - b))
        .fold(0.0, |most, excess| if excess > most { excess } else { most })
}

/// Makes one of the bounds hold `reached`, and returns the one that had to grow or be added.
fn cover(bounds: &mut Vec<Bound>, reached: &[f64], most: usize, side: Side) -> Option<usize> {
    let mut closest = (f64::INFINITY, 0);
    for (slot, bound) in bounds.iter().enumerate() {
        let beyond = excess(side, reached, &bound.values);
        if beyond <= 0.0 {
            return None;
        }
        let loss = beyond.min(excess(side, &bound.values, reached));
        if loss < closest.0 {
            closest = (loss, slot);
        }
    }
    if closest.0 > NEGLIGIBLE_LOSS && bounds.len() < most {
        bounds.push(Bound {
            values: reached.iter().map(|&value| Rounding::widened(side, value)).collect(),
            queued: false,
        });
        return Some(bounds.len() - 1);
    }
    for (bound, &value) in bounds[closest.1].values.iter_mut().zip(reached) {
        if side.sign() * (value - *bound) > 0.0 {
            *bound = Rounding::widened(side, value);
        }
    }
    Some(closest.1)
}
