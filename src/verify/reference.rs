//! What a network can be checked against, made to fit its symbols and classes.

use super::{Budget, Verdict};
use crate::automaton::Signature;
use crate::error::quote_some;
use crate::network::Kind;
use crate::{Alphabet, Automaton, Error, Form, Network, Result, Symbol, Transducer, limits};

/// What a network is checked against.
#[derive(Clone, Copy, Debug)]
pub enum Reference<'r> {
    /// The automaton or machine that it was encoded from, or that was extracted in its training.
    Own,
    /// An automaton, which rejects the words with symbols that it lacks.
    Automaton(&'r Automaton),
    /// A machine with a transition on every symbol, whose outputs name the network's classes.
    Machine(&'r Transducer),
}

impl<'r> From<&'r Automaton> for Reference<'r> {
    fn from(automaton: &'r Automaton) -> Reference<'r> {
        Reference::Automaton(automaton)
    }
}

impl<'r> From<&'r Transducer> for Reference<'r> {
    fn from(machine: &'r Transducer) -> Reference<'r> {
        Reference::Machine(machine)
    }
}

impl Network {
    /// Proves the network right on words of every length, or finds a word that it misjudges.
    pub fn verify<'r>(&self, reference: impl Into<Reference<'r>>) -> Result<Verdict> {
        self.verify_within(reference.into(), Budget::default())
    }

    /// The same, giving up after so many operations.
    pub fn verify_within(&self, reference: Reference, budget: Budget) -> Result<Verdict> {
        if let Some(verdict) = self.verdict_of_encoding(reference)? {
            return Ok(verdict);
        }
        let machine = self.machine_for(reference)?;
        // A Mealy machine has no place for the empty word's verdict, so that is compared apart.
        if let Reference::Automaton(automaton) = reference
            && let Ok(run) = self.run(&[])
            && run.accepted != automaton.accepts(&[])?
        {
            return Ok(Verdict::Refuted(Vec::new()));
        }
        Ok(self.verdict_against(&machine, budget))
    }

    /// `machine` is complete and numbered breadth first, and has the network's symbols and classes.
    pub(crate) fn verdict_against(&self, machine: &Transducer, budget: Budget) -> Verdict {
        if self.automaton().is_some() && machine.form == Form::Moore {
            let acceptor = machine.to_acceptor(Symbol::of_verdict(false));
            if let Ok(Some(verdict)) = self.verdict_of_encoding(Reference::Automaton(&acceptor)) {
                return verdict;
            }
        }
        self.search_and_prove(machine, budget)
    }

    /// An encoding has a quick verdict on its own language, however large the DFA.
    fn verdict_of_encoding(&self, reference: Reference) -> Result<Option<Verdict>> {
        let Some(own) = self.automaton() else { return Ok(None) };
        if let Reference::Automaton(other) = reference {
            other.check_start()?;
            self.check_symbols(other.alphabet())?;
            if let Some(symbols) = own.distinguish(other)? {
                let word = self.alphabet().indices(&symbols)?;
                let is_misjudged = self.run(&word)?.accepted == own.accepts(&word)?;
                return Ok(is_misjudged.then_some(Verdict::Refuted(word)));
            }
        }
        Ok(match (&self.kind, reference) {
            (Kind::SecondOrder(network), Reference::Own | Reference::Automaton(_)) => {
                Some(network.verify())
            }
            (Kind::FirstOrder(network), Reference::Own | Reference::Automaton(_)) => {
                network.is_proved_unit_by_unit().then_some(Verdict::Proved)
            }
            _ => None,
        })
    }

    /// Refuses an automaton whose verdicts cannot be compared with this network's.
    pub(crate) fn check_acceptor_of(&self, automaton: &Automaton) -> Result<()> {
        automaton.check_start()?;
        self.check_symbols(automaton.alphabet())?;
        if self.is_acceptor() {
            return Ok(());
        }
        let classes = quote_some(self.output_alphabet().symbols());
        Err(Error::unsupported(format!(
            "This network gives the classes {classes}, and an automaton only accepts or rejects. \
             Use a Moore or Mealy machine."
        )))
    }

    fn check_symbols(&self, alphabet: &Alphabet) -> Result<()> {
        let foreign = alphabet.lacking_in(self.alphabet());
        if foreign.is_empty() {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "The automaton reads {}, but the network reads {}. Give the network's inputs the \
             automaton's symbols, in the order used in training, or choose an automaton over the \
             network's symbols.",
            quote_some(&foreign),
            quote_some(self.alphabet().symbols())
        )))
    }

    /// The reference as a minimal complete machine on the network's own symbols and classes.
    pub(crate) fn machine_for(&self, reference: Reference) -> Result<Transducer> {
        let machine = match (reference, &self.extracted, self.automaton()) {
            (Reference::Machine(machine), ..) => {
                self.check_machine(machine)?;
                machine
            }
            (Reference::Own, Some(machine), _) => machine,
            (Reference::Own, _, None) => {
                return Err(Error::invalid(
                    "This network was loaded, so it has no automaton of its own. Give one to \
                     verify it against, or extract one.",
                ));
            }
            (Reference::Automaton(automaton), ..) | (Reference::Own, _, Some(automaton)) => {
                self.check_acceptor_of(automaton)?;
                &Transducer::of_dfa(automaton.minimal_dfa()?)
            }
        };
        limits::MOVES.check_wide(machine.size() as u64 * self.alphabet().len() as u64)?;
        // Where either is silent on the empty word, only the outputs on the way are compared.
        let form = if machine.form == Form::Mealy { machine.form } else { self.signature().form };
        Ok(machine
            .translated(&Signature { form, ..self.signature().clone() }, Symbol::of_verdict(false)))
    }

    fn check_machine(&self, machine: &Transducer) -> Result<()> {
        self.check_symbols(machine.graph().alphabet())?;
        let foreign = machine.output_alphabet().lacking_in(self.output_alphabet());
        if !machine.is_complete() || machine.symbols() < self.alphabet().len() {
            Err(Error::invalid(
                "The machine needs a transition from every state on each of the network's symbols.",
            ))
        } else if foreign.is_empty() {
            Ok(())
        } else {
            let foreign = quote_some(&foreign);
            let classes = quote_some(self.output_alphabet().symbols());
            Err(Error::invalid(format!(
                "The machine gives out {foreign}, but the network's classes are {classes}."
            )))
        }
    }
}
