//! The words and signs of the text format, which labels in other places share.

use crate::automaton::{Arrow, Figure, LAMBDA, is_lambda};
use crate::error::quote;
use crate::{Error, Result};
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

/// Blank, or one of the invisible marks that come along with pasted text.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}

fn strip_arrow(text: &str) -> Option<&str> {
    ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow))
}

fn bare_length(text: &str) -> usize {
    let starts_arrow =
        |at: usize, c: char| (c == '-' || !c.is_ascii()) && strip_arrow(&text[at..]).is_some();
    text.char_indices()
        .find(|&(at, c)| is_blank(c) || is_sign(c) || starts_arrow(at, c))
        .map_or(text.len(), |(at, _)| at)
}

/// A cursor over one line of `text`.
pub(crate) struct Line<'t> {
    text: &'t str,
    rest: &'t str,
    end: usize,
    /// Where the token that was looked at last begins.
    token_start: usize,
}

impl<'t> Line<'t> {
    pub fn new(text: &'t str, range: std::ops::Range<usize>) -> Line<'t> {
        Line { text, end: range.end, token_start: range.start, rest: &text[range] }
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

    /// An error is left for the caller to place, as that costs all the text before it.
    pub fn next(&mut self) -> Result<Option<Token<'t>>> {
        let Some(first) = (if self.at_end() { None } else { self.rest.chars().next() }) else {
            return Ok(None);
        };
        let token;
        (token, self.rest) = if let Some(rest) = strip_arrow(self.rest) {
            (Token::Arrow, rest)
        } else if is_sign(first) {
            (Token::Sign(first), &self.rest[1..])
        } else if QUOTES.contains(&first) {
            let mut rest = self.rest;
            (Token::Quoted(read_quoted(&mut rest)?), rest)
        } else {
            let (word, rest) = self.rest.split_at(bare_length(self.rest));
            (Token::Bare(word), rest)
        };
        Ok(Some(token))
    }

    /// Takes one of these signs if it comes next.
    pub fn eat(&mut self, signs: &[char]) -> bool {
        let rest = if self.at_end() { None } else { self.rest.strip_prefix(signs) };
        rest.map(|rest| self.rest = rest).is_some()
    }

    /// A name, where `what` says what it is for.
    pub fn name(&mut self, what: &str) -> Result<Cow<'t, str>> {
        let token = self.next()?;
        self.as_name(token, what)
    }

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

    /// A symbol, or `None` for λ.
    pub fn symbol(&mut self) -> Result<Option<Cow<'t, str>>> {
        match self.next()? {
            Some(Token::Bare(word)) if is_lambda(word) => Ok(None),
            token => self.as_name(token, "a symbol (λ for an empty move)").map(Some),
        }
    }

    /// Moves on to the next item of a list of symbols, and says whether there is one.
    pub fn more_symbols(&mut self) -> Result<bool> {
        if self.eat(&[',']) {
            return Ok(!self.at_end() || !self.rest.is_empty());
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

/// Reads a string in quotes from the front of `rest`.
pub(crate) fn read_quoted(rest: &mut &str) -> Result<String> {
    let mut characters = rest.chars();
    let closing: &[char] = if characters.next() == Some('"') { &['"'] } else { &['”', '“'] };
    let mut value = String::new();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some('n') => value.push('\n'),
                Some('r') => value.push('\r'),
                Some('t') => value.push('\t'),
                Some(escaped @ ('"' | '\\')) => value.push(escaped),
                other => value.extend(['\\'].into_iter().chain(other)),
            },
            _ if closing.contains(&character) => {
                *rest = characters.as_str();
                return Ok(value);
            }
            _ => value.push(character),
        }
    }
    Err(Error::invalid("This quote is never closed."))
}

pub(crate) fn quoted(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n")
        .replace('\r', "\\r")
        .replace('\t', "\\t");
    format!("\"{escaped}\"")
}

/// A name or symbol, in quotes only if it would otherwise read as something else.
pub(crate) fn written(name: &str) -> Cow<'_, str> {
    let plain = bare_length(name) == name.len()
        && !name.starts_with(QUOTES)
        && !name.starts_with('#')
        && !is_lambda(name);
    if plain { name.into() } else { quoted(name).into() }
}

/// The label of an arrow: `a, b`, `λ` or `a/0`.
pub(crate) fn written_label(figure: Figure, arrow: &Arrow) -> String {
    let mut label = String::new();
    for &index in &arrow.moves {
        label += if label.is_empty() { "" } else { ", " };
        label += &figure.symbol(index).map_or(LAMBDA.into(), written);
        if let Some(output) = figure.move_output(index) {
            label += "/";
            label += &written(output);
        }
    }
    label
}

/// The symbols of a label such as `a, b, λ`.
pub(crate) fn read_label(label: &str) -> Result<Vec<Option<Cow<'_, str>>>> {
    let mut line = Line::new(label, 0..label.len());
    let mut symbols = Vec::new();
    let mut more = !label.trim().is_empty();
    while more {
        symbols.push(line.symbol().map_err(|error| line.place(error))?);
        more = line.more_symbols()?;
    }
    Ok(symbols)
}
