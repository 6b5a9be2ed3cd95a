//! An alphabet as people type it.

use super::Draft;
use crate::notation::is_blank;
use crate::syntax::class::Class;
use crate::syntax::label::{Input, Item, whole_class};
use crate::syntax::tokens::Line;
use crate::{Alphabet, Error, Result};

impl Alphabet {
    /// Reads `0, 1`, `{a, b}`, `a b`, `a-z` or `[a-z0-9]`. With no comma or space, as in `01`,
    /// each character is a symbol.
    pub fn parse(text: &str) -> Result<Alphabet> {
        Alphabet::parse_in_order(text).map(Alphabet::new)
    }

    /// The same, with the symbols in the order in which they were typed.
    pub fn parse_in_order(text: &str) -> Result<Vec<String>> {
        let text = text.trim_matches(is_blank);
        let text = text.strip_prefix("Σ =").or(text.strip_prefix("Σ=")).unwrap_or(text).trim();
        let braced = text.strip_prefix('{').and_then(|inside| inside.strip_suffix('}'));
        let list = braced.filter(|inside| !inside.is_empty()).unwrap_or(text);
        let mut draft = Draft::default();
        if list.contains([',', ' ', '"']) || list.contains("..") || whole_class(list).is_some() {
            let mut line = Line::new(list, 0..list.len());
            while !line.at_end() {
                draft.add_listed_symbols(line.symbol()?)?;
                line.eat(&[',', ';']);
            }
            if line.comment().is_some() {
                return Err(Error::invalid("In a list, the symbol “#” needs double quotes."));
            }
        } else if !list.is_empty() {
            let class = Class::read(&mut &*format!("{}]", with_signs_escaped(list)))?;
            draft.add_symbols(&[Item { input: Input::OneOf(class), output: None }])?;
        }
        if draft.builder.symbols().is_empty() {
            return Err(Error::invalid("An alphabet needs at least one symbol, as in “0, 1”."));
        }
        Ok(draft.builder.symbols().to_vec())
    }
}

/// Characters as a class has to have them. A hyphen is a range only after a letter or a digit.
fn with_signs_escaped(characters: &str) -> String {
    let mut escaped = String::new();
    for character in characters.chars() {
        let is_range = character == '-' && escaped.ends_with(|c: char| c.is_ascii_alphanumeric());
        if character.is_ascii_punctuation() && !is_range {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
