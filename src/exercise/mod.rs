//! Exercises, and the marking of their answers. `docs/exercises.md` describes each kind.
//!
//! ```
//! use neuromata::Automaton;
//! use neuromata::exercise::{Exercise, Grade, SizeRules};
//!
//! let target = Automaton::from_regex("(a|b)*abb", None)?;
//! let exercise = Exercise::language(&target, SizeRules::default())?;
//! assert_eq!(exercise.check("(a*b*)*abb").verdict, Grade::Right);
//! assert_eq!(exercise.check("(a|b)*bb").counterexample.as_deref(), Some("bb"));
//! # Ok::<(), neuromata::Error>(())
//! ```

mod consistent_dfa;
mod examples;
mod gain;
mod gradebook;
mod language;
mod mark;
mod word;

pub use gradebook::{MarkedAnswer, marks_csv};
pub use language::SizeRules;
pub use mark::{Grade, Mark};
pub use word::Lengths;

use crate::format::checked_text;
use crate::notation::is_blank;
use crate::{Error, ErrorKind, RegexOptions, Result};

/// What each kind of exercise has to do.
trait Goal {
    /// What a right answer has to be, in a sentence that does not give it away.
    fn requirement(&self) -> String;

    /// An error means that the answer cannot be read, or is past a limit.
    fn check(&self, answer: &str, options: &RegexOptions) -> Result<Mark>;

    /// An answer that is likely to be right. An error says why there can be none.
    fn candidate(&self) -> Result<Option<String>>;
}

/// A question about an automaton or a network, which can mark any text as its answer.
pub struct Exercise(Box<dyn Goal>);

impl Exercise {
    /// What a right answer has to be, in a sentence that does not give it away.
    pub fn requirement(&self) -> String {
        self.0.requirement()
    }

    /// Marks an answer. One that cannot be read gets a mark too, which says why.
    pub fn check(&self, answer: &str) -> Mark {
        self.check_with(answer, &RegexOptions::default())
    }

    /// The same, with what an expression leaves open. By default `Σ` means the exercise's symbols.
    pub fn check_with(&self, answer: &str, options: &RegexOptions) -> Mark {
        let mark = checked_text(answer).and_then(|answer| self.0.check(answer, options));
        mark.unwrap_or_else(|error| Mark::of_error(&error))
    }

    /// An answer that is marked right, or `None` if none was found. An error says why the exercise
    /// cannot be solved.
    pub fn solution(&self) -> Result<Option<String>> {
        match self.0.candidate() {
            Ok(candidate) => Ok(candidate.filter(|text| self.check(text).verdict == Grade::Right)),
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn check_not_blank(answer: &str) -> Result<()> {
    if answer.trim_matches(is_blank).is_empty() {
        return Err(Error::invalid("The answer is blank."));
    }
    Ok(())
}
