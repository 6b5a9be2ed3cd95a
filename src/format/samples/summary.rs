//! Gives the account of a file of examples.

use crate::format::words::Row;
use crate::learn::{LabelKind as Kind, Summary, SummaryRow};
use crate::{Alphabet, Symbol};

/// The rows that are shown, for the user to see that the file was read as meant.
const FIRST_ROWS: usize = 6;
/// A word is cut short after this many symbols.
const FIRST_SYMBOLS: usize = 30;

impl Summary {
    /// `words` and `observed` hold the indices of each row's inputs and outputs.
    pub(super) fn of(
        rows: &[Row],
        words: &[Vec<Symbol>],
        observed: &[Vec<Symbol>],
        inputs: &Alphabet,
        outputs: &Alphabet,
        kind: Kind,
    ) -> Summary {
        let name = |output: Symbol| kind.name_of(output, outputs).to_owned();
        let mut counts: Vec<_> =
            Symbol::all(outputs.len()).map(|output| (name(output), 0)).collect();
        for &output in observed.iter().flatten() {
            counts[output].1 += 1;
        }
        counts.sort_unstable();
        let row = |index: usize| SummaryRow {
            line: rows[index].line,
            length: words[index].len(),
            word: inputs.names(&words[index][..words[index].len().min(FIRST_SYMBOLS)]),
            labels: observed[index].iter().take(FIRST_SYMBOLS).copied().map(name).collect(),
        };
        let lengths = || words.iter().map(Vec::len);
        Summary {
            kind,
            rows: rows.len(),
            lengths: (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0)),
            counts,
            first_rows: (0..rows.len().min(FIRST_ROWS)).map(row).collect(),
        }
    }
}
