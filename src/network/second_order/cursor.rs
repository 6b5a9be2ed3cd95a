//! The second-order network as it reads. Nothing here consults the automaton's moves.

use super::SecondOrder;
use super::kernel::Values;
use crate::Symbol;
use crate::automaton::Signature;
use crate::network::{Answer, Recurrent};

pub(crate) struct Cursor<'a> {
    network: &'a SecondOrder,
    state: Values,
    previous: Values,
    last_symbol: Option<Symbol>,
    logit: [f64; 1],
}

impl<'a> Cursor<'a> {
    pub fn new(network: &'a SecondOrder) -> Cursor<'a> {
        let zeros = || network.structure.kernel.zeros();
        let mut cursor =
            Cursor { network, state: zeros(), previous: zeros(), last_symbol: None, logit: [0.0] };
        cursor.start();
        cursor
    }

    fn units_mut(&mut self) -> &mut [f64] {
        &mut self.state.values_mut()[..self.network.units() - 1]
    }

    /// y feeds nothing back, so its sum is computed only when it is asked for.
    fn output_sum(&self) -> f64 {
        let Some(symbol) = self.last_symbol else {
            let units = self.state.values().iter().zip(&self.network.automaton().nfa.accepting);
            return units.filter(|&(_, &accepts)| accepts).map(|(value, _)| value).sum();
        };
        let sources = self.network.weights().output_row(symbol);
        sources.iter().map(|&source| self.previous.values()[source]).sum()
    }

    /// y.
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
        structure.kernel.read(activation, word, &mut self.state, &mut self.previous);
        self.last_symbol = word.last().copied().or(self.last_symbol);
    }

    fn logits(&mut self) -> &[f64] {
        self.logit = [self.network.gain() * (self.output_sum() - 0.5)];
        &self.logit
    }

    fn state(&mut self) -> &[f64] {
        self.units_mut()
    }

    fn set_state(&mut self, state: &[f64]) {
        self.units_mut().copy_from_slice(state);
    }

    fn answer(&mut self) -> Answer {
        let output = self.output();
        Answer { label: Symbol::of_verdict(output > 0.5), output }
    }
}
