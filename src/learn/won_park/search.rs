//! Fits networks to the data, short words first and with restarts, and keeps the smallest machine
//! that can be extracted from any of them.

use super::objective::{Loss, Objective};
use super::optimizer::Optimizer;
use super::shape_with;
use crate::Transducer;
use crate::extract::{HankelOracle, clustering};
use crate::learn::Samples;
use crate::learn::trainer::Task;
use crate::network::learned::Rnn;
use crate::random::Random;

const MOST_STATES: usize = 100;
/// The symbols of all words that one network trains on. Extraction checks the rest.
const MOST_TRAINING_SYMBOLS: usize = 150_000;
/// State units, and the labels to begin with, for one restart after another.
const CYCLE: [(usize, usize); 4] = [(8, 32), (8, 128), (8, 32), (12, 256)];
const WEIGHT_DECAY: f32 = 0.05;
const EXTRACT_EVERY: usize = 3;
/// A network is given up after this many epochs without a tenth off its cost, or after fitting.
const PATIENCE: usize = 15;
/// The states and multiplications of a whole search.
const FULL: (usize, u64) = (MOST_STATES, 150_000_000_000);
/// One that has a successor leaves larger machines to it. It waits longer if the labels are
/// few and none can be wrong, as in the examples that a student starts with.
const BRIEF: (usize, u64) = (12, 3_000_000_000);
const BRIEF_ON_EXACT_LABELS: (usize, u64) = (20, 9_000_000_000);
const FEW_LABELS: usize = 1_000;
/// Spent on looking for a smaller machine, at least, unless a second network confirms the first.
const LEAST_WORK: u64 = 4_000_000_000;
const MOST_RESTARTS: usize = 300;

/// A machine that fits all data, and the network that it came from.
pub(super) struct Best {
    pub machine: Transducer,
    pub rnn: Rnn,
    pub restart: usize,
    /// Whether a later restart came to the same machine.
    confirmed: bool,
    /// The work that had been spent when it was found.
    work: u64,
}

/// One network's training.
struct Attempt {
    optimizer: Optimizer,
    labels_in_use: usize,
    /// The cost to beat, and the epoch since which it has stood.
    record: (f64, usize),
    fitted_at: Option<usize>,
    is_over: bool,
}

impl Attempt {
    fn new(
        task: &Task,
        curriculum: &[u32],
        earlier_attempts: usize,
        random: &mut Random,
    ) -> Attempt {
        let (units, labels) = CYCLE[earlier_attempts % CYCLE.len()];
        let labels_in_use = labels.min(curriculum.len());
        let shape = shape_with(task.units.unwrap_or(units));
        let mut rnn = Rnn::random(task.evidence.signature.clone(), shape, random);
        rnn.first_output = task.samples.first_output(task.form);
        let tree = task.samples.tree.restricted(&curriculum[..labels_in_use]);
        let objective = Objective {
            tree,
            loss: Loss::Hinge,
            decay: WEIGHT_DECAY,
            penalty: None,
            anchors: None,
        };
        let optimizer = Optimizer::new(rnn, objective);
        Attempt {
            optimizer,
            labels_in_use,
            record: (f64::INFINITY, 0),
            fitted_at: None,
            is_over: false,
        }
    }
}

pub(super) struct Search {
    random: Random,
    /// The labelled nodes to train on, shortest first.
    curriculum: Vec<u32>,
    supported_states: usize,
    most_states: usize,
    attempt: Attempt,
    pub restart: usize,
    pub epochs: usize,
    pub best: Option<Best>,
    work: u64,
    budget: u64,
}

impl Search {
    pub fn new(task: &Task, is_brief: bool) -> Search {
        let (tree, mut random) = (&task.samples.tree, Random::new(task.seed));
        let (mut curriculum, mut symbols) = (tree.labelled(), 0);
        curriculum.retain(|&node| {
            symbols += tree.nodes[node as usize].depth as usize;
            symbols <= MOST_TRAINING_SYMBOLS
        });
        let supported_states = task.samples.supported_states();
        let is_simple = task.samples.are_exact && task.samples.labels() <= FEW_LABELS;
        let (ceiling, budget) = match (is_brief, is_simple) {
            (false, _) => FULL,
            (true, false) => BRIEF,
            (true, true) => BRIEF_ON_EXACT_LABELS,
        };
        Search {
            attempt: Attempt::new(task, &curriculum, 0, &mut random),
            random,
            curriculum,
            supported_states,
            most_states: task.samples.plausible_states().min(ceiling),
            restart: 1,
            epochs: 0,
            best: None,
            work: 0,
            budget,
        }
    }

