//! Looks for a misjudged word of the form u vⁿ w. This needs no map of the sets of states, so it
//! also serves automata that have too many of them.

use super::per_set::excess;
use super::{BUDGET, Cursor, Recurrent, SecondOrder, Side, misjudges, step_cost};
use crate::automaton::{Paths, Walk};
use crate::{State, Symbol, Transducer};

const MOST_PREFIXES: u32 = 24;
const MOST_CYCLES: usize = 30;
const LONGEST_WORD: usize = 200_000;

struct Attempt<'a> {
    cursor: Cursor<'a>,
    walk: Walk<'a>,
    word: Vec<Symbol>,
}

impl Attempt<'_> {
    /// Reads on, and stops at the first wrong verdict.
    fn fails_on(&mut self, symbols: &[Symbol]) -> bool {
        symbols.iter().any(|&symbol| {
            self.word.push(symbol);
            self.cursor.step(&[symbol]);
            self.walk.step(symbol);
            misjudges(self.cursor.output(), self.walk.accepts())
        })
    }
}

pub(super) fn misjudged_word(network: &SecondOrder, sets: &Transducer) -> Option<Vec<Symbol>> {
    let nfa = &network.automaton().nfa;
    let to_accepting = nfa.reversed().breadth_first().1;
    let prefixes = Paths::to_states(&sets.graph.nfa);
    let mut steps_left = (2 * BUDGET / step_cost(network)).max(2_000);
    // Starting an attempt and finding its way out may look at every move.
    let overhead = 4 + nfa.moves().len() / step_cost(network);
    for cycle in short_words(network.weights().symbols) {
        for prefix in 0..prefixes.len().min(MOST_PREFIXES) {
            let mut attempt =
                Attempt { cursor: Cursor::new(network), walk: Walk::new(nfa), word: Vec::new() };
            let failed = attempt.fails_on(&prefixes.word(prefix))
                || fails_by_pumping(&mut attempt, &cycle, steps_left.min(LONGEST_WORD))
                || {
                    let suffix = way_out(network, &mut attempt, &to_accepting);
                    attempt.fails_on(&suffix)
                };
            if failed {
                return Some(attempt.word);
            }
            steps_left = steps_left.checked_sub(attempt.word.len() + overhead)?;
        }
    }
    None
}

/// Non-empty words, shortest first.
fn short_words(symbols: usize) -> impl Iterator<Item = Vec<Symbol>> {
    let word = move |mut rank: usize| {
        let mut word = Vec::new();
        while rank > 0 {
            word.push(Symbol::new((rank - 1) % symbols));
            rank = (rank - 1) / symbols;
        }
        word
    };
    (1..=if symbols == 0 { 0 } else { MOST_CYCLES.max(symbols) }).map(word)
}

/// Repeats the cycle until the state recurs, which is noticed by Brent's method.
fn fails_by_pumping(attempt: &mut Attempt, cycle: &[Symbol], longest: usize) -> bool {
    let mut landmark = attempt.cursor.state().to_vec();
    for round in 1..longest / cycle.len() {
        if attempt.fails_on(cycle) {
            return true;
        }
        if Side::BOTH.iter().all(|&side| excess(side, attempt.cursor.state(), &landmark) < 1e-11) {
            break;
        }
        if round.is_power_of_two() {
            landmark.copy_from_slice(attempt.cursor.state());
        }
    }
    false
}

/// A shortest word to acceptance from the state whose unit is furthest from its right value.
fn way_out(
    network: &SecondOrder,
    attempt: &mut Attempt,
    to_accepting: &[Option<u32>],
) -> Vec<Symbol> {
    let nfa = &network.automaton().nfa;
    let mut errors = attempt.cursor.state().to_vec();
    attempt.walk.active().iter().for_each(|&state| errors[state] = 1.0 - errors[state]);
    let useful = nfa.states().filter(|&state| to_accepting[state].is_some());
    let worst = useful.max_by(|&a, &b| errors[a].total_cmp(&errors[b]));
    let closer = |state: State| {
        nfa.moves_from(state)
            .iter()
            .find(|m| to_accepting[m.to].map(|steps| steps + 1) == to_accepting[state])
    };
    std::iter::successors(worst.and_then(closer), |m| closer(m.to)).map(|m| m.symbol).collect()
}
