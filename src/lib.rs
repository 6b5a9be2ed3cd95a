//! Finite automata as recurrent networks, and recurrent networks as finite automata.
//!
//! ```
//! use neuromata::{Automaton, Sigmoid, Verdict};
//!
//! let automaton = Automaton::from_regex("(a|b)*abb", None)?;
//! let network = automaton.encode(None, Sigmoid::Logistic)?;
//! assert_eq!(network.units(), 5);
//! assert!(network.run(&automaton.alphabet().read("babb")?)?.accepted);
//! assert_eq!(network.verify(), Verdict::Proved);
//! # Ok::<(), neuromata::Error>(())
//! ```

// Some helpers serve only the optional parts.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

mod automaton;
pub mod chart;
pub mod diagram;
mod error;
mod format;
pub mod gallery;
#[cfg(feature = "full")]
pub mod learn;
pub mod limits;
mod network;
mod notation;
mod random;
#[cfg(target_arch = "wasm32")]
pub mod wasm;

pub use automaton::{
    Alphabet, Automaton, Builder, Difference, EMPTY, Edit, Form, Move, Transducer,
};
pub use diagram::Point;
pub use error::{Error, ErrorKind, Place, Result};
pub use format::{Content, Format, OpenChoices, Parsed, Plus, RegexOptions};
#[cfg(feature = "full")]
pub use format::{TestList, TestReport, TestResult, TestWord};
#[cfg(feature = "full")]
pub use network::Failure;
pub use network::{
    Bounds, GainMap, GainSample, Network, Reading, Run, SIGMOID_ERROR, Sigmoid, Standing, Trace,
    Verdict, Window, bounds,
};
pub use notation::LAMBDA;

/// Runs the manual's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
