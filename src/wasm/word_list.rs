//! An array of words from JavaScript.

use super::convert::{Thrown, append_word, text_of};
use crate::{Alphabet, Error, Result, Symbol, limits};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// No symbol has a control character, so a word that holds this one is an error anyway.
const SEPARATOR: char = '\0';

#[wasm_bindgen]
extern "C" {
    type Joinable;
    /// It throws if the result would be longer than the engine's strings can be.
    #[wasm_bindgen(method, catch)]
    fn join(this: &Joinable, separator: char) -> Thrown<JsValue>;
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
            list.symbols.reserve(text.len());
            // Any separator inside a word then lands in the last piece, which cannot be read.
            let read = |word| list.push(|symbols| alphabet.read_into(word, symbols));
            if text.splitn(count, SEPARATOR).try_for_each(read).is_ok() {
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
    text_of(&text, limits::WORD_TEXT).ok()
}
