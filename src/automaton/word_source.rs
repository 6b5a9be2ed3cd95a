//! Random words for a complete machine.

use super::{State, Symbol, Transducer};
use crate::random::Random;

/// Long uniform words nearly all end in a sink if there is one, and
/// would then test nothing.
pub(crate) struct WordSource<'m> {
    machine: &'m Transducer,
    /// For each state, the symbols that lead to no sink.
    lively: Vec<Vec<Symbol>>,
}

impl<'m> WordSource<'m> {
    pub fn new(machine: &'m Transducer) -> WordSource<'m> {
        let symbols = || Symbol::all(machine.symbols());
        let is_sink = |state: State| {
            symbols().all(|symbol| {
                machine.follow(state, symbol) == (state, machine.follow(state, Symbol(0)).1)
            })
        };
        let lively =
            |state| symbols().filter(|&symbol| !is_sink(machine.follow(state, symbol).0)).collect();
        WordSource { machine, lively: State::all(machine.size()).map(lively).collect() }
    }

    pub fn random(&self, length: usize, avoid_sinks: bool, random: &mut Random) -> Vec<Symbol> {
        self.random_from(State(0), length, avoid_sinks, random)
    }

    /// Whether avoiding sinks makes a difference.
    pub fn has_sinks(&self) -> bool {
        self.lively.iter().any(|symbols| (1..self.machine.symbols()).contains(&symbols.len()))
    }

    pub fn random_from(
        &self,
        mut state: State,
        length: usize,
        avoid_sinks: bool,
        random: &mut Random,
    ) -> Vec<Symbol> {
        let next_symbol = |_| {
            let lively = if avoid_sinks { random.pick(&self.lively[state]).copied() } else { None };
            let symbol =
                lively.unwrap_or_else(|| Symbol::new(random.below(self.machine.symbols())));
            state = self.machine.follow(state, symbol).0;
            symbol
        };
        (0..length).map(next_symbol).collect()
    }
}
