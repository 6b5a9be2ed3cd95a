//! Transition tables as textbooks print them: a row for each state, a column for each symbol.

mod cell;
mod interpret;

use super::Parsed;
use super::cells::{Record, filled_lines, records, top, with_line_feeds};
use crate::notation::is_one_of;
use crate::{Error, Result};
use cell::{Marked, members, set_name, without_markup};
use hashbrown::{HashMap, HashSet};
use interpret::{Property, interpret, property_of};

/// Where no start is marked, the targets that name a row must outnumber the others by more than
/// this. A lower ratio would forgive more misspelt names, and take more other lists for tables.
const KNOWN_PER_UNKNOWN: usize = 3;
/// What a cell says for "no transition".
const NO_STATES: &str = "- – — − -- --- / . _ none null nil n/a";

struct Row<'r> {
    line: usize,
    state: Marked<'r>,
    /// The column of the name, which comes after any columns of marks.
    name_column: usize,
    /// The cells after the name, up to the last that is filled.
    cells: &'r [String],
}

impl<'r> Row<'r> {
    fn of(record: &'r Record) -> Row<'r> {
        let cells = &record.cells[..record.width()];
        let mut row = Row { line: record.line, state: Marked::default(), name_column: 0, cells };
        for (column, cell) in cells.iter().enumerate() {
            let Marked { name, is_start, is_accepting } = Marked::of(cell);
            row.state.is_start |= is_start;
            row.state.is_accepting |= is_accepting;
            row.state.name = name;
            row.name_column = column;
            row.cells = &cells[column + 1..];
            if !name.is_empty() {
                break;
            }
        }
        row
    }
}

/// It has at least one row, and as many `properties` as `heads`.
struct Table<'r> {
    titles: Vec<&'r Record>,
    header_line: usize,
    heads: &'r [String],
    /// For each column, what it holds if not targets.
    properties: Vec<Option<Property>>,
    rows: Vec<Row<'r>>,
    /// Whether an empty cell keeps its place, which it does not where spaces line a table up.
    is_grid: bool,
    /// The row of each name, and of each set of names however it is written.
    rows_by_name: HashMap<String, usize>,
}

impl<'r> Table<'r> {
    fn of(records: &'r [Record], is_grid: bool) -> Option<Table<'r>> {
        let (mut titles, records): (Vec<&Record>, Vec<&Record>) =
            records.iter().filter(|record| !is_rule(record)).partition(|record| record.is_remark());
        let mut rows: Vec<Row> = records.iter().map(|record| Row::of(record)).collect();
        let mut widths: Vec<usize> = rows.iter().skip(1).map(|row| row.cells.len()).collect();
        widths.sort_unstable();
        let usual_width = *widths.get(widths.len() / 2)?;
        // Above the header may stand a title, or a row such as "State | Input".
        let is_header = |index: usize| {
            let next_is_header =
                is_grid && rows[index + 1].name_column > rows[rows.len() - 1].name_column;
            records[index].filled() >= usual_width.max(1)
                && !next_is_header
                && !is_caption(records[index])
        };
        let header_index = (0..records.len() - 1).find(|&index| is_header(index))?;
        let header = records[header_index];
        titles.extend(&records[..header_index]);
        rows.drain(..=header_index);
        let mut columns = usual_width;
        if is_grid {
            columns = columns.max(header.width().saturating_sub(rows[0].name_column + 1));
        }
        let heads = &header.cells[header.width().checked_sub(columns)?..header.width()];
        let mut rows_by_name = HashMap::new();
        for (index, row) in rows.iter().enumerate() {
            rows_by_name.entry(set_name(row.state.name)).or_insert(index);
        }
        let property = |(column, head): (usize, &String)| {
            let names_row = |row: &Row| {
                row.cells.get(column).is_some_and(|cell| rows_by_name.contains_key(cell))
            };
            // F is the textbook's set of accepting states, unless it is a symbol that leads
            // somewhere.
            let is_f = head == "F" && !rows.iter().any(names_row);
            if is_f { Some(Property::Accepting) } else { property_of(head) }
        };
        let properties = heads.iter().enumerate().map(property).collect();
        Some(Table {
            titles,
            header_line: header.line,
            heads,
            properties,
            rows,
            is_grid,
            rows_by_name,
        })
    }

    /// The names in a cell. A DFA's rows may be named as sets, and then a set is one name.
    fn targets<'c>(&self, cell: &'c str) -> Vec<&'c str> {
        let cell = Marked::of(cell).name;
        if self.row_of(cell).is_some() && !cell.is_empty() {
            return vec![cell];
        }
        let names = members(cell).into_iter().flat_map(|member| match self.row_of(member) {
            Some(_) => vec![member],
            None => member.split_whitespace().collect(),
        });
        names.filter(|name| !is_one_of(name, NO_STATES)).collect()
    }

    fn row_of(&self, name: &str) -> Option<usize> {
        self.rows_by_name.get(name).or_else(|| self.rows_by_name.get(&set_name(name))).copied()
    }

    /// The target and the output of a Mealy machine's cell, `q1/0`.
    fn split_output<'c>(&self, cell: &'c str) -> (&'c str, Option<&'c str>) {
        match cell.split_once('/') {
            Some((target, output))
                if !is_one_of(cell, NO_STATES) && self.row_of(cell).is_none() =>
            {
                (target.trim(), Some(output.trim()))
            }
            _ => (cell, None),
        }
    }

    /// Whether these first rows could begin a table, so that the rest is worth reading.
    fn is_promising(&self) -> bool {
        let has_mark = self.rows.iter().any(|row| row.state.is_start || row.state.is_accepting);
        has_mark || (self.heads.len() > 1 && self.rows_by_name.len() == self.rows.len())
    }

    /// Whether the cells name the rows, which tells this from a table of anything else.
    fn is_plausible(&self) -> bool {
        let mut known = 0;
        let mut unknown = 0;
        for row in self.rows.iter().take(super::cells::TOP_LINES) {
            let columns =
                row.cells.iter().zip(&self.properties).filter(|(_, property)| property.is_none());
            for name in columns.flat_map(|(cell, _)| self.targets(self.split_output(cell).0)) {
                if self.row_of(name).is_some() { known += 1 } else { unknown += 1 }
            }
        }
        let starts = self.rows.iter().filter(|row| row.state.is_start).count();
        let marks_start = starts > 0 && (starts < self.rows.len() || starts == 1);
        if marks_start {
            return !self.heads.is_empty() && known >= unknown;
        }
        // Without that mark, lines of a few digits could as well be words, or AT&T's moves.
        let heads: HashSet<&String> = self.heads.iter().collect();
        let is_tidy = heads.len() == self.heads.len() && self.rows_by_name.len() == self.rows.len();
        let has_mark = self.rows.iter().any(|row| row.state.is_accepting);
        let has_named_states =
            self.rows.iter().any(|row| row.state.name.contains(char::is_alphabetic));
        is_tidy
            && (has_mark || has_named_states)
            && heads.len() > 1
            && known > KNOWN_PER_UNKNOWN * unknown
    }
}

