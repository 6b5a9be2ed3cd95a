//! Finds the column of words and the column of labels in a table, as spreadsheets save it.

use super::{Row, Rows, error_at};
use crate::format::word_list::verdict;
use crate::{Error, Result};

const WORD_HEADS: [&str; 8] =
    ["word", "string", "input", "sequence", "trace", "text", "example", "sample"];
const WHOLE_WORD_HEADS: [&str; 6] = ["label", "class", "accept", "accepted", "verdict", "member"];
const OTHER_LABEL_HEADS: [&str; 4] = ["output", "target", "result", "expected"];
/// How many rows from the top decide the delimiter, and may stand above a header.
const TOP_ROWS: usize = 40;

struct Record {
    line: usize,
    cells: Vec<String>,
}

impl Record {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn column_headed(&self, heads: &[&str]) -> Option<usize> {
        self.cells.iter().position(|cell| {
            heads.iter().any(|head| {
                cell.trim_end_matches(['s', 'S', '?', ':'])
                    .eq_ignore_ascii_case(head.trim_end_matches('s'))
            })
        })
    }
}

pub(super) fn read(text: &str) -> Result<Rows> {
    let rows_split_by = |delimiter| {
        records(text, delimiter).take(TOP_ROWS).filter(|record| record.cells.len() > 1).count()
    };
    let delimiter = [b',', b';', b'\t']
        .into_iter()
        .max_by_key(|&delimiter| rows_split_by(delimiter))
        .filter(|&best| rows_split_by(best) > 0);
    let records: Vec<Record> = match delimiter {
        Some(delimiter) => records(text, delimiter).collect(),
        None => records(text, b',').map(split_at_last_space).collect(),
    };
    let mut rows = Rows::default();
    let (body, [word, label]) = match named_columns(&records, &mut rows) {
        Some(found) => found,
        None => unnamed_columns(&records, &mut rows)?,
    };
    for record in body {
        if record.cells.len() <= word.max(label) && (word > label || record.cells.len() < 2) {
            return Err(error_at(
                record.line,
                "This row needs a word and a label, as in “abb, accept”.",
            ));
        }
        rows.rows.push(Row {
            line: record.line,
            word: record.cell(word).to_owned(),
            label: record.cell(label).to_owned(),
        });
    }
    Ok(rows)
}

/// The rows that hold something, other than comments.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let records = reader.into_records().flatten().map(|record| {
        // The reader's position is where the last record ended, before any blank lines.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |position| (position.line() as usize, position.byte() as usize));
        let blank_lines = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        Record { line: line + blank_lines, cells: record.iter().map(cell_text).collect() }
    });
    records.filter(|record| {
        record.cells.iter().any(|cell| !cell.is_empty())
            && !["# ", "sep=", "```"].iter().any(|opening| record.cell(0).starts_with(opening))
    })
}

/// Undoes `="007"`, with which people keep a spreadsheet from making a number of a word, and
/// quotes that follow a space.
fn cell_text(cell: &str) -> String {
    let cell = cell.trim();
    let quoted = cell
        .strip_prefix('=')
        .unwrap_or(cell)
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    quoted.unwrap_or(cell).to_owned()
}

fn split_at_last_space(mut record: Record) -> Record {
    if let Some((word, label)) = record.cell(0).rsplit_once(char::is_whitespace) {
        record.cells = vec![word.trim().to_owned(), label.to_owned()];
    }
    record
}

/// The rows under a header with known names, and its columns of words and labels.
fn named_columns<'r>(records: &'r [Record], rows: &mut Rows) -> Option<(&'r [Record], [usize; 2])> {
    records.iter().take(TOP_ROWS).enumerate().find_map(|(index, record)| {
        let (word, whole_word) =
            (record.column_headed(&WORD_HEADS)?, record.column_headed(&WHOLE_WORD_HEADS));
        let label = whole_word.or(record.column_headed(&OTHER_LABEL_HEADS))?;
        rows.whole_word_labels = whole_word.is_some();
        Some((&records[index + 1..], [word, label]))
    })
}

/// The same where the header is missing, or in words that we do not know.
fn unnamed_columns<'r>(
    records: &'r [Record],
    rows: &mut Rows,
) -> Result<(&'r [Record], [usize; 2])> {
    let Some(first) = records.first() else {
        return Err(Error::invalid(
            "There are no examples. Write one per line, as in “abb, accept”.",
        ));
    };
    let filled = |record: &Record| record.cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_title = |record: &&Record| {
        filled(record) == 1
            && record.cells.len() <= 2
            && !record.cell(0).is_empty()
            && record.cell(0).contains(' ')
    };
    let mut body = &records[records.iter().take_while(is_title).count().min(records.len() - 1)..];

    let width = body.iter().map(|record| record.cells.len()).max().unwrap_or(0);
    let mut used = vec![false; width];
    body.iter().for_each(|record| {
        record.cells.iter().zip(&mut used).for_each(|(cell, used)| *used |= !cell.is_empty())
    });
    let mut columns: Vec<usize> = (0..width).filter(|&column| used[column]).collect();
    let counts_rows = |column: usize| {
        body[1..].windows(2).all(|pair| {
            pair[0]
                .cell(column)
                .parse::<u32>()
                .is_ok_and(|number| pair[1].cell(column).parse() == Ok(u64::from(number) + 1))
        })
    };
    if columns.len() == 3 && body.len() > 3 && counts_rows(columns[0]) {
        columns.remove(0);
    }
    let &[mut word, mut label] = &columns[..] else {
        let message = format!(
            "Expected a column of words and a column of labels, but there are {}. With more, head two of them “word” and “label”.",
            columns.len()
        );
        return Err(error_at(
            body.iter().find(|record| filled(record) > 2).unwrap_or(first).line,
            message,
        ));
    };
    let holds_verdicts =
        |column: usize| body[1..].iter().all(|record| verdict(record.cell(column)).is_some());
    if holds_verdicts(word) && !holds_verdicts(label) {
        (word, label) = (label, word);
    }
    // A header uses letters that no word below it has, over a label that no row has either.
    let (head, rest) = (&body[0], &body[1..]);
    let below: hashbrown::HashSet<char> =
        rest.iter().flat_map(|record| record.cell(word).chars()).collect();
    let is_foreign = head
        .cell(word)
        .chars()
        .any(|character| character.is_alphabetic() && !below.contains(&character));
    let is_new_label = verdict(head.cell(label)).is_none()
        && rest.iter().all(|record| record.cell(label) != head.cell(label));
    if is_foreign
        && (is_new_label || (head.cell(word), head.cell(label)) == ("x", "y"))
        && rest.len() > 1
    {
        rows.notices.push(format!("Line {} was taken for a header.", head.line));
        body = rest;
    }
    Ok((body, [word, label]))
}
