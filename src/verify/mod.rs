//! Whether a network is right on words of every length. `docs/mathematics.md` has the argument.
//!
//! `induction` drives every proof, with `bounds` for each kind of network, and `search` looks for
//! counterexamples in any kind. The encodings are special cases that need no DFA, and are faster.

#[cfg(feature = "full")]
mod bounds;
#[cfg(feature = "full")]
mod cover;
#[cfg(feature = "full")]
mod first_order;
mod induction;
#[cfg(feature = "full")]
mod reference;
#[cfg(feature = "full")]
mod schedule;
#[cfg(feature = "full")]
mod search;
mod second_order;
mod shorten;
#[cfg(feature = "full")]
mod vertices;

#[cfg(feature = "full")]
pub use second_order::{Failure, Tested};
pub use second_order::{GainMap, GainSample};
#[cfg(feature = "full")]
pub use {reference::Reference, schedule::Budget};

#[cfg(feature = "full")]
pub(crate) use cover::position;

use crate::Symbol;

/// What is known of a network on words of every length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It agrees with the automaton on every word, in exact arithmetic and with rounding.
    Proved,
    /// It misjudges this word.
    Refuted(Vec<Symbol>),
    /// Neither a proof nor a misjudged word was found within the budget.
    Unknown,
}
