//! The sets of states that words lead to, as far as the budget allows.

use super::BUDGET;
use crate::{Automaton, SecondOrder, State, Transducer};

/// A proof visits every set at least this often, so more sets than that allows are of no use.
const VISITS_PER_SET: usize = 16;

/// The subset construction, numbered breadth first. If it was cut short, the last sets have
/// neither moves nor members.
pub(super) struct StateSets {
    pub dfa: Transducer,
    members: Vec<Vec<State>>,
}

impl StateSets {
    pub fn of(network: &SecondOrder) -> Option<StateSets> {
        let Automaton { nfa, alphabet, .. } = network.automaton();
        let visit_cost = network.step_size() * alphabet.len().max(1);
        let most_sets = (BUDGET / VISITS_PER_SET / visit_cost).max(1);
        let mut members = Vec::new();
        let dfa = nfa.determinized(alphabet.len(), |set, states| {
            let has_room = set.index() < most_sets;
            if has_room {
                members.push(states.to_vec());
            }
            has_room
        });
        let dfa = Transducer::of_dfa(Automaton::numbered(dfa.ok()?, alphabet.clone()));
        members.resize(dfa.size(), Vec::new());
        Some(StateSets { dfa, members })
    }

    /// Whether the construction stopped before it gave this set its moves.
    #[cfg(feature = "full")]
    pub fn is_cut_off(&self, set: State) -> bool {
        self.dfa.row(set).count() < self.dfa.symbols()
    }

    /// Raises the units that are on in this set to 1. They feed only units that are on in turn,
    /// so no wrong acceptance depends on them, and states that differ only in them become equal.
    #[inline]
    pub fn saturate(&self, set: State, values: &mut [f64]) {
        for &state in &self.members[set] {
            values[state] = 1.0;
        }
    }
}
