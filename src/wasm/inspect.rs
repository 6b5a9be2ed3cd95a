//! Loading a `Network` in JavaScript, and finding out what it does.

use super::convert::{Thrown, object, strings, to_js, with, word_of};
use super::options::Options;
use super::samples::acceptor_or_machine;
use super::{Automaton, Machine, Network};
use crate::{Budget, Error, LoadOptions, NetworkFormat, Parsed, Reference, Verdict, limits};
use js_sys::{Array, ArrayBuffer, Float32Array, Float64Array, Function, Uint8Array, Uint32Array};
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types/inspect.d.ts");

#[wasm_bindgen]
extern "C" {
    type Owned;
    #[wasm_bindgen(method, catch, js_name = clone)]
    fn copy(this: &Owned) -> Thrown<JsValue>;
}

/// Rust can only take an object of an unknown class away from its owner, so it takes a copy.
fn with_reference<T>(
    value: &JsValue,
    action: impl FnOnce(Reference) -> crate::Result<T>,
) -> Thrown<T> {
    if value.is_null_or_undefined() {
        return Ok(action(Reference::Own)?);
    }
    let not_one = || Error::invalid("Expected an Automaton or a Machine.");
    let has_copies = value.is_object() && js_sys::Reflect::has(value, &"clone".into()) == Ok(true);
    if !has_copies {
        return Err(not_one().into());
    }
    let copy = value.unchecked_ref::<Owned>().copy()?;
    let parsed =
        Automaton::try_from_js_value(copy).map(|automaton| Parsed::Acceptor(automaton.0)).or_else(
            |copy| Machine::try_from_js_value(copy).map(|machine| Parsed::Transducer(machine.0)),
        );
    Ok(match &parsed.map_err(|_| not_one())? {
        Parsed::Acceptor(automaton) => action(automaton.into()),
        Parsed::Transducer(machine) => action(machine.into()),
    }?)
}

fn bytes_of(value: &JsValue) -> crate::Result<Uint8Array> {
    match value.dyn_ref::<ArrayBuffer>() {
        Some(buffer) => Ok(Uint8Array::new(buffer)),
        None => value.clone().dyn_into().map_err(|_| {
            Error::invalid("Expected a file's bytes, as a Uint8Array or an ArrayBuffer.")
        }),
    }
}

fn budget_of(options: &Options) -> crate::Result<Budget> {
    let count = |value: &JsValue| {
        let count = value.as_f64().filter(|count| (1.0..=1e15).contains(count));
        count
            .map(|count| Budget(count as u64))
            .ok_or_else(|| Error::invalid("It must be a number from 1 to 10¹⁵."))
    };
    Ok(options.get("operations", count)?.unwrap_or_default())
}

/// The name of a network file's format, judging by its first few kilobytes.
/// @internal
#[wasm_bindgen(js_name = networkFormat)]
pub fn network_format(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
) -> Thrown<Option<String>> {
    Ok(NetworkFormat::of(&bytes_of(&bytes)?.subarray(0, 4096).to_vec())
        .map(|format| format.name().to_owned()))
}

impl Network {
    fn verification(&self, verdict: &Verdict) -> JsValue {
        match verdict {
            Verdict::Proved => object(&[("verdict", "proved".into())]),
            Verdict::Unknown => object(&[("verdict", "unknown".into())]),
            Verdict::Refuted(word) => object(&[
                ("verdict", "refuted".into()),
                ("word", strings(&self.0.alphabet().names(word)).into()),
            ]),
        }
    }
}

