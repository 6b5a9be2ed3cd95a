//! The minimum consistent DFA problem: whether any DFA of a given size gives all the labels of some
//! examples.

use crate::Symbol;
use crate::automaton::Node;
use crate::learn::Samples;

/// The prefixes that the search may visit: about a millisecond's work.
const BUDGET: usize = 200_000;

/// `false` only if no DFA of at most so many states fits. A search that is too long gives `true`.
pub(super) fn may_fit_in(samples: &Samples, most_states: usize) -> bool {
    if most_states == 0 {
        return false;
    }
    let nodes = &samples.tree.nodes;
    let symbols = samples.alphabet().len();
    // Short words first, as they decide the most.
    let mut order = Vec::from_iter(1..nodes.len());
    order.sort_by_key(|&node| nodes[node].depth);
    let mut labels = vec![None; most_states];
    labels[0] = nodes[0].label;
    let mut search = Search {
        nodes,
        order,
        symbols,
        most_states,
        states: vec![0; nodes.len()],
        transitions: vec![None; most_states * symbols],
        work: 0,
    };
    search.fits_from(0, 1, labels)
}

/// Backtracking over the target of each transition, in the order in which the examples need them.
struct Search<'s> {
    nodes: &'s [Node],
    /// All nodes but the root, each after its parent.
    order: Vec<usize>,
    symbols: usize,
    most_states: usize,
    /// The state that each prefix leads to.
    states: Vec<usize>,
    /// The targets chosen so far, by state and then by symbol.
    transitions: Vec<Option<usize>>,
    work: usize,
}

impl Search<'_> {
    /// Places the prefixes from `first` on, with `used` states and these labels of theirs so far.
    fn fits_from(&mut self, first: usize, used: usize, mut labels: Vec<Option<Symbol>>) -> bool {
        for position in first..self.order.len() {
            self.work += 1;
            if self.work > BUDGET {
                return true;
            }
            let index = self.order[position];
            let node = self.nodes[index];
            let transition = self.states[node.parent as usize] * self.symbols + node.symbol.index();
            let Some(state) = self.transitions[transition] else {
                // The unused states are all alike, so only one of them is tried.
                for state in 0..self.most_states.min(used + 1) {
                    self.transitions[transition] = Some(state);
                    if self.fits_from(position, used.max(state + 1), labels.clone()) {
                        return true;
                    }
                }
                self.transitions[transition] = None;
                return false;
            };
            self.states[index] = state;
            if let Some(label) = node.label
                && *labels[state].get_or_insert(label) != label
            {
                return false;
            }
        }
        true
    }
}
