//! Fewer states for the same language, without determinising.

use super::{Automaton, Move, Nfa, State, bisimulation, simulation};
use crate::Result;
use fixedbitset::FixedBitSet;

/// Rounds after the first few gain almost nothing, and each costs as much as the first.
const MOST_ROUNDS: usize = 8;
/// Comparing all alternative moves with each other is quadratic, so each is compared with only
/// this many.
const MOST_RIVALS: usize = 64;

impl Automaton {
    /// An automaton of the same language with no more states: useless states go, and states that
    /// simulate each other, forwards or backwards, merge. A merged state keeps the name and
    /// position of its first member.
    pub fn reduce(&self) -> Result<Automaton> {
        let nfa = self.nfa.reachable_without_empty_moves()?;
        Ok(self.after(reduced(nfa, self.alphabet.len())))
    }

    /// The quick part of [`reduce`](Automaton::reduce), which makes a DFA minimal.
    #[cfg(feature = "full")]
    pub(crate) fn without_bisimilar_states(&self) -> Result<Automaton> {
        let mut reduction = Reduction::of(self.nfa.reachable_without_empty_moves()?);
        reduction.apply(&bisimulation::classes(&reduction.nfa));
        Ok(self.after(reduction))
    }

    /// The automaton that a reduction of this one leaves. The empty language keeps one state.
    fn after(&self, reduction: Reduction) -> Automaton {
        if reduction.origins.is_empty() {
            let lone_state = Nfa::new(vec![State(0)], vec![false], Vec::new());
            let origin = self.nfa.start.first().copied().unwrap_or_default();
            return self.with_states(lone_state, &[origin]);
        }
        self.with_states(reduction.nfa, &reduction.origins)
    }
}

/// Reduces an NFA without empty moves. That of the empty language is left with no state.
pub(super) fn reduced(nfa: Nfa, symbols: usize) -> Reduction {
    let mut reduction = Reduction::of(nfa);
    for _ in 0..MOST_ROUNDS {
        let before = (reduction.nfa.len(), reduction.nfa.moves().len());
        // Merging the reversed automaton merges backwards, and the second reversal restores it.
        for _direction in 0..2 {
            reduction.merge_forwards(symbols);
            reduction.nfa = reduction.nfa.reversed();
        }
        if (reduction.nfa.len(), reduction.nfa.moves().len()) == before {
            break;
        }
    }
    reduction
}

/// An NFA on its way to fewer states. It has no empty moves and no useless states.
pub(super) struct Reduction {
    pub nfa: Nfa,
    /// For each state, the first of the original states that it stands for.
    origins: Vec<State>,
}

impl Reduction {
    fn of(nfa: Nfa) -> Reduction {
        let mut reduction = Reduction { origins: nfa.states().collect(), nfa };
        reduction.trim();
        reduction
    }

    /// Merges and drops states as [`Nfa::mapped`] does.
    fn apply(&mut self, image: &[Option<State>]) {
        self.nfa = self.nfa.mapped(image);
        let mut origins = vec![State(0); self.nfa.len()];
        // Backwards, so that the first member of a class is written last.
        for (new, &origin) in image.iter().zip(&self.origins).rev() {
            if let Some(new) = *new {
                origins[new] = origin;
            }
        }
        self.origins = origins;
    }

    fn trim(&mut self) {
        self.apply(&useful_states(&self.nfa));
    }

    /// Merges bisimilar states, which is cheap, and then states that simulate each other.
    fn merge_forwards(&mut self, symbols: usize) {
        self.apply(&bisimulation::classes(&self.nfa));
        let Some(simulators) = simulation::simulators(&self.nfa, &self.nfa.reversed(), symbols)
        else {
            return;
        };
        let first_equivalent = |state: usize| {
            simulators[state].ones().find(|&other| simulators[other][state]).map(State::new)
        };
        let classes = bisimulation::numbered((0..self.nfa.len()).map(first_equivalent).collect());
        self.nfa = without_dominated_moves(&self.nfa, &simulators);
        self.apply(&classes);
        self.trim();
    }
}

/// The image that drops every state that is on no path from a start to an accepting state.
pub(crate) fn useful_states(nfa: &Nfa) -> Vec<Option<State>> {
    let from_start = nfa.distances_from_start();
    let to_accepting = nfa.distances_to_accepting();
    let is_useful = |state: State| from_start[state].is_some() && to_accepting[state].is_some();
    let useful = nfa.states().map(|state| is_useful(state).then_some(state));
    bisimulation::numbered(useful.collect())
}

/// Drops each move whose target is strictly simulated by that of an alternative move, and each
/// start state that is strictly simulated by another.
fn without_dominated_moves(nfa: &Nfa, simulators: &[FixedBitSet]) -> Nfa {
    let dominates = |strong: State, weak: State| {
        simulators[weak][strong.index()] && !simulators[strong][weak.index()]
    };
    let mut moves: Vec<Move> = Vec::new();
    for alternatives in nfa.moves().chunk_by(Move::is_alternative_to) {
        for m in alternatives {
            if !alternatives.iter().take(MOST_RIVALS).any(|rival| dominates(rival.to, m.to)) {
                moves.push(*m);
            }
        }
    }
    let is_dominated = |state: State| nfa.start.iter().any(|&rival| dominates(rival, state));
    let start = nfa.start.iter().copied().filter(|&state| !is_dominated(state));
    Nfa::new(start.collect(), nfa.accepting.clone(), moves)
}
