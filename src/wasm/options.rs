//! The object of options that a call may be given. Every complaint names the option.

use super::convert::text_of;
use crate::error::{quote, quote_some};
#[cfg(feature = "full")]
use crate::{Alphabet, OpenChoices, RegexOptions};
use crate::{Error, Result, limits};
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

pub struct Options<'v>(&'v JsValue);

impl<'v> Options<'v> {
    /// Refuses anything but nothing at all, or an object with no other keys than `known`.
    pub fn new(value: &'v JsValue, known: &[&str]) -> Result<Options<'v>> {
        if value.is_null_or_undefined() {
            return Ok(Options(value));
        }
        if !value.is_object() || Array::is_array(value) {
            let message = format!("Options go in an object, as in {{ {}: … }}.", known[0]);
            return Err(Error::invalid(message));
        }
        for key in Object::keys(value.unchecked_ref::<Object>()).iter() {
            let key = text_of(&key, limits::NAME)?;
            if !known.contains(&key.as_str()) {
                let (key, known) = (quote(&key), quote_some(known));
                return Err(Error::invalid(format!(
                    "There is no option {key} here, only {known}."
                )));
            }
        }
        Ok(Options(value))
    }

    /// An option as `convert` reads it, or `None` if it is missing, null or undefined.
    pub fn get<T>(
        &self,
        name: &str,
        convert: impl FnOnce(&JsValue) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.value(name) else { return Ok(None) };
        convert(&value).map(Some).map_err(|error| about(name, &error))
    }

    fn value(&self, name: &str) -> Option<JsValue> {
        if !self.0.is_object() {
            return None;
        }
        Reflect::get(self.0, &name.into()).ok().filter(|value| !value.is_null_or_undefined())
    }

    #[cfg(feature = "full")]
    pub fn text(&self, name: &str) -> Result<Option<String>> {
        self.get(name, |value| text_of(value, limits::NAME))
    }

    /// One of the names that the core can parse.
    pub fn named<T: std::str::FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        self.get(name, |value| text_of(value, limits::NAME)?.parse())
    }

    #[cfg(feature = "full")]
    pub fn whole_number(&self, name: &str) -> Result<Option<u32>> {
        self.get(name, |value| {
            super::convert::whole_number_of(value).ok_or_else(|| {
                Error::invalid(
                    "It must be a whole number from 0 to 4,294,967,295. “>>> 0” makes one of any \
                     number.",
                )
            })
        })
    }

    #[cfg(feature = "full")]
    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.get(name, |value| {
            value.as_bool().ok_or_else(|| Error::invalid("It must be true or false."))
        })
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        self.get(name, |value| value.as_f64().ok_or_else(|| Error::invalid("It must be a number.")))
    }

    /// Names in an order that matters, as an array or as a text such as "ab" or "<pad>, a, b".
    #[cfg(feature = "full")]
    pub fn names(&self, name: &str) -> Result<Option<Vec<String>>> {
        self.get(name, names)
    }

    /// `{ plus, alphabet }`.
    #[cfg(feature = "full")]
    pub fn for_regex(&self) -> Result<RegexOptions> {
        Ok(RegexOptions { plus: self.named("plus")?, alphabet: self.get("alphabet", alphabet)? })
    }

    /// The same for a source, to which a half-typed alphabet is no obstacle unless it needs one.
    #[cfg(feature = "full")]
    pub fn for_source(&self, source: &str) -> Result<RegexOptions> {
        let is_needed = self.value("alphabet").is_some() && OpenChoices::of_source(source).alphabet;
        let alphabet = if is_needed { self.get("alphabet", alphabet)? } else { None };
        Ok(RegexOptions { plus: self.named("plus")?, alphabet })
    }
}

fn about(name: &str, error: &Error) -> Error {
    Error::new(error.kind(), format!("The option “{name}” cannot be used. {}", error.message()))
}

#[cfg(feature = "full")]
fn alphabet(value: &JsValue) -> Result<Alphabet> {
    Alphabet::from_symbols(names(value)?)
}

#[cfg(feature = "full")]
fn names(value: &JsValue) -> Result<Vec<String>> {
    let Some(symbols) = value.dyn_ref::<Array>() else {
        return Alphabet::parse_in_order(&text_of(value, limits::FILE_BYTES)?);
    };
    limits::SYMBOLS.check(symbols.length() as usize)?;
    symbols.iter().map(|symbol| text_of(&symbol, limits::NAME)).collect()
}
