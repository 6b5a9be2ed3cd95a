//! Makes the network that gave the machine stable: it finishes fitting, then meets the paper's
//! penalty by degrees, and if the proof still fails it is anchored.

use super::anchor;
use super::objective::{Loss, Measurement, Objective, Penalty};
use super::optimizer::Optimizer;
use crate::Transducer;
use crate::automaton::Tree;
use crate::learn::trainer::Metrics;
use crate::learn::{Phase, Stage};
use crate::network::learned::WonParkRnn;
use wide::f32x4;

/// The penalty waits this long at most for the network to fit every label.
const FITTING_EPOCHS: usize = 20;
/// An epoch takes time in proportion to the prefixes, so only the shortest are used.
const MOST_NODES: usize = 3_000;
/// Less than in the search, as saturating the units takes larger weights.
const WEIGHT_DECAY: f32 = 0.02;
/// Multiplications that fitting, and each rise of the penalty, may spend.
const PHASE_BUDGET: u64 = 2_000_000_000;
/// The penalty's weight rises from the first to the second. From 1 on it locks the units as they
/// are.
const FIRST_PENALTY: f32 = 0.002;
const LAST_PENALTY: f32 = 0.3;
const EPOCHS_PER_RISE: usize = 24;
/// The weight is at its top after this share of a rise, which leaves the network time to settle.
const RISING_SHARE: f32 = 0.75;
/// The penalty has a row for every unit at every prefix, and this many stand for them all.
const PENALTY_ROWS: usize = 96;
/// When a rise ends without a proof, the weights are shrunk and it rises again. That halves the
/// failures for machines of up to five states, and does little for larger ones.
const MOST_RISES: usize = 3;
const MOST_STATES_FOR_RISING_AGAIN: usize = 5;
/// Anchoring is the last resort, and after this long the network stays unproved.
const ANCHORING_EPOCHS: usize = 240;
/// Saturated units barely learn, so anchoring halves all weights this often.
const LOOSEN_EVERY: usize = 30;
/// Below this cost every move counts as learned, and the margin of the anchors grows by a step.
const ANCHORED_COST: f64 = 0.05;
const MARGIN_STEP: f32 = 0.5;

pub(super) struct Regulation {
    pub optimizer: Optimizer,
    pub phase: Phase,
    pub proved: bool,
    /// The network as each earlier phase left it.
    earlier: Vec<(Stage, WonParkRnn)>,
    uses_penalty: bool,
    /// Whether the optimizer is in the middle of an epoch.
    is_busy: bool,
    has_fitted: bool,
    rises: usize,
    /// Within the present phase, or rise of the penalty.
    epochs: usize,
    /// The examples, with no penalty.
    plain: Objective,
}

impl Regulation {
    /// A machine can often be extracted before its network has seen all the data. Fitting it
    /// first makes networks with and without the penalty fit for comparing.
    pub fn new(rnn: WonParkRnn, data: &Tree, uses_penalty: bool) -> Regulation {
        let tree = data.shortest(MOST_NODES);
        let plain = Objective {
            tree,
            loss: Loss::Hinge,
            decay: WEIGHT_DECAY,
            penalty: None,
            anchors: None,
        };
        Regulation {
            optimizer: Optimizer::new(rnn, plain.clone()),
            phase: Phase::Fit,
            proved: false,
            earlier: Vec::new(),
            uses_penalty,
            is_busy: false,
            has_fitted: false,
            rises: 0,
            epochs: 0,
            plain,
        }
    }

    /// The network at each stage so far.
    pub fn networks(&self) -> Vec<(Stage, &WonParkRnn)> {
        let earlier = self.earlier.iter().map(|(stage, rnn)| (*stage, rnn));
        earlier.chain([(self.stage(), &self.optimizer.rnn)]).collect()
    }

