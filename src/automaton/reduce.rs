//! Fewer states for the same language, without determinising.

use super::{Automaton, Move, Nfa, State, bisimulation, simulation};
use crate::Result;
use fixedbitset::FixedBitSet;

/// Rounds after the first few gain almost nothing, and each costs as much as the first.
const MOST_ROUNDS: usize = 8;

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

    fn after(&self, reduction: Reduction) -> Automaton {
        if reduction.origins.is_empty() {
            let lone_state = Nfa::new(vec![State(0)], vec![false], Vec::new());
            return self
                .with_states(lone_state, &[self.nfa.start.first().copied().unwrap_or_default()]);
        }
        self.with_states(reduction.nfa, &reduction.origins)
    }
}

/// Reduces an NFA without empty moves. That of the empty language is left with no state.
pub(super) fn reduced(nfa: Nfa, symbols: usize) -> Reduction {
    let mut reduction = Reduction::of(nfa);
    for _ in 0..MOST_ROUNDS {
        let before = (reduction.nfa.len(), reduction.nfa.moves().len());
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

    fn apply(&mut self, image: &[Option<State>]) {
        self.nfa = self.nfa.mapped(image);
        let mut origins = vec![State(0); self.nfa.len()];
        for (new, &origin) in image.iter().zip(&self.origins).rev() {
            new.iter().for_each(|&new| origins[new] = origin);
        }
        self.origins = origins;
    }

    fn trim(&mut self) {
        self.apply(&useful_states(&self.nfa));
    }

    fn merge_forwards(&mut self, symbols: usize) {
        self.apply(&bisimulation::classes(&self.nfa));
        let Some(above) = simulation::simulators(&self.nfa, &self.nfa.reversed(), symbols) else {
            return;
        };
        let first_equal =
            |state: usize| above[state].ones().find(|&other| above[other][state]).map(State::new);
        let classes = bisimulation::numbered((0..self.nfa.len()).map(first_equal).collect());
        self.nfa = without_outdone_moves(&self.nfa, &above);
        self.apply(&classes);
        self.trim();
    }
}

/// The image that drops every state that is on no path from a start to an accepting state.
pub(crate) fn useful_states(nfa: &Nfa) -> Vec<Option<State>> {
    let (from_start, to_accepting) = (nfa.breadth_first().1, nfa.reversed().breadth_first().1);
    let useful =
        nfa.states().map(|state| from_start[state].and(to_accepting[state]).map(|_| state));
    bisimulation::numbered(useful.collect())
}

/// Drops each choice of state for which a strictly stronger choice exists.
fn without_outdone_moves(nfa: &Nfa, above: &[FixedBitSet]) -> Nfa {
    let outdone =
        |weak: State, strong: State| above[weak][strong.index()] && !above[strong][weak.index()];
    // Comparing all choices with each other is quadratic, so wide fans try only their first few.
    const RIVALS: usize = 64;
    let mut moves: Vec<Move> = Vec::new();
    for choices in nfa.moves().chunk_by(|a, b| (a.from, a.symbol) == (b.from, b.symbol)) {
        moves.extend(
            choices
                .iter()
                .filter(|m| !choices.iter().take(RIVALS).any(|rival| outdone(m.to, rival.to))),
        );
    }
    let start = nfa
        .start
        .iter()
        .copied()
        .filter(|&state| !nfa.start.iter().any(|&rival| outdone(state, rival)));
    Nfa::new(start.collect(), nfa.accepting.clone(), moves)
}
