//! `Exercise` in JavaScript.

use super::convert::{Thrown, from_js, text_of, to_js, with};
use super::options::Options;
use super::{Automaton, Network};
use crate::exercise::{self, Lengths, Mark, MarkedAnswer, SizeRules};
use crate::limits::FILE_BYTES;
use crate::{Error, Format, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types/exercise.d.ts");

/// A slider in steps of 0.01 can hit this, and a guess is unlikely to.
const DEFAULT_TOLERANCE: f64 = 0.05;
const DEFAULT_TESTED_LENGTH: usize = 20;

/// A question about an automaton or a network, which can mark any text as its answer.
#[wasm_bindgen]
pub struct Exercise(exercise::Exercise);

fn count(options: &Options, name: &str) -> Result<Option<usize>> {
    Ok(options.whole_number(name)?.map(|count| count as usize))
}

fn lengths(options: &Options) -> Result<Lengths> {
    let least = count(options, "leastLength")?.unwrap_or(0);
    Ok(Lengths { least, most: count(options, "mostLength")? })
}

#[wasm_bindgen]
impl Exercise {
    /// Asks for an automaton or an expression that accepts the same words as `target`.
    pub fn language(
        target: &Automaton,
        #[wasm_bindgen(
            unchecked_optional_param_type = "{ mostStates?: number, deterministic?: boolean }"
        )]
        options: JsValue,
    ) -> Thrown<Exercise> {
        let options = Options::new(&options, &["mostStates", "deterministic"])?;
        let rules = SizeRules {
            most_states: count(&options, "mostStates")?,
            deterministic: options.flag("deterministic")?.unwrap_or(false),
        };
        Ok(Exercise(exercise::Exercise::language(&target.0, rules)?))
    }

    /// Asks for a word that the automaton accepts, or with `accepted: false` for one that it
    /// rejects.
    pub fn word(
        automaton: &Automaton,
        #[wasm_bindgen(unchecked_optional_param_type = "Lengths & { accepted?: boolean }")]
        options: JsValue,
    ) -> Thrown<Exercise> {
        let options = Options::new(&options, &["accepted", "leastLength", "mostLength"])?;
        let accepted = options.flag("accepted")?.unwrap_or(true);
        Ok(Exercise(exercise::Exercise::word(&automaton.0, accepted, lengths(&options)?)?))
    }

    /// Asks for a word on which the network's verdict is not the automaton's.
    pub fn counterexample(
        network: &Network,
        automaton: &Automaton,
        #[wasm_bindgen(unchecked_optional_param_type = "Lengths")] options: JsValue,
    ) -> Thrown<Exercise> {
        let lengths = lengths(&Options::new(&options, &["leastLength", "mostLength"])?)?;
        Ok(Exercise(exercise::Exercise::counterexample(&network.0, &automaton.0, lengths)?))
    }

    /// Asks for the least gain at which the network is right on every word. An answer may be
    /// `tolerance` higher, by default 0.05.
    #[wasm_bindgen(js_name = leastGain)]
    pub fn least_gain(
        automaton: &Automaton,
        #[wasm_bindgen(
            unchecked_optional_param_type = "{ tolerance?: number, sigmoid?: Sigmoid }"
        )]
        options: JsValue,
    ) -> Thrown<Exercise> {
        let options = Options::new(&options, &["tolerance", "sigmoid"])?;
        let sigmoid = options.named("sigmoid")?.unwrap_or_default();
        let tolerance = options.number("tolerance")?.unwrap_or(DEFAULT_TOLERANCE);
        Ok(Exercise(exercise::Exercise::least_gain(&automaton.0, sigmoid, tolerance)?))
    }

    /// Asks for a gain at which the network is right on every word of up to `testedLength`
    /// symbols, by default 20, and wrong on a longer one.
    #[wasm_bindgen(js_name = lateFailure)]
    pub fn late_failure(
        automaton: &Automaton,
        #[wasm_bindgen(
            unchecked_optional_param_type = "{ testedLength?: number, sigmoid?: Sigmoid }"
        )]
        options: JsValue,
    ) -> Thrown<Exercise> {
        let options = Options::new(&options, &["testedLength", "sigmoid"])?;
        let sigmoid = options.named("sigmoid")?.unwrap_or_default();
        let length = count(&options, "testedLength")?.unwrap_or(DEFAULT_TESTED_LENGTH);
        Ok(Exercise(exercise::Exercise::late_failure(&automaton.0, sigmoid, length)?))
    }

    /// Asks for rightly labelled words from which the learner finds `target`.
    pub fn examples(
        target: &Automaton,
        #[wasm_bindgen(unchecked_optional_param_type = "{ mostExamples?: number }")]
        options: JsValue,
    ) -> Thrown<Exercise> {
        let most = count(&Options::new(&options, &["mostExamples"])?, "mostExamples")?;
        Ok(Exercise(exercise::Exercise::examples(&target.0, most)?))
    }

    /// What a right answer has to be, in a sentence that does not give it away.
    #[wasm_bindgen(getter)]
    pub fn requirement(&self) -> String {
        self.0.requirement()
    }

    /// Marks an answer. One that cannot be read gets a mark too, which says why. The options
    /// settle what an expression leaves open.
    #[wasm_bindgen(unchecked_return_type = "Mark")]
    pub fn check(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] answer: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "RegexOptions")] options: JsValue,
    ) -> Thrown<JsValue> {
        let options = Options::new(&options, &["plus", "alphabet"])?;
        let text = match answer.as_f64() {
            Some(gain) => Ok(gain.to_string()),
            None if answer.is_string() => text_of(&answer, FILE_BYTES),
            None => return Err(Error::invalid("An answer is a string, or a gain.").into()),
        };
        let mark = match text {
            Ok(text) => self.0.check_with(&text, &options.for_source(&text)?),
            Err(error) => Mark::of_error(&error),
        };
        let learned = mark.learned.as_ref().map(|dfa| dfa.export(Format::Text)).transpose()?;
        Ok(with(to_js(&mark)?, &[("learned", learned.into())]))
    }

    /// An answer that is marked right, or `undefined` if none was found. It throws if there can be
    /// none.
    pub fn solution(&self) -> Thrown<Option<String>> {
        Ok(self.0.solution()?)
    }
}

/// A row for each answer, which a spreadsheet opens with every name and word as it was.
#[wasm_bindgen(js_name = marksCsv)]
pub fn marks_csv(
    #[wasm_bindgen(unchecked_param_type = "MarkedAnswer[]")] answers: JsValue,
) -> Thrown<String> {
    let answers: Vec<MarkedAnswer> = from_js(&answers, "list of marked answers")?;
    Ok(exercise::marks_csv(&answers)?)
}
