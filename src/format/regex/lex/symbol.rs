//! Tells a symbol from a name or a LaTeX command that has a meaning of its own.

use super::{Lexer, STAR, Token, plain_sign};
use crate::error::quote_some;
use crate::notation::{Notation, is_blank, is_one_of, is_standard_sign};
use crate::syntax::class::{Class, eat, take};
use crate::{Error, Result};

/// LaTeX commands that would otherwise pass for `\d`, `\n`, `\s` or `\t` and some letters.
const REFUSED_COMMANDS: &str = "cap neg overline setminus dots sigma text texttt textbf times to";

impl Lexer<'_> {
    /// A LaTeX command, or else an escape.
    pub(super) fn backslash(&mut self) -> Result<Option<Token>> {
        if eat(&mut self.rest, "A") {
            return Ok(Some(Token::StartAnchor));
        }
        let after_backslash = self.rest;
        self.rest = self.rest.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let token = match &self.spelling()[1..] {
            "left" | "right" => return Ok(None),
            "cup" | "mid" | "vee" | "lor" => Token::Union,
            "cdot" | "circ" => Token::Concatenation,
            "ast" | "star" => STAR,
            "z" | "Z" => Token::EndAnchor,
            command if is_one_of(command, REFUSED_COMMANDS) && command != "Sigma" => {
                return Err(self.unknown_operator());
            }
            _ => match Notation::of(self.spelling()) {
                Some(notation) => token_for(notation),
                None => {
                    self.rest = after_backslash;
                    let class = Class::read_escape(&mut self.rest)?;
                    match class.single_character() {
                        Some(symbol) => self.symbol(symbol)?,
                        None => Token::Class(class),
                    }
                }
            },
        };
        Ok(Some(token))
    }

    /// A symbol, unless it is a sign or begins a name with a meaning of its own.
    pub(super) fn letter(&mut self, first: char) -> Result<Token> {
        if let Some(notation) = Notation::of_sign(first) {
            return Ok(self.interpreted(notation));
        }
        if let Some(plain) = plain_letter(first).filter(|_| !self.alphabet_has(self.spelling())) {
            self.notices.note("Read as a plain letter or digit", self.spelling());
            return self.symbol(plain);
        }
        let stands_alone = !self.pattern[..self.start].ends_with(is_letter);
        let (word, after) = if stands_alone {
            word_at(&self.pattern[self.start..])
        } else {
            (self.spelling(), self.rest)
        };
        if self.could_be_union(word, after) {
            if stands_alone {
                self.rest = after;
                self.notices.note("Read as union (inside [ ], a letter is always a symbol)", word);
                return Ok(Token::Union);
            }
            self.notices.note("Read as a symbol (for union, write | or ∪)", word);
        }
        match Notation::of(word) {
            Some(notation) if stands_alone && !self.alphabet_has(word) => {
                self.rest = after;
                return Ok(self.interpreted(notation));
            }
            _ if (is_unusual_sign(first) || (first == '-' && self.rest.starts_with(' ')))
                && self.alphabet.is_none() =>
            {
                self.notices.note("Read as a symbol, and not as an operator", self.spelling());
            }
            _ => {}
        }
        self.symbol(first)
    }

    /// Whether a word is a `U` or an `or` between two operands, as in `(0 U 1)*`.
    fn could_be_union(&self, word: &str, after: &str) -> bool {
        let is_union_word = match word {
            "U" => self.u_is_only_capital,
            "or" | "OR" => self.pattern[..self.start].ends_with(' ') && after.starts_with(' '),
            _ => false,
        };
        let next = || after.trim_start_matches(is_blank).chars().next();
        is_union_word
            && next().is_some_and(|next| !")|*+?{^$·".contains(plain_sign(next)))
            && self.follows_operand()
            && !self.alphabet_has(word)
    }

    fn interpreted(&mut self, notation: Notation) -> Token {
        let explanation = match notation {
            Notation::EmptyWord => {
                "Read as the empty word (inside [ ], a letter is always a symbol)"
            }
            Notation::EmptySet => {
                "Read as no word at all (inside [ ], a letter is always a symbol)"
            }
            Notation::AnySymbol => "Read as any symbol",
        };
        if !is_standard_sign(self.spelling()) {
            self.notices.note(explanation, self.spelling());
        }
        token_for(notation)
    }

    /// Whether an alphabet is given, and has each of these characters.
    pub(super) fn alphabet_has(&self, characters: &str) -> bool {
        self.alphabet.is_some_and(|alphabet| alphabet.has_characters(characters))
    }

    pub(super) fn symbol(&mut self, symbol: char) -> Result<Token> {
        self.has_digit_symbols |= symbol.is_ascii_digit();
        if let Some(alphabet) = self.alphabet
            && alphabet.character_index(symbol).is_none()
        {
            return Err(Error::invalid(format!(
                "“{symbol}” is not in the alphabet, which is {}.",
                quote_some(alphabet.symbols())
            )));
        }
        Class::character(symbol).map(Token::Class)
    }
}

/// The run of letters, the `<eps>` or the `&epsilon;` that a text begins with, and the rest.
/// Any other first character stands by itself.
fn word_at(text: &str) -> (&str, &str) {
    let mut after_first = text;
    let first = take(&mut after_first).unwrap_or_default();
    let after_letters = after_first.trim_start_matches(is_letter);
    let after = match first {
        '<' => after_letters.strip_prefix('>'),
        '&' => after_letters.strip_prefix(';'),
        _ => is_letter(first).then_some(after_letters),
    };
    text.split_at(text.len() - after.unwrap_or(after_first).len())
}

/// The letter or digit that a mathematical font, as in a PDF, or a full-width one shows.
fn plain_letter(character: char) -> Option<char> {
    let code = match character as u32 {
        // One font after another, each with A to Z and then a to z.
        code @ 0x1D400..=0x1D6A3 => match (code - 0x1D400) % 52 {
            capital @ ..26 => 'A' as u32 + capital,
            small => 'a' as u32 + small - 26,
        },
        // The digits of those fonts.
        code @ 0x1D7CE..=0x1D7FF => '0' as u32 + (code - 0x1D7CE) % 10,
        // The full-width forms, which are in the order of ASCII.
        code @ 0xFF10..=0xFF5A => code - 0xFF10 + '0' as u32,
        _ => return None,
    };
    char::from_u32(code).filter(char::is_ascii_alphanumeric)
}

/// Whether a sign is more often an operator, or comes along with a paste, than it is a symbol.
fn is_unusual_sign(sign: char) -> bool {
    // Combining accents; punctuation, arrows and mathematical signs; and East Asian forms.
    let is_typographic =
        matches!(sign, '\u{300}'..='\u{36F}' | '\u{2010}'..='\u{2BFF}' | '\u{FE30}'..='\u{FF65}');
    is_typographic || ",;=\"'`~&!/".contains(sign)
}

fn is_letter(character: char) -> bool {
    // Latin, Greek and Cyrillic. Unicode's own table of letters would add to the first download.
    let is_foreign = matches!(character, 'À'..='ӿ') && Notation::of_sign(character).is_none();
    character.is_ascii_alphabetic() || is_foreign
}

fn token_for(notation: Notation) -> Token {
    match notation {
        Notation::EmptyWord => Token::EmptyWord,
        Notation::EmptySet => Token::Class(Class::default()),
        Notation::AnySymbol => Token::Class(Class::any_symbol()),
    }
}
