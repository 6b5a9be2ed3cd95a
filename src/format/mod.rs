//! Reading and writing automata. Files are recognised by their content.

mod alphabet;
mod content;
mod draft;
mod edit;
mod regex;
mod text;

#[cfg(feature = "full")]
mod att;
#[cfg(feature = "full")]
mod cells;
#[cfg(feature = "full")]
mod dot;
#[cfg(feature = "full")]
mod jflap;
#[cfg(feature = "full")]
mod loose_label;
#[cfg(feature = "full")]
mod network;
#[cfg(feature = "full")]
mod samples;
#[cfg(feature = "full")]
mod signatures;
#[cfg(feature = "full")]
pub(crate) mod spreadsheet;
#[cfg(feature = "full")]
mod table;
#[cfg(feature = "full")]
mod target;
#[cfg(feature = "full")]
mod tikz;
#[cfg(feature = "full")]
pub(crate) mod words;

pub use content::Content;
pub use edit::Edit;
#[cfg(feature = "full")]
pub use network::{LoadOptions, NetworkFormat, Tensor};
pub use regex::{OpenChoices, Plus, RegexOptions};
#[cfg(feature = "full")]
pub use words::{TestList, TestReport, TestResult, TestWord};

#[cfg(target_arch = "wasm32")]
pub(crate) use content::is_plain_expression;
pub(crate) use draft::Draft;

use crate::automaton::Figure;
use crate::error::quote;
use crate::notation::empty_sign_of;
use crate::{Automaton, Error, Result, Transducer, limits};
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
#[non_exhaustive]
pub enum Format {
    /// Neuromata's own text format.
    Text,
    /// JFLAP 7's XML.
    #[cfg(feature = "full")]
    Jff,
    /// Graphviz DOT.
    #[cfg(feature = "full")]
    Dot,
    /// A LaTeX document with a TikZ picture.
    #[cfg(feature = "full")]
    Tikz,
}

impl Format {
    /// The name that [`FromStr`](std::str::FromStr) reads.
    pub fn name(self) -> &'static str {
        match self {
            Format::Text => "text",
            #[cfg(feature = "full")]
            Format::Jff => "jff",
            #[cfg(feature = "full")]
            Format::Dot => "dot",
            #[cfg(feature = "full")]
            Format::Tikz => "tikz",
        }
    }

    /// The format that a text is meant to be in, if it looks like any.
    pub fn of(text: &str) -> Option<Format> {
        match Content::of(text) {
            Ok(Content::Text) => Some(Format::Text),
            #[cfg(feature = "full")]
            Ok(Content::Jff) => Some(Format::Jff),
            #[cfg(feature = "full")]
            Ok(Content::Dot) => Some(Format::Dot),
            _ => None,
        }
    }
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
        [
            Format::Text,
            #[cfg(feature = "full")]
            Format::Jff,
            #[cfg(feature = "full")]
            Format::Dot,
            #[cfg(feature = "full")]
            Format::Tikz,
        ]
        .into_iter()
        .find(|format| format.name() == name)
        .ok_or_else(unknown)
    }
}

/// The text of a file without what only wraps it, unless it is too large or no text at all.
pub(crate) fn checked_text(text: &str) -> Result<&str> {
    limits::FILE_BYTES.check(text.len())?;
    #[cfg(feature = "full")]
    signatures::check_no_known_binary(text)?;
    if text.contains('\0') {
        return Err(Error::invalid(
            "This is not UTF-8 text. If it was saved as UTF-16 (“Unicode”) or as a workbook, save \
             it again as UTF-8 text.",
        ));
    }
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    // A block of Markdown loses its fences, but keeps the numbers of its lines.
    let fenced = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    Ok(fenced.map_or(text, |inside| inside.trim_start_matches(|c| c != '\n' && c != '\r')))
}

impl Parsed {
    /// Reads an automaton or a machine from a file in any of the formats. An automaton may lack a
    /// start state.
    pub fn from_file(text: &str) -> Result<Parsed> {
        Parsed::read(text, Content::of(text)?, None)
    }

    /// The same, with the state of this name as the start, whichever the file marks.
    pub fn from_file_starting_in(text: &str, start: &str) -> Result<Parsed> {
        Parsed::read(text, Content::of(text)?, Some(start))
    }

