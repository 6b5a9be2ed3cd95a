//! Regular expressions: `lex` settles the spellings, `parse` gives a tree, and `compile` an
//! automaton.

mod compile;
mod lex;
mod parse;

use crate::error::quote;
use crate::syntax::class::Class;
use crate::syntax::notices::Notices;
use crate::{Alphabet, Automaton, Error, ErrorKind, Result};
use lex::Token;

/// What `+` means between two operands. With none after it, it is always repetition.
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

/// The answers to what an expression may leave open.
#[derive(Clone, Debug, Default)]
pub struct RegexOptions {
    /// What `+` means between two operands.
    pub plus: Option<Plus>,
    /// The symbols that `Σ`, `.` and `[^a]` range over.
    pub alphabet: Option<Alphabet>,
}

impl From<Option<Plus>> for RegexOptions {
    fn from(plus: Option<Plus>) -> RegexOptions {
        RegexOptions { plus, alphabet: None }
    }
}

/// Which of the [`RegexOptions`] make a difference to an expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenChoices {
    /// It has a `+` between two operands.
    pub plus: bool,
    /// It has `Σ`, `.` or a negated class.
    pub alphabet: bool,
}

impl OpenChoices {
    /// The choices that a source leaves open. A file has none.
    pub fn of_source(text: &str) -> OpenChoices {
        match super::Content::of(text) {
            Ok(super::Content::Expression) => OpenChoices::of_regex(text),
            _ => OpenChoices::default(),
        }
    }

    /// The same for an expression. One that cannot be split into signs has none.
    pub(crate) fn of_regex(pattern: &str) -> OpenChoices {
        let tokens = lex::tokens(pattern, Dialect::Standard, None, &mut Notices::default());
        let tokens = tokens.unwrap_or_default();
        OpenChoices {
            plus: tokens.iter().any(|(_, token)| *token == Token::InfixPlus),
            alphabet: tokens.iter().any(|(_, token)| token.needs_alphabet()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Standard,
    /// JFLAP writes the empty word as `!`, and takes `.`, `^` and `$` for symbols.
    #[cfg(feature = "full")]
    Jflap,
}

enum Expression {
    /// One symbol. With no characters, it is the empty language.
    Class(Class),
    /// With no parts, it is the empty word.
    Sequence(Vec<Expression>),
    Union(Vec<Expression>),
    Repeat {
        body: Box<Expression>,
        least: u32,
        most: Option<u32>,
    },
    /// `^` or `$`. An expression describes whole words, so at its ends they change nothing.
    Anchor {
        is_start: bool,
        offset: usize,
    },
}

pub(super) fn read(
    pattern: &str,
    dialect: Dialect,
    plus: Option<Plus>,
    alphabet: Option<&Alphabet>,
) -> Result<Automaton> {
    let mut notices = Notices::default();
    let tokens = lex::tokens(pattern, dialect, alphabet, &mut notices)?;
    // Syntax errors come first, as it is no use to answer a question about a broken expression.
    let expression = parse::parse(pattern, &tokens, plus.unwrap_or(Plus::Repeat))?;
    check_plus(pattern, &tokens, plus, &mut notices)?;
    let wildcard = tokens.iter().find(|(_, token)| token.needs_alphabet());
    if let Some((offset, _)) = wildcard
        && alphabet.is_none()
    {
        return Err(needs_alphabet(&pattern[*offset..]).at(pattern, *offset));
    }
    let mut automaton = compile::compile(&expression, alphabet)?;
    notices.note_lone_e(automaton.alphabet.symbols());
    automaton.notices = notices.into_sentences();
    Ok(automaton)
}

/// Refuses a `+` whose meaning is open, and points out one that is used in both ways.
fn check_plus(
    pattern: &str,
    tokens: &[(usize, Token)],
    plus: Option<Plus>,
    notices: &mut Notices,
) -> Result<()> {
    let find = |wanted: Token| tokens.iter().find(|(_, token)| *token == wanted);
    let Some(&(offset, _)) = find(Token::InfixPlus) else { return Ok(()) };
    let has_postfix = find(Token::PostfixPlus).is_some();
    match plus {
        Some(Plus::Union) if has_postfix => notices.say(
            "Between operands “+” is union. With no operand after it, it is read as repetition."
                .to_owned(),
        ),
        Some(_) => {}
        None if find(Token::Union).is_some() => {}
        None if has_postfix => notices.say(
            "One “+” has no operand after it, so every “+” is read as repetition, and none as \
             union."
                .to_owned(),
        ),
        None => {
            let message = "This “+” has two readings: union (a+b is a or b), as in JFLAP and \
                           textbooks, or repetition (a+b is ab, aab, …), as in programming. Choose \
                           plus: \"union\" or \"repeat\".";
            return Err(Error::new(ErrorKind::AmbiguousPlus, message).at(pattern, offset));
        }
    }
    Ok(())
}

fn needs_alphabet(wildcard: &str) -> Error {
    let message = match wildcard.chars().next() {
        Some('.') => {
            "“.” stands for any symbol, so it needs an alphabet. For a dot, write \\. and to join \
             two parts, leave it out."
        }
        Some('[') => "A negated class stands for any other symbol, so it needs an alphabet.",
        _ => "This stands for any symbol out of an alphabet, so it needs one, such as “0, 1”.",
    };
    Error::new(ErrorKind::NoAlphabet, message)
}
