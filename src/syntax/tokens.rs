//! The words and signs of the text format, which labels in other places share.

use super::label::{Brackets, OPENING, Part, Written, is_plain};
use crate::automaton::{Arrow, Figure};
use crate::error::quote;
use crate::notation::{is_blank, quoted, read_quoted};
use crate::{Error, Result, limits};
use std::borrow::Cow;

const ARROWS: [&str; 6] = ["-->", "->", "→", "⟶", "–>", "—>"];
/// Opening quotes, as typed and as word processors correct them.
const QUOTES: [char; 3] = ['"', '“', '„'];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token<'t> {
    Bare(&'t str),
    Quoted(String),
    Arrow,
    /// One of `, ; : / { }`.
    Sign(char),
}

fn is_sign(character: char) -> bool {
    matches!(character, ',' | ';' | ':' | '/' | '{' | '}')
}

fn strip_arrow(text: &str) -> Option<&str> {
    ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow))
}

/// Whether a word without quotes ends before `next`, which `unread` begins with.
fn ends_bare_word(next: char, unread: &str) -> bool {
    let starts_arrow = (next == '-' || !next.is_ascii()) && strip_arrow(unread).is_some();
    is_blank(next) || is_sign(next) || starts_arrow
}

fn bare_length(text: &str) -> usize {
    let end = text.char_indices().find(|&(at, next)| ends_bare_word(next, &text[at..]));
    end.map_or(text.len(), |(at, _)| at)
}

/// A cursor over one line of `text`.
pub(crate) struct Line<'t> {
    text: &'t str,
    /// The unread part of the line, which ends at the byte offset `end` of `text`.
    rest: &'t str,
    end: usize,
    /// Where the token that was looked at last begins.
    token_start: usize,
    brackets: Brackets,
}

impl<'t> Line<'t> {
    /// # Panics
    /// If `range` is not a range of whole characters of `text`.
    pub fn new(text: &'t str, range: std::ops::Range<usize>) -> Line<'t> {
        Line {
            text,
            token_start: range.start,
            end: range.end,
            rest: &text[range],
            brackets: Brackets::default(),
        }
    }

    /// An error at the token that was looked at last.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.place(Error::invalid(message))
    }

    pub fn place(&self, error: Error) -> Error {
        error.at(self.text, self.token_start)
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches(is_blank);
        self.token_start = self.end - self.rest.len();
    }

    /// Whether only a comment, or nothing, is left.
    pub fn at_end(&mut self) -> bool {
        self.skip_blanks();
        self.rest.is_empty() || self.rest.starts_with('#') || self.rest.starts_with("//")
    }

