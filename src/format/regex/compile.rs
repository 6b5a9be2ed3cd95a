//! From the tree of an expression to a small automaton.
//!
//! Each subexpression is wired between two given states, as in Ilie and Yu's follow automata,
//! so unions cost no states. Then empty moves go, and states with the same future merge.

use super::Expression;
use crate::automaton::{Nfa, bisimulation, check_name, useful_states};
use crate::sort::sort;
use crate::syntax::class::Class;
use crate::{Alphabet, Automaton, EMPTY, Move, Result, limits};
use crate::{State, Symbol};

pub(super) fn compile(expression: &Expression, alphabet: Option<&Alphabet>) -> Result<Automaton> {
    limits::EXPANSION.check_wide(size(expression, alphabet.map_or(0, Alphabet::len)))?;
    let mut wiring = Wiring { states: 2, moves: Vec::new(), alphabet };
    wiring.connect(expression, State(0), State(1));
    let alphabet = match alphabet {
        Some(given) => given.clone(),
        None => wiring.number_symbols()?,
    };
    let mut accepting = vec![false; wiring.states as usize];
    accepting[1] = true;
    let nfa = Nfa::new(vec![State(0)], accepting, wiring.moves).reachable_without_empty_moves()?;
    let mut useful = useful_states(&nfa);
    // The start state stays even if the language is empty.
    useful[0] = Some(State(0));
    let nfa = nfa.mapped(&useful);
    let nfa = nfa.mapped(&bisimulation::classes(&nfa)).in_breadth_first_order();
    limits::STATES.check(nfa.len())?;
    Ok(Automaton::numbered(nfa, alphabet))
}

/// The symbols and operators that wiring will visit, with an alphabet of this size.
fn size(expression: &Expression, symbols: usize) -> u64 {
    match expression {
        Expression::Anchor { .. } => 1,
        Expression::Class(class) if class.negated => symbols as u64 * class.parts().max(1) as u64,
        Expression::Class(class) => class.listed_count(),
        Expression::Sequence(parts) | Expression::Union(parts) => {
            parts.iter().map(|part| size(part, symbols)).fold(0, u64::saturating_add)
        }
        Expression::Repeat { body, least, most } => {
            let copies = most.unwrap_or(*least).max(1);
            size(body, symbols).saturating_mul(copies.into()).saturating_add(1)
        }
    }
    .max(1)
}

struct Wiring<'a> {
    states: u32,
    /// Without an alphabet, a move's symbol is a code point until `number_symbols`.
    moves: Vec<Move>,
    alphabet: Option<&'a Alphabet>,
}

impl Wiring<'_> {
    fn connect_class(&mut self, class: &Class, from: State, to: State) {
        let mut add = |symbol: Symbol| self.moves.push(Move { from, symbol, to });
        match self.alphabet {
            None => {
                for character in class.listed() {
                    add(Symbol(character.into()));
                }
            }
            Some(alphabet) if class.negated => {
                for (index, symbol) in Symbol::zip(alphabet.symbols()) {
                    if !class.lists(symbol) {
                        add(index);
                    }
                }
            }
            Some(alphabet) => {
                for symbol in class.listed().filter_map(|listed| alphabet.character_index(listed)) {
                    add(symbol);
                }
            }
        }
    }

    fn new_state(&mut self) -> State {
        self.states += 1;
        State(self.states - 1)
    }

    fn add_empty_move(&mut self, from: State, to: State) {
        self.moves.push(Move { from, symbol: EMPTY, to });
    }

    /// Makes the paths from `from` to `to` spell the expression. No move enters `from` or leaves
    /// `to`, which is what lets choices share both.
    fn connect(&mut self, expression: &Expression, from: State, to: State) {
        match expression {
            Expression::Class(class) => self.connect_class(class, from, to),
            Expression::Anchor { .. } => self.add_empty_move(from, to),
            Expression::Union(choices) => {
                for choice in choices {
                    self.connect(choice, from, to);
                }
            }
            Expression::Sequence(parts) => match parts.split_last() {
                None => self.add_empty_move(from, to),
                Some((last, others)) => {
                    let from = others.iter().fold(from, |state, part| self.append(part, state));
                    self.connect(last, from, to);
                }
            },
            Expression::Repeat { body, least, most } => self.repeat(body, *least, *most, from, to),
        }
    }

    fn append(&mut self, expression: &Expression, from: State) -> State {
        let to = self.new_state();
        self.connect(expression, from, to);
        to
    }

    /// Wires a copy of the body for each count. Without a `most`, the last copy is a loop.
    fn repeat(
        &mut self,
        body: &Expression,
        least: u32,
        most: Option<u32>,
        mut state: State,
        to: State,
    ) {
        for copy in 0..most.unwrap_or(least.saturating_sub(1)) {
            if copy >= least {
                self.add_empty_move(state, to);
            }
            state = self.append(body, state);
        }
        if most.is_none() {
            let entry = self.new_state();
            self.add_empty_move(state, entry);
            state = if least == 0 { entry } else { self.new_state() };
            self.connect(body, entry, state);
            self.add_empty_move(state, entry);
        }
        self.add_empty_move(state, to);
    }

    fn number_symbols(&mut self) -> Result<Alphabet> {
        let mut code_points: Vec<Symbol> =
            self.moves.iter().map(|m| m.symbol).filter(|&symbol| symbol != EMPTY).collect();
        sort(&mut code_points);
        code_points.dedup();
        limits::SYMBOLS.check(code_points.len())?;
        for m in &mut self.moves {
            m.symbol = code_points.binary_search(&m.symbol).map_or(EMPTY, Symbol::new);
        }
        let symbols: Vec<String> = code_points
            .into_iter()
            .map(u32::from)
            .filter_map(char::from_u32)
            .map(String::from)
            .collect();
        for symbol in &symbols {
            check_name(symbol)?;
        }
        Ok(Alphabet::new(symbols))
    }
}
