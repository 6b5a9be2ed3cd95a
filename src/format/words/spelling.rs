//! Finds the symbols of a word, however a person, a program or a spreadsheet has written it.

use super::Row;
use super::damage::{check_not_damaged, is_formatted_number};
use crate::error::quote;
use crate::format::cells::{inside_quotes, is_majority, unquoted};
use crate::format::loose_label::pieces;
use crate::notation::{is_blank, is_one_of, is_standard_sign, means_empty_word};
use crate::syntax::Notices;
use crate::{Error, Result, limits};
use hashbrown::HashSet;

/// What people and programs write for a word that is not there, besides the signs for the empty
/// word.
const PLACEHOLDERS: &str = "- – — _ nan na n/a #n/a <na> null none nil empty <empty> (empty) [] ()";
/// What may stand between the symbols of a word, besides spaces.
pub(super) const BETWEEN_SYMBOLS: [&str; 5] = ["->", "→", ",", ";", " | "];
/// These are common as symbols and inside names too, so they separate only if nothing else does.
const RARELY_BETWEEN_SYMBOLS: [&str; 5] = ["|", ">", "/", "-", "_"];

pub(super) const READ_AS_EMPTY: &str = "Read as the empty word";

pub(crate) fn could_be_empty_word(text: &str) -> bool {
    let is_spelt_out = || {
        let name = text.trim_matches(['(', ')', '<', '>']).to_lowercase();
        matches!(name.split_once([' ', '_']), Some(("empty", "word" | "string")))
    };
    // This runs on every word, so the length picks the spellings to try. No placeholder has more
    // than 7 bytes, and a name such as "(empty string)" is well within 20.
    match text.len() {
        _ if text.starts_with(|first: char| first.is_ascii_digit()) => false,
        ..=7 => means_empty_word(text) || is_one_of(text, PLACEHOLDERS),
        8..=20 => means_empty_word(text) || (text.contains([' ', '_']) && is_spelt_out()),
        _ => false,
    }
}

/// A word without its quotes, or without the apostrophe that makes a spreadsheet keep it as text.
pub(super) fn without_quotes(word: &str) -> Option<&str> {
    inside_quotes(word)
        .or(word.strip_prefix('\'').filter(|rest| !rest.is_empty() && !rest.contains('\'')))
}

/// The inside of `[0, 1]`, `('a', 'b')` or `⟨a b⟩`.
pub(crate) fn inside_brackets(word: &str) -> Option<&str> {
    let pairs = [('[', ']'), ('(', ')'), ('{', '}'), ('⟨', '⟩'), ('<', '>')];
    let inside = pairs
        .iter()
        .find_map(|&(opening, closing)| word.strip_prefix(opening)?.strip_suffix(closing));
    inside.map(|inside| inside.trim().trim_end_matches(','))
}

/// The symbols between one kind of sign. Those in a list may have quotes of their own.
pub(super) fn split_at<'t>(word: &'t str, sign: &str) -> Vec<&'t str> {
    let pieces = match sign {
        _ if word.is_empty() => Vec::new(),
        " " => word.split_whitespace().collect(),
        // As on an arrow, the comma in f(a,b) separates nothing.
        "," if word.contains('(') => pieces(word),
        _ => word.split(sign).collect(),
    };
    pieces.into_iter().map(|piece| unquoted(piece.trim_matches(is_blank))).collect()
}

/// The symbols between separators. Without a separator, each character is one.
pub(crate) fn symbols_of<'t>(word: &'t str, separator: Option<&str>) -> Vec<&'t str> {
    if let Some(separator) = separator {
        return split_at(word, separator);
    }
    let mut symbols = Vec::with_capacity(word.chars().count());
    symbols.extend(each_character(word));
    symbols
}

/// Each character as a slice of the text.
pub(super) fn each_character(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

fn note_separator(sign: &str, notices: &mut Notices) {
    notices.note("Read as standing between the symbols of a word", sign.trim());
}

/// The words of a file of examples. With no alphabet to go by, each is read in the light of the
/// others.
pub(crate) struct Spelling<'r> {
    /// For each row, its word without quotes and brackets.
    words: Vec<&'r str>,
    /// What stands between symbols. Without it, each character is one.
    separator: Option<&'static str>,
}

