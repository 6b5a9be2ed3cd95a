//! Looks for a wrongly accepted word breadth first, following only words that push some unit
//! higher than any word to the same set of states did before. A cycle that makes a unit creep
//! sets a record on every round, so the search goes hundreds of symbols deep along it.

use super::{BUDGET, Cursor, Recurrent, Side, Verifier, misjudges, step_cost};
use crate::automaton::Paths;
use crate::{SecondOrder, State, Symbol};
use std::collections::VecDeque;

/// A rise smaller than this is convergence, not creeping.
const LEAST_RECORD: f64 = 1e-10;
/// A runner-up must be this far above every other in some unit, so that they are no near copies.
const LEAST_LEAD: f64 = 1e-4;

/// What words to one set of states have reached.
#[derive(Clone, Default)]
struct Reached {
    /// The highest value of each unit. It is empty until a word gets here.
    records: Vec<f64>,
    /// States that set no record, but are not outdone by any one state either.
    runners_up: Vec<Vec<f64>>,
}

impl Reached {
    fn add_record(&mut self, state: &[f64]) -> bool {
        if self.records.is_empty() {
            self.records = state.to_vec();
            return true;
        }
        if Side::Upper.excess(state, &self.records) <= LEAST_RECORD {
            return false;
        }
        Side::Upper.extend(&mut self.records, state);
        true
    }

    fn add_runner_up(&mut self, state: &[f64], most: usize) -> bool {
        if self.runners_up.iter().any(|other| Side::Upper.excess(state, other) <= LEAST_LEAD) {
            return false;
        }
        self.runners_up.retain(|other| Side::Upper.excess(other, state) > 0.0);
        let has_room = self.runners_up.len() < most;
        if has_room {
            self.runners_up.push(state.to_vec());
        }
        has_room
    }
}

/// A word that the search will extend.
struct Node {
    set: State,
    path: u32,
    state: Vec<f64>,
}

pub(super) fn misjudged_word(
    verifier: &Verifier,
    network: &SecondOrder,
    most_runners_up: usize,
) -> Option<Vec<Symbol>> {
    // With one input, a unit keeps that input's side of ½ exactly; only rounding could lose it.
    if network.chi() <= 1 {
        return None;
    }
    let sets = verifier.sets(network)?;
    let mut cursor = Cursor::new(network);
    let mut reached = vec![Reached::default(); sets.dfa.size()];
    let mut paths = Paths::default();
    let mut state = cursor.state().to_vec();
    let mut queue = VecDeque::from([Node { set: State(0), path: 0, state: state.clone() }]);
    let cost = step_cost(network) + most_runners_up * network.units() / 4;
    let mut steps_left = BUDGET / cost + 1;
    while let Some(node) = queue.pop_front() {
        for (symbol, set, verdict) in sets.dfa.row(node.set) {
            steps_left = steps_left.checked_sub(1)?;
            verifier.spend(cost);
            cursor.set_state(&node.state);
            cursor.step(&[symbol]);
            if misjudges(cursor.output(), verdict == Symbol::of_verdict(true)) {
                let path = paths.extend(node.path, symbol);
                return Some(paths.word(path));
            }
            state.copy_from_slice(cursor.state());
            sets.saturate(set, &mut state);
            let is_record = reached[set].add_record(&state);
            let is_runner_up = reached[set].add_runner_up(&state, most_runners_up);
            if is_record || is_runner_up {
                let path = paths.extend(node.path, symbol);
                queue.push_back(Node { set, path, state: state.clone() });
            }
        }
    }
    None
}
