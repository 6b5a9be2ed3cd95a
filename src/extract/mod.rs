//! From a network to the machine that it behaves like. Only the network is asked what a state does.
//!
//! | Method | Serves |
//! | --- | --- |
//! | `table` | any network: L*, with the network answering the queries |
//! | `clustering` | a network in training: its vectors merged by behaviour, until the machine fits the data |

pub(crate) mod clustering;
mod hankel;
mod lstar;
mod portrait;
mod validation;

pub use portrait::{Agreement, Portrait, Waypoint};

pub(crate) use hankel::HankelOracle;

use hankel::HankelRow;

use crate::verify::{Budget, Verdict};
use crate::{Automaton, Network, Transducer};
use lstar::ObservationTable;
use validation::ValidationSet;

/// The shares of the budget, as one over these, for following ordinary words and for rare ones.
const ORDINARY_SHARE: u64 = 20;
const RARE_SHARE: u64 = 10;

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
        let words = ValidationSet::new(&mut *cursor, budget / ORDINARY_SHARE);
        let mut table = ObservationTable::new(&mut *cursor, budget / ORDINARY_SHARE);
        let guess = self.extraction(words.best_machine(&mut table), Verdict::Unknown);
        first_guess(&guess);
        let verdict = self.verdict_against(&guess.machine, Budget(budget));
        // A counterexample is a fault, unless the network follows a larger machine exactly.
        let exact = match &verdict {
            Verdict::Refuted(_) => self.exact_machine(&mut table, budget),
            _ => None,
        };
        exact.map_or(Extraction { verdict, ..guess }, |machine| {
            self.extraction(machine, Verdict::Proved)
        })
    }

    /// A faulty network has no small exact machine, so this soon gives up on one.
    fn exact_machine(&self, table: &mut ObservationTable, budget: u64) -> Option<Transducer> {
        table.allow(budget / RARE_SHARE);
        loop {
            let machine = table.machine()?;
            let minimal = machine.minimized();
            let (word, work) = self.quick_counterexample(&minimal, Budget(budget));
            table.spend(work);
            let Some(word) = word else {
                return (self.verdict_against(&minimal, Budget(budget / 4)) == Verdict::Proved)
                    .then_some(minimal);
            };
            table.refine(&machine, &word)?;
        }
    }

    /// The DFA of a machine with this network's classes, if those are verdicts. Where the machine is
    /// silent on the empty word, the network answers.
    fn acceptor_of(&self, machine: &Transducer) -> Option<Automaton> {
        self.is_acceptor().then(|| machine.to_acceptor(self.cursor().answer().label))
    }

    fn extraction(&self, machine: Transducer, verdict: Verdict) -> Extraction {
        let automaton = self.acceptor_of(&machine);
        Extraction { machine, automaton, verdict }
    }
}
