//! Breadth first over pairs of a machine's state and a hidden vector.

use super::{Falsifier, MOST_NUMBERS};
use crate::automaton::Paths;
use crate::{State, Symbol};
use hashbrown::HashSet;
use std::collections::VecDeque;

pub(super) fn search(falsifier: &mut Falsifier, cell_size: f64) -> Option<Vec<Symbol>> {
    let (mut paths, mut seen) = (Paths::default(), HashSet::new());
    let mut queue = VecDeque::from([(State(0), 0, falsifier.start.clone())]);
    let most_queued = MOST_NUMBERS / (falsifier.start.len() + 8);
    while let Some((state, path, vector)) = queue.pop_front() {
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
                queue.push_back((
                    outcome.state,
                    paths.extend(path, symbol),
                    falsifier.network.state().to_vec(),
                ));
            }
        }
    }
    None
}
