//! Takes the word and the label from each row, and accounts for every row that holds neither.

use super::columns::{self, Columns, characters, foreign_letters, is_title, is_typed_header};
use super::separator::{Split, split_verdict};
use super::{Row, Rows, verdict};
use crate::format::cells::Record;
use crate::notation::is_blank;
use crate::{Alphabet, Result};
use hashbrown::HashSet;

/// With an alphabet, the records are a test list, in which a word needs no label.
pub(super) fn read(records: &[Record], alphabet: Option<&Alphabet>) -> Result<Rows> {
    let mut reader = Reader { alphabet, rows: Rows::default(), verdicts_follow_spaces: false };
    let mut body = Vec::new();
    for record in records {
        if record.is_remark() && !reader.is_word(record.cell(0)) {
            reader.skip(record);
        } else {
            body.push(record);
        }
    }
    let columns::Layout { header, columns } =
        columns::find(&body, alphabet, &mut reader.rows.notices)?;
    reader.rows.have_whole_word_labels =
        columns.is_some_and(|columns| columns.has_whole_word_labels);
    reader.verdicts_follow_spaces =
        body.iter().any(|record| reader.has_verdict_after_space(record));

    let first_full = body.iter().position(|record| record.cells.len() > 1 && !is_title(record));
    let first = header.or(first_full).unwrap_or(0);
    let below = &body[header.map_or(first, |header| header + 1)..];
    let characters_below = characters(below, columns.map_or(0, |columns| columns.word));
    for (index, &record) in body.iter().enumerate() {
        let is_header_again = header.is_some_and(|header| body[header].cells == record.cells);
        if Some(index) == header {
            continue;
        } else if is_header_again
            || (index < first && !reader.is_example(record, &characters_below))
        {
            reader.skip(record);
        } else if let Some(columns) = columns
            && record.cells.len() > 1
        {
            reader.add_cells(record, columns);
        } else {
            reader.add_line(record, index == 0);
        }
    }
    Ok(reader.rows)
}

struct Reader<'a> {
    alphabet: Option<&'a Alphabet>,
    rows: Rows,
    /// Whether some line shows that `0 1` is a word and its verdict, as `011 0` does.
    verdicts_follow_spaces: bool,
}

impl Reader<'_> {
    fn is_word(&self, text: &str) -> bool {
        super::is_word(text, self.alphabet)
    }

    fn skip(&mut self, record: &Record) {
        record.note_skipped(&mut self.rows.notices);
    }

    /// Whether a row above the table is an example in another style, and not a title such as
    /// "Task 1".
    fn is_example(&self, record: &Record, characters_below: &HashSet<char>) -> bool {
        let text = record.text();
        match split_verdict(&text, self.alphabet) {
            Some(Split { word, label, is_at_space }) => {
                let is_unmistakable = !is_at_space && verdict::is_spelt_out(label);
                is_unmistakable
                    || self.is_word(word)
                    || foreign_letters(word, characters_below) == 0
            }
            None => self.is_word(&text) || self.is_word(super::unquoted(&text)),
        }
    }

    fn add_cells(&mut self, record: &Record, columns: Columns) {
        let line = record.line;
        let word = record.cell(columns.word);
        let label = record.cell(columns.label);
        let spans_lines = record.cells.iter().any(|cell| cell.contains('\n'));
        let row = if word.contains('\n') || label.contains('\n') {
            Row::broken(line, word, "This cell runs over several lines. A quote may be left open.")
        } else if word
            .split_once(':')
            .is_some_and(|(head, _)| head.len() > 2 && verdict::is_spelt_out(head))
        {
            Row::broken(
                line,
                &record.text(),
                "This looks like a list of words after one verdict. Put each word on a line of its \
                 own, as in “abb, accept”.",
            )
        } else if record.width() > columns.width {
            let message = "This row has more cells than the others. A word with commas needs \
                           double quotes, and a table of more than two columns needs the heads \
                           “word” and “label”.";
            Row::broken(line, &record.text(), message)
        } else if record.cells.len() <= columns.word {
            Row::broken(line, &record.text(), "This row ends before its word.")
        } else if record.filled() == 1 && split_verdict(word, self.alphabet).is_some() {
            // A spreadsheet has padded a line that was typed into one cell.
            return self.add_line(&Record { line, cells: vec![word.to_owned()] }, false);
        } else {
            Row::new(line, word, label)
        };
        if spans_lines && row.problem.is_none() {
            let explanation = "A cell in quotes takes in the lines below it, in the row of";
            self.rows.notices.note_line(explanation, line, word);
        }
        self.rows.rows.push(row);
    }

    /// Whether a line that could be one word, with its spaces skipped, must end in a verdict.
    fn has_verdict_after_space(&self, record: &Record) -> bool {
        let single =
            self.alphabet.is_some_and(Alphabet::has_single_characters) && !self.space_is_symbol();
        let is_unspaced = |word: &str| word.chars().count() > 1 && !word.contains(is_blank);
        single
            && record.cells.len() == 1
            && split_verdict(record.cell(0), self.alphabet).is_some_and(|split| {
                split.is_at_space && is_unspaced(split.word) && self.is_word(split.label)
            })
    }

    fn space_is_symbol(&self) -> bool {
        self.alphabet.is_some_and(|alphabet| alphabet.has_characters(" "))
    }

    /// Adds a line that the file's own separator did not split.
    fn add_line(&mut self, record: &Record, is_first: bool) {
        let line = record.line;
        let text = record.cell(0);
        let is_word = self.is_word(text);
        let row = match split_verdict(text, self.alphabet) {
            Some(split) if is_word && (!split.is_at_space || self.space_is_symbol()) => {
                Row::new(line, text, "")
            }
            Some(split) if is_word && !self.verdicts_follow_spaces && split.is_at_space => {
                let explanation = "Read as a word with no verdict (a verdict that is also a symbol \
                                   needs a comma before it)";
                self.rows.notices.note_line(explanation, line, text);
                Row::new(line, text, "")
            }
            _ if is_first && !is_word && is_typed_header(text) && self.alphabet.is_some() => {
                return self.skip(record);
            }
            Some(Split { word, label, .. }) if self.space_is_symbol() => {
                Row::new(line, word, label)
            }
            Some(Split { word, label, .. }) => Row::new(line, word.trim_matches(is_blank), label),
            None if is_word => Row::new(line, text, ""),
            None if self.alphabet.is_some() => {
                Row::new(line, text.trim_matches(|c| is_blank(c) || matches!(c, ',' | ';')), "")
            }
            None => {
                Row::broken(line, text, "This row needs a word and a label, as in “abb, accept”.")
            }
        };
        self.rows.rows.push(row);
    }
}
