//! Describes a state vector by what the network goes on to do from it.

use crate::automaton::{Signature, Tree, shortest_words};
use crate::network::{Recurrent, class_of};
use crate::{Form, Symbol};
use wide::f32x4;

/// With two symbols, these are all suffixes up to length 4.
const SUFFIXES: usize = 31;
/// An output counts this much less for each symbol that it lies ahead.
const DISCOUNT: f32 = 0.6;

/// A state vector, and its clamped and discounted outputs on the shortest suffixes.
#[derive(Clone)]
pub(crate) struct HankelRow {
    pub state: Vec<f64>,
    /// The class on arriving here.
    pub output: Symbol,
    behaviour: Vec<f32x4>,
}

impl HankelRow {
    pub fn distance(&self, other: &HankelRow) -> f32 {
        let squares = self
            .behaviour
            .iter()
            .zip(&other.behaviour)
            .fold(f32x4::ZERO, |sum, (&a, &b)| sum + (a - b) * (a - b));
        squares.to_array().iter().sum()
    }
}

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
        let (state, output) = (network.state().to_vec(), class_of(network.logits()));
        let mut behaviour = Vec::with_capacity(suffixes.nodes.len() + 3);
        states.clone_from(&state);
        let is_mealy = network.signature().form == Form::Mealy;
        for node in &suffixes.nodes[usize::from(is_mealy)..] {
            if node.depth > 0 {
                network.set_state(&states[node.parent as usize * state.len()..][..state.len()]);
                network.step(&[node.symbol]);
                states.extend_from_slice(network.state());
            }
            let discount = (0..node.depth).fold(1.0, |discount, _| discount * DISCOUNT);
            behaviour.extend(
                network.logits().iter().map(|&sum| (sum as f32).clamp(-1.0, 1.0) * discount),
            );
        }
        behaviour.resize(behaviour.len().next_multiple_of(4), 0.0);
        HankelRow {
            state,
            output,
            behaviour: behaviour
                .as_chunks()
                .0
                .iter()
                .map(|&four| f32x4::from_array(four))
                .collect(),
        }
    }
}
