//! An array of words from JavaScript.

use super::convert::{Thrown, append_word};
use crate::{Alphabet, Error, Result, Symbol, limits};
use js_sys::{Array, JsString, Uint8Array};
use wasm_bindgen::prelude::*;

/// No symbol has a control character, so a word that holds this one is an error anyway.
const SEPARATOR: char = '\0';

#[wasm_bindgen]
extern "C" {
    type Joinable;
    /// It throws if the result would be longer than the engine's strings can be.
    #[wasm_bindgen(method, catch)]
    fn join(this: &Joinable, separator: char) -> Thrown<JsString>;

    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsString) -> Uint8Array;
}

/// Many words in one buffer.
pub struct WordList {
    symbols: Vec<Symbol>,
    /// Where each word ends in `symbols`.
    ends: Vec<usize>,
}

impl WordList {
    pub fn read(alphabet: &Alphabet, words: &JsValue) -> Result<WordList> {
        let Some(words) = words.dyn_ref::<Array>() else {
            return Err(Error::invalid("Expected an array of words."));
        };
        let count = words.length() as usize;
        limits::WORD.check(count)?;
        let mut list = WordList { symbols: Vec::new(), ends: Vec::with_capacity(count) };
        if let Some(text) = joined(words) {
            if list.read_joined(alphabet, &text, count).is_ok() {
                return Ok(list);
            }
            // Word by word, the error gets its right place.
            list.symbols.clear();
            list.ends.clear();
        }
        for word in words.iter() {
            list.push(|symbols| append_word(alphabet, &word, symbols))?;
        }
        Ok(list)
    }

    /// A separator inside a word leaves one in the last piece, which then cannot be read.
    fn read_joined(&mut self, alphabet: &Alphabet, text: &str, count: usize) -> Result<()> {
        self.symbols.reserve(text.len());
        let mut rest = text;
        for remaining in (0..count).rev() {
            let separator = rest.bytes().position(|byte| char::from(byte) == SEPARATOR);
            let word;
            (word, rest) = match separator {
                Some(end) if remaining > 0 => (&rest[..end], &rest[end + 1..]),
                _ => (rest, ""),
            };
            self.push(|symbols| alphabet.read_into(word, symbols))?;
        }
        Ok(())
    }

    fn push(&mut self, append: impl FnOnce(&mut Vec<Symbol>) -> Result<()>) -> Result<()> {
        if let Err(error) = append(&mut self.symbols) {
            let message = format!("Word {}: {}", self.ends.len() + 1, error.message());
            return Err(Error::new(error.kind(), message));
        }
        self.ends.push(self.symbols.len());
        limits::WORD_TEXT.check(self.symbols.len())
    }

    pub fn words(&self) -> Vec<&[Symbol]> {
        let mut words = Vec::with_capacity(self.ends.len());
        let mut start = 0;
        for &end in &self.ends {
            words.push(&self.symbols[start..end]);
            start = end;
        }
        words
    }
}

/// All words as one text, if all are strings. Copying a string into wasm has a fixed cost that is
/// as high as running a small network on a short word, and this pays it once.
fn joined(words: &Array) -> Option<String> {
    if !words.iter().all(|word| word.is_string()) {
        return None;
    }
    let text = words.unchecked_ref::<Joinable>().join(SEPARATOR).ok()?;
    limits::WORD_TEXT.check(text.length() as usize).ok()?;
    // wasm-bindgen would copy it a character at a time.
    String::from_utf8(TextEncoder::new().encode(&text).to_vec()).ok()
}
