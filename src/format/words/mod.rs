//! Lists of words with their labels. Examples for learning and test lists are both read here:
//! `separator` splits the lines, `columns` and `rows` find the word and the label in them, and
//! `spelling` finds the symbols in a word.

mod abbadingo;
mod columns;
mod damage;
mod json;
mod rows;
mod separator;
pub(crate) mod spelling;
mod test_list;
pub(crate) mod verdict;

pub(crate) use super::cells::unquoted;
pub use test_list::{TestList, TestReport, TestResult, TestWord};

use super::cells::{filled_lines, is_majority, top, with_line_feeds};
use super::text::is_statement;
use super::{Content, checked_text, signatures};
use crate::syntax::Notices;
use crate::{Alphabet, Error, Result, limits};
use separator::Separator;

/// A word and its label, as the text of a file has them.
pub(crate) struct Row {
    pub line: usize,
    pub word: String,
    /// Empty if the row has none.
    pub label: String,
    /// Why the row cannot be used.
    pub problem: Option<Error>,
}

impl Row {
    fn new(line: usize, word: &str, label: &str) -> Row {
        Row { line, word: word.to_owned(), label: label.to_owned(), problem: None }
    }

    fn broken(line: usize, text: &str, message: impl Into<String>) -> Row {
        Row { problem: Some(Error::invalid(message).on_line(line)), ..Row::new(line, text, "") }
    }
}

/// The rows of a file, and what is known about them from its form.
#[derive(Default)]
pub(crate) struct Rows {
    pub rows: Vec<Row>,
    /// Symbols are separated by spaces, even if no word has more than one.
    pub are_spaced: bool,
    /// A label belongs to the whole word, even if it has as many characters.
    pub have_whole_word_labels: bool,
    pub notices: Notices,
}

impl Rows {
    /// Reads a file of examples, in which each word should have a label.
    pub fn of_examples(text: &str) -> Result<Rows> {
        Rows::read(text, None)
    }

    /// With an alphabet, the text is a test list: a word needs no label, and a sign that is a
    /// symbol separates nothing.
    fn read(text: &str, alphabet: Option<&Alphabet>) -> Result<Rows> {
        let text = &with_line_feeds(checked_text(text)?);
        limits::LINES.check(filled_lines(text).count())?;
        let is_readable = alphabet.is_some_and(|alphabet| {
            filled_lines(top(text)).all(|(_, line)| alphabet.read(line).is_ok())
        });
        if !is_readable {
            check_no_other_format(text)?;
        }
        let mut after_comments = text.trim_start();
        while after_comments.starts_with("# ") || after_comments.starts_with("//") {
            after_comments =
                after_comments.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        if !is_readable && signatures::is_json(after_comments) {
            let comments = &text[..text.len() - after_comments.len()];
            let mut records = Separator::None.records(comments)?;
            records.extend(json::records(text, comments.len())?);
            rows::read(&records, alphabet)
        } else if let Some(layout) = abbadingo::Layout::of(text) {
            layout.rows(text, alphabet.is_none())
        } else {
            let split_by = |separator: Separator| rows::read(&separator.records(text)?, alphabet);
            match split_by(Separator::of(text, alphabet)?) {
                // A test list that is no table of two columns is judged line by line.
                Err(_) if alphabet.is_some() => split_by(Separator::None),
                rows => rows,
            }
        }
    }
}

/// Whether there is an alphabet, as for a test list, and the text is a word of it.
fn is_word(text: &str, alphabet: Option<&Alphabet>) -> bool {
    alphabet.is_some_and(|alphabet| alphabet.read(text).is_ok())
}

/// Refuses a file of another kind, whose lines could otherwise pass for words and labels.
fn check_no_other_format(text: &str) -> Result<()> {
    let has_moves =
        filled_lines(top(text)).any(|(_, line)| line.contains("->") && is_statement(line));
    if ["{'", "[{'", "[('", "[['"].iter().any(|opening| text.trim_start().starts_with(opening)) {
        return Err(Error::unsupported(
            "This is Python's own notation. Save the examples with json.dump, or as CSV.",
        ));
    }
    let what = match signatures::recognize(text.trim_start())? {
        Some(Content::Examples) => return Ok(()),
        Some(Content::Jff | Content::Dot) => "an automaton file",
        Some(_) => "a Neuromata link, document or saved page",
        None if has_moves => "an automaton",
        None => return Ok(()),
    };
    Err(Error::unsupported(format!("This is {what}, and not a list of words.")))
}

/// Whether a text with line feeds is in the format of Abbadingo or of one of its relatives.
pub(super) fn is_abbadingo(text: &str) -> bool {
    abbadingo::Layout::of(text).is_some()
}

/// Whether a text with line feeds looks like words with labels, even if some rows have mistakes.
pub(super) fn are_labelled(text: &str) -> Result<bool> {
    let top = top(text);
    let separator = Separator::of(top, None)?;
    let mut records = separator.records(top)?;
    records.retain(|record| record.filled() > 0 && !record.is_remark());
    let labels: Vec<&str> = records
        .iter()
        .filter(|record| record.cells.len() > 1)
        .map(|record| record.cell(record.width() - 1))
        .collect();
    let is_most = |count: usize| is_majority(count, records.len());
    let verdicts = labels.iter().filter(|label| verdict::of(label).is_some()).count();
    let repeats = labels.len() - labels.iter().collect::<hashbrown::HashSet<_>>().len();
    // Nearly any text has spaces and colons, so there the labels must look like labels.
    let is_delimited = matches!(separator, Separator::Delimiter(_));
    Ok(is_most(labels.len()) && (is_delimited || is_most(verdicts) || is_most(repeats)))
}

/// The refusal of a text that was taken for words, where an automaton was asked for.
pub(super) fn not_an_automaton(text: &str) -> Error {
    Error::unsupported(if signatures::is_json(text) {
        "This is JSON. Neuromata reads it as a list of words with labels, in Learn, but not as an \
         automaton."
    } else {
        "This looks like a list of words with labels, and not like an automaton. It can go in \
         Learn, or in the test list."
    })
}
