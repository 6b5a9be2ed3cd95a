//! From an automaton to a network that is right on words of every length.

#[cfg(feature = "full")]
mod first_order;

#[cfg(feature = "full")]
pub use first_order::Size;

use crate::{Automaton, Result, SecondOrder, Sigmoid};

impl Automaton {
    /// The second-order network of this automaton, after its empty moves are removed. Without a
    /// gain it gets one at which it is right on words of every length.
    pub fn encode(&self, gain: Option<f64>, sigmoid: Sigmoid) -> Result<SecondOrder> {
        self.check_start()?;
        SecondOrder::of(self.without_empty_moves()?, gain, sigmoid)
    }
}
