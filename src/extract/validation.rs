//! Which of the table's machines the network follows on ordinary words.
//!
//! Refining for ever would only chart a network's faults. Each machine costs its states and its
//! mistakes, and the cheapest is taken.

use super::lstar::ObservationTable;
use crate::automaton::{Tree, TreeBuilder, shortest_words};
use crate::network::{Recurrent, class_of};
use crate::random::Random;
use crate::{Symbol, Transducer};

/// The shortest words, and as many prefixes of random ones.
const MOST_WORDS: usize = 2_047;
const FEWEST_WORDS: usize = 127;
const RANDOM_LENGTH: usize = 16;
const MOST_NUMBERS: usize = 4_000_000;
/// A machine's cost for each state. Being wrong on all words of length n costs `DISCOUNT`ⁿ.
const STATE_COST: f64 = 0.01;
const DISCOUNT: f64 = 0.85;

pub(super) struct ValidationSet {
    /// Labelled by the network.
    tree: Tree,
    /// What a mistake costs, by the length of the word.
    weights: Vec<f64>,
}

impl ValidationSet {
    pub fn new(network: &mut dyn Recurrent, budget: u64) -> ValidationSet {
        let (symbols, width) = (network.signature().inputs.len(), network.state().len());
        let affordable =
            (budget / 2 / network.step_size() as u64).min((MOST_NUMBERS / 2 / width) as u64);
        let count = (affordable as usize).clamp(FEWEST_WORDS, MOST_WORDS);
        let shortest = shortest_words(symbols, count, 4 * RANDOM_LENGTH as u32);
        let (mut builder, mut random) = (TreeBuilder::new(), Random::new(1));
        for node in 0..shortest.nodes.len() {
            builder.add(&shortest.word(node));
        }
        for _ in 0..if symbols > 0 { count / RANDOM_LENGTH } else { 0 } {
            builder.add(&Vec::from_iter(
                (0..RANDOM_LENGTH).map(|_| Symbol::new(random.below(symbols))),
            ));
        }
        let mut tree = builder.tree;
        network.start();
        tree.nodes[0].label = Some(class_of(network.logits()));
        let (mut vectors, mut counts) = (network.state().to_vec(), vec![1.0]);
        for node in &mut tree.nodes[1..] {
            node.label = Some(
                network.step_from(&vectors[node.parent as usize * width..][..width], node.symbol),
            );
            vectors.extend_from_slice(network.state());
            counts.resize(counts.len().max(node.depth as usize + 1), 0.0);
            counts[node.depth as usize] += 1.0;
        }
        let weight = |(length, count): (usize, &f64)| libm::pow(DISCOUNT, length as f64) / count;
        ValidationSet { tree, weights: counts.iter().enumerate().map(weight).collect() }
    }

    /// Refines the table by the shortest mistake, until there is none or the budget is spent.
    pub fn best_machine(&self, table: &mut ObservationTable) -> Transducer {
        let depth = |node: usize| self.tree.nodes[node].depth as usize;
        let mut best = (f64::INFINITY, table.trivial_machine());
        while let Some(machine) = table.machine() {
            let mistakes: Vec<usize> = self.tree.mistakes(machine.walk(&self.tree)).collect();
            let cost = STATE_COST * machine.size() as f64
                + mistakes.iter().map(|&node| self.weights[depth(node)]).sum::<f64>();
            let shortest = mistakes.into_iter().min_by_key(|&node| depth(node));
            let goes_on =
                shortest.and_then(|node| table.refine(&machine, &self.tree.word(node))).is_some();
            table.spend(20 * self.tree.nodes.len() as u64);
            if cost < best.0 {
                best = (cost, machine);
            }
            if !goes_on {
                break;
            }
        }
        best.1.minimized()
    }
}
