//! `Network` and `Reading` in JavaScript.

use super::convert::{Thrown, append_word, object, strings, text_of, to_js, with, word_of};
use super::options::Options;
use crate::{Alphabet, Error, Verdict, limits};
use js_sys::{Array, Float64Array, Function, Object, Uint8Array};
use wasm_bindgen::prelude::*;

// Setters with fixed names cost a few nanoseconds, where `Reflect` would decode a key each time.
#[wasm_bindgen]
extern "C" {
    type Step;
    #[wasm_bindgen(method, setter)]
    fn set_accepted(this: &Step, accepted: bool);
    #[wasm_bindgen(method, setter)]
    fn set_output(this: &Step, output: f64);
    #[wasm_bindgen(method, setter)]
    fn set_state(this: &Step, state: &Float64Array);
}

fn step(output: f64, state: Option<Float64Array>) -> JsValue {
    let step: Step = Object::new().unchecked_into();
    step.set_accepted(output > 0.5);
    step.set_output(output);
    state.iter().for_each(|state| step.set_state(state));
    step.into()
}

/// A second-order recurrent network with a unit for each state of an automaton, and an output unit.
#[wasm_bindgen]
pub struct Network(pub(super) crate::Network);

impl Network {
    fn alphabet(&self) -> &Alphabet {
        self.0.automaton().alphabet()
    }
}

#[wasm_bindgen]
impl Network {
    /// The state units and the output unit.
    #[wasm_bindgen(getter)]
    pub fn units(&self) -> usize {
        self.0.units()
    }

    /// χ, the most non-zero weights that one unit has on one symbol.
    #[wasm_bindgen(getter)]
    pub fn chi(&self) -> usize {
        self.0.chi()
    }

    /// H: every non-zero weight is H, and every bias −H/2.
    #[wasm_bindgen(getter)]
    pub fn gain(&self) -> f64 {
        self.0.gain()
    }

    /// The gain that it gets if none is given, at which it is right on all words.
    #[wasm_bindgen(getter, js_name = defaultGain)]
    pub fn default_gain(&self) -> f64 {
        self.0.default_gain()
    }

    /// g at this point.
    pub fn activation(&self, sum: f64) -> f64 {
        self.0.sigmoid().value(sum)
    }

    /// The sigmoid of all units.
    #[wasm_bindgen(getter, unchecked_return_type = "Sigmoid")]
    pub fn sigmoid(&self) -> String {
        self.0.sigmoid().name().to_owned()
    }

    /// η(χ), from which on the paper guarantees the network.
    #[wasm_bindgen(getter)]
    pub fn eta(&self) -> f64 {
        self.0.bounds().eta
    }

    /// The top of the low band at this gain. Below η there is none.
    #[wasm_bindgen(getter)]
    pub fn eps0(&self) -> Option<f64> {
        self.0.eps0()
    }

    /// The bottom of the high band at this gain. Below η(1) there is none.
    #[wasm_bindgen(getter)]
    pub fn eps1(&self) -> Option<f64> {
        self.0.eps1()
    }

    /// ε₀ and ε₁ at any gain: a band that has vanished stays where it last existed.
    #[wasm_bindgen(getter)]
    pub fn bands(&self) -> Vec<f64> {
        self.0.bands().to_vec()
    }

    /// The lowest and highest gain worth showing.
    #[wasm_bindgen(getter, js_name = gainRange)]
    pub fn gain_range(&self) -> Vec<f64> {
        self.0.gain_range().to_vec()
    }

    /// The operations of one step on the dearest symbol.
    #[wasm_bindgen(getter, js_name = stepSize)]
    pub fn step_size(&self) -> usize {
        self.0.step_size()
    }

    /// The units whose fan-in is χ. The output unit has the last index.
    #[wasm_bindgen(getter, js_name = widestUnits)]
    pub fn widest_units(&self) -> Vec<u32> {
        self.0.widest_units()
    }

    /// The non-zero weights on the symbol of this index, as two numbers each: unit, source.
    pub fn weights(&self, symbol: u32) -> Thrown<Vec<u32>> {
        Ok(self.0.nonzero_weights(symbol)?.into_flattened())
    }

    /// The same weights with another gain or sigmoid. Without a gain it gets the default one.
    pub fn with(
        &self,
        #[wasm_bindgen(unchecked_param_type = "EncodeOptions")] options: JsValue,
    ) -> Thrown<Network> {
        let (gain, sigmoid) = Options::for_encoding(&options)?;
        Ok(Network(self.0.with(gain, sigmoid.unwrap_or(self.0.sigmoid()))?))
    }

