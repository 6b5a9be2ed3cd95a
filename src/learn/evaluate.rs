//! How a run's networks and its machine do on the examples, and on other words.

use super::samples::LabelKind;
use super::snapshot::spread;
use super::{Learner, Samples, Stage, Target};
use crate::automaton::{Tree, WordSource};
use crate::extract::accuracy_by_length;
use crate::network::{Recurrent, class_of};
use crate::random::Random;
use crate::{Error, Form, Network, Result, State, Symbol, Transducer};
use serde::{Deserialize, Serialize};

/// The words in each list of comparisons, which is about what one figure can show.
const COMPARED: usize = 24;
/// The random words behind each curve. Their prefixes serve for the shorter lengths.
const TEST_WORDS: usize = 32;
const LONGEST_TEST: usize = 10_000;
const LENGTHS: [usize; 13] =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, LONGEST_TEST];
/// The multiplications that the test words may take in one network. A large one gets shorter words.
const TEST_WORK: usize = 2_000_000_000;

/// A word, and the output that should come after it.
type Example = (Vec<Symbol>, Symbol);

/// What should come out after a word, and what the network gives.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
    /// The word, or within a trace its last symbol.
    pub input: String,
    /// The label.
    pub observed: String,
    /// The network's output.
    pub produced: String,
    /// The network's probability of the label, stretched to run from −1 (firmly against) to 1
    /// (firmly for).
    pub agreement: f32,
}

/// How the network does at one stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AccuracyCurve"))]
pub struct Curve {
    /// What had been done to it.
    pub stage: Stage,
    /// The share of right outputs at each length.
    pub accuracy: Vec<f64>,
}

/// How a trained network does on the examples and beyond them.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Evaluation {
    /// Some of the examples (the paper's Fig. 3), with the network as training left it.
    pub training: Vec<Comparison>,
    /// Words that it has not seen (Fig. 4).
    pub unseen: Vec<Comparison>,
    /// Whether each of those two lists is one trace, a step at a time.
    pub are_traces: [bool; 2],
    /// Word lengths up to 10,000.
    pub lengths: Vec<usize>,
    /// One for each stage that the network went through.
    pub curves: Vec<Curve>,
    /// The state of the extracted machine behind each state vector of a
    /// [`Snapshot`](super::Snapshot).
    pub probe_states: Vec<State>,
}

impl Learner {
    /// That of the result once the run has ended, and until then the one in training.
    fn present_network(&self) -> Result<Network> {
        if self.steps == 0 {
            return Err(Error::invalid("There is no network before the first step."));
        }
        Ok(self.final_network.clone().unwrap_or_else(|| self.trainer.network().into()))
    }

    /// The class that the network itself gives after a word.
    pub fn predict(&self, word: &[Symbol]) -> Result<Symbol> {
        Ok(self.present_network()?.run_many(&[word])?[0].label)
    }

    /// How many of these examples the network itself labels rightly.
    pub fn score(&self, examples: &Samples) -> Result<usize> {
        self.check_symbols(examples)?;
        let network = self.present_network()?;
        let mut cursor = network.cursor();
        let is_right = |(word, label): &Example| {
            cursor.start();
            cursor.step(word);
            (!word.is_empty() || cursor.answers_the_empty_word())
                && class_of(cursor.logits()) == *label
        };
        Ok(examples.examples().filter(is_right).count())
    }

    /// How many of these examples the best machine so far labels rightly.
    pub fn machine_score(&self, examples: &Samples) -> Result<usize> {
        self.check_symbols(examples)?;
        let machine =
            self.trainer.machine().ok_or_else(|| Error::invalid("There is no machine yet."))?;
        let mut outputs = Vec::from_iter(machine.walk(&examples.tree).map(|(_, output)| output));
        outputs[0] = outputs[0].or(self.samples().first_output(self.task.form));
        let nodes = examples.tree.nodes.iter().zip(outputs);
        Ok(nodes.filter(|(node, output)| node.label.is_some() && node.label == *output).count())
    }

    fn check_symbols(&self, other: &Samples) -> Result<()> {
        let is_alike = other.signature(self.task.form) == self.task.evidence.signature;
        if is_alike { Ok(()) } else { Err(other_symbols()) }
    }

