//! Goes deep along few words: for each state of the machine, those whose vectors are nearest to a
//! wrong answer, and those that are furthest from where that state usually is.

use super::{Configuration, Falsifier, position};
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
    /// How far the logits are on the right side.
    margin: f64,
    /// The squared distance from the state's usual place.
    novelty: f64,
}

pub(super) fn search(
    falsifier: &mut Falsifier,
    width: usize,
    cell_size: f64,
) -> Option<Vec<Symbol>> {
    let most = falsifier.most_states_held();
    let mut paths = Paths::default();
    let mut seen = HashSet::new();
    let mut usual: Vec<Vec<f64>> = vec![Vec::new(); falsifier.machine.size()];
    let mut beam = vec![falsifier.initial()];
    while !beam.is_empty() {
        let mut candidates = Vec::new();
        for Configuration { state, path: parent, vector } in beam.drain(..) {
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
                    let novelty = distance(&mut usual[outcome.state], &vector);
                    candidates.push(Candidate {
                        state: outcome.state,
                        parent,
                        symbol,
                        vector,
                        margin: outcome.margin,
                        novelty,
                    });
                }
            }
        }
        let nearly_wrong = take_best(&mut candidates, |candidate| candidate.margin, width);
        let unusual = take_best(&mut candidates, |candidate| -candidate.novelty, width);
        for Candidate { state, parent, symbol, vector, .. } in
            nearly_wrong.into_iter().chain(unusual)
        {
            beam.push(Configuration { state, path: paths.extend(parent, symbol), vector });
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

/// Takes out the `count` candidates of each state with the lowest score.
fn take_best(
    candidates: &mut Vec<Candidate>,
    score: impl Fn(&Candidate) -> f64,
    count: usize,
) -> Vec<Candidate> {
    candidates.sort_by(|a, b| a.state.cmp(&b.state).then(score(a).total_cmp(&score(b))));
    let mut previous_state = None;
    let mut rank = 0;
    let is_best = |candidate: &mut Candidate| {
        rank = if previous_state == Some(candidate.state) { rank + 1 } else { 0 };
        previous_state = Some(candidate.state);
        rank < count
    };
    candidates.extract_if(.., is_best).collect()
}
