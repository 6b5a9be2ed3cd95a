//! Words whose labels determine a machine: no other machine of at most as many states gives them
//! all.
//!
//! They are a characteristic sample in the sense of Gold. Each transition is taken after a shortest
//! word to its state, and then followed by the words that tell the state that it enters from every
//! other. Two states share the word that tells them apart, as in a harmonised state identifier.

use crate::{Form, Result, State, Symbol, Transducer, limits};
use std::collections::VecDeque;

/// For each state of a minimal machine, the words whose last outputs tell it from all others.
///
/// Classes of states that no word has parted yet are split one at a time, by a word that is as
/// short as the earlier splits allow. A state gets the word of each class that it has been in.
fn identifiers(machine: &Transducer) -> Result<Vec<Vec<Vec<Symbol>>>> {
    let mut identifiers = vec![Vec::new(); machine.size()];
    let mut symbols = 0;
    let mut classes = vec![Vec::from_iter(State::all(machine.size()))];
    let mut tests = VecDeque::from(first_tests(machine));
    while let Some(Test { word, outputs }) = tests.pop_front() {
        let count = classes.len();
        for mut class in std::mem::take(&mut classes) {
            class.sort_by_key(|&state| outputs[state]);
            let parts = Vec::from_iter(class.chunk_by(|&a, &b| outputs[a] == outputs[b]));
            if parts.len() > 1 {
                symbols += class.len() * word.len();
                limits::DETERMINING_SYMBOLS.check(symbols)?;
                for &state in &class {
                    identifiers[state].push(word.clone());
                }
            }
            classes.extend(parts.into_iter().map(<[State]>::to_vec));
        }
        // If a word parts two states, then a symbol and that word parts those that it takes there.
        if classes.len() > count {
            for symbol in Symbol::all(machine.symbols()) {
                let outputs = State::all(machine.size())
                    .map(|state| outputs[machine.follow(state, symbol).0]);
                tests.push_back(Test {
                    word: [&[symbol], &word[..]].concat(),
                    outputs: outputs.collect(),
                });
            }
        }
    }
    Ok(identifiers)
}

/// A word, with its last output from every state.
struct Test {
    word: Vec<Symbol>,
    outputs: Vec<Symbol>,
}

fn first_tests(machine: &Transducer) -> Vec<Test> {
    let of_symbol = |symbol| {
        let outputs = State::all(machine.size()).map(|state| machine.follow(state, symbol).1);
        Test { word: vec![symbol], outputs: outputs.collect() }
    };
    match machine.form() {
        Form::Moore => vec![Test { word: Vec::new(), outputs: machine.outputs.clone() }],
        Form::Mealy => Symbol::all(machine.symbols()).map(of_symbol).collect(),
    }
}

/// The words for a minimal complete machine that is numbered breadth first.
pub(crate) fn characteristic_words(machine: &Transducer) -> Result<Vec<Vec<Symbol>>> {
    let identifiers = identifiers(machine)?;
    let access = machine.access_words();
    let transitions = State::all(machine.size()).flat_map(|state| {
        let prefix = access.word(state);
        machine.row(state).map(move |(symbol, next, _)| ([&prefix[..], &[symbol]].concat(), next))
    });
    let mut words = Vec::new();
    let mut symbols = 0;
    for (prefix, state) in [(Vec::new(), State(0))].into_iter().chain(transitions) {
        for suffix in &identifiers[state] {
            symbols += prefix.len() + suffix.len();
            limits::DETERMINING_SYMBOLS.check(symbols)?;
            words.push([&prefix[..], suffix].concat());
        }
        words.push(prefix);
    }
    words.sort_unstable();
    words.dedup();
    Ok(words)
}
