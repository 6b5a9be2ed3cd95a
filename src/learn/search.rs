//! Fits networks to the data, short words first and with restarts, and keeps the smallest machine
//! that can be extracted from any of them.

use super::machine::Machine;
use super::objective::{Loss, Objective};
use super::rnn::{Rnn, Shape};
use super::trainer::Trainer;
use super::{Samples, extract};
use crate::Form;
use crate::random::Random;

pub(super) fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

const MOST_STATES: usize = 100;
/// The symbols of all words that one network trains on. Extraction checks the rest.
const MOST_TRAINING_SYMBOLS: usize = 150_000;

/// A machine that fits all data, and the network that it came from.
pub(super) struct Found {
    pub machine: Machine,
    pub rnn: Rnn,
    pub restart: usize,
    /// Whether a later restart came to the same machine.
    pub confirmed: bool,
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
            work: 0,
        }
    }

    pub fn trainer(&self) -> Option<&Trainer> {
        self.attempt.as_ref().map(|attempt| &attempt.trainer)
    }

    /// One iteration. Says whether the search should go on.
    pub fn step(&mut self, samples: &Samples) -> bool {
        let mut attempt = match self.attempt.take() {
            Some(attempt) if !self.is_over(&attempt) => attempt,
            _ => self.next_attempt(samples),
        };
        attempt.steps += 1;
        attempt.trainer.step();
        let measured = &attempt.trainer.current;
        if measured.total < knob("DROP", 0.9) * attempt.record.0 {
            attempt.record = (measured.total, attempt.steps);
        }
        let nearly_fits = measured.mistakes as f64 <= knob("FIT", 0.02) * measured.labels as f64;
        if nearly_fits || attempt.steps.is_multiple_of(knob("EVERY", 3.0) as usize) {
            self.extract(&attempt.trainer.rnn, samples);
        }
        if nearly_fits && attempt.labels_in_use < self.curriculum.len() {
            attempt.labels_in_use = ((attempt.labels_in_use as f64 * knob("GROW", 1.5)) as usize)
                .min(self.curriculum.len());
            attempt.trainer.change(|objective, _| {
                objective.tree = samples.tree.restricted(&self.curriculum[..attempt.labels_in_use])
            });
            attempt.record = (f64::INFINITY, attempt.steps);
        } else if measured.mistakes == 0 {
            attempt.fitted_at.get_or_insert(attempt.steps);
        }
        self.work += std::mem::take(&mut attempt.trainer.work);
        let is_over = self.is_over(&attempt);
        self.attempt = Some(attempt);
        !self.is_settled(is_over)
    }

    fn is_over(&self, attempt: &Attempt) -> bool {
        let has_given_its_best = self.best.as_ref().is_some_and(|best| {
            best.restart == self.restart && 2 * best.machine.states <= self.supported_states
        });
        has_given_its_best
            || attempt.steps - attempt.record.1 >= knob("PAT", 15.0) as usize
            || attempt
                .fitted_at
                .is_some_and(|step| attempt.steps - step >= knob("AFTER", 15.0) as usize)
    }

    fn is_settled(&self, between_attempts: bool) -> bool {
        let out_of_budget =
            self.work as f64 > knob("BUDGET", 3e11) || (between_attempts && self.restart >= 2000);
        out_of_budget
            || self.best.as_ref().is_some_and(|best| {
                let is_supported = best.machine.states <= self.supported_states;
                let has_tried_enough = self.restart
                    >= best.restart + if is_supported { 3 } else { 20 }
                    && self.work > (2 * best.work).max(knob("MINW", 4e9) as u64);
                (best.confirmed && is_supported) || (between_attempts && has_tried_enough)
            })
    }

    fn next_attempt(&mut self, samples: &Samples) -> Attempt {
        let big = (knob("BS", 12.0) as usize, knob("BH", 24.0) as usize);
        let (state, hidden) = if self.restart >= knob("BIGFROM", 3.0) as usize
            && self.restart % knob("BIGEVERY", 4.0) as usize == 3 % knob("BIGEVERY", 4.0) as usize
        {
            big
        } else {
            (knob("SS", 8.0) as usize, knob("SH", 16.0) as usize)
        };
        let labels_in_use = self.curriculum.len().min(if self.restart.is_multiple_of(2) {
            knob("L0", 32.0)
        } else {
            knob("L1", 256.0)
        } as usize);
        self.restart += 1;
        let shape = Shape {
            form: self.form,
            symbols: samples.inputs.len(),
            classes: samples.outputs.len(),
            state,
            hidden,
        };
        let tree = samples.tree.restricted(&self.curriculum[..labels_in_use]);
        let objective = Objective {
            tree,
            loss: Loss::Hinge,
            decay: knob("DECAY", 0.03) as f32,
            penalty: 0.0,
            anchors: None,
        };
        Attempt {
            trainer: Trainer::new(Rnn::random(shape, &mut self.random), objective),
            labels_in_use,
            steps: 0,
            record: (f64::INFINITY, 0),
            fitted_at: None,
        }
    }

    fn extract(&mut self, rnn: &Rnn, samples: &Samples) {
        // Extraction meets some states twice before minimising merges them.
        let most_states =
            self.best.as_ref().map_or(self.supported_states.max(8), |best| best.machine.states);
        let (machine, work) =
            extract::by_behaviour(rnn, &samples.tree, (2 * most_states + 4).min(MOST_STATES));
        self.work += work;
        let Some(machine) = machine.filter(|machine| machine.states <= most_states) else { return };
        match &mut self.best {
            Some(best) if best.machine == machine => best.confirmed |= best.restart != self.restart,
            Some(best) if best.machine.states == machine.states => {}
            best => {
                *best = Some(Found {
                    machine,
                    rnn: rnn.clone(),
                    restart: self.restart,
                    confirmed: false,
                    work: self.work,
                })
            }
        }
    }
}
