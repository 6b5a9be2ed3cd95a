//! Breadth first over pairs of a machine's state and a hidden vector.

use super::{Hunt, MOST_NUMBERS};
use crate::automaton::Paths;
use crate::{State, Symbol};
use hashbrown::HashSet;
use std::collections::VecDeque;

pub(super) fn search(hunt: &mut Hunt, cell_size: f64) -> Option<Vec<Symbol>> {
    let (mut paths, mut seen) = (Paths::default(), HashSet::new());
    let mut queue = VecDeque::from([(State(0), 0, hunt.start.clone())]);
    let most_queued = MOST_NUMBERS / (hunt.start.len() + 8);
    while let Some((state, path, vector)) = queue.pop_front() {
        for symbol in Symbol::all(hunt.machine.symbols()) {
            let word = || [paths.word(path), vec![symbol]].concat();
            hunt.network.set_state(&vector);
            let outcome = hunt.step(state, symbol, word);
            if outcome.is_clearly_wrong() {
                return Some(word());
            } else if hunt.steps_left == 0 {
                return None;
            }
            if queue.len() < most_queued && seen.insert(hunt.cell(outcome.state, cell_size)) {
                queue.push_back((
                    outcome.state,
                    paths.extend(path, symbol),
                    hunt.network.state().to_vec(),
                ));
            }
        }
    }
    None
}
