//! The JavaScript API: thin wrappers that convert values and errors, and hold no logic.
//!
//! What only the page uses is tagged `@internal`, and the bundler leaves it out of the package.

mod automaton;
mod chart;
mod convert;
#[cfg(feature = "full")]
mod exercise;
#[cfg(feature = "full")]
mod files;
#[cfg(feature = "full")]
mod inspect;
#[cfg(feature = "full")]
mod learn;
#[cfg(feature = "full")]
mod machine;
mod network;
mod options;
#[cfg(feature = "full")]
mod running;
#[cfg(feature = "full")]
mod samples;
mod second_order;
#[cfg(feature = "full")]
mod sizes;
#[cfg(feature = "full")]
mod word_list;

pub use automaton::Automaton;
pub use chart::Chart;
#[cfg(feature = "full")]
pub use exercise::Exercise;
#[cfg(feature = "full")]
pub use files::{content_of, parse_file};
#[cfg(feature = "full")]
pub use inspect::{Portrait, network_format};
#[cfg(feature = "full")]
pub use learn::Learner;
#[cfg(feature = "full")]
pub use machine::Machine;
pub use network::Network;
#[cfg(feature = "full")]
pub use samples::{Samples, Target};
pub use second_order::Reading;

use convert::{Thrown, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types/core.d.ts");
#[wasm_bindgen(typescript_custom_section)]
const GENERATED_TYPES: &str = include_str!("types/generated.d.ts");

/// The least gain η(χ) that works for every automaton of fan-in χ, and the bands at that gain.
#[cfg(feature = "full")]
#[wasm_bindgen(unchecked_return_type = "Bounds")]
pub fn bounds(
    chi: f64,
    #[wasm_bindgen(unchecked_optional_param_type = "Sigmoid")] sigmoid: JsValue,
) -> Thrown<JsValue> {
    to_js(&crate::bounds(chi, convert::sigmoid_of(&sigmoid)?)?)
}

/// Ready-made automata, and machines with outputs.
#[wasm_bindgen(unchecked_return_type = "[automata: Example[], machines: Example[]]")]
pub fn gallery() -> Thrown<JsValue> {
    to_js(&[crate::gallery::automata(), crate::gallery::machines()][..])
}

/// The paper's expression for Lₖ.
#[wasm_bindgen(js_name = paperExpression)]
pub fn paper_expression(k: u32) -> String {
    crate::gallery::paper_expression(k)
}

/// The k of a text that is the paper's expression.
/// @internal
#[wasm_bindgen(js_name = paperK)]
pub fn paper_k(source: &str) -> Option<u32> {
    crate::gallery::paper_k(source)
}

/// Which words an example accepts, in plain words, if the text is that of an example.
/// @internal
#[wasm_bindgen(js_name = describeExample)]
pub fn describe_example(source: &str) -> Option<String> {
    crate::gallery::description(source)
}
