//! The symbols of an automaton, and words as people type them.

use super::{Symbol, check_name};
use crate::error::{quote, quote_some};
use crate::notation::{is_blank, means_empty_word, quoted, read_quoted};
use crate::sort::sort;
use crate::{Error, Result, limits};
use std::borrow::Cow;
use std::sync::Arc;

/// Marks a byte that is no symbol.
const ABSENT: u8 = u8::MAX;

/// A sorted set of symbols. A word is a slice of [`Symbol`]s. Clones share the list.
#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    symbols: Arc<[String]>,
    single_characters: bool,
    /// The index of each byte that is a symbol by itself, where all symbols are single characters.
    by_byte: Arc<[u8; 256]>,
}

impl Alphabet {
    /// Takes symbols in any order, which have passed `check_name`.
    pub(crate) fn new(mut symbols: Vec<String>) -> Alphabet {
        sort(&mut symbols);
        symbols.dedup();
        let single_characters = symbols.iter().all(|symbol| symbol.chars().count() == 1);
        let mut by_byte = [ABSENT; 256];
        if single_characters {
            for (index, symbol) in symbols.iter().enumerate() {
                if let &[byte] = symbol.as_bytes() {
                    by_byte[byte as usize] = index as u8;
                }
            }
        }
        Alphabet { symbols: symbols.into(), single_characters, by_byte: Arc::new(by_byte) }
    }

    /// The outputs of an acceptor: `0` for reject and `1` for accept.
    pub(crate) fn of_verdicts() -> Alphabet {
        Alphabet::new(vec!["0".into(), "1".into()])
    }

    /// The alphabet of these symbols, in any order.
    pub fn from_symbols(symbols: Vec<String>) -> Result<Alphabet> {
        limits::SYMBOLS.check(symbols.len())?;
        for symbol in &symbols {
            check_name(symbol)?;
        }
        Ok(Alphabet::new(symbols))
    }

    /// The symbols, in code point order.
    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    pub(crate) fn len(&self) -> usize {
        self.symbols.len()
    }

    /// The index of a symbol.
    pub fn index(&self, symbol: &str) -> Option<Symbol> {
        self.symbols.binary_search_by(|known| known.as_str().cmp(symbol)).ok().map(Symbol::new)
    }

    /// Those of its symbols that another alphabet lacks.
    #[cfg(feature = "full")]
    pub(crate) fn lacking_in(&self, other: &Alphabet) -> Vec<&String> {
        self.symbols.iter().filter(|symbol| other.index(symbol).is_none()).collect()
    }

    pub(crate) fn character_index(&self, character: char) -> Option<Symbol> {
        self.index(character.encode_utf8(&mut [0; 4]))
    }

    /// Whether each of these characters is a symbol.
    pub(crate) fn has_characters(&self, characters: &str) -> bool {
        characters.chars().all(|character| self.character_index(character).is_some())
    }

    /// Whether each symbol is one character, so that a word needs no spaces.
    pub fn has_single_characters(&self) -> bool {
        self.single_characters
    }

    /// Whether a text is a word of this alphabet by itself, with no spaces in it.
    fn spells(&self, text: &str) -> bool {
        if self.single_characters { self.has_characters(text) } else { self.index(text).is_some() }
    }

    /// The word made of these symbols.
    pub fn indices(&self, symbols: &[impl AsRef<str>]) -> Result<Vec<Symbol>> {
        limits::WORD.check(symbols.len())?;
        symbols
            .iter()
            .enumerate()
            .map(|(position, symbol)| self.index_at(symbol.as_ref(), position))
            .collect()
    }

    /// The symbols of a word.
    ///
    /// # Panics
    /// If the word has an index outside this alphabet.
    pub fn names(&self, word: &[Symbol]) -> Vec<String> {
        word.iter().map(|&symbol| self.symbols[symbol].clone()).collect()
    }

    /// Reads a typed word: characters if every symbol is one character, and otherwise symbols
    /// separated by spaces. Spaces that are no symbol are skipped. A lone `λ`, `ε` or `eps` is
    /// the empty word, unless it is spelt with symbols of the alphabet.
    pub fn read(&self, text: &str) -> Result<Vec<Symbol>> {
        let mut word = Vec::new();
        self.read_into(text, &mut word)?;
        Ok(word)
    }

