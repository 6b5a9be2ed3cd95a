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

    pub fn restart(&mut self) {
        let state = self.state_mut();
        state.fill(0.0);
        let start = &self.network.automaton().nfa.start;
        start.iter().for_each(|&unit| self.state_mut()[unit as usize] = 1.0);
        self.last_symbol = None;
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

    /// y after each of many words.
    pub fn run_many(&self, words: &[impl AsRef<[u32]>]) -> Result<Vec<f64>> {
        self.check_work(words.iter().map(|word| word.as_ref().len() + 1).sum())?;
        let mut cursor = Cursor::new(self);
        let output = |word: &[u32]| {
            self.automaton().alphabet.check(word)?;
            cursor.restart();
            cursor.read(word);
            Ok(cursor.output())
        };
        words.iter().map(AsRef::as_ref).map(output).collect()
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
