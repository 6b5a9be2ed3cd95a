//! Decides what the rows of a file say: verdicts, classes, or an output for every step.

use super::super::samples::{Kind, SamplesBuilder, verdict_alphabet};
use super::{Row, Rows, Samples, error_at};
use crate::automaton::{check_name, is_lambda};
use crate::error::quote;
use crate::format::word_list::verdict;
use crate::{Alphabet, Error, Place, Result, limits};
use hashbrown::HashSet;

fn symbols(text: &str, spaced: bool) -> Box<dyn Iterator<Item = &str> + '_> {
    match text {
        _ if is_lambda(text) => Box::new(std::iter::empty()),
        _ if spaced => Box::new(text.split_whitespace()),
        _ => Box::new(text.split_inclusive(|_| true)),
    }
}

fn on_row<T>(row: &Row, result: Result<T>) -> Result<T> {
    result.map_err(|error| error.placed(Place { line: row.line, column: 1 }))
}

fn alphabet<'r>(
    rows: &'r [Row],
    symbols: impl Fn(&'r Row) -> Box<dyn Iterator<Item = &'r str> + 'r>,
) -> Result<Alphabet> {
    let mut seen = HashSet::new();
    for row in rows {
        for symbol in symbols(row) {
            if seen.insert(symbol) {
                on_row(row, check_name(symbol).and(limits::SAMPLE_ALPHABET.check(seen.len())))?;
            }
        }
    }
    Ok(Alphabet::new(seen.into_iter().map(str::to_owned).collect()))
}

pub(super) fn interpret(
    Rows { mut rows, spaced, whole_word_labels, mut notices }: Rows,
) -> Result<Samples> {
    let before = rows.len();
    rows.retain(|row| !matches!(row.label.as_str(), "" | "?"));
    if rows.is_empty() {
        return Err(Error::invalid(
            "No word has a label. Write one example per line, as in “abb, accept”.",
        ));
    } else if rows.len() < before {
        notices.push(format!("Words without a label were skipped: {}.", before - rows.len()));
    }
    rows.iter().try_for_each(check_not_a_number)?;
    let spaced = spaced || are_spaced(&rows)?;
    let spaced_outputs = rows.iter().any(|row| row.label.contains(char::is_whitespace));
    let is_signed = rows.iter().all(|row| matches!(row.label.as_str(), "1" | "+1" | "-1"));
    let verdict = |row: &Row| if is_signed { Some(row.label != "-1") } else { verdict(&row.label) };
    let kind = if rows.iter().all(|row| verdict(row).is_some()) {
        Kind::Verdicts
    } else if !whole_word_labels && are_traces(&rows, spaced, spaced_outputs)? {
        Kind::Traces
    } else {
        check_no_misspelt_verdict(&rows).map(|()| Kind::Classes)?
    };

    let outputs_of = |row| -> Box<dyn Iterator<Item = &str>> {
        match kind {
            Kind::Verdicts => {
                Box::new(std::iter::once(if verdict(row) == Some(true) { "1" } else { "0" }))
            }
            Kind::Classes => Box::new(std::iter::once(row.label.as_str())),
            Kind::Traces => symbols(&row.label, spaced_outputs),
        }
    };
    let outputs =
        if kind == Kind::Verdicts { verdict_alphabet() } else { alphabet(&rows, outputs_of)? };
    let mut builder =
        SamplesBuilder::new(alphabet(&rows, |row| symbols(&row.word, spaced))?, outputs)?;
    for row in &rows {
        let word: Vec<u32> =
            symbols(&row.word, spaced).filter_map(|symbol| builder.inputs.index(symbol)).collect();
        let outputs: Vec<u32> =
            outputs_of(row).filter_map(|symbol| builder.outputs.index(symbol)).collect();
        on_row(row, builder.add(&word, &outputs, row.line))?;
    }
    Ok(builder.build(kind, notices))
}

/// A spreadsheet turns a long binary word into `1.01E+14`, and its symbols are then lost.
fn check_not_a_number(row: &Row) -> Result<()> {
    if row.word.contains("E+") && row.word.replace(',', ".").parse::<f64>().is_ok() {
        return Err(error_at(
            row.line,
            format!(
                "{} looks like a word that a spreadsheet turned into a number. Format the column as text, and enter it again.",
                quote(&row.word)
            ),
        ));
    }
    Ok(())
}

/// Whether symbols are separated by spaces. One stray space must not turn every other word into a symbol.
fn are_spaced(rows: &[Row]) -> Result<bool> {
    let (spaced, solid): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| row.word.contains(char::is_whitespace));
    let known: HashSet<&str> = spaced.iter().flat_map(|row| row.word.split_whitespace()).collect();
    let strangers = solid
        .iter()
        .filter(|row| row.word.chars().nth(1).is_some() && !known.contains(row.word.as_str()))
        .count();
    match spaced.first() {
        Some(row) if strangers > spaced.len() => Err(error_at(
            row.line,
            format!(
                "{} has a space in it, and most words have none. Separate the symbols of all words, or of none.",
                quote(&row.word)
            ),
        )),
        first => Ok(first.is_some()),
    }
}

/// Most longer words having as many outputs as symbols shows the intent, and then all must.
fn are_traces(rows: &[Row], spaced: bool, spaced_outputs: bool) -> Result<bool> {
    let lengths = |row: &Row| {
        (symbols(&row.word, spaced).count(), symbols(&row.label, spaced_outputs).count())
    };
    let longer = || {
        rows.iter()
            .map(|row| (lengths(row), verdict(&row.label)))
            .filter(|&((word, _), _)| word > 1)
    };
    if 2 * longer()
        .filter(|&((word, outputs), verdict)| word == outputs && verdict.is_none())
        .count()
        <= longer().count()
    {
        return Ok(false);
    }
    match rows
        .iter()
        .map(|row| (row.line, lengths(row)))
        .find(|(_, (word, outputs))| word != outputs)
    {
        Some((line, (word, outputs))) => Err(error_at(
            line,
            format!(
                "The other rows have an output for each step, but this one has {word} symbols and {outputs} outputs."
            ),
        )),
        None => Ok(true),
    }
}

/// One slip among verdicts would otherwise pass for a third class.
fn check_no_misspelt_verdict(rows: &[Row]) -> Result<()> {
    let odd: Vec<&Row> = rows.iter().filter(|row| verdict(&row.label).is_none()).collect();
    let has_spelt_verdicts =
        rows.iter().any(|row| row.label.len() > 1 && verdict(&row.label).is_some());
    match odd
        .iter()
        .find(|row| has_spelt_verdicts || odd.len() == 1 || row.label.parse::<u32>().is_err())
    {
        Some(row) if 4 * odd.len() <= rows.len() => Err(error_at(
            row.line,
            format!(
                "{} is not a verdict like those of the other rows. Use 1 or 0, yes or no, accept or reject, or ? for unknown.",
                quote(&row.label)
            ),
        )),
        _ => Ok(()),
    }
}
