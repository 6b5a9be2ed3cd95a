//! The second-order network of Carrasco, Oncina and Forcada, "Efficient encodings of finite
//! automata in discrete-time recurrent neural networks".

mod activation;
pub(crate) mod bounds;
#[cfg(feature = "full")]
mod csv;
mod kernel;
#[cfg(feature = "full")]
mod onnx;
mod reading;
mod run;
mod sigmoid;
#[cfg(feature = "full")]
mod tensors;
mod verify;
mod weights;

pub use activation::SIGMOID_ERROR;
pub use bounds::{Bounds, bounds};
pub use reading::{Reading, Standing, Window};
pub use run::{Run, Trace};
pub use sigmoid::Sigmoid;
#[cfg(feature = "full")]
pub use verify::Failure;
pub use verify::{GainMap, GainSample, Verdict};

use crate::{Automaton, Error, Result};
use activation::Activation;
use kernel::Kernel;
use std::sync::Arc;
use weights::Weights;

/// Above every default gain, and far below where the arithmetic would overflow.
const MOST_GAIN: f64 = 1e8;

/// A recurrent network with one unit for each state of an automaton, and one output unit.
/// Clones and changes of gain share the weights.
#[derive(Clone, Debug)]
pub struct Network {
    structure: Arc<Structure>,
    activation: Activation,
}

/// All that does not depend on the gain or the sigmoid.
#[derive(Debug)]
struct Structure {
    automaton: Automaton,
    weights: Weights,
    kernel: Kernel,
    step_size: usize,
}

impl Automaton {
    /// The network of this automaton, after its empty moves are removed. Without a gain it gets
    /// one at which it is right on words of every length.
    pub fn encode(&self, gain: Option<f64>, sigmoid: Sigmoid) -> Result<Network> {
        self.check_start()?;
        let automaton = self.without_empty_moves()?;
        let weights = Weights::new(&automaton.nfa, automaton.alphabet.len());
        let kernel = Kernel::new(&weights);
        let step_size = kernel.step_size(weights.symbols);
        Network::new(Arc::new(Structure { automaton, weights, kernel, step_size }), gain, sigmoid)
    }
}

impl Network {
    fn new(structure: Arc<Structure>, gain: Option<f64>, sigmoid: Sigmoid) -> Result<Network> {
        let gain = gain.unwrap_or_else(|| bounds::default_gain(structure.weights.chi, sigmoid));
        if !(gain > 0.0 && gain <= MOST_GAIN) {
            return Err(Error::invalid(format!(
                "The gain must be above 0 and at most 10⁸, not {gain}."
            )));
        }
        Ok(Network { structure, activation: Activation::new(gain, sigmoid) })
    }

    /// The same weights with another gain or sigmoid.
    pub fn with(&self, gain: Option<f64>, sigmoid: Sigmoid) -> Result<Network> {
        Network::new(self.structure.clone(), gain, sigmoid)
    }

    /// The automaton that was encoded, which has no empty moves.
    pub fn automaton(&self) -> &Automaton {
        &self.structure.automaton
    }

    fn weights(&self) -> &Weights {
        &self.structure.weights
    }

    /// The state units and the output unit.
    pub fn units(&self) -> usize {
        self.weights().states + 1
    }

    /// χ: the most non-zero weights that one unit has on one symbol.
    pub fn chi(&self) -> usize {
        self.weights().chi
    }

    /// H: every non-zero weight is H, and every bias −H/2.
    pub fn gain(&self) -> f64 {
        self.activation.gain
    }

    /// The sigmoid of all units.
    pub fn sigmoid(&self) -> Sigmoid {
        self.activation.sigmoid
    }

    /// η(χ), and the bands at that gain.
    pub fn bounds(&self) -> Bounds {
        bounds::solve(self.chi() as f64, self.sigmoid())
    }

    /// The gain that [`Automaton::encode`] chooses by itself.
    pub fn default_gain(&self) -> f64 {
        bounds::default_gain(self.chi(), self.sigmoid())
    }

    /// The top of the low band at this gain. Below η there is none.
    pub fn eps0(&self) -> Option<f64> {
        bounds::low_fixed_point(self.chi() as f64, self.gain(), self.sigmoid())
    }

    /// The bottom of the high band at this gain. Below η(1) there is none.
    pub fn eps1(&self) -> Option<f64> {
        bounds::high_fixed_point(self.gain(), self.sigmoid())
    }

    /// The bands to measure units against at any gain: a band that has vanished stays where it
    /// last existed.
    pub fn bands(&self) -> [f64; 2] {
        [self.eps0().unwrap_or_else(|| self.bounds().eps0), self.eps1().unwrap_or(0.5)]
    }

    /// The non-zero weights on a symbol as sorted `[unit, source]`. The output unit comes last.
    pub fn nonzero_weights(&self, symbol: u32) -> Result<Vec<[u32; 2]>> {
        self.automaton().alphabet.check(&[symbol])?;
        Ok(self.weights().entries(symbol).collect())
    }

    /// The units whose fan-in on some symbol is χ.
    pub fn widest_units(&self) -> Vec<u32> {
        let mut units: Vec<u32> = self
            .weights()
            .fan_ins()
            .filter(|&(_, _, size)| size == self.chi().max(1))
            .map(|(_, unit, _)| unit)
            .collect();
        units.sort_unstable();
        units.dedup();
        units
    }
}
