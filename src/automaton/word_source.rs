//! Random words for a complete machine.

use super::{State, Symbol, Transducer};
use crate::random::Random;

/// Draws words that can keep out of sinks: states that are never left and give only one output.
/// Long uniform words nearly all end in a sink if there is one, and would then test nothing.
pub(crate) struct WordSource<'m> {
    machine: &'m Transducer,
    /// For each state, the symbols that lead to no sink.
    live_symbols: Vec<Vec<Symbol>>,
}

impl<'m> WordSource<'m> {
    pub fn new(machine: &'m Transducer) -> WordSource<'m> {
        let symbols = || Symbol::all(machine.symbols());
        let is_sink = |state: State| {
            symbols().all(|symbol| {
                let (next, output) = machine.follow(state, symbol);
                let (_, first_output) = machine.follow(state, Symbol(0));
                next == state && output == first_output
            })
        };
        let live_symbols_of = |state| {
            let is_live = |&symbol: &Symbol| {
                let (next, _) = machine.follow(state, symbol);
                !is_sink(next)
            };
            symbols().filter(is_live).collect()
        };
        let live_symbols = State::all(machine.size()).map(live_symbols_of).collect();
        WordSource { machine, live_symbols }
    }

    pub fn random(&self, length: usize, avoid_sinks: bool, random: &mut Random) -> Vec<Symbol> {
        self.random_from(State(0), length, avoid_sinks, random)
    }

    /// Whether avoiding sinks makes a difference.
    pub fn has_sinks(&self) -> bool {
        self.live_symbols.iter().any(|symbols| (1..self.machine.symbols()).contains(&symbols.len()))
    }

    /// A word to be read from `state`. Where every symbol leads to a sink, any is taken.
    /// The machine must have a symbol, unless `length` is 0.
    pub fn random_from(
        &self,
        mut state: State,
        length: usize,
        avoid_sinks: bool,
        random: &mut Random,
    ) -> Vec<Symbol> {
        let mut word = Vec::with_capacity(length);
        for _ in 0..length {
            let live = &self.live_symbols[state];
            let symbol = if avoid_sinks && !live.is_empty() {
                live[random.below(live.len())]
            } else {
                Symbol::new(random.below(self.machine.symbols()))
            };
            word.push(symbol);
            (state, _) = self.machine.follow(state, symbol);
        }
        word
    }
}
