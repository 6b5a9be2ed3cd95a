//! Looks for a misjudged word of the form u vⁿ w. This needs only the first few sets of states,
//! so it also serves automata that have too many of them.

use super::{Cursor, Recurrent, Side, Verifier, budget_for, misjudges, step_cost};
use crate::automaton::{Paths, Walk};
use crate::{SecondOrder, Symbol};

/// The u that are tried: the shortest words to the first sets of states.
const MOST_PREFIXES: u32 = 24;
/// The v that are tried. With two symbols these are all words of up to four.
const MOST_CYCLES: usize = 30;
/// A longer counterexample could not be played or shared.
const LONGEST_WORD: usize = 200_000;
/// The steps that even a large network should get, to pass the bottleneck just under a fold.
const USEFUL_STEPS: usize = 2_000;
/// Reversing the automaton sorts its moves, at about this many operations each.
const REVERSAL_COST: usize = 20;
/// States this close in every unit count as the same.
const RECURRENCE: f64 = 1e-11;

/// A word, with where the network and the automaton are after it.
struct Attempt<'a> {
    cursor: Cursor<'a>,
    walk: Walk<'a>,
    word: Vec<Symbol>,
}

impl<'a> Attempt<'a> {
    fn new(network: &'a SecondOrder) -> Attempt<'a> {
        let walk = Walk::new(&network.automaton().nfa);
        Attempt { cursor: Cursor::new(network), walk, word: Vec::new() }
    }

    /// Reads on, and stops at the first wrong verdict.
    fn fails_on(&mut self, symbols: &[Symbol]) -> bool {
        for &symbol in symbols {
            self.word.push(symbol);
            self.cursor.step(&[symbol]);
            self.walk.step(symbol);
            if misjudges(self.cursor.output(), self.walk.accepts()) {
                return true;
            }
        }
        false
    }

    /// Repeats the cycle until the state recurs, which is noticed by Brent's method.
    fn fails_by_pumping(&mut self, cycle: &[Symbol], longest: usize) -> bool {
        let mut landmark = self.cursor.state().to_vec();
        for round in 1..longest / cycle.len() {
            if self.fails_on(cycle) {
                return true;
            }
            let state = self.cursor.state();
            let is_near = |side: Side| side.excess(state, &landmark) < RECURRENCE;
            if is_near(Side::Upper) && is_near(Side::Lower) {
                break;
            }
            if round.is_power_of_two() {
                landmark.copy_from_slice(state);
            }
        }
        false
    }

    /// Heads for acceptance from the state whose unit is furthest from its right value.
    /// `distances` holds the length of each state's shortest word to acceptance.
    fn fails_on_the_way_out(
        &mut self,
        network: &SecondOrder,
        distances: &[Option<u32>],
        longest: usize,
    ) -> bool {
        let nfa = &network.automaton().nfa;
        let mut errors = self.cursor.state().to_vec();
        for &state in self.walk.active() {
            errors[state] = 1.0 - errors[state];
        }
        let useful = nfa.states().filter(|&state| distances[state].is_some());
        let Some(mut state) = useful.max_by(|&a, &b| errors[a].total_cmp(&errors[b])) else {
            return false;
        };
        while self.word.len() < longest {
            let mut moves = nfa.moves_from(state).iter();
            let closer = moves.find(|m| distances[m.to].map(|steps| steps + 1) == distances[state]);
            let Some(closer) = closer else { break };
            if self.fails_on(&[closer.symbol]) {
                return true;
            }
            state = closer.to;
        }
        false
    }
}

pub(super) fn misjudged_word(verifier: &Verifier, network: &SecondOrder) -> Option<Vec<Symbol>> {
    if network.chi() <= 1 {
        return None;
    }
    let nfa = &network.automaton().nfa;
    let prefixes = Paths::to_states(&verifier.sets(network)?.dfa.graph.nfa);
    let distances = nfa.distances_to_accepting();
    verifier.spend(REVERSAL_COST * nfa.moves().len());
    let cost = step_cost(network);
    let mut steps_left = budget_for(USEFUL_STEPS, cost) / cost;
    // Starting an attempt and finding its way out may look at every move.
    let overhead = 4 + nfa.moves().len() / cost;
    for cycle in short_words(network.weights().symbols) {
        for prefix in 0..prefixes.len().min(MOST_PREFIXES) {
            let longest = steps_left.min(LONGEST_WORD);
            let mut attempt = Attempt::new(network);
            // Half of what is left is kept for the way out.
            let has_failed = attempt.fails_on(&prefixes.word(prefix))
                || attempt.fails_by_pumping(&cycle, longest / 2)
                || attempt.fails_on_the_way_out(network, &distances, longest);
            let steps = attempt.word.len() + overhead;
            // The automaton's step costs about as much again as the network's.
            verifier.spend(2 * steps * cost);
            if has_failed {
                return Some(attempt.word);
            }
            steps_left = steps_left.checked_sub(steps)?;
        }
    }
    None
}

/// Non-empty words, shortest first, and at least all single symbols. There must be a symbol.
fn short_words(symbols: usize) -> impl Iterator<Item = Vec<Symbol>> {
    let word_of_rank = move |mut rank: usize| {
        let mut word = Vec::new();
        while rank > 0 {
            word.push(Symbol::new((rank - 1) % symbols));
            rank = (rank - 1) / symbols;
        }
        word
    };
    (1..=MOST_CYCLES.max(symbols)).map(word_of_rank)
}
