//! How often a network and a machine agree, by the length of the word.

use crate::automaton::WordSource;
use crate::network::{Recurrent, class_of};
use crate::random::Random;
use crate::verify::Reference;
use crate::{Network, Result, Symbol, Transducer};
use serde::Serialize;

/// The operations that each of the two kinds of word may take.
const WORK_PER_KIND: u64 = 1_000_000_000;
/// About evenly spaced on a logarithmic axis.
const LENGTHS: [usize; 16] = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 300, 500, 1_000];
/// Lengths up to this are tried whatever they cost, so that there is always a curve.
const ALWAYS_TRIED: usize = 5;
/// More words give a smoother curve. A large network gets shorter words before it gets too few.
const WORDS: std::ops::RangeInclusive<u64> = 20..=200;

/// How often a network gives a machine's output, by the length of the word.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Agreement {
    /// The lengths.
    pub lengths: Vec<usize>,
    /// The words that were tried at each.
    pub words: u64,
    /// The share of uniformly random words.
    pub random: Vec<f64>,
    /// The share of random words that keep out of dead ends, if the machine has any.
    pub lively: Option<Vec<f64>>,
}

impl Network {
    /// Tries seeded random words of up to 1,000 symbols, or fewer if the network is large.
    pub fn agreement<'r>(&self, reference: impl Into<Reference<'r>>) -> Result<Agreement> {
        let machine = self.machine_for(reference.into())?;
        let mut cursor = self.cursor();
        let steps = WORK_PER_KIND / cursor.step_size() as u64;
        let is_affordable = |&length: &usize| {
            machine.symbols() > 0
                && (length <= ALWAYS_TRIED || length as u64 * WORDS.start() <= steps)
        };
        let lengths: Vec<usize> = LENGTHS.into_iter().filter(is_affordable).collect();
        let longest = lengths.last().copied().unwrap_or(0);
        let words = (steps / longest.max(1) as u64).clamp(*WORDS.start(), *WORDS.end());
        let source = WordSource::new(&machine);
        let mut random = Random::new(1);
        let mut shares = |avoid_sinks: bool| {
            let drawn = Vec::from_iter(
                (0..words).map(|_| source.random(longest, avoid_sinks, &mut random)),
            );
            accuracy_by_length(&mut *cursor, &machine, &drawn, &lengths)
        };
        let uniform = shares(false);
        let lively = source.has_sinks().then(|| shares(true));
        Ok(Agreement { lengths, words, random: uniform, lively })
    }
}

/// For each length, the share of the words after whose prefix of that length the network gives the
/// machine's output.
///
/// # Panics
///
/// If the lengths descend, or one is 0 or more than a word has.
pub(crate) fn accuracy_by_length(
    network: &mut dyn Recurrent,
    machine: &Transducer,
    words: &[Vec<Symbol>],
    lengths: &[usize],
) -> Vec<f64> {
    let mut right = vec![0; lengths.len()];
    for word in words {
        let expected = Vec::from_iter(machine.path(word).map(|(_, output)| output));
        let mut read = 0;
        network.start();
        for (right, &length) in right.iter_mut().zip(lengths) {
            network.step(&word[read..length]);
            *right += u32::from(class_of(network.logits()) == expected[length - 1]);
            read = length;
        }
    }
    right.into_iter().map(|right| f64::from(right) / words.len() as f64).collect()
}
