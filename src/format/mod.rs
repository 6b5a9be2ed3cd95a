//! Reading and writing automata. Files are recognised by their content.

#[cfg(feature = "full")]
mod dot;
#[cfg(feature = "full")]
mod jflap;
mod regex;
mod text;
#[cfg(feature = "full")]
mod tikz;
pub(crate) mod tokens;

pub(crate) mod word_list;

pub use regex::Plus;
pub use word_list::TestWord;

use crate::automaton::Figure;
use crate::error::quote;
use crate::{Automaton, Error, Form, Result, Transducer, limits};
use std::fmt::Write;

/// What a file turned out to hold.
#[derive(Clone, Debug)]
pub enum Parsed {
    /// A finite automaton, which may still lack a start state.
    Acceptor(Automaton),
    /// A Moore or Mealy machine.
    Transducer(Transducer),
}

/// A format that automata are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Neuromata's own text format.
    Text,
    /// JFLAP 7's XML.
    Jff,
    /// Graphviz DOT.
    Dot,
    /// A LaTeX document with a TikZ picture.
    Tikz,
}

impl Format {
    /// The name that [`FromStr`](std::str::FromStr) reads.
    pub fn name(self) -> &'static str {
        ["text", "jff", "dot", "tikz"][self as usize]
    }

    /// The format that a text is meant to be in, if it looks like any.
    pub fn of(text: &str) -> Option<Format> {
        let text = text.trim_start_matches(tokens::is_blank);
        if ["<?xml", "<structure", "<!--", "<!DOCTYPE"]
            .iter()
            .any(|opening| text.starts_with(opening))
        {
            Some(Format::Jff)
        } else if opens_a_graph(text) {
            Some(Format::Dot)
        } else {
            text::recognizes(text).then_some(Format::Text)
        }
    }
}

/// Whether the first word after any comments is DOT's, and no state of the text format.
fn opens_a_graph(mut text: &str) -> bool {
    while let Some((_, end)) = [("/*", "*/"), ("//", "\n"), ("#", "\n")]
        .into_iter()
        .find(|(start, _)| text.starts_with(start))
    {
        text =
            text.split_once(end).map_or("", |(_, rest)| rest.trim_start_matches(tokens::is_blank));
    }
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let head = rest.split_once('{').map_or("->", |(head, _)| head);
    ["strict", "digraph", "graph"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
        && (head.contains('"') || !head.contains(['>', '→', ':']))
}

/// The refusal of a build without the feature `full`.
fn left_out() -> Error {
    Error::unsupported("This build reads and writes only the text format, without positions.")
}

impl std::str::FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        let unknown = || {
            Error::invalid(format!(
                "{} is not a format. Choose text, jff, dot or tikz.",
                quote(name)
            ))
        };
        [Format::Text, Format::Jff, Format::Dot, Format::Tikz]
            .into_iter()
            .find(|format| format.name() == name)
            .ok_or_else(unknown)
    }
}

/// The text of a file without its byte order mark, unless it is too large or no text at all.
pub(crate) fn checked_text(text: &str) -> Result<&str> {
    limits::FILE_BYTES.check(text.len())?;
    if text.contains('\0') {
        return Err(Error::invalid(
            "This is not UTF-8 text. If it was saved as UTF-16 (“Unicode”) or as a workbook, save it again as UTF-8 text.",
        ));
    }
    Ok(text.strip_prefix('\u{FEFF}').unwrap_or(text))
}

impl Parsed {
    /// Reads a text, JFLAP or DOT file.
    pub fn from_file(text: &str) -> Result<Parsed> {
        let text = checked_text(text)?;
        let parsed = match Format::of(text) {
            #[cfg(feature = "full")]
            Some(Format::Jff) => jflap::read(text),
            #[cfg(feature = "full")]
            Some(Format::Dot) => dot::read(text),
            #[cfg(not(feature = "full"))]
            Some(Format::Jff | Format::Dot) => Err(left_out()),
            _ => text::read(text),
        }?;
        match &parsed {
            Parsed::Acceptor(automaton) if automaton.names.is_empty() => {
                Err(Error::invalid("The file has no states."))
            }
            _ => Ok(parsed),
        }
    }

    /// Reads a file, or an expression if the text is like no file. `plus` settles a `+` only
    /// where the expression leaves it open.
    pub fn from_source(text: &str, plus: Option<Plus>) -> Result<Parsed> {
        if Format::of(checked_text(text)?).is_some() {
            return Parsed::from_file(text);
        }
        match Automaton::from_regex(text, None) {
            Err(error) if error.kind() == crate::ErrorKind::AmbiguousPlus && plus.is_some() => {
                Automaton::from_regex(text, plus)
            }
            result => result,
        }
        .map(Parsed::Acceptor)
    }

    /// The automaton, with or without a start state; a machine with outputs is refused by name.
    pub fn acceptor(self) -> Result<Automaton> {
        match self {
            Parsed::Acceptor(automaton) => Ok(automaton),
            Parsed::Transducer(machine) => {
                let form = if machine.form == Form::Moore { "Moore" } else { "Mealy" };
                Err(Error::unsupported(format!(
                    "This is a {form} machine, which gives outputs and does not accept words. It can be a target in Learn."
                )))
            }
        }
    }
}

impl Automaton {
    /// Reads a text, JFLAP or DOT file that holds a finite automaton.
    pub fn parse(text: &str) -> Result<Automaton> {
        let automaton = Parsed::from_file(text)?.acceptor()?;
        automaton.check_start()?;
        Ok(automaton)
    }

    /// A small automaton, without empty moves, for a regular expression.
    pub fn from_regex(pattern: &str, plus: Option<Plus>) -> Result<Automaton> {
        regex::read(checked_text(pattern)?, regex::Dialect { plus, bang_is_lambda: false })
    }

    /// The automaton as a file.
    pub fn export(&self, format: Format) -> Result<String> {
        write(self.into(), format)
    }
}

impl Transducer {
    /// Reads a text, JFLAP or DOT file that holds a Moore or Mealy machine.
    pub fn parse(text: &str) -> Result<Transducer> {
        match Parsed::from_file(text)? {
            Parsed::Transducer(machine) => Ok(machine),
            Parsed::Acceptor(_) => {
                Err(Error::unsupported("This is a finite automaton, not a Mealy or Moore machine."))
            }
        }
    }

    /// The machine as a file.
    pub fn export(&self, format: Format) -> Result<String> {
        write(self.into(), format)
    }
}

fn write(figure: Figure, format: Format) -> Result<String> {
    let mut out = Output::default();
    match format {
        Format::Text => text::write(figure, &mut out),
        #[cfg(feature = "full")]
        Format::Jff => jflap::write(figure, &mut out),
        #[cfg(feature = "full")]
        Format::Dot => dot::write(figure, &mut out),
        #[cfg(feature = "full")]
        Format::Tikz => tikz::write(figure, &mut out),
        #[cfg(not(feature = "full"))]
        _ => Err(left_out()),
    }?;
    Ok(out.0)
}

/// A file being written, which stays within the limit on exports.
#[derive(Default)]
pub(crate) struct Output(pub String);

impl Output {
    pub fn line(&mut self, line: std::fmt::Arguments) -> Result<()> {
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.0, "{line}");
        limits::EXPORT_BYTES.check(self.0.len())
    }
}
