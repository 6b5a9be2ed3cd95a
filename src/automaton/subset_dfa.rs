//! The subset construction to look at: whole, or only as far as some words lead.

use super::{Automaton, Move, Nfa, Paths, State, Subsets, Symbol};
use crate::{Result, limits};
use hashbrown::HashMap;
use std::fmt::Write;

/// Past this many characters, a set is named by its first members and its number.
const LONGEST_NAME: usize = 400;

/// A DFA whose states are sets of an NFA's states. They are the patterns of units that are on in
/// the NFA's network, so a state that only empty moves lead to is in none.
#[derive(Clone, Debug)]
pub struct SubsetDfa {
    /// Its states are named as sets, in the order in which they were met. Where all the NFA's
    /// states are named like `q3`, a set is written without the q, as `{1,3}`.
    pub automaton: Automaton,
    /// The members of each set.
    pub sets: Vec<Vec<State>>,
    /// A shortest word whose last symbol takes a move that is still missing, or `None` if the
    /// construction is complete. Reading these in turn gives the textbook's order.
    pub next_word: Option<Vec<Symbol>>,
}

impl Automaton {
    /// The whole subset construction.
    pub fn subset_dfa(&self) -> Result<SubsetDfa> {
        let nfa = self.without_empty_moves()?.nfa;
        let mut construction = Construction::new(&nfa, self.alphabet.len());
        let mut set = State(0);
        while set.index() < construction.sets.len() {
            for symbol in Symbol::all(self.alphabet.len()) {
                construction.follow(set, symbol)?;
            }
            set = State(set.0 + 1);
        }
        Ok(construction.finish(self))
    }

    /// The sets and moves that reading these words meets, however large the whole DFA is.
    pub fn subset_dfa_along(&self, words: &[Vec<Symbol>]) -> Result<SubsetDfa> {
        let nfa = self.without_empty_moves()?.nfa;
        let mut construction = Construction::new(&nfa, self.alphabet.len());
        for word in words {
            self.alphabet.check(word)?;
            let mut set = State(0);
            for &symbol in word {
                set = construction.follow(set, symbol)?;
            }
        }
        Ok(construction.finish(self))
    }
}

/// The part of the DFA that has been built. Set 0 holds the start states.
struct Construction<'a> {
    nfa: &'a Nfa,
    sets: Subsets<'a>,
    next: HashMap<(State, Symbol), State>,
    /// The sizes of the sets that `follow` has added, summed for the limit.
    members: usize,
    work: usize,
}

impl<'a> Construction<'a> {
    fn new(nfa: &'a Nfa, symbols: usize) -> Construction<'a> {
        let mut sets = Subsets::new(nfa, symbols);
        sets.number(&nfa.start);
        Construction { nfa, sets, next: HashMap::new(), members: 0, work: 0 }
    }

    /// The set that a symbol leads to, which is added if it is new.
    fn follow(&mut self, set: State, symbol: Symbol) -> Result<State> {
        if let Some(&known) = self.next.get(&(set, symbol)) {
            return Ok(known);
        }
        let mut targets = Vec::new();
        for &state in self.sets.members(set) {
            targets.extend(self.nfa.moves_on(state, symbol).map(|m| m.to));
        }
        self.work += self.sets.members(set).len() + targets.len();
        targets.sort_unstable();
        targets.dedup();
        let known = self.sets.len();
        let next = self.sets.number(&targets);
        if self.sets.len() > known {
            self.members += targets.len();
        }
        self.next.insert((set, symbol), next);
        limits::NAMED_SETS.check(self.sets.len())?;
        limits::NAMED_MEMBERS.check(self.members)?;
        limits::MOVES.check(self.next.len())?;
        limits::SET_WORK.check(self.work)?;
        Ok(next)
    }

    fn finish(self, original: &Automaton) -> SubsetDfa {
        let all = State::all(self.sets.len());
        let moves = self.next.iter().map(|(&(from, symbol), &to)| Move { from, symbol, to });
        let accepting = all.clone().map(|set| self.sets.accepts(set)).collect();
        let dfa = Nfa::new(vec![State(0)], accepting, moves.collect());
        let sets: Vec<Vec<State>> = all.map(|set| self.sets.members(set).to_vec()).collect();
        let next_word = first_unreadable_word(&dfa, original.alphabet.len());
        let names = set_names(&sets, &original.names);
        let numbered = Automaton::numbered(dfa, original.alphabet.clone());
        let automaton = Automaton { names, empty_sign: original.empty_sign, ..numbered };
        SubsetDfa { automaton, sets, next_word }
    }
}

/// The first word, in order of length, that a partial DFA cannot read to its end.
fn first_unreadable_word(dfa: &Nfa, symbols: usize) -> Option<Vec<Symbol>> {
    let ordered = dfa.in_breadth_first_order();
    let open = ordered.states().find(|&set| ordered.moves_from(set).len() < symbols)?;
    let mut word = Paths::to_states(&ordered).word(open);
    let missing =
        Symbol::all(symbols).find(|&symbol| ordered.move_index(open, symbol).is_none())?;
    word.push(missing);
    Some(word)
}

fn set_names(sets: &[Vec<State>], state_names: &[String]) -> Vec<String> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let are_numbered = state_names.iter().all(|name| name.strip_prefix('q').is_some_and(is_number));
    let member = |state: State| {
        let name = &state_names[state];
        if are_numbered {
            name[1..].to_owned()
        } else if name.contains([',', '"']) {
            // Otherwise the set of “a,b” would be named like the set of “a” and “b”.
            format!("{name:?}")
        } else {
            name.clone()
        }
    };
    let name = |(number, set): (usize, &Vec<State>)| {
        if set.is_empty() {
            return "∅".to_owned();
        }
        let mut members = String::new();
        for &state in set {
            let member = member(state);
            if members.len() + member.len() > LONGEST_NAME {
                let _ = write!(members, "…#{},", number + 1);
                break;
            }
            let _ = write!(members, "{member},");
        }
        members.pop();
        format!("{{{members}}}")
    };
    sets.iter().enumerate().map(name).collect()
}
