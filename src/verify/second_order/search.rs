//! Looks for a misjudged word breadth first, following only words that push some unit further
//! than any word to the same set of states did before. A cycle that makes a unit creep sets a
//! record on every round, so the search goes hundreds of symbols deep along it.

use super::per_set::excess;
use super::{BUDGET, Cursor, Recurrent, SecondOrder, Side, misjudges, step_cost};
use crate::automaton::Paths;
use crate::{State, Symbol, Transducer};
use std::collections::VecDeque;

/// A gain smaller than this is convergence, not creeping.
const LEAST_RECORD: f64 = 1e-10;

/// What words to one set of states have reached, on one side.
#[derive(Default)]
struct Reached {
    records: Vec<f64>,
    /// States that set no record, but are not outdone by any one state either.
    runners_up: Vec<Vec<f64>>,
}

impl Reached {
    fn is_news(&mut self, state: &[f64], side: Side, most_runners_up: usize) -> bool {
        let is_record =
            self.records.is_empty() || excess(side, state, &self.records) > LEAST_RECORD;
        if self.records.is_empty() {
            self.records = state.to_vec();
        } else if is_record {
            self.records
                .iter_mut()
                .zip(state)
                .filter(|(record, value)| side.sign() * (*value - **record) > 0.0)
                .for_each(|(record, value)| *record = *value);
        }
        if self.runners_up.iter().any(|other| excess(side, state, other) <= 1e-4) {
            return is_record;
        }
        self.runners_up.retain(|other| excess(side, other, state) > 0.0);
        let has_room = self.runners_up.len() < most_runners_up;
        self.runners_up.extend(has_room.then(|| state.to_vec()));
        is_record || has_room
    }
}

pub(super) fn misjudged_word(
    network: &SecondOrder,
    sets: &Transducer,
    most_runners_up: usize,
) -> Option<Vec<Symbol>> {
    let mut cursor = Cursor::new(network);
    let mut reached: Vec<[Reached; 2]> = (0..sets.size()).map(|_| Default::default()).collect();
    let mut paths = Paths::default();
    let mut queue = VecDeque::from([(State(0), 0, cursor.state().to_vec())]);
    let mut work = 0;
    while let Some((set, path, state)) = queue.pop_front() {
        for (symbol, next, verdict) in sets.row(set) {
            cursor.set_state(&state);
            cursor.step(&[symbol]);
            work += step_cost(network) + most_runners_up * network.units() / 4;
            if misjudges(cursor.output(), verdict == Symbol::of_verdict(true)) {
                let last = paths.extend(path, symbol);
                return Some(paths.word(last));
            } else if work > BUDGET {
                return None;
            }
            let news = Side::BOTH.map(|side| {
                reached[next][side as usize].is_news(cursor.state(), side, most_runners_up)
            });
            if news.contains(&true) {
                queue.push_back((next, paths.extend(path, symbol), cursor.state().to_vec()));
            }
        }
    }
    None
}
