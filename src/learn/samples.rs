//! Examples to learn from.

use super::Summary;
use crate::automaton::{Signature, Tree, TreeBuilder};
use crate::error::quote;
use crate::random::Random;
use crate::{Alphabet, Error, Form, Result, Symbol, limits};
use std::collections::BTreeMap;

/// How many words with two labels get a notice each.
const MOST_CONFLICTS_NAMED: usize = 5;

/// A handful of examples vouch for nothing, but a student who types them expects a machine. So one
/// of this many states is always plausible.
const ALWAYS_PLAUSIBLE_STATES: usize = 8;

/// Words with the outputs that were observed after them.
#[derive(Clone, Debug, PartialEq)]
pub struct Samples {
    pub(crate) inputs: Alphabet,
    pub(crate) outputs: Alphabet,
    /// Each word with the output that it is given most often.
    pub(crate) tree: Tree,
    /// Every label as it was given, in the order of the rows.
    pub(crate) observations: Vec<Observation>,
    /// The line of each row.
    pub(crate) lines: Vec<usize>,
    pub(crate) kind: LabelKind,
    pub(crate) notices: Vec<String>,
    pub(crate) summary: Option<Summary>,
    /// Whether every label is known to be right, as those are that a target gives without noise.
    pub(crate) are_exact: bool,
}

/// A label that a row gives to a node of the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Observation {
    pub node: u32,
    pub output: Symbol,
    pub row: u32,
}

/// What the labels of some examples say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum LabelKind {
    /// Each word is accepted (output `1`) or rejected (`0`).
    Verdicts,
    /// Each word has one output of any kind.
    Classes,
    /// Each word has an output at every step.
    Traces,
}

impl LabelKind {
    /// An output as a person would call it.
    pub(crate) fn name_of(self, output: Symbol, outputs: &Alphabet) -> &str {
        match (self, output) {
            (LabelKind::Verdicts, Symbol(0)) => "reject",
            (LabelKind::Verdicts, _) => "accept",
            _ => &outputs.symbols()[output],
        }
    }
}

/// Some names for each example, as an alphabet and as its symbols.
fn numbered<T: AsRef<str>>(lists: &[Vec<T>]) -> Result<(Alphabet, Vec<Vec<Symbol>>)> {
    let distinct: hashbrown::HashSet<&str> = lists.iter().flatten().map(AsRef::as_ref).collect();
    let alphabet = Alphabet::from_symbols(distinct.into_iter().map(str::to_owned).collect())?;
    let words = lists.iter().map(|list| alphabet.indices(list)).collect::<Result<_>>()?;
    Ok((alphabet, words))
}

impl Samples {
    /// Words, each as a list of symbols, with whether they are accepted.
    ///
    /// ```
    /// use neuromata::learn::Samples;
    ///
    /// let samples = Samples::from_verdicts([(vec!["a", "b"], true), (vec![], false)])?;
    /// assert_eq!((samples.labels(), samples.alphabet().symbols().len()), (2, 2));
    /// # Ok::<(), neuromata::Error>(())
    /// ```
    pub fn from_verdicts<T: AsRef<str>>(
        examples: impl IntoIterator<Item = (Vec<T>, bool)>,
    ) -> Result<Samples> {
        let example = |(word, accepts)| (word, vec![Symbol::of_verdict(accepts)]);
        let (words, verdicts): (Vec<_>, Vec<_>) = examples.into_iter().map(example).unzip();
        Samples::of(numbered(&words)?, (Alphabet::of_verdicts(), verdicts), LabelKind::Verdicts)
    }

    /// Words, each with the class that it belongs to.
    pub fn from_classes<T: AsRef<str>>(
        examples: impl IntoIterator<Item = (Vec<T>, T)>,
    ) -> Result<Samples> {
        let (words, classes): (Vec<_>, Vec<_>) =
            examples.into_iter().map(|(word, class)| (word, vec![class])).unzip();
        Samples::of(numbered(&words)?, numbered(&classes)?, LabelKind::Classes)
    }

    /// Words, each with the output after every one of its symbols.
    pub fn from_traces<T: AsRef<str>>(
        examples: impl IntoIterator<Item = (Vec<T>, Vec<T>)>,
    ) -> Result<Samples> {
        let (words, outputs): (Vec<_>, Vec<_>) = examples.into_iter().unzip();
        if let Some(index) =
            (0..words.len()).find(|&index| words[index].len() != outputs[index].len())
        {
            return Err(
                Error::invalid("A trace needs as many outputs as inputs.").on_line(index + 1)
            );
        }
        Samples::of(numbered(&words)?, numbered(&outputs)?, LabelKind::Traces)
    }

