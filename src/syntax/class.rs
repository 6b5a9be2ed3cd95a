//! Sets of characters, such as `[a-f0]` and `\d`, which expressions and the labels of arrows share.

use crate::automaton::check_name;
use crate::error::quote;
use crate::{Error, Result, limits};
use std::ops::RangeInclusive;

/// The characters from one to another, both included.
type Span = RangeInclusive<char>;

const DIGITS: &[Span] = &['0'..='9'];
const WORD_CHARACTERS: &[Span] = &['0'..='9', 'A'..='Z', '_'..='_', 'a'..='z'];
const BLANKS: &[Span] = &['\t'..='\n', '\r'..='\r', ' '..=' '];
const POSIX_CLASSES: [(&str, &[Span]); 6] = [
    ("[:digit:]", DIGITS),
    ("[:lower:]", &['a'..='z']),
    ("[:upper:]", &['A'..='Z']),
    ("[:alpha:]", &['A'..='Z', 'a'..='z']),
    ("[:alnum:]", &['0'..='9', 'A'..='Z', 'a'..='z']),
    ("[:space:]", BLANKS),
];

/// A choice of one symbol.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Class {
    /// As they were written, so they may overlap. None runs backwards.
    spans: Vec<Span>,
    /// Whether it means every symbol of the alphabet other than those listed.
    pub negated: bool,
}

impl Class {
    pub fn any_symbol() -> Class {
        Class { spans: Vec::new(), negated: true }
    }

    pub fn character(character: char) -> Result<Class> {
        Class::range(character, character)
    }

    pub fn range(low: char, high: char) -> Result<Class> {
        if low > high {
            let range = quote(&format!("{low}-{high}"));
            return Err(Error::invalid(format!("The range {range} runs backwards.")));
        }
        check_name(low.encode_utf8(&mut [0; 4]))?;
        Ok(Class { spans: vec![low..=high], negated: false })
    }

    /// The characters that are written in it, whether or not it is negated.
    pub fn listed(&self) -> impl Iterator<Item = char> {
        self.spans.iter().cloned().flatten()
    }

    /// How many characters `listed` gives, at most.
    pub fn listed_count(&self) -> u64 {
        self.spans.iter().map(|span| *span.end() as u64 - *span.start() as u64 + 1).sum()
    }

    /// Whether one of the characters that are written in it is this symbol.
    pub fn lists(&self, symbol: &str) -> bool {
        let character = crate::notation::only_character(symbol);
        character.is_some_and(|character| self.spans.iter().any(|span| span.contains(&character)))
    }

    /// The number of characters and ranges that are written in it.
    pub fn parts(&self) -> usize {
        self.spans.len()
    }

    pub fn has_range(&self) -> bool {
        self.spans.iter().any(|span| span.start() != span.end())
    }

    pub fn single_character(&self) -> Option<char> {
        match &self.spans[..] {
            [span] if span.start() == span.end() && !self.negated => Some(*span.start()),
            _ => None,
        }
    }

    /// Reads from just after a `[` to just after its `]`. An error leaves `rest` at its cause.
    pub fn read(rest: &mut &str) -> Result<Class> {
        let mut unread = *rest;
        let mut class = Class { spans: Vec::new(), negated: eat(&mut unread, "^") };
        while !eat(&mut unread, "]") {
            if unread.is_empty() {
                return Err(Error::invalid("This “[” is never closed."));
            }
            limits::EXPANSION.check(class.spans.len())?;
            let item_start = unread;
            let item = read_range(&mut unread).inspect_err(|_| *rest = item_start)?;
            class.spans.extend(item.spans);
        }
        if class.spans.is_empty() {
            return Err(Error::invalid("This class is empty. Write ∅ for no words at all."));
        }
        *rest = unread;
        Ok(class)
    }

    /// Reads what follows a backslash.
    pub fn read_escape(rest: &mut &str) -> Result<Class> {
        let Some(escaped) = take(rest) else {
            return Err(Error::invalid(
                "This “\\” has nothing to escape. For the symbol itself, write \\\\.",
            ));
        };
        let named = |spans: &[Span]| {
            Ok(Class { spans: spans.to_vec(), negated: escaped.is_ascii_uppercase() })
        };
        match escaped {
            'd' | 'D' => named(DIGITS),
            'w' | 'W' => named(WORD_CHARACTERS),
            's' | 'S' => named(BLANKS),
            'n' => Class::character('\n'),
            'r' => Class::character('\r'),
            't' => Class::character('\t'),
            '1'..='9' => Err(Error::unsupported(format!(
                "\\{escaped} is a back-reference, which a finite automaton cannot follow."
            ))),
            _ if escaped.is_ascii_alphanumeric() => Err(Error::invalid(format!(
                "\\{escaped} is not an escape. There are \\d, \\w, \\s, their capitals, \\n, \\r, \
                 \\t, and \\ before a sign."
            ))),
            sign => Class::character(sign),
        }
    }
}

/// Takes the first character off `rest`.
pub(crate) fn take(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

/// Takes `prefix` off `rest` if it is there.
pub(crate) fn eat(rest: &mut &str, prefix: &str) -> bool {
    let is_there = rest.starts_with(prefix);
    if is_there {
        *rest = &rest[prefix.len()..];
    }
    is_there
}

/// One item of a class, or the range between two.
fn read_range(rest: &mut &str) -> Result<Class> {
    let first = read_item(rest)?;
    let Some(low) = first.single_character() else { return Ok(first) };
    // Word processors turn the hyphen of a range into a dash.
    let Some(after_dash) = rest.strip_prefix(['-', '–', '−']) else { return Ok(first) };
    if after_dash.is_empty() || after_dash.starts_with(']') {
        return Ok(first);
    }
    *rest = after_dash;
    match read_item(rest)?.single_character() {
        Some(high) => Class::range(low, high),
        None => Err(Error::invalid("A range must end in a single character.")),
    }
}

/// One character, escape or POSIX class inside brackets.
fn read_item(rest: &mut &str) -> Result<Class> {
    for (name, spans) in POSIX_CLASSES {
        if eat(rest, name) {
            return Ok(Class { spans: spans.to_vec(), negated: false });
        }
    }
    let item = match take(rest) {
        Some('\\') | None => Class::read_escape(rest)?,
        Some(character) => Class::character(character)?,
    };
    if item.negated {
        return Err(Error::unsupported("\\D, \\W and \\S cannot stand inside a class."));
    }
    Ok(item)
}
