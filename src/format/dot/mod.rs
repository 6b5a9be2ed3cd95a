//! Graphviz DOT: `lexer` and `graph` read the language, and `meaning` finds the automaton in it.

mod graph;
mod label;
mod lexer;
mod meaning;
mod write;

pub(super) use write::write;

use super::Parsed;
use crate::Result;

pub(super) fn read(text: &str) -> Result<Parsed> {
    meaning::interpret(&graph::parse(text)?, text)
}
