//! Which weights of the second-order network are H; all others are 0.

use crate::automaton::{Groups, Move, Nfa, State, Symbol};

/// The sets C_ik and D_k of the paper.
#[derive(Debug)]
pub(crate) struct Weights {
    pub states: usize,
    pub symbols: usize,
    /// By symbol: the moves, ordered by target and then by source.
    moves: Groups<Move>,
    /// By symbol: the states with a move into an accepting state.
    output: Groups<State>,
    pub chi: usize,
}

impl Weights {
    pub fn new(nfa: &Nfa, symbols: usize) -> Weights {
        let by_target = Groups::new(nfa.len(), nfa.moves().iter().map(|m| (m.to, *m)));
        let moves = Groups::new(symbols, by_target.all().iter().map(|m| (m.symbol, *m)));
        let choices = nfa.moves().chunk_by(Move::is_alternative_to);
        let into_accepting = choices.filter(|moves| moves.iter().any(|m| nfa.accepting[m.to]));
        let output =
            Groups::new(symbols, into_accepting.map(|moves| (moves[0].symbol, moves[0].from)));
        let mut weights = Weights { states: nfa.len(), symbols, moves, output, chi: 0 };
        weights.chi = weights.fan_ins().map(|(_, _, size)| size).max().unwrap_or(0);
        weights
    }

    pub fn moves(&self, symbol: Symbol) -> &[Move] {
        self.moves.get(symbol)
    }

    /// The moves on a symbol, in one slice for each state that they enter.
    pub fn rows(&self, symbol: Symbol) -> impl Iterator<Item = &[Move]> {
        self.moves(symbol).chunk_by(|a, b| a.to == b.to)
    }

    pub fn output_row(&self, symbol: Symbol) -> &[State] {
        self.output.get(symbol)
    }

    /// The non-zero weights of a symbol as `[unit, source]`, sorted, with the output unit last.
    pub fn entries(&self, symbol: Symbol) -> impl Iterator<Item = [u32; 2]> {
        let output = self.output_row(symbol).iter().map(|&source| [self.states as u32, source.0]);
        self.moves(symbol).iter().map(|m| [m.to.0, m.from.0]).chain(output)
    }

    /// `(symbol, unit, size)` of every set, the output's included.
    pub fn fan_ins(&self) -> impl Iterator<Item = (Symbol, u32, usize)> {
        Symbol::all(self.symbols).flat_map(move |symbol| {
            let output = (symbol, self.states as u32, self.output_row(symbol).len());
            self.rows(symbol).map(move |row| (symbol, row[0].to.0, row.len())).chain([output])
        })
    }
}
