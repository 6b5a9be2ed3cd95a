//! Makes states and moves of a table's rows and columns.

use super::cell::Marked;
use super::{Row, Table};
use crate::State;
use crate::error::quote;
use crate::format::Draft;
use crate::format::loose_label::parts;
use crate::format::words::verdict;
use crate::notation::is_one_of;
use crate::syntax::label::{Item, Words, give_output, items};
use crate::{Error, Result};

/// A column that holds something else than targets.
#[derive(Clone, Copy)]
pub(super) enum Property {
    Start,
    Accepting,
    Output,
    Label,
}

pub(super) fn property_of(head: &str) -> Option<Property> {
    match head.trim_end_matches('?').trim_end_matches(" state") {
        head if is_one_of(head, "initial is_start is_initial") => Some(Property::Start),
        head if is_one_of(head, "accept accepting accepts final is_final") => {
            Some(Property::Accepting)
        }
        head if is_one_of(head, "output") => Some(Property::Output),
        head if is_one_of(
            head,
            "label remark remarks note notes comment comments description meaning",
        ) =>
        {
            Some(Property::Label)
        }
        _ => None,
    }
}

/// The heads without the words that they all begin with, as in "input 0", "x = 0" or "δ(q, 0)".
fn symbols_of(heads: &[String]) -> Vec<&str> {
    let split = |head| {
        let head: &str = head;
        let head = if head.starts_with("δ(") { head.trim_end_matches(')') } else { head };
        let (words, symbol) = head.rsplit_once([' ', '=', ','])?;
        let is_phrase = head.starts_with("δ(") || !head.contains(',');
        (is_phrase && !symbol.is_empty() && symbol.chars().count() == 1).then_some((words, symbol))
    };
    let mut symbol_heads = heads.iter().filter(|head| property_of(head).is_none());
    let shared = symbol_heads.next().and_then(|head| split(head)).map(|(words, _)| words);
    let symbol = |head| split(head).filter(|(words, _)| Some(*words) == shared);
    heads.iter().map(|head| symbol(head).map_or(head.as_str(), |(_, symbol)| symbol)).collect()
}

pub(super) fn interpret(table: &Table) -> Result<Draft> {
    let mut draft = Draft::default();
    for title in &table.titles {
        title.note_skipped(&mut draft.notices);
    }
    let mut columns = Vec::new();
    for (property, symbols) in table.properties.iter().zip(symbols_of(table.heads)) {
        let is_symbol = property.is_none() && !symbols.is_empty();
        let parts = if is_symbol { parts(symbols, false) } else { Vec::new() };
        let read = items(parts, Words::AreSymbols, &mut draft.notices);
        let read = read.and_then(|items| draft.add_symbols(&items).map(|()| items));
        columns.push(read.map_err(|error| error.on_line(table.header_line))?);
    }
    for (index, row) in table.rows.iter().enumerate() {
        add_state(table, index, &mut draft).map_err(|error| error.on_line(row.line))?;
    }
    for (state, row) in State::zip(&table.rows) {
        for ((cell, property), symbols) in row.cells.iter().zip(&table.properties).zip(&columns) {
            match *property {
                Some(property) => set_property(property, state, cell, &mut draft),
                None => add_moves(table, state, symbols, cell, &mut draft),
            }
            .map_err(|error| error.on_line(row.line))?;
        }
    }
    Ok(draft)
}

/// Adds the state of a row, which gets the row's index as its number.
fn add_state(table: &Table, index: usize, draft: &mut Draft) -> Result<()> {
    let Row { state: Marked { name, is_start, is_accepting }, cells, .. } = table.rows[index];
    let columns = table.heads.len();
    if name.is_empty() {
        return Err(Error::invalid("This row has a mark, but no state."));
    } else if let Some(first) = table.row_of(name).filter(|&first| first != index) {
        let name = quote(name);
        let line = table.rows[first].line;
        return Err(Error::invalid(format!("State {name} already has a row, on line {line}.")));
    } else if cells.len() > columns || (cells.len() < columns && !table.is_grid) {
        return Err(Error::invalid(format!(
            "The header has {columns} columns after the state, and this row has {}. Write a set as \
             {{p, q}}, and no transition as ∅.",
            cells.len()
        )));
    } else if table.is_grid && table.rows[index].name_column != table.rows[0].name_column {
        return Err(Error::invalid("This row's state is in another column than the first row's."));
    }
    let state = draft.builder.state(name)?;
    if is_start {
        draft.builder.set_start(state)?;
    }
    if is_accepting {
        draft.builder.set_accepting(state)?;
    }
    Ok(())
}

fn set_property(property: Property, state: State, cell: &str, draft: &mut Draft) -> Result<()> {
    let holds = || match verdict::of(cell) {
        Some(holds) => Ok(holds),
        None if cell.is_empty() => Ok(false),
        None if is_one_of(cell, "x * → final start") => Ok(true),
        None => Err(Error::invalid(format!("Expected yes or no, and not {}.", quote(cell)))),
    };
    match property {
        Property::Start if holds()? => draft.builder.set_start(state),
        Property::Accepting if holds()? => draft.builder.set_accepting(state),
        Property::Output if !cell.is_empty() => draft.set_state_output(state, cell),
        Property::Label if !cell.is_empty() => draft.builder.set_label(state, cell),
        _ => Ok(()),
    }
}

fn add_moves(
    table: &Table,
    from: State,
    symbols: &[Item],
    cell: &str,
    draft: &mut Draft,
) -> Result<()> {
    let (cell, output) = table.split_output(cell);
    let targets = table.targets(cell);
    let mut symbols = std::borrow::Cow::from(symbols);
    if let Some(output) = output
        && !targets.is_empty()
    {
        give_output(symbols.to_mut(), output)?;
    }
    for name in targets {
        if symbols.is_empty() {
            return Err(Error::invalid(format!(
                "{} is in a column without a symbol.",
                quote(name)
            )));
        }
        let to = match table.row_of(name) {
            Some(row) => State::new(row),
            None => {
                let explanation = "No row has this name, so it is a state without transitions";
                draft.notices.note(explanation, name);
                draft.builder.state(name)?
            }
        };
        draft.add_moves(from, &symbols, to)?;
    }
    Ok(())
}
