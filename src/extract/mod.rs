//! From a network to the machine that it behaves like. Only the network is asked what a state does.
//!
//! | Method | Serves |
//! | --- | --- |
//! | `lstar` | any network: L*, with the network answering the queries |
//! | `clustering` | a network in training: hidden states are clustered by their `hankel` rows |
//! | `quantization` | Won and Park's method as printed: each pattern of signs is a state |

mod agreement;
pub(crate) mod clustering;
mod hankel;
mod lstar;
mod portrait;
pub(crate) mod quantization;
mod validation;

pub use agreement::Agreement;
pub use portrait::{Portrait, Waypoint};

pub(crate) use agreement::accuracy_by_length;
pub(crate) use hankel::HankelOracle;

use crate::verify::{Budget, Verdict};
use crate::{Automaton, Network, Transducer};
use lstar::ObservationTable;
use validation::ValidationSet;

/// The budget is divided by these for the parts of an extraction, so that most of the time is left
/// for the verdict. The parts are following ordinary words, refining by counterexamples, and
/// proving the machine that comes of those.
const ORDINARY_DIVISOR: u64 = 20;
const COUNTEREXAMPLE_DIVISOR: u64 = 10;
const SECOND_PROOF_DIVISOR: u64 = 4;

/// The machine that a network follows, and what is known about it.
#[derive(Clone, Debug)]
pub struct Extraction {
    /// The minimal machine, with the network's classes as outputs.
    pub machine: Transducer,
    /// The same as a minimal DFA, if the network is an acceptor.
    pub automaton: Option<Automaton>,
    /// Whether the network follows it on every word.
    pub verdict: Verdict,
}

impl Network {
    /// The small machine that the network follows on ordinary words, and then the proof that it
    /// always does, or the shortest word found on which they part.
    pub fn extract(&self) -> Extraction {
        self.extract_within(Budget::default(), &mut |_| {})
    }

    /// The same within about so many operations. `first_guess` hears of the machine before the
    /// long search for a verdict begins.
    pub fn extract_within(
        &self,
        Budget(budget): Budget,
        first_guess: &mut dyn FnMut(&Extraction),
    ) -> Extraction {
        let mut cursor = self.cursor();
        let words = ValidationSet::new(&mut *cursor, budget / ORDINARY_DIVISOR);
        let mut table = ObservationTable::new(&mut *cursor, budget / ORDINARY_DIVISOR);
        let guess = self.extraction(words.best_machine(&mut table), Verdict::Unknown);
        first_guess(&guess);
        let verdict = self.verdict_against(&guess.machine, Budget(budget));
        // A counterexample is a fault, unless the network follows a larger machine exactly.
        if matches!(verdict, Verdict::Refuted(_))
            && let Some(machine) = self.exact_machine(&mut table, budget)
        {
            return self.extraction(machine, Verdict::Proved);
        }
        Extraction { verdict, ..guess }
    }

    /// A faulty network has no small exact machine, so this soon gives up on one.
    fn exact_machine(&self, table: &mut ObservationTable, budget: u64) -> Option<Transducer> {
        table.allow(budget / COUNTEREXAMPLE_DIVISOR);
        loop {
            let machine = table.machine()?;
            let minimal = machine.minimized();
            let (word, work) = self.quick_counterexample(&minimal, Budget(budget));
            table.spend(work);
            let Some(word) = word else {
                let verdict = self.verdict_against(&minimal, Budget(budget / SECOND_PROOF_DIVISOR));
                return (verdict == Verdict::Proved).then_some(minimal);
            };
            table.refine(&machine, &word)?;
        }
    }

    /// The DFA of a machine with this network's classes, if those are verdicts. Where the machine
    /// is silent on the empty word, the network answers.
    fn acceptor_of(&self, machine: &Transducer) -> Option<Automaton> {
        self.is_acceptor().then(|| machine.to_acceptor(self.cursor().answer().label))
    }

    fn extraction(&self, machine: Transducer, verdict: Verdict) -> Extraction {
        let automaton = self.acceptor_of(&machine);
        Extraction { machine, automaton, verdict }
    }
}
