//! Looks into a run: the network's weights and states, and how well it does on other words.

use super::samples::Kind;
use super::{Learner, Samples, Target};
use crate::automaton::Tree;
use crate::automaton::WordSource;
use crate::network::learned::{Activity, Rnn, wanted};
use crate::network::squash::scalars;
use crate::network::{Recurrent, class_of};
use crate::random::Random;
use crate::{Error, Form, Result, State, Symbol, Transducer};
use serde::Serialize;

const PROBES: usize = 200;
const COMPARED: usize = 24;
const TEST_WORDS: usize = 32;
const LONGEST_TEST: usize = 10_000;
const LENGTHS: [usize; 13] =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, LONGEST_TEST];

/// The network at one moment of training.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The units of the four layers: hidden and state, then hidden and output.
    pub layers: [usize; 4],
    /// For each layer and unit, the weights from its inputs, then its bias, then those from the symbols.
    pub weights: [Vec<f32>; 4],
    /// The state vectors after a fixed selection of the examples, one after another.
    pub states: Vec<f32>,
}

/// What should come out after a word, and what the network gives.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The word, or within a trace its last symbol.
    pub input: String,
    /// The right output.
    pub observed: String,
    /// The network's output.
    pub produced: String,
    /// The output unit of the right class, from −1 (firmly wrong) to 1 (firmly right).
    pub agreement: f32,
}

/// How a trained network does on the examples and beyond them.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    /// Some of the examples (the paper's Fig. 3).
    pub training: Vec<Comparison>,
    /// Words that it has not seen (Fig. 4).
    pub unseen: Vec<Comparison>,
    /// Word lengths up to 10,000.
    pub lengths: Vec<usize>,
    /// The share of right outputs at each length, for the network that the penalty has shaped.
    pub with_penalty: Option<Vec<f64>>,
    /// The same for the network as it was before the penalty.
    pub without_penalty: Option<Vec<f64>>,
    /// The state of the extracted machine behind each state vector of a [`Snapshot`].
    pub probe_states: Vec<State>,
}

/// `count` items spread evenly over a list.
fn spread(items: &[u32], count: usize) -> Vec<u32> {
    items.iter().copied().step_by(items.len().div_ceil(count).max(1)).collect()
}

/// Prefixes of examples, to watch the states on.
pub(super) fn probes(samples: &Samples) -> Tree {
    let labelled = samples.tree.labelled();
    let mut tree =
        samples.tree.restricted(&spread(&labelled[..labelled.len().min(4 * PROBES)], PROBES / 2));
    tree.nodes.truncate(2 * PROBES);
    tree
}

