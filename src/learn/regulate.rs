//! Makes the network that gave the machine stable: it finishes fitting, then meets the paper's
//! penalty by degrees, and if the proof still fails it is anchored.

use super::objective::{Loss, Objective};
use super::trainer::Trainer;
use super::{Phase, anchor};
use crate::Transducer;
use crate::automaton::Tree;
use crate::network::learned::Rnn;
use wide::f32x4;

const FITTING_STEPS: usize = 20;
const FITTING_NODES: usize = 3_000;
/// Multiplications that fitting and the penalty may each spend.
const PHASE_BUDGET: u64 = 2_000_000_000;
const FIRST_PENALTY: f32 = 1e-3;
const REGULATING_STEPS: usize = 24;
/// The penalty has a row for every unit at every prefix, so only the shortest examples take part.
const REGULATING_NODES: usize = 130;
const ANCHORING_STEPS: usize = 240;
/// Saturated units barely learn, so anchoring halves all weights this often.
const LOOSEN_EVERY: usize = 30;

pub(super) struct Regulation {
    pub trainer: Trainer,
    pub phase: Phase,
    /// The network as fitting left it.
    pub unregulated: Option<Rnn>,
    pub proved: bool,
    uses_penalty: bool,
    /// Within the present phase.
    steps: usize,
}

impl Regulation {
    /// A machine can often be extracted before its network has seen all the data. Fitting it
    /// first makes networks with and without the penalty fit for comparing.
    pub fn new(rnn: Rnn, data: &Tree, uses_penalty: bool) -> Regulation {
        let objective = Objective {
            tree: data.shortest(FITTING_NODES),
            loss: Loss::Hinge,
            decay: 0.01,
            penalty: 0.0,
            anchors: None,
        };
        Regulation {
            trainer: Trainer::new(rnn, objective),
            phase: Phase::Fit,
            unregulated: None,
            proved: false,
            uses_penalty,
            steps: 0,
        }
    }

    /// One iteration. Says whether there is more to do.
    pub fn step(&mut self, machine: &Transducer) -> bool {
        self.prepare_step(machine);
        self.steps += 1;
        self.trainer.step();
        let has_fitted = self.trainer.current.mistakes == 0
            || self.steps == FITTING_STEPS
            || self.trainer.work > PHASE_BUDGET;
        if self.phase == Phase::Fit && !has_fitted {
            return true;
        }
        self.unregulated.get_or_insert_with(|| self.trainer.rnn.clone());
        self.proved = self.trainer.rnn.is_quickly_proved(machine);
        self.uses_penalty
            && (self.phase == Phase::Fit || !self.proved)
            && self.steps < ANCHORING_STEPS
    }

    fn prepare_step(&mut self, machine: &Transducer) {
        match self.phase {
            Phase::Fit if self.unregulated.is_none() => {}
            Phase::Fit => self.begin(Phase::Regulate, |objective, _| Objective {
                tree: objective.tree.shortest(REGULATING_NODES),
                decay: 0.0,
                penalty: FIRST_PENALTY,
                ..objective.clone()
            }),
            Phase::Regulate
                if self.steps == REGULATING_STEPS || self.trainer.work > PHASE_BUDGET =>
            {
                self.begin(Phase::Anchor, |_, rnn| anchor::objective(rnn, machine))
            }
            Phase::Regulate => {
                // The weight reaches 1 when three quarters of the steps or of the budget are spent.
                let spent = (self.steps as f32 / REGULATING_STEPS as f32)
                    .max(self.trainer.work as f32 / PHASE_BUDGET as f32);
                self.trainer.change(|objective, _| {
                    objective.penalty = libm::powf(FIRST_PENALTY, (1.0 - spent / 0.75).max(0.0))
                });
            }
            Phase::Anchor if self.steps.is_multiple_of(LOOSEN_EVERY) => {
                self.trainer.change(|_, rnn| {
                    rnn.weights.iter_mut().for_each(|weights| *weights *= f32x4::HALF)
                })
            }
            // Every move is learned and the proof still fails, so the corners must hold more firmly.
            Phase::Anchor if self.trainer.current.output_cost < 0.05 => {
                self.trainer.change(|objective, _| {
                    objective.anchors.iter_mut().for_each(|anchors| anchors.margin += 0.5)
                });
            }
            Phase::Anchor => {}
        }
    }

    fn begin(&mut self, phase: Phase, next: impl FnOnce(&Objective, &Rnn) -> Objective) {
        (self.phase, self.steps, self.trainer.work) = (phase, 0, 0);
        self.trainer.change(|objective, rnn| *objective = next(objective, rnn));
    }
}
