//! A learned network as it reads.

use super::{BUFFER, Buffer, WonParkRnn};
use crate::automaton::Signature;
use crate::network::squash::{narrow, scalars_mut, widen};
use crate::network::{Recurrent, certain_logits};
use crate::{Form, Symbol};
use wide::f32x4;

/// What a vector of four weights counts as, in multiplications. In layers this small, the
/// activations cost several times what the weights do.
const WORK_PER_VECTOR: usize = 24;

pub(crate) struct Cursor<'r> {
    rnn: &'r WonParkRnn,
    state: Vec<f32x4>,
    /// The state before the last symbol, which a Mealy network's output comes from.
    previous: Vec<f32x4>,
    last_symbol: Option<Symbol>,
    buffers: [Buffer; 2],
    /// Room for the state or the logits in f64, whichever was last asked for.
    shown: Vec<f64>,
}

impl WonParkRnn {
    pub fn cursor(&self) -> Cursor<'_> {
        let (state, previous) = (self.initial_state(), self.initial_state());
        Cursor {
            rnn: self,
            state,
            previous,
            last_symbol: None,
            buffers: [BUFFER; 2],
            shown: Vec::new(),
        }
    }
}

impl Recurrent for Cursor<'_> {
    fn signature(&self) -> &Signature {
        &self.rnn.signature
    }

    fn answers_the_empty_word(&self) -> bool {
        self.signature().form == Form::Moore || self.rnn.first_output.is_some()
    }

    fn step_size(&self) -> usize {
        WORK_PER_VECTOR * self.rnn.weights.len()
    }

    fn start(&mut self) {
        *self = self.rnn.cursor();
    }

    fn step(&mut self, word: &[Symbol]) {
        for &symbol in word {
            std::mem::swap(&mut self.state, &mut self.previous);
            self.rnn.step(&self.previous, symbol, &mut self.buffers[0], &mut self.state);
            self.last_symbol = Some(symbol);
        }
    }

    fn logits(&mut self) -> &[f64] {
        let WonParkRnn { signature, first_output, .. } = self.rnn;
        if signature.form == Form::Mealy && self.last_symbol.is_none() {
            self.shown = certain_logits(first_output.unwrap_or_default(), signature.outputs.len());
            return &self.shown;
        }
        let symbol = self.last_symbol.unwrap_or_default();
        let sums = self.rnn.output([&self.previous, &self.state], symbol, &mut self.buffers);
        self.shown.clear();
        widen(sums, &mut self.shown);
        &self.shown
    }

    fn state(&mut self) -> &[f64] {
        self.shown.clear();
        widen(self.rnn.state_units(&self.state), &mut self.shown);
        &self.shown
    }

    fn set_state(&mut self, state: &[f64]) {
        narrow(state, scalars_mut(&mut self.state));
    }
}
