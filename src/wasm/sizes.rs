//! In JavaScript: the smallest NFA, the subset construction, and the experiment on sizes.

use super::Automaton;
use super::convert::{Thrown, from_js, named, object, strings, to_js, whole_number_of, word_of};
use super::options::Options;
use crate::experiment::{self, RandomOptions, Tally, Trial};
use crate::{Error, SmallestNfa};
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types/sizes.d.ts");

#[wasm_bindgen]
impl Automaton {
    /// An NFA of the same language with as few states as a budget of operations finds, and a size
    /// that no NFA is below. Where the two meet, it is proved smallest.
    #[wasm_bindgen(js_name = smallestNfa, unchecked_return_type = "SmallestNfa")]
    pub fn smallest_nfa(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "{ budget?: number }")] options: JsValue,
    ) -> Thrown<JsValue> {
        let budget = match Options::new(&options, &["budget"])?.number("budget")? {
            None => SmallestNfa::DEFAULT_BUDGET,
            Some(budget) if budget >= 0.0 => budget as u64,
            Some(_) => {
                return Err(
                    Error::invalid("The option “budget” must be a number from 0 up.").into()
                );
            }
        };
        let found = self.0.smallest_nfa_within(budget)?;
        let word = |word| JsValue::from(strings(&self.0.alphabet().names(word)));
        let pairs = found
            .fooling_set
            .iter()
            .map(|pair| object(&[("prefix", word(&pair.prefix)), ("suffix", word(&pair.suffix))]));
        Ok(object(&[
            ("foolingSet", pairs.collect::<Array>().into()),
            ("lowerBound", found.lower_bound.into()),
            ("automaton", Automaton(found.automaton).into()),
        ]))
    }

    /// The subset construction, with its states named as sets: the part that these words meet, or
    /// without them the whole.
    #[wasm_bindgen(js_name = subsetDfa, unchecked_return_type = "SubsetDfa")]
    pub fn subset_dfa(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "readonly Word[]")] words: JsValue,
    ) -> Thrown<JsValue> {
        let alphabet = self.0.alphabet();
        let dfa = if words.is_null_or_undefined() {
            self.0.subset_dfa()?
        } else {
            let words = words
                .dyn_ref::<Array>()
                .ok_or_else(|| Error::invalid("The words go in an array."))?;
            let mut read = Vec::new();
            let mut symbols = 0;
            crate::limits::LINES.check(words.length() as usize)?;
            for word in words.iter() {
                let word = word_of(alphabet, &word)?;
                symbols += word.len();
                crate::limits::WORD.check(symbols)?;
                read.push(word);
            }
            self.0.subset_dfa_along(&read)?
        };
        Ok(object(&[
            ("sets", to_js(&dfa.sets)?),
            ("accepting", to_js(&dfa.automaton.nfa.accepting)?),
            ("nextWord", to_js(&dfa.next_word.map(|word| alphabet.names(&word)))?),
            ("automaton", Automaton(dfa.automaton).into()),
        ]))
    }

    /// A complete DFA whose moves and accepting states are drawn uniformly.
    #[wasm_bindgen(js_name = randomDfa)]
    pub fn random_dfa(
        #[wasm_bindgen(unchecked_param_type = "number")] states: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "RandomOptions")] options: JsValue,
    ) -> Thrown<Automaton> {
        let options = random_options(&Options::new(&options, &["seed", "symbols"])?)?;
        Ok(Automaton(experiment::random_dfa(size_of(&states)?, options)?))
    }

    /// The same with `density` moves for each state and symbol on average, by default 1.25.
    #[wasm_bindgen(js_name = randomNfa)]
    pub fn random_nfa(
        #[wasm_bindgen(unchecked_param_type = "number")] states: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "RandomOptions & { density?: number }")]
        options: JsValue,
    ) -> Thrown<Automaton> {
        let options = Options::new(&options, &["seed", "symbols", "density"])?;
        let density = options.number("density")?.unwrap_or(experiment::DEFAULT_DENSITY);
        Ok(Automaton(experiment::random_nfa(
            size_of(&states)?,
            density,
            random_options(&options)?,
        )?))
    }
}

/// A random expression with this many letters.
#[wasm_bindgen(js_name = randomExpression)]
pub fn random_expression(
    #[wasm_bindgen(unchecked_param_type = "number")] size: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "RandomOptions")] options: JsValue,
) -> Thrown<String> {
    let options = random_options(&Options::new(&options, &["seed", "symbols"])?)?;
    Ok(experiment::random_expression(size_of(&size)?, options)?)
}

/// Draws a random language, and measures its minimal DFA and its least NFA.
#[wasm_bindgen(js_name = runTrial, unchecked_return_type = "Trial")]
pub fn run_trial(
    #[wasm_bindgen(unchecked_param_type = "TrialKind")] kind: JsValue,
    #[wasm_bindgen(unchecked_param_type = "number")] size: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "RandomOptions")] options: JsValue,
) -> Thrown<JsValue> {
    let kind = named(&kind)?
        .ok_or_else(|| Error::invalid("A trial needs a kind: dfa, nfa or expression."))?;
    let options = random_options(&Options::new(&options, &["seed", "symbols"])?)?;
    to_js(&Trial::run(kind, size_of(&size)?, options)?)
}

/// The count of each outcome, and the mean sizes in the trials that were decided.
#[wasm_bindgen(js_name = tallyTrials, unchecked_return_type = "Tally")]
pub fn tally_trials(
    #[wasm_bindgen(unchecked_param_type = "Trial[]")] trials: JsValue,
) -> Thrown<JsValue> {
    to_js(&Tally::of(&trials_of(&trials)?))
}

/// A row for each trial.
#[wasm_bindgen(js_name = trialsCsv)]
pub fn trials_csv(
    #[wasm_bindgen(unchecked_param_type = "Trial[]")] trials: JsValue,
) -> Thrown<String> {
    Ok(experiment::trials_csv(&trials_of(&trials)?)?)
}

pub fn trials_of(trials: &JsValue) -> crate::Result<Vec<Trial>> {
    from_js(trials, "list of trials")
}

fn size_of(size: &JsValue) -> crate::Result<usize> {
    let size =
        whole_number_of(size).ok_or_else(|| Error::invalid("The size must be a whole number."))?;
    Ok(size as usize)
}

fn random_options(options: &Options) -> crate::Result<RandomOptions> {
    let default = RandomOptions::default();
    Ok(RandomOptions {
        symbols: options
            .whole_number("symbols")?
            .map_or(default.symbols, |symbols| symbols as usize),
        seed: options.whole_number("seed")?.map_or(default.seed, u64::from),
    })
}
