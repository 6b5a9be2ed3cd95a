//! The second-order network as it reads. Nothing here consults the automaton's moves.

use super::SecondOrder;
use super::kernel::Track;
use crate::Symbol;
use crate::automaton::Signature;
use crate::network::{Answer, Recurrent};

pub(crate) struct Cursor<'a> {
    network: &'a SecondOrder,
    track: Track,
    last_symbol: Option<Symbol>,
    logit: [f64; 1],
}

impl<'a> Cursor<'a> {
    pub fn new(network: &'a SecondOrder) -> Cursor<'a> {
        let mut cursor = Cursor {
            network,
            track: network.structure.kernel.track(),
            last_symbol: None,
            logit: [0.0],
        };
        cursor.start();
        cursor
    }

    fn units_mut(&mut self) -> &mut [f64] {
        &mut self.track.state.values_mut()[..self.network.weights().states]
    }

    /// y feeds nothing back, so its sum is computed only when it is asked for.
    fn output_sum(&self) -> f64 {
        let track = &self.track;
        let Some(symbol) = self.last_symbol else {
            let units = track.state.values().iter().zip(&self.network.automaton().nfa.accepting);
            return units.filter(|&(_, &accepts)| accepts).map(|(value, _)| value).sum();
        };
        let sources = self.network.weights().output_row(symbol);
        sources.iter().map(|&source| track.previous.values()[source]).sum()
    }

    /// The output y.
    pub fn output(&self) -> f64 {
        self.network.activation.of(self.output_sum())
    }
}

impl Recurrent for Cursor<'_> {
    fn signature(&self) -> &Signature {
        self.network.signature()
    }

    fn step_size(&self) -> usize {
        self.network.step_size()
    }

    fn start(&mut self) {
        self.units_mut().fill(0.0);
        for &state in &self.network.automaton().nfa.start {
            self.units_mut()[state] = 1.0;
        }
        self.last_symbol = None;
    }

    fn step(&mut self, word: &[Symbol]) {
        let SecondOrder { structure, activation } = self.network;
        structure.kernel.read(activation, word, &mut self.track);
        self.last_symbol = word.last().copied().or(self.last_symbol);
    }

    fn logits(&mut self) -> &[f64] {
        let sum = self.output_sum();
        self.logit = [self.network.gain() * (sum - 0.5)];
        &self.logit
    }

    fn state(&mut self) -> &[f64] {
        self.units_mut()
    }

    fn set_state(&mut self, state: &[f64]) {
        self.units_mut().copy_from_slice(state);
    }

    fn answer(&mut self) -> Answer {
        Answer::of_acceptor(self.output())
    }

    #[cfg(feature = "full")]
    fn answers_side_by_side(&self, words: &[&[Symbol]]) -> Option<Vec<Answer>> {
        self.network.answers_side_by_side(words)
    }
}
