//! Makes examples of the rows of a file: `labels` decides what they say, and `review` what the
//! user should be told about them.

mod labels;
mod review;
mod summary;

use crate::automaton::check_name;
use crate::format::words::spelling::Spelling;
use crate::format::words::{Row, Rows, verdict};
use crate::learn::{Samples, SamplesBuilder, Summary};
use crate::notation::is_one_of;
use crate::{Alphabet, Content, Error, Result, Symbol, limits};
use hashbrown::HashMap;
use labels::Labels;

/// What stands for a label that is not known.
const NO_LABEL: &str = "? nan na n/a #n/a null";

impl Samples {
    /// Reads words with labels: a table, typed lines, JSON, or an Abbadingo file.
    pub fn parse(text: &str) -> Result<Samples> {
        read(text, None)
    }

    /// The same, where the words with this label are accepted and all others rejected.
    pub fn parse_accepting(text: &str, label: &str) -> Result<Samples> {
        read(text, Some(label))
    }
}

fn read(text: &str, accepting: Option<&str>) -> Result<Samples> {
    Rows::of_examples(text).and_then(|rows| from_rows(rows, accepting)).map_err(|error| {
        // These take long to recognise, and cannot be read as examples anyway.
        match Content::of(text) {
            Ok(Content::Table | Content::Att) => {
                Error::unsupported("This is an automaton, and not a list of words.")
            }
            _ => error,
        }
    })
}

fn from_rows(file: Rows, accepting: Option<&str>) -> Result<Samples> {
    let Rows { mut rows, are_spaced, have_whole_word_labels, mut notices } = file;
    if let Some(problem) = rows.iter().find_map(|row| row.problem.clone()) {
        return Err(problem);
    } else if rows.is_empty() {
        return Err(Error::invalid(
            "There are no examples. Write one per line, as in “abb, accept”.",
        ));
    }
    // Beside 0s or noes, a dash is no third way to reject, but a gap.
    let rejects_otherwise = |row: &Row| row.label != "-" && verdict::of(&row.label) == Some(false);
    let dash_is_gap = rows.iter().any(|row| row.label == "-") && rows.iter().any(rejects_otherwise);
    rows.retain(|row| {
        let is_gap = row.label.is_empty() || (dash_is_gap && row.label == "-");
        let has_label = !is_gap && !is_one_of(&row.label, NO_LABEL);
        if !has_label {
            notices.note_line("Skipped for having no label", row.line, &row.word);
        }
        has_label
    });
    if rows.is_empty() {
        return Err(Error::invalid(
            "No word has a label. Write one example per line, as in “abb, accept”.",
        ));
    }

    let spelling = Spelling::of(&rows, are_spaced, &mut notices)?;
    let (inputs, words) = numbered(&rows, |index| spelling.symbols(index))?;
    let labels = Labels::of(&rows, &words, have_whole_word_labels, accepting, &mut notices)?;
    let (outputs, observed) = labels.numbered(&rows)?;
    review::note_repeats(&rows, &words, &inputs, &mut notices);
    review::note_odd_symbols(&rows, &words, &inputs, &mut notices);

    let summary = Summary::of(&rows, &words, &observed, &inputs, &outputs, labels.kind);
    let mut builder = SamplesBuilder::new(inputs, outputs)?;
    for ((row, word), observed) in rows.iter().zip(&words).zip(&observed) {
        builder.add(word, observed, row.line).map_err(|error| error.on_line(row.line))?;
    }
    let mut samples = builder.build(labels.kind, notices.into_sentences());
    samples.summary = Some(summary);
    Ok(samples)
}

/// The alphabet of some symbols for each row, and those symbols as indices into it.
fn numbered<'r>(
    rows: &[Row],
    symbols_of: impl Fn(usize) -> Result<Vec<&'r str>>,
) -> Result<(Alphabet, Vec<Vec<Symbol>>)> {
    let mut numbers = HashMap::<&str, Symbol>::new();
    let mut total = 0;
    let mut number_row = |index: usize| -> Result<Vec<Symbol>> {
        let symbols = symbols_of(index)?;
        total += symbols.len();
        limits::SAMPLE_SYMBOLS.check(total)?;
        let mut word = Vec::with_capacity(symbols.len());
        for symbol in symbols {
            let next = Symbol::new(numbers.len());
            let number = *numbers.entry(symbol).or_insert(next);
            if number == next {
                check_name(symbol)?;
                limits::SAMPLE_ALPHABET.check(numbers.len())?;
            }
            word.push(number);
        }
        Ok(word)
    };
    let mut words = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        words.push(number_row(index).map_err(|error| error.on_line(row.line))?);
    }
    let alphabet = Alphabet::new(numbers.keys().map(|&symbol| symbol.to_owned()).collect());
    let mut sorted = vec![Symbol(0); numbers.len()];
    for (index, symbol) in Symbol::zip(alphabet.symbols()) {
        sorted[numbers[symbol.as_str()]] = index;
    }
    for symbol in words.iter_mut().flatten() {
        *symbol = sorted[*symbol];
    }
    Ok((alphabet, words))
}
