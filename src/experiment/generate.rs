//! Random automata and expressions. A seed gives the same one on every machine.

use crate::automaton::Nfa;
use crate::random::Random;
use crate::{Alphabet, Automaton, Error, Move, Result, State, Symbol, limits};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
/// Of the inner nodes of an expression, the share that are unions. The others are concatenations.
const UNION_SHARE: f32 = 0.4;
/// Of all its nodes, the share that get a star.
const STAR_SHARE: f32 = 0.2;

/// What the generators take beside a size.
#[derive(Clone, Copy, Debug)]
pub struct RandomOptions {
    /// The alphabet is the first so many of the letters a to z.
    pub symbols: usize,
    /// Picks one of the possible results.
    pub seed: u64,
}

impl Default for RandomOptions {
    fn default() -> RandomOptions {
        RandomOptions { symbols: 2, seed: 1 }
    }
}

/// The mean number of moves that a random NFA draws for each state and symbol, unless told
/// otherwise. Near this the languages are hardest: with more, most NFAs accept nearly every word.
pub const DEFAULT_DENSITY: f64 = 1.25;

/// A complete DFA that starts in `q0`. Each move leads to any state with equal chance, and each
/// state accepts with chance ½. Some states may be out of reach.
pub fn random_dfa(states: usize, options: RandomOptions) -> Result<Automaton> {
    random_nfa(states, 1.0, options)
}

/// The same, but each state draws `density` moves on each symbol: with 1.25, one move, and a second
/// one time in four. A move that is drawn twice counts once.
pub fn random_nfa(states: usize, density: f64, options: RandomOptions) -> Result<Automaton> {
    let letters = letters(states, options)?;
    if !(density.is_finite() && density >= 0.0) {
        return Err(Error::invalid(format!(
            "The density must be a number from 0 up, not {density}."
        )));
    }
    limits::MOVES.check_wide((states as f64 * letters.len() as f64 * density.ceil()) as u64)?;
    let mut random = Random::new(options.seed);
    let accepting = (0..states).map(|_| random.below(2) == 1).collect();
    let mut moves = Vec::new();
    for from in State::all(states) {
        for symbol in Symbol::all(letters.len()) {
            let has_one_more = f64::from(random.unit()) < density.fract();
            let count = density as usize + usize::from(has_one_more);
            for _ in 0..count {
                moves.push(Move { from, symbol, to: State::new(random.below(states)) });
            }
        }
    }
    let alphabet = Alphabet::new(letters.iter().map(char::to_string).collect());
    Ok(Automaton::numbered(Nfa::new(vec![State(0)], accepting, moves), alphabet))
}

/// An expression with `size` letters. Each node of its tree splits its letters at a random place.
pub fn random_expression(size: usize, options: RandomOptions) -> Result<String> {
    let letters = letters(size, options)?;
    Ok(expression(size, &letters, &mut Random::new(options.seed)).text)
}

/// The alphabet, if the size and the number of symbols are allowed.
fn letters(size: usize, RandomOptions { symbols, .. }: RandomOptions) -> Result<Vec<char>> {
    if size == 0 {
        return Err(Error::invalid("The size must be at least 1."));
    }
    limits::STATES.check(size)?;
    if !(1..=LETTERS.len()).contains(&symbols) {
        return Err(Error::invalid(format!(
            "There can be 1 to {} symbols, not {symbols}.",
            LETTERS.len()
        )));
    }
    Ok(LETTERS.chars().take(symbols).collect())
}

/// How tightly the outermost operator of an expression binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Union,
    Concatenation,
    Atom,
}

struct Expression {
    text: String,
    binding: Binding,
}

impl Expression {
    /// Its text under an operator that binds so tightly, in brackets if it needs them.
    fn into_operand(self, needed: Binding) -> String {
        if self.binding < needed { format!("({})", self.text) } else { self.text }
    }
}

/// `size` is at least 1.
fn expression(size: usize, letters: &[char], random: &mut Random) -> Expression {
    let body = if size == 1 {
        let letter = letters[random.below(letters.len())];
        Expression { text: letter.to_string(), binding: Binding::Atom }
    } else {
        let left_size = 1 + random.below(size - 1);
        let (sign, binding) = if random.unit() < UNION_SHARE {
            ("|", Binding::Union)
        } else {
            ("", Binding::Concatenation)
        };
        let left = expression(left_size, letters, random).into_operand(binding);
        let right = expression(size - left_size, letters, random).into_operand(binding);
        Expression { text: format!("{left}{sign}{right}"), binding }
    };
    if random.unit() < STAR_SHARE {
        Expression { text: body.into_operand(Binding::Atom) + "*", binding: Binding::Atom }
    } else {
        body
    }
}
