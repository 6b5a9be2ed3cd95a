//! Running and exporting any `Network` in JavaScript.

use super::Network;
use super::convert::{Thrown, object, strings, text_of, with, word_of};
use super::word_list::WordList;
use crate::{Answer, Error, limits};
use js_sys::{Array, Float64Array, Object};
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
    fn set_label(this: &Step, label: &JsValue);
    #[wasm_bindgen(method, setter)]
    fn set_state(this: &Step, state: &Float64Array);
}

impl Network {
    /// Gives a function that makes the object for an answer. An acceptor's has no `label`, that of
    /// more than two classes no `accepted`, and that of a silent Mealy network only its state.
    fn steps(&self) -> impl Fn(Answer, Option<Float64Array>) -> JsValue {
        let classes = self.0.output_alphabet().symbols();
        let has_two = classes.len() == 2;
        let labels = if self.0.is_acceptor() { None } else { Some(strings(classes)) };
        move |answer, state| {
            let step: Step = Object::new().unchecked_into();
            if !answer.output.is_nan() {
                if has_two {
                    step.set_accepted(answer.accepted());
                }
                step.set_output(answer.output);
                if let Some(labels) = &labels {
                    step.set_label(&labels.get(answer.label.0));
                }
            }
            if let Some(state) = state {
                step.set_state(&state);
            }
            step.into()
        }
    }
}

#[wasm_bindgen]
impl Network {
    /// Reads a word.
    #[wasm_bindgen(unchecked_return_type = "Step")]
    pub fn run(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<JsValue> {
        let crate::Run { label, output, state, .. } =
            self.0.run(&word_of(self.0.alphabet(), &word)?)?;
        Ok(self.steps()(Answer { label, output }, Some(state[..].into())))
    }

    /// The network before the word and after each of its symbols.
    #[wasm_bindgen(unchecked_return_type = "Step[]")]
    pub fn trace(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<Array> {
        let trace = self.0.trace(&word_of(self.0.alphabet(), &word)?)?;
        let states = Float64Array::from(&trace.states[..]);
        let width = (trace.states.len() / trace.outputs.len()) as u32;
        let step = self.steps();
        let steps = Array::new();
        let mut start = 0;
        for (label, output) in trace.labels.into_iter().zip(trace.outputs) {
            let state = states.subarray(start, start + width);
            steps.push(&step(Answer { label, output }, Some(state)));
            start += width;
        }
        Ok(steps)
    }

    /// The answer for each of many words.
    #[wasm_bindgen(js_name = runMany, unchecked_return_type = "Answer[]")]
    pub fn run_many(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Word[]")] words: JsValue,
    ) -> Thrown<Array> {
        let list = WordList::read(self.0.alphabet(), &words)?;
        let answers = self.0.run_many(&list.words())?;
        let step = self.steps();
        let objects = Array::new_with_length(answers.len() as u32);
        for (index, answer) in answers.into_iter().enumerate() {
            objects.set(index as u32, step(answer, None));
        }
        Ok(objects)
    }

    /// The `output` alone of each answer of `runMany`, which spares making an object for each word.
    #[wasm_bindgen(unchecked_return_type = "Float64Array")]
    pub fn outputs(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Word[]")] words: JsValue,
    ) -> Thrown<Vec<f64>> {
        let list = WordList::read(self.0.alphabet(), &words)?;
        Ok(self.0.run_many(&list.words())?.iter().map(|answer| answer.output).collect())
    }

    /// Runs a list with a word on each line, and optionally the verdict that it should get.
    #[wasm_bindgen(unchecked_return_type = "TestReport")]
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

    /// A trace as CSV, with a row per step.
    #[wasm_bindgen(js_name = traceCsv)]
    pub fn trace_csv(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<String> {
        Ok(self.0.trace_csv(&word_of(self.0.alphabet(), &word)?)?)
    }

    /// An ONNX model with the input `symbols` and the outputs `output` and `states`.
    #[wasm_bindgen(js_name = toOnnx, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_onnx(&self) -> Vec<u8> {
        self.0.to_onnx()
    }

    /// The weights as a safetensors file. For an RNN, GRU or LSTM it is a `state_dict` with `rnn.*`
    /// and `fc.*`.
    #[wasm_bindgen(js_name = toSafetensors, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_safetensors(&self) -> Thrown<Vec<u8>> {
        Ok(self.0.to_safetensors()?)
    }
}

fn test_result(result: &crate::TestResult) -> JsValue {
    let test = &result.test;
    let error = if result.automaton.is_none() { test.word.as_ref().err() } else { None };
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
