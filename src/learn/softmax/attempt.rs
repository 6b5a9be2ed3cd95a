//! One network, from random weights to the end of its training.
//!
//! Training goes in cycles. After each, all logits are shrunk: the rows spread out again and forget
//! what they had learned by rote, while what many words agree on grows back at once. At the end of
//! some cycles the network is rounded to a machine, which is finished on the examples.

use super::batch::Pool;
use super::descent::Descent;
use super::gradient::BatchScore;
use crate::learn::finish::{Fit, LocalSearch, Table};
use crate::learn::trainer::Task;
use crate::network::softmax::Softmax;
use crate::random::Random;
use std::ops::RangeInclusive;

/// A larger network sits on a plateau for longer before its units part ways.
const CYCLE_EPOCHS_PER_UNIT: usize = 2;
const CYCLE_EPOCHS: RangeInclusive<usize> = 48..=160;
/// At 0.15 a cycle keeps too little of the one before, and at 0.5 it forgets too little.
const SHRINKING: f32 = 0.3;
/// Finishing costs about two cycles, so it follows cycles 1, 2, 4, 8, …, and any that ends with
/// this share of the lowest cost so far.
const BREAKTHROUGH: f64 = 0.95;
/// The cost at the end of a cycle is a mean over this many batches.
const MEASURED_EPOCHS: usize = 16;
/// A batch has up to this many words, or as many as have this many prefixes and suffixes.
const BATCH_WORDS: usize = 1_024;
const BATCH_NODES: usize = 1_500;
/// One step would otherwise be all of a small network's training, with nothing to watch.
const LEAST_STEPS_PER_CYCLE: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub units: usize,
    pub cycles: usize,
    pub most_states: usize,
}

pub(super) struct Attempt {
    plan: Plan,
    descent: Descent,
    /// On the latest batch.
    pub score: BatchScore,
    cycles_done: usize,
    /// The cost at the end of this cycle so far, and the lowest at which the network was rounded.
    closing_cost: f64,
    lowest_cost: f64,
    /// Present while a rounded machine is being finished. Training waits until that is over.
    local_search: Option<LocalSearch>,
}

impl Attempt {
    pub fn new(task: &Task, plan: Plan, random: &mut Random) -> Attempt {
        let mut descent = Descent::new(task.evidence.signature.clone(), plan.units, random);
        descent.network.first_output = task.samples.first_output(task.form);
        Attempt {
            plan,
            descent,
            score: BatchScore::default(),
            cycles_done: 0,
            closing_cost: 0.0,
            lowest_cost: f64::INFINITY,
            local_search: None,
        }
    }

    pub fn network(&self) -> &Softmax {
        &self.descent.network
    }

    pub fn epochs(&self) -> usize {
        self.descent.steps
    }

    fn cycle_epochs(&self) -> usize {
        (CYCLE_EPOCHS_PER_UNIT * self.plan.units).clamp(*CYCLE_EPOCHS.start(), *CYCLE_EPOCHS.end())
    }

    pub fn most_epochs_per_step(&self) -> usize {
        self.cycle_epochs() / LEAST_STEPS_PER_CYCLE
    }

    pub fn is_finishing(&self) -> bool {
        self.local_search.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.cycles_done >= self.plan.cycles && !self.is_finishing()
    }

    pub fn end(&mut self) {
        self.plan.cycles = self.cycles_done;
    }

    /// One epoch or one edit. Gives the machine if that has finished one, and the multiplications
    /// spent. When time is up, the machine is handed over as it stands.
    pub fn advance(
        &mut self,
        task: &Task,
        pool: &mut Pool,
        random: &mut Random,
        is_out_of_time: bool,
    ) -> (Option<Fit>, u64) {
        match &mut self.local_search {
            Some(local_search) => {
                if !is_out_of_time && let Some(work) = local_search.step(&task.evidence) {
                    return (None, work);
                }
                let fit = local_search.fit().trimmed(&task.evidence);
                self.local_search = None;
                (Some(fit), 0)
            }
            None if is_out_of_time => {
                self.round(task);
                (None, 0)
            }
            None => (None, self.train(task, pool, random)),
        }
    }

    fn train(&mut self, task: &Task, pool: &mut Pool, random: &mut Random) -> u64 {
        let left = self.cycle_epochs() - self.epochs() % self.cycle_epochs();
        if left == self.cycle_epochs() && self.cycles_done > 0 {
            self.descent.shrink(SHRINKING);
        }
        let (score, work) = self.descent.step(&pool.draw(BATCH_WORDS, BATCH_NODES, random));
        self.score = score;
        if left <= MEASURED_EPOCHS {
            self.closing_cost += score.cost / MEASURED_EPOCHS as f64;
        }
        if left == 1 {
            self.cycles_done += 1;
            let cost = std::mem::take(&mut self.closing_cost);
            if self.cycles_done.is_power_of_two() || cost < BREAKTHROUGH * self.lowest_cost {
                self.lowest_cost = self.lowest_cost.min(cost);
                self.round(task);
            }
        }
        work
    }

    fn round(&mut self, task: &Task) {
        let fit = Fit::new(Table::of_network(self.network()), &task.evidence);
        self.local_search = Some(LocalSearch::new(fit, self.plan.most_states, &task.evidence));
    }
}