#[wasm_bindgen]
impl Network {
    /// Reads a trained RNN, GRU or LSTM from safetensors, `.pt` or ONNX, or any network that
    /// Neuromata exported. Nothing in the file is run.
    pub fn load(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "LoadOptions")] options: JsValue,
    ) -> Thrown<Network> {
        let options =
            Options::new(&options, &["alphabet", "classes", "activation", "headActivation"])?;
        let options = LoadOptions {
            alphabet: options.names("alphabet")?,
            classes: options.names("classes")?,
            activation: options.named("activation")?,
            head_activation: options.named("headActivation")?,
        };
        let bytes = bytes_of(&bytes)?;
        limits::NETWORK_BYTES.check(bytes.length() as usize)?;
        Ok(Network(crate::Network::load(&bytes.to_vec(), &options)?))
    }

    /// The equations that it follows.
    #[wasm_bindgen(getter, unchecked_return_type = "Architecture | Trainable")]
    pub fn architecture(&self) -> String {
        self.0.architecture().name().to_owned()
    }

    /// The input symbols, in code point order.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn alphabet(&self) -> Array {
        strings(self.0.alphabet().symbols())
    }

    /// The classes, in code point order; for an acceptor, "0" and "1".
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn classes(&self) -> Array {
        strings(self.0.output_alphabet().symbols())
    }

    /// What its file left open, and what was taken for it.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn assumptions(&self) -> Array {
        strings(self.0.assumptions())
    }

    /// Its parts and their sizes.
    #[wasm_bindgen(getter, unchecked_return_type = "Description")]
    pub fn description(&self) -> Thrown<JsValue> {
        let description = self.0.description();
        Ok(object(&[
            ("inputs", strings(&description.inputs).into()),
            ("embedding", description.embedding.into()),
            ("layers", to_js(&description.layers)?),
            ("activation", description.activation.map(|activation| activation.name()).into()),
            ("head", to_js(&description.head)?),
            (
                "headActivation",
                description.head_activation.map(|activation| activation.name()).into(),
            ),
        ]))
    }

    /// The weights, by the names that `toSafetensors` gives them.
    #[wasm_bindgen(unchecked_return_type = "Tensor[]")]
    pub fn tensors(&self) -> Thrown<Array> {
        let tensor = |(name, tensor): (String, crate::Tensor)| {
            Ok(object(&[
                ("name", name.into()),
                ("shape", to_js(&tensor.shape)?),
                ("values", Float32Array::from(&tensor.values[..]).into()),
            ]))
        };
        self.0.tensors()?.into_iter().map(tensor).collect()
    }

    /// What the units of a first-order encoding stand for, or undefined if this is none.
    /// @internal
    #[wasm_bindgen(getter, unchecked_return_type = "Wiring | undefined")]
    pub fn wiring(&self) -> Thrown<JsValue> {
        let Some(network) = self.0.first_order() else { return Ok(JsValue::UNDEFINED) };
        let entries: Vec<_> =
            network.entries().iter().map(|entry| (entry.state, entry.symbol)).collect();
        let sources = |unit| {
            Uint32Array::from(
                &Vec::from_iter(network.sources(unit).iter().map(|&source| source as u32))[..],
            )
        };
        let sources: Array = (0..=entries.len()).map(sources).collect();
        Ok(object(&[
            ("entries", to_js(&entries)?),
            ("sources", sources.into()),
            ("gateBias", network.gate_bias().into()),
        ]))
    }

    /// For a first-order encoding, at each step: every unit scaled to run from 0 to 1, the clock,
    /// and y.
    /// @internal
    pub fn levels(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<Vec<f64>> {
        let network = self
            .0
            .first_order()
            .ok_or_else(|| Error::unsupported("Only a first-order encoding has this."))?;
        Ok(network.levels(&word_of(self.0.alphabet(), &word)?)?)
    }

    /// Proves the network right on words of every length, or finds a word that it misjudges. By
    /// default that is against the automaton or machine that it came from.
    #[wasm_bindgen(unchecked_return_type = "Verification")]
    pub fn verify(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Automaton | Machine")] automaton: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "BudgetOptions")] options: JsValue,
    ) -> Thrown<JsValue> {
        let budget = budget_of(&Options::new(&options, &["operations"])?)?;
        Ok(self.verification(&with_reference(&automaton, |reference| {
            self.0.verify_within(reference, budget)
        })?))
    }

    /// The small automaton that the network follows on ordinary words, and then the proof that it
    /// always does, or the shortest word found on which they part.
    #[wasm_bindgen(unchecked_return_type = "Extraction")]
    pub fn extract(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "ExtractOptions")] options: JsValue,
    ) -> Thrown<JsValue> {
        let options = Options::new(&options, &["operations", "onGuess"])?;
        let function = |value: &JsValue| {
            value
                .clone()
                .dyn_into::<Function>()
                .map_err(|_| Error::invalid("It must be a function."))
        };
        let listener = options.get("onGuess", function)?;
        let extraction = self.0.extract_within(budget_of(&options)?, &mut |guess| {
            if let Some(listener) = &listener {
                let _ = listener.call1(
                    &JsValue::UNDEFINED,
                    &acceptor_or_machine(guess.automaton.clone(), guess.machine.clone()),
                );
            }
        });
        let automaton = acceptor_or_machine(extraction.automaton, extraction.machine);
        Ok(with(self.verification(&extraction.verdict), &[("automaton", automaton)]))
    }

    /// How often it agrees with an automaton on seeded random words, by their length.
    #[wasm_bindgen(unchecked_return_type = "Agreement")]
    pub fn agreement(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Automaton | Machine")] automaton: JsValue,
    ) -> Thrown<JsValue> {
        to_js(&with_reference(&automaton, |reference| self.0.agreement(reference))?)
    }

    /// Its hidden states in a plane, beside the states of an automaton.
    /// @internal
    pub fn portrait(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Automaton | Machine")] automaton: JsValue,
    ) -> Thrown<Portrait> {
        with_reference(&automaton, |reference| self.0.portrait(reference)).map(Portrait)
    }
}

