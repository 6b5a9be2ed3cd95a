//! `Learner` in JavaScript.

use super::convert::{Thrown, from_js, object, to_js, word_of};
use super::options::Options;
use super::samples::{Samples, Target, acceptor_or_machine, suspects};
use super::{Machine, Network};
use crate::error::quote;
use crate::{Architecture, Error, learn};
use js_sys::{Array, Float32Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types/learn.d.ts");

fn architecture_of(name: String) -> crate::Result<Architecture> {
    let trainable = [Architecture::WonPark, Architecture::Softmax];
    trainable.into_iter().find(|known| known.name() == name).ok_or_else(|| {
        Error::invalid(format!(
            "The learner cannot train {}. Choose won-park or softmax.",
            quote(&name)
        ))
    })
}

/// Trains a recurrent network on examples and extracts its automaton.
#[wasm_bindgen]
pub struct Learner(learn::Learner);

#[wasm_bindgen]
impl Learner {
    /// Prepares a run, unless the examples cannot teach anything.
    #[wasm_bindgen(constructor)]
    pub fn new(
        samples: &Samples,
        #[wasm_bindgen(unchecked_optional_param_type = "LearnerOptions")] options: JsValue,
    ) -> Thrown<Learner> {
        let options = Options::new(&options, &["architecture", "form", "method", "units", "seed"])?;
        let options = learn::Options {
            architecture: options.text("architecture")?.map(architecture_of).transpose()?,
            units: options.whole_number("units")?.map(|units| units as usize),
            form: options.get("form", |form| from_js(form, "form"))?,
            method: options.get("method", |method| from_js(method, "method"))?.unwrap_or_default(),
            seed: options.whole_number("seed")?.unwrap_or(0),
        };
        Ok(Learner(learn::Learner::new(samples.0.clone(), options)?))
    }

    /// A few milliseconds of training, with any extraction or proof that is due.
    #[wasm_bindgen(unchecked_return_type = "Progress")]
    pub fn step(&mut self) -> Thrown<JsValue> {
        to_js(&self.0.step())
    }

    /// The best machine so far, or undefined while there is none.
    #[wasm_bindgen(unchecked_return_type = "Identified | undefined")]
    pub fn result(&self) -> Thrown<JsValue> {
        let Some(result) = self.0.result() else { return Ok(JsValue::UNDEFINED) };
        let stage = |(stage, network): (learn::Stage, crate::Network)| {
            Ok(object(&[("stage", to_js(&stage)?), ("network", Network(network).into())]))
        };
        Ok(object(&[
            ("automaton", acceptor_or_machine(result.automaton, result.machine.clone())),
            ("machine", Machine(result.machine).into()),
            ("architecture", result.network.architecture().name().into()),
            ("network", Network(result.network).into()),
            ("stages", result.stages.into_iter().map(stage).collect::<Thrown<Array>>()?.into()),
            ("fits", result.fits.into()),
            ("suspects", suspects(&result.suspects, self.0.samples()).into()),
            ("support", to_js(&result.support)?),
            ("proved", result.proved.into()),
            ("anchored", result.anchored.into()),
            ("merged", result.merged.into()),
            ("thin", result.thin.into()),
        ]))
    }

    /// The output that the network itself gives after a word.
    pub fn predict(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<String> {
        let samples = self.0.samples();
        let output = self.0.predict(&word_of(samples.alphabet(), &word)?)?;
        Ok(samples.output_alphabet().symbols()[output].clone())
    }

    /// How many of these examples the network itself labels rightly.
    pub fn score(&self, examples: &Samples) -> Thrown<usize> {
        Ok(self.0.score(&examples.0)?)
    }

    /// How many of these examples the best machine so far labels rightly.
    #[wasm_bindgen(js_name = machineScore)]
    pub fn machine_score(&self, examples: &Samples) -> Thrown<usize> {
        Ok(self.0.machine_score(&examples.0)?)
    }

    /// The network's weights and states now, or undefined before the first step.
    /// @internal
    #[wasm_bindgen(unchecked_return_type = "Snapshot | undefined")]
    pub fn snapshot(&self) -> Thrown<JsValue> {
        let floats = |values: &[f32]| JsValue::from(Float32Array::from(values));
        Ok(match self.0.snapshot() {
            None => JsValue::UNDEFINED,
            Some(learn::Snapshot::WonPark { layers, weights, states }) => object(&[
                ("architecture", Architecture::WonPark.name().into()),
                ("layers", to_js(&layers)?),
                ("weights", weights.iter().map(|layer| floats(layer)).collect::<Array>().into()),
                ("states", floats(&states)),
            ]),
            Some(learn::Snapshot::Softmax { units, links }) => object(&[
                ("architecture", Architecture::Softmax.name().into()),
                ("units", (units as u32).into()),
                (
                    "links",
                    links
                        .iter()
                        .map(|links| floats(links.as_flattened()))
                        .collect::<Array>()
                        .into(),
                ),
            ]),
        })
    }

    /// The network against its own machine, on the examples and on longer words.
    /// @internal
    #[wasm_bindgen(unchecked_return_type = "Evaluation | undefined")]
    pub fn evaluate(&self) -> Thrown<JsValue> {
        to_js(&self.0.evaluate(None, None)?)
    }

    /// The same against the target that the examples came from.
    /// @internal
    #[wasm_bindgen(js_name = evaluateAgainst, unchecked_return_type = "Evaluation | undefined")]
    pub fn evaluate_against(&self, target: &Target) -> Thrown<JsValue> {
        to_js(&self.0.evaluate(Some(&target.0), None)?)
    }

    /// The same with held-out examples as the unseen words.
    /// @internal
    #[wasm_bindgen(js_name = evaluateOn, unchecked_return_type = "Evaluation | undefined")]
    pub fn evaluate_on(&self, held_out: &Samples) -> Thrown<JsValue> {
        to_js(&self.0.evaluate(None, Some(&held_out.0))?)
    }
}
