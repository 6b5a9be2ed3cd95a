//! Trains second-order networks with softmax rows, of one size after another. Each is rounded to a
//! machine and finished on the examples, and the machine with the shortest description is kept.

mod attempt;
mod batch;
mod descent;
mod gradient;
mod incumbent;
mod sizes;

pub(super) use sizes::MOST_UNITS;

use super::finish::{Fit, LocalSearch, Rpni, RpniStep};
use super::trainer::{Found, Metrics, STEP_WORK, Status, Task, Trainer};
use super::{Phase, Stage};
use crate::Transducer;
use crate::network::Kind;
use crate::network::softmax::Softmax;
use crate::random::Random;
use attempt::Attempt;
use batch::Pool;
use incumbent::{Incumbent, Moment};
use sizes::Sizes;
use std::sync::Arc;

/// The largest machine that the learner finds. It is a macro so that a static message can quote it.
macro_rules! state_limit {
    () => {
        200
    };
}

/// Finishing may split states until there are this many, unless the user has set the units.
const MOST_STATES: usize = state_limit!();
pub(super) const TOO_MANY_STATES_ADVICE: &str = concat!(
    "These labels are the target's own, so it is the machine that is wrong. ",
    "The learner finds machines of up to ",
    state_limit!(),
    " states."
);
/// The search gets this many multiplications for each label, and at most about 50 s in a browser.
const WORK_PER_LABEL: u64 = 120_000_000;
const MOST_WORK: u64 = 320_000_000_000;
/// Merging is tried once, when each size has had a network or the search is about to end.
const RESTARTS_BEFORE_MERGING: usize = 6;

/// How far the one run of RPNI has come.
enum Merge {
    Waiting,
    UnderWay(Rpni),
    /// Merging is greedy, and its machine gains from finishing too.
    Finishing(Box<LocalSearch>),
    Over,
}

pub(super) struct SoftmaxTrainer {
    pool: Pool,
    random: Random,
    sizes: Sizes,
    attempt: Attempt,
    restart: usize,
    epoch: usize,
    best: Option<Incumbent>,
    merge: Merge,
    budget: u64,
    /// Whether no more networks are needed. The run ends once merging is over too.
    is_settled: bool,
}

fn most_states(task: &Task) -> usize {
    task.units.unwrap_or(MOST_STATES)
}

fn next_attempt(
    task: &Task,
    sizes: &mut Sizes,
    best: Option<&Incumbent>,
    random: &mut Random,
) -> Attempt {
    let plan = sizes.next_plan(best.map(|best| &best.fit), most_states(task));
    Attempt::new(task, plan, random)
}

impl SoftmaxTrainer {
    pub fn new(task: &Task) -> SoftmaxTrainer {
        let mut random = Random::new(task.seed);
        let mut sizes = Sizes::new(task);
        SoftmaxTrainer {
            pool: Pool::new(&task.samples, task.form),
            attempt: next_attempt(task, &mut sizes, None, &mut random),
            random,
            sizes,
            restart: 1,
            epoch: 0,
            best: None,
            merge: Merge::Waiting,
            budget: MOST_WORK.min(WORK_PER_LABEL * task.samples.labels() as u64),
            is_settled: false,
        }
    }

    fn now(&self) -> Moment {
        Moment { restart: self.restart, work: self.sizes.work() }
    }

    fn is_out_of_time(&self) -> bool {
        self.sizes.work() >= self.budget
    }

    /// Keeps a machine if it is the best so far.
    fn consider(&mut self, fit: Fit, merged: bool, task: &Task) {
        if self.best.as_ref().is_some_and(|best| fit.score > best.fit.score) {
            return;
        }
        let network = match &self.best {
            Some(best) if merged => best.network.clone(),
            _ => Arc::new(self.attempt.network().clone()),
        };
        let is_convincing = fit.score.is_convincing();
        let rival = Incumbent::new(fit, network, merged, self.now(), &task.evidence);
        match &mut self.best {
            // A network that has come to the best machine is unlikely to leave it.
            Some(best) => {
                if best.challenge(rival) && is_convincing {
                    self.attempt.end();
                }
            }
            None => self.best = Some(rival),
        }
    }

    fn has_searched_enough(&self) -> bool {
        self.best.as_ref().is_some_and(|best| {
            let has_lasted = self.attempt.is_over() && best.has_lasted(self.now());
            let is_between_edits = !self.attempt.is_finishing();
            best.is_confirmed() || has_lasted || (self.is_out_of_time() && is_between_edits)
        })
    }

