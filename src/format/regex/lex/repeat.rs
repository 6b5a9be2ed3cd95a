//! The spellings of repetition: counts, powers, superscripts and lazy marks.

use super::{Lexer, ONE_OR_MORE, STAR, Token, plain_sign};
use crate::notation::is_blank;
use crate::{Error, Result};

const SUPERSCRIPT_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

impl Lexer<'_> {
    pub(super) fn may_become_lazy(&mut self, repeat: Token) -> Token {
        self.may_be_lazy = true;
        repeat
    }

    pub(super) fn skip_lazy_mark(&mut self) -> Option<Token> {
        if let Some((offset, Token::PostfixPlus | Token::Repeat { least: 1.., .. })) =
            self.tokens.last()
        {
            self.notices.note(
                "Read as a lazy repeat, which matches the same words as without the “?” (for an \
                 optional one, use a group)",
                &self.pattern[*offset..self.offset()],
            );
        }
        // This settles a "+" as repetition, whatever comes next.
        if let Some((_, plus @ Token::PostfixPlus)) = self.tokens.last_mut() {
            *plus = ONE_OR_MORE;
        }
        None
    }

    /// What follows a `{`.
    pub(super) fn counts(&mut self) -> Result<Token> {
        let least = self.number();
        let most = if self.eat(",") { self.number() } else { least };
        if !self.follows_operand() {
            return Err(Error::invalid(
                "Braces make no set here. For {a, b} write (a|b), and for {} write ∅.",
            ));
        } else if !self.eat("}") || least.or(most).is_none() {
            return Err(Error::invalid(
                "A count reads {3}, {2,5} or {2,}. For the set {a, b}, write (a|b).",
            ));
        }
        if let (Some(least), Some(most)) = (least, most)
            && least > most
        {
            let message = format!("The count runs backwards, from {least} to {most}.");
            return Err(Error::invalid(message));
        }
        if least != most && self.rest.starts_with(|next| "*+^⁺".contains(plain_sign(next))) {
            let explanation = "Read as a count, and not as a set of symbols like (0|1)";
            self.notices.note(explanation, self.spelling());
        }
        Ok(Token::Repeat { least: least.unwrap_or(0), most })
    }

    fn number(&mut self) -> Option<u32> {
        self.rest = self.rest.trim_start_matches(is_blank);
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        // A count this large is refused later, with the limit.
        (length > 0).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn eat_one_of(&mut self, signs: &[&str]) -> bool {
        for sign in signs {
            if self.eat(sign) {
                return true;
            }
        }
        false
    }

    /// What follows a `^` after an operand.
    pub(super) fn power(&mut self) -> Result<Token> {
        let is_braced = self.eat("{");
        let is_star = self.eat_one_of(&["*", "∗", "\\ast", "\\star"]);
        let token = if is_star {
            STAR
        } else if self.eat("+") {
            ONE_OR_MORE
        } else {
            let count = self.number().ok_or_else(not_a_power)?;
            if count > 9 && !is_braced {
                self.long_power.get_or_insert(self.start);
            }
            Token::Repeat { least: count, most: Some(count) }
        };
        if is_braced && !self.eat("}") {
            return Err(not_a_power());
        }
        Ok(token)
    }

    pub(super) fn superscript(&mut self) -> Token {
        self.rest = self.rest.trim_start_matches(|digit| superscript_value(digit).is_some());
        let digits = self.spelling().chars().filter_map(superscript_value);
        let count =
            digits.fold(0u32, |count, digit| count.saturating_mul(10).saturating_add(digit));
        Token::Repeat { least: count, most: Some(count) }
    }
}

pub(super) fn superscript_value(character: char) -> Option<u32> {
    if character.is_ascii() {
        return None;
    }
    SUPERSCRIPT_DIGITS.chars().position(|digit| digit == character).map(|value| value as u32)
}

pub(super) fn not_a_power() -> Error {
    Error::invalid(
        "A power is a number, * or +, as in a^3, a^{12} and a^*. An automaton cannot count to a \
         variable such as n.",
    )
}
