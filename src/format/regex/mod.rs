//! Regular expressions: `parse` gives a tree, and `compile` an automaton.

mod compile;
mod parse;

use crate::error::quote;
use crate::{Automaton, Error, Result};

/// What `+` means in an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plus {
    /// One or more, as in programming.
    Repeat,
    /// Either side, as in JFLAP and many textbooks.
    Union,
}

impl std::str::FromStr for Plus {
    type Err = Error;

    fn from_str(name: &str) -> Result<Plus> {
        match name {
            "repeat" => Ok(Plus::Repeat),
            "union" => Ok(Plus::Union),
            _ => Err(Error::invalid(format!(
                "{} is no reading of “+”. Choose repeat or union.",
                quote(name)
            ))),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub plus: Option<Plus>,
    /// JFLAP writes the empty word as `!`.
    pub bang_is_lambda: bool,
}

/// The characters from one to another, both included.
type Span = std::ops::RangeInclusive<char>;

enum Expression {
    /// Any one of these characters. With none, it is the empty language.
    Class(Vec<Span>),
    /// With no parts, it is the empty word.
    Sequence(Vec<Expression>),
    Union(Vec<Expression>),
    Repeat {
        body: Box<Expression>,
        least: u32,
        most: Option<u32>,
    },
}

pub(super) fn read(pattern: &str, dialect: Dialect) -> Result<Automaton> {
    compile::compile(&parse::parse(pattern, dialect)?)
}

pub(super) use parse::class_characters;
