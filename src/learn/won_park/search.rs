//! Fits networks to the data, short words first and with restarts, and keeps the smallest machine
//! that can be extracted from any of them.

use super::objective::{Loss, Objective};
use super::optimizer::Optimizer;
use super::shape_with;
use crate::Transducer;
use crate::automaton::Tree;
use crate::extract::{HankelOracle, clustering};
use crate::learn::Samples;
use crate::learn::trainer::Task;
use crate::network::learned::WonParkRnn;
use crate::random::Random;

/// Extraction takes time in the square of the states, and follows every few epochs.
const MOST_STATES: usize = 100;
/// The symbols of all words that one network trains on. Extraction checks the rest.
const MOST_TRAINING_SYMBOLS: usize = 150_000;
/// For one restart after another. Some languages are found from a few short words, and others need
/// more words or units.
const CYCLE: [Start; 4] = [
    Start { units: 8, labels: 32 },
    Start { units: 8, labels: 128 },
    Start { units: 8, labels: 32 },
    Start { units: 12, labels: 256 },
];
/// Small weights make it costly to learn the labels by rote.
const WEIGHT_DECAY: f32 = 0.05;
/// A machine can show before its network fits, so extraction is tried every few epochs.
const EXTRACT_EVERY: usize = 3;
/// Some states are met twice before pruning and minimising merge them. So extraction may use twice
/// the states that are wanted, and this many more.
const SPARE_STATES: usize = 4;
/// With at most one mistake in this many labels, the network gets half as many labels again.
const LABELS_PER_MISTAKE: usize = 50;
/// A network is given up this many epochs after it fits, or after its cost last fell to this share.
const PATIENCE: usize = 15;
const IMPROVEMENT: f64 = 0.9;
/// A search that no other trainer follows.
const FULL: Effort = Effort { most_states: MOST_STATES, work: 150_000_000_000 };
/// One that has a successor leaves larger machines to it. It waits longer if the labels are
/// few and none can be wrong, as in the examples that a student starts with.
const BRIEF: Effort = Effort { most_states: 12, work: 3_000_000_000 };
const BRIEF_ON_EXACT_LABELS: Effort = Effort { most_states: 20, work: 9_000_000_000 };
const FEW_LABELS: usize = 1_000;
/// Spent on looking for a smaller machine, at least, unless a second network confirms the first.
const LEAST_WORK: u64 = 4_000_000_000;
/// The restarts that look for a smaller one. A machine too large for its labels probably has one.
const RESTARTS_IF_SUPPORTED: usize = 3;
const RESTARTS_IF_UNSUPPORTED: usize = 20;
/// This ends a search on examples so few that the budget of work would last very long.
const MOST_RESTARTS: usize = 300;

/// The state units of a network, and the labels that it begins with.
#[derive(Clone, Copy)]
struct Start {
    units: usize,
    labels: usize,
}

/// The limits of a whole search.
struct Effort {
    most_states: usize,
    /// In multiplications.
    work: u64,
}

/// A machine that fits all data, and the network that it came from.
pub(super) struct Best {
    pub machine: Transducer,
    pub rnn: WonParkRnn,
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
    best_cost: f64,
    improved_at: usize,
    /// The epoch in which it first gave every label of the curriculum.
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
        let Start { units, labels } = CYCLE[earlier_attempts % CYCLE.len()];
        let labels_in_use = labels.min(curriculum.len());
        let shape = shape_with(task.units.unwrap_or(units));
        let mut rnn = WonParkRnn::random(task.evidence.signature.clone(), shape, random);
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
            best_cost: f64::INFINITY,
            improved_at: 0,
            fitted_at: None,
            is_over: false,
        }
    }
}

/// The labelled nodes, shortest first, as far as one network can train on them.
fn curriculum(tree: &Tree) -> Vec<u32> {
    let mut nodes = Vec::new();
    let mut symbols = 0;
    for node in tree.labelled() {
        symbols += tree.nodes[node as usize].depth as usize;
        if symbols > MOST_TRAINING_SYMBOLS {
            break;
        }
        nodes.push(node);
    }
    nodes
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
        let mut random = Random::new(task.seed);
        let curriculum = curriculum(&task.samples.tree);
        let supported_states = task.samples.supported_states();
        let is_simple = task.samples.are_exact && task.samples.labels() <= FEW_LABELS;
        let effort = match (is_brief, is_simple) {
            (false, _) => FULL,
            (true, false) => BRIEF,
            (true, true) => BRIEF_ON_EXACT_LABELS,
        };
        Search {
            attempt: Attempt::new(task, &curriculum, 0, &mut random),
            random,
            curriculum,
            supported_states,
            most_states: task.samples.plausible_states().min(effort.most_states),
            restart: 1,
            epochs: 0,
            best: None,
            work: 0,
            budget: effort.work,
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
        let measured = &self.attempt.optimizer.current;
        let epoch = self.attempt.optimizer.epochs;
        let fits = measured.mistakes == 0;
        let nearly_fits = LABELS_PER_MISTAKE * measured.mistakes <= measured.labels;
        if measured.total < IMPROVEMENT * self.attempt.best_cost {
            self.attempt.best_cost = measured.total;
            self.attempt.improved_at = epoch;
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
            attempt.best_cost = f64::INFINITY;
            attempt.improved_at = epoch;
        } else if fits {
            attempt.fitted_at.get_or_insert(epoch);
        }
        let has_given_its_best = self.best.as_ref().is_some_and(|best| {
            best.restart == self.restart && 2 * best.machine.size() <= self.supported_states
        });
        let waited = epoch - attempt.fitted_at.unwrap_or(usize::MAX).min(attempt.improved_at);
        attempt.is_over = has_given_its_best || waited >= PATIENCE;
    }

    fn is_settled(&self) -> bool {
        let is_good_enough = |best: &Best| {
            let is_supported = best.machine.size() <= self.supported_states;
            let restarts =
                if is_supported { RESTARTS_IF_SUPPORTED } else { RESTARTS_IF_UNSUPPORTED };
            let has_tried_enough = self.restart >= best.restart + restarts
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
        let most_clusters = (2 * most_states + SPARE_STATES).min(MOST_STATES);
        let machine = clustering::farthest_first(&mut oracle, &samples.tree, most_clusters);
        self.work += oracle.work;
        let Some(machine) = machine.filter(|machine| machine.size() <= most_states) else { return };
        match &mut self.best {
            Some(best) if best.machine == machine => best.confirmed |= best.restart != self.restart,
            Some(best) if best.machine.size() == machine.size() => {}
            best => {
                *best = Some(Best {
                    machine,
                    rnn: rnn.clone(),
                    restart: self.restart,
                    confirmed: false,
                    work: self.work,
                });
            }
        }
    }
}