    /// Reads a word beside the automaton, in a form from which any stretch of steps can be had.
    pub fn reading(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<Reading> {
        Ok(Reading(self.0.reading(word_of(self.alphabet(), &word)?)?))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Network {
    /// Proves the network right on words of every length, or finds a word that it misjudges.
    #[wasm_bindgen(unchecked_return_type = "Verification")]
    pub fn verify(&self) -> JsValue {
        match self.0.verify() {
            Verdict::Proved => object(&[("verdict", "proved".into())]),
            Verdict::Unknown => object(&[("verdict", "unknown".into())]),
            Verdict::Refuted(word) => object(&[
                ("verdict", "refuted".into()),
                ("word", strings(&self.alphabet().names(&word)).into()),
            ]),
        }
    }

    /// The least provable gain, and refutations below it.
    #[wasm_bindgen(js_name = gainMap, unchecked_return_type = "GainMap")]
    pub fn gain_map(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "(share: number) => void")] progress: Option<
            Function,
        >,
    ) -> Thrown<JsValue> {
        to_js(&self.0.gain_map(&mut |share| {
            progress
                .iter()
                .for_each(|listener| drop(listener.call1(&JsValue::UNDEFINED, &share.into())))
        }))
    }

    /// Reads a word.
    #[wasm_bindgen(unchecked_return_type = "Step")]
    pub fn run(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<JsValue> {
        let run = self.0.run(&word_of(self.alphabet(), &word)?)?;
        Ok(step(run.output, Some(run.state[..].into())))
    }

    /// The network before the word and after each of its symbols.
    #[wasm_bindgen(unchecked_return_type = "Step[]")]
    pub fn trace(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<Array> {
        let trace = self.0.trace(&word_of(self.alphabet(), &word)?)?;
        let (states, width) = (Float64Array::from(&trace.states[..]), self.units() as u32 - 1);
        Ok((0..)
            .zip(trace.outputs)
            .map(|(index, output)| {
                step(output, Some(states.subarray(index * width, (index + 1) * width)))
            })
            .collect())
    }

    /// The answer for each of many words.
    #[wasm_bindgen(js_name = runMany, unchecked_return_type = "Answer[]")]
    pub fn run_many(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Word[]")] words: JsValue,
    ) -> Thrown<Array> {
        let words = words
            .dyn_into::<Array>()
            .map_err(|_| Error::invalid("runMany needs an array of words."))?;
        limits::WORD.check(words.length() as usize)?;
        let (mut symbols, mut ends) = (Vec::new(), vec![0]);
        for word in words.iter() {
            let in_list = |error: Error| {
                Error::new(error.kind(), format!("Word {}: {}", ends.len(), error.message()))
            };
            append_word(self.alphabet(), &word, &mut symbols).map_err(in_list)?;
            limits::WORD_TEXT.check(symbols.len())?;
            ends.push(symbols.len());
        }
        let words: Vec<&[u32]> = ends.windows(2).map(|ends| &symbols[ends[0]..ends[1]]).collect();
        Ok(self.0.run_many(&words)?.into_iter().map(|output| step(output, None)).collect())
    }

    /// Runs a list with a word on each line, and optionally the verdict that it should get.
    #[wasm_bindgen(
        unchecked_return_type = "TestResult[] & { notices: string[], failing: number, unchecked: number }"
    )]
    pub fn test(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] list: JsValue,
    ) -> Thrown<JsValue> {
        let report = self.0.test(&text_of(&list, limits::FILE_BYTES)?)?;
        let results: Array = report.results.iter().map(test_result).collect();
        let summary = [
            ("notices", strings(&report.notices).into()),
            ("failing", report.failing().into()),
            ("unchecked", report.unchecked().into()),
        ];
        Ok(with(results.into(), &summary))
    }

    /// A gain a little under one that fails, and a word that the network clearly misjudges there.
    #[wasm_bindgen(js_name = visibleFailure, unchecked_return_type = "{ gain: number, word: string[] } | undefined")]
    pub fn visible_failure(&self, refuted_gain: f64) -> Thrown<JsValue> {
        // Refuses a number that is no gain.
        let network = self.0.with(Some(refuted_gain), self.0.sigmoid())?;
        Ok(network.visible_failure(refuted_gain).map_or(JsValue::UNDEFINED, |failure| {
            let word = strings(&self.alphabet().names(&failure.word));
            object(&[("gain", failure.gain.into()), ("word", word.into())])
        }))
    }

    /// A trace as CSV, with a row per step.
    #[wasm_bindgen(js_name = traceCsv)]
    pub fn trace_csv(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<String> {
        Ok(self.0.trace_csv(&word_of(self.alphabet(), &word)?)?)
    }

    /// An ONNX model with the input `symbols` and the outputs `output` and `states`.
    #[wasm_bindgen(js_name = toOnnx, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_onnx(&self) -> Vec<u8> {
        self.0.to_onnx()
    }

    /// The paper's weight tensors, dense, as a safetensors file.
    #[wasm_bindgen(js_name = toSafetensors, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_safetensors(&self) -> Thrown<Vec<u8>> {
        Ok(self.0.to_safetensors()?)
    }
}

#[cfg(feature = "full")]
fn test_result(result: &crate::TestResult) -> JsValue {
    let test = &result.test;
    let error = test.word.as_ref().err().filter(|_| result.automaton.is_none());
    object(&[
        ("line", test.line.into()),
        ("text", test.text.as_str().into()),
        ("expected", test.expected.into()),
        ("automaton", result.automaton.into()),
        ("output", result.output.into()),
        ("accepted", result.accepted().into()),
        ("passed", result.passed().into()),
        ("foreignSymbol", test.foreign_symbol.as_deref().into()),
        ("error", error.map(Error::to_string).into()),
        ("reason", error.map(Error::message).into()),
    ])
}

/// The network and its automaton side by side on one word.
#[wasm_bindgen]
pub struct Reading(crate::Reading);

#[wasm_bindgen]
impl Reading {
    /// The word, as indices into the alphabet.
    #[wasm_bindgen(getter)]
    pub fn word(&self) -> Vec<u32> {
        self.0.word().to_vec()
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