    fn is_time_to_merge(&self) -> bool {
        let has_waited = self.attempt.is_over() && self.restart >= RESTARTS_BEFORE_MERGING;
        let fits = self.best.as_ref().is_some_and(|best| best.fit.errors == 0);
        self.is_settled || (has_waited && !fits)
    }

    fn merged_further(mut rpni: Rpni, task: &Task) -> Merge {
        let mut spent = 0;
        while spent < STEP_WORK {
            match rpni.step(most_states(task)) {
                RpniStep::GoesOn(work) => spent += work,
                RpniStep::TooLarge => return Merge::Over,
                RpniStep::Done(table) => {
                    let fit = Fit::new(table, &task.evidence);
                    let local_search = LocalSearch::new(fit, most_states(task), &task.evidence);
                    return Merge::Finishing(Box::new(local_search));
                }
            }
        }
        Merge::UnderWay(rpni)
    }

    fn finished_further(&mut self, mut local_search: Box<LocalSearch>, task: &Task) -> Merge {
        if local_search.work_for(STEP_WORK, &task.evidence) {
            return Merge::Finishing(local_search);
        }
        self.consider(local_search.fit().trimmed(&task.evidence), true, task);
        Merge::Over
    }

    fn train(&mut self, task: &Task) {
        if self.attempt.is_over() {
            self.attempt =
                next_attempt(task, &mut self.sizes, self.best.as_ref(), &mut self.random);
            self.restart += 1;
        }
        let deadline = self.sizes.work() + STEP_WORK;
        let first_epoch = self.attempt.epochs();
        let last_epoch = first_epoch + self.attempt.most_epochs_per_step();
        while self.sizes.work() < deadline
            && self.attempt.epochs() < last_epoch
            && !self.attempt.is_over()
        {
            let is_out_of_time = self.is_out_of_time();
            let (finished, work) =
                self.attempt.advance(task, &mut self.pool, &mut self.random, is_out_of_time);
            self.sizes.charge(self.attempt.network().units(), work);
            if let Some(fit) = finished {
                self.consider(fit, false, task);
                break;
            }
        }
        self.epoch += self.attempt.epochs() - first_epoch;
    }
}

impl Trainer for SoftmaxTrainer {
    fn step(&mut self, task: &Task) -> Status {
        self.merge = match std::mem::replace(&mut self.merge, Merge::Over) {
            Merge::UnderWay(rpni) => Self::merged_further(rpni, task),
            Merge::Finishing(local_search) => self.finished_further(local_search, task),
            Merge::Waiting if self.is_time_to_merge() => {
                Rpni::new(&task.evidence).map_or(Merge::Over, Merge::UnderWay)
            }
            merge => {
                self.train(task);
                merge
            }
        };
        self.is_settled = self.has_searched_enough();
        if self.is_settled && matches!(self.merge, Merge::Over) {
            Status::Finished
        } else {
            Status::Working
        }
    }

    fn metrics(&self) -> Metrics {
        let score = self.attempt.score;
        let is_finishing = self.attempt.is_finishing() || self.attempt.is_over() || self.is_settled;
        Metrics {
            phase: if is_finishing { Phase::Finish } else { Phase::Fit },
            epoch: self.epoch,
            restart: self.restart,
            labels: score.labels,
            mistakes: score.mistakes,
            output_cost: score.cost,
            spent: (self.sizes.work() as f64 / self.budget as f64).min(1.0),
            ..Metrics::default()
        }
    }

    fn network(&self) -> Kind {
        Kind::Softmax(match &self.best {
            Some(best) if self.is_settled => best.network.clone(),
            _ => Arc::new(self.attempt.network().clone()),
        })
    }

    fn machine(&self) -> Option<&Transducer> {
        self.best.as_ref().map(|best| &best.machine)
    }

    fn found(&self) -> Option<Found> {
        let Incumbent { machine, network, merged, .. } = self.best.as_ref()?;
        let rounded =
            Softmax { first_output: network.first_output, ..Softmax::of_machine(machine) };
        Some(Found {
            machine: machine.clone(),
            proved: rounded.is_proved(machine),
            merged: *merged,
            networks: vec![
                (Stage::Fitted, Kind::Softmax(network.clone())),
                (Stage::Rounded, Kind::Softmax(Arc::new(rounded))),
            ],
        })
    }
}
