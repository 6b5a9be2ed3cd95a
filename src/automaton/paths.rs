//! The words of a search tree, stored as links to their prefixes.

use super::{Nfa, Symbol};

/// Node 0 is the empty word; every other node is an earlier one plus a symbol.
#[derive(Default)]
pub(crate) struct Paths {
    /// Entry i has the parent and the last symbol of node i + 1.
    links: Vec<(u32, Symbol)>,
}

impl Paths {
    pub fn len(&self) -> u32 {
        self.links.len() as u32 + 1
    }

    /// Adds the word of `node` with one more symbol, and returns its node.
    pub fn extend(&mut self, node: u32, symbol: Symbol) -> u32 {
        self.links.push((node, symbol));
        self.links.len() as u32
    }

    /// A shortest word to each state of a DFA whose states are numbered breadth first.
    pub fn to_states(dfa: &Nfa) -> Paths {
        let mut paths = Paths::default();
        for m in dfa.moves() {
            if m.to.0 == paths.len() {
                paths.extend(m.from.0, m.symbol);
            }
        }
        paths
    }

    /// The word of a node.
    ///
    /// # Panics
    /// If there is no such node.
    pub fn word(&self, node: impl Into<u32>) -> Vec<Symbol> {
        let mut node = node.into();
        let mut word = Vec::new();
        while node > 0 {
            let (parent, symbol) = self.links[node as usize - 1];
            word.push(symbol);
            node = parent;
        }
        word.reverse();
        word
    }
}
