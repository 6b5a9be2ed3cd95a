//! From the text of an expression to its tree.

use super::{Dialect, Expression, Plus, Span};
use crate::automaton::check_name;
use crate::error::quote;
use crate::format::tokens::is_blank;
use crate::{Error, ErrorKind, Result, limits};

/// `a***…` would otherwise nest the tree without any group.
const MOST_STACKED_OPERATORS: usize = 8;

pub(super) fn parse(pattern: &str, dialect: Dialect) -> Result<Expression> {
    let mut parser = Parser::new(pattern, dialect);
    if parser.peek().is_none() {
        return Err(parser.error(
            0,
            "The expression is empty. Write λ for the empty word, or ∅ for no words at all.",
        ));
    }
    let expression = parser.union()?;
    if parser.peek().is_some() {
        return Err(parser.error(parser.offset(), "This “)” closes no group."));
    }
    match parser.open_plus {
        Some(offset) if dialect.plus.is_none() && !parser.plus_must_repeat => Err(Error::new(
            ErrorKind::AmbiguousPlus,
            "This “+” has two readings: union (a+b is a or b), as in JFLAP and textbooks, or repetition (a+b is ab, aab, …), as in programming. Choose plus: \"union\" or \"repeat\".",
        )
        .at(pattern, offset)),
        _ => Ok(expression),
    }
}

/// The characters of a text that is one whole class, such as `[a-f0-9]`.
pub(in crate::format) fn class_characters(
    text: &str,
) -> Option<impl Iterator<Item = char> + use<>> {
    let mut parser = Parser::new(text, Dialect { plus: None, bang_is_lambda: false });
    let spans = parser.eat('[').then(|| parser.class(0).ok()).flatten()?;
    parser.rest.is_empty().then(|| spans.into_iter().flatten())
}

struct Parser<'p> {
    pattern: &'p str,
    rest: &'p str,
    dialect: Dialect,
    depth: usize,
    nodes: usize,
    /// The first `+` that was read as repetition though an operand follows it.
    open_plus: Option<usize>,
    plus_must_repeat: bool,
}

