//! Graphviz DOT. `lexer` and `graph` read the language, `drawing` gives what Graphviz would show,
//! and `interpret` finds the automaton in that, with the help of `roles` and `dialects`.

mod attributes;
mod dialects;
mod drawing;
mod graph;
mod interpret;
mod lexer;
mod roles;
mod text;
mod write;

pub(super) use write::write;

use super::Parsed;
use crate::Result;

/// How the ids of start markers begin in the files of AALpy and AutomataLib, and in ours.
const MARKER_PREFIX: &str = "__start";

pub(super) fn read(text: &str, start: Option<&str>) -> Result<Parsed> {
    let drawing = drawing::Drawing::of(graph::parse(text)?, text)?;
    interpret::interpret(&drawing, start)
}
