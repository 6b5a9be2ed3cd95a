//! Model selection among the hypotheses of L*: which one the network follows on ordinary words.
//!
//! Refining for ever would only chart a network's faults. Each machine costs its states and its
//! mistakes, and the cheapest is taken.

use super::lstar::ObservationTable;
use crate::automaton::{Tree, TreeBuilder, shortest_words};
use crate::network::{Recurrent, class_of};
use crate::random::Random;
use crate::{Symbol, Transducer};

/// The shortest words, and as many prefixes of random ones. With two symbols, these counts are all
/// words up to length 10 and up to length 6.
const MOST_WORDS: usize = 2_047;
const FEWEST_WORDS: usize = 127;
const RANDOM_LENGTH: usize = 16;
/// With one symbol, the shortest words would otherwise be thousands of symbols long.
const LONGEST_WORD: u32 = 64;
/// The numbers in all hidden states together, which bounds memory.
const MOST_NUMBERS: usize = 4_000_000;
/// The operations of trying a machine on one word.
const WORK_PER_WORD: u64 = 20;
/// A machine's cost for each state. Being wrong on all words of length n costs `DISCOUNT`ⁿ.
const STATE_COST: f64 = 0.01;
const DISCOUNT: f64 = 0.85;

/// The ordinary words: the shortest ones, and some random ones.
pub(super) struct ValidationSet {
    /// Labelled by the network.
    tree: Tree,
    /// What a mistake costs, by the length of the word.
    weights: Vec<f64>,
}

impl ValidationSet {
    pub fn new(network: &mut dyn Recurrent, budget: u64) -> ValidationSet {
        let width = network.state().len();
        // The shortest words get half of the work and the memory, and the random ones the rest.
        let affordable =
            (budget / 2 / network.step_size() as u64).min((MOST_NUMBERS / 2 / width) as u64);
        let count = (affordable as usize).clamp(FEWEST_WORDS, MOST_WORDS);
        let mut tree = ordinary_words(network.signature().inputs.len(), count);
        label_by(network, &mut tree);
        ValidationSet { weights: weights_by_length(&tree), tree }
    }

    /// Refines the table by the shortest mistake, until there is none or the budget is spent.
    pub fn best_machine(&self, table: &mut ObservationTable) -> Transducer {
        let depth = |node: usize| self.tree.nodes[node].depth as usize;
        let mut best = table.trivial_machine();
        let mut best_cost = f64::INFINITY;
        while let Some(machine) = table.machine() {
            let mistakes: Vec<usize> = self.tree.mistakes(machine.walk(&self.tree)).collect();
            let cost = STATE_COST * machine.size() as f64
                + mistakes.iter().map(|&node| self.weights[depth(node)]).sum::<f64>();
            let is_refined = match mistakes.into_iter().min_by_key(|&node| depth(node)) {
                Some(shortest) => table.refine(&machine, &self.tree.word(shortest)).is_some(),
                None => false,
            };
            table.spend(WORK_PER_WORD * self.tree.nodes.len() as u64);
            if cost < best_cost {
                best = machine;
                best_cost = cost;
            }
            if !is_refined {
                break;
            }
        }
        best.minimized()
    }
}

/// The `count` shortest words, and random words with about as many prefixes.
fn ordinary_words(symbols: usize, count: usize) -> Tree {
    let mut builder = TreeBuilder::new();
    let shortest = shortest_words(symbols, count, LONGEST_WORD);
    for node in 0..shortest.nodes.len() {
        builder.add(&shortest.word(node));
    }
    if symbols > 0 {
        let mut random = Random::new(1);
        for _ in 0..count / RANDOM_LENGTH {
            let word =
                Vec::from_iter((0..RANDOM_LENGTH).map(|_| Symbol::new(random.below(symbols))));
            builder.add(&word);
        }
    }
    builder.tree
}

fn label_by(network: &mut dyn Recurrent, tree: &mut Tree) {
    network.start();
    tree.nodes[0].label = Some(class_of(network.logits()));
    let mut vectors = network.state().to_vec();
    let width = vectors.len();
    for node in &mut tree.nodes[1..] {
        let parent = &vectors[node.parent as usize * width..][..width];
        node.label = Some(network.step_from(parent, node.symbol));
        vectors.extend_from_slice(network.state());
    }
}

/// The words of one length share its cost evenly.
fn weights_by_length(tree: &Tree) -> Vec<f64> {
    let mut counts: Vec<f64> = Vec::new();
    for node in &tree.nodes {
        counts.resize(counts.len().max(node.depth as usize + 1), 0.0);
        counts[node.depth as usize] += 1.0;
    }
    let weight = |(length, count): (usize, &f64)| libm::pow(DISCOUNT, length as f64) / count;
    counts.iter().enumerate().map(weight).collect()
}
