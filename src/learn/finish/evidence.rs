//! The examples in the form that machines are tried on, and the measure that they are judged by:
//! minimum description length (MDL).

use super::{Fit, Table};
use crate::automaton::{Groups, Node, Signature};
use crate::learn::Samples;
use crate::{Form, Symbol, Transducer};

/// Machines with many symbols repeat themselves: most symbols do in most states what they do in the
/// others. So a state is charged for no more transitions than this.
const CHARGED_SYMBOLS: usize = 3;
/// The benefit of the doubt that clean data get: exceptions must save this many states before any
/// is believed.
const NOISE_PENALTY_STATES: f64 = 1.5;

/// A machine has found structure if it describes the labels in this share of the bits that one
/// state takes.
const EXPLAINING_SHARE: f64 = 0.85;

/// A word, which is its parent's word and one more symbol.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub parent: u32,
    /// The entries after this one and before `end` are the words that begin with it.
    pub end: u32,
    pub symbol: Symbol,
    pub label: Symbol,
    /// How many more rows give that label than give others, but at least 1; 0 if it has none.
    pub weight: u32,
}

/// What can be said for a machine, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
enum Merit {
    /// It gives every label, and they are known to be right.
    Exact,
    /// It describes the labels in far fewer bits than one state does.
    Explains,
    /// It gives every label, and is not too large for that to mean anything. With few labels, or
    /// few of one class, no description is short, and that is no reason to call them wrong.
    Fits,
    None,
}

/// How good a machine is. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(in crate::learn) struct Score {
    merit: Merit,
    /// The description length.
    pub bits: f64,
}

impl Score {
    /// Whether the machine has found structure in the labels.
    pub fn is_convincing(self) -> bool {
        self.merit != Merit::None
    }
}

/// The prefix tree of the examples, in which each subtree is one range of entries.
pub(in crate::learn) struct Evidence {
    pub signature: Signature,
    /// Depth first, from the empty word.
    pub(super) entries: Vec<Entry>,
    observations: u64,
    /// Labels that contradict others, so that every machine gets them wrong.
    conflicts: u64,
    /// The description length with one state.
    baseline: f64,
    /// The most states of a machine that fits for which that is a merit.
    plausible_states: usize,
    are_exact: bool,
}

fn depth_first_entries(nodes: &[Node], weights: &[u32]) -> Vec<Entry> {
    let links = nodes.iter().enumerate().skip(1).map(|(index, node)| (node.parent, index as u32));
    let children: Groups<u32> = Groups::new(nodes.len(), links);
    let mut entries: Vec<Entry> = Vec::new();
    // Each node that waits, with the place of its parent among the entries.
    let mut stack = vec![(0, 0)];
    while let Some((index, parent)) = stack.pop() {
        let node = nodes[index as usize];
        let place = entries.len() as u32;
        entries.push(Entry {
            parent,
            end: place + 1,
            symbol: node.symbol,
            label: node.label.unwrap_or_default(),
            weight: weights[index as usize],
        });
        stack.extend(children.get(index).iter().map(|&child| (child, place)));
    }
    for index in (1..entries.len()).rev() {
        let Entry { parent, end, .. } = entries[index];
        let parent = &mut entries[parent as usize];
        parent.end = parent.end.max(end);
    }
    entries
}

impl Evidence {
    pub fn new(samples: &Samples, form: Form) -> Evidence {
        let (weights, conflicts) = samples.margins();
        let mut entries = depth_first_entries(&samples.tree.nodes, &weights);
        // A Mealy machine has no output for the empty word.
        if form == Form::Mealy {
            entries[0].weight = 0;
        }
        let observations = samples.observations.len() as u64;
        let signature = samples.signature(form);
        let mut evidence = Evidence {
            signature,
            entries,
            observations,
            conflicts,
            baseline: 0.0,
            plausible_states: samples.plausible_states(),
            are_exact: samples.are_exact,
        };
        evidence.baseline =
            Fit::new(Table::of_one_state(&evidence.signature), &evidence).score.bits;
        evidence
    }

    pub fn labels(&self) -> u64 {
        self.observations
    }

    pub fn has_conflicts(&self) -> bool {
        self.conflicts > 0
    }

    /// A machine's errors count only the votes that it could have won. This adds the others.
    pub fn wrong_labels(&self, errors: u64) -> u64 {
        errors + self.conflicts
    }

    pub fn score(&self, states: usize, errors: u64) -> Score {
        let bits = self.description_length(states, errors);
        let merit = match errors {
            0 if self.are_exact => Merit::Exact,
            _ if bits <= EXPLAINING_SHARE * self.baseline => Merit::Explains,
            0 if states <= self.plausible_states => Merit::Fits,
            _ => Merit::None,
        };
        Score { merit, bits }
    }

    pub fn is_explained_by(&self, machine: &Transducer) -> bool {
        Fit::as_it_is(Table::of_machine(machine), self).score.is_convincing()
    }

    /// The bits that it takes to write down a machine of this size, and then the labels that it
    /// gets wrong.
    fn description_length(&self, states: usize, errors: u64) -> f64 {
        let (wrong, all) = (self.wrong_labels(errors) as f64, self.observations as f64);
        let machine = self.machine_bits(states as f64);
        if wrong == 0.0 {
            return machine;
        }
        let noise_penalty = self.machine_bits(states as f64 + NOISE_PENALTY_STATES) - machine;
        let log_factorial = |count: f64| libm::lgamma(count + 1.0) / std::f64::consts::LN_2;
        // Past a half, the places of the errors would take fewer bits again.
        let placed = wrong.min(all / 2.0);
        let places = log_factorial(all) - log_factorial(placed) - log_factorial(all - placed);
        let corrections = wrong * libm::log2(self.signature.outputs.len() as f64 - 1.0);
        machine + noise_penalty + libm::log2(wrong) + places + corrections
    }

    fn machine_bits(&self, states: f64) -> f64 {
        let symbols = self.signature.inputs.len().clamp(2, CHARGED_SYMBOLS) as f64;
        let outputs = if self.signature.form == Form::Mealy { symbols } else { 1.0 };
        let classes = self.signature.outputs.len() as f64;
        // The states' numbering says nothing, which saves about log₂q − 2 bits for each.
        states * ((symbols - 1.0) * libm::log2(states) + 2.0 + outputs * libm::log2(classes))
    }
}
