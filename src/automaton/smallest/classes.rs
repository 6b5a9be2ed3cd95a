//! Symbols that have the same moves, as those of `[a-z]` do, are searched as one.

use crate::automaton::{Groups, Move, Nfa, State, Symbol};
use hashbrown::HashMap;

pub(super) struct SymbolClasses {
    /// The symbols of each class. One that no move reads is in none.
    members: Vec<Vec<Symbol>>,
}

impl SymbolClasses {
    /// The classes of an NFA without empty moves, and the NFA that reads them.
    pub fn of(nfa: &Nfa, symbols: usize) -> (SymbolClasses, Nfa) {
        let arrows = Groups::new(symbols, nfa.moves().iter().map(|m| (m.symbol, (m.from, m.to))));
        let mut class_of: HashMap<&[(State, State)], Symbol> = HashMap::new();
        let mut members = Vec::new();
        let mut moves = Vec::new();
        for symbol in Symbol::all(symbols).filter(|&symbol| !arrows.get(symbol).is_empty()) {
            let class = *class_of.entry(arrows.get(symbol)).or_insert_with(|| {
                let class = Symbol::new(members.len());
                members.push(Vec::new());
                for &(from, to) in arrows.get(symbol) {
                    moves.push(Move { from, symbol: class, to });
                }
                class
            });
            members[class].push(symbol);
        }
        (SymbolClasses { members }, Nfa::new(nfa.start.clone(), nfa.accepting.clone(), moves))
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// An NFA that reads classes, as one that reads their symbols.
    pub fn expanded(&self, nfa: &Nfa) -> crate::Result<Nfa> {
        let count = nfa.moves().iter().map(|m| self.members[m.symbol].len() as u64).sum();
        crate::limits::MOVES.check_wide(count)?;
        let mut moves = Vec::new();
        for m in nfa.moves() {
            moves.extend(self.members[m.symbol].iter().map(|&symbol| Move { symbol, ..*m }));
        }
        Ok(Nfa::new(nfa.start.clone(), nfa.accepting.clone(), moves))
    }

    /// A word with a symbol from each of these classes.
    pub fn word(&self, classes: &[Symbol]) -> Vec<Symbol> {
        classes.iter().map(|&class| self.members[class][0]).collect()
    }
}
