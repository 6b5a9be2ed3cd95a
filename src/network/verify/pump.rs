//! Looks for a misjudged word of the form u vⁿ w. This needs no map of the sets of states, so it
//! also serves automata that have too many of them.

use super::per_set::excess;
use super::set_graph::SetGraph;
use super::witness::misjudges;
use super::{BUDGET, Cursor, Network, Side, step_cost};
use crate::automaton::Walk;

const MOST_PREFIXES: u32 = 24;
const MOST_CYCLES: usize = 30;
const LONGEST_WORD: usize = 200_000;

struct Attempt<'a> {
    cursor: Cursor<'a>,
    walk: Walk<'a>,
    word: Vec<u32>,
}

impl Attempt<'_> {
    /// Reads on, and stops at the first wrong verdict.
    fn fails_on(&mut self, symbols: &[u32]) -> bool {
        symbols.iter().any(|&symbol| {
            self.word.push(symbol);
            self.cursor.read(&[symbol]);
            self.walk.step(symbol);
            misjudges(self.cursor.output(), self.walk.accepts())
        })
    }
}

pub(super) fn misjudged_word(network: &Network, sets: &SetGraph) -> Option<Vec<u32>> {
    let nfa = &network.automaton().nfa;
    let to_accepting = nfa.reversed().breadth_first().1;
    let mut steps_left = (2 * BUDGET / step_cost(network)).max(2_000);
    // Starting an attempt and finding its way out may look at every move.
    let overhead = 4 + nfa.moves().len() / step_cost(network);
    for cycle in short_words(network.weights().symbols) {
        for prefix in 0..sets.paths.len().min(MOST_PREFIXES) {
            let mut attempt =
                Attempt { cursor: Cursor::new(network), walk: Walk::new(nfa), word: Vec::new() };
            let failed = attempt.fails_on(&sets.paths.word(prefix))
                || fails_by_pumping(&mut attempt, &cycle, steps_left.min(LONGEST_WORD))
                || {
                    let suffix = way_out(network, &attempt, &to_accepting);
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
fn short_words(symbols: usize) -> impl Iterator<Item = Vec<u32>> {
    let word = move |mut rank: usize| {
        let mut word = Vec::new();
        while rank > 0 {
            word.push(((rank - 1) % symbols) as u32);
            rank = (rank - 1) / symbols;
        }
        word
    };
    (1..=if symbols == 0 { 0 } else { MOST_CYCLES.max(symbols) }).map(word)
}

/// Repeats the cycle until the state recurs, which is noticed by Brent's method.
fn fails_by_pumping(attempt: &mut Attempt, cycle: &[u32], longest: usize) -> bool {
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
fn way_out(network: &Network, attempt: &Attempt, to_accepting: &[Option<u32>]) -> Vec<u32> {
    let nfa = &network.automaton().nfa;
    let mut errors = attempt.cursor.state().to_vec();
    attempt
        .walk
        .active()
        .iter()
        .for_each(|&state| errors[state as usize] = 1.0 - errors[state as usize]);
    let useful = nfa.states().filter(|&state| to_accepting[state as usize].is_some());
    let worst = useful.max_by(|&a, &b| errors[a as usize].total_cmp(&errors[b as usize]));
    let closer = |state: u32| {
        nfa.moves_from(state).iter().find(|m| {
            to_accepting[m.to as usize].map(|steps| steps + 1) == to_accepting[state as usize]
        })
    };
    std::iter::successors(worst.and_then(closer), |m| closer(m.to)).map(|m| m.symbol).collect()
}