    /// In messages, each example counts as a line.
    fn of(
        (inputs, words): (Alphabet, Vec<Vec<Symbol>>),
        (outputs, observed): (Alphabet, Vec<Vec<Symbol>>),
        kind: LabelKind,
    ) -> Result<Samples> {
        let mut builder = SamplesBuilder::new(inputs, outputs)?;
        for (index, (word, observed)) in words.iter().zip(&observed).enumerate() {
            let line = index + 1;
            builder.add(word, observed, line).map_err(|error| error.on_line(line))?;
        }
        Ok(builder.build(kind, Vec::new()))
    }

    pub(crate) fn signature(&self, form: Form) -> Signature {
        Signature { form, inputs: self.inputs.clone(), outputs: self.outputs.clone() }
    }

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

    /// The most states that the labels are enough to vouch for. Writing down q states takes about
    /// q·|Σ|·(log₂q + 2) bits, and the labels must hold as many.
    pub(crate) fn supported_states(&self) -> usize {
        let bits = self.labels() as f64 * libm::log2(self.outputs.len() as f64);
        let is_supported = |&states: &usize| {
            (states * self.inputs.len()) as f64 * (libm::log2(states as f64) + 2.0) <= bits
        };
        (1..).take_while(is_supported).count()
    }

    /// The most states of a machine that is worth showing just for fitting every label.
    pub(crate) fn plausible_states(&self) -> usize {
        // Examples from a target are chosen to determine it, and can do so with fewer bits.
        if self.are_exact {
            usize::MAX
        } else {
            self.supported_states().max(ALWAYS_PLAUSIBLE_STATES)
        }
    }

    /// What a network of this form gives for the empty word apart from its state. A Mealy network
    /// has no transition to put that on, so it keeps the word's label, and rejects the word if it
    /// has none.
    pub(crate) fn first_output(&self, form: Form) -> Option<Symbol> {
        if form == Form::Moore {
            return None;
        }
        let otherwise = (self.kind == LabelKind::Verdicts).then_some(Symbol::of_verdict(false));
        self.tree.nodes[0].label.or(otherwise)
    }

    /// Whether there is an output at every step.
    pub fn are_traces(&self) -> bool {
        self.kind == LabelKind::Traces
    }

    /// What was skipped or assumed in reading.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// An account of the file that the examples were read from, if they were.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    /// Each labelled word with its output, shortest first.
    pub fn examples(&self) -> impl Iterator<Item = (Vec<Symbol>, Symbol)> {
        self.tree.labelled().into_iter().filter_map(|node| {
            Some((self.tree.word(node as usize), self.tree.nodes[node as usize].label?))
        })
    }

    /// The examples in two parts, with about `share` of the labels held out in the second.
    pub fn split(&self, share: f64, seed: u64) -> [Samples; 2] {
        let mut random = Random::new(seed);
        let mut is_held_out = vec![false; self.tree.nodes.len()];
        for node in self.tree.labelled() {
            is_held_out[node as usize] = f64::from(random.unit()) < share;
        }
        [false, true].map(|wanted| {
            let mut part = self.clone();
            part.observations.retain(|seen| is_held_out[seen.node as usize] == wanted);
            for (node, &is_held_out) in part.tree.nodes.iter_mut().zip(&is_held_out) {
                if is_held_out != wanted {
                    node.label = None;
                }
            }
            part
        })
    }

    /// For each node, how many more rows give its label than give others, and then how many labels
    /// are outvoted in all. A machine that contradicts a node has that many errors on top of those.
    pub(crate) fn margins(&self) -> (Vec<u32>, u64) {
        let mut tallies = vec![Tally::default(); self.tree.nodes.len()];
        for seen in &self.observations {
            let tally = &mut tallies[seen.node as usize];
            if self.tree.nodes[seen.node as usize].label == Some(seen.output) {
                tally.in_favour += 1;
            } else {
                tally.against += 1;
            }
        }
        let outvoted = tallies.iter().map(|tally| u64::from(tally.outvoted())).sum();
        (tallies.iter().map(Tally::margin).collect(), outvoted)
    }
}

/// The rows that give a node's label, and those that give another. After a tie the node has no
/// label, and all are against.
#[derive(Clone, Copy, Default)]
struct Tally {
    in_favour: u32,
    against: u32,
}

impl Tally {
    /// A label counts at least once, even if the others outnumber it together.
    fn margin(&self) -> u32 {
        if self.in_favour == 0 { 0 } else { self.in_favour.saturating_sub(self.against).max(1) }
    }

    /// After a tie, half of the labels are wrong whatever the machine says.
    fn outvoted(&self) -> u32 {
        if self.in_favour == 0 { self.against / 2 } else { self.against }
    }
}

