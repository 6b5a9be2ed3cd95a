//! The members of `Network` that only the second-order encoding has, and `Reading`.

use super::Network;
use super::convert::{Thrown, object, word_of};
use super::options::Options;
use crate::{Error, SecondOrder, Symbol};
use js_sys::{Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;
#[cfg(feature = "full")]
use {
    super::convert::{strings, to_js},
    js_sys::Function,
};

impl Network {
    pub(super) fn second_order(&self) -> crate::Result<&SecondOrder> {
        self.0
            .second_order()
            .ok_or_else(|| Error::unsupported("Only the second-order encoding has this."))
    }
}

#[wasm_bindgen]
impl Network {
    /// χ, the most non-zero weights that one unit has on one symbol.
    #[wasm_bindgen(getter)]
    pub fn chi(&self) -> Thrown<usize> {
        Ok(self.second_order()?.chi())
    }

    /// H, the gain of an encoding. In the second-order one, every non-zero weight is H and every
    /// bias −H/2.
    #[wasm_bindgen(getter)]
    pub fn gain(&self) -> Thrown<f64> {
        #[cfg(feature = "full")]
        if let Some(network) = self.0.first_order() {
            return Ok(network.gain());
        }
        Ok(self.second_order()?.gain())
    }

    /// The gain that it gets if none is given, at which it is right on all words.
    #[wasm_bindgen(getter, js_name = defaultGain)]
    pub fn default_gain(&self) -> Thrown<f64> {
        Ok(self.second_order()?.default_gain())
    }

    /// g at this point.
    /// @internal
    pub fn activation(&self, sum: f64) -> Thrown<f64> {
        Ok(self.second_order()?.sigmoid().value(sum))
    }

    /// The sigmoid of all units.
    #[wasm_bindgen(getter, unchecked_return_type = "Sigmoid")]
    pub fn sigmoid(&self) -> Thrown<String> {
        Ok(self.second_order()?.sigmoid().name().to_owned())
    }

    /// η(χ), from which on the paper guarantees the network.
    #[wasm_bindgen(getter)]
    pub fn eta(&self) -> Thrown<f64> {
        Ok(self.second_order()?.bounds().eta)
    }

    /// The top of the low band at this gain. Below η there is none.
    #[wasm_bindgen(getter)]
    pub fn eps0(&self) -> Thrown<Option<f64>> {
        Ok(self.second_order()?.eps0())
    }

    /// The bottom of the high band at this gain. Below η(1) there is none.
    #[wasm_bindgen(getter)]
    pub fn eps1(&self) -> Thrown<Option<f64>> {
        Ok(self.second_order()?.eps1())
    }

    /// ε₀ and ε₁ at any gain: a band that has vanished stays where it last existed.
    /// @internal
    #[wasm_bindgen(getter)]
    pub fn bands(&self) -> Thrown<Vec<f64>> {
        Ok(self.second_order()?.bands().to_vec())
    }

    /// The lowest and highest gain worth showing.
    /// @internal
    #[wasm_bindgen(getter, js_name = gainRange)]
    pub fn gain_range(&self) -> Thrown<Vec<f64>> {
        Ok(self.second_order()?.gain_range().to_vec())
    }

    /// The units whose fan-in is χ. The output unit has the last index.
    /// @internal
    #[wasm_bindgen(getter, js_name = widestUnits)]
    pub fn widest_units(&self) -> Thrown<Vec<u32>> {
        Ok(self.second_order()?.widest_units())
    }

    /// The non-zero weights on the symbol of this index, as two numbers each: unit, source.
    pub fn weights(&self, symbol: u32) -> Thrown<Vec<u32>> {
        Ok(self.second_order()?.nonzero_weights(Symbol(symbol))?.into_flattened())
    }

    /// The same weights with another gain or sigmoid. Without a gain it gets the default one.
    pub fn with(
        &self,
        #[wasm_bindgen(unchecked_param_type = "GainOptions")] options: JsValue,
    ) -> Thrown<Network> {
        let options = Options::new(&options, &["gain", "sigmoid"])?;
        let network = self.second_order()?;
        let gain = options.number("gain")?;
        let sigmoid = options.named("sigmoid")?.unwrap_or(network.sigmoid());
        Ok(Network(network.with(gain, sigmoid)?.into()))
    }

    /// Reads a word beside the automaton, in a form from which any stretch of steps can be had.
    /// @internal
    pub fn reading(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<Reading> {
        Ok(Reading(self.second_order()?.reading(word_of(self.0.alphabet(), &word)?)?))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Network {
    /// The least provable gain, and refutations below it.
    #[wasm_bindgen(js_name = gainMap, unchecked_return_type = "GainMap")]
    pub fn gain_map(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "GainListener")] progress: Option<Function>,
    ) -> Thrown<JsValue> {
        let mut report = |share: f64, so_far: &crate::GainMap| {
            if let (Some(listener), Ok(so_far)) = (&progress, to_js(so_far)) {
                // A listener that throws does not spoil the search.
                let _ = listener.call2(&JsValue::UNDEFINED, &share.into(), &so_far);
            }
        };
        to_js(&self.second_order()?.gain_map(&mut report))
    }

    /// A gain a little under one that fails, and a word that the network clearly misjudges there.
    /// @internal
    #[wasm_bindgen(js_name = visibleFailure, unchecked_return_type = "VisibleFailure | undefined")]
    pub fn visible_failure(&self, refuted_gain: f64) -> Thrown<JsValue> {
        // Refuses a number that is no gain.
        let network =
            self.second_order()?.with(Some(refuted_gain), self.second_order()?.sigmoid())?;
        let Some(failure) = network.visible_failure(refuted_gain) else {
            return Ok(JsValue::UNDEFINED);
        };
        let word = strings(&self.0.alphabet().names(&failure.word));
        Ok(object(&[("gain", failure.gain.into()), ("word", word.into())]))
    }
}

/// The network and its automaton side by side on one word.
/// @internal
#[wasm_bindgen]
pub struct Reading(crate::Reading);

#[wasm_bindgen]
impl Reading {
    /// The word, as indices into the alphabet.
    #[wasm_bindgen(getter)]
    pub fn word(&self) -> Vec<u32> {
        self.0.word().iter().map(|symbol| symbol.0).collect()
    }

    /// The first step at which a unit is outside the band that the automaton calls for.
    #[wasm_bindgen(getter, js_name = strayStep)]
    pub fn stray_step(&self) -> Option<usize> {
        self.0.first_stray.map(|(step, _)| step)
    }

    /// The unit that is outside its band at that step.
    #[wasm_bindgen(getter, js_name = strayUnit)]
    pub fn stray_unit(&self) -> Option<u32> {
        self.0.first_stray.map(|(_, unit)| unit)
    }

    /// The first step at which the two verdicts differ.
    #[wasm_bindgen(getter, js_name = wrongStep)]
    pub fn wrong_step(&self) -> Option<usize> {
        self.0.first_wrong
    }

    /// Whether the two verdicts differ on the whole word.
    #[wasm_bindgen(getter, js_name = endsWrongly)]
    pub fn ends_wrongly(&self) -> bool {
        self.0.ends_wrongly
    }

    /// Up to `count` steps from step `first`, where step 0 is before any symbol.
    #[wasm_bindgen(unchecked_return_type = "Steps")]
    pub fn steps(&self, first: usize, count: usize) -> Thrown<JsValue> {
        let window = self.0.window(first, count)?;
        let standings: Vec<u8> = window.standings.iter().map(|&standing| standing as u8).collect();
        Ok(object(&[
            ("values", Float64Array::from(&window.values[..]).into()),
            ("expected", Uint8Array::from(&window.expected[..]).into()),
            ("standings", Uint8Array::from(&standings[..]).into()),
        ]))
    }
}
