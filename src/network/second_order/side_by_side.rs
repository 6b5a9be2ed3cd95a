//! A small network on many words, each in its own lane of a vector.
//!
//! On one word a small network mostly waits, as each step needs the one before, and it has to
//! pick its sources out one by one. Here a unit's values on eight words lie side by side, and
//! every weight of every symbol is applied to all of them, masked by the symbol that each reads.
//! A masked term adds an exact 0, so the outputs are those of `Kernel` to the bit.

use super::activation::Activated;
use super::{Cursor, SecondOrder};
use crate::Symbol;
use crate::automaton::Groups;
use crate::network::{Answer, Recurrent};
use wide::f64x2;

/// Four vectors give the processor enough independent work, and still fit its registers.
const LANES: usize = 8;
type Lanes = [f64x2; LANES / 2];

/// With more units or transitions, reading shared prefixes only once saves more than this does.
const MOST_UNITS: usize = 16;
const MOST_MOVES: usize = 64;

impl SecondOrder {
    /// The answers for these words, unless another way to read them is likely to be quicker.
    pub(super) fn answers_side_by_side(&self, words: &[&[Symbol]]) -> Option<Vec<Answer>> {
        let total: usize = words.iter().map(|word| word.len()).sum();
        let longest = words.iter().map(|word| word.len()).max()?;
        let is_small = self.units() <= MOST_UNITS
            && self.automaton().moves().len().max(self.weights().symbols) <= MOST_MOVES;
        // Otherwise most lanes would idle beside the longest word.
        let fills_lanes = total / LANES >= longest;
        if !is_small || !fills_lanes {
            return None;
        }
        Some(self.activation.apply(SideBySide { network: self, words }))
    }
}

struct SideBySide<'a> {
    network: &'a SecondOrder,
    words: &'a [&'a [Symbol]],
}

impl Activated for SideBySide<'_> {
    type Output = Vec<Answer>;

    fn run(self, activate: impl Fn(f64x2) -> f64x2) -> Vec<Answer> {
        let SideBySide { network, words } = self;
        let mut start = Cursor::new(network);
        // The empty word keeps this answer.
        let mut answers = vec![start.answer(); words.len()];
        let mut block = Block::new(network);
        // Words of like length go together, so that few lanes idle.
        let mut order: Vec<u64> = Vec::with_capacity(words.len());
        for (index, word) in words.iter().enumerate() {
            if !word.is_empty() {
                order.push((word.len() as u64) << u32::BITS | index as u64);
            }
        }
        order.sort_unstable();

        for keys in order.chunks(LANES) {
            let index_in = |lane: usize| keys[lane.min(keys.len() - 1)] as u32 as usize;
            let lanes: [&[Symbol]; LANES] = std::array::from_fn(|lane| words[index_in(lane)]);
            block.restart(start.state());
            let mut position = 0;
            for (lane, word) in lanes.iter().enumerate().take(keys.len()) {
                // y is computed from the state before the last symbol.
                while position + 1 < word.len() {
                    block.step(&activate, &lanes, position);
                    position += 1;
                }
                let sum = block.output_sum(lane, word[position]);
                let output = activate(f64x2::splat(sum)).to_array()[0];
                answers[index_in(lane)] = Answer::of_acceptor(output);
            }
        }
        answers
    }
}

/// The network on [`LANES`] words at once.
struct Block<'a> {
    network: &'a SecondOrder,
    /// By unit: the source and the symbol of each of its weights, in the order of the sources.
    inputs: Groups<[u32; 2]>,
    state: Vec<Lanes>,
    next: Vec<Lanes>,
    /// By symbol: all bits set in the lanes that read it now.
    masks: Vec<Lanes>,
}

impl<'a> Block<'a> {
    fn new(network: &'a SecondOrder) -> Block<'a> {
        let weights = network.weights();
        let moves = network.automaton().moves();
        let inputs = moves.iter().map(|m| (m.to, [m.from.0, m.symbol.0]));
        Block {
            network,
            inputs: Groups::new(weights.states, inputs),
            state: vec![Lanes::default(); weights.states],
            next: vec![Lanes::default(); weights.states],
            masks: vec![Lanes::default(); weights.symbols],
        }
    }

    fn restart(&mut self, start: &[f64]) {
        for (unit, &value) in self.state.iter_mut().zip(start) {
            *unit = [f64x2::splat(value); LANES / 2];
        }
    }

    /// Reads the symbol at this position of each word. A word that has ended reads any.
    #[inline(always)]
    fn step(
        &mut self,
        activate: &impl Fn(f64x2) -> f64x2,
        words: &[&[Symbol]; LANES],
        position: usize,
    ) {
        let symbol_in = |lane: usize| words[lane].get(position).map_or(0.0, |s| f64::from(s.0));
        let read: Lanes = std::array::from_fn(|pair| {
            f64x2::from_array([symbol_in(2 * pair), symbol_in(2 * pair + 1)])
        });
        for (symbol, mask) in Symbol::zip(&mut self.masks) {
            for pair in 0..LANES / 2 {
                mask[pair] = read[pair].simd_eq(f64x2::splat(symbol.0.into()));
            }
        }
        for (unit, next) in self.next.iter_mut().enumerate() {
            let mut sums = Lanes::default();
            for &[source, symbol] in self.inputs.get(unit as u32) {
                let values = &self.state[source as usize];
                let mask = &self.masks[symbol as usize];
                for pair in 0..LANES / 2 {
                    sums[pair] += values[pair] & mask[pair];
                }
            }
            for pair in 0..LANES / 2 {
                next[pair] = activate(sums[pair]);
            }
        }
        std::mem::swap(&mut self.state, &mut self.next);
    }

    fn output_sum(&self, lane: usize, last_symbol: Symbol) -> f64 {
        let sources = self.network.weights().output_row(last_symbol);
        sources.iter().map(|&source| self.state[source][lane / 2].to_array()[lane % 2]).sum()
    }
}
