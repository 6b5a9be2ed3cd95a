//! What a program needs beside the weights. Values are texts, and lists are JSON.

use crate::network::Kind;
use crate::network::stock::{Cell, Stock};
use crate::{Activation, Error, Form, Network, Result};
use std::collections::BTreeMap;

const VERSION_KEY: &str = "neuromata_format";
const VERSION: u32 = 1;
pub(super) const EMPTY_WORD_CLASS: &str = "empty_word_class";

#[derive(Default)]
pub(super) struct Metadata(pub BTreeMap<String, String>);

pub(super) fn json<T: serde::Serialize + ?Sized>(list: &T) -> String {
    serde_json::to_string(list).unwrap_or_default()
}

impl Metadata {
    pub fn new(entries: impl IntoIterator<Item = (String, String)>) -> Result<Metadata> {
        let metadata = Metadata(entries.into_iter().collect());
        match metadata.get(VERSION_KEY).and_then(|version| version.parse::<u32>().ok()) {
            Some(version) if version > VERSION => Err(Error::unsupported(format!(
                "This was made by a newer Neuromata (format {version}; this one reads up to \
                 {VERSION}). Open it in the newer one."
            ))),
            _ => Ok(metadata),
        }
    }

    pub fn of(network: &Network) -> Metadata {
        let mut metadata = Metadata::default();
        metadata.set(VERSION_KEY, VERSION);
        metadata.set("architecture", network.architecture().name());
        metadata.set("alphabet", json(network.alphabet().symbols()));
        metadata.set("classes", json(network.output_alphabet().symbols()));
        let mut cursor = network.cursor();
        if cursor.answers_the_empty_word() {
            let answer = cursor.answer();
            metadata.set("empty_word_output", answer.output);
            if network.signature().form == Form::Mealy {
                metadata.set(EMPTY_WORD_CLASS, &network.output_alphabet().symbols()[answer.label]);
            }
        }
        match &network.kind {
            Kind::SecondOrder(network) => {
                let automaton = network.automaton();
                metadata.set("states", json(automaton.states()));
                let accepting = crate::State::zip(automaton.states())
                    .filter(|&(state, _)| automaton.is_accepting(state));
                metadata.set("accepting", json(&Vec::from_iter(accepting.map(|(_, name)| name))));
                metadata.set("sigmoid", network.sigmoid().name());
                metadata.set("gain", network.gain());
            }
            Kind::FirstOrder(network) => metadata.describe(&network.stock),
            Kind::Stock(stock) => metadata.describe(stock),
            Kind::Learned(_) | Kind::Softmax(_) => {}
        }
        metadata
    }

    fn describe(&mut self, Stock { weights, inputs, .. }: &Stock) {
        self.set("alphabet", json(&inputs.names));
        self.set("units", weights.layers[0].units());
        if let Cell::Elman(activation) = weights.layers[0].cell {
            self.set("activation", activation.name());
        }
        if weights.head.len() > 1 {
            self.set("head_activation", weights.head_activation.name());
        }
    }

    /// Whether Neuromata wrote the file, which then leaves nothing open.
    pub fn is_our_own(&self) -> bool {
        self.get(VERSION_KEY).is_some()
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        self.0.insert(key.to_owned(), value.to_string());
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Other tools use these keys too, so a value that is no list of texts counts as none.
    pub fn list(&self, key: &str) -> Option<Vec<String>> {
        serde_json::from_str(self.get(key)?).ok()
    }

    pub fn activation(&self, key: &str) -> Result<Option<Activation>> {
        self.get(key).map(|name| name.to_ascii_lowercase().parse()).transpose()
    }
}
