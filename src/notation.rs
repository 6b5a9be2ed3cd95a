//! How people spell the empty word, the empty set and "any symbol". Every reader asks here, so
//! that a spelling means the same in expressions, on arrows, in tables and in lists of words.

use crate::{Error, Result};

/// How the empty word and empty moves are written.
pub const LAMBDA: &str = "λ";

/// What a sign or a name stands for, where it is not meant as a symbol.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notation {
    EmptyWord,
    EmptySet,
    AnySymbol,
}

/// The Greek letters, the mathematical forms that a PDF gives for them, and their look-alikes.
const SIGNS: [(&str, Notation); 3] = [
    ("λεϵΛɛƐℇ∈∊𝛆𝜀𝜺𝝴𝞮𝛜𝜖𝝐𝞊𝟄𝛌𝜆𝝀𝝺𝞴𝚲𝛬𝜦", Notation::EmptyWord),
    ("∅Ø⌀Φϕ𝜙𝜑", Notation::EmptySet),
    ("Σ∑Ʃ𝚺𝛴𝜮", Notation::AnySymbol),
];

/// These could also be part of an ordinary word, so they count only when they stand alone.
const NAMES: [(&str, Notation); 2] = [
    ("eps epsilon varepsilon lambda _epsilon_symbol_ є", Notation::EmptyWord),
    ("emptyset varnothing ø φ", Notation::EmptySet),
];

impl Notation {
    /// The meaning of a character that has it wherever it stands.
    pub fn of_sign(sign: char) -> Option<Notation> {
        if sign.is_ascii() {
            return None;
        }
        SIGNS.iter().find(|(signs, _)| signs.contains(sign)).map(|&(_, notation)| notation)
    }

    /// The meaning of a whole label or cell: a sign, or a name such as `eps`, which may be marked
    /// up as `<eps>`, `$\epsilon$`, `&epsilon;` or `@_EPSILON_SYMBOL_@`.
    pub fn of(text: &str) -> Option<Notation> {
        // Most texts are plainly none of these, and files have millions.
        // The letters are the initials of all names in ASCII, here and in `NAMES`.
        let could_be_name =
            |first: char| !first.is_ascii_alphanumeric() || "eElLvVS".contains(first);
        if text.len() < 2 || !text.starts_with(could_be_name) {
            return None;
        }
        let name = text.trim_matches(['<', '>', '$', '\\', '&', ';', '@']);
        if let Some(notation) = only_character(name).and_then(Notation::of_sign) {
            return Some(notation);
        }
        let is_marked_up = name.len() < text.len();
        match name {
            "0" if text == "@0@" => Some(Notation::EmptyWord),
            "phi" | "empty" if is_marked_up => Some(Notation::EmptySet),
            "Sigma" => Some(Notation::AnySymbol),
            _ => {
                let is_listed = |names: &str| is_one_of(name, names);
                NAMES.iter().find(|(names, _)| is_listed(names)).map(|&(_, notation)| notation)
            }
        }
    }
}

/// Whether this is any of the spellings of the empty word.
pub(crate) fn means_empty_word(text: &str) -> bool {
    Notation::of(text) == Some(Notation::EmptyWord)
}

/// "ε" for a text that writes the empty word as some epsilon, and otherwise "λ".
pub(crate) fn empty_sign_of(text: &str) -> &'static str {
    let stands_alone = |name: &str| {
        text.match_indices(name).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + name.len()..].starts_with(char::is_alphanumeric)
        })
    };
    let has_epsilon = ["ε", "ϵ", "ɛ", "𝜀", "𝜖"].iter().any(|sign| text.contains(sign))
        || ["eps", "epsilon", "varepsilon"].into_iter().any(stands_alone);
    if has_epsilon && !text.contains(LAMBDA) { "ε" } else { LAMBDA }
}

/// Whether this is one of the textbook's own signs, which need no notice.
pub(crate) fn is_standard_sign(text: &str) -> bool {
    matches!(text, LAMBDA | "ε" | "ϵ" | "∅" | "Σ")
}

/// Whether the text is one of some words that are separated by spaces, in any ASCII case.
pub(crate) fn is_one_of(text: &str, words: &str) -> bool {
    words
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|word| word.eq_ignore_ascii_case(text.as_bytes()))
}

/// The character of a text that has exactly one.
pub(crate) fn only_character(text: &str) -> Option<char> {
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}

/// Blank, or one of the invisible marks that come along with pasted text.
pub(crate) fn is_blank(character: char) -> bool {
    let is_invisible = matches!(
        character,
        '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}'..='\u{2063}' | '\u{FEFF}'
    );
    character.is_whitespace() || is_invisible
}

/// Reads a string in quotes from the front of `rest`, which must begin with an opening quote.
pub(crate) fn read_quoted(rest: &mut &str) -> Result<String> {
    let mut characters = rest.chars();
    let closing: &[char] = if characters.next() == Some('"') { &['"'] } else { &['”', '“'] };
    let mut value = String::new();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some('n') => value.push('\n'),
                Some('r') => value.push('\r'),
                Some('t') => value.push('\t'),
                Some(escaped @ ('"' | '\\')) => value.push(escaped),
                Some(other) => {
                    value.push('\\');
                    value.push(other);
                }
                None => break,
            },
            _ if closing.contains(&character) => {
                *rest = characters.as_str();
                return Ok(value);
            }
            _ => value.push(character),
        }
    }
    Err(Error::invalid("This quote is never closed."))
}

/// A text in double quotes, as `read_quoted` reads it back.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n")
        .replace('\r', "\\r")
        .replace('\t', "\\t");
    format!("\"{escaped}\"")
}