impl Learner {
    /// The network now, or `None` before the first step.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let rnn = self.network()?;
        let layers = rnn.layers();
        let weights = layers.map(|layer| {
            (0..layer.units)
                .flat_map(|unit| {
                    (0..layer.stride()).map(move |column| rnn.weight(&layer, unit, column))
                })
                .collect()
        });
        let mut activity = Activity::default();
        rnn.read(&self.probes, &mut activity);
        let states = (0..self.probes.nodes.len())
            .flat_map(|node| scalars(activity.state(node)))
            .copied()
            .collect();
        Some(Snapshot { layers: layers.map(|layer| layer.units), weights, states })
    }

    /// The class that the network itself gives after a word.
    pub fn predict(&self, word: &[Symbol]) -> Result<Symbol> {
        self.samples.inputs.check(word)?;
        let rnn = self
            .network()
            .ok_or_else(|| Error::invalid("There is no network before the first step."))?;
        let mut cursor = rnn.cursor();
        cursor.step(word);
        Ok(class_of(cursor.logits()))
    }

    /// How many of these examples the network itself labels rightly.
    pub fn score(&self, examples: &Samples) -> Result<usize> {
        if (&examples.inputs, &examples.outputs) != (&self.samples.inputs, &self.samples.outputs) {
            return Err(other_symbols());
        }
        let mut right = 0;
        for (word, label) in examples.examples() {
            right += usize::from(self.predict(&word)? == label);
        }
        Ok(right)
    }

    /// Measures the network against the target that the examples came from, or else against its
    /// own machine. Held-out examples, if given, serve as the unseen words.
    pub fn evaluate(
        &self,
        target: Option<&Target>,
        held_out: Option<&Samples>,
    ) -> Result<Option<Evaluation>> {
        let (Some(rnn), Some(own)) = (self.network(), &self.machine) else { return Ok(None) };
        let alphabets = target
            .map(|target| (target.machine.graph().alphabet(), target.machine.output_alphabet()))
            .into_iter()
            .chain(held_out.map(|other| (&other.inputs, &other.outputs)));
        if alphabets.into_iter().any(|pair| pair != (&self.samples.inputs, &self.samples.outputs)) {
            return Err(other_symbols());
        }
        let reference = target.map_or(own, |target| &target.machine);
        let (source, mut random) = (WordSource::new(reference), Random::new(u64::MAX));
        let words: Vec<Vec<Symbol>> = (0..TEST_WORDS)
            .map(|index| source.random(LONGEST_TEST, index % 2 == 0, &mut random))
            .collect();
        let accuracy = |rnn: &Rnn| {
            let mut right = [0; LENGTHS.len()];
            for word in &words {
                let expected = reference.outputs_on(word);
                let expected = &expected[expected.len() - word.len()..];
                let (mut cursor, mut read) = (rnn.cursor(), 0);
                for (right, length) in right.iter_mut().zip(LENGTHS) {
                    cursor.step(&word[std::mem::replace(&mut read, length)..length]);
                    *right += u32::from(class_of(cursor.logits()) == expected[length - 1]);
                }
            }
            right.map(|right| f64::from(right) / TEST_WORDS as f64).to_vec()
        };
        let unseen = held_out.map_or_else(
            || self.fresh_examples(reference, &words),
            |held_out| self.shown_examples(&held_out.tree, false),
        );
        Ok(Some(Evaluation {
            training: self.compare(
                rnn,
                self.shown_examples(&self.samples.tree, self.samples.kind == Kind::Traces),
                self.samples.kind == Kind::Traces,
            ),
            unseen: self.compare(
                rnn,
                unseen,
                self.samples.kind == Kind::Traces && held_out.is_none(),
            ),
            lengths: LENGTHS.to_vec(),
            with_penalty: (self.method != super::Method::Plain).then(|| accuracy(rnn)),
            without_penalty: self.unregulated().map(accuracy),
            probe_states: own.walk(&self.probes).map(|(state, _)| state).collect(),
        }))
    }

    /// The steps of the longest trace, or words of all lengths, with their labels.
    fn shown_examples(&self, tree: &Tree, as_trace: bool) -> Vec<(Vec<Symbol>, Symbol)> {
        let labelled = tree.labelled();
        let mut nodes = spread(&labelled, COMPARED);
        if as_trace {
            nodes = std::iter::successors(labelled.last().copied(), |&node| {
                Some(tree.nodes[node as usize].parent).filter(|&parent| parent > 0)
            })
            .collect();
            nodes.reverse();
        }
        nodes
            .iter()
            .take(COMPARED)
            .filter_map(|&node| Some((tree.word(node as usize), tree.nodes[node as usize].label?)))
            .collect()
    }

    /// Words that are longer than all examples, so that none of them was seen.
    fn fresh_examples(
        &self,
        reference: &Transducer,
        words: &[Vec<Symbol>],
    ) -> Vec<(Vec<Symbol>, Symbol)> {
        let longest = self
            .samples
            .tree
            .nodes
            .iter()
            .map(|node| node.depth as usize)
            .max()
            .unwrap_or(0)
            .min(LONGEST_TEST - 1 - COMPARED);
        let word = |index: usize| {
            words[if self.samples.kind == Kind::Traces { 0 } else { index }][..longest + 1 + index]
                .to_vec()
        };
        (0..COMPARED)
            .map(word)
            .filter_map(|word| reference.outputs_on(&word).pop().map(|output| (word, output)))
            .collect()
    }

    fn compare(
        &self,
        rnn: &Rnn,
        examples: Vec<(Vec<Symbol>, Symbol)>,
        as_trace: bool,
    ) -> Vec<Comparison> {
        let Samples { inputs, outputs, .. } = &self.samples;
        let comparison = |(word, label): (Vec<Symbol>, Symbol)| {
            let mut cursor = rnn.cursor();
            cursor.step(&word);
            let last = cursor.logits();
            let unit = if last.len() == 1 { 0 } else { label.index() };
            Comparison {
                input: inputs.write(if as_trace { &word[word.len() - 1..] } else { &word }),
                observed: outputs.symbols()[label].clone(),
                produced: outputs.symbols()[class_of(last)].clone(),
                agreement: (wanted(label, unit, last.len()) * last[unit] as f32).clamp(-1.0, 1.0),
            }
        };
        examples
            .into_iter()
            .filter(|(word, _)| !word.is_empty() || rnn.signature.form == Form::Moore)
            .map(comparison)
            .collect()
    }
}

fn other_symbols() -> Error {
    Error::invalid("The network was trained on other symbols than these.")
}