impl<'p> Parser<'p> {
    fn new(pattern: &'p str, dialect: Dialect) -> Parser<'p> {
        Parser {
            pattern,
            rest: pattern,
            dialect,
            depth: 0,
            nodes: 0,
            open_plus: None,
            plus_must_repeat: false,
        }
    }

    fn offset(&self) -> usize {
        self.pattern.len() - self.rest.len()
    }

    fn error(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::invalid(message).at(self.pattern, offset)
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches(is_blank);
        self.rest.chars().next()
    }

    fn take(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let character = characters.next();
        self.rest = characters.as_str();
        character
    }

    fn eat(&mut self, expected: char) -> bool {
        self.peek() == Some(expected) && self.take().is_some()
    }

    fn plus_is_union(&self) -> bool {
        self.dialect.plus == Some(Plus::Union)
    }

    fn operand_follows(&mut self) -> bool {
        self.peek().is_some_and(|next| {
            !matches!(next, ')' | '|' | '∪' | '+' | '*' | '∗' | '?' | '{' | '·')
        })
    }

    fn union(&mut self) -> Result<Expression> {
        let mut choices = vec![self.sequence()?];
        loop {
            if self.eat('|') || self.eat('∪') {
                self.plus_must_repeat = true;
            } else if !self.eat('+') {
                return Ok(Expression::Union(choices));
            } else if !self.operand_follows() {
                return Err(self.error(self.offset(), "As a union, “+” needs an operand after it."));
            }
            choices.push(self.sequence()?);
        }
    }

    fn sequence(&mut self) -> Result<Expression> {
        let mut parts = Vec::new();
        loop {
            self.nodes += 1;
            limits::EXPANSION.check(self.nodes)?;
            match self.peek() {
                None | Some(')' | '|' | '∪') => break,
                Some('+') if self.plus_is_union() && !parts.is_empty() => break,
                Some('·') if !parts.is_empty() => drop(self.take()),
                Some(_) => parts.push(self.repetition()?),
            }
        }
        Ok(Expression::Sequence(parts))
    }

    fn repetition(&mut self) -> Result<Expression> {
        let mut body = self.atom()?;
        for _ in 0..=MOST_STACKED_OPERATORS {
            self.peek();
            let offset = self.offset();
            let (least, most) = if self.eat('*') || self.eat('∗') {
                (0, None)
            } else if self.eat('?') {
                (0, Some(1))
            } else if self.eat('{') {
                self.counts(offset)?
            } else if !self.plus_is_union() && self.eat('+') {
                if self.operand_follows() {
                    self.open_plus.get_or_insert(offset);
                } else {
                    self.plus_must_repeat = true;
                }
                (1, None)
            } else {
                return Ok(body);
            };
            body = Expression::Repeat { body: Box::new(body), least, most };
        }
        Err(self.error(
            self.offset(),
            format!(
                "At most {MOST_STACKED_OPERATORS} repetition operators can follow one another."
            ),
        ))
    }

    fn counts(&mut self, brace: usize) -> Result<(u32, Option<u32>)> {
        let least = self.count();
        let most = if self.eat(',') { self.count() } else { least };
        match (least, most) {
            _ if !self.eat('}') || least.or(most).is_none() => Err(self
                .error(brace, "A count reads {3}, {2,5} or {2,}. For the symbol “{”, write \\{.")),
            (Some(least), Some(most)) if least > most => {
                Err(self.error(brace, format!("The count runs backwards, from {least} to {most}.")))
            }
            _ => Ok((least.unwrap_or(0), most)),
        }
    }

    fn count(&mut self) -> Option<u32> {
        self.peek();
        let digits;
        (digits, self.rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn atom(&mut self) -> Result<Expression> {
        let offset = self.offset();
        let refuse = |parser: &Self, sign: char, why: &str| {
            Err(parser
                .error(offset, format!("“{sign}” {why}. For the symbol itself, write \\{sign}.")))
        };
        match self.take().unwrap_or(')') {
            '(' => self.group(offset),
            '[' => self.class(offset).map(Expression::Class),
            '\\' => self.escape(offset).map(Expression::Class),
            'λ' | 'ε' | 'ϵ' => Ok(Expression::Sequence(Vec::new())),
            '!' if self.dialect.bang_is_lambda => Ok(Expression::Sequence(Vec::new())),
            '∅' => Ok(Expression::Class(Vec::new())),
            sign @ ('*' | '∗' | '+' | '?' | '{' | '·') => {
                refuse(self, sign, "needs an operand before it")
            }
            sign @ (']' | '}') => refuse(self, sign, "closes nothing"),
            '.' if !self.dialect.bang_is_lambda => {
                refuse(self, '.', "is no wildcard here: list the choices, as in [ab]")
            }
            sign @ ('^' | '$') if !self.dialect.bang_is_lambda => {
                refuse(self, sign, "is not needed, as an expression always describes whole words")
            }
            symbol => Ok(Expression::Class(vec![self.span(symbol, symbol, offset)?])),
        }
    }

    fn group(&mut self, open: usize) -> Result<Expression> {
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| error.at(self.pattern, open))?;
        self.rest = self.rest.strip_prefix("?:").unwrap_or(self.rest);
        let inner = self.union()?;
        self.depth -= 1;
        if self.eat(')') {
            Ok(inner)
        } else {
            Err(self.error(open, "This “(” is never closed."))
        }
    }

    fn class(&mut self, open: usize) -> Result<Vec<Span>> {
        if self.peek() == Some('^') {
            return Err(self.error(
                open,
                "A negated class needs a fixed alphabet. List the symbols that are allowed.",
            ));
        }
        let mut spans = Vec::new();
        while !self.eat(']') {
            limits::EXPANSION.check(spans.len())?;
            let offset = self.offset();
            let item = self.class_item(open)?;
            let is_range =
                self.peek() == Some('-') && !self.rest[1..].trim_start().starts_with(']');
            match &item[..] {
                [low] if low.start() == low.end() && is_range && self.eat('-') => match &self
                    .class_item(open)?[..]
                {
                    [high] if high.start() == high.end() => {
                        spans.push(self.span(*low.start(), *high.end(), offset)?)
                    }
                    _ => return Err(self.error(offset, "A range must end in a single character.")),
                },
                _ => spans.extend(item),
            }
        }
        if spans.is_empty() {
            Err(self.error(open, "This class is empty. Write ∅ for no words at all."))
        } else {
            Ok(spans)
        }
    }

    fn class_item(&mut self, open: usize) -> Result<Vec<Span>> {
        self.peek();
        let offset = self.offset();
        match self.take() {
            None => Err(self.error(open, "This “[” is never closed.")),
            Some('\\') => self.escape(offset),
            Some(symbol) => Ok(vec![self.span(symbol, symbol, offset)?]),
        }
    }

    fn escape(&mut self, backslash: usize) -> Result<Vec<Span>> {
        let symbol = match self.take() {
            None => {
                return Err(self.error(
                    backslash,
                    "This “\\” has nothing to escape. For the symbol itself, write \\\\.",
                ));
            }
            Some('d') => return Ok(vec!['0'..='9']),
            Some('w') => return Ok(vec!['0'..='9', 'A'..='Z', '_'..='_', 'a'..='z']),
            Some('s') => return Ok(vec!['\t'..='\n', '\r'..='\r', ' '..=' ']),
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some(letter) if letter.is_ascii_alphanumeric() => {
                return Err(self.error(backslash, format!("\\{letter} is not an escape. There are \\d, \\w, \\s, \\n, \\r, \\t, and \\ before a sign.")));
            }
            Some(sign) => sign,
        };
        Ok(vec![self.span(symbol, symbol, backslash)?])
    }

    fn span(&self, low: char, high: char, offset: usize) -> Result<Span> {
        if low > high {
            return Err(self.error(
                offset,
                format!("The range {} runs backwards.", quote(&format!("{low}-{high}"))),
            ));
        }
        check_name(low.encode_utf8(&mut [0; 4])).map_err(|error| error.at(self.pattern, offset))?;
        Ok(low..=high)
    }
}
