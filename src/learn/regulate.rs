//! Makes a network that fits stable: the paper's penalty, brought in by degrees, and if the
//! proof still fails, anchoring.

use super::extract::signs;
use super::layer::scalars;
use super::machine::Machine;
use super::objective::{Loss, Objective};
use super::rnn::{Activity, BUFFER, Rnn, class_of};
use super::search::knob;
use super::trainer::Trainer;
use super::tree::Tree;
use super::{anchor, proof};
use wide::f32x4;

const FIRST_PENALTY: f32 = 1e-3;
const PENALTY_GROWTH: f32 = 1.5;
const R_S: usize = 26;
const ANCHORING_STEPS: usize = 240;
/// Saturated units barely learn, so anchoring halves all weights this often.
const LOOSEN_EVERY: usize = 30;
/// Penalty rows are many, so only a few examples of each move take part.
const EXAMPLES_PER_MOVE: usize = 3;
const SHORTEST_EXAMPLES: usize = 31;
const MOST_NODES: usize = 1500;

pub(super) struct Regulation {
    pub trainer: Trainer,
    pub anchored: bool,
    pub proved: bool,
    steps: usize,
}

impl Regulation {
    pub fn new(rnn: Rnn, machine: &Machine, data: &Tree) -> Regulation {
        let objective = Objective {
            tree: data.restricted(&[]),
            loss: Loss::Hinge,
            decay: knob("RD", 1e-3) as f32,
            penalty: knob("FP", 1e-3) as f32,
            anchors: None,
        };
        Regulation {
            trainer: Trainer::new(rnn, objective),
            anchored: false,
            proved: false,
            steps: 0,
        }
    }

    /// One iteration. Says whether there is more to do.
    pub fn step(&mut self, machine: &Machine, data: &Tree) -> bool {
        self.steps += 1;
        if self.steps == (knob("RS", 26.0) as usize) + 1 {
            self.anchored = true;
            self.trainer.change(|objective, rnn| *objective = anchor::objective(rnn, machine));
        } else if !self.anchored {
            self.trainer.change(|objective, rnn| {
                objective.tree = telling_examples(rnn, data, knob("MN", 150.0) as usize)
            });
            self.trainer.change(|objective, _| {
                objective.penalty =
                    (objective.penalty * knob("PG", 1.5) as f32).min(knob("PM", 1.0) as f32)
            });
        } else if (self.steps - (knob("RS", 26.0) as usize)).is_multiple_of(LOOSEN_EVERY) {
            self.trainer.change(|_, rnn| {
                rnn.weights.iter_mut().for_each(|weights| *weights *= f32x4::HALF)
            });
        }
        if self.anchored && self.trainer.current.output_cost < 0.05 {
            // Every move is learned and the proof still fails, so the corners must hold more firmly.
            self.trainer.change(|objective, _| {
                objective.anchors.iter_mut().for_each(|anchors| anchors.margin += 0.5)
            });
        }
        self.trainer.step();
        self.proved = proof::proves(&self.trainer.rnn, machine);
        !self.proved && self.steps < (knob("RS", 26.0) as usize) + ANCHORING_STEPS
    }
}

/// Penalty rows are many, so each iteration takes only the examples that show something new: a
/// mistake, or a move from a pattern of signs that no shorter example has made.
fn telling_examples(rnn: &Rnn, data: &Tree, most_nodes: usize) -> Tree {
    let (mut activity, mut buffers) = (Activity::default(), [BUFFER; 2]);
    rnn.read(data, &mut activity);
    let mut seen = hashbrown::HashSet::new();
    let (mut mistakes, mut news) = (Vec::new(), Vec::new());
    for index in data.labelled() {
        let node = data.nodes[index as usize];
        if node.label
            != Some(class_of(rnn.output_at(data, &activity, index as usize, &mut buffers)))
        {
            mistakes.push(index);
        } else if seen.insert((signs(scalars(activity.state(node.parent as usize))), node.symbol))
            || node.depth < 2
        {
            news.push(index);
        }
    }
    mistakes.truncate(knob("MIS", 8.0) as usize);
    let mut tree = data.restricted(&[mistakes, news].concat());
    tree.nodes.truncate(most_nodes);
    tree
}
