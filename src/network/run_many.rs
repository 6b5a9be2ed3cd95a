//! Running any network on many words.
//!
//! Words are taken in sorted order, so that a prefix that several share is read only once. What
//! is left of each word goes into a batch, which a network may read side by side.

use super::run::{check_work, checked};
use super::{Answer, Recurrent};
use crate::{Result, Symbol};

/// The words in one batch. A processor overlaps only a few steps, and more would crowd its cache.
const BATCH_WORDS: usize = 4;

pub(super) fn run_many(network: &mut dyn Recurrent, words: &[&[Symbol]]) -> Result<Vec<Answer>> {
    check_work(network, words.iter().map(|word| word.len() + 1).sum())?;
    let inputs = &network.signature().inputs;
    for word in words {
        inputs.check(word)?;
    }
    let order = Order::of(words, inputs.len());

    // The empty word keeps this answer.
    let mut answers = vec![network.answer(); words.len()];
    let mut prefixes = PrefixStates::new(network);
    let mut batch = Batch::default();
    for rank in 0..words.len() {
        let index = order.index_at(rank);
        let word = words[index];
        if word.is_empty() {
            prefixes.truncate(0);
            continue;
        }
        // The last symbol is always read, as the output may need the state before it.
        let shared = order.shared_with_next(rank).min(word.len() - 1);
        let known = prefixes.length.min(word.len() - 1).max(shared);
        prefixes.extend_to(network, &word[..known]);
        batch.push(index, prefixes.state_after(known), &word[known..]);
        prefixes.truncate(shared);
        if batch.indices.len() == BATCH_WORDS {
            batch.finish(network, &mut answers);
        }
    }
    batch.finish(network, &mut answers);
    for (word, &answer) in words.iter().zip(&answers) {
        checked(network, word, answer)?;
    }
    Ok(answers)
}

/// The words, sorted by as many of their first symbols as fit 32 bits.
struct Order {
    /// For each word, those symbols in the high half, padded with zeros, and its index in the low.
    keys: Vec<u64>,
    bits_per_symbol: u32,
}

impl Order {
    fn of(words: &[&[Symbol]], symbols: usize) -> Order {
        let bits_per_symbol = symbols.next_power_of_two().ilog2().max(1);
        let depth = (u32::BITS / bits_per_symbol) as usize;
        let mut keys = Vec::with_capacity(words.len());
        for (index, word) in words.iter().enumerate() {
            let mut key = index as u64;
            let mut shift = u64::BITS;
            for symbol in word.iter().take(depth) {
                shift -= bits_per_symbol;
                key |= u64::from(symbol.0) << shift;
            }
            keys.push(key);
        }
        keys.sort_unstable();
        Order { keys, bits_per_symbol }
    }

    fn index_at(&self, rank: usize) -> usize {
        self.keys[rank] as u32 as usize
    }

    /// How many first symbols the word of this rank has in common with the next. Padding counts
    /// as symbols here, so the caller must cut this to the length of each word.
    fn shared_with_next(&self, rank: usize) -> usize {
        let Some(next) = self.keys.get(rank + 1) else { return 0 };
        let equal_bits = (self.keys[rank] ^ next).leading_zeros().min(u32::BITS);
        (equal_bits / self.bits_per_symbol) as usize
    }
}

/// The hidden states after each prefix of one word, the empty prefix first.
struct PrefixStates {
    states: Vec<f64>,
    width: usize,
    length: usize,
}

impl PrefixStates {
    fn new(network: &mut dyn Recurrent) -> PrefixStates {
        let states = network.state().to_vec();
        PrefixStates { width: states.len(), states, length: 0 }
    }

    fn state_after(&self, length: usize) -> &[f64] {
        &self.states[length * self.width..][..self.width]
    }

    /// Reads what `word` has beyond the word so far, which must be a prefix of it or longer.
    fn extend_to(&mut self, network: &mut dyn Recurrent, word: &[Symbol]) {
        if word.len() <= self.length {
            return;
        }
        network.set_state(self.state_after(self.length));
        for &symbol in &word[self.length..] {
            network.step(&[symbol]);
            self.states.extend_from_slice(network.state());
        }
        self.length = word.len();
    }

    fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
        self.states.truncate((self.length + 1) * self.width);
    }
}

/// The unread ends of some words, with the state from which each goes on.
#[derive(Default)]
struct Batch<'w> {
    indices: Vec<usize>,
    states: Vec<f64>,
    suffixes: Vec<&'w [Symbol]>,
    answers: Vec<Answer>,
}

impl<'w> Batch<'w> {
    fn push(&mut self, index: usize, state: &[f64], suffix: &'w [Symbol]) {
        self.indices.push(index);
        self.states.extend_from_slice(state);
        self.suffixes.push(suffix);
    }

    /// Puts each word's answer at its index, and leaves the batch empty.
    fn finish(&mut self, network: &mut dyn Recurrent, answers: &mut [Answer]) {
        network.answers_from(&self.states, &self.suffixes, &mut self.answers);
        for (index, answer) in self.indices.drain(..).zip(self.answers.drain(..)) {
            answers[index] = answer;
        }
        self.states.clear();
        self.suffixes.clear();
    }
}
