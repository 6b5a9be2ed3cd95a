//! `Samples` and `Target` in JavaScript.

use super::convert::{Thrown, object, strings, text_of, to_js};
use super::options::Options;
use super::{Automaton, Machine};
use crate::{Symbol, learn, limits};
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// Words with the outputs that were observed after them.
#[wasm_bindgen]
pub struct Samples(pub(super) learn::Samples);

#[wasm_bindgen]
impl Samples {
    /// Reads words with labels: a table, typed lines, JSON, or an Abbadingo file.
    pub fn parse(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "SamplesOptions")] options: JsValue,
    ) -> Thrown<Samples> {
        let text = text_of(&text, limits::FILE_BYTES)?;
        Ok(Samples(match Options::new(&options, &["accept"])?.text("accept")? {
            Some(label) => learn::Samples::parse_accepting(&text, &label)?,
            None => learn::Samples::parse(&text)?,
        }))
    }

    /// An account of the file that the examples were read from, if they were.
    #[wasm_bindgen(getter, unchecked_return_type = "Summary | undefined")]
    pub fn summary(&self) -> Thrown<JsValue> {
        to_js(&self.0.summary())
    }

    /// The input symbols.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn alphabet(&self) -> Array {
        strings(self.0.alphabet().symbols())
    }

    /// The output symbols; for accepted and rejected words, "1" and "0".
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn outputs(&self) -> Array {
        strings(self.0.output_alphabet().symbols())
    }

    /// How many different words have an observed output. A trace counts once per step.
    #[wasm_bindgen(getter)]
    pub fn labels(&self) -> usize {
        self.0.labels()
    }

    /// What was skipped or assumed in reading.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn notices(&self) -> Array {
        strings(self.0.notices())
    }

    /// Each labelled word with its output, shortest first.
    #[wasm_bindgen(unchecked_return_type = "[word: string[], output: string][]")]
    pub fn examples(&self) -> Thrown<Array> {
        let inputs = self.alphabet();
        let outputs = self.outputs();
        let mut symbols = 0;
        let example = |(word, output): (Vec<Symbol>, Symbol)| {
            symbols += word.len();
            limits::TABLE.check(symbols)?;
            Ok(Array::of2(
                &word.into_iter().map(|symbol| inputs.get(symbol.0)).collect::<Array>(),
                &outputs.get(output.0),
            ))
        };
        self.0.examples().map(example).collect()
    }

    /// The examples in two parts, with about `share` of the labels held out in the second.
    #[wasm_bindgen(unchecked_return_type = "[kept: Samples, heldOut: Samples]")]
    pub fn split(&self, share: f64, seed: u32) -> Array {
        self.0
            .split(share, seed.into())
            .into_iter()
            .map(|part| JsValue::from(Samples(part)))
            .collect()
    }
}

/// A known machine to draw examples from, and to compare the learned one with.
#[wasm_bindgen]
pub struct Target(pub(super) learn::Target);

#[wasm_bindgen]
impl Target {
    /// The minimal DFA of an automaton.
    #[wasm_bindgen(js_name = fromAutomaton)]
    pub fn from_automaton(automaton: &Automaton) -> Thrown<Target> {
        Ok(Target(learn::Target::from_automaton(&automaton.0)?))
    }

    /// A Moore or Mealy machine. Missing moves lead to a state that only gives out "–".
    #[wasm_bindgen(js_name = fromMachine)]
    pub fn from_machine(machine: &Machine) -> Thrown<Target> {
        Ok(Target(learn::Target::from_transducer(&machine.0)?))
    }

    /// The target in an expression or a file. The options answer only what the text leaves open.
    #[wasm_bindgen(js_name = fromSource)]
    pub fn from_source(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "RegexOptions & ParseOptions")]
        options: JsValue,
    ) -> Thrown<Target> {
        let text = text_of(&text, limits::FILE_BYTES)?;
        let options = Options::new(&options, &["plus", "alphabet", "start"])?;
        let start = options.text("start")?;
        Ok(Target(learn::Target::from_source(&text, options.for_source(&text)?, start.as_deref())?))
    }

    /// What was interpreted in reading the automaton or machine.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn notices(&self) -> Array {
        strings(self.0.notices())
    }

    /// The minimal form of what it was made from.
    #[wasm_bindgen(getter, unchecked_return_type = "Automaton | Machine")]
    pub fn automaton(&self) -> JsValue {
        acceptor_or_machine(self.0.automaton(), self.0.transducer())
    }

    /// `scale` times the standard data, which determine the target. A Mealy machine always gives
    /// traces.
    pub fn samples(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "SampleOptions")] options: JsValue,
    ) -> Thrown<Samples> {
        let options = Options::new(&options, &["scale", "seed", "traces", "noise"])?;
        let traces = options.flag("traces")?.unwrap_or(false);
        let scale = options.whole_number("scale")?.unwrap_or(1);
        let seed = options.whole_number("seed")?.unwrap_or(0);
        let draw = if traces { learn::Target::traces } else { learn::Target::samples };
        let target = self.0.with_noise(options.number("noise")?.unwrap_or(0.0))?;
        Ok(Samples(draw(&target, scale as usize, seed.into())?))
    }

    /// The rows of some examples whose labels are not the target's.
    #[wasm_bindgen(js_name = wrongRows, unchecked_return_type = "Suspect[]")]
    pub fn wrong_rows(&self, samples: &Samples) -> Thrown<Array> {
        Ok(suspects(&self.0.wrong_rows(&samples.0)?, &samples.0))
    }

    /// A shortest word after which the machine's output differs, or undefined if there is none.
    #[wasm_bindgen(unchecked_return_type = "string[] | undefined")]
    pub fn difference(&self, machine: &Machine) -> Thrown<Option<Array>> {
        Ok(self
            .0
            .difference(&machine.0)?
            .map(|word| strings(&machine.0.graph().alphabet().names(&word))))
    }
}

pub(super) fn acceptor_or_machine(
    automaton: Option<crate::Automaton>,
    machine: crate::Transducer,
) -> JsValue {
    automaton.map_or_else(|| Machine(machine).into(), |automaton| Automaton(automaton).into())
}

pub(super) fn suspects(suspects: &[learn::Suspect], samples: &learn::Samples) -> Array {
    let [inputs, outputs] =
        [samples.alphabet(), samples.output_alphabet()].map(|alphabet| strings(alphabet.symbols()));
    let row = |suspect: &learn::Suspect| {
        object(&[
            ("line", (suspect.line as u32).into()),
            (
                "word",
                suspect.word.iter().map(|symbol| inputs.get(symbol.0)).collect::<Array>().into(),
            ),
            ("label", outputs.get(suspect.label.0)),
            ("expected", outputs.get(suspect.expected.0)),
            ("wrong", (suspect.wrong as u32).into()),
        ])
    };
    suspects.iter().map(row).collect()
}
