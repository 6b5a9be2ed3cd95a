//! Fits networks to the data, short words first and with restarts, and keeps the smallest machine
//! that can be extracted from any of them. Work is counted in multiplications, not in time, so
//! that a seed replays.

use super::objective::{Loss, Objective};
use super::trainer::Trainer;
use super::{Samples, merge};
use crate::extract::Describer;
use crate::extract::sketch;
use crate::network::learned::{Rnn, Shape};
use crate::random::Random;
use crate::{Form, Transducer};

const MOST_STATES: usize = 100;
/// The symbols of all words that one network trains on. Extraction checks the rest.
const MOST_TRAINING_SYMBOLS: usize = 150_000;
/// State and hidden units, and the labels to begin with, for one restart after another.
const CYCLE: [(usize, usize, usize); 4] = [(8, 16, 32), (8, 16, 128), (8, 16, 32), (12, 24, 256)];
const WEIGHT_DECAY: f32 = 0.05;
const EXTRACT_EVERY: usize = 3;
/// A network is given up after this many steps without a tenth off its cost, or after fitting.
const PATIENCE: usize = 15;
/// Spent on looking for a smaller machine, at least, unless a second network confirms the first.
const LEAST_WORK: u64 = 4_000_000_000;
/// From here on, a search without a well-supported machine also tries merging.
const WORK_BEFORE_MERGING: u64 = 150_000_000_000;
const RESTARTS_BEFORE_MERGING: usize = 300;
const MOST_WORK: u64 = 300_000_000_000;
const MOST_RESTARTS: usize = 600;

/// How a machine is got from a network.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// From the network alone.
    Behaviour,
    /// By merging the prefix tree.
    Merging,
    /// By merging with backtracking.
    LeastMerging,
}

/// A machine that fits all data, and the network that it came from.
pub(super) struct Found {
    pub machine: Transducer,
    pub rnn: Rnn,
    pub restart: usize,
    /// Whether it came from merging the prefix tree, not from the network alone.
    pub merged: bool,
    /// Whether no smaller machine fits.
    is_least: bool,
    /// Whether a later restart came to the same machine.
    confirmed: bool,
    /// The work that had been spent when it was found.
    work: u64,
}

/// One network's training.
struct Attempt {
    trainer: Trainer,
    labels_in_use: usize,
    steps: usize,
    /// The cost to beat, and the step since which it has stood.
    record: (f64, usize),
    fitted_at: Option<usize>,
    is_over: bool,
}

pub(super) struct Search {
    form: Form,
    random: Random,
    /// The labelled nodes to train on, shortest first.
    curriculum: Vec<u32>,
    /// The most states that the data are enough to vouch for.
    pub supported_states: usize,
    attempt: Option<Attempt>,
    pub restart: usize,
    pub best: Option<Found>,
    /// Backtracking comes to the same size under any network, so it is tried once.
    has_backtracked: bool,
    work: u64,
}

impl Search {
    pub fn new(samples: &Samples, form: Form, seed: u64) -> Search {
        let mut curriculum = samples.tree.labelled();
        // Writing down q states takes about q·|Σ|·(log₂q + 2) bits, and the labels must hold as many.
        let bits = curriculum.len() as f64 * libm::log2(samples.outputs.len() as f64);
        let is_supported = |&states: &usize| {
            (states * samples.inputs.len()) as f64 * (libm::log2(states as f64) + 2.0) <= bits
        };
        let supported_states = (1..=MOST_STATES).take_while(is_supported).count();
        let mut symbols = 0;
        curriculum.retain(|&node| {
            symbols += samples.tree.nodes[node as usize].depth as usize;
            symbols <= MOST_TRAINING_SYMBOLS
        });
        Search {
            form,
            random: Random::new(seed),
            curriculum,
            supported_states,
            attempt: None,
            restart: 0,
            best: None,
            has_backtracked: false,
            work: 0,
        }
    }

    pub fn trainer(&self) -> Option<&Trainer> {
        self.attempt.as_ref().map(|attempt| &attempt.trainer)
    }

