//! Breadth first over pairs of a machine's state and a hidden vector.

use super::{Configuration, Falsifier};
use crate::Symbol;
use crate::automaton::Paths;
use hashbrown::HashSet;
use std::collections::VecDeque;

pub(super) fn search(falsifier: &mut Falsifier, cell_size: f64) -> Option<Vec<Symbol>> {
    let mut paths = Paths::default();
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([falsifier.initial()]);
    let most_queued = falsifier.most_states_held();
    while let Some(Configuration { state, path, vector }) = queue.pop_front() {
        for symbol in Symbol::all(falsifier.machine.symbols()) {
            let word = || [paths.word(path), vec![symbol]].concat();
            falsifier.network.set_state(&vector);
            let outcome = falsifier.step(state, symbol, word);
            if outcome.is_clearly_wrong() {
                return Some(word());
            } else if falsifier.steps_left == 0 {
                return None;
            }
            if queue.len() < most_queued && seen.insert(falsifier.cell(outcome.state, cell_size)) {
                queue.push_back(Configuration {
                    state: outcome.state,
                    path: paths.extend(path, symbol),
                    vector: falsifier.network.state().to_vec(),
                });
            }
        }
    }
    None
}
