//! `Automaton` in JavaScript.

use super::Network;
use super::convert::{Thrown, named, object, strings, text_of, to_js, word_of};
use super::options::Options;
use crate::limits::FILE_BYTES;
use crate::{Architecture, Error, OpenChoices, Point, State};
use js_sys::Array;
use wasm_bindgen::prelude::*;
#[cfg(feature = "full")]
use {
    super::convert::{from_js, sigmoid_of},
    crate::Format,
};

/// A finite automaton. It never changes: every operation returns a new one.
#[wasm_bindgen]
pub struct Automaton(pub(super) crate::Automaton);

fn choices(OpenChoices { plus, alphabet }: OpenChoices) -> JsValue {
    object(&[("plus", plus.into()), ("alphabet", alphabet.into())])
}

#[wasm_bindgen]
impl Automaton {
    /// Reads a text that could be nothing but an expression, which is all that the page's first
    /// view needs. Any other text is `unsupported`.
    /// @internal
    #[wasm_bindgen(js_name = fromPlainExpression)]
    pub fn from_plain_expression(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Plus")] plus: JsValue,
    ) -> Thrown<Automaton> {
        let text = text_of(&text, FILE_BYTES)?;
        if !crate::format::is_plain_expression(&text) {
            return Err(Error::unsupported("This is no plain expression.").into());
        }
        Ok(Automaton(crate::Automaton::from_regex(&text, named(&plus)?)?))
    }

    /// Which of the options make a difference to an expression.
    /// @internal
    #[wasm_bindgen(js_name = choicesOfExpression, unchecked_return_type = "OpenChoices")]
    pub fn choices_of_expression(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Thrown<JsValue> {
        Ok(choices(OpenChoices::of_regex(&text_of(&text, FILE_BYTES)?)))
    }

    /// The names of the states.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn states(&self) -> Array {
        strings(self.0.states())
    }

