//! Running the network on words. Nothing here consults the automaton's moves.

use super::Network;
use super::kernel::State;
use crate::{Result, limits};

/// The network after a word.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Whether y > ½.
    pub accepted: bool,
    /// y, the output unit.
    pub output: f64,
    /// x, the state units.
    pub state: Vec<f64>,
}

/// The network before a word and after each of its symbols.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// y at steps 0 to T.
    pub outputs: Vec<f64>,
    /// x at steps 0 to T, one after another.
    pub states: Vec<f64>,
}

/// A network in the middle of a word.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    network: &'a Network,
    state: State,
    previous: State,
    last_symbol: Option<u32>,
}

impl<'a> Cursor<'a> {
    pub fn new(network: &'a Network) -> Cursor<'a> {
        let kernel = &network.structure.kernel;
        Cursor {
            network,
            state: kernel.state(&network.automaton().nfa.start),
            previous: kernel.state(&[]),
            last_symbol: None,
        }
    }

    pub fn read(&mut self, word: &[u32]) {
        self.network.structure.kernel.read(
            &self.network.activation,
            word,
            &mut self.state,
            &mut self.previous,
        );
        self.last_symbol = word.last().copied().or(self.last_symbol);
    }

    pub fn state(&self) -> &[f64] {
        &self.state.values()[..self.network.units() - 1]
    }

    /// Sets x for the next step to read; the output is out of date until then.
    pub fn state_mut(&mut self) -> &mut [f64] {
        &mut self.state.values_mut()[..self.network.units() - 1]
    }

    /// y feeds nothing back, so it is computed only when it is asked for.
    pub fn output(&self) -> f64 {
        let sum = match self.last_symbol {
            Some(symbol) => self
                .network
                .weights()
                .output_row(symbol)
                .iter()
                .map(|&source| self.previous.values()[source as usize])
                .sum(),
            None => self
                .state()
                .iter()
                .zip(&self.network.automaton().nfa.accepting)
                .filter(|&(_, &accepts)| accepts)
                .map(|(value, _)| value)
                .sum(),
        };
        self.network.activation.of(sum)
    }
}

impl Network {
    /// Reads a word, in memory that does not grow with it.
    pub fn run(&self, word: &[u32]) -> Result<Run> {
        self.check_run(word)?;
        let mut cursor = Cursor::new(self);
        cursor.read(word);
        let output = cursor.output();
        Ok(Run { accepted: output > 0.5, output, state: cursor.state().to_vec() })
    }

    /// y after each of many words. They are read in sorted order, so that the network reads a
    /// prefix that several share only once; the results are those of [`Network::run`] to the bit.
    pub fn run_many(&self, words: &[impl AsRef<[u32]>]) -> Result<Vec<f64>> {
        self.check_work(words.iter().map(|word| word.as_ref().len() + 1).sum())?;
        words.iter().try_for_each(|word| self.automaton().alphabet.check(word.as_ref()))?;
        let bits = self.weights().symbols.next_power_of_two().ilog2().max(1);
        let deepest = (u32::BITS / bits) as usize;
        // Each key is the first few symbols of a word, above the word's index.
        let prefix = |word: &[u32]| {
            (1..).zip(word).take(deepest).fold(0, |key, (place, &symbol)| {
                key | u64::from(symbol) << (u64::BITS - place * bits)
            })
        };
        let mut keys: Vec<u64> =
            (0..).zip(words).map(|(index, word)| prefix(word.as_ref()) | index).collect();
        keys.sort_unstable();
        let word_at = |rank: usize| {
            keys.get(rank).map_or(&[][..], |&key| words[key as u32 as usize].as_ref())
        };

        let (mut cursor, states) = (Cursor::new(self), self.units() - 1);
        let mut outputs = vec![cursor.output(); words.len()];
        // x after each prefix of the word at hand, as far as it shares them with the one before.
        let mut saved = cursor.state().to_vec();
        for rank in 0..keys.len() {
            let word = word_at(rank);
            // The last symbol is always read, as y needs the state before it.
            let Some((_, head)) = word.split_last() else { continue };
            let known = (saved.len() / states - 1).min(head.len());
            let shared = head
                .iter()
                .zip(word_at(rank + 1))
                .take(deepest)
                .take_while(|(a, b)| a == b)
                .count();
            cursor.state_mut().copy_from_slice(&saved[known * states..][..states]);
            saved.truncate((known.min(shared) + 1) * states);
            for symbol in word[known.min(shared)..shared].chunks(1) {
                cursor.read(symbol);
                saved.extend_from_slice(cursor.state());
            }
            cursor.read(&word[known.max(shared)..]);
            outputs[keys[rank] as u32 as usize] = cursor.output();
        }
        Ok(outputs)
    }

    /// Every unit at every step. For longer words, see [`Network::reading`].
    pub fn trace(&self, word: &[u32]) -> Result<Trace> {
        self.check_run(word)?;
        limits::TRACE_STEPS.check(word.len())?;
        limits::TABLE.check_wide((word.len() as u64 + 1) * self.units() as u64)?;
        let mut cursor = Cursor::new(self);
        let mut trace = Trace { outputs: vec![cursor.output()], states: cursor.state().to_vec() };
        trace.states.reserve_exact(word.len() * cursor.state().len());
        for symbol in word.chunks(1) {
            cursor.read(symbol);
            trace.outputs.push(cursor.output());
            trace.states.extend_from_slice(cursor.state());
        }
        Ok(trace)
    }

    /// The operations of one step on the dearest symbol.
    pub fn step_size(&self) -> usize {
        self.structure.step_size
    }

    fn check_work(&self, steps: usize) -> Result<()> {
        limits::RUN_WORK.check_wide(steps as u64 * self.step_size() as u64)
    }

    pub(super) fn check_run(&self, word: &[u32]) -> Result<()> {
        self.automaton().alphabet.check(word)?;
        self.check_work(word.len())
    }
}