    /// Anchoring puts the states on their corners by hand, so its own cost says nothing of the
    /// network as it runs. That is measured on the examples, as before.
    pub fn metrics(&self) -> Metrics {
        let metrics = self.optimizer.metrics();
        if self.phase != Phase::Anchor {
            return metrics;
        }
        let mut measured = Measurement::default();
        self.plain.measure(&self.optimizer.rnn, &mut measured);
        let Measurement { labels, mistakes, output_cost, penalty_cost, .. } = measured;
        Metrics { labels, mistakes, output_cost, penalty_cost, ..metrics }
    }

    fn stage(&self) -> Stage {
        match self.phase {
            Phase::Regulate => Stage::Regulated,
            Phase::Anchor => Stage::Anchored,
            Phase::Fit | Phase::Finish => Stage::Fitted,
        }
    }

    /// An epoch, or a part of a long one. Says whether there is more to do.
    pub fn step(&mut self, machine: &Transducer) -> bool {
        if !self.is_busy && !self.prepare_epoch(machine) {
            return false;
        }
        self.is_busy = self.optimizer.step().is_none();
        if self.is_busy {
            return true;
        }
        self.epochs += 1;
        self.has_fitted |=
            self.optimizer.current.mistakes == 0 || self.share_spent(FITTING_EPOCHS) >= 1.0;
        if !self.has_fitted {
            return true;
        }
        self.proved = self.optimizer.rnn.is_quickly_proved(machine);
        self.uses_penalty
            && (self.phase == Phase::Fit || !self.proved)
            && self.epochs < ANCHORING_EPOCHS
    }

    /// Of so many epochs or of the budget, whichever is more.
    fn share_spent(&self, epochs: usize) -> f32 {
        (self.epochs as f32 / epochs as f32).max(self.optimizer.work as f32 / PHASE_BUDGET as f32)
    }

    /// Says whether there is anything left to try.
    fn prepare_epoch(&mut self, machine: &Transducer) -> bool {
        let may_rise_again =
            self.rises < MOST_RISES && machine.size() <= MOST_STATES_FOR_RISING_AGAIN;
        let has_enough_corners = machine.size() <= 1 << self.optimizer.rnn.shape.state;
        match self.phase {
            Phase::Fit if self.has_fitted => {
                self.begin(Phase::Regulate);
                self.begin_rise();
            }
            Phase::Regulate if self.share_spent(EPOCHS_PER_RISE) < 1.0 => self.raise_penalty(),
            Phase::Regulate if may_rise_again => {
                self.loosen();
                self.begin_rise();
            }
            Phase::Regulate if has_enough_corners => {
                self.begin(Phase::Anchor);
                self.optimizer
                    .change(|objective, rnn| *objective = anchor::objective(rnn, machine));
            }
            Phase::Regulate => return false,
            Phase::Anchor if self.epochs.is_multiple_of(LOOSEN_EVERY) => self.loosen(),
            // Every move is learned and the proof still fails, so the corners must hold more
            // firmly.
            Phase::Anchor if self.optimizer.current.output_cost < ANCHORED_COST => {
                self.optimizer.change(|objective, _| {
                    if let Some(anchors) = &mut objective.anchors {
                        anchors.margin += MARGIN_STEP;
                    }
                });
            }
            Phase::Fit | Phase::Anchor | Phase::Finish => {}
        }
        true
    }

    fn begin(&mut self, phase: Phase) {
        self.earlier.push((self.stage(), self.optimizer.rnn.clone()));
        self.phase = phase;
        self.epochs = 0;
    }

    fn begin_rise(&mut self) {
        self.epochs = 0;
        self.optimizer.work = 0;
        self.rises += 1;
        self.raise_penalty();
    }

    /// The weight rises geometrically.
    fn raise_penalty(&mut self) {
        let progress = (self.share_spent(EPOCHS_PER_RISE) / RISING_SHARE).min(1.0);
        let weight = FIRST_PENALTY * libm::powf(LAST_PENALTY / FIRST_PENALTY, progress);
        self.optimizer.change(|objective, _| {
            objective.penalty = Some(Penalty { weight, most_rows: PENALTY_ROWS })
        });
    }

    fn loosen(&mut self) {
        self.optimizer.change(|_, rnn| {
            for weights in &mut rnn.weights {
                *weights *= f32x4::HALF;
            }
        });
    }
}