    /// The symbols, in code point order.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn alphabet(&self) -> Array {
        strings(self.0.alphabet().symbols())
    }

    /// Where the file was read differently than its own tool would, or may hold a typing error.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn notices(&self) -> Array {
        strings(self.0.notices())
    }

    /// The number of states, without copying their names.
    #[wasm_bindgen(getter)]
    pub fn size(&self) -> usize {
        self.0.states().len()
    }

    /// Whether any move reads no symbol.
    #[wasm_bindgen(getter, js_name = hasEmptyMoves)]
    pub fn has_empty_moves(&self) -> bool {
        self.0.has_empty_moves()
    }

    /// All moves as three numbers each: from, symbol, to. An empty move has the symbol 2³² − 1.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> Vec<u32> {
        self.0.moves().iter().flat_map(|m| [m.from.0, m.symbol.0, m.to.0]).collect()
    }

    /// These states and all that empty moves lead to from them.
    /// @internal
    pub fn closure(&self, states: &[u32]) -> Vec<u32> {
        let states: Vec<State> = states.iter().copied().map(State).collect();
        self.0.closure(&states).into_iter().map(u32::from).collect()
    }

    /// One of the forms that the page shows. Unlike the operations themselves, it refuses an
    /// automaton without a start state, whose other forms would hide that.
    /// @internal
    #[wasm_bindgen(js_name = inForm)]
    pub fn in_form(
        &self,
        #[wasm_bindgen(unchecked_param_type = "\"closed\" | \"reduced\" | \"dfa\"")] form: &str,
    ) -> Thrown<Automaton> {
        self.0.check_start()?;
        Ok(Automaton(match form {
            "dfa" => self.0.minimal_dfa(),
            "closed" => self.0.without_empty_moves(),
            #[cfg(feature = "full")]
            "reduced" => self.0.reduce(),

            _ => Err(Error::invalid("This is no form of an automaton.")),
        }?))
    }

    /// Its network, by default the second-order one. Without a gain it is right on all words.
    pub fn encode(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "EncodeOptions")] options: JsValue,
    ) -> Thrown<Network> {
        let options = Options::new(&options, &["architecture", "gain", "sigmoid"])?;
        let gain = options.number("gain")?;
        let sigmoid = options.named("sigmoid")?;
        let network = match options.named("architecture")?.unwrap_or_default() {
            Architecture::SecondOrder => self.0.encode(gain, sigmoid.unwrap_or_default())?.into(),
            #[cfg(feature = "full")]
            architecture if sigmoid.is_none() => self.0.encode_as(architecture, gain)?,
            _ => {
                let message = "The option “sigmoid” is for the second-order network. The stock \
                               cells have their own.";
                return Err(Error::invalid(message).into());
            }
        };
        Ok(Network(network))
    }

    /// A random word of about this length with this verdict, or undefined if no word has it.
    #[wasm_bindgen(js_name = randomWord)]
    pub fn random_word(&self, accepted: bool, length: u32, seed: u32) -> Thrown<Option<String>> {
        Ok(self
            .0
            .random_word(accepted, length as usize, seed.into())?
            .map(|word| self.0.alphabet().write(&word)))
    }

    /// A word as one would type it.
    /// @internal
    #[wasm_bindgen(js_name = writeWord)]
    pub fn write_word(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<String> {
        Ok(self.0.alphabet().write(&word_of(self.0.alphabet(), &word)?))
    }

    /// A typed word in three parts: what can be read, the first symbol that cannot, and the rest.
    /// @internal
    #[wasm_bindgen(js_name = splitWord, unchecked_return_type = "SplitWord")]
    pub fn split_word(&self, text: &str) -> Array {
        strings(&self.0.alphabet().split_at_foreign_symbol(text).map(String::from))
    }

    /// How its source wrote the empty word.
    /// @internal
    #[wasm_bindgen(getter, js_name = emptySign)]
    pub fn empty_sign(&self) -> String {
        self.0.empty_sign().to_owned()
    }

    /// A number that tells automata of different shapes apart, whatever their states' names.
    /// @internal
    #[wasm_bindgen(getter)]
    pub fn fingerprint(&self) -> u32 {
        self.0.fingerprint()
    }

    /// The states that a diagram draws, which are all but those inside word labels.
    /// @internal
    #[wasm_bindgen(getter, js_name = drawnSize)]
    pub fn drawn_size(&self) -> usize {
        self.0.drawn_size()
    }

    /// The states' names in about this many characters at most, and still different.
    /// @internal
    #[wasm_bindgen(js_name = shortNames, unchecked_return_type = "string[]")]
    pub fn short_names(&self, length: usize) -> Array {
        strings(&self.0.short_names(length))
    }

    /// The geometry of the state diagram. States without a position are laid out automatically.
    /// @internal
    #[wasm_bindgen(unchecked_return_type = "Diagram")]
    pub fn diagram(&self) -> Thrown<JsValue> {
        to_js(&self.0.diagram()?)
    }

    /// x and y for each state, or NaN where it has no position.
    /// @internal
    #[wasm_bindgen(getter)]
    pub fn positions(&self) -> Vec<f64> {
        self.0
            .positions()
            .iter()
            .flat_map(|point| point.map_or([f64::NAN; 2], |point| [point.x, point.y]))
            .collect()
    }

    /// The same automaton with these positions, given as `positions` gives them.
    /// @internal
    #[wasm_bindgen(js_name = withPositions)]
    pub fn with_positions(&self, positions: &[f64]) -> Automaton {
        Automaton(self.0.with_positions(
            positions.as_chunks().0.iter().map(|&[x, y]| Some(Point { x, y })).collect(),
        ))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Automaton {
    /// Reads a file or else an expression, as the page's source box does. The automaton may lack
    /// a start state, and the options answer only what an expression leaves open.
    #[wasm_bindgen(js_name = fromSource)]
    pub fn from_source(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "RegexOptions")] options: JsValue,
    ) -> Thrown<Automaton> {
        let text = text_of(&text, FILE_BYTES)?;
        let options = Options::new(&options, &["plus", "alphabet"])?.for_source(&text)?;
        let automaton = crate::format::acceptor_of(crate::Parsed::from_source(&text, options))?;
        let has_layout = automaton.positions().iter().any(Option::is_some);
        Ok(Automaton(if has_layout { automaton.with_clear_layout() } else { automaton }))
    }

    /// Which of the options make a difference to a source.
    /// @internal
    #[wasm_bindgen(js_name = openChoices, unchecked_return_type = "OpenChoices")]
    pub fn open_choices(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Thrown<JsValue> {
        Ok(choices(OpenChoices::of_source(&text_of(&text, FILE_BYTES)?)))
    }

    /// What a text is meant to be, judging by how it begins.
    /// @internal
    #[wasm_bindgen(js_name = formatOf, unchecked_return_type = "Format | undefined")]
    pub fn format_of(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Thrown<Option<String>> {
        Ok(Format::of(&text_of(&text, FILE_BYTES)?).map(|format| format.name().to_owned()))
    }

    /// Another object for the same automaton, to be freed by itself.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Automaton {
        Automaton(self.0.clone())
    }

    /// The units and weights of its network in an architecture, whether or not that is within the
    /// limits.
    #[wasm_bindgen(js_name = networkSize, unchecked_return_type = "NetworkSize")]
    pub fn network_size(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Architecture")] architecture: JsValue,
    ) -> Thrown<JsValue> {
        to_js(&self.0.network_size(named(&architecture)?.unwrap_or_default())?)
    }

    /// Reads a file: text, JFLAP, DOT, AT&T or a transition table.
    pub fn parse(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ParseOptions")] options: JsValue,
    ) -> Thrown<Automaton> {
        let text = text_of(&text, FILE_BYTES)?;
        Ok(Automaton(match Options::new(&options, &["start"])?.text("start")? {
            Some(start) => crate::Automaton::parse_starting_in(&text, &start)?,
            None => crate::Automaton::parse(&text)?,
        }))
    }

    /// A small automaton for a regular expression.
    #[wasm_bindgen(js_name = fromRegex)]
    pub fn from_regex(
        #[wasm_bindgen(unchecked_param_type = "string")] pattern: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "RegexOptions")] options: JsValue,
    ) -> Thrown<Automaton> {
        let options = Options::new(&options, &["plus", "alphabet"])?.for_regex()?;
        Ok(Automaton(crate::Automaton::from_regex(&text_of(&pattern, FILE_BYTES)?, options)?))
    }

    /// The indices of the start states.
    #[wasm_bindgen(getter, js_name = startStates)]
    pub fn start_states(&self) -> Vec<u32> {
        State::all(self.size()).filter(|&state| self.0.is_start(state)).map(u32::from).collect()
    }

    /// The indices of the accepting states.
    #[wasm_bindgen(getter, js_name = acceptingStates)]
    pub fn accepting_states(&self) -> Vec<u32> {
        State::all(self.size()).filter(|&state| self.0.is_accepting(state)).map(u32::from).collect()
    }

    /// For each state, the remark that it carries beside its name, as in JFLAP.
    #[wasm_bindgen(getter, js_name = stateLabels, unchecked_return_type = "(string | undefined)[]")]
    pub fn state_labels(&self) -> Array {
        State::all(self.size()).map(|state| JsValue::from(self.0.state_label(state))).collect()
    }

    /// Whether some path that reads the word ends in an accepting state.
    pub fn accepts(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Word")] word: JsValue,
    ) -> Thrown<bool> {
        Ok(self.0.accepts(&word_of(self.0.alphabet(), &word)?)?)
    }

    /// The smallest complete DFA of the same language.
    #[wasm_bindgen(js_name = minimalDfa)]
    pub fn minimal_dfa(&self) -> Thrown<Automaton> {
        Ok(Automaton(self.0.minimal_dfa()?))
    }

    /// The same language with no more states, without determinising.
    pub fn reduce(&self) -> Thrown<Automaton> {
        Ok(Automaton(self.0.reduce()?))
    }

    /// A shortest word that just one of the two accepts, or undefined if there is none.
    #[wasm_bindgen(unchecked_return_type = "string[] | undefined")]
    pub fn distinguish(&self, other: &Automaton) -> Thrown<Option<Array>> {
        Ok(self.0.distinguish(&other.0)?.map(|word| strings(&word)))
    }

    /// How two automata differ, or undefined if they agree on all words.
    #[wasm_bindgen(unchecked_return_type = "Difference | undefined")]
    pub fn compare(&self, other: &Automaton) -> Thrown<JsValue> {
        to_js(&self.0.compare(&other.0)?)
    }

    /// The diagram with no name or label cut short.
    /// @internal
    #[wasm_bindgen(js_name = unabridgedDiagram, unchecked_return_type = "Diagram")]
    pub fn unabridged_diagram(&self) -> Thrown<JsValue> {
        to_js(&self.0.unabridged_diagram()?)
    }

    /// The same automaton with its saved layout scaled up until no two states touch.
    /// @internal
    #[wasm_bindgen(js_name = withClearLayout)]
    pub fn with_clear_layout(&self) -> Automaton {
        Automaton(self.0.with_clear_layout())
    }

    /// The automaton as a file.
    pub fn export(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
    ) -> Thrown<String> {
        Ok(self.0.export(named(&format)?.unwrap_or(Format::Text))?)
    }

    /// The least gain that can be proved for this automaton, to four decimals.
    #[wasm_bindgen(js_name = smallestGain)]
    pub fn smallest_gain(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Sigmoid")] sigmoid: JsValue,
    ) -> Thrown<f64> {
        Ok(self.0.encode(None, sigmoid_of(&sigmoid)?)?.smallest_gain())
    }

    /// This automaton after one change.
    /// @internal
    pub fn edited(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Edit")] edit: JsValue,
    ) -> Thrown<Automaton> {
        Ok(Automaton(self.0.edited(&from_js(&edit, "edit")?)?))
    }

    /// The same states and language, without empty moves.
    #[wasm_bindgen(js_name = withoutEmptyMoves)]
    pub fn without_empty_moves(&self) -> Thrown<Automaton> {
        Ok(Automaton(self.0.without_empty_moves()?))
    }
}
