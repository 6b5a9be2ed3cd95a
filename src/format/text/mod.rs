//! The text format: `start: s`, `accept: f`, `s -> f : a, b`.

mod read;
mod write;

#[cfg(feature = "full")]
pub(super) use read::has_arrow;
pub(super) use read::{is_statement, read};
pub(super) use write::write;

use crate::automaton::Keyword;

/// The spellings of each keyword. The export writes the first.
const KEYWORDS: [(&str, Keyword); 10] = [
    ("states", Keyword::States),
    ("start", Keyword::Start),
    ("initial", Keyword::Start),
    ("accept", Keyword::Accept),
    ("accepting", Keyword::Accept),
    ("final", Keyword::Accept),
    ("alphabet", Keyword::Alphabet),
    ("output", Keyword::Output),
    ("label", Keyword::Label),
    ("position", Keyword::Position),
];