    /// The comment that ends the line, once all before it has been read.
    pub fn comment(&self) -> Option<&'t str> {
        Some(self.rest.trim_matches(is_blank)).filter(|comment| !comment.is_empty())
    }

    /// The next token. An error is left for the caller to place, as that takes a pass over all the
    /// text before it.
    pub fn next(&mut self) -> Result<Option<Token<'t>>> {
        if self.at_end() {
            return Ok(None);
        }
        let Some(first) = self.rest.chars().next() else { return Ok(None) };
        let token = if let Some(rest) = strip_arrow(self.rest) {
            self.rest = rest;
            Token::Arrow
        } else if is_sign(first) {
            self.rest = &self.rest[1..];
            Token::Sign(first)
        } else if QUOTES.contains(&first) {
            Token::Quoted(read_quoted(&mut self.rest)?)
        } else {
            Token::Bare(self.take(bare_length(self.rest)))
        };
        Ok(Some(token))
    }

    /// Takes the next `length` bytes.
    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Takes one of these signs if it comes next.
    pub fn eat(&mut self, signs: &[char]) -> bool {
        if self.at_end() {
            return false;
        }
        let Some(rest) = self.rest.strip_prefix(signs) else { return false };
        self.rest = rest;
        true
    }

    /// A name, where `what` says what it is for.
    pub fn name(&mut self, what: &str) -> Result<Cow<'t, str>> {
        let token = self.next()?;
        self.as_name(token, what)
    }

    /// The same for a token that has just been taken.
    pub fn as_name(&self, token: Option<Token<'t>>, what: &str) -> Result<Cow<'t, str>> {
        match token {
            Some(Token::Bare(name)) => Ok(name.into()),
            Some(Token::Quoted(name)) => Ok(name.into()),
            Some(Token::Sign(sign)) => Err(self.error(format!(
                "Expected {what} here. To use “{sign}” in it, put it in double quotes."
            ))),
            None if self.rest.starts_with('#') => Err(self.error(format!(
                "Expected {what} here. “#” begins a comment, unless it is in double quotes."
            ))),
            Some(Token::Arrow) | None => Err(self.error(format!("Expected {what} here."))),
        }
    }

    /// A symbol. Unlike a name, it can have spaces and signs inside brackets, as in `f(a, b)`.
    pub fn symbol(&mut self) -> Result<Written<'t>> {
        let length =
            if self.at_end() || self.rest.starts_with(QUOTES) { 0 } else { self.symbol_length() };
        if length == 0 {
            let quoted = self.name("a symbol (λ for an empty transition)")?;
            return Ok(Written::Quoted(quoted.into_owned()));
        }
        Ok(Written::Bare(self.take(length)))
    }

    fn symbol_length(&mut self) -> usize {
        let mut length = 0;
        while let Some(next) = self.rest[length..].chars().next() {
            let unread = &self.rest[length..];
            match self.brackets.group(unread) {
                Some(group) => length += group,
                None if ends_bare_word(next, unread) => break,
                None => length += next.len_utf8(),
            }
        }
        length
    }

    /// The rest of the line as the label of an arrow, such as `a, b` or `a/0`.
    pub fn label(&mut self) -> Result<Vec<Part<'t>>> {
        let mut parts = Vec::new();
        loop {
            let input = self.symbol()?;
            let output =
                if self.eat(&['/']) { Some(self.name("the transition's output")?) } else { None };
            parts.push(Part { input, output });
            limits::MOVES.check(parts.len())?;
            if !self.more_symbols()? {
                return Ok(parts);
            }
        }
    }

    /// Moves on to the next item of a list of symbols, and says whether there is one.
    fn more_symbols(&mut self) -> Result<bool> {
        if self.eat(&[',']) {
            // A line may end in a comma. A “#” after one is likely meant as a symbol, so it is left
            // to `symbol` to refuse.
            self.skip_blanks();
            return Ok(!self.rest.is_empty());
        }
        self.eat(&[';']);
        if self.at_end() {
            return Ok(false);
        }
        Err(self.error(format!(
            "Expected a comma before {}. A symbol with spaces or signs in it needs double quotes.",
            quote(self.rest.trim_end())
        )))
    }
}

/// A name or output, in quotes only if it would otherwise read as something else.
pub(crate) fn written(name: &str) -> Cow<'_, str> {
    let plain =
        bare_length(name) == name.len() && !name.starts_with(QUOTES) && !name.starts_with('#');
    if plain { name.into() } else { quoted(name).into() }
}

/// An input symbol, which needs quotes also where it would read as a range or an empty move.
pub(crate) fn written_symbol(symbol: &str) -> Cow<'_, str> {
    if is_plain(symbol) { written(symbol) } else { quoted(symbol).into() }
}

/// The label of an arrow: `a, b`, `λ` or `a/0`.
pub(crate) fn written_label(figure: Figure, arrow: &Arrow) -> String {
    let mut label = String::new();
    for &index in &arrow.moves {
        if !label.is_empty() {
            label += ", ";
        }
        match figure.symbol(index) {
            Some(symbol) => label += &written_symbol(symbol),
            None => label += figure.graph.empty_sign(),
        }
        if let Some(output) = figure.move_output(index) {
            label += "/";
            // A bracket that is left open would take in the rest of the label.
            if output.contains(OPENING) {
                label += &quoted(output);
            } else {
                label += &written(output);
            }
        }
    }
    label
}
