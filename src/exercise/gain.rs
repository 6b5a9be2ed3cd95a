//! Find a gain: the least that works, or one that passes every short test and is still wrong.

use super::mark::{counted, mention};
use super::{Exercise, Goal, Grade, Mark, check_not_blank};
use crate::error::quote;
use crate::notation::is_blank;
use crate::{
    Automaton, Error, RegexOptions, Result, SecondOrder, Sigmoid, Symbol, Tested, Verdict, limits,
};
use std::cell::OnceCell;

/// The least gain is found to four decimals.
const LEAST_TOLERANCE: f64 = 1e-4;
/// Keeps a gain that is exactly at the end of the tolerance from being lost to rounding.
const ROUNDING: f64 = 1e-9;
/// The steps per unit of gains with one to four decimals, which is as finely as the least is known.
const DECIMAL_SCALES: [f64; 4] = [1e1, 1e2, 1e3, 1e4];

/// An automaton's weights, at any gain.
struct Weights {
    network: SecondOrder,
    /// It takes a search, and is the same for every answer.
    least_gain: OnceCell<f64>,
}

impl Weights {
    fn of(automaton: &Automaton, sigmoid: Sigmoid) -> Result<Weights> {
        Ok(Weights { network: automaton.encode(None, sigmoid)?, least_gain: OnceCell::new() })
    }

    fn least_gain(&self) -> f64 {
        *self.least_gain.get_or_init(|| self.network.smallest_gain())
    }

    fn at(&self, gain: f64) -> Result<SecondOrder> {
        self.network.with(Some(gain), self.network.sigmoid())
    }
}

/// Reads `7.17`, `7,17` or `H = 7.17`.
fn read_gain(text: &str) -> Result<f64> {
    check_not_blank(text)?;
    let text = text.trim_matches(is_blank);
    let number = text.strip_prefix('H').and_then(|rest| rest.trim_start().strip_prefix('='));
    let number = number.unwrap_or(text).trim_matches(is_blank).replace(',', ".");
    number
        .parse()
        .map_err(|_| Error::invalid(format!("{} is no number, such as 6.5.", quote(text))))
}

/// The mark of a gain at which the network misjudges a word.
fn failure(network: &SecondOrder, word: &[Symbol], verdict: Grade, lead: &str) -> Mark {
    let text = network.automaton().alphabet().write(word);
    let name = mention(&text);
    let length = counted(word.len(), "symbol");
    Mark::new(verdict, format!("{lead} misjudges {name} ({length}).")).with_counterexample(text)
}

/// A shortest misjudged word, given any. If the search for it is too long, that one has to do.
fn shortest(network: &SecondOrder, word: Vec<Symbol>) -> Vec<Symbol> {
    match network.test_up_to(word.len().saturating_sub(1)) {
        Tested::Fails(shorter) => shorter,
        Tested::Passes | Tested::Undecided => word,
    }
}

fn undecided(gain: f64) -> Mark {
    let feedback =
        format!("At H = {gain} there is neither a proof nor a misjudged word. Try another gain.");
    Mark::new(Grade::Undecided, feedback)
}

/// The goal of [`Exercise::least_gain`].
struct LeastGain {
    weights: Weights,
    tolerance: f64,
}

/// The goal of [`Exercise::late_failure`].
struct LateFailure {
    weights: Weights,
    tested_length: usize,
}

impl Exercise {
    /// Asks for a gain at which the network is right on every word, and which is at most
    /// `tolerance` above the least one that can be proved.
    pub fn least_gain(automaton: &Automaton, sigmoid: Sigmoid, tolerance: f64) -> Result<Exercise> {
        if !(tolerance >= LEAST_TOLERANCE && tolerance.is_finite()) {
            return Err(Error::invalid(format!(
                "The tolerance must be a number from {LEAST_TOLERANCE} up, not {tolerance}."
            )));
        }
        Ok(Exercise(Box::new(LeastGain { weights: Weights::of(automaton, sigmoid)?, tolerance })))
    }

    /// Asks for a gain at which the network is right on every word of up to `tested_length`
    /// symbols, and wrong on a longer one.
    pub fn late_failure(
        automaton: &Automaton,
        sigmoid: Sigmoid,
        tested_length: usize,
    ) -> Result<Exercise> {
        limits::EXERCISE_LENGTH.check(tested_length)?;
        let weights = Weights::of(automaton, sigmoid)?;
        Ok(Exercise(Box::new(LateFailure { weights, tested_length })))
    }
}

