//! A target for learning, from the text of its file.

use super::{Parsed, RegexOptions};
use crate::Result;
use crate::learn::Target;

impl Target {
    /// The target in an expression or a file. The options and `start` answer only what the text
    /// leaves open.
    pub fn from_source(text: &str, options: RegexOptions, start: Option<&str>) -> Result<Target> {
        let from_parsed = |parsed: Parsed| match parsed {
            Parsed::Acceptor(automaton) => Target::from_automaton(&automaton),
            Parsed::Transducer(machine) => Target::from_transducer(&machine),
        };
        match (Parsed::from_source(text, options).and_then(from_parsed), start) {
            (Err(error), Some(start)) if error.states().iter().any(|state| state == start) => {
                from_parsed(Parsed::from_file_starting_in(text, start)?)
            }
            (target, _) => target,
        }
    }
}
