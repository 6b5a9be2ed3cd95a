//! Splits tables into rows and cells: CSV, tab-separated, Markdown, or lined up with spaces.

use crate::notation::is_blank;
use crate::syntax::Notices;
use crate::syntax::label::{CLOSING, OPENING};
use crate::{Result, limits};
use std::borrow::Cow;

/// How many lines from the top decide what a text is. More would outvote a longer title, but each
/// candidate format reads them all.
pub(super) const TOP_LINES: usize = 40;
const QUOTES: [(char, char); 7] =
    [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('„', '“'), ('«', '»')];

pub(super) const SKIPPED: &str = "Skipped as a title or remark";

/// A row that holds something.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Record {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The number of cells up to the last that is filled.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The row as a message shows it.
    pub fn text(&self) -> String {
        self.cells[..self.width()].join(", ")
    }

    pub fn note_skipped(&self, notices: &mut Notices) {
        notices.note_line(SKIPPED, self.line, &self.text());
    }

    /// A comment, or the line with which Excel is told the delimiter.
    pub fn is_remark(&self) -> bool {
        ["# ", "// ", "sep="].iter().any(|opening| self.cell(0).starts_with(opening))
    }
}

/// The text with a line feed at the end of each line.
pub(super) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The lines that are not blank, with their numbers.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.split('\n')).filter(|(_, line)| !line.trim_matches(is_blank).is_empty())
}

/// The beginning of a text, up to its last line that decides what it is.
pub(super) fn top(text: &str) -> &str {
    // A few huge lines must not make every guess slow.
    const MOST_BYTES: usize = 1_000_000;
    let mut filled = 0;
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() {
            filled += 1;
        }
        if filled > TOP_LINES {
            break;
        }
        length += line.len();
    }
    &text[..text.floor_char_boundary(length.min(MOST_BYTES))]
}

/// Whether `count` is more than half of `total`. Guesses go by this, to allow for a few bad rows.
pub(super) fn is_majority(count: usize, total: usize) -> bool {
    2 * count > total
}

/// The rows of a text that has line feeds. A space as the delimiter means any run of blanks.
pub(super) fn records(text: &str, delimiter: u8) -> Result<Vec<Record>> {
    limits::CELLS.check(text.bytes().filter(|&byte| byte == delimiter || byte == b'\n').count())?;
    let mut records = Vec::new();
    let mut add = |line, cells: &mut dyn Iterator<Item = &str>| {
        let mut cells: Vec<String> = cells.map(|cell| cell.trim_matches(is_blank).into()).collect();
        if matches!(delimiter, b',' | b';' | b' ') {
            cells = with_groups_joined(cells, char::from(delimiter));
        }
        if cells.iter().any(|cell| !cell.is_empty()) {
            records.push(Record { line, cells });
        }
    };
    if matches!(delimiter, b' ' | b'|') {
        for (number, line) in filled_lines(text).filter(|(_, line)| !is_rule(line)) {
            let line = line.trim_matches(is_blank);
            let inside_borders = line.strip_prefix('|').and_then(|line| line.strip_suffix('|'));
            match delimiter {
                b' ' => add(number, &mut line.split_whitespace()),
                _ => add(number, &mut inside_borders.unwrap_or(line).split('|')),
            }
        }
        return Ok(records);
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    // Text in memory, with rows of any length, gives the reader nothing to fail on.
    while let Ok(true) = reader.read_record(&mut record) {
        // The reader's position is where the last record ended, before any blank lines.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
        let blank_lines = text[byte as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        add(line as usize + blank_lines, &mut record.iter());
    }
    Ok(records)
}

/// Whether a line only draws a table's border, as `|---|:-:|` and `+===+` do.
fn is_rule(line: &str) -> bool {
    let has_stroke =
        ["---", "===", "───", ":-", "-:", "|-|", "|--"].iter().any(|s| line.contains(s));
    // "--- | +" is a word and its verdict.
    let is_row =
        !line.starts_with('|') && line.split('|').any(|cell| matches!(cell.trim(), "+" | "-"));
    has_stroke && !is_row && line.chars().all(|character| "-=─+|:┼ \t".contains(character))
}

/// Puts `{p, q}` or `[0, 1]` together again where it was typed without the quotes that CSV wants.
fn with_groups_joined(cells: Vec<String>, delimiter: char) -> Vec<String> {
    if !cells.iter().any(|cell| opens_group(cell)) {
        return cells;
    }
    let mut joined = Vec::new();
    let mut rest = &cells[..];
    while let [first, others @ ..] = rest {
        let length = if opens_group(first) { group_length(first, others) } else { Some(1) };
        // Once a group is never closed, no more are looked for, which keeps the time linear.
        let Some(length) = length else { break };
        joined.push(rest[..length].join(&delimiter.to_string()));
        rest = &rest[length..];
    }
    joined.extend_from_slice(rest);
    joined
}

fn open_brackets(cell: &str) -> isize {
    cell.matches(OPENING).count() as isize - cell.matches(CLOSING).count() as isize
}

/// The closing quote that a cell waits for.
fn open_quote(cell: &str) -> Option<char> {
    let &(opening, closing) = QUOTES.iter().find(|(opening, _)| cell.starts_with(*opening))?;
    (!cell[opening.len_utf8()..].contains(closing)).then_some(closing)
}

fn opens_group(cell: &str) -> bool {
    let is_plain = cell.bytes().all(|byte| byte.is_ascii_alphanumeric());
    !is_plain && cell.len() > 1 && (open_brackets(cell) > 0 || open_quote(cell).is_some())
}

/// How many cells the group that `first` opens runs over, if it is ever closed.
fn group_length(first: &str, others: &[String]) -> Option<usize> {
    let quote = open_quote(first);
    let mut depth = open_brackets(first);
    for (index, cell) in others.iter().enumerate() {
        let closes = match quote {
            Some(quote) => cell.ends_with(quote) && cell.matches(quote).count() == 1,
            None => {
                depth += open_brackets(cell);
                depth == 0
            }
        };
        if closes {
            return Some(index + 2);
        }
    }
    None
}

/// The text inside quotes of any kind, or inside the `="007"` that keeps a spreadsheet from
/// making a number of it.
pub(super) fn inside_quotes(cell: &str) -> Option<&str> {
    let cell = cell.strip_prefix('=').unwrap_or(cell);
    QUOTES.iter().find_map(|&(opening, closing)| {
        let inside = cell.strip_prefix(opening)?.strip_suffix(closing)?;
        (!inside.contains(closing)).then_some(inside)
    })
}

/// Whether a text is one or more digits, and nothing else.
pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn unquoted(cell: &str) -> &str {
    inside_quotes(cell).unwrap_or(cell)
}