/// How often a word was given one output, and the first line that did so.
#[derive(Clone, Copy, Default)]
struct Votes {
    output: Symbol,
    count: u32,
    line: usize,
}

/// Collects examples. A word with several outputs gets the most frequent, or none after a tie.
pub(crate) struct SamplesBuilder {
    pub inputs: Alphabet,
    pub outputs: Alphabet,
    tree: TreeBuilder,
    observations: Vec<Observation>,
    lines: Vec<usize>,
    /// For each node, the output that it was given first.
    first_votes: Vec<Votes>,
    /// The other outputs of the nodes that have any.
    other_votes: BTreeMap<usize, Vec<Votes>>,
    /// The symbols of all words so far.
    symbols: usize,
}

impl SamplesBuilder {
    pub fn new(inputs: Alphabet, outputs: Alphabet) -> Result<SamplesBuilder> {
        limits::SAMPLE_ALPHABET.check(inputs.len().max(outputs.len()))?;
        Ok(SamplesBuilder {
            inputs,
            outputs,
            tree: TreeBuilder::new(),
            observations: Vec::new(),
            lines: Vec::new(),
            first_votes: Vec::new(),
            other_votes: BTreeMap::new(),
            symbols: 0,
        })
    }

    /// Adds a word whose last steps gave these outputs. There is at most one output more than the
    /// word has symbols, which is that for the empty prefix.
    pub fn add(&mut self, word: &[Symbol], outputs: &[Symbol], line: usize) -> Result<()> {
        self.symbols += word.len();
        limits::SAMPLE_LENGTH.check(word.len())?;
        limits::SAMPLE_SYMBOLS.check(self.symbols)?;
        let (unlabelled, labelled) = word.split_at(word.len() + 1 - outputs.len().max(1));
        let mut node = self.tree.add(unlabelled);
        for (index, &output) in outputs.iter().enumerate() {
            if index > 0 {
                node = self.tree.child(node, labelled[index - 1]);
            }
            self.vote(node as usize, output, line);
            self.observations.push(Observation { node, output, row: self.lines.len() as u32 });
        }
        self.lines.push(line);
        Ok(())
    }

    fn vote(&mut self, node: usize, output: Symbol, line: usize) {
        self.first_votes.resize(self.tree.tree.nodes.len(), Votes::default());
        let first = &mut self.first_votes[node];
        if first.count == 0 {
            *first = Votes { output, count: 1, line };
            self.tree.tree.nodes[node].label = Some(output);
        } else if first.output == output {
            first.count += 1;
        } else {
            let others = self.other_votes.entry(node).or_default();
            match others.iter_mut().find(|votes| votes.output == output) {
                Some(votes) => votes.count += 1,
                None => others.push(Votes { output, count: 1, line }),
            }
        }
    }

    pub fn build(mut self, kind: LabelKind, mut notices: Vec<String>) -> Samples {
        let conflicts = std::mem::take(&mut self.other_votes);
        let unnamed = conflicts.len().saturating_sub(MOST_CONFLICTS_NAMED);
        for (index, (node, mut votes)) in conflicts.into_iter().enumerate() {
            votes.insert(0, self.first_votes[node]);
            let most = votes.iter().map(|votes| votes.count).max();
            let mut leaders = votes.iter().filter(|votes| Some(votes.count) == most);
            self.tree.tree.nodes[node].label = match (leaders.next(), leaders.next()) {
                (Some(winner), None) => Some(winner.output),
                _ => None,
            };
            if index < MOST_CONFLICTS_NAMED {
                notices.push(self.conflict_notice(node, [votes[0], votes[1]], kind));
            }
        }
        if unnamed > 0 {
            notices.push(format!("Words with two labels, besides those named: {unnamed}."));
        }
        Samples {
            inputs: self.inputs,
            outputs: self.outputs,
            tree: self.tree.tree,
            observations: self.observations,
            lines: self.lines,
            kind,
            notices,
            summary: None,
            are_exact: false,
        }
    }

    fn conflict_notice(&self, node: usize, votes: [Votes; 2], kind: LabelKind) -> String {
        let tree = &self.tree.tree;
        let word = match node {
            0 => "The empty word".to_owned(),
            _ => format!("The word {}", quote(&self.inputs.write(&tree.word(node)))),
        };
        let name = |output: Symbol| quote(kind.name_of(output, &self.outputs));
        let [earlier, later] =
            votes.map(|votes| format!("{} on line {}", name(votes.output), votes.line));
        let outcome = match tree.nodes[node].label {
            Some(label) => format!("It gets the more frequent, {}", name(label)),
            None => "Neither is more frequent, so it is left out".to_owned(),
        };
        format!("{word} has two labels: {earlier} and {later}. {outcome}.")
    }
}