    /// One iteration. Says whether the search should go on.
    pub fn step(&mut self, samples: &Samples) -> bool {
        let mut attempt = self
            .attempt
            .take()
            .filter(|attempt| !attempt.is_over)
            .unwrap_or_else(|| self.next_attempt(samples));
        attempt.steps += 1;
        attempt.trainer.step();
        let measured = &attempt.trainer.current;
        if measured.total < 0.9 * attempt.record.0 {
            attempt.record = (measured.total, attempt.steps);
        }
        let nearly_fits = 50 * measured.mistakes <= measured.labels;
        if nearly_fits || attempt.steps.is_multiple_of(EXTRACT_EVERY) {
            self.extract(&attempt.trainer.rnn, samples, Source::Behaviour);
        }
        if nearly_fits && attempt.labels_in_use < self.curriculum.len() {
            attempt.labels_in_use = (attempt.labels_in_use * 3 / 2).min(self.curriculum.len());
            attempt.trainer.change(|objective, _| {
                objective.tree = samples.tree.restricted(&self.curriculum[..attempt.labels_in_use])
            });
            attempt.record = (f64::INFINITY, attempt.steps);
        } else if measured.mistakes == 0 {
            attempt.fitted_at.get_or_insert(attempt.steps);
        }
        self.work += std::mem::take(&mut attempt.trainer.work);

        let has_given_its_best = self.best.as_ref().is_some_and(|best| {
            best.restart == self.restart && 2 * best.machine.size() <= self.supported_states
        });
        let waited = attempt.steps - attempt.fitted_at.unwrap_or(usize::MAX).min(attempt.record.1);
        attempt.is_over = has_given_its_best || waited >= PATIENCE || self.work > MOST_WORK;
        if attempt.is_over && self.needs_merging() {
            self.extract(&attempt.trainer.rnn, samples, Source::Merging);
            if !std::mem::replace(&mut self.has_backtracked, true) {
                self.extract(&attempt.trainer.rnn, samples, Source::LeastMerging);
            }
        }
        let is_settled = self.is_settled(attempt.is_over);
        self.attempt = Some(attempt);
        !is_settled
    }

    fn needs_merging(&self) -> bool {
        self.best
            .as_ref()
            .is_none_or(|best| best.merged || best.machine.size() > self.supported_states)
            && (self.work > WORK_BEFORE_MERGING || self.restart > RESTARTS_BEFORE_MERGING)
    }

    fn is_settled(&self, between_attempts: bool) -> bool {
        let is_good_enough = |best: &Found| {
            let is_supported = best.machine.size() <= self.supported_states;
            let has_tried_enough = self.restart >= best.restart + if is_supported { 3 } else { 20 }
                && self.work > LEAST_WORK.max(2 * best.work);
            best.is_least
                || (best.confirmed && is_supported)
                || (between_attempts && has_tried_enough)
        };
        self.best.as_ref().is_some_and(is_good_enough)
            || (between_attempts && (self.work > MOST_WORK || self.restart >= MOST_RESTARTS))
    }

    fn next_attempt(&mut self, samples: &Samples) -> Attempt {
        let (state, hidden, labels) = CYCLE[self.restart % CYCLE.len()];
        let labels_in_use = labels.min(self.curriculum.len());
        self.restart += 1;
        let rnn =
            Rnn::random(samples.signature(self.form), Shape { state, hidden }, &mut self.random);
        let tree = samples.tree.restricted(&self.curriculum[..labels_in_use]);
        let objective =
            Objective { tree, loss: Loss::Hinge, decay: WEIGHT_DECAY, penalty: 0.0, anchors: None };
        let trainer = Trainer::new(rnn, objective);
        Attempt {
            trainer,
            labels_in_use,
            steps: 0,
            record: (f64::INFINITY, 0),
            fitted_at: None,
            is_over: false,
        }
    }

    fn extract(&mut self, rnn: &Rnn, samples: &Samples, source: Source) {
        let merged = source != Source::Behaviour;
        let unproven = if merged { MOST_STATES } else { self.supported_states.max(8) };
        let most_states =
            self.best.as_ref().map_or(unproven, |best| best.machine.size().min(unproven));
        let mut cursor = rnn.cursor();
        let mut describer = Describer::new(&mut cursor);
        let find = match source {
            Source::Behaviour => sketch::by_behaviour,
            Source::Merging => merge::by_merging,
            Source::LeastMerging => merge::least_by_merging,
        };
        // Some states are met twice before pruning and minimising merge them.
        let machine = find(&mut describer, &samples.tree, (2 * most_states + 4).min(MOST_STATES));
        self.work += describer.work;
        let Some(machine) = machine.filter(|machine| machine.size() <= most_states) else { return };
        match &mut self.best {
            Some(best) if best.machine == machine => best.confirmed |= best.restart != self.restart,
            Some(best) if best.machine.size() == machine.size() => {}
            best => {
                *best = Some(Found {
                    machine,
                    rnn: rnn.clone(),
                    restart: self.restart,
                    merged,
                    is_least: false,
                    confirmed: false,
                    work: self.work,
                })
            }
        }
        self.best.iter_mut().for_each(|best| best.is_least |= source == Source::LeastMerging);
    }
}