impl<'r> Spelling<'r> {
    pub fn of(rows: &'r [Row], are_spaced: bool, notices: &mut Notices) -> Result<Spelling<'r>> {
        let words = rows.iter().map(|row| row.word.as_str()).collect();
        let mut spelling = Spelling { words, separator: are_spaced.then_some(" ") };
        if !are_spaced {
            spelling.remove_bullets(notices);
            spelling.check_numbers(rows)?;
            if spelling.has_punctuation() {
                spelling.remove_quotes(notices);
                let are_lists = spelling.remove_brackets(notices);
                spelling.separator = spelling.find_separator(rows, are_lists, notices)?;
            }
            spelling.find_empty_words(rows, notices);
        }
        Ok(spelling)
    }

    /// The symbols of the word in a row.
    pub fn symbols(&self, row: usize) -> Result<Vec<&'r str>> {
        let word = self.words[row];
        if self.separator.is_none() {
            limits::SAMPLE_LENGTH.check(word.chars().count())?;
        }
        Ok(symbols_of(word, self.separator))
    }

    /// Most files have none, which saves looking for each kind in turn.
    fn has_punctuation(&self) -> bool {
        !self.words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    }

    /// The words that are certainly not empty.
    fn non_empty_words(&self) -> impl Iterator<Item = &'r str> {
        self.words.iter().copied().filter(|word| !word.is_empty() && !could_be_empty_word(word))
    }

    /// Takes off the `-`, `1.` or row number with which every line of a typed list begins.
    fn remove_bullets(&mut self, notices: &mut Notices) {
        let count = self.words.len();
        let is_bullet = |index: usize, mark: &str| {
            // A printed data frame counts its rows from 0.
            (count > 2 && mark.parse() == Ok(index))
                || matches!(mark, "-" | "*" | "•")
                || mark
                    .strip_suffix(['.', ')'])
                    .is_some_and(|number| number.parse() == Ok(index + 1))
        };
        let without_bullet = |(index, word): (usize, &&'r str)| {
            let (mark, rest) = word.split_once(' ').unwrap_or((word, ""));
            is_bullet(index, mark).then(|| rest.trim_start())
        };
        let words: Option<Vec<&str>> = self.words.iter().enumerate().map(without_bullet).collect();
        if let Some(words) = words.filter(|words| words.len() > 1) {
            notices.say("The bullets or numbers before the words are left out.".to_owned());
            self.words = words;
        }
    }

    /// Numbers are words like any other where some word that is no number has their signs.
    fn check_numbers(&self, rows: &[Row]) -> Result<()> {
        let has_signs = |word: &&str| {
            word.contains(['.', '+', ','])
                && !is_formatted_number(word)
                && inside_quotes(word).is_none()
        };
        let signs_are_symbols = self.words.iter().any(has_signs);
        for row in rows.iter().filter(|row| !(signs_are_symbols && is_formatted_number(&row.word)))
        {
            check_not_damaged(&row.word).map_err(|error| error.on_line(row.line))?;
        }
        Ok(())
    }

    /// Quotes are symbols only if some word has one that encloses nothing.
    fn remove_quotes(&mut self, notices: &mut Notices) {
        let has_loose_quote = |word: &&str| {
            word.contains(['\'', '"'])
                && without_quotes(word).is_none()
                && inside_brackets(word).is_none()
        };
        let loose = self.words.iter().copied().find(has_loose_quote);
        for word in &mut self.words {
            match without_quotes(word) {
                Some(inside) if loose.is_none() || word.starts_with('=') => {
                    if !word.starts_with(['"', '=']) {
                        notices.note("The quotes are left out", word);
                    }
                    *word = inside;
                }
                _ => {}
            }
        }
        if let Some(word) = loose.filter(|word| !word.contains([' ', ','])) {
            notices.note("Quotes are read as symbols, as they do not enclose the whole of", word);
        }
    }

    /// Takes the brackets off lists, and says whether those have their symbols set apart.
    fn remove_brackets(&mut self, notices: &mut Notices) -> bool {
        let insides: Vec<&str> = self.non_empty_words().filter_map(inside_brackets).collect();
        let are_lists = insides.iter().any(|inside| inside.contains([',', ' ', '\'', '"']));
        let has_brackets_inside =
            insides.iter().any(|inside| inside.contains(['(', '[', '{', '<', ')', ']', '}', '>']));
        let count = self.non_empty_words().count();
        let are_wrapped = if are_lists {
            is_majority(insides.len(), count)
        } else {
            insides.len() == count && !has_brackets_inside
        };
        if insides.is_empty() || !are_wrapped {
            return false;
        }
        notices.say("The words are read as lists, without their brackets.".to_owned());
        for word in &mut self.words {
            *word = inside_brackets(word).unwrap_or(word);
        }
        are_lists
    }

    fn find_separator(
        &self,
        rows: &[Row],
        are_lists: bool,
        notices: &mut Notices,
    ) -> Result<Option<&'static str>> {
        for sign in BETWEEN_SYMBOLS {
            let Some(first) = self
                .words
                .iter()
                .find(|word| word.contains(sign) && split_at(word, sign).len() > 1)
            else {
                continue;
            };
            if are_lists {
                return Ok(Some(sign));
            } else if self.is_separator(sign) {
                note_separator(sign, notices);
                return Ok(Some(sign));
            }
            notices.say(format!(
                "{} is read as a symbol, as in {}.",
                quote(sign.trim()),
                quote(first)
            ));
        }
        let Some(spaced) = self
            .words
            .iter()
            .position(|word| word.contains(char::is_whitespace) && !could_be_empty_word(word))
        else {
            if are_lists {
                return Ok(Some(" "));
            }
            let sign = RARELY_BETWEEN_SYMBOLS.into_iter().find(|sign| {
                self.words.iter().filter(|word| word.contains(sign)).count() > 1
                    && self.is_separator(sign)
            });
            if let Some(sign) = sign {
                note_separator(sign, notices);
            }
            return Ok(sign);
        };
        if are_lists || self.is_used_throughout(" ") {
            return Ok(Some(" "));
        }
        let message = format!(
            "{} has a space in it, and most words have none. Separate the symbols of all words, or \
             of none.",
            quote(self.words[spaced])
        );
        Err(Error::invalid(message).on_line(rows[spaced].line))
    }

    fn is_separator(&self, sign: &str) -> bool {
        let has_gap = |word: &str| split_at(word, sign).contains(&"");
        !self.non_empty_words().any(has_gap) && self.is_used_throughout(sign)
    }

    /// One stray separator must not turn every other word into a single symbol.
    fn is_used_throughout(&self, sign: &str) -> bool {
        let mut known = HashSet::new();
        let mut separated = 0;
        let mut unsplit = Vec::new();
        for word in self.non_empty_words() {
            match split_at(word, sign) {
                symbols if symbols.len() > 1 => {
                    separated += 1;
                    known.extend(symbols);
                }
                _ => unsplit.push(word),
            }
        }
        unsplit.retain(|word| word.chars().nth(1).is_some() && !known.contains(word));
        // "abb" among "a b" and "b a" is that word with its separators left out.
        let is_run_together = |word: &&str| each_character(word).all(|part| known.contains(part));
        unsplit.len() <= separated && !unsplit.iter().any(is_run_together)
    }

    /// A placeholder such as `nan` or `-` is the empty word, unless other words have its symbols.
    fn find_empty_words(&mut self, rows: &[Row], notices: &mut Notices) {
        let placeholders: Vec<usize> =
            (0..rows.len()).filter(|&row| could_be_empty_word(self.words[row])).collect();
        let mut used = HashSet::new();
        if placeholders.iter().any(|&row| !is_standard_sign(self.words[row])) {
            used.extend(self.non_empty_words().flat_map(|word| symbols_of(word, self.separator)));
        }
        let mut empty = Vec::new();
        for row in placeholders {
            let word = self.words[row];
            let line = rows[row].line;
            if is_standard_sign(word) {
                empty.push(row);
            } else if symbols_of(word, self.separator).iter().all(|symbol| used.contains(symbol)) {
                notices.note_line(
                    "Read as a word, and not as the empty one, as other words have its symbols",
                    line,
                    word,
                );
            } else {
                notices.note_line(READ_AS_EMPTY, line, word);
                empty.push(row);
            }
        }
        for row in empty {
            self.words[row] = "";
        }
    }
}
