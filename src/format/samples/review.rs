//! Looks over the examples for signs that they are not what their author meant.

use crate::error::quote;
use crate::format::words::Row;
use crate::syntax::Notices;
use crate::{Alphabet, Symbol};
use hashbrown::HashMap;

/// With fewer words than this, a letter that one or all of them have is no surprise.
const ENOUGH_WORDS: usize = 8;

/// A word that is on the line `first`, and on the line `again` too.
struct Repeat<'w> {
    word: &'w [Symbol],
    first: usize,
    again: usize,
}

/// The rows that have a symbol.
#[derive(Clone, Default)]
struct Uses {
    count: usize,
    last_row: Option<usize>,
}

/// Says how many rows repeat a word, and suggests lost zeros where that would explain them.
pub(super) fn note_repeats(
    rows: &[Row],
    words: &[Vec<Symbol>],
    inputs: &Alphabet,
    notices: &mut Notices,
) {
    let mut first_lines = HashMap::with_capacity(words.len());
    let mut repeats = Vec::new();
    for (row, word) in rows.iter().zip(words) {
        if let Err(earlier) = first_lines.try_insert(word, row.line) {
            repeats.push(Repeat { word, first: *earlier.entry.get(), again: row.line });
        }
    }
    let Some(&Repeat { word, first, again }) = repeats.first() else { return };
    let count = match repeats.len() {
        1 => "One row repeats an earlier word:".to_owned(),
        count => format!("{count} rows repeat an earlier word. The first is"),
    };
    let word =
        if word.is_empty() { "the empty word".to_owned() } else { quote(&inputs.write(word)) };
    let mut notice = format!("{count} {word}, on lines {first} and {again}.");
    if may_have_lost_zeros(rows) {
        notice += " No longer word begins with 0, so a spreadsheet may have dropped the leading \
                   zeros. If so, save the column as text.";
    }
    notices.say(notice);
}

fn may_have_lost_zeros(rows: &[Row]) -> bool {
    let mut words = rows
        .iter()
        .map(|row| row.word.as_str())
        .filter(|word| !crate::format::words::spelling::could_be_empty_word(word));
    let is_number = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_digit()) && (word.len() < 2 || !word.starts_with('0'))
    };
    words.clone().all(is_number) && words.any(|word| !word.is_empty())
}

/// Points out a symbol that looks like a typo, and punctuation that looks like a separator.
pub(super) fn note_odd_symbols(
    rows: &[Row],
    words: &[Vec<Symbol>],
    inputs: &Alphabet,
    notices: &mut Notices,
) {
    let mut uses = vec![Uses::default(); inputs.len()];
    for (index, word) in words.iter().enumerate() {
        for &symbol in word {
            let uses = &mut uses[symbol];
            uses.count += usize::from(uses.last_row != Some(index));
            uses.last_row = Some(index);
        }
    }
    for ((symbol, name), uses) in Symbol::zip(inputs.symbols()).zip(uses) {
        let is_suspect = words.len() >= ENOUGH_WORDS || !name.contains(char::is_alphanumeric);
        let is_at_every = |end: fn(&[Symbol]) -> Option<&Symbol>| {
            words.iter().all(|word| end(word) == Some(&symbol))
        };
        if is_suspect && (is_at_every(<[Symbol]>::first) || is_at_every(<[Symbol]>::last)) {
            notices.note("Read as a symbol, though it stands at the same end of every word", name);
        } else if is_suspect
            && uses.count == 1
            && let Some(last) = uses.last_row
        {
            notices.note_line("Only one word has the symbol", rows[last].line, name);
        }
    }
}
