//! The one error type of the crate.

use std::fmt;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, for callers that react to some failures differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or an argument is out of range.
    Invalid,
    /// A `+` in an expression could mean union or repetition.
    AmbiguousPlus,
    /// An expression has `Σ`, `.` or a negated class, and no alphabet was given.
    NoAlphabet,
    /// The automaton or machine has no start state. [`Error::states`] lists those to choose from.
    NoStart,
    /// The input is well formed, but holds another kind of thing than was asked for.
    Unsupported,
    /// The job is past one of the [`limits`](crate::limits).
    Limit,
}

/// A place in the user's text. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl Place {
    /// The place of a byte offset. Lines end at LF, CRLF or a lone CR.
    pub(crate) fn of(text: &str, offset: usize) -> Place {
        let mut place = Place { line: 1, column: 1 };
        for (at, character) in text.char_indices().take_while(|&(at, _)| at < offset) {
            let lone_cr = character == '\r' && !text[at + 1..].starts_with('\n');
            if character == '\n' || lone_cr {
                place = Place { line: place.line + 1, column: 1 };
            } else {
                place.column += 1;
            }
        }
        place
    }
}

/// A failure, with a message written for a student.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    /// Empty unless the kind is `NoStart`.
    states: Vec<String>,
    machine_kind: Option<&'static str>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error(Box::new(Details {
            kind,
            message: message.into(),
            place: None,
            states: Vec::new(),
            machine_kind: None,
        }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn no_start(message: String, states: &[String]) -> Error {
        let mut error = Error::new(ErrorKind::NoStart, message);
        error.0.states = states.to_vec();
        error
    }

    /// Says that the input was a machine of this kind, such as "Mealy machine", though it could not
    /// be used.
    pub(crate) fn about_machine(mut self, kind: &'static str) -> Error {
        self.0.machine_kind = Some(kind);
        self
    }

    pub(crate) fn machine_kind(&self) -> Option<&'static str> {
        self.0.machine_kind
    }

    /// Places the error at a byte offset of `text`, unless it has a place already.
    pub(crate) fn at(self, text: &str, offset: usize) -> Error {
        match self.0.place {
            Some(_) => self,
            None => self.placed(Place::of(text, offset)),
        }
    }

    pub(crate) fn placed(mut self, place: Place) -> Error {
        self.0.place = Some(place);
        self
    }

    /// Places the error at the beginning of a line.
    #[cfg(feature = "full")]
    pub(crate) fn on_line(self, line: usize) -> Error {
        self.placed(Place { line, column: 1 })
    }

    /// The states that could be the start, if the failure is that none is.
    pub fn states(&self) -> &[String] {
        &self.0.states
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where in the input the failure is, if it has a place.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place() {
            write!(f, "Line {line}, column {column}: ")?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// The user's text in quotes, cut short so that a huge token cannot flood a message.
pub(crate) fn quote(text: &str) -> String {
    /// Enough characters to recognise a text by, and few enough for one line.
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("“{}…”", &text[..cut]),
        None => format!("“{text}”"),
    }
}

/// The first few items, each quoted, for a message.
pub(crate) fn quote_some<T: AsRef<str>>(items: &[T]) -> String {
    /// Enough to show what the items are like, in a sentence that can still be read.
    const SHOWN: usize = 8;
    let shown: Vec<String> = items.iter().take(SHOWN).map(|item| quote(item.as_ref())).collect();
    match items.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}
