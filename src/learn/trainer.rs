//! What the learner asks of a way to train, whatever the network.

use super::finish::Evidence;
use super::{Phase, Samples, Stage};
use crate::network::Kind;
use crate::{Form, Transducer};

/// The multiplications after which a step returns. That is about 4 ms in a browser, and leaves room
/// for the piece of work that was under way. Work is counted, not timed, so that a seed replays.
pub(super) const STEP_WORK: u64 = 20_000_000;

/// What a trainer is given.
pub(super) struct Task {
    pub samples: Samples,
    pub evidence: Evidence,
    pub form: Form,
    /// The state units, if the user has set them.
    pub units: Option<usize>,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Working,
    Finished,
    /// It has nothing good to offer, and another trainer should try.
    GaveUp,
}

/// How the network in training does at present.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Metrics {
    pub phase: Phase,
    /// Updates of the weights, in all networks so far.
    pub epoch: usize,
    pub restart: usize,
    pub labels: usize,
    pub mistakes: usize,
    pub output_cost: f64,
    pub penalty_cost: f64,
    pub penalty_weight: f32,
    /// The share of the budget for the search that is spent.
    pub spent: f64,
}

/// A machine, and the networks that it comes from.
#[derive(Clone)]
pub(super) struct Found {
    pub machine: Transducer,
    /// One network at each stage that it has been through, in order. There is at least one.
    pub networks: Vec<(Stage, Kind)>,
    /// Whether the last of them equals the machine on words of every length.
    pub proved: bool,
    /// Whether it comes from state merging, because no network found one as good.
    pub merged: bool,
}

pub(super) trait Trainer {
    /// Works for about [`STEP_WORK`].
    fn step(&mut self, task: &Task) -> Status;

    fn metrics(&self) -> Metrics;

    /// The network in training, or at the end the one that did best.
    fn network(&self) -> Kind;

    /// The best machine so far.
    fn machine(&self) -> Option<&Transducer>;

    /// The same with its networks, which are copied.
    fn found(&self) -> Option<Found>;
}
