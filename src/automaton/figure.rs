//! What writers and diagrams need of an automaton or a machine.

use super::{Automaton, Form, Groups, State, Transducer};

/// An automaton, with the outputs of a Moore or Mealy machine if it is the graph of one.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub graph: &'a Automaton,
    /// If there is one, `graph` is its graph.
    pub transducer: Option<&'a Transducer>,
}

/// All moves from one state to another.
pub(crate) struct Arrow {
    pub from: State,
    pub to: State,
    /// Indices into the automaton's moves, in the order of their symbols.
    pub moves: Vec<usize>,
}

impl<'a> From<&'a Automaton> for Figure<'a> {
    fn from(graph: &'a Automaton) -> Figure<'a> {
        Figure { graph, transducer: None }
    }
}

impl<'a> From<&'a Transducer> for Figure<'a> {
    fn from(transducer: &'a Transducer) -> Figure<'a> {
        Figure { graph: &transducer.graph, transducer: Some(transducer) }
    }
}

impl<'a> Figure<'a> {
    pub fn state_output(&self, state: State) -> Option<&'a str> {
        self.transducer?.output(Form::Moore, state.index())
    }

    pub fn move_output(&self, index: usize) -> Option<&'a str> {
        self.transducer?.output(Form::Mealy, index)
    }

    /// A move's symbol, `None` for an empty move.
    pub fn symbol(&self, index: usize) -> Option<&'a str> {
        self.graph.symbol(&self.graph.moves()[index])
    }

    /// The arrows, sorted by source and then by target.
    pub fn arrows(&self) -> Vec<Arrow> {
        let moves = self.graph.moves();
        let states = self.graph.nfa.len();
        // A radix sort of the moves' indices: two stable passes, the minor key first.
        let targets = moves.iter().enumerate().map(|(index, m)| (m.to, index));
        let by_target = Groups::new(states, targets);
        let sources = by_target.all().iter().map(|&index| (moves[index].from, index));
        let by_both = Groups::new(states, sources);
        let ends = |index: &usize| (moves[*index].from, moves[*index].to);
        let arrow = |same: &[usize]| Arrow {
            from: moves[same[0]].from,
            to: moves[same[0]].to,
            moves: same.to_vec(),
        };
        by_both.all().chunk_by(|a, b| ends(a) == ends(b)).map(arrow).collect()
    }
}
