//! What testing every word up to a length would show, found without running them all.

use super::per_set::excess;
use super::{BUDGET, Cursor, Recurrent, SecondOrder, Side, Verifier, misjudges, step_cost};
use crate::automaton::Paths;
use crate::{State, Symbol, Transducer};
use std::collections::VecDeque;

/// How a network does on all words up to some length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tested {
    /// It is right on all of them.
    Passes,
    /// This is a shortest word that it misjudges.
    Fails(Vec<Symbol>),
    /// The budget ran out first.
    Undecided,
}

impl SecondOrder {
    /// Whether the network is right on every word of at most `longest` symbols.
    pub fn test_up_to(&self, longest: usize) -> Tested {
        let nfa = &self.automaton().nfa;
        if misjudges(Cursor::new(self).output(), nfa.accepts_any(&nfa.start)) {
            return Tested::Fails(Vec::new());
        }
        let verifier = Verifier::default();
        let Some(sets) = verifier.sets(self) else { return Tested::Undecided };
        let mut outcome = Tested::Passes;
        let mut longest = longest;
        for side in Side::BOTH {
            if bounds_pass(self, sets, side, longest) {
                continue;
            }
            match search(self, sets, side, longest) {
                Tested::Passes => {}
                Tested::Undecided => return Tested::Undecided,
                Tested::Fails(word) => {
                    // The other side matters only if it fails sooner.
                    longest = word.len() - 1;
                    outcome = Tested::Fails(word);
                }
            }
        }
        outcome
    }
}

/// Too high a y can only be wrong on a rejected word, and too low a one on an accepted word.
fn errs_on(side: Side, output: f64, verdict: Symbol) -> bool {
    let accepted = verdict == Symbol::of_verdict(true);
    accepted == (side == Side::Lower) && misjudges(output, accepted)
}

/// Steps one bound for each length and set of states. It is quick, and can be too coarse.
fn bounds_pass(network: &SecondOrder, sets: &Transducer, side: Side, longest: usize) -> bool {
    let mut cursor = Cursor::new(network);
    let mut bounds: Vec<Option<Vec<f64>>> = vec![None; sets.size()];
    bounds[0] = Some(cursor.state().to_vec());
    let mut work = 0;
    for _ in 0..longest {
        let mut next_bounds = vec![None; sets.size()];
        for (set, bound) in State::zip(&bounds) {
            let Some(bound) = bound else { continue };
            for (symbol, next, verdict) in sets.row(set) {
                cursor.set_state(bound);
                cursor.step(&[symbol]);
                work += step_cost(network);
                if work > BUDGET || errs_on(side, cursor.output(), verdict) {
                    return false;
                }
                let reached = cursor.state();
                let next_bound = next_bounds[next.index()].get_or_insert_with(|| reached.to_vec());
                for (bound, &value) in next_bound.iter_mut().zip(reached) {
                    *bound =
                        if side == Side::Upper { value.max(*bound) } else { value.min(*bound) };
                }
            }
        }
        bounds = next_bounds;
    }
    true
}

/// Tries words breadth first. A word is dropped if one that is no longer has reached the same set
/// of states with every unit as far out, as that one would fail at least as soon.
fn search(network: &SecondOrder, sets: &Transducer, side: Side, longest: usize) -> Tested {
    let mut cursor = Cursor::new(network);
    let mut furthest: Vec<Vec<Vec<f64>>> = vec![Vec::new(); sets.size()];
    let mut paths = Paths::default();
    let mut queue = VecDeque::from([(State(0), 0, 0, cursor.state().to_vec())]);
    let mut work = 0;
    while let Some((set, path, length, state)) = queue.pop_front() {
        if length == longest {
            break;
        }
        for (symbol, next, verdict) in sets.row(set) {
            cursor.set_state(&state);
            cursor.step(&[symbol]);
            if errs_on(side, cursor.output(), verdict) {
                let last = paths.extend(path, symbol);
                return Tested::Fails(paths.word(last));
            }
            let (reached, rivals) = (cursor.state(), &mut furthest[next]);
            work += step_cost(network) + rivals.len() * network.units();
            if work > BUDGET {
                return Tested::Undecided;
            }
            if rivals.iter().all(|rival| excess(side, reached, rival) > 0.0) {
                rivals.retain(|rival| excess(side, rival, reached) > 0.0);
                rivals.push(reached.to_vec());
                queue.push_back((next, paths.extend(path, symbol), length + 1, reached.to_vec()));
            }
        }
    }
    Tested::Passes
}
