//! The comments of a text file, tied to what they are about, so that they survive edits and export.

use super::State;

/// The word before the colon of a list in the text format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Keyword {
    States,
    Start,
    Accept,
    Alphabet,
    Output,
    Label,
    Position,
}

/// The part of a text file that a comment belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Statement {
    Top,
    List(Keyword),
    Arrow { from: State, to: State },
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Comment {
    pub about: Statement,
    /// One line, with its `#` or `//`.
    pub text: String,
    /// Whether it follows its statement on the same line, or else stands above it.
    pub is_beside: bool,
}

impl Comment {
    /// The comment once state `s` has become `image[s]`. If its arrow is gone, it moves to the end.
    pub fn renumbered(&self, image: &[Option<State>]) -> Comment {
        let about = match self.about {
            Statement::Arrow { from, to } => match (image[from], image[to]) {
                (Some(from), Some(to)) => Statement::Arrow { from, to },
                _ => Statement::End,
            },
            other => other,
        };
        Comment { about, ..self.clone() }
    }
}
