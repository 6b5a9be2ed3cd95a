//! Running any network on many words.

use super::run::{check_work, checked};
use super::{Answer, Recurrent};
use crate::{Result, Symbol};

pub(super) fn run_many(network: &mut dyn Recurrent, words: &[&[Symbol]]) -> Result<Vec<Answer>> {
    check_work(network, words.iter().map(|word| word.len() + 1).sum())?;
    let inputs = &network.signature().inputs;
    for word in words {
        inputs.check(word)?;
    }
    let answers = match network.answers_side_by_side(words) {
        Some(answers) => answers,
        None => answers_sharing_prefixes(network, words),
    };
    for (word, &answer) in words.iter().zip(&answers) {
        checked(network, word, answer)?;
    }
    Ok(answers)
}

/// Takes the words in sorted order, so that a prefix that several share is read only once.
fn answers_sharing_prefixes(network: &mut dyn Recurrent, words: &[&[Symbol]]) -> Vec<Answer> {
    let order = Order::of(words, network.signature().inputs.len());
    // The empty word keeps this answer.
    let mut answers = vec![network.answer(); words.len()];
    let mut prefixes = PrefixStates::new(network);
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
        network.set_state(prefixes.state_after(known));
        network.step(&word[known..]);
        answers[index] = network.answer();
        prefixes.truncate(shared);
    }
    answers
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
