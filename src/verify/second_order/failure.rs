//! A failure that is worth watching: near the least gain, of a bearable length, and plain to see.

use super::{BUDGET, Cursor, Recurrent, SecondOrder, Symbol, Verdict, Verifier, step_cost};

/// Shares of the highest refuted gain. Counterexamples shorten quickly below it.
const SHARES: [f64; 5] = [0.98, 0.95, 0.92, 0.88, 0.84];
/// The symbols that one can watch, beyond those that it takes to cross the automaton.
const WATCHABLE_LENGTH: usize = 24;
/// An output that nobody takes for ½.
const CLEAR_OUTPUT: f64 = 0.75;
/// A piece that raises y by less would only make the word tedious.
const LEAST_RISE: f64 = 1e-3;
/// The cycles that make a unit creep are mostly this short, and longer ones are hard to follow.
const LONGEST_REPEATED_PIECE: usize = 3;

/// A gain, and a word that the network wrongly accepts at it.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The gain.
    pub gain: f64,
    /// The counterexample.
    pub word: Vec<Symbol>,
}

impl SecondOrder {
    /// A failure of these weights a little under a gain that is known to fail.
    pub fn visible_failure(&self, refuted_gain: f64) -> Option<Failure> {
        let verifier = Verifier::default();
        let failure_at = |gain: f64| match verifier.verify(&self.at(gain)) {
            Verdict::Refuted(word) => Some(Failure { gain, word }),
            _ => None,
        };
        let mut found = None;
        for share in SHARES {
            let gain = ((share * refuted_gain * 100.0).floor() / 100.0).max(0.01);
            let Some(failure) = failure_at(gain) else { continue };
            let failure = Failure { gain, word: amplified(&self.at(gain), failure.word) };
            let is_watchable = failure.word.len() <= self.units() + WATCHABLE_LENGTH;
            found = Some(failure);
            if is_watchable {
                break;
            }
        }
        found.or_else(|| failure_at(refuted_gain))
    }
}

/// y after a word that the automaton rejects, or 0 if it accepts it.
fn wrong_output(network: &SecondOrder, word: &[Symbol]) -> f64 {
    if network.automaton().accepts(word) != Ok(false) {
        return 0.0;
    }
    let mut cursor = Cursor::new(network);
    cursor.step(word);
    cursor.output()
}

/// A shortest counterexample ends just as y crosses ½. This repeats the pieces of it that raise y
/// the most, until y is clearly wrong.
fn amplified(network: &SecondOrder, mut word: Vec<Symbol>) -> Vec<Symbol> {
    let mut steps_left = BUDGET / step_cost(network);
    let mut output = wrong_output(network, &word);
    for _ in 0..WATCHABLE_LENGTH {
        let cost = word.len().saturating_mul(LONGEST_REPEATED_PIECE * word.len());
        if output >= CLEAR_OUTPUT || cost > steps_left {
            break;
        }
        steps_left -= cost;
        let mut best = None;
        for length in 1..=LONGEST_REPEATED_PIECE.min(word.len()) {
            for end in length..=word.len() {
                let longer = [&word[..end], &word[end - length..]].concat();
                let raised = wrong_output(network, &longer);
                if raised > output + LEAST_RISE {
                    output = raised;
                    best = Some(longer);
                }
            }
        }
        let Some(longer) = best else { break };
        word = longer;
    }
    word
}
