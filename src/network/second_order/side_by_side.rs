//! Reading several words at once.

use super::activation::{Activated, Activation};
use super::kernel::{Kernel, Track};
use crate::Symbol;
use wide::f64x2;

impl Kernel {
    /// Reads each word on the track of the same index.
    pub fn read_side_by_side(
        &self,
        activation: &Activation,
        words: &[&[Symbol]],
        tracks: &mut [Track],
    ) {
        activation.apply(SideBySide { kernel: self, rest: activation.rest, words, tracks });
    }
}

/// A small network's step is a short chain of dependent operations, so on one word the processor
/// mostly waits. Steps on different words are independent, and overlap if they are taken in turn.
struct SideBySide<'a> {
    kernel: &'a Kernel,
    rest: f64,
    words: &'a [&'a [Symbol]],
    tracks: &'a mut [Track],
}

impl Activated for SideBySide<'_> {
    type Output = ();

    fn run(self, activate: impl Fn(f64x2) -> f64x2) {
        let longest = self.words.iter().map(|word| word.len()).max().unwrap_or(0);
        for position in 0..longest {
            for (word, track) in self.words.iter().zip(&mut *self.tracks) {
                let Some(&symbol) = word.get(position) else { continue };
                let Track { state, previous } = track;
                let next = previous.values_mut();
                self.kernel.step(&activate, self.rest, symbol, state.values(), next);
                std::mem::swap(state, previous);
            }
        }
    }
}
