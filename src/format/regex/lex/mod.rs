//! From the text of an expression to its tokens, whether it is spelt as in a program, in a
//! textbook or in LaTeX.

mod repeat;
mod symbol;

use super::Dialect;
use crate::error::quote;
use crate::notation::is_blank;
use crate::syntax::class::{Class, eat, take};
use crate::syntax::notices::Notices;
use crate::{Alphabet, Error, Result, limits};
use repeat::{not_a_power, superscript_value};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Class(Class),
    EmptyWord,
    Open,
    Close,
    Union,
    Concatenation,
    /// A `+` with an operand after it, which may be union or repetition.
    InfixPlus,
    PostfixPlus,
    Repeat {
        least: u32,
        most: Option<u32>,
    },
    StartAnchor,
    EndAnchor,
}

const STAR: Token = Token::Repeat { least: 0, most: None };
const ONE_OR_MORE: Token = Token::Repeat { least: 1, most: None };

impl Token {
    pub fn needs_alphabet(&self) -> bool {
        matches!(self, Token::Class(class) if class.negated)
    }

    pub fn starts_operand(&self) -> bool {
        matches!(self, Token::Class(_) | Token::EmptyWord | Token::Open | Token::StartAnchor)
    }

    fn ends_operand(&self) -> bool {
        matches!(
            self,
            Token::Class(_)
                | Token::EmptyWord
                | Token::Close
                | Token::PostfixPlus
                | Token::Repeat { .. }
        )
    }
}

/// The typeset forms of each sign, as they come from a PDF, a word processor or an input method.
const LOOK_ALIKES: [(&str, char); 8] = [
    ("∪∣｜¦│∨⋃", '|'),
    ("∘◦⋅•∙", '·'),
    ("∗⋆＊⁎﹡✱", '*'),
    ("＋", '+'),
    ("？", '?'),
    ("（", '('),
    ("）", ')'),
    ("ˆ＾", '^'),
];

/// The tokens with their byte offsets.
pub(super) fn tokens(
    pattern: &str,
    dialect: Dialect,
    alphabet: Option<&Alphabet>,
    notices: &mut Notices,
) -> Result<Vec<(usize, Token)>> {
    let mut lexer = Lexer {
        pattern,
        rest: pattern,
        start: 0,
        dialect,
        alphabet,
        notices,
        tokens: Vec::new(),
        may_be_lazy: false,
        has_digit_symbols: false,
        long_power: None,
        u_is_only_capital: !pattern.contains(|c: char| c.is_ascii_uppercase() && c != 'U'),
    };
    loop {
        lexer.rest = lexer.rest.trim_start_matches(is_blank);
        lexer.start = lexer.offset();
        let Some(first) = take(&mut lexer.rest) else { return lexer.finish() };
        if let Some(token) = lexer.token(first).map_err(|error| error.at(pattern, lexer.start))? {
            lexer.push(token)?;
        }
    }
}

struct Lexer<'a> {
    pattern: &'a str,
    rest: &'a str,
    /// Where the present token begins.
    start: usize,
    dialect: Dialect,
    alphabet: Option<&'a Alphabet>,
    notices: &'a mut Notices,
    tokens: Vec<(usize, Token)>,
    /// Whether the last token was a programmer's repeat, after which `?` only makes it lazy.
    may_be_lazy: bool,
    has_digit_symbols: bool,
    /// The first power such as `^21`, which has several digits and no braces.
    long_power: Option<usize>,
    /// Whether the pattern has no capital but `U`, which may then stand for union.
    u_is_only_capital: bool,
}

impl<'a> Lexer<'a> {
    fn offset(&self) -> usize {
        self.pattern.len() - self.rest.len()
    }

