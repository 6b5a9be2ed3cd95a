//! A known machine to draw examples from, and to compare the learned one with.

use super::Samples;
use super::samples::{Kind, SamplesBuilder};
use crate::automaton::{WordSource, shortest_words};
use crate::random::Random;
use crate::{Automaton, Error, Form, Result, Symbol, Transducer, limits};

const MOST_SCALE: usize = 64;

/// A minimal, complete machine with its symbols.
#[derive(Clone, Debug)]
pub struct Target {
    pub(super) machine: Transducer,
    is_acceptor: bool,
    notices: Vec<String>,
}

impl Target {
    /// The minimal DFA of an automaton, with output `1` for accept and `0` for reject.
    pub fn from_automaton(automaton: &Automaton) -> Result<Target> {
        automaton.check_start()?;
        let moore = Transducer::of_dfa(automaton.minimal_dfa()?);
        Ok(Target {
            is_acceptor: true,
            notices: automaton.notices.clone(),
            ..Target::from_transducer(&moore)?
        })
    }

    /// What was interpreted in reading the automaton or machine.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// A Moore or Mealy machine. Missing moves lead to a state that only gives out “–”.
    pub fn from_transducer(transducer: &Transducer) -> Result<Target> {
        let graph = &transducer.graph;
        limits::TARGET_STATES.check(graph.names.len())?;
        limits::SAMPLE_ALPHABET
            .check(graph.alphabet.len().max(transducer.output_alphabet.len()))?;
        Ok(Target {
            machine: transducer.completed(),
            is_acceptor: false,
            notices: graph.notices.clone(),
        })
    }

    /// The minimal machine.
    pub fn transducer(&self) -> Transducer {
        self.machine.clone()
    }

    /// The minimal DFA, if the target is an automaton.
    pub fn automaton(&self) -> Option<Automaton> {
        self.is_acceptor.then(|| self.machine.to_acceptor(Symbol::default()))
    }

    /// `scale` times the standard data: traces for a Mealy machine, and otherwise words.
    pub fn samples(&self, scale: usize, seed: u64) -> Result<Samples> {
        if self.machine.form == Form::Mealy {
            self.traces(scale, seed)
        } else {
            self.words(scale, seed)
        }
    }

    /// The 256·scale − 1 shortest words (with two symbols and scale 1, all up to length 7) and
    /// 100·scale random words of length 8 to 16, labelled at the end.
    pub fn words(&self, scale: usize, seed: u64) -> Result<Samples> {
        let (mut builder, mut random) = self.sampler(scale, seed)?;
        let shortest = shortest_words(self.machine.symbols(), 256 * scale - 1, 64);
        let words = WordSource::new(&self.machine);
        let longer = (0..100 * scale)
            .map(|index| words.random(8 + random.below(9), index % 2 == 1, &mut random));
        for word in (0..shortest.nodes.len()).map(|node| shortest.word(node)).chain(longer) {
            builder.add(&word, self.machine.outputs_on(&word).last().copied().as_slice(), 0)?;
        }
        Ok(builder.build(if self.is_acceptor { Kind::Verdicts } else { Kind::Classes }, Vec::new()))
    }

    /// 40·scale random words of length 20, labelled at every step.
    pub fn traces(&self, scale: usize, seed: u64) -> Result<Samples> {
        let (mut builder, mut random) = self.sampler(scale, seed)?;
        let words = WordSource::new(&self.machine);
        for index in 0..40 * scale {
            let word = words.random(20, index % 2 == 1, &mut random);
            builder.add(&word, &self.machine.outputs_on(&word), 0)?;
        }
        Ok(builder.build(if self.is_acceptor { Kind::Verdicts } else { Kind::Traces }, Vec::new()))
    }

    fn sampler(&self, scale: usize, seed: u64) -> Result<(SamplesBuilder, Random)> {
        if !(1..=MOST_SCALE).contains(&scale) {
            return Err(Error::invalid(format!(
                "The scale, or amount of data, must be 1 to {MOST_SCALE} times the standard, not {scale}."
            )));
        } else if self.machine.symbols() == 0 {
            return Err(Error::invalid(
                "The target reads no symbols, so there is nothing to learn.",
            ));
        }
        let signature = self.machine.signature();
        Ok((SamplesBuilder::new(signature.inputs, signature.outputs)?, Random::new(seed)))
    }

    /// A shortest word after which the machine's output differs from the target's.
    pub fn difference(&self, machine: &Transducer) -> Result<Option<Vec<Symbol>>> {
        self.machine.distinguish(machine)
    }
}
