//! Identification of automata with a recurrent network, after Won and Park, "Identification of
//! Finite Automata Using Recurrent Neural Networks". `docs/learning.md` explains the method.
//!
//! ```
//! use neuromata::learn::{Learner, Options, Samples, Target};
//!
//! let automaton = neuromata::Automaton::from_regex("(10)*", None)?;
//! let target = Target::from_automaton(&automaton)?;
//! let mut learner = Learner::new(target.samples(1, 7)?, Options::default())?;
//! while !learner.step().done {}
//! let result = learner.result().expect("a machine");
//! assert!(result.proved && target.difference(&result.machine)?.is_none());
//! # Ok::<(), neuromata::Error>(())
//! ```

mod anchor;
mod evaluate;
mod fold;
mod learner;
mod merge;
mod objective;
mod regulate;
mod samples;
mod search;
mod summary;
mod target;
mod trainer;

pub use evaluate::{Comparison, Evaluation, Snapshot};
pub use learner::{Identified, Learner, Method, Options, Phase, Progress};
pub use samples::{Kind as LabelKind, Samples};
pub use summary::{Summary, SummaryRow};
pub use target::Target;

pub(crate) use samples::SamplesBuilder;
