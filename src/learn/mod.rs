//! Identification of automata with a recurrent network, after Won and Park, "Identification of
//! Finite Automata Using Recurrent Neural Networks". `docs/learning.md` explains its method, and
//! that of the second-order network which takes over where labels are wrong or machines large.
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

mod characteristic;
mod evaluate;
mod finish;
mod learner;
mod options;
mod samples;
mod snapshot;
mod softmax;
mod summary;
mod suspects;
mod target;
mod trainer;
mod won_park;

pub use evaluate::{Comparison, Curve, Evaluation};
pub use finish::Support;
pub use learner::{Identified, Learner, Progress};
pub use options::{Method, Options, Phase, Stage};
pub use samples::{LabelKind, Samples};
pub use snapshot::Snapshot;
pub use summary::{Summary, SummaryRow};
pub use suspects::Suspect;
pub use target::Target;

pub(crate) use characteristic::characteristic_words;
pub(crate) use learner::FEWEST_LABELS;
pub(crate) use samples::SamplesBuilder;
