//! Opening a text whose kind is not known yet, in JavaScript.

use super::convert::{Thrown, text_of};
use super::{Automaton, Machine};
use crate::limits::FILE_BYTES;
use crate::{Content, Parsed};
use wasm_bindgen::prelude::*;

/// What a text is, judging mostly by its beginning. If it is nothing that can be opened, the error
/// names its format where that is known.
/// @internal
#[wasm_bindgen(js_name = contentOf, unchecked_return_type = "Content")]
pub fn content_of(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Thrown<String> {
    Ok(Content::of(&text_of(&text, FILE_BYTES)?)?.name().to_owned())
}

/// Reads a file that may hold an automaton or a machine. An automaton may lack a start state.
/// @internal
#[wasm_bindgen(js_name = parseFile, unchecked_return_type = "Automaton | Machine")]
pub fn parse_file(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
) -> Thrown<JsValue> {
    Ok(match Parsed::from_file(&text_of(&text, FILE_BYTES)?)? {
        Parsed::Acceptor(automaton) => Automaton(automaton).into(),
        Parsed::Transducer(machine) => Machine(machine).into(),
    })
}
