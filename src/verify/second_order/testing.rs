//! What testing every word up to a length would show, found without running them all.

use super::{BUDGET, Cursor, Recurrent, Side, StateSets, misjudges, step_cost};
use crate::automaton::Paths;
use crate::{SecondOrder, State, Symbol};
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
        let Some(sets) = StateSets::of(self) else { return Tested::Undecided };
        if bounds_pass(self, &sets, longest) {
            return Tested::Passes;
        }
        search(self, &sets, longest)
    }
}

fn accepts_wrongly(output: f64, verdict: Symbol) -> bool {
    verdict == Symbol::of_verdict(false) && misjudges(output, false)
}

/// Steps one upper bound for each length and set of states. It is quick, and can be too coarse.
fn bounds_pass(network: &SecondOrder, sets: &StateSets, longest: usize) -> bool {
    let mut cursor = Cursor::new(network);
    let mut bounds: Vec<Option<Vec<f64>>> = vec![None; sets.dfa.size()];
    bounds[0] = Some(cursor.state().to_vec());
    let mut work = 0;
    for _ in 0..longest {
        let mut next_bounds = vec![None; sets.dfa.size()];
        for (set, bound) in State::zip(&bounds) {
            let Some(bound) = bound else { continue };
            if sets.is_cut_off(set) {
                return false;
            }
            for (symbol, next, verdict) in sets.dfa.row(set) {
                cursor.set_state(bound);
                cursor.step(&[symbol]);
                work += step_cost(network);
                if work > BUDGET || accepts_wrongly(cursor.output(), verdict) {
                    return false;
                }
                let reached = cursor.state();
                let next_bound = next_bounds[next.index()].get_or_insert_with(|| reached.to_vec());
                Side::Upper.extend(next_bound, reached);
            }
        }
        bounds = next_bounds;
    }
    true
}

/// A word that the search will extend.
struct Node {
    set: State,
    path: u32,
    length: usize,
    state: Vec<f64>,
}

/// Tries words breadth first. A word is dropped if one that is no longer has reached the same set
/// of states with every unit as high, as that one would fail at least as soon.
fn search(network: &SecondOrder, sets: &StateSets, longest: usize) -> Tested {
    let mut cursor = Cursor::new(network);
    let mut highest: Vec<Vec<Vec<f64>>> = vec![Vec::new(); sets.dfa.size()];
    let mut paths = Paths::default();
    let start = Node { set: State(0), path: 0, length: 0, state: cursor.state().to_vec() };
    let mut queue = VecDeque::from([start]);
    let mut work = 0;
    while let Some(node) = queue.pop_front() {
        if node.length == longest {
            break;
        }
        if sets.is_cut_off(node.set) {
            return Tested::Undecided;
        }
        for (symbol, set, verdict) in sets.dfa.row(node.set) {
            cursor.set_state(&node.state);
            cursor.step(&[symbol]);
            if accepts_wrongly(cursor.output(), verdict) {
                let path = paths.extend(node.path, symbol);
                return Tested::Fails(paths.word(path));
            }
            let rivals = &mut highest[set];
            work += step_cost(network) + rivals.len() * network.units();
            if work > BUDGET {
                return Tested::Undecided;
            }
            let mut state = cursor.state().to_vec();
            sets.saturate(set, &mut state);
            if rivals.iter().all(|rival| Side::Upper.excess(&state, rival) > 0.0) {
                rivals.retain(|rival| Side::Upper.excess(rival, &state) > 0.0);
                rivals.push(state.clone());
                let path = paths.extend(node.path, symbol);
                queue.push_back(Node { set, path, length: node.length + 1, state });
            }
        }
    }
    Tested::Passes
}
