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

mod automaton;
pub mod chart;
pub mod diagram;
mod encode;
mod error;
#[cfg(feature = "full")]
pub mod exercise;
#[cfg(feature = "full")]
pub mod experiment;
#[cfg(feature = "full")]
mod extract;
mod format;
pub mod gallery;
#[cfg(feature = "full")]
pub mod learn;
pub mod limits;
mod network;
mod notation;
mod point;
mod random;
mod sort;
mod syntax;
#[cfg(all(test, feature = "full"))]
mod typescript;
mod verify;
#[cfg(target_arch = "wasm32")]
pub mod wasm;

pub use automaton::{
    Alphabet, Automaton, Builder, Difference, EMPTY, Form, Move, State, Symbol, Transducer,
};
pub use error::{Error, ErrorKind, Place, Result};
pub use format::{Content, Edit, Format, OpenChoices, Parsed, Plus, RegexOptions};
pub use network::second_order::{
    Bounds, Reading, SIGMOID_ERROR, SecondOrder, Sigmoid, Standing, Window, bounds,
};
pub use network::{Answer, Architecture, Network, Run, Trace};
pub use notation::LAMBDA;
pub use point::Point;
pub use verify::{GainMap, GainSample, Verdict};
#[cfg(feature = "full")]
pub use {
    automaton::{FoolingPair, SmallestNfa, SubsetDfa},
    encode::Size,
    extract::{Agreement, Extraction, Portrait, Waypoint},
    format::{LoadOptions, NetworkFormat, Tensor, TestList, TestReport, TestResult, TestWord},
    network::first_order::{Entry, FirstOrder},
    network::{Description, stock::Activation},
    verify::{Budget, Failure, Reference, Tested},
};

/// Runs the manual's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
