//! The cross-entropy of a batch, and its derivatives by the entries of A and B.
//!
//! As in the forward–backward algorithm, an output is the dot product of a forward vector, which is
//! the state after a prefix, and a backward vector for the suffix. `by_x` is a derivative by x.

use super::batch::Batch;
use crate::State;
use crate::network::softmax::{
    LABEL_NOISE, Rows, Softmax, Term, dot, push_terms, with_label_noise,
};
use wide::f32x4;

/// The work of a tree's node besides its terms, and that of comparing a word, in row products.
const NODE_WORK: u64 = 6;
const WORD_WORK: u64 = 8;

/// How a network did on a batch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BatchScore {
    pub labels: usize,
    /// The labels to which it gives no more than half of its output.
    pub mistakes: usize,
    /// The cross-entropy per label.
    pub cost: f64,
}

/// The derivatives, with the room that it takes to work them out.
pub(super) struct Gradient {
    pub transitions: Rows,
    pub emissions: Rows,
    /// Units that hold less of the state than this are skipped.
    least_share: f32,
    /// The state after each prefix, and the cost's derivatives by it.
    states: Rows,
    by_state: Rows,
    /// What each unit would give after each suffix, and the cost's derivatives by that.
    backward: Rows,
    by_backward: Rows,
    /// For each row of A, the rows of `by_state` or of `backward` that its derivatives are made of.
    parts: Vec<Vec<Term>>,
    terms: Vec<Term>,
    /// Products of a row with a number or a row, since this was last taken.
    pub row_products: u64,
}

impl Gradient {
    pub fn new(network: &Softmax, least_share: f32) -> Gradient {
        let empty = Rows::zeros(0, network.units());
        Gradient {
            transitions: empty.clone(),
            emissions: empty.clone(),
            least_share,
            states: empty.clone(),
            by_state: empty.clone(),
            backward: empty.clone(),
            by_backward: empty,
            parts: vec![Vec::new(); network.transitions.len()],
            terms: Vec::new(),
            row_products: 0,
        }
    }

    /// Sets the derivatives to those of the summed cross-entropy.
    pub fn measure(&mut self, network: &Softmax, batch: &Batch) -> BatchScore {
        self.transitions.reset(network.transitions.len());
        self.emissions.reset(network.emissions.len());
        self.read_prefixes(network, batch);
        self.read_suffixes(network, batch);
        let score = self.compare(network, batch);
        self.back_through_prefixes(network, batch);
        self.back_through_suffixes(network, batch);
        score
    }

    fn read_prefixes(&mut self, network: &Softmax, batch: &Batch) {
        self.states.reset(batch.prefixes.nodes.len());
        self.states.numbers_mut(0)[0] = 1.0;
        for (index, node) in batch.prefixes.nodes.iter().enumerate().skip(1) {
            let [before, after] = self.states.pair_mut(node.parent as usize, index);
            self.terms.clear();
            let first_row = network.transition_row(State(0), node.symbol);
            push_terms(before, self.least_share, first_row, &mut self.terms);
            network.transitions.add_combination(&self.terms, after);
            // Each term is used once here, and twice on the way back.
            self.row_products += 3 * self.terms.len() as u64 + NODE_WORK;
        }
    }

    fn read_suffixes(&mut self, network: &Softmax, batch: &Batch) {
        self.backward.reset(batch.suffixes.nodes.len());
        for (index, node) in batch.suffixes.nodes.iter().enumerate().skip(1) {
            let [later, earlier] = self.backward.pair_mut(node.parent as usize, index);
            if node.depth == 1 {
                earlier.copy_from_slice(network.emissions.row(node.symbol.index()));
                continue;
            }
            let backward: &mut [f32] = bytemuck::cast_slice_mut(earlier);
            for unit in State::all(network.units()) {
                let row = network.transitions.row(network.transition_row(unit, node.symbol));
                backward[unit] = dot(row, later);
            }
            self.row_products += network.units() as u64;
        }
    }

    fn compare(&mut self, network: &Softmax, batch: &Batch) -> BatchScore {
        self.by_state.reset(self.states.len());
        self.by_backward.reset(self.backward.len());
        let mut score = BatchScore { labels: batch.words.len(), ..BatchScore::default() };
        for word in &batch.words {
            let (prefix, suffix) = (word.prefix as usize, word.suffix as usize);
            let product = dot(self.states.row(prefix), self.backward.row(suffix));
            let (share, sign) =
                if word.is_opposite { (1.0 - product, -1.0) } else { (product, 1.0) };
            let probability = with_label_noise(share, network.signature.outputs.len());
            score.cost -= f64::from(libm::logf(probability)) / batch.words.len() as f64;
            score.mistakes += usize::from(share <= 0.5);
            let slope = -sign * (1.0 - LABEL_NOISE) / probability;
            add_scaled(self.by_state.row_mut(prefix), slope, self.backward.row(suffix));
            add_scaled(self.by_backward.row_mut(suffix), slope, self.states.row(prefix));
        }
        self.row_products += WORD_WORK * batch.words.len() as u64;
        score
    }

    fn back_through_prefixes(&mut self, network: &Softmax, batch: &Batch) {
        for (index, node) in batch.prefixes.nodes.iter().enumerate().skip(1).rev() {
            let parent = node.parent as usize;
            let [by_before, by_after] = self.by_state.pair_mut(parent, index);
            let by_before: &mut [f32] = bytemuck::cast_slice_mut(by_before);
            self.terms.clear();
            push_terms(self.states.row(parent), self.least_share, 0, &mut self.terms);
            for &(unit, share) in &self.terms {
                let row = network.transition_row(State(unit), node.symbol);
                by_before[unit as usize] += dot(network.transitions.row(row), by_after);
                self.parts[row].push((index as u32, share));
            }
        }
        add_parts(&mut self.parts, &self.by_state, &mut self.transitions);
    }

    fn back_through_suffixes(&mut self, network: &Softmax, batch: &Batch) {
        for (index, node) in batch.suffixes.nodes.iter().enumerate().skip(1).rev() {
            let [by_later, by_earlier] = self.by_backward.pair_mut(node.parent as usize, index);
            if node.depth == 1 {
                self.emissions.row_mut(node.symbol.index()).copy_from_slice(by_earlier);
                continue;
            }
            self.terms.clear();
            let first_row = network.transition_row(State(0), node.symbol);
            push_terms(by_earlier, self.least_share, first_row, &mut self.terms);
            network.transitions.add_combination(&self.terms, by_later);
            for &(row, slope) in &self.terms {
                self.parts[row as usize].push((node.parent, slope));
            }
            self.row_products += 2 * self.terms.len() as u64 + NODE_WORK;
        }
        add_parts(&mut self.parts, &self.backward, &mut self.transitions);
    }
}

fn add_scaled(sum: &mut [f32x4], factor: f32, vector: &[f32x4]) {
    for (sum, &four) in sum.iter_mut().zip(vector) {
        *sum += four * factor;
    }
}

/// Adding a row's parts all at once keeps its sum in registers.
fn add_parts(parts: &mut [Vec<Term>], source: &Rows, sums: &mut Rows) {
    for (row, terms) in parts.iter_mut().enumerate() {
        source.add_combination(terms, sums.row_mut(row));
        terms.clear();
    }
}
