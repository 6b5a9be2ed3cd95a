//! Looks over the examples for signs that they are not what their author meant.

use crate::error::quote;
use crate::format::words::Row;
use crate::syntax::Notices;
use crate::{Alphabet, Symbol};
use hashbrown::HashMap;

/// With fewer words than this, a letter that one or all of them have is no surprise.
const ENOUGH_WORDS: usize = 8;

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
            repeats.push((word, *earlier.entry.get(), row.line));
        }
    }
    let Some(&(word, first, again)) = repeats.first() else { return };
    let count = match repeats.len() {
        1 => "One row repeats an earlier word:".to_owned(),
        count => format!("{count} rows repeat an earlier word. The first is"),
    };
    let word =
        if word.is_empty() { "the empty word".to_owned() } else { quote(&inputs.write(word)) };
    let mut notice = format!("{count} {word}, on lines {first} and {again}.");
    if may_have_lost_zeros(rows) {
        notice += " No longer word begins with 0, so a spreadsheet may have dropped the leading zeros. If so, save the column as text.";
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

/// Points out a symbol that looks like a slip, and punctuation that looks like a separator.
pub(super) fn note_odd_symbols(
    rows: &[Row],
    words: &[Vec<Symbol>],
    inputs: &Alphabet,
    notices: &mut Notices,
) {
    // For each symbol, the rows that have it: how many, and the last.
    let mut uses = vec![(0, usize::MAX); inputs.len()];
    for (index, word) in words.iter().enumerate() {
        for &symbol in word {
            let (count, last) = &mut uses[symbol];
            *count += usize::from(std::mem::replace(last, index) != index);
        }
    }
    for ((symbol, name), (count, last)) in Symbol::zip(inputs.symbols()).zip(uses) {
        let is_suspect = words.len() >= ENOUGH_WORDS || !name.contains(char::is_alphanumeric);
        let is_at_every = |end: fn(&[Symbol]) -> Option<&Symbol>| {
            words.iter().all(|word| end(word) == Some(&symbol))
        };
        if is_suspect && (is_at_every(<[Symbol]>::first) || is_at_every(<[Symbol]>::last)) {
            notices.note("Read as a symbol, though it stands at the same end of every word", name);
        } else if count == 1 && is_suspect {
            notices.note_line("Only one word has the symbol", rows[last].line, name);
        }
    }
}
