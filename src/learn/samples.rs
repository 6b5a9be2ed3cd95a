//! Examples to learn from.

use super::tree::{Tree, TreeBuilder};
use crate::error::quote;
use crate::random::Random;
use crate::{Alphabet, Error, Place, Result, limits};

/// Words with the outputs that were observed after them.
#[derive(Clone, Debug, PartialEq)]
pub struct Samples {
    pub(super) inputs: Alphabet,
    pub(super) outputs: Alphabet,
    pub(super) tree: Tree,
    pub(super) kind: Kind,
    pub(super) notices: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// Each word is accepted (output `1`) or rejected (`0`).
    Verdicts,
    /// Each word has one output of any kind.
    Classes,
    /// Each word has an output at every step.
    Traces,
}

pub(super) fn verdict_alphabet() -> Alphabet {
    Alphabet::new(vec!["0".into(), "1".into()])
}

impl Samples {
    /// The input symbols.
    pub fn alphabet(&self) -> &Alphabet {
        &self.inputs
    }

    /// The output symbols; for accepted and rejected words, `1` and `0`.
    pub fn output_alphabet(&self) -> &Alphabet {
        &self.outputs
    }

    /// How many different words have an observed output. A trace counts once per step.
    pub fn labels(&self) -> usize {
        self.tree.nodes.iter().filter(|node| node.label.is_some()).count()
    }

    /// Whether there is an output at every step.
    pub fn are_traces(&self) -> bool {
        self.kind == Kind::Traces
    }

    /// What was skipped or assumed in reading.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Each labelled word with its output, shortest first.
    pub fn examples(&self) -> impl Iterator<Item = (Vec<u32>, u32)> {
        self.tree.labelled().into_iter().filter_map(|node| {
            Some((self.tree.word(node as usize), self.tree.nodes[node as usize].label?))
        })
    }

    /// The examples in two parts, with about `share` of the labels held out in the second.
    pub fn split(&self, share: f64, seed: u64) -> [Samples; 2] {
        let mut random = Random::new(seed);
        let (held_out, kept): (Vec<u32>, Vec<u32>) =
            self.tree.labelled().into_iter().partition(|_| f64::from(random.unit()) < share);
        [kept, held_out].map(|nodes| Samples { tree: self.tree.restricted(&nodes), ..self.clone() })
    }
}

/// Collects examples, and refuses a word with two outputs.
pub(super) struct SamplesBuilder {
    pub inputs: Alphabet,
    pub outputs: Alphabet,
    tree: TreeBuilder,
    /// The line that gave each node its label.
    lines: Vec<usize>,
    symbols: usize,
}

impl SamplesBuilder {
    pub fn new(inputs: Alphabet, outputs: Alphabet) -> Result<SamplesBuilder> {
        limits::SAMPLE_ALPHABET.check(inputs.len().max(outputs.len()))?;
        Ok(SamplesBuilder {
            inputs,
            outputs,
            tree: TreeBuilder::new(),
            lines: Vec::new(),
            symbols: 0,
        })
    }

    /// Adds a word whose last steps gave these outputs.
    pub fn add(&mut self, word: &[u32], outputs: &[u32], line: usize) -> Result<()> {
        self.symbols += word.len();
        limits::SAMPLE_LENGTH.check(word.len())?;
        limits::SAMPLE_SYMBOLS.check(self.symbols)?;
        let (unlabelled, labelled) = word.split_at(word.len() + 1 - outputs.len().max(1));
        let mut node = self.tree.add(unlabelled);
        for (index, &output) in outputs.iter().enumerate() {
            if index > 0 {
                node = self.tree.child(node, labelled[index - 1]);
            }
            self.label(node as usize, output, line)?;
        }
        Ok(())
    }

    fn label(&mut self, node: usize, output: u32, line: usize) -> Result<()> {
        self.lines.resize(self.tree.tree.nodes.len(), 0);
        match self.tree.tree.nodes[node].label.replace(output) {
            None => self.lines[node] = line,
            Some(earlier) if earlier == output => {}
            Some(earlier) => {
                let word = if node == 0 {
                    "The empty word".to_owned()
                } else {
                    format!("The word {}", quote(&self.inputs.write(&self.tree.tree.word(node))))
                };
                let [earlier, later] =
                    [earlier, output].map(|output| quote(&self.outputs.symbols()[output as usize]));
                let message = format!(
                    "{word} has two labels: {earlier} on line {} and {later} on line {line}.",
                    self.lines[node]
                );
                return Err(Error::invalid(message).placed(Place { line, column: 1 }));
            }
        }
        Ok(())
    }

    pub fn build(self, kind: Kind, notices: Vec<String>) -> Samples {
        Samples { inputs: self.inputs, outputs: self.outputs, tree: self.tree.tree, kind, notices }
    }
}
