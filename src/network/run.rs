//! Running any network on words.

use super::Recurrent;
use crate::{Error, Result, Symbol, limits};

/// What a network gives out after a word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    /// The class, in the network's output alphabet. For an acceptor, 1 accepts and 0 rejects.
    pub label: Symbol,
    /// y, from 0 to 1. With two classes it is above ½ for class 1, and with more it is the
    /// probability of `label`.
    pub output: f64,
}

impl Answer {
    /// Whether the class is 1.
    pub fn accepted(&self) -> bool {
        self.label == Symbol::of_verdict(true)
    }
}

/// The network after a word.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Whether the class is 1, which for an acceptor means y > ½.
    pub accepted: bool,
    /// The class.
    pub label: Symbol,
    /// y, as in an [`Answer`].
    pub output: f64,
    /// The hidden state. Layers follow each other, and an LSTM's c follows its h.
    pub state: Vec<f64>,
}

/// The network before a word and after each of its symbols.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// y at steps 0 to T. A Mealy network may have none at step 0, and gets NaN there.
    pub outputs: Vec<f64>,
    /// The class at steps 0 to T.
    pub labels: Vec<Symbol>,
    /// The hidden state at steps 0 to T, one after another.
    pub states: Vec<f64>,
}

fn check_work(network: &dyn Recurrent, steps: usize) -> Result<()> {
    limits::RUN_WORK.check_wide(steps as u64 * network.step_size() as u64)
}

pub(crate) fn check_run(network: &dyn Recurrent, word: &[Symbol]) -> Result<()> {
    network.signature().inputs.check(word)?;
    check_work(network, word.len())
}

/// The answer after a word of this length, if there is one.
fn checked_answer(network: &mut dyn Recurrent, length: usize) -> Result<Answer> {
    let answer = network.answer();
    if length == 0 && !network.answers_the_empty_word() {
        Err(Error::unsupported(
            "This Mealy network gives its outputs on transitions, so it has none for the empty word.",
        ))
    } else if answer.output.is_nan() {
        Err(Error::invalid("The network's values overflow on this word, so it has no output."))
    } else {
        Ok(answer)
    }
}

pub(super) fn run(network: &mut dyn Recurrent, word: &[Symbol]) -> Result<Run> {
    check_run(network, word)?;
    network.step(word);
    let answer = checked_answer(network, word.len())?;
    let Answer { label, output } = answer;
    Ok(Run { accepted: answer.accepted(), label, output, state: network.state().to_vec() })
}

/// Words are read in sorted order, so that a prefix that several share is read only once.
pub(super) fn run_many(network: &mut dyn Recurrent, words: &[&[Symbol]]) -> Result<Vec<Answer>> {
    check_work(network, words.iter().map(|word| word.len() + 1).sum())?;
    words.iter().try_for_each(|word| network.signature().inputs.check(word))?;
    let bits = network.signature().inputs.len().next_power_of_two().ilog2().max(1);
    let deepest = (u32::BITS / bits) as usize;
    // Each key is the first few symbols of a word, above the word's index.
    let prefix = |word: &[Symbol]| {
        (1..)
            .zip(word)
            .take(deepest)
            .fold(0, |key, (place, symbol)| key | u64::from(symbol.0) << (u64::BITS - place * bits))
    };
    let mut keys: Vec<u64> = (0..).zip(words).map(|(index, word)| prefix(word) | index).collect();
    keys.sort_unstable();
    let word_at = |rank: usize| keys.get(rank).map_or(&[][..], |&key| words[key as u32 as usize]);

    if words.iter().any(|word| word.is_empty()) {
        checked_answer(network, 0)?;
    }
    let mut answers = vec![network.answer(); words.len()];
    // The state after each prefix of the word at hand, as far as it shares them with the one before.
    let mut saved = network.state().to_vec();
    let width = saved.len();
    for rank in 0..keys.len() {
        let word = word_at(rank);
        // The last symbol is always read, as the output may need the state before it.
        let Some((_, head)) = word.split_last() else { continue };
        let known = (saved.len() / width - 1).min(head.len());
        let shared =
            head.iter().zip(word_at(rank + 1)).take(deepest).take_while(|(a, b)| a == b).count();
        network.set_state(&saved[known * width..][..width]);
        saved.truncate((known.min(shared) + 1) * width);
        for symbol in word[known.min(shared)..shared].chunks(1) {
            network.step(symbol);
            saved.extend_from_slice(network.state());
        }
        network.step(&word[known.max(shared)..]);
        answers[keys[rank] as u32 as usize] = checked_answer(network, word.len())?;
    }
    Ok(answers)
}

pub(super) fn trace(network: &mut dyn Recurrent, word: &[Symbol]) -> Result<Trace> {
    check_run(network, word)?;
    limits::TRACE_STEPS.check(word.len())?;
    let width = network.state().len();
    limits::TABLE.check_wide((word.len() as u64 + 1) * (width as u64 + 1))?;
    let mut trace = Trace::default();
    trace.states.reserve_exact((word.len() + 1) * width);
    for symbol in [&[][..]].into_iter().chain(word.chunks(1)) {
        network.step(symbol);
        let Answer { label, output } = network.answer();
        trace.outputs.push(output);
        trace.labels.push(label);
        trace.states.extend_from_slice(network.state());
    }
    if !network.answers_the_empty_word() {
        trace.outputs[0] = f64::NAN;
    }
    Ok(trace)
}