    pub fn optimizer(&self) -> &Optimizer {
        &self.attempt.optimizer
    }

    /// The share of the budget that is spent.
    pub fn spent(&self) -> f64 {
        (self.work as f64 / self.budget as f64)
            .max(self.restart as f64 / MOST_RESTARTS as f64)
            .min(1.0)
    }

    /// An epoch, or a part of a long one. Says whether the search should go on.
    pub fn step(&mut self, task: &Task) -> bool {
        if self.attempt.is_over {
            self.attempt = Attempt::new(task, &self.curriculum, self.restart, &mut self.random);
            self.restart += 1;
        }
        let has_ended_epoch = self.attempt.optimizer.step().is_some();
        self.work += std::mem::take(&mut self.attempt.optimizer.work);
        if has_ended_epoch {
            self.epochs += 1;
            self.review_epoch(&task.samples);
        }
        !self.is_settled()
    }

    fn review_epoch(&mut self, samples: &Samples) {
        let (measured, epoch) = (&self.attempt.optimizer.current, self.attempt.optimizer.epochs);
        let (fits, nearly_fits) =
            (measured.mistakes == 0, 50 * measured.mistakes <= measured.labels);
        if measured.total < 0.9 * self.attempt.record.0 {
            self.attempt.record = (measured.total, epoch);
        }
        if nearly_fits || epoch.is_multiple_of(EXTRACT_EVERY) {
            self.extract(samples);
        }
        let attempt = &mut self.attempt;
        if nearly_fits && attempt.labels_in_use < self.curriculum.len() {
            attempt.labels_in_use = (attempt.labels_in_use * 3 / 2).min(self.curriculum.len());
            attempt.optimizer.change(|objective, _| {
                objective.tree = samples.tree.restricted(&self.curriculum[..attempt.labels_in_use])
            });
            attempt.record = (f64::INFINITY, epoch);
        } else if fits {
            attempt.fitted_at.get_or_insert(epoch);
        }
        let has_given_its_best = self.best.as_ref().is_some_and(|best| {
            best.restart == self.restart && 2 * best.machine.size() <= self.supported_states
        });
        let waited = epoch - attempt.fitted_at.unwrap_or(usize::MAX).min(attempt.record.1);
        attempt.is_over = has_given_its_best || waited >= PATIENCE;
    }

    fn is_settled(&self) -> bool {
        let is_good_enough = |best: &Best| {
            let is_supported = best.machine.size() <= self.supported_states;
            let has_tried_enough = self.restart >= best.restart + if is_supported { 3 } else { 20 }
                && self.work > LEAST_WORK.max(2 * best.work);
            (best.confirmed && is_supported) || (self.attempt.is_over && has_tried_enough)
        };
        self.best.as_ref().is_some_and(is_good_enough)
            || self.work > self.budget
            || (self.attempt.is_over && self.restart >= MOST_RESTARTS)
    }

    fn extract(&mut self, samples: &Samples) {
        let most_states = self.best.as_ref().map_or(self.most_states, |best| best.machine.size());
        let rnn = &self.attempt.optimizer.rnn;
        let mut cursor = rnn.cursor();
        let mut oracle = HankelOracle::new(&mut cursor);
        // Some states are met twice before pruning and minimising merge them.
        let machine = clustering::farthest_first(
            &mut oracle,
            &samples.tree,
            (2 * most_states + 4).min(MOST_STATES),
        );
        self.work += oracle.work;
        let Some(machine) = machine.filter(|machine| machine.size() <= most_states) else { return };
        match &mut self.best {
            Some(best) if best.machine == machine => best.confirmed |= best.restart != self.restart,
            Some(best) if best.machine.size() == machine.size() => {}
            best => {
                let (rnn, restart, work) = (rnn.clone(), self.restart, self.work);
                *best = Some(Best { machine, rnn, restart, confirmed: false, work });
            }
        }
    }
}
