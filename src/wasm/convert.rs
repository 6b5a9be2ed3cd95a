//! Values and errors between JavaScript and Rust.

use crate::{Alphabet, Error, ErrorKind, Symbol, limits};
use js_sys::{Array, JsString, Object, Reflect};
use wasm_bindgen::prelude::*;

/// A result whose error is thrown in JavaScript.
pub type Thrown<T> = Result<T, JsValue>;

impl From<Error> for JsValue {
    fn from(error: Error) -> JsValue {
        let kind = match error.kind() {
            ErrorKind::Invalid => "invalid",
            ErrorKind::AmbiguousPlus => "ambiguous-plus",
            ErrorKind::NoAlphabet => "no-alphabet",
            ErrorKind::NoStart => "no-start",
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::Limit => "limit",
        };
        let mut fields = vec![("kind", kind.into()), ("reason", error.message().into())];
        if let Some(place) = error.place() {
            fields.extend([("line", place.line.into()), ("column", place.column.into())]);
        }
        if !error.states().is_empty() {
            fields.push(("states", strings(error.states()).into()));
        }
        with(js_sys::Error::new(&error.to_string()).into(), &fields)
    }
}

/// The object with these fields added.
pub fn with(object: JsValue, fields: &[(&str, JsValue)]) -> JsValue {
    for (name, value) in fields {
        // Setting a field of a fresh object cannot fail.
        let _ = Reflect::set(&object, &JsValue::from_str(name), value);
    }
    object
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    with(Object::new().into(), fields)
}

pub fn to_js(value: &(impl serde::Serialize + ?Sized)) -> Thrown<JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

#[cfg(feature = "full")]
pub fn from_js<T: serde::de::DeserializeOwned>(value: &JsValue, what: &str) -> crate::Result<T> {
    serde_wasm_bindgen::from_value(value.clone()).map_err(|error| {
        Error::invalid(format!(
            "This is no {what}: {}.",
            error.to_string().trim_start_matches("Error: ")
        ))
    })
}

pub fn strings(list: &[String]) -> Array {
    list.iter().map(|text| JsValue::from_str(text)).collect()
}

/// A string, whose length is checked before it is copied.
pub fn text_of(value: &JsValue, limit: limits::Limit) -> crate::Result<String> {
    let text = value.dyn_ref::<JsString>().ok_or_else(|| Error::invalid("Expected a string."))?;
    copied(text, limit)
}

fn copied(text: &JsString, limit: limits::Limit) -> crate::Result<String> {
    limit.check(text.length() as usize)?;
    Ok(text.into())
}

/// A number that fits 32 bits as it is. wasm-bindgen itself would turn −1 or 2.5 into another one.
#[cfg(feature = "full")]
pub fn whole_number_of(value: &JsValue) -> Option<u32> {
    let number = value.as_f64()?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

/// A name that the core can parse, or `None` for null and undefined.
pub fn named<T: std::str::FromStr<Err = Error>>(value: &JsValue) -> crate::Result<Option<T>> {
    if value.is_null_or_undefined() {
        return Ok(None);
    }
    Ok(Some(text_of(value, limits::NAME)?.parse()?))
}

#[cfg(feature = "full")]
pub fn sigmoid_of(value: &JsValue) -> crate::Result<crate::Sigmoid> {
    Ok(named(value)?.unwrap_or_default())
}

/// Appends a word, given as a string or as an array of symbols.
pub fn append_word(
    alphabet: &Alphabet,
    value: &JsValue,
    word: &mut Vec<Symbol>,
) -> crate::Result<()> {
    if let Some(text) = value.dyn_ref() {
        return alphabet.read_into(&copied(text, limits::WORD_TEXT)?, word);
    }
    let not_a_word =
        || Error::invalid("A word is a string, or an array of symbols that are strings.");
    let symbols = value.dyn_ref::<Array>().ok_or_else(not_a_word)?;
    limits::WORD.check(symbols.length() as usize)?;
    for (position, symbol) in symbols.iter().enumerate() {
        word.push(alphabet.index_at(&symbol.as_string().ok_or_else(not_a_word)?, position)?);
    }
    Ok(())
}

pub fn word_of(alphabet: &Alphabet, value: &JsValue) -> crate::Result<Vec<Symbol>> {
    let mut word = Vec::new();
    append_word(alphabet, value, &mut word)?;
    Ok(word)
}
