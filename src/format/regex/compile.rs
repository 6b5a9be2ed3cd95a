//! From the tree of an expression to a small automaton.
//!
//! Each subexpression is wired between two given states, as in Ilie and Yu's follow automata,
//! so unions cost no states. Then empty moves go, and states with the same future merge.

use super::Expression;
use crate::automaton::{Nfa, bisimulation, check_name, useful_states};
use crate::{Alphabet, Automaton, EMPTY, Move, Result, limits};

pub(super) fn compile(expression: &Expression) -> Result<Automaton> {
    limits::EXPANSION.check_wide(size(expression))?;
    let mut wiring = Wiring { states: 2, moves: Vec::new() };
    wiring.connect(expression, 0, 1);
    let alphabet = wiring.number_symbols()?;
    let mut accepting = vec![false; wiring.states as usize];
    accepting[1] = true;
    let nfa = Nfa::new(vec![0], accepting, wiring.moves).reachable_without_empty_moves()?;
    let mut useful = useful_states(&nfa);
    // The start state stays even if the language is empty.
    useful[0] = Some(0);
    let nfa = nfa.mapped(&useful);
    let nfa = nfa.mapped(&bisimulation::classes(&nfa)).in_reading_order();
    limits::STATES.check(nfa.len())?;
    Ok(Automaton::numbered(nfa, alphabet))
}

/// The symbols and operators that wiring will visit.
fn size(expression: &Expression) -> u64 {
    let sum = |sizes: &mut dyn Iterator<Item = u64>| sizes.fold(0, u64::saturating_add).max(1);
    match expression {
        Expression::Class(spans) => {
            sum(&mut spans.iter().map(|span| *span.end() as u64 - *span.start() as u64 + 1))
        }
        Expression::Sequence(parts) | Expression::Union(parts) => sum(&mut parts.iter().map(size)),
        Expression::Repeat { body, least, most } => {
            size(body).saturating_mul(most.unwrap_or(*least).max(1).into()).saturating_add(1)
        }
    }
}

struct Wiring {
    states: u32,
    /// Until `number_symbols`, a move's symbol is a code point.
    moves: Vec<Move>,
}

impl Wiring {
    fn new_state(&mut self) -> u32 {
        self.states += 1;
        self.states - 1
    }

    fn skip(&mut self, from: u32, to: u32) {
        self.moves.push(Move { from, symbol: EMPTY, to });
    }

    /// Makes the paths from `from` to `to` spell the expression. No move enters `from` or leaves
    /// `to`, which is what lets choices share both.
    fn connect(&mut self, expression: &Expression, from: u32, to: u32) {
        match expression {
            Expression::Class(spans) => {
                self.moves.extend(spans.iter().cloned().flatten().map(|character| Move {
                    from,
                    symbol: character as u32,
                    to,
                }));
            }
            Expression::Union(choices) => {
                choices.iter().for_each(|choice| self.connect(choice, from, to))
            }
            Expression::Sequence(parts) => match parts.split_last() {
                None => self.skip(from, to),
                Some((last, others)) => {
                    let from = others.iter().fold(from, |state, part| self.append(part, state));
                    self.connect(last, from, to);
                }
            },
            Expression::Repeat { body, least, most } => self.repeat(body, *least, *most, from, to),
        }
    }

    fn append(&mut self, expression: &Expression, from: u32) -> u32 {
        let to = self.new_state();
        self.connect(expression, from, to);
        to
    }

    fn repeat(
        &mut self,
        body: &Expression,
        least: u32,
        most: Option<u32>,
        mut state: u32,
        to: u32,
    ) {
        for copy in 0..most.unwrap_or(least.saturating_sub(1)) {
            if copy >= least {
                self.skip(state, to);
            }
            state = self.append(body, state);
        }
        if most.is_none() {
            let entry = self.new_state();
            self.skip(state, entry);
            state = if least == 0 { entry } else { self.new_state() };
            self.connect(body, entry, state);
            self.skip(state, entry);
        }
        self.skip(state, to);
    }

    fn number_symbols(&mut self) -> Result<Alphabet> {
        let mut code_points: Vec<u32> =
            self.moves.iter().map(|m| m.symbol).filter(|&symbol| symbol != EMPTY).collect();
        code_points.sort_unstable();
        code_points.dedup();
        limits::SYMBOLS.check(code_points.len())?;
        for m in &mut self.moves {
            m.symbol = code_points.binary_search(&m.symbol).map_or(EMPTY, |index| index as u32);
        }
        let symbols: Vec<String> =
            code_points.into_iter().filter_map(char::from_u32).map(String::from).collect();
        symbols.iter().try_for_each(|symbol| check_name(symbol))?;
        Ok(Alphabet::new(symbols))
    }
}
