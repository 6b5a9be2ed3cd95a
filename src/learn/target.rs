//! A known machine to draw examples from, and to compare the learned one with.

use super::characteristic::characteristic_words;
use super::samples::{LabelKind, SamplesBuilder};
use super::{Samples, Suspect};
use crate::automaton::{Signature, WordSource, shortest_words};
use crate::random::Random;
use crate::{Automaton, Error, Form, Result, State, Symbol, Transducer, limits};

const MOST_SCALE: usize = 64;
/// Past this, a label of two classes is more often wrong than right.
const MOST_NOISE: f64 = 0.5;
/// The standard data at scale 1. Short words show the first states, and random ones the loops. With
/// two symbols, one less than `SHORTEST_WORDS` is all words up to length 7.
const SHORTEST_WORDS: usize = 256;
const RANDOM_WORDS: usize = 100;
const RANDOM_LENGTHS: std::ops::Range<usize> = 8..17;
const RANDOM_TRACES: usize = 40;
const TRACE_LENGTH: usize = 20;
/// With one symbol, the shortest words would otherwise be hundreds of symbols long.
const LONGEST_SHORT_WORD: u32 = 64;
/// Each trace that determines the target is given twice, and goes on for a few random steps. So a
/// rare state shows in more than one label, and cannot be taken for a wrong one.
const REPEATS: usize = 2;
const TAIL: usize = 3;

/// A minimal, complete machine with its symbols.
#[derive(Clone, Debug)]
pub struct Target {
    pub(super) machine: Transducer,
    is_acceptor: bool,
    noise: f64,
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
            noise: 0.0,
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

    /// The same target, which gives each label wrongly with this probability, up to 0.5.
    pub fn with_noise(&self, noise: f64) -> Result<Target> {
        if !(0.0..=MOST_NOISE).contains(&noise) {
            return Err(Error::invalid(format!(
                "The noise, or share of wrong labels, must be 0 to {MOST_NOISE}, not {noise}."
            )));
        }
        Ok(Target { noise, ..self.clone() })
    }

    /// The 256·scale − 1 shortest words (with two symbols and scale 1, all up to length 7),
    /// 100·scale random words of length 8 to 16, and words that determine the target, labelled at
    /// the end.
    pub fn words(&self, scale: usize, seed: u64) -> Result<Samples> {
        self.check_scale(scale)?;
        let source = WordSource::new(&self.machine);
        let mut random = Random::new(seed);
        let shortest =
            shortest_words(self.machine.symbols(), SHORTEST_WORDS * scale - 1, LONGEST_SHORT_WORD);
        let mut words = characteristic_words(&self.machine)?;
        words.extend((0..shortest.nodes.len()).map(|node| shortest.word(node)));
        for index in 0..RANDOM_WORDS * scale {
            let length = RANDOM_LENGTHS.start + random.below(RANDOM_LENGTHS.len());
            let avoid_sinks = index % 2 == 1;
            words.push(source.random(length, avoid_sinks, &mut random));
        }
        words.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        words.dedup();
        self.labelled(words, LabelKind::Classes, &mut random)
    }

    /// 40·scale random words of length 20, and words that determine the target, labelled at every
    /// step.
    pub fn traces(&self, scale: usize, seed: u64) -> Result<Samples> {
        self.check_scale(scale)?;
        let source = WordSource::new(&self.machine);
        let mut random = Random::new(seed);
        let mut words = Vec::new();
        for index in 0..RANDOM_TRACES * scale {
            let avoid_sinks = index % 2 == 1;
            words.push(source.random(TRACE_LENGTH, avoid_sinks, &mut random));
        }
        for word in characteristic_words(&self.machine)? {
            let state = self.machine.path(&word).last().map_or(State(0), |(state, _)| state);
            for _ in 0..REPEATS {
                let tail = source.random_from(state, TAIL, true, &mut random);
                words.push([&word[..], &tail].concat());
            }
        }
        self.labelled(words, LabelKind::Traces, &mut random)
    }

    /// Each word is a row, and counts as a line.
    fn labelled(
        &self,
        mut words: Vec<Vec<Symbol>>,
        kind: LabelKind,
        random: &mut Random,
    ) -> Result<Samples> {
        let Signature { form, inputs, outputs } = self.machine.signature();
        let classes = outputs.len();
        let mut builder = SamplesBuilder::new(inputs, outputs)?;
        words.retain(|word| !word.is_empty() || form == Form::Moore);
        for (index, word) in words.into_iter().enumerate() {
            let mut labels = self.machine.outputs_on(&word);
            if kind != LabelKind::Traces {
                labels.drain(..labels.len() - 1);
            }
            for label in &mut labels {
                if classes > 1 && f64::from(random.unit()) < self.noise {
                    *label = Symbol::new((label.index() + 1 + random.below(classes - 1)) % classes);
                }
            }
            builder.add(&word, &labels, index + 1)?;
        }
        let samples =
            builder.build(if self.is_acceptor { LabelKind::Verdicts } else { kind }, Vec::new());
        // The labels that disagree were asked for, and need no notice.
        Ok(Samples { are_exact: self.noise == 0.0, notices: Vec::new(), ..samples })
    }

    /// The rows of some examples whose labels are not the target's.
    pub fn wrong_rows(&self, samples: &Samples) -> Result<Vec<Suspect>> {
        if samples.signature(self.machine.form) != self.machine.signature() {
            return Err(Error::invalid("The examples have other symbols than the target."));
        }
        Ok(samples.contradicted_by(&self.machine, self.machine.first_output()))
    }

    fn check_scale(&self, scale: usize) -> Result<()> {
        if !(1..=MOST_SCALE).contains(&scale) {
            return Err(Error::invalid(format!(
                "The scale, or amount of data, must be 1 to {MOST_SCALE} times the standard, not \
                 {scale}."
            )));
        }
        if self.machine.symbols() == 0 {
            return Err(Error::invalid(
                "The target reads no symbols, so there is nothing to learn.",
            ));
        }
        Ok(())
    }

    /// A shortest word after which the machine's output differs from the target's.
    pub fn difference(&self, machine: &Transducer) -> Result<Option<Vec<Symbol>>> {
        self.machine.distinguish(machine)
    }
}