/// A network's hidden states, projected on the two directions that part an automaton's states best.
/// @internal
#[wasm_bindgen]
pub struct Portrait(crate::Portrait);

#[wasm_bindgen]
impl Portrait {
    /// The minimal complete form of the automaton, whose states the numbers here mean.
    #[wasm_bindgen(getter, unchecked_return_type = "Automaton | Machine")]
    pub fn automaton(&self) -> JsValue {
        acceptor_or_machine(self.0.automaton(), self.0.machine().clone())
    }

    /// The hidden states on ordinary words, as three numbers each: x, y and the automaton's state.
    #[wasm_bindgen(getter)]
    pub fn dots(&self) -> Vec<f64> {
        self.0.dots().iter().flat_map(|(point, state)| [point.x, point.y, state.0.into()]).collect()
    }

    /// The network and the automaton before a word and after each of its symbols.
    #[wasm_bindgen(unchecked_return_type = "Journey")]
    pub fn journey(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<JsValue> {
        let word = word_of(self.0.machine().graph().alphabet(), &word)?;
        let journey = self.0.journey(&word)?;
        let column = |value: &dyn Fn(&crate::Waypoint) -> Option<f64>| {
            JsValue::from(Float64Array::from(
                &Vec::from_iter(journey.iter().map(|step| value(step).unwrap_or(f64::NAN)))[..],
            ))
        };
        Ok(object(&[
            (
                "symbols",
                Uint32Array::from(&Vec::from_iter(word.iter().map(|symbol| symbol.0))[..]).into(),
            ),
            ("x", column(&|step| Some(step.point.x))),
            ("y", column(&|step| Some(step.point.y))),
            ("states", column(&|step| Some(step.state.0.into()))),
            ("nearest", column(&|step| Some(step.nearest.0.into()))),
            ("drifted", column(&|step| Some(u8::from(step.has_drifted).into()))),
            ("expected", column(&|step| Some(step.outputs?.0.0.into()))),
            ("labels", column(&|step| Some(step.outputs?.1.label.0.into()))),
            ("outputs", column(&|step| Some(step.outputs?.1.output))),
        ]))
    }

    /// A typed word in three parts: what can be read, the first symbol that cannot, and the rest.
    #[wasm_bindgen(js_name = splitWord, unchecked_return_type = "SplitWord")]
    pub fn split_word(&self, text: &str) -> Array {
        strings(
            &self.0.machine().graph().alphabet().split_at_foreign_symbol(text).map(String::from),
        )
    }

    /// A word as one would type it.
    #[wasm_bindgen(js_name = writeWord)]
    pub fn write_word(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<String> {
        let alphabet = self.0.machine().graph().alphabet();
        Ok(alphabet.write(&word_of(alphabet, &word)?))
    }

    /// A random word of this length that keeps out of dead ends.
    #[wasm_bindgen(js_name = randomWord)]
    pub fn random_word(&self, length: u16, seed: u32) -> String {
        self.0.machine().graph().alphabet().write(&self.0.random_word(length.into(), seed.into()))
    }
}
