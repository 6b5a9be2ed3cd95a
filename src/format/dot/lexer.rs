//! The tokens of DOT.

use crate::notation::is_blank;
use crate::{Error, Result};
use winnow::combinator::{alt, delimited, opt, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_till, take_until, take_while};

type Lexed<T> = std::result::Result<T, EmptyError>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'t> {
    Word(&'t str),
    /// The text between the quotes, with its escapes still in it.
    Quoted(&'t str),
    /// The text between the outer angle brackets.
    Html(&'t str),
    Edge,
    UndirectedEdge,
    Sign(char),
    End,
}

impl Token<'_> {
    pub fn is_keyword(&self, keyword: &str) -> bool {
        matches!(self, Token::Word(word) if word.eq_ignore_ascii_case(keyword))
    }
}

pub(super) struct Lexer<'t> {
    text: &'t str,
    rest: &'t str,
    /// Where the last token begins.
    pub offset: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Lexer<'t> {
        Lexer { text, rest: text, offset: 0 }
    }

    pub fn next(&mut self) -> Result<Token<'t>> {
        let _: Lexed<()> = repeat(0.., blank_or_comment).parse_next(&mut self.rest);
        self.offset = self.text.len() - self.rest.len();
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        token.parse_next(&mut self.rest).map_err(|_| {
            let message = match first {
                '"' => "This quote is never closed.".to_owned(),
                '<' => "This HTML label is never closed.".to_owned(),
                '/' if self.text[self.offset..].starts_with("/*") => {
                    "This comment is never closed.".to_owned()
                }
                other => format!("DOT allows “{other}” only inside double quotes."),
            };
            Error::invalid(message).at(self.text, self.offset)
        })
    }
}

fn blank_or_comment(input: &mut &str) -> Lexed<()> {
    alt((
        take_while(1.., is_blank).void(),
        (alt(("//", "#")), take_till(0.., ['\n', '\r'])).void(),
        ("/*", take_until(0.., "*/"), "*/").void(),
    ))
    .parse_next(input)
}

fn token<'t>(input: &mut &'t str) -> Lexed<Token<'t>> {
    let in_word = |c: char| {
        c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || !(c.is_ascii() || is_blank(c))
    };
    let in_quotes = repeat::<_, _, (), _, _>(
        0..,
        alt((take_till(1.., ['"', '\\']).void(), ('\\', any).void())),
    );
    alt((
        one_of(['{', '}', '[', ']', '=', ';', ',', ':', '+']).map(Token::Sign),
        "->".value(Token::Edge),
        "--".value(Token::UndirectedEdge),
        (opt('-'), take_while(1.., in_word)).take().map(Token::Word),
        delimited('"', in_quotes.take(), '"').map(Token::Quoted),
        html.map(Token::Html),
    ))
    .parse_next(input)
}

fn html<'t>(input: &mut &'t str) -> Lexed<&'t str> {
    let inside = input.strip_prefix('<').ok_or(EmptyError)?;
    let mut depth = 1;
    for (at, byte) in inside.bytes().enumerate() {
        match byte {
            b'<' => depth += 1,
            b'>' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            *input = &inside[at + 1..];
            return Ok(&inside[..at]);
        }
    }
    Err(EmptyError)
}