    fn read(text: &str, content: Content, start: Option<&str>) -> Result<Parsed> {
        let text = checked_text(text)?;
        let mut parsed = match content {
            // The text format's errors tell the writer of an expression what a file is like.
            Content::Text | Content::Expression => text::read(text, start),
            #[cfg(feature = "full")]
            Content::Jff => jflap::read(text, start),
            #[cfg(feature = "full")]
            Content::Dot => dot::read(text, start),
            #[cfg(feature = "full")]
            Content::Att => att::read(text, start),
            #[cfg(feature = "full")]
            Content::Table => table::read(text, start),
            #[cfg(feature = "full")]
            Content::Examples => Err(words::not_an_automaton(text)),
            _ => Err(Error::unsupported(
                "This is a Neuromata link, document or saved page. Open it on the page.",
            )),
        }?;
        if let Parsed::Acceptor(automaton) = &mut parsed {
            automaton.empty_sign = empty_sign_of(text);
        }
        Ok(parsed)
    }

    /// Reads a file or an expression, as the page's source box does. The options answer only
    /// what an expression leaves open, so one without `Σ` keeps to its own symbols.
    pub fn from_source(text: &str, options: impl Into<RegexOptions>) -> Result<Parsed> {
        let content = Content::of(text)?;
        if content != Content::Expression {
            return Parsed::read(text, content, None);
        }
        let mut options = options.into();
        if options.alphabet.is_some() && !OpenChoices::of_regex(text).alphabet {
            options.alphabet = None;
        }
        Automaton::from_regex(text, options).map(Parsed::Acceptor)
    }

    /// The automaton, with or without a start state; a machine with outputs is refused by name.
    pub fn acceptor(self) -> Result<Automaton> {
        match self {
            Parsed::Acceptor(automaton) => Ok(automaton),
            Parsed::Transducer(machine) => Err(not_an_acceptor(machine.form.name())),
        }
    }

    /// The machine; a finite automaton is refused.
    pub fn transducer(self) -> Result<Transducer> {
        match self {
            Parsed::Transducer(machine) => Ok(machine),
            Parsed::Acceptor(_) => {
                Err(Error::unsupported("This is a finite automaton, not a Mealy or Moore machine."))
            }
        }
    }
}

fn not_an_acceptor(kind: &str) -> Error {
    Error::unsupported(format!(
        "This is a {kind}, which gives outputs and does not accept words. It can be a target in \
         Learn."
    ))
}

/// The automaton of a file. To ask for a machine's start state would be no use to the caller.
pub(crate) fn acceptor_of(parsed: Result<Parsed>) -> Result<Automaton> {
    match parsed {
        Ok(parsed) => parsed.acceptor(),
        Err(error) => Err(error.machine_kind().map_or(error, not_an_acceptor)),
    }
}

impl Automaton {
    /// Reads a file that holds a finite automaton.
    pub fn parse(text: &str) -> Result<Automaton> {
        let automaton = acceptor_of(Parsed::from_file(text))?;
        automaton.check_start()?;
        Ok(automaton)
    }

    /// The same, with the state of this name as the start, whichever the file marks.
    pub fn parse_starting_in(text: &str, start: &str) -> Result<Automaton> {
        acceptor_of(Parsed::from_file_starting_in(text, start))
    }

    /// A small automaton, without empty moves, for a regular expression. The options can be just
    /// an `Option<Plus>`.
    pub fn from_regex(pattern: &str, options: impl Into<RegexOptions>) -> Result<Automaton> {
        let RegexOptions { plus, alphabet } = options.into();
        let pattern = checked_text(pattern)?;
        let automaton = regex::read(pattern, regex::Dialect::Standard, plus, alphabet.as_ref())?;
        Ok(Automaton { empty_sign: empty_sign_of(pattern), ..automaton })
    }

    /// The automaton as a file.
    pub fn export(&self, format: Format) -> Result<String> {
        write(self.into(), format)
    }
}

impl Transducer {
    /// Reads a file that holds a Moore or Mealy machine.
    pub fn parse(text: &str) -> Result<Transducer> {
        Parsed::from_file(text)?.transducer()
    }

    /// The same, with the state of this name as the start, whichever the file marks.
    pub fn parse_starting_in(text: &str, start: &str) -> Result<Transducer> {
        Parsed::from_file_starting_in(text, start)?.transducer()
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