    /// The text of the present token so far.
    fn spelling(&self) -> &'a str {
        &self.pattern[self.start..self.offset()]
    }

    fn follows_operand(&self) -> bool {
        self.tokens.last().is_some_and(|(_, token)| token.ends_operand())
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start_matches(is_blank);
        eat(&mut self.rest, sign)
    }

    fn push(&mut self, token: Token) -> Result<()> {
        if let Some((_, last @ Token::PostfixPlus)) = self.tokens.last_mut()
            && token.starts_operand()
        {
            *last = Token::InfixPlus;
        }
        self.tokens.push((self.start, token));
        limits::EXPANSION.check(self.tokens.len())
    }

    fn finish(mut self) -> Result<Vec<(usize, Token)>> {
        if let Some(offset) = self.long_power
            && self.has_digit_symbols
        {
            let message = "Digits are symbols here, so it is unclear where this power ends. Put it \
                           in braces, as in 0^{12} or 0^{1}2.";
            return Err(Error::invalid(message).at(self.pattern, offset));
        }
        // LaTeX's dollars around the whole expression are no more than a pair of anchors.
        if let [(_, first @ Token::EndAnchor), .., (_, Token::EndAnchor)] = &mut self.tokens[..] {
            *first = Token::StartAnchor;
        }
        let is_one_word = self.tokens.iter().all(|(_, token)| matches!(token, Token::Class(_)));
        if is_one_word && self.pattern.trim().contains(' ') && !self.pattern.contains(['[', '\\']) {
            self.notices.say(
                "There is no operator, and spaces are ignored, so this is a single word."
                    .to_owned(),
            );
        }
        let without_flags = self.pattern.trim_end().trim_end_matches(['g', 'i', 'm', 's', 'u']);
        if without_flags.strip_prefix('/').is_some_and(|rest| rest.ends_with('/')) {
            self.notices.say("The slashes at both ends are read as symbols.".to_owned());
        }
        Ok(self.tokens)
    }

    /// The token that begins with `first`, or `None` for a sign that leaves the language as it is.
    fn token(&mut self, first: char) -> Result<Option<Token>> {
        let may_be_lazy = std::mem::take(&mut self.may_be_lazy);
        if !first.is_ascii() && self.alphabet_has(self.spelling()) {
            return self.symbol(first).map(Some);
        }
        let is_standard = self.dialect == Dialect::Standard;
        let token = match plain_sign(first) {
            '(' => self.group()?,
            ')' => Token::Close,
            '|' => Token::Union,
            '·' => Token::Concatenation,
            '?' if may_be_lazy => return Ok(self.skip_lazy_mark()),
            '?' => self.may_become_lazy(Token::Repeat { least: 0, most: Some(1) }),
            '*' => self.may_become_lazy(STAR),
            '+' => self.may_become_lazy(Token::PostfixPlus),
            '{' => self.counts().map(|token| self.may_become_lazy(token))?,
            '⁺' => ONE_OR_MORE,
            '[' => self.class()?,
            '\\' => return self.backslash(),
            '.' if is_standard => Token::Class(Class::any_symbol()),
            '^' if is_standard && self.start == 1 && self.pattern.starts_with('/') => {
                return Err(Error::invalid("Leave out the slashes around the expression."));
            }
            '^' if is_standard && self.follows_operand() => self.power()?,
            '^' if is_standard => Token::StartAnchor,
            '$' if is_standard => Token::EndAnchor,
            '!' if !is_standard => Token::EmptyWord,
            ']' | '}' => {
                return Err(Error::invalid(format!(
                    "“{first}” closes nothing. For the symbol itself, write \\{first}."
                )));
            }
            '∩' | '¬' | '∖' | 'ᶜ' | 'ᴿ' => return Err(self.unknown_operator()),
            'ⁿ' | 'ᵏ' | 'ᵐ' | 'ⁱ' | 'ʲ' | '⁻' => return Err(not_a_power()),
            _ if superscript_value(first).is_some() => self.superscript(),
            _ => self.letter(first)?,
        };
        Ok(Some(token))
    }

    fn unknown_operator(&self) -> Error {
        Error::unsupported(format!(
            "{} is no operator here. There are union, concatenation and repetition.",
            quote(self.spelling())
        ))
    }

    fn group(&mut self) -> Result<Token> {
        if !eat(&mut self.rest, "?") || eat(&mut self.rest, ":") {
            return Ok(Token::Open);
        }
        let named = self.rest.strip_prefix("P<").or(self.rest.strip_prefix('<'));
        let in_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
        match named.and_then(|name| name.trim_start_matches(in_name).strip_prefix('>')) {
            Some(rest) => self.rest = rest,
            None => {
                return Err(Error::unsupported(
                    "Look-ahead, look-behind and flags are not read. A group begins with “(”, \
                     “(?:” or “(?<name>”.",
                ));
            }
        }
        Ok(Token::Open)
    }

    fn class(&mut self) -> Result<Token> {
        let inside = self.offset();
        let class = Class::read(&mut self.rest).inspect_err(|_| {
            if self.offset() > inside || self.rest.contains(']') {
                self.start = self.offset();
            }
        })?;
        let spelling = self.spelling();
        let is_list = spelling.contains(", ") || spelling.as_bytes().get(2) == Some(&b',');
        if is_list && class.parts() > 2 {
            self.notices.note("In a class, commas and spaces are symbols too", spelling);
        }
        self.has_digit_symbols |= ["0", "1", "9"].iter().any(|digit| class.lists(digit));
        Ok(Token::Class(class))
    }
}

fn plain_sign(character: char) -> char {
    if character.is_ascii() {
        return character;
    }
    let found = LOOK_ALIKES.iter().find(|(look_alikes, _)| look_alikes.contains(character));
    found.map_or(character, |&(_, sign)| sign)
}