    /// Appends a typed word to `word`.
    pub(crate) fn read_into(&self, text: &str, word: &mut Vec<Symbol>) -> Result<()> {
        let before = word.len();
        if text.len() as u64 <= limits::WORD.most {
            if self.read_ascii_into(text, word) {
                return Ok(());
            }
        } else if self.single_characters {
            let length = text.chars().filter(|character| !character.is_whitespace()).count();
            limits::WORD.check(length)?;
        }
        let trimmed = text.trim_matches(is_blank);
        if means_empty_word(trimmed) && !self.spells(trimmed) {
            return Ok(());
        }
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let offset = text.len() - rest.len();
            let placed = |error: Error| error.at(text, offset);
            let symbol = self.next_symbol(&mut rest, first).map_err(placed)?;
            if !first.is_whitespace() || (self.single_characters && self.index(&symbol).is_some()) {
                word.push(self.index_at(&symbol, word.len() - before).map_err(placed)?);
                limits::WORD.check(word.len() - before)?;
            }
        }
        Ok(())
    }

    /// The fast path of `read_into`, for a text in which every byte is a symbol. For any other it
    /// returns false, and leaves `word` as it was.
    fn read_ascii_into(&self, text: &str, word: &mut Vec<Symbol>) -> bool {
        let before = word.len();
        // Indices of ASCII symbols are below 128, so one OR notices any absent byte.
        let mut seen = 0;
        word.extend(text.bytes().map(|byte| {
            let index = self.by_byte[byte as usize];
            seen |= index;
            Symbol(index.into())
        }));
        if seen == ABSENT {
            word.truncate(before);
            return false;
        }
        true
    }

    /// A typed word in three parts: what can be read, the first symbol that cannot, and the rest.
    pub fn split_at_foreign_symbol<'t>(&self, text: &'t str) -> [&'t str; 3] {
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let (before, from_here) = text.split_at(text.len() - rest.len());
            let Ok(symbol) = self.next_symbol(&mut rest, first) else {
                return [before, from_here, ""];
            };
            if !first.is_whitespace() && self.index(&symbol).is_none() {
                return [before, &from_here[..from_here.len() - rest.len()], rest];
            }
        }
        [text, "", ""]
    }

    /// Takes a symbol or a space off `rest`, which begins with `first`.
    fn next_symbol<'t>(&self, rest: &mut &'t str, first: char) -> Result<Cow<'t, str>> {
        let length = if self.single_characters || first.is_whitespace() {
            first.len_utf8()
        } else if first == '"' {
            return read_quoted(rest).map(Into::into);
        } else {
            rest.find(char::is_whitespace).unwrap_or(rest.len())
        };
        let (symbol, after) = rest.split_at(length);
        *rest = after;
        Ok(symbol.into())
    }

    /// Writes a word so that [`read`](Self::read) gives it back.
    ///
    /// # Panics
    /// If the word has an index outside this alphabet.
    pub fn write(&self, word: &[Symbol]) -> String {
        let symbols = word.iter().map(|&symbol| self.symbols[symbol].as_str());
        if self.single_characters {
            return symbols.collect();
        }
        let needs_quotes =
            |symbol: &str| symbol.starts_with('"') || symbol.contains(char::is_whitespace);
        symbols
            .map(|symbol| if needs_quotes(symbol) { quoted(symbol) } else { symbol.to_owned() })
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The index of a symbol, or an error that names its `position` in a word, counted from 0.
    pub(crate) fn index_at(&self, symbol: &str, position: usize) -> Result<Symbol> {
        self.index(symbol).ok_or_else(|| {
            let known = match &self.symbols[..] {
                [] => "which is empty".to_owned(),
                symbols if self.single_characters => format!("which is {}", quote_some(symbols)),
                symbols => format!("which is {}, with spaces between symbols", quote_some(symbols)),
            };
            Error::invalid(format!(
                "{} at position {} of the word is not in the alphabet, {known}.",
                quote(symbol),
                position + 1
            ))
        })
    }

    /// Refuses a word that holds an index outside this alphabet, or is too long.
    #[inline]
    pub(crate) fn check(&self, word: &[Symbol]) -> Result<()> {
        limits::WORD.check(word.len())?;
        match word.iter().copied().max() {
            Some(Symbol(index)) if index as usize >= self.len() => Err(Error::invalid(format!(
                "Symbol index {index} is outside the alphabet of {} symbols.",
                self.len()
            ))),
            _ => Ok(()),
        }
    }
}
