//! Searches and proofs in turn, the cheap ones first, until one gives a verdict.

use super::Verdict;
use super::bounds::Bounded;
use super::cover::{self, Precision};
use super::search::{Falsifier, Search};
use crate::network::Kind;
use crate::network::learned::WonParkRnn;
use crate::{Network, Symbol, Transducer};

/// The operations that a job may spend, where one is about a multiplication in f32. Counting work,
/// not time, keeps verdicts the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u64);

impl Default for Budget {
    fn default() -> Budget {
        Budget(30_000_000_000)
    }
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Refute(Search),
    Prove(Precision),
}

const fn breadth(cell_size: f64) -> Stage {
    Stage::Refute(Search::Breadth { cell_size })
}

const PUMP: Stage = Stage::Refute(Search::Pump);

const fn beam(width: usize, cell_size: f64) -> Stage {
    Stage::Refute(Search::Beam { width, cell_size })
}

const fn boxes(radius: f64, depth: usize) -> Stage {
    Stage::Prove(Precision { radius, depth })
}

/// Each stage, and the most that it may spend in thousandths of the budget. The searches have a
/// quarter of it between them. A proof that is too coarse fails early, and leaves the rest to the
/// next.
const STAGES: [(Stage, u64); 23] = [
    (breadth(0.1), 1),
    (boxes(0.5, 0), 2),
    (PUMP, 3),
    (beam(8, 0.01), 3),
    (breadth(0.05), 6),
    (boxes(0.2, 0), 12),
    (beam(64, 0.01), 12),
    (PUMP, 12),
    (beam(16, 0.0005), 12),
    (breadth(0.01), 12),
    (boxes(0.4, 2), 500),
    (boxes(0.28, 2), 700),
    (boxes(0.2, 3), 700),
    (boxes(0.14, 3), 700),
    (boxes(0.1, 3), 700),
    (boxes(0.07, 4), 700),
    (boxes(0.05, 6), 700),
    (boxes(0.03, 12), 700),
    (boxes(0.015, 16), 700),
    (boxes(0.007, 20), 700),
    (beam(256, 0.0005), 70),
    (PUMP, 50),
    (breadth(0.002), 50),
];

/// The thousandths of the budget that all proofs have between them.
const PROOFS_SHARE: u64 = 750;
/// The stages up to here take no more than a few hundredths of the budget.
const QUICK_STAGES: usize = 5;

impl Budget {
    fn thousandths(self, share: u64) -> u64 {
        self.0 / 1000 * share
    }
}

impl Network {
    fn bounds(&self) -> Option<&dyn Bounded> {
        match &self.kind {
            Kind::SecondOrder(_) | Kind::Softmax(_) => None,
            Kind::FirstOrder(network) => Some(&network.stock),
            Kind::Stock(stock) => Some(&**stock),
            Kind::Learned(rnn) => Some(&**rnn),
        }
    }

    /// Goes through the stages, with a machine as for [`Network::verdict_against`].
    pub(super) fn search_and_prove(&self, machine: &Transducer, budget: Budget) -> Verdict {
        if let Kind::Softmax(network) = &self.kind
            && network.is_proved(machine)
        {
            return Verdict::Proved;
        }
        let mut cursor = self.cursor();
        let mut falsifier = Falsifier::new(&mut *cursor, machine);
        let mut left_for_proofs = budget.thousandths(PROOFS_SHARE);
        for (stage, share) in STAGES {
            match (stage, self.bounds()) {
                (Stage::Refute(search), _) => {
                    if let Some(word) = falsifier.run(search, budget.thousandths(share)) {
                        return Verdict::Refuted(falsifier.shortest_like(word));
                    }
                }
                (Stage::Prove(precision), Some(bounds)) if falsifier.narrow_miss.is_none() => {
                    let allowed = budget.thousandths(share).min(left_for_proofs);
                    let attempt = cover::attempt(bounds, machine, precision, allowed);
                    if attempt.is_proved {
                        return Verdict::Proved;
                    }
                    left_for_proofs -= attempt.work.min(allowed);
                }
                (Stage::Prove(_), _) => {}
            }
        }
        falsifier.narrow_miss.map_or(Verdict::Unknown, Verdict::Refuted)
    }

    /// A counterexample that the first, short searches find, and the operations that they took.
    pub(crate) fn quick_counterexample(
        &self,
        machine: &Transducer,
        budget: Budget,
    ) -> (Option<Vec<Symbol>>, u64) {
        let mut cursor = self.cursor();
        let mut falsifier = Falsifier::new(&mut *cursor, machine);
        let word = STAGES[..QUICK_STAGES].iter().find_map(|&(stage, share)| match stage {
            Stage::Refute(search) => falsifier.run(search, budget.thousandths(share)),
            Stage::Prove(_) => None,
        });
        (word, falsifier.work)
    }
}

impl WonParkRnn {
    /// The cheapest proof, which training can afford after every step. It is enough for units that
    /// the penalty has driven into corners.
    pub(crate) fn is_quickly_proved(&self, machine: &Transducer) -> bool {
        const BUDGET_PER_MOVE: u64 = 50_000_000;
        let budget = BUDGET_PER_MOVE * machine.graph.moves().len() as u64;
        cover::attempt(self, machine, Precision { radius: 0.5, depth: 0 }, budget).is_proved
    }
}
