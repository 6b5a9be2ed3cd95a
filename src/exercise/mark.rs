//! What an answer gets, and the phrases that feedback is made of.

use crate::error::quote;
use crate::limits::grouped;
use crate::{Alphabet, Automaton, Error, ErrorKind, LAMBDA, Symbol};
use serde::{Deserialize, Serialize};

/// How an answer stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Grade {
    /// It meets the requirement.
    Right,
    /// It does not.
    Wrong,
    /// It is blank, malformed, or another kind of thing than was asked for.
    Unreadable,
    /// It could not be shown to be right or wrong within the limits, and needs a person.
    Undecided,
}

impl Grade {
    /// Its name in the JavaScript API and in the CSV.
    pub fn name(self) -> &'static str {
        match self {
            Grade::Right => "right",
            Grade::Wrong => "wrong",
            Grade::Unreadable => "unreadable",
            Grade::Undecided => "undecided",
        }
    }
}

/// The verdict on an answer, with its reasons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MarkFields", optional_fields))]
pub struct Mark {
    /// How the answer stands.
    pub verdict: Grade,
    /// Why, for the student.
    pub feedback: String,
    /// The word that the feedback is about, as one would type it.
    pub counterexample: Option<String>,
    /// The states of the answer, or of the machine that was learned from it.
    pub states: Option<usize>,
    /// What was assumed in reading the answer.
    #[serde(default)]
    pub notices: Vec<String>,
    /// What the learner made of the examples.
    #[serde(skip)]
    pub learned: Option<Automaton>,
}

impl Mark {
    pub(super) fn new(verdict: Grade, feedback: impl Into<String>) -> Mark {
        Mark {
            verdict,
            feedback: feedback.into(),
            counterexample: None,
            states: None,
            notices: Vec::new(),
            learned: None,
        }
    }

    pub(super) fn with_counterexample(self, word: String) -> Mark {
        Mark { counterexample: Some(word), ..self }
    }

    /// The mark of an answer that could not be checked. One that is past a limit may yet be right.
    pub(crate) fn of_error(error: &Error) -> Mark {
        let is_too_large = error.kind() == ErrorKind::Limit;
        let verdict = if is_too_large { Grade::Undecided } else { Grade::Unreadable };
        Mark::new(verdict, error.to_string())
    }
}

/// A typed word, as a sentence names it.
pub(super) fn mention(word: &str) -> String {
    if word.is_empty() { "the empty word".to_owned() } else { quote(word) }
}

/// Such as "1 state" or "1,024 states".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

pub(super) fn accepts_or_rejects(accepts: bool) -> &'static str {
    if accepts { "accepts" } else { "rejects" }
}

/// A word as a student has to type it, where a blank is no answer.
pub(super) fn typed(alphabet: &Alphabet, word: &[Symbol]) -> String {
    if word.is_empty() { LAMBDA.to_owned() } else { alphabet.write(word) }
}
