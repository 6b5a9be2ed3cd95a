//! Tries words u·vᵏ·w. Repeating a cycle is the only way to reach what a slow drift leads to.

use super::Falsifier;
use crate::automaton::{Tree, WordSource, shortest_words};
use crate::{State, Symbol};

/// With two symbols, all suffixes up to length 4, and all cycles up to length 3.
const SUFFIXES: usize = 31;
const LONGEST_SUFFIX: u32 = 4;
const SHORT_CYCLES: usize = 15;
const LONGEST_SHORT_CYCLE: u32 = 3;
/// Random prefixes and cycles are short, so that a word's steps go into repeating the cycle.
const LONGEST_PREFIX: usize = 10;
const LONGEST_CYCLE: usize = 8;
/// One random word in so many may enter a dead end.
const WORDS_PER_DEAD_END: usize = 4;
/// No single word may take more than this share of the steps, or more than so many.
const LEAST_WORDS: u64 = 40;
const LONGEST_WORD: u64 = 20_000;
/// A state that comes back this near has stopped drifting.
const AT_REST: f64 = 1e-4;

pub(super) fn search(falsifier: &mut Falsifier) -> Option<Vec<Symbol>> {
    let machine = falsifier.machine;
    let symbols = machine.symbols();
    let suffixes = shortest_words(symbols, SUFFIXES.max(symbols + 1), LONGEST_SUFFIX);
    let longest = (falsifier.steps_left / LEAST_WORDS).min(LONGEST_WORD) as usize;
    let access = machine.access_words();
    let cycles = shortest_words(symbols, SHORT_CYCLES.max(symbols + 1), LONGEST_SHORT_CYCLE);
    // The shortest cycles from every state come first, and then random ones.
    let mut planned = (1..cycles.nodes.len())
        .flat_map(|cycle| State::all(machine.size()).map(move |state| (state, cycle)));
    let source = WordSource::new(machine);
    while falsifier.steps_left > 0 {
        let (prefix, cycle) = match planned.next() {
            Some((state, cycle)) => (access.word(state), cycles.word(cycle)),
            None => {
                let random = &mut falsifier.random;
                let prefix_length = random.below(LONGEST_PREFIX + 1);
                let cycle_length = 1 + random.below(LONGEST_CYCLE);
                let avoid_sinks = random.below(WORDS_PER_DEAD_END) > 0;
                let mut word = source.random(prefix_length + cycle_length, avoid_sinks, random);
                let cycle = word.split_off(prefix_length);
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

/// The word that has been read so far, with the machine's state after it. Once a method has said
/// that it fails, `word` is the counterexample.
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
        let mut marked_state = self.state;
        let mut marked_vector = self.falsifier.network.state().to_vec();
        for round in 1_usize.. {
            if self.fails_on(cycle) {
                return true;
            }
            let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < AT_REST;
            let has_recurred = self.state == marked_state
                && self.falsifier.network.state().iter().zip(&marked_vector).all(is_near);
            let is_last =
                has_recurred || self.word.len() > longest || self.falsifier.steps_left == 0;
            if round.is_power_of_two() || is_last {
                marked_state = self.state;
                marked_vector = self.falsifier.network.state().to_vec();
                if self.fails_on_a_suffix(suffixes, &marked_vector) {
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
        for &symbol in symbols {
            self.word.push(symbol);
            let outcome = self.falsifier.step(self.state, symbol, || self.word.clone());
            self.state = outcome.state;
            if outcome.is_clearly_wrong() {
                return true;
            }
        }
        false
    }

    /// Unless one fails, the network is left at `here`.
    fn fails_on_a_suffix(&mut self, suffixes: &Tree, here: &[f64]) -> bool {
        let mut states = vec![self.state];
        let mut vectors = here.to_vec();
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
