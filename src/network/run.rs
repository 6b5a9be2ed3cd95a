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

/// Whether a unit with this value counts as on. For the output unit, that is accepting.
pub(crate) fn is_on(value: f64) -> bool {
    value > 0.5
}

impl Answer {
    /// The answer of an acceptor whose output is y.
    pub(crate) fn of_acceptor(output: f64) -> Answer {
        Answer { label: Symbol::of_verdict(is_on(output)), output }
    }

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

impl Trace {
    fn record(&mut self, network: &mut dyn Recurrent) {
        let Answer { label, output } = network.answer();
        self.outputs.push(output);
        self.labels.push(label);
        self.states.extend_from_slice(network.state());
    }
}

pub(super) fn check_work(network: &dyn Recurrent, steps: usize) -> Result<()> {
    limits::RUN_WORK.check_wide(steps as u64 * network.step_size() as u64)
}

pub(crate) fn check_run(network: &dyn Recurrent, word: &[Symbol]) -> Result<()> {
    network.signature().inputs.check(word)?;
    check_work(network, word.len())
}

/// Refuses an answer that is none.
pub(super) fn checked(network: &dyn Recurrent, word: &[Symbol], answer: Answer) -> Result<Answer> {
    if word.is_empty() && !network.answers_the_empty_word() {
        Err(Error::unsupported(
            "This Mealy network gives its outputs on transitions, so it has none for the empty \
             word.",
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
    let answer = network.answer();
    let Answer { label, output } = checked(network, word, answer)?;
    Ok(Run { accepted: answer.accepted(), label, output, state: network.state().to_vec() })
}

pub(super) fn trace(network: &mut dyn Recurrent, word: &[Symbol]) -> Result<Trace> {
    check_run(network, word)?;
    limits::TRACE_STEPS.check(word.len())?;
    let width = network.state().len();
    limits::TABLE.check_wide((word.len() as u64 + 1) * (width as u64 + 1))?;
    let mut trace = Trace::default();
    trace.states.reserve_exact((word.len() + 1) * width);
    trace.record(network);
    for &symbol in word {
        network.step(&[symbol]);
        trace.record(network);
    }
    if !network.answers_the_empty_word() {
        trace.outputs[0] = f64::NAN;
    }
    Ok(trace)
}
