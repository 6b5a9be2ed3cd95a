//! Recurrent networks: one trait for all, and its kinds.
//!
//! | Kind | One step, from the state h on the symbol u |
//! | --- | --- |
//! | `second_order` | hᵢ′ = g(Σⱼ Wᵢⱼᵤ hⱼ + b), as Carrasco, Oncina and Forcada encode an NFA |
//! | `stock` | PyTorch's Elman, GRU and LSTM cells |
//! | `learned` | h′ = tanh(V tanh(W h + U u + a) + b), as Won and Park train it |
//! | `softmax` | h′ = h A[u], a second-order network whose weights can be trained |

mod any;
#[cfg(feature = "full")]
mod description;
#[cfg(feature = "full")]
pub(crate) mod first_order;
#[cfg(feature = "full")]
pub(crate) mod learned;
mod run;
mod run_many;
pub(crate) mod second_order;
#[cfg(feature = "full")]
pub(crate) mod softmax;
#[cfg(feature = "full")]
pub(crate) mod squash;
#[cfg(feature = "full")]
pub(crate) mod stock;

pub use any::{Architecture, Network};
#[cfg(feature = "full")]
pub use description::Description;
pub use run::{Answer, Run, Trace};

#[cfg(feature = "full")]
pub(crate) use any::Kind;
pub(crate) use run::{check_run, is_on};

use crate::Symbol;
use crate::automaton::Signature;

/// A network in the middle of a word. Running, tracing, extraction and the search for
/// counterexamples ask for nothing else.
pub(crate) trait Recurrent {
    /// What it reads and gives out.
    fn signature(&self) -> &Signature;

    /// Whether it has an output before any symbol. A Mealy network may not.
    fn answers_the_empty_word(&self) -> bool {
        true
    }

    /// The operations of one step, in which all budgets are counted.
    fn step_size(&self) -> usize;

    /// Goes back to the state before any symbol.
    fn start(&mut self);

    /// Reads on, one step for each symbol.
    fn step(&mut self, word: &[Symbol]);

    /// The output units' sums: a single one that is above 0 for class 1, or one for each class.
    fn logits(&mut self) -> &[f64];

    /// The hidden state.
    fn state(&mut self) -> &[f64];

    /// Jumps to a hidden state. An output that depends on the last symbol needs a step first.
    fn set_state(&mut self, state: &[f64]);

    /// The output, as a class and as a number from 0 to 1.
    fn answer(&mut self) -> Answer {
        let logits = self.logits();
        let label = class_of(logits);
        let shown = if logits.len() == 1 { Symbol::of_verdict(true) } else { label };
        Answer { label, output: probability(logits, shown) }
    }

    /// The answers for many words, if this kind of network has a quicker way to them than to read
    /// one word after another.
    fn answers_side_by_side(&self, _words: &[&[Symbol]]) -> Option<Vec<Answer>> {
        None
    }

    /// The class that comes with one step from a state.
    #[cfg(feature = "full")]
    fn step_from(&mut self, state: &[f64], symbol: Symbol) -> Symbol {
        self.set_state(state);
        self.step(&[symbol]);
        class_of(self.logits())
    }
}

/// The class that logits stand for. A tie goes to the first.
pub(crate) fn class_of<T: PartialOrd + Default>(logits: &[T]) -> Symbol {
    match logits {
        [logit] => Symbol::of_verdict(*logit > T::default()),
        _ => {
            let mut best = Symbol(0);
            for class in Symbol::all(logits.len()) {
                if logits[class] > logits[best] {
                    best = class;
                }
            }
            best
        }
    }
}

/// The probability that logits give to a class.
pub(crate) fn probability(logits: &[f64], class: Symbol) -> f64 {
    match logits {
        [logit] if class == Symbol::of_verdict(true) => crate::Sigmoid::Logistic.value(*logit),
        [logit] => crate::Sigmoid::Logistic.value(-logit),
        _ => 1.0 / logits.iter().map(|logit| libm::exp(logit - logits[class])).sum::<f64>(),
    }
}

/// Logits that stand for one of so many classes, for an output that does not depend on any symbol.
#[cfg(feature = "full")]
pub(crate) fn certain_logits(class: Symbol, classes: usize) -> Vec<f64> {
    /// The logistic function makes 0.95 of this.
    const CERTAIN: f64 = 3.0;
    let logit = |other| if other == class { CERTAIN } else { -CERTAIN };
    if classes == 2 {
        return vec![logit(Symbol::of_verdict(true))];
    }
    Symbol::all(classes).map(logit).collect()
}

/// How far the logits are on the side of a class. Below 0 they stand for another.
#[cfg(feature = "full")]
pub(crate) fn margin(logits: &[f64], class: Symbol) -> f64 {
    match logits {
        [logit] if class == Symbol::of_verdict(true) => *logit,
        [logit] => -logit,
        _ => {
            let rivals = Symbol::zip(logits).filter(|&(other, _)| other != class);
            logits[class] - rivals.map(|(_, &logit)| logit).fold(f64::MIN, f64::max)
        }
    }
}
