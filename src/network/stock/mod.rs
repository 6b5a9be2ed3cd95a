//! PyTorch's recurrent layers with a head, in f32. With x the layer's input and σ the logistic:
//!
//! ```text
//! Elman  h′ = tanh(Wx + Uh + b), or ReLU
//! GRU    r, z = σ(Wx + Uh + b)    n = tanh(Wx + b + r·(Uh + b′))    h′ = (1 − z)·n + z·h
//! LSTM   i, f, o = σ(Wx + Uh + b)    g = tanh(Wx + Uh + b)    c′ = f·c + i·g    h′ = o·tanh c′
//! ```

mod cursor;
mod matrix;

pub(crate) use matrix::{Linear, Matrix};

use crate::automaton::Signature;
use crate::error::quote;
use crate::{Architecture, Error, Result};
use cursor::Kernel;

/// What a unit applies to its sum, where weights alone do not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// The hyperbolic tangent.
    Tanh,
    /// max(0, z).
    Relu,
}

impl Activation {
    /// The name that [`FromStr`](std::str::FromStr) reads.
    pub fn name(self) -> &'static str {
        match self {
            Activation::Tanh => "tanh",
            Activation::Relu => "relu",
        }
    }
}

impl std::str::FromStr for Activation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Activation> {
        let unknown = || {
            Error::invalid(format!("{} is not an activation. Choose tanh or relu.", quote(name)))
        };
        [Activation::Tanh, Activation::Relu]
            .into_iter()
            .find(|known| known.name() == name)
            .ok_or_else(unknown)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell {
    Elman(Activation),
    /// ONNX's GRU can also reset first, so that n = tanh(Wx + b + U(r·h) + b′).
    Gru {
        resets_first: bool,
    },
    Lstm,
}

impl Cell {
    /// The sums that each unit has, in PyTorch's order.
    pub fn gates(self) -> usize {
        match self {
            Cell::Elman(_) => 1,
            Cell::Gru { .. } => 3,
            Cell::Lstm => 4,
        }
    }
}

/// The rows of both maps go gate by gate.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub cell: Cell,
    pub input: Linear,
    pub recurrent: Linear,
    /// h before any symbol, and then an LSTM's c.
    pub initial: Vec<f32>,
}

impl Layer {
    /// A layer that starts at 0.
    pub fn new(cell: Cell, input: Linear, recurrent: Linear) -> Layer {
        let width = recurrent.weights.columns * if cell == Cell::Lstm { 2 } else { 1 };
        Layer { cell, input, recurrent, initial: vec![0.0; width] }
    }

    pub fn units(&self) -> usize {
        self.recurrent.weights.columns
    }
}

/// The numbers of a network, whose shapes fit each other. Neither `layers` nor `head` is empty.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    /// A row for each input. Without it, the input is one-hot.
    pub embedding: Option<Matrix>,
    pub layers: Vec<Layer>,
    /// From the last layer's h to the logits.
    pub head: Vec<Linear>,
    /// Between the head's layers.
    pub head_activation: Activation,
}

impl Weights {
    /// The inputs that it can be given, whether or not they are symbols.
    pub fn rows(&self) -> usize {
        self.embedding.as_ref().map_or(self.layers[0].input.weights.columns, |table| table.rows)
    }

    pub fn outputs(&self) -> usize {
        self.head[self.head.len() - 1].bias.len()
    }

    /// The terms that one input adds to one sum of the first layer, without its bias.
    pub fn input_terms(&self, row: usize, sum: usize) -> impl Iterator<Item = f64> {
        let weights = self.layers[0].input.weights.row(sum);
        let (weights, values) = match &self.embedding {
            Some(table) => (weights, table.row(row)),
            None => (&weights[row..=row], &[1.0][..]),
        };
        weights.iter().zip(values).map(|(&weight, &value)| f64::from(weight) * f64::from(value))
    }
}

/// Which input is which.
#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    /// For each input, its symbol or a mark such as `<pad>`.
    pub names: Vec<String>,
    /// By symbol.
    pub rows: Vec<usize>,
    /// The input that is read before every word.
    pub start: Option<usize>,
}

/// `kernel` is a packed copy of `weights`, so those must not change once it is built.
#[derive(Debug)]
pub(crate) struct Stock {
    pub signature: Signature,
    pub weights: Weights,
    pub inputs: Inputs,
    kernel: Kernel,
}

impl Stock {
    pub fn new(signature: Signature, weights: Weights, inputs: Inputs) -> Stock {
        Stock { kernel: Kernel::new(&weights), signature, weights, inputs }
    }

    pub fn architecture(&self) -> Architecture {
        match self.weights.layers[0].cell {
            Cell::Elman(_) => Architecture::Rnn,
            Cell::Gru { .. } => Architecture::Gru,
            Cell::Lstm => Architecture::Lstm,
        }
    }

    pub fn units(&self) -> usize {
        let Weights { layers, head, .. } = &self.weights;
        layers.iter().map(Layer::units).chain(head.iter().map(|linear| linear.bias.len())).sum()
    }
}
