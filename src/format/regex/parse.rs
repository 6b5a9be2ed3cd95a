//! From the tokens of an expression to its tree.

use super::lex::Token;
use super::{Expression, Plus};
use crate::{Error, Result, limits};

/// `a***…` would otherwise nest the tree without any group.
const MOST_STACKED_OPERATORS: usize = 8;

pub(super) fn parse(pattern: &str, tokens: &[(usize, Token)], plus: Plus) -> Result<Expression> {
    if tokens.is_empty() {
        let message =
            "The expression is empty. Write λ for the empty word, or ∅ for no words at all.";
        return Err(Error::invalid(message).at(pattern, 0));
    }
    let mut parser = Parser { pattern, tokens, plus, depth: 0 };
    let expression = parser.union()?;
    if parser.peek().is_some() {
        return Err(parser.error("This “)” closes no group."));
    }
    if let Some(offset) = misplaced_anchor(&expression, true, true) {
        let message = "An anchor can only stand at the beginning or the end of the word. For the \
                       symbol, write \\^ or \\$.";
        return Err(Error::invalid(message).at(pattern, offset));
    }
    Ok(expression)
}

struct Parser<'a> {
    pattern: &'a str,
    /// The tokens that are still to be read.
    tokens: &'a [(usize, Token)],
    plus: Plus,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a Token> {
        self.tokens.first().map(|(_, token)| token)
    }

    /// # Panics
    ///
    /// If no token is left.
    fn advance(&mut self) {
        self.tokens = &self.tokens[1..];
    }

    fn offset(&self) -> usize {
        self.tokens.first().map_or(self.pattern.len(), |&(offset, _)| offset)
    }

    /// An error at the next token.
    fn error(&self, message: impl Into<String>) -> Error {
        Error::invalid(message).at(self.pattern, self.offset())
    }

    fn plus_is_union(&self) -> bool {
        self.peek() == Some(&Token::InfixPlus) && self.plus == Plus::Union
    }

    fn union(&mut self) -> Result<Expression> {
        let mut choices = vec![self.sequence()?];
        while self.peek() == Some(&Token::Union) || self.plus_is_union() {
            self.advance();
            choices.push(self.sequence()?);
        }
        Ok(Expression::Union(choices))
    }

    fn sequence(&mut self) -> Result<Expression> {
        let mut parts = Vec::new();
        loop {
            match self.peek() {
                None | Some(Token::Close | Token::Union) => break,
                Some(_) if self.plus_is_union() && !parts.is_empty() => break,
                Some(Token::Concatenation) if !parts.is_empty() => self.advance(),
                Some(_) => parts.push(self.repetition()?),
            }
        }
        Ok(Expression::Sequence(parts))
    }

    fn repetition(&mut self) -> Result<Expression> {
        let mut body = self.atom()?;
        let mut stacked = 0;
        loop {
            let (least, most) = match self.peek() {
                Some(&Token::Repeat { least, most }) => (least, most),
                Some(Token::InfixPlus | Token::PostfixPlus) if !self.plus_is_union() => (1, None),
                _ => return Ok(body),
            };
            if stacked == MOST_STACKED_OPERATORS {
                return Err(self.error(format!(
                    "At most {MOST_STACKED_OPERATORS} repetition operators can follow one another."
                )));
            }
            stacked += 1;
            self.advance();
            body = Expression::Repeat { body: Box::new(body), least, most };
        }
    }

    fn atom(&mut self) -> Result<Expression> {
        let offset = self.offset();
        let atom = match self.peek() {
            Some(Token::Open) => self.group()?,
            Some(Token::Class(class)) => Expression::Class(class.clone()),
            Some(Token::EmptyWord) => Expression::Sequence(Vec::new()),
            Some(Token::StartAnchor) => Expression::Anchor { is_start: true, offset },
            Some(Token::EndAnchor) => Expression::Anchor { is_start: false, offset },
            _ => {
                let sign = self.pattern[offset..].chars().next().unwrap_or_default();
                return Err(self.error(format!(
                    "“{sign}” needs an operand before it. For the symbol itself, write \\{sign}."
                )));
            }
        };
        self.advance();
        Ok(atom)
    }

    /// Reads up to the closing parenthesis, and leaves that as the next token.
    fn group(&mut self) -> Result<Expression> {
        let open = self.offset();
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| error.at(self.pattern, open))?;
        self.advance();
        let inner = self.union()?;
        self.depth -= 1;
        match self.peek() {
            Some(Token::Close) => Ok(inner),
            _ => Err(Error::invalid("This “(” is never closed.").at(self.pattern, open)),
        }
    }
}

/// The offset of an anchor that could have symbols on its outer side.
fn misplaced_anchor(expression: &Expression, is_first: bool, is_last: bool) -> Option<usize> {
    match expression {
        Expression::Class(_) => None,
        Expression::Anchor { is_start, offset } => {
            let is_at_edge = if *is_start { is_first } else { is_last };
            (!is_at_edge).then_some(*offset)
        }
        Expression::Union(choices) => {
            choices.iter().find_map(|choice| misplaced_anchor(choice, is_first, is_last))
        }
        Expression::Sequence(parts) => parts.iter().enumerate().find_map(|(index, part)| {
            misplaced_anchor(part, is_first && index == 0, is_last && index + 1 == parts.len())
        }),
        Expression::Repeat { body, most, .. } => {
            let is_once = most.is_some_and(|most| most <= 1);
            misplaced_anchor(body, is_first && is_once, is_last && is_once)
        }
    }
}
