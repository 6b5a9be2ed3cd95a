//! Reads labelled words from Abbadingo files and from tables.

mod abbadingo;
mod labels;
mod table;

use super::Samples;
use crate::format::checked_text;
use crate::{Error, Place, Result};

/// A word and its label, as the text of a file has them.
struct Row {
    line: usize,
    word: String,
    label: String,
}

/// The rows of a file, and what is known about them from its form.
#[derive(Default)]
struct Rows {
    rows: Vec<Row>,
    /// Symbols are separated by spaces, even if no word has more than one.
    spaced: bool,
    /// A label belongs to the whole word, even if it has as many characters.
    whole_word_labels: bool,
    notices: Vec<String>,
}

fn error_at(line: usize, message: impl Into<String>) -> Error {
    Error::invalid(message).placed(Place { line, column: 1 })
}

impl Samples {
    /// Reads Abbadingo, CSV or TSV, or lines of a word and a label.
    pub fn parse(text: &str) -> Result<Samples> {
        let text = checked_text(text)?.replace("\r\n", "\n").replace('\r', "\n");
        labels::interpret(if abbadingo::recognizes(&text) {
            abbadingo::read(&text)
        } else {
            table::read(&text)
        }?)
    }
}
