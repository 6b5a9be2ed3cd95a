//! Tries words u·vᵏ·w. Repeating a cycle is the only way to reach what a slow drift leads to.

use super::Falsifier;
use crate::automaton::{Tree, WordSource, shortest_words};
use crate::{State, Symbol};

/// With two symbols, all suffixes up to length 4, and all cycles up to length 3.
const SUFFIXES: usize = 31;
const SHORT_CYCLES: usize = 15;
const LONGEST_PREFIX: usize = 10;
const LONGEST_CYCLE: usize = 8;
/// No single word may take more than this share of the steps, or more than so many.
const LEAST_WORDS: u64 = 40;
const LONGEST_WORD: u64 = 20_000;
/// A state that comes back this near has stopped drifting.
const AT_REST: f64 = 1e-4;

pub(super) fn search(falsifier: &mut Falsifier) -> Option<Vec<Symbol>> {
    let (machine, symbols) = (falsifier.machine, falsifier.machine.symbols());
    let suffixes = shortest_words(symbols, SUFFIXES.max(symbols + 1), 4);
    let longest = (falsifier.steps_left / LEAST_WORDS).min(LONGEST_WORD) as usize;
    let (access, cycles) =
        (machine.access_words(), shortest_words(symbols, SHORT_CYCLES.max(symbols + 1), 3));
    // The shortest cycles from every state come first, and then random ones.
    let mut planned = (1..cycles.nodes.len())
        .flat_map(|cycle| State::all(machine.size()).map(move |state| (state, cycle)));
    let source = WordSource::new(machine);
    while falsifier.steps_left > 0 {
        let (prefix, cycle) = match planned.next() {
            Some((state, cycle)) => (access.word(state), cycles.word(cycle)),
            None => {
                let random = &mut falsifier.random;
                let lengths = [random.below(LONGEST_PREFIX + 1), 1 + random.below(LONGEST_CYCLE)];
                let mut word = source.random(lengths[0] + lengths[1], random.below(4) > 0, random);
                let cycle = word.split_off(lengths[0]);
                (word, cycle)
            }
        };
        let mut attempt = Attempt { falsifier, state: State(0), word: Vec::new() };
        if attempt.fails_by_pumping(&prefix, &cycle, &suffixes, longest) {
            return Some(attempt.word);
        }
    }
    None
}

struct Attempt<'h, 'a> {
    falsifier: &'h mut Falsifier<'a>,
    state: State,
    word: Vec<Symbol>,
}

impl Attempt<'_, '_> {
    fn fails_by_pumping(
        &mut self,
        prefix: &[Symbol],
        cycle: &[Symbol],
        suffixes: &Tree,
        longest: usize,
    ) -> bool {
        self.falsifier.network.start();
        if self.fails_on(prefix) {
            return true;
        }
        // By Brent's method, a state that recurs is noticed whatever its period.
        let mut landmark = (self.state, self.falsifier.network.state().to_vec());
        for round in 1_usize.. {
            if self.fails_on(cycle) {
                return true;
            }
            let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < AT_REST;
            let has_recurred = self.state == landmark.0
                && self.falsifier.network.state().iter().zip(&landmark.1).all(is_near);
            let is_last =
                has_recurred || self.word.len() > longest || self.falsifier.steps_left == 0;
            if round.is_power_of_two() || is_last {
                landmark = (self.state, self.falsifier.network.state().to_vec());
                if self.fails_on_a_suffix(suffixes, &landmark.1) {
                    return true;
                }
            }
            if is_last {
                break;
            }
        }
        false
    }

    /// Reads on, and stops at the first wrong output.
    fn fails_on(&mut self, symbols: &[Symbol]) -> bool {
        symbols.iter().any(|&symbol| {
            self.word.push(symbol);
            let outcome = self.falsifier.step(self.state, symbol, || self.word.clone());
            self.state = outcome.state;
            outcome.is_clearly_wrong()
        })
    }

    /// Unless one fails, the network is left at `here`.
    fn fails_on_a_suffix(&mut self, suffixes: &Tree, here: &[f64]) -> bool {
        let (mut states, mut vectors) = (vec![self.state], here.to_vec());
        for (index, node) in suffixes.nodes.iter().enumerate().skip(1) {
            let parent = node.parent as usize;
            let word = || [&self.word[..], &suffixes.word(index)].concat();
            self.falsifier.network.set_state(&vectors[parent * here.len()..][..here.len()]);
            let outcome = self.falsifier.step(states[parent], node.symbol, word);
            if outcome.is_clearly_wrong() {
                self.word = word();
                return true;
            }
            states.push(outcome.state);
            vectors.extend_from_slice(self.falsifier.network.state());
        }
        self.falsifier.network.set_state(here);
        false
    }
}
