//! Trains the network of Won and Park: it is fitted, its machine is extracted, and then their
//! penalty makes it stable.

mod anchor;
mod objective;
mod optimizer;
mod printed;
mod regulate;
mod search;

pub(super) use printed::PrintedTrainer;

use super::finish::{Fit, LocalSearch, Score, Table};
use super::trainer::{Found, Metrics, STEP_WORK, Status, Task, Trainer};
use super::{Method, Stage};
use crate::Transducer;
use crate::network::Kind;
use crate::network::learned::{Shape, WonParkRnn};
use regulate::Regulation;
use search::Search;
use std::sync::Arc;

/// Levenberg–Marquardt takes time in the cube of the weights.
pub(super) const MOST_UNITS: usize = 16;
/// This network is slow on many labels, symbols or states, so it goes first only up to these sizes.
const SUITABLE_LABELS: usize = 2_000;
const SUITABLE_PREFIXES: usize = 10_000;
const SUITABLE_SYMBOLS: usize = 4;
/// The hidden layers that train well and quickly.
const FEWEST_HIDDEN: usize = 12;
const MOST_HIDDEN: usize = 24;

/// Whether to try this network first. It has to fit every label, so no two may conflict.
pub(super) fn suits(task: &Task) -> bool {
    let samples = &task.samples;
    samples.labels() <= SUITABLE_LABELS
        && samples.tree.nodes.len() <= SUITABLE_PREFIXES
        && samples.inputs.len().max(samples.outputs.len()) <= SUITABLE_SYMBOLS
        && task.units.is_none_or(|units| units <= MOST_UNITS)
        && !task.evidence.has_conflicts()
}

/// The layer before the state has twice its units, within limits.
fn shape_with(units: usize) -> Shape {
    Shape {
        state: units,
        hidden: (2 * units).next_multiple_of(4).clamp(FEWEST_HIDDEN, MOST_HIDDEN),
    }
}

fn kind_of(rnn: &WonParkRnn) -> Kind {
    Kind::Learned(Arc::new(rnn.clone()))
}

enum Work {
    Searching,
    /// Looking for a shorter description than the machine's, which would show it to be fitting
    /// noise.
    CheckingForNoise(Box<LocalSearch>, Score),
    Regulating(Box<Regulation>),
}

pub(super) struct WonParkTrainer {
    search: Search,
    work: Work,
    method: Method,
    /// Whether another trainer takes over if this one gives up, so that it should do so early.
    has_successor: bool,
}

impl WonParkTrainer {
    pub fn new(task: &Task, method: Method, has_successor: bool) -> WonParkTrainer {
        WonParkTrainer {
            search: Search::new(task, has_successor),
            work: Work::Searching,
            method,
            has_successor,
        }
    }

    fn begin_regulating(&mut self, task: &Task) -> Status {
        let Some(best) = &self.search.best else { return Status::GaveUp };
        let uses_penalty = self.method == Method::Default;
        let regulation = Regulation::new(best.rnn.clone(), &task.samples.tree, uses_penalty);
        self.work = Work::Regulating(Box::new(regulation));
        Status::Working
    }

    fn optimizer(&self) -> &optimizer::Optimizer {
        match &self.work {
            Work::Searching | Work::CheckingForNoise(..) => self.search.optimizer(),
            Work::Regulating(regulation) => &regulation.optimizer,
        }
    }
}

impl Trainer for WonParkTrainer {
    fn step(&mut self, task: &Task) -> Status {
        match &mut self.work {
            Work::Searching => {
                if self.search.step(task) {
                    return Status::Working;
                }
                if self.has_successor
                    && let Some(machine) = self.machine()
                {
                    let fit = Fit::new(Table::of_machine(machine), &task.evidence);
                    let (states, score) = (fit.size(), fit.score);
                    let local_search = LocalSearch::new(fit, states, &task.evidence);
                    self.work = Work::CheckingForNoise(Box::new(local_search), score);
                    return Status::Working;
                }
                self.begin_regulating(task)
            }
            Work::CheckingForNoise(local_search, score) => {
                let goes_on = local_search.work_for(STEP_WORK, &task.evidence);
                if local_search.fit().score < *score {
                    Status::GaveUp
                } else if goes_on {
                    Status::Working
                } else {
                    self.begin_regulating(task)
                }
            }
            Work::Regulating(regulation) => match &self.search.best {
                Some(best) if regulation.step(&best.machine) => Status::Working,
                _ => Status::Finished,
            },
        }
    }

    fn metrics(&self) -> Metrics {
        let Search { restart, epochs, best, .. } = &self.search;
        let metrics = match (&self.work, best) {
            (Work::Regulating(regulation), Some(best)) => Metrics {
                phase: regulation.phase,
                restart: best.restart,
                epoch: epochs + regulation.optimizer.epochs,
                ..regulation.metrics()
            },
            _ => Metrics { restart: *restart, epoch: *epochs, ..self.search.optimizer().metrics() },
        };
        Metrics { spent: self.search.spent(), ..metrics }
    }

    fn network(&self) -> Kind {
        kind_of(&self.optimizer().rnn)
    }

    fn machine(&self) -> Option<&Transducer> {
        self.search.best.as_ref().map(|best| &best.machine)
    }

    fn found(&self) -> Option<Found> {
        let best = self.search.best.as_ref()?;
        let (networks, proved) = match &self.work {
            Work::Regulating(regulation) => (regulation.networks(), regulation.proved),
            _ => (vec![(Stage::Fitted, &best.rnn)], false),
        };
        let networks = networks.into_iter().map(|(stage, rnn)| (stage, kind_of(rnn))).collect();
        Some(Found { machine: best.machine.clone(), networks, proved, merged: false })
    }
}
