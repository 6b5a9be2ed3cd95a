//! Draws a word label, such as JFLAP allows, on its one arrow. The automaton reads it through a
//! chain of inner states, which the diagram only marks along the arrow.

use super::geometry::Curve;
use super::{Diagram, DrawnState, Names};
use crate::automaton::{Figure, INNER_STATE_MARK};
use crate::syntax::tokens::written_label;
use crate::{Automaton, Builder, EMPTY, Result, State, Symbol};

/// An inner state is a dot, small enough not to be taken for a state with a name.
const INNER_RADIUS: f64 = 6.0;

/// A path that reads one word from one drawn state to another.
struct Chain {
    from: State,
    to: State,
    word: Vec<Symbol>,
    /// The state after each symbol but the last.
    inner: Vec<State>,
}

/// An automaton with each chain made into one move.
pub(super) struct Contracted {
    pub graph: Automaton,
    /// For each state of `graph`, its number in the whole automaton. They are in rising order.
    pub origins: Vec<State>,
    chains: Vec<Chain>,
}

/// Which states could lie inside a word. One that was given a place is drawn like any other.
fn inner_states(automaton: &Automaton) -> Vec<bool> {
    let mut entries = vec![0; automaton.names.len()];
    for m in automaton.moves() {
        // An empty move spells nothing, so it counts as too many.
        entries[m.to] += if m.symbol == EMPTY { 2 } else { 1 };
    }
    let is_inner = |state: State| {
        let number = automaton.names[state].rsplit_once(INNER_STATE_MARK);
        number.is_some_and(|(_, number)| number.parse::<u32>().is_ok())
            && automaton.positions[state].is_none()
            && !(automaton.is_start(state) || automaton.is_accepting(state))
            && entries[state] == 1
            && matches!(automaton.nfa.moves_from(state), [only] if only.symbol != EMPTY)
    };
    automaton.nfa.states().map(is_inner).collect()
}

fn chains(automaton: &Automaton) -> Vec<Chain> {
    let is_inner = inner_states(automaton);
    let moves = automaton.moves().iter();
    let firsts = moves.filter(|m| !is_inner[m.from] && is_inner[m.to]);
    let mut chains = Vec::new();
    for first in firsts {
        let mut chain =
            Chain { from: first.from, to: first.to, word: vec![first.symbol], inner: Vec::new() };
        // An inner state has one way in, so this cannot run in a circle.
        while is_inner[chain.to] {
            let next = automaton.nfa.moves_from(chain.to)[0];
            chain.inner.push(chain.to);
            chain.word.push(next.symbol);
            chain.to = next.to;
        }
        chains.push(chain);
    }
    chains
}

impl Contracted {
    /// `None` if there is no word to contract, or one that is too long to be a label.
    pub fn of(automaton: &Automaton) -> Option<Contracted> {
        let chains = chains(automaton);
        if chains.is_empty() { None } else { Contracted::build(automaton, chains).ok() }
    }

    fn build(whole: &Automaton, chains: Vec<Chain>) -> Result<Contracted> {
        let mut is_drawn = vec![true; whole.names.len()];
        for &state in chains.iter().flat_map(|chain| &chain.inner) {
            is_drawn[state] = false;
        }
        let origins: Vec<State> = whole.nfa.states().filter(|&s| is_drawn[s]).collect();
        let number = |state: State| State::new(origins.partition_point(|&origin| origin < state));
        let mut builder = Builder::default();
        for &origin in &origins {
            let state = builder.state(&whole.names[origin])?;
            if whole.is_start(origin) {
                builder.set_start(state)?;
            }
            if whole.is_accepting(origin) {
                builder.set_accepting(state)?;
            }
        }
        for m in whole.moves() {
            if is_drawn[m.from] && is_drawn[m.to] {
                builder.add_move(number(m.from), whole.symbol(m), number(m.to))?;
            }
        }
        for Chain { from, to, word, .. } in &chains {
            let label = whole.alphabet.names(word).concat();
            builder.add_move(number(*from), Some(&label), number(*to))?;
        }
        let contracted = builder.build();
        let graph = whole.with_states(contracted.nfa, &origins);
        Ok(Contracted {
            graph: Automaton { alphabet: contracted.alphabet, ..graph },
            origins,
            chains,
        })
    }

    /// The diagram of the contracted automaton, with the numbers of the whole one.
    pub fn diagram(&self, whole: &Automaton, names: Names) -> Result<Diagram> {
        let Diagram { states, mut arrows, bounds } = Diagram::of((&self.graph).into(), names)?;
        let mut placed: Vec<Option<DrawnState>> = vec![None; whole.names.len()];
        for (state, &origin) in states.into_iter().zip(&self.origins) {
            placed[origin] = Some(state);
        }
        let figure = Figure::from(whole);
        let direct_arrows = figure.arrows();
        for arrow in &mut arrows {
            let ends = (self.origins[arrow.from], self.origins[arrow.to]);
            let direct = direct_arrows.iter().find(|direct| (direct.from, direct.to) == ends);
            let moves = direct.map_or(&[][..], |direct| &direct.moves);
            (arrow.from, arrow.to) = ends;
            arrow.symbols = moves.iter().map(|&index| whole.moves()[index].symbol).collect();
            arrow.label = direct.map(|direct| written_label(figure, direct)).unwrap_or_default();
            let curve = Curve::new(arrow.curve);
            for chain in self.chains.iter().filter(|chain| (chain.from, chain.to) == ends) {
                arrow.inner_states.extend(&chain.inner);
                for (index, &state) in chain.inner.iter().enumerate() {
                    let share_read = (index + 1) as f64 / chain.word.len() as f64;
                    placed[state] = Some(DrawnState {
                        name: whole.names[state].clone(),
                        center: curve.at(share_read),
                        half_width: INNER_RADIUS,
                        half_height: INNER_RADIUS,
                        is_inner: true,
                        ..DrawnState::default()
                    });
                }
            }
        }
        Ok(Diagram { states: placed.into_iter().flatten().collect(), arrows, bounds })
    }
}