impl Goal for LeastGain {
    fn requirement(&self) -> String {
        let tolerance = self.tolerance;
        format!(
            "Give the least gain at which the network is right on every word. Yours may be up to \
             {tolerance} higher."
        )
    }

    fn check(&self, text: &str, _: &RegexOptions) -> Result<Mark> {
        let gain = read_gain(text)?;
        let network = self.weights.at(gain)?;
        let least = self.weights.least_gain();
        // A network that is right stays right at every higher gain.
        let verdict = if gain >= least { Verdict::Proved } else { network.verify() };
        let works = format!("At H = {gain} the network is right on every word");
        Ok(match verdict {
            Verdict::Proved if gain <= least + self.tolerance + ROUNDING => {
                Mark::new(Grade::Right, format!("{works}. The least gain with a proof is {least}."))
            }
            Verdict::Proved => {
                let tolerance = self.tolerance;
                Mark::new(
                    Grade::Wrong,
                    format!("{works}, but a gain more than {tolerance} lower works too."),
                )
            }
            Verdict::Refuted(word) => {
                let lead = format!("H = {gain} is too low: the network");
                failure(&network, &shortest(&network, word), Grade::Wrong, &lead)
            }
            Verdict::Unknown => undecided(gain),
        })
    }

    fn candidate(&self) -> Result<Option<String>> {
        let least = self.weights.least_gain();
        let lower = least - self.tolerance;
        if lower > 0.0 && matches!(self.weights.at(lower)?.verify(), Verdict::Refuted(_)) {
            return Ok(Some(least.to_string()));
        }
        Err(Error::invalid(format!(
            "The least gain with a proof is {least}, but no word was found that fails just below \
             it, so the answer is not clear. Allow a larger tolerance, or take an automaton in \
             which two transitions on one symbol enter the same state."
        )))
    }
}

impl Goal for LateFailure {
    fn requirement(&self) -> String {
        format!(
            "Give a gain at which the network is right on every word of up to {}, and wrong on \
             a longer one.",
            counted(self.tested_length, "symbol")
        )
    }

    fn check(&self, text: &str, _: &RegexOptions) -> Result<Mark> {
        let gain = read_gain(text)?;
        let network = self.weights.at(gain)?;
        let longest = counted(self.tested_length, "symbol");
        let fails_too_soon = |word: &[Symbol]| {
            let lead = format!("At H = {gain} a test would catch it: the network");
            failure(&network, word, Grade::Wrong, &lead)
        };
        Ok(match network.verify() {
            Verdict::Proved => Mark::new(
                Grade::Wrong,
                format!("At H = {gain} the network is right on every word, so it never fails."),
            ),
            Verdict::Refuted(word) if word.len() <= self.tested_length => {
                fails_too_soon(&shortest(&network, word))
            }
            Verdict::Refuted(word) => match network.test_up_to(self.tested_length) {
                Tested::Fails(shorter) => fails_too_soon(&shorter),
                Tested::Passes => {
                    let lead = format!(
                        "At H = {gain} the network is right on all words of up to {longest}, and \
                         yet it"
                    );
                    failure(&network, &word, Grade::Right, &lead)
                }
                Tested::Undecided => {
                    let lead = format!(
                        "At H = {gain} there were too many words of up to {longest} to try. The \
                         network"
                    );
                    failure(&network, &word, Grade::Undecided, &lead)
                }
            },
            Verdict::Unknown => undecided(gain),
        })
    }

    fn candidate(&self) -> Result<Option<String>> {
        if self.weights.network.chi() <= 1 {
            return Err(Error::invalid(
                "No unit of this network has two inputs, so its leaks never add up. Take an \
                 automaton in which two transitions on one symbol enter the same state.",
            ));
        }
        // Failures come later the nearer the gain is to the least, so more decimals may be needed.
        let just_below = |steps_per_unit: f64| {
            let steps = (self.weights.least_gain() * steps_per_unit).ceil() - 1.0;
            (steps / steps_per_unit).to_string()
        };
        let is_right = |gain: &String| {
            self.check(gain, &RegexOptions::default())
                .is_ok_and(|mark| mark.verdict == Grade::Right)
        };
        Ok(DECIMAL_SCALES.into_iter().map(just_below).find(is_right))
    }
}
