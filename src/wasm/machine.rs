//! `Machine` in JavaScript.

use super::convert::{Thrown, named, strings, text_of, to_js, word_of};
use super::options::Options;
use crate::{Format, Transducer, limits};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// A Moore or Mealy machine.
#[wasm_bindgen]
pub struct Machine(pub(super) Transducer);

#[wasm_bindgen]
impl Machine {
    /// Reads a file: text, JFLAP, DOT, AT&T or a transition table.
    pub fn parse(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ParseOptions")] options: JsValue,
    ) -> Thrown<Machine> {
        let text = text_of(&text, limits::FILE_BYTES)?;
        Ok(Machine(match Options::new(&options, &["start"])?.text("start")? {
            Some(start) => Transducer::parse_starting_in(&text, &start)?,
            None => Transducer::parse(&text)?,
        }))
    }

    /// Another object for the same machine, to be freed by itself.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Machine {
        Machine(self.0.clone())
    }

    /// What was interpreted in reading the file.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn notices(&self) -> Array {
        strings(self.0.graph().notices())
    }

    /// Whether the outputs are on the states or on the moves.
    #[wasm_bindgen(getter, unchecked_return_type = "Form")]
    pub fn form(&self) -> Thrown<JsValue> {
        to_js(&self.0.form())
    }

    /// The names of the states.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn states(&self) -> Array {
        strings(self.0.graph().states())
    }

    /// The input symbols.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn alphabet(&self) -> Array {
        strings(self.0.graph().alphabet().symbols())
    }

    /// The output after each symbol of a word.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn run(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<Array> {
        let names = strings(self.0.output_alphabet().symbols());
        Ok(self
            .0
            .run(&word_of(self.0.graph().alphabet(), &word)?)?
            .into_iter()
            .map(|output| names.get(output.0))
            .collect())
    }

    /// The minimal DFA that accepts the words after which it gives this output.
    pub fn accepting(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] output: JsValue,
    ) -> Thrown<super::Automaton> {
        Ok(super::Automaton(self.0.accepting(&text_of(&output, limits::FILE_BYTES)?)?))
    }

    /// The machine as a file.
    pub fn export(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
    ) -> Thrown<String> {
        Ok(self.0.export(named(&format)?.unwrap_or(Format::Text))?)
    }

    /// The diagram with no name or label cut short.
    /// @internal
    #[wasm_bindgen(js_name = unabridgedDiagram, unchecked_return_type = "Diagram")]
    pub fn unabridged_diagram(&self) -> Thrown<JsValue> {
        to_js(&self.0.unabridged_diagram()?)
    }

    /// The geometry of the state diagram.
    /// @internal
    #[wasm_bindgen(unchecked_return_type = "Diagram")]
    pub fn diagram(&self) -> Thrown<JsValue> {
        to_js(&self.0.diagram()?)
    }
}
