//! Describes a state vector by what the network goes on to do from it.

use super::rnn::{BUFFER, Rnn};
use super::tree::{Tree, shortest_words};
use crate::Form;
use wide::f32x4;

/// With two symbols, these are all suffixes up to length 4.
const SUFFIXES: usize = 31;
/// An output counts this much less for each symbol that it lies ahead.
const DISCOUNT: f32 = 0.6;

/// A state vector, and its clamped and discounted outputs on the shortest suffixes.
#[derive(Clone)]
pub(super) struct Described {
    pub state: Vec<f32x4>,
    behaviour: Vec<f32x4>,
}

impl Described {
    pub fn distance(&self, other: &Described) -> f32 {
        let squares = self
            .behaviour
            .iter()
            .zip(&other.behaviour)
            .fold(f32x4::ZERO, |sum, (&a, &b)| sum + (a - b) * (a - b));
        squares.to_array().iter().sum()
    }
}

pub(super) struct Describer<'r> {
    pub rnn: &'r Rnn,
    suffixes: Tree,
    states: Vec<f32x4>,
    /// Multiplications spent.
    pub work: u64,
}

impl<'r> Describer<'r> {
    pub fn new(rnn: &'r Rnn) -> Describer<'r> {
        let suffixes =
            shortest_words(rnn.shape.symbols, SUFFIXES.max(rnn.shape.symbols + 1), u32::MAX);
        Describer {
            rnn,
            states: vec![f32x4::ZERO; suffixes.nodes.len() * rnn.width()],
            suffixes,
            work: 0,
        }
    }

    pub fn describe(&mut self, state: Vec<f32x4>) -> Described {
        let (rnn, width) = (self.rnn, self.rnn.width());
        self.work += (self.suffixes.nodes.len() * rnn.weights.len() * 24) as u64;
        let (mut buffers, mut behaviour) =
            ([BUFFER; 2], Vec::with_capacity(self.suffixes.nodes.len() + 3));
        self.states[..width].copy_from_slice(&state);
        for (index, node) in
            self.suffixes.nodes.iter().enumerate().skip(usize::from(rnn.shape.form == Form::Mealy))
        {
            let (earlier, later) = self.states.split_at_mut(index.max(1) * width);
            let (before, after) =
                (&earlier[node.parent as usize * width..][..width], &mut later[..width]);
            if index > 0 {
                rnn.step(before, node.symbol, &mut buffers[0], after);
            }
            let sums = rnn.output(
                [before, if index > 0 { after } else { before }],
                node.symbol,
                &mut buffers,
            );
            let discount = (0..node.depth).fold(1.0, |discount, _| discount * DISCOUNT);
            behaviour.extend(sums.iter().map(|sum| sum.clamp(-1.0, 1.0) * discount));
        }
        behaviour.resize(behaviour.len().next_multiple_of(4), 0.0);
        Described {
            state,
            behaviour: behaviour
                .as_chunks()
                .0
                .iter()
                .map(|&four| f32x4::from_array(four))
                .collect(),
        }
    }
}
