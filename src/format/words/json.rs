//! Turns JSON and JSON Lines into the rows of a table.

use super::verdict;
use crate::error::quote;
use crate::format::cells::Record;
use crate::{Error, Place, Result, limits};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The members of an object, in order and with any repeats.
struct Members<'t>(Vec<(String, &'t RawValue)>);

impl<'t> Deserialize<'t> for Members<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'t> Visitor<'t> for Members<'t> {
    type Value = Members<'t>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn members(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    if !value.get().starts_with('{') {
        return None;
    }
    serde_json::from_str::<Members>(value.get()).ok().map(|members| members.0)
}

fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    if !value.get().starts_with('[') {
        return None;
    }
    serde_json::from_str(value.get()).ok()
}

/// A string's text, and any other value as it is written, so that `[0, 1]` is read as in a CSV
/// file.
fn cell(value: &RawValue) -> String {
    match value.get() {
        text if text.starts_with('"') => {
            serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())
        }
        text => text.replace('\n', " "),
    }
}

struct Table<'t> {
    text: &'t str,
    /// The offset of each line feed.
    line_ends: Vec<usize>,
    records: Vec<Record>,
}

/// The rows in the JSON that begins at an offset of the text.
pub(super) fn records(text: &str, start: usize) -> Result<Vec<Record>> {
    limits::CELLS.check(text.bytes().filter(|byte| matches!(byte, b',' | b'\n')).count())?;
    let stream = serde_json::Deserializer::from_str(&text[start..]).into_iter::<&RawValue>();
    let values = stream
        .collect::<std::result::Result<Vec<_>, _>>()
        .map_err(|error| damaged(&error, text[..start].matches('\n').count()))?;
    let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let mut table = Table { text, line_ends, records: Vec::new() };
    match values[..] {
        [only] => table.add_document(only)?,
        _ => table.add_rows(&values)?,
    }
    Ok(table.records)
}

fn damaged(error: &serde_json::Error, lines_above: usize) -> Error {
    let (line, column) = (error.line(), error.column());
    let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
    Error::invalid(format!("The JSON is damaged: {cause}."))
        .placed(Place { line: line + lines_above, column: column.max(1) })
}

impl Table<'_> {
    /// The value must have been parsed from `self.text`, as its address gives its offset.
    fn line_of(&self, value: &RawValue) -> usize {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn add(&mut self, at: &RawValue, cells: Vec<String>) {
        self.records.push(Record { line: self.line_of(at), cells });
    }

    fn add_header(&mut self, at: &RawValue) {
        self.add(at, vec!["word".to_owned(), "output".to_owned()]);
    }

    /// A file that is one value: a list of rows, a list for each label, or a label for each word.
    fn add_document(&mut self, document: &RawValue) -> Result<()> {
        let Some(members) = members(document) else {
            return self.add_rows(&elements(document).unwrap_or_default());
        };
        let lists: Vec<(&String, Vec<&RawValue>)> =
            members.iter().filter_map(|(key, value)| Some((key, elements(value)?))).collect();
        if lists.is_empty() && members.iter().all(|(key, _)| !super::columns::is_word_head(key)) {
            self.add_header(document);
            for (word, label) in &members {
                self.add(label, vec![word.clone(), cell(label)]);
            }
        } else if lists.len() == members.len()
            && lists.iter().all(|(key, _)| verdict::of(key).is_some())
        {
            self.add_header(document);
            for (label, words) in lists {
                for word in words {
                    self.add(word, vec![cell(word), label.clone()]);
                }
            }
        } else if let [(_, rows)] = &lists[..]
            && members.len() == 1
        {
            self.add_rows(rows)?;
        } else if lists.len() == members.len()
            && lists.iter().all(|(_, list)| list.len() == lists[0].1.len())
        {
            self.add(document, lists.iter().map(|(key, _)| (*key).clone()).collect());
            for (row, first) in lists[0].1.iter().enumerate() {
                self.add(first, lists.iter().map(|(_, column)| cell(column[row])).collect());
            }
        } else {
            self.add_rows(&[document])?;
        }
        Ok(())
    }

    /// Rows that are lists, or objects with the keys of the first.
    fn add_rows(&mut self, rows: &[&RawValue]) -> Result<()> {
        let first = rows.first().and_then(|first| Some((*first, members(first)?)));
        let Some((first, keys)) = first else {
            for row in rows {
                self.add(row, elements(row).unwrap_or(vec![row]).into_iter().map(cell).collect());
            }
            return Ok(());
        };
        self.add(first, keys.iter().map(|(key, _)| key.clone()).collect());
        for row in rows {
            let values: hashbrown::HashMap<_, _> =
                members(row).unwrap_or_default().into_iter().collect();
            let cell_of = |(key, _): &(String, _)| {
                let missing = || {
                    Error::invalid(format!("This row has no {}, as the first one has.", quote(key)))
                };
                values.get(key).map(|value| cell(value)).ok_or_else(missing)
            };
            let cells = keys.iter().map(cell_of).collect::<Result<_>>();
            self.add(row, cells.map_err(|error| error.on_line(self.line_of(row)))?);
            limits::CELLS.check(self.records.len() * keys.len())?;
        }
        Ok(())
    }
}
