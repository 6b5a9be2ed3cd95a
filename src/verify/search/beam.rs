//! Goes deep along few words: for each state of the machine, those whose vectors are nearest to a
//! wrong answer, and those that are furthest from where that state usually is.

use super::{Falsifier, MOST_NUMBERS, position};
use crate::automaton::Paths;
use crate::{State, Symbol};
use hashbrown::HashSet;

/// How much of the way a state's usual place moves towards each vector.
const DRIFT: f64 = 0.01;

struct Candidate {
    state: State,
    parent: u32,
    symbol: Symbol,
    vector: Vec<f64>,
    /// The lower, the more promising: the margin, and the negative distance from the usual place.
    scores: [f64; 2],
}

pub(super) fn search(
    falsifier: &mut Falsifier,
    width: usize,
    cell_size: f64,
) -> Option<Vec<Symbol>> {
    let most = MOST_NUMBERS / (falsifier.start.len() + 8);
    let (mut paths, mut seen) = (Paths::default(), HashSet::new());
    let mut usual: Vec<Vec<f64>> = vec![Vec::new(); falsifier.machine.size()];
    let mut beam = vec![(State(0), 0, falsifier.start.clone())];
    while !beam.is_empty() {
        let mut candidates = Vec::new();
        for (state, parent, vector) in beam.drain(..) {
            for symbol in Symbol::all(falsifier.machine.symbols()) {
                let word = || [paths.word(parent), vec![symbol]].concat();
                falsifier.network.set_state(&vector);
                let outcome = falsifier.step(state, symbol, word);
                if outcome.is_clearly_wrong() {
                    return Some(word());
                } else if falsifier.steps_left == 0 || candidates.len() > most {
                    return None;
                }
                if seen.insert(falsifier.cell(outcome.state, cell_size)) {
                    let vector = falsifier.network.state().to_vec();
                    let scores = [outcome.margin, -distance(&mut usual[outcome.state], &vector)];
                    candidates.push(Candidate {
                        state: outcome.state,
                        parent,
                        symbol,
                        vector,
                        scores,
                    });
                }
            }
        }
        for score in 0..2 {
            for Candidate { state, parent, symbol, vector, .. } in
                take_best(&mut candidates, score, width)
            {
                beam.push((state, paths.extend(parent, symbol), vector));
            }
        }
    }
    None
}

/// The squared distance from the usual place, which then moves a little towards the vector.
fn distance(usual: &mut Vec<f64>, vector: &[f64]) -> f64 {
    if usual.is_empty() {
        usual.extend(vector.iter().map(|&value| position(value)));
    }
    let mut sum = 0.0;
    for (usual, &value) in usual.iter_mut().zip(vector) {
        let gap = position(value) - *usual;
        *usual += DRIFT * gap;
        sum += gap * gap;
    }
    sum
}

/// Takes out the `count` candidates of each state with the lowest of one score.
fn take_best(candidates: &mut Vec<Candidate>, score: usize, count: usize) -> Vec<Candidate> {
    candidates
        .sort_by(|a, b| a.state.cmp(&b.state).then(a.scores[score].total_cmp(&b.scores[score])));
    let (mut state, mut rank) = (None, 0);
    let is_best = |candidate: &mut Candidate| {
        rank = if state.replace(candidate.state) == Some(candidate.state) { rank + 1 } else { 0 };
        rank < count
    };
    candidates.extract_if(.., is_best).collect()
}
