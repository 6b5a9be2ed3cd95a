//! The second-order network of Carrasco, Oncina and Forcada, "Efficient encodings of finite
//! automata in discrete-time recurrent neural networks".

mod activation;
pub(crate) mod bounds;
mod cursor;
mod kernel;
mod reading;
#[cfg(feature = "full")]
mod side_by_side;
mod sigmoid;
mod weights;

pub use activation::SIGMOID_ERROR;
pub use bounds::{Bounds, bounds};
pub use reading::{Reading, Standing, Window};
pub use sigmoid::Sigmoid;

pub(crate) use cursor::Cursor;

use super::run_many::run_many;
use super::{Run, Trace, run};
use crate::automaton::Signature;
use crate::sort::sort;
use crate::{Automaton, Error, Result, Symbol};
use activation::Activation;
use kernel::Kernel;
use std::sync::Arc;
use weights::Weights;

/// Above every default gain, and far below where the arithmetic would overflow.
const MOST_GAIN: f64 = 1e8;

/// A recurrent network with one unit for each state of an automaton, and one output unit.
/// Clones and changes of gain share the weights. `into()` makes a [`Network`](crate::Network) of
/// it.
#[derive(Clone, Debug)]
pub struct SecondOrder {
    structure: Arc<Structure>,
    pub(crate) activation: Activation,
}

/// All that does not depend on the gain or the sigmoid.
#[derive(Debug)]
struct Structure {
    automaton: Automaton,
    signature: Signature,
    weights: Weights,
    kernel: Kernel,
    step_size: usize,
}

impl Structure {
    /// The most values in one sum. Before any symbol, the output adds up the start states.
    fn fan_in(&self) -> usize {
        self.weights.chi.max(self.automaton.nfa.start.len())
    }
}

pub(crate) fn check_gain(gain: f64) -> Result<()> {
    if gain > 0.0 && gain <= MOST_GAIN {
        return Ok(());
    }
    Err(Error::invalid(format!("The gain must be above 0 and at most 10⁸, not {gain}.")))
}

impl SecondOrder {
    /// The network of an automaton that has a start state and no empty moves.
    pub(crate) fn of(
        automaton: Automaton,
        gain: Option<f64>,
        sigmoid: Sigmoid,
    ) -> Result<SecondOrder> {
        let weights = Weights::new(&automaton.nfa, automaton.alphabet.len());
        let kernel = Kernel::new(&weights);
        let step_size = kernel.step_size(weights.symbols);
        let signature = Signature::of_acceptor(automaton.alphabet.clone());
        SecondOrder::new(
            Arc::new(Structure { automaton, signature, weights, kernel, step_size }),
            gain,
            sigmoid,
        )
    }

    fn new(structure: Arc<Structure>, gain: Option<f64>, sigmoid: Sigmoid) -> Result<SecondOrder> {
        let gain = gain.unwrap_or_else(|| bounds::default_gain(structure.weights.chi, sigmoid));
        check_gain(gain)?;
        let activation = Activation::new(gain, sigmoid, structure.fan_in());
        Ok(SecondOrder { structure, activation })
    }

    /// The same weights with another gain or sigmoid.
    pub fn with(&self, gain: Option<f64>, sigmoid: Sigmoid) -> Result<SecondOrder> {
        SecondOrder::new(self.structure.clone(), gain, sigmoid)
    }

    /// The same at a gain that is known to be in range.
    pub(crate) fn at(&self, gain: f64) -> SecondOrder {
        SecondOrder {
            structure: self.structure.clone(),
            activation: Activation::new(gain, self.sigmoid(), self.structure.fan_in()),
        }
    }

    /// Reads a word, in memory that does not grow with it.
    pub fn run(&self, word: &[Symbol]) -> Result<Run> {
        run::run(&mut Cursor::new(self), word)
    }

    /// y after each of many words, the same to the bit as [`SecondOrder::run`] gives.
    pub fn run_many(&self, words: &[impl AsRef<[Symbol]>]) -> Result<Vec<f64>> {
        let words: Vec<&[Symbol]> = words.iter().map(AsRef::as_ref).collect();
        let answers = run_many(&mut Cursor::new(self), &words)?;
        Ok(answers.iter().map(|answer| answer.output).collect())
    }

    /// Every unit at every step. For longer words, see [`SecondOrder::reading`].
    pub fn trace(&self, word: &[Symbol]) -> Result<Trace> {
        run::trace(&mut Cursor::new(self), word)
    }

    /// The operations of one step on the symbol that needs the most.
    pub fn step_size(&self) -> usize {
        self.structure.step_size
    }

    pub(crate) fn signature(&self) -> &Signature {
        &self.structure.signature
    }

    /// The lowest and highest gain worth showing: from far too low to more than enough.
    pub fn gain_range(&self) -> [f64; 2] {
        [
            (0.5 * bounds::solve(1.0, self.sigmoid()).eta).floor().max(1.0),
            (1.3 * self.default_gain()).ceil(),
        ]
    }

    /// The automaton that was encoded, which has no empty moves.
    pub fn automaton(&self) -> &Automaton {
        &self.structure.automaton
    }

    pub(crate) fn weights(&self) -> &Weights {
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
    pub fn nonzero_weights(&self, symbol: Symbol) -> Result<Vec<[u32; 2]>> {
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
        sort(&mut units);
        units.dedup();
        units
    }
}
