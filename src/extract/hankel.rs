//! Rows of the network's Hankel matrix: its outputs from one hidden state, on a fixed set of
//! suffixes. States with the same row are Nerode equivalent as far as those suffixes can tell.

use crate::automaton::{Signature, Tree, shortest_words};
use crate::network::{Recurrent, class_of};
use crate::{Form, Symbol};
use wide::f32x4;

/// With two symbols, these are all suffixes up to length 4.
const SUFFIXES: usize = 31;
/// An output counts this much less for each symbol that it lies ahead.
const DISCOUNT: f32 = 0.6;

/// A hidden state, and its clamped and discounted outputs on the shortest suffixes.
#[derive(Clone)]
pub(crate) struct HankelRow {
    pub state: Vec<f64>,
    /// The class on arriving here.
    pub output: Symbol,
    /// Padded with zeros to whole vectors. All rows from one oracle are equally long.
    entries: Vec<f32x4>,
}

impl HankelRow {
    /// The squared Euclidean distance.
    pub fn distance(&self, other: &HankelRow) -> f32 {
        let mut squares = f32x4::ZERO;
        for (&a, &b) in self.entries.iter().zip(&other.entries) {
            squares += (a - b) * (a - b);
        }
        squares.to_array().iter().sum()
    }
}

/// Asks a network for the rows of its hidden states.
pub(crate) struct HankelOracle<'n> {
    network: &'n mut dyn Recurrent,
    suffixes: Tree,
    /// Room for the state after each suffix.
    states: Vec<f64>,
    /// Multiplications spent.
    pub work: u64,
}

impl<'n> HankelOracle<'n> {
    /// The output of a Moore network has to follow from its state alone.
    pub fn new(network: &'n mut dyn Recurrent) -> HankelOracle<'n> {
        let symbols = network.signature().inputs.len();
        let suffixes = shortest_words(symbols, SUFFIXES.max(symbols + 1), u32::MAX);
        HankelOracle { network, suffixes, states: Vec::new(), work: 0 }
    }

    pub fn signature(&self) -> &Signature {
        self.network.signature()
    }

    pub fn start(&mut self) -> HankelRow {
        self.network.start();
        self.here()
    }

    pub fn successor(&mut self, from: &HankelRow, symbol: Symbol) -> HankelRow {
        self.network.set_state(&from.state);
        self.network.step(&[symbol]);
        self.here()
    }

    fn here(&mut self) -> HankelRow {
        let HankelOracle { network, suffixes, states, work } = self;
        *work += (suffixes.nodes.len() * network.step_size()) as u64;
        let state = network.state().to_vec();
        let output = class_of(network.logits());
        let mut entries = Vec::with_capacity(suffixes.nodes.len() + 3);
        states.clone_from(&state);
        // A Mealy network has no output for the empty suffix.
        let first = if network.signature().form == Form::Mealy { 1 } else { 0 };
        for node in &suffixes.nodes[first..] {
            if node.depth > 0 {
                network.set_state(&states[node.parent as usize * state.len()..][..state.len()]);
                network.step(&[node.symbol]);
                states.extend_from_slice(network.state());
            }
            let discount = (0..node.depth).fold(1.0, |discount, _| discount * DISCOUNT);
            let entry = |&logit: &f64| (logit as f32).clamp(-1.0, 1.0) * discount;
            entries.extend(network.logits().iter().map(entry));
        }
        entries.resize(entries.len().next_multiple_of(4), 0.0);
        let entries = entries.as_chunks().0.iter().copied().map(f32x4::from_array).collect();
        HankelRow { state, output, entries }
    }
}