/// Whether a row is what a spreadsheet makes of Markdown's rule under the header.
fn is_rule(record: &Record) -> bool {
    record
        .cells
        .iter()
        .all(|cell| cell.is_empty() || (cell.len() > 2 && cell.trim_matches(['-', ':']).is_empty()))
}

/// Whether a row is like "Table 2: …", which spaces alone would split into heads.
fn is_caption(record: &Record) -> bool {
    is_one_of(record.cell(0), "table figure transition exercise dfa nfa")
        && record.cell(1).len() > 1
}

fn plain_records(text: &str, delimiter: u8) -> Result<Vec<Record>> {
    let mut records = records(text, delimiter)?;
    for cell in records.iter_mut().flat_map(|record| &mut record.cells) {
        if cell.contains(['\\', '*', '`', '$', '"', '\'', '“']) {
            *cell = without_markup(cell);
        }
    }
    Ok(records)
}

/// Calls `use_table` on the transition table in a text, if there is one.
fn with_table<T>(text: &str, use_table: impl Fn(&Table) -> T) -> Result<Option<T>> {
    let text = with_line_feeds(text);
    let top = top(&text);
    for delimiter in [b'|', b'\t', b';', b',', b' '] {
        let has_delimiter = |(_, line): &(usize, &str)| line.contains(char::from(delimiter));
        if 2 * filled_lines(top).filter(has_delimiter).count() < filled_lines(top).count() {
            continue;
        }
        let is_grid = delimiter != b' ';
        let top_records = plain_records(top, delimiter)?;
        if !Table::of(&top_records, is_grid).is_some_and(|top| top.is_promising()) {
            continue;
        }
        let records = plain_records(&text, delimiter)?;
        if let Some(table) = Table::of(&records, is_grid).filter(Table::is_plausible) {
            return Ok(Some(use_table(&table)));
        }
    }
    Ok(None)
}

pub(super) fn recognizes(text: &str) -> Result<bool> {
    Ok(with_table(text, |_| ())?.is_some())
}

pub(super) fn read(text: &str, start: Option<&str>) -> Result<Parsed> {
    match with_table(text, interpret)? {
        Some(draft) => draft?.finish(start),
        None => Err(Error::invalid("This is not a transition table.")),
    }
}
