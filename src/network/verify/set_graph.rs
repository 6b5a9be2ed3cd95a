//! The sets of states that words lead to, as far as a budget allows.

use super::{BUDGET, Network};
use crate::automaton::{Paths, Subsets};

/// Set 0 is the start. The first `expanded` sets have their successors.
pub(super) struct SetGraph {
    pub accepting: Vec<bool>,
    /// A shortest word to each set.
    pub paths: Paths,
    successors: Vec<u32>,
    symbols: usize,
    expanded: usize,
}

impl SetGraph {
    pub fn new(network: &Network) -> SetGraph {
        let (nfa, symbols) = (&network.automaton().nfa, network.weights().symbols);
        // A proof visits every set some tens of times, so more sets than this could not be used.
        let most = (BUDGET / 16 / (network.step_size() * symbols.max(1))).max(1);
        let mut subsets = Subsets::new(nfa, symbols);
        subsets.number(&nfa.start);
        let (mut successors, mut paths, mut expanded) = (Vec::new(), Paths::default(), 0);
        while expanded < subsets.len().min(most)
            && subsets.expand(expanded as u32, &mut successors).is_ok()
        {
            paths.extend_to_new(expanded as u32, &successors[expanded * symbols..]);
            expanded += 1;
        }
        let accepting = (0..subsets.len() as u32).map(|set| subsets.accepts(set)).collect();
        SetGraph { accepting, paths, successors, symbols, expanded }
    }

    pub fn len(&self) -> usize {
        self.accepting.len()
    }

    pub fn is_complete(&self) -> bool {
        self.expanded == self.len()
    }

    /// Each symbol with the set that it leads to; nothing for a set that was not expanded.
    pub fn successors(&self, set: usize) -> impl Iterator<Item = (u32, usize)> {
        let row = if set < self.expanded {
            &self.successors[set * self.symbols..][..self.symbols]
        } else {
            &[]
        };
        (0..).zip(row.iter().map(|&next| next as usize))
    }
}
