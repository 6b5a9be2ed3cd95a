//! `Network` in JavaScript.

use wasm_bindgen::prelude::*;

/// A recurrent network that was encoded, loaded or trained.
#[wasm_bindgen]
pub struct Network(pub(super) crate::Network);

#[wasm_bindgen]
impl Network {
    /// The hidden units of all layers, and the output units.
    #[wasm_bindgen(getter)]
    pub fn units(&self) -> usize {
        self.0.units()
    }

    /// The operations of one step.
    #[wasm_bindgen(getter, js_name = stepSize)]
    pub fn step_size(&self) -> usize {
        self.0.step_size()
    }
}
