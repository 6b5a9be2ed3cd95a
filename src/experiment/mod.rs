//! How often is an NFA smaller than the minimal DFA? Carrasco, Oncina and Forcada close with this
//! question. Each trial draws a random language and measures both.

mod generate;

pub use generate::{DEFAULT_DENSITY, RandomOptions, random_dfa, random_expression, random_nfa};

use crate::automaton::useful_states;
use crate::error::quote;
use crate::{Automaton, Error, Format, Result};
use serde::{Deserialize, Serialize};

/// Where a trial's language comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TrialKind"))]
pub enum Kind {
    /// [`random_dfa`].
    Dfa,
    /// [`random_nfa`] with the default density.
    Nfa,
    /// [`random_expression`].
    Expression,
}

impl std::str::FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Kind> {
        match name {
            "dfa" => Ok(Kind::Dfa),
            "nfa" => Ok(Kind::Nfa),
            "expression" => Ok(Kind::Expression),
            _ => Err(Error::invalid(format!(
                "{} is no kind of trial. Choose dfa, nfa or expression.",
                quote(name)
            ))),
        }
    }
}

/// How the least NFA compares with the minimal DFA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TrialOutcome"))]
pub enum Outcome {
    /// The least NFA is known, and has fewer states.
    Smaller,
    /// No NFA has fewer states than the DFA.
    Same,
    /// The search ended without a proof of the least size.
    Undecided,
}

/// One random language and its sizes. The fields are the columns of the CSV.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trial {
    /// The generator.
    pub kind: Kind,
    /// The states or letters that were drawn.
    pub size: usize,
    /// The size of the alphabet.
    pub symbols: usize,
    /// The generator's seed.
    pub seed: u64,
    /// The states of the minimal DFA, without the dead state. That needs no unit, and counting it
    /// would give the NFA a win for nothing.
    pub dfa_states: usize,
    /// The states of the smallest NFA found.
    pub nfa_states: usize,
    /// No NFA has fewer states than this.
    pub lower_bound: usize,
    /// What the three sizes come to.
    pub outcome: Outcome,
    /// What was drawn: an expression, or an automaton in the text format.
    pub source: String,
}

impl Trial {
    /// Draws a language and measures it.
    pub fn run(kind: Kind, size: usize, options: RandomOptions) -> Result<Trial> {
        let source = match kind {
            Kind::Dfa => random_dfa(size, options)?.export(Format::Text)?,
            Kind::Nfa => random_nfa(size, DEFAULT_DENSITY, options)?.export(Format::Text)?,
            Kind::Expression => random_expression(size, options)?,
        };
        // Measured as it is read back, so that whoever opens the source finds the same.
        let automaton = match kind {
            Kind::Dfa | Kind::Nfa => Automaton::parse(&source)?,
            Kind::Expression => Automaton::from_regex(&source, None)?,
        };
        let live_states = useful_states(&automaton.minimal_dfa()?.nfa).iter().flatten().count();
        let dfa_states = live_states.max(1);
        let smallest = automaton.smallest_nfa()?;
        let nfa_states = smallest.automaton.states().len();
        let outcome = if !smallest.is_proved() {
            Outcome::Undecided
        } else if nfa_states < dfa_states {
            Outcome::Smaller
        } else {
            Outcome::Same
        };
        let RandomOptions { symbols, seed } = options;
        let lower_bound = smallest.lower_bound;
        Ok(Trial {
            kind,
            size,
            symbols,
            seed,
            dfa_states,
            nfa_states,
            lower_bound,
            outcome,
            source,
        })
    }
}

/// The count of each outcome, and the mean sizes in the trials that were decided.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Tally {
    /// Trials with [`Outcome::Smaller`].
    pub smaller: usize,
    /// Trials with [`Outcome::Same`].
    pub same: usize,
    /// Trials with [`Outcome::Undecided`].
    pub undecided: usize,
    /// Those of them in which the best NFA found is smaller than the DFA all the same.
    pub undecided_but_smaller: usize,
    /// `None` if no trial was decided.
    pub mean_dfa_states: Option<f64>,
    /// The same for the least NFA.
    pub mean_nfa_states: Option<f64>,
}

impl Tally {
    /// Counts these trials.
    pub fn of(trials: &[Trial]) -> Tally {
        let (undecided, decided): (Vec<&Trial>, Vec<&Trial>) =
            trials.iter().partition(|trial| trial.outcome == Outcome::Undecided);
        let smaller = |trials: &[&Trial]| {
            trials.iter().filter(|trial| trial.nfa_states < trial.dfa_states).count()
        };
        let mean = |states: fn(&Trial) -> usize| {
            let sum: f64 = decided.iter().map(|trial| states(trial) as f64).sum();
            (!decided.is_empty()).then(|| sum / decided.len() as f64)
        };
        Tally {
            smaller: smaller(&decided),
            same: decided.len() - smaller(&decided),
            undecided: undecided.len(),
            undecided_but_smaller: smaller(&undecided),
            mean_dfa_states: mean(|trial| trial.dfa_states),
            mean_nfa_states: mean(|trial| trial.nfa_states),
        }
    }
}

/// A row for each trial, under a row of the fields' names.
pub fn trials_csv(trials: &[Trial]) -> Result<String> {
    let unwritable = |error: &dyn std::fmt::Display| {
        Error::invalid(format!("The trials cannot be written: {error}"))
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for trial in trials {
        writer.serialize(trial).map_err(|error| unwritable(&error))?;
    }
    let bytes = writer.into_inner().map_err(|error| unwritable(&error))?;
    String::from_utf8(bytes).map_err(|error| unwritable(&error))
}