    /// Measures the network against the target that the examples came from, or else against its
    /// own machine. Held-out examples, if given, serve as the unseen words.
    pub fn evaluate(
        &self,
        target: Option<&Target>,
        held_out: Option<&Samples>,
    ) -> Result<Option<Evaluation>> {
        let Some(found) = self.trainer.found() else { return Ok(None) };
        let samples = self.samples();
        let reference = target.map_or(&found.machine, |target| &target.machine);
        if reference.signature() != samples.signature(reference.form()) {
            return Err(other_symbols());
        }
        if let Some(held_out) = held_out {
            self.check_symbols(held_out)?;
        }
        let networks = Vec::from_iter(
            found.networks.iter().map(|(stage, kind)| (*stage, Network::from(kind.clone()))),
        );
        // A rounded network is a copy of the machine, and would show nothing of training.
        let Some((_, last)) = networks.iter().rfind(|(stage, _)| *stage != Stage::Rounded) else {
            return Ok(None);
        };
        let step_size = networks.iter().map(|(_, network)| network.step_size()).max().unwrap_or(1);
        let is_affordable = |length: &usize| length * TEST_WORDS <= TEST_WORK / step_size;
        let lengths = Vec::from_iter(LENGTHS.into_iter().filter(is_affordable));
        let words = test_words(reference);
        let curve = |(stage, network): &(Stage, Network)| Curve {
            stage: *stage,
            accuracy: accuracy_by_length(&mut *network.cursor(), reference, &words, &lengths),
        };
        let as_trace = samples.kind == LabelKind::Traces;
        let training =
            if as_trace { longest_trace(&samples.tree) } else { balanced(&samples.tree) };
        let unseen = match held_out {
            Some(held_out) => balanced(&held_out.tree),
            None if as_trace => fresh_steps(reference, &words, &samples.tree).swap_remove(0),
            None => balanced_examples(fresh_steps(reference, &words, &samples.tree).concat()),
        };
        let are_traces = [as_trace, as_trace && held_out.is_none()];
        Ok(Some(Evaluation {
            training: compare(&mut *last.cursor(), training, are_traces[0]),
            unseen: compare(&mut *last.cursor(), unseen, are_traces[1]),
            are_traces,
            curves: networks.iter().map(curve).collect(),
            lengths,
            probe_states: found.machine.walk(&self.probes).map(|(state, _)| state).collect(),
        }))
    }
}

/// Every other word keeps out of dead ends. The seed is one that no run can be given.
fn test_words(reference: &Transducer) -> Vec<Vec<Symbol>> {
    let source = WordSource::new(reference);
    let mut random = Random::new(u64::MAX);
    (0..TEST_WORDS).map(|index| source.random(LONGEST_TEST, index % 2 == 0, &mut random)).collect()
}

fn example_at(tree: &Tree, node: u32) -> Option<Example> {
    Some((tree.word(node as usize), tree.nodes[node as usize].label?))
}

fn longest_trace(tree: &Tree) -> Vec<Example> {
    let parent = |&node: &u32| Some(tree.nodes[node as usize].parent).filter(|&parent| parent > 0);
    let steps = Vec::from_iter(std::iter::successors(tree.labelled().pop(), parent));
    steps.into_iter().rev().take(COMPARED).filter_map(|node| example_at(tree, node)).collect()
}

/// Places in a list of labels, in order, with as many for each class as there are. Most languages
/// reject nearly all words, and a row of rejects would show nothing.
fn places_by_class(labels: &[Symbol]) -> Vec<u32> {
    let classes = labels.iter().max().map_or(0, |last| last.index() + 1);
    let mut by_class = vec![Vec::new(); classes];
    for (place, &label) in labels.iter().enumerate() {
        by_class[label].push(place as u32);
    }
    by_class.retain(|places| !places.is_empty());
    by_class.sort_by_key(Vec::len);
    let mut chosen = Vec::new();
    for (done, places) in by_class.iter().enumerate() {
        let share = (COMPARED - chosen.len()) / (by_class.len() - done);
        if share > 0 {
            chosen.extend(spread(places, share));
        }
    }
    chosen.sort_unstable();
    chosen
}

fn balanced(tree: &Tree) -> Vec<Example> {
    let nodes = tree.labelled();
    let labels = Vec::from_iter(nodes.iter().filter_map(|&node| tree.nodes[node as usize].label));
    let places = places_by_class(&labels).into_iter();
    places.filter_map(|place| example_at(tree, nodes[place as usize])).collect()
}

/// For each test word, its prefixes that are no example, from the shortest on.
fn fresh_steps(reference: &Transducer, words: &[Vec<Symbol>], seen: &Tree) -> Vec<Vec<Example>> {
    let deepest = seen.labelled().pop();
    let longest = deepest.map_or(0, |node| seen.nodes[node as usize].depth as usize);
    let first = longest.min(LONGEST_TEST - COMPARED);
    let steps = |word: &Vec<Symbol>| {
        let outputs = reference.path(word).enumerate().skip(first).take(COMPARED);
        outputs.map(|(at, (_, output))| (word[..=at].to_vec(), output)).collect()
    };
    words.iter().map(steps).collect()
}

fn balanced_examples(mut examples: Vec<Example>) -> Vec<Example> {
    examples.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
    examples.dedup();
    let labels = Vec::from_iter(examples.iter().map(|&(_, label)| label));
    places_by_class(&labels).into_iter().map(|place| examples[place as usize].clone()).collect()
}

fn compare(
    network: &mut dyn Recurrent,
    mut examples: Vec<Example>,
    as_trace: bool,
) -> Vec<Comparison> {
    let signature = network.signature().clone();
    examples.retain(|(word, _)| !word.is_empty() || signature.form == Form::Moore);
    let comparison = |(word, label): Example| {
        network.start();
        network.step(&word);
        let logits = network.logits();
        Comparison {
            input: signature.inputs.write(if as_trace { &word[word.len() - 1..] } else { &word }),
            observed: signature.outputs.symbols()[label].clone(),
            produced: signature.outputs.symbols()[class_of(logits)].clone(),
            agreement: 2.0 * crate::network::probability(logits, label) as f32 - 1.0,
        }
    };
    examples.into_iter().map(comparison).collect()
}

fn other_symbols() -> Error {
    Error::invalid("The network was trained on other symbols than these.")
}
