//! The method as printed: one network, the full penalty from the start, and states read off the
//! signs.

use super::objective::{Loss, Objective, Penalty};
use super::optimizer::Optimizer;
use super::{kind_of, shape_with};
use crate::Transducer;
use crate::extract::quantization;
use crate::learn::Stage;
use crate::learn::trainer::{Found, Metrics, Status, Task, Trainer};
use crate::network::Kind;
use crate::network::learned::{Shape, WonParkRnn};
use crate::random::Random;

/// Training ends after this many epochs, or once the cost is negligible or has stopped falling.
const EPOCHS: usize = 100;
const NEGLIGIBLE_COST: f64 = 1e-3;
/// The penalty has a row per unit and prefix, so it gets only this many prefixes.
const MOST_NODES: usize = 2_000;
/// The size of the network, unless the user has set the units.
const SHAPE: Shape = Shape { state: 8, hidden: 12 };

pub(in crate::learn) struct PrintedTrainer {
    optimizer: Optimizer,
    machine: Option<Transducer>,
    proved: bool,
}

impl PrintedTrainer {
    pub fn new(task: &Task) -> PrintedTrainer {
        let shape = task.units.map_or(SHAPE, shape_with);
        let mut rnn =
            WonParkRnn::random(task.evidence.signature.clone(), shape, &mut Random::new(task.seed));
        rnn.first_output = task.samples.first_output(task.form);
        let tree = task.samples.tree.shortest(MOST_NODES);
        let penalty = Some(Penalty { weight: 1.0, most_rows: usize::MAX });
        let objective = Objective { tree, loss: Loss::Squared, decay: 0.0, penalty, anchors: None };
        PrintedTrainer { optimizer: Optimizer::new(rnn, objective), machine: None, proved: false }
    }
}

impl Trainer for PrintedTrainer {
    fn step(&mut self, _: &Task) -> Status {
        let Some(has_improved) = self.optimizer.step() else { return Status::Working };
        let Optimizer { rnn, epochs, current, .. } = &self.optimizer;
        if has_improved && *epochs < EPOCHS && current.total > NEGLIGIBLE_COST {
            return Status::Working;
        }
        let machine = quantization::by_signs(&mut rnn.cursor());
        self.proved = rnn.is_quickly_proved(&machine);
        self.machine = Some(machine);
        Status::Finished
    }

    fn metrics(&self) -> Metrics {
        Metrics {
            restart: 1,
            spent: self.optimizer.epochs as f64 / EPOCHS as f64,
            ..self.optimizer.metrics()
        }
    }

    fn network(&self) -> Kind {
        kind_of(&self.optimizer.rnn)
    }

    fn machine(&self) -> Option<&Transducer> {
        self.machine.as_ref()
    }

    fn found(&self) -> Option<Found> {
        let networks = vec![(Stage::Regulated, self.network())];
        Some(Found { machine: self.machine.clone()?, networks, proved: self.proved, merged: false })
    }
}
