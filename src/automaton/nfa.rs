//! The bare graph of an automaton, in which states and symbols are numbers.

use super::{EMPTY, Groups, State, Symbol};
use crate::sort::sort;
use crate::{Result, limits};

/// One transition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    /// The state that the move leaves.
    pub from: State,
    /// The symbol that it reads, or [`EMPTY`].
    pub symbol: Symbol,
    /// The state that it enters.
    pub to: State,
}

impl Move {
    /// Whether both leave the same state on the same symbol.
    pub(crate) fn is_alternative_to(&self, other: &Move) -> bool {
        self.from == other.from && self.symbol == other.symbol
    }
}

/// The states are `0..accepting.len()`, and the start states and moves name no others.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Nfa {
    /// Sorted, without repeats.
    pub start: Vec<State>,
    pub accepting: Vec<bool>,
    /// Grouped by source, sorted, without repeats.
    moves: Groups<Move>,
}

impl Nfa {
    /// Takes the start states and moves in any order, and with repeats.
    ///
    /// # Panics
    /// If a move leaves a state that `accepting` does not have.
    pub fn new(mut start: Vec<State>, accepting: Vec<bool>, moves: Vec<Move>) -> Nfa {
        sort(&mut start);
        start.dedup();
        let states = accepting.len();
        let mut moves = Groups::new(states, moves.iter().map(|m| (m.from, *m)));
        for state in State::all(states) {
            sort(moves.get_mut(state));
        }
        if moves.all().windows(2).any(|pair| pair[0] == pair[1]) {
            let distinct = moves.all().chunk_by(|a, b| a == b);
            moves = Groups::new(states, distinct.map(|same| (same[0].from, same[0])));
        }
        Nfa { start, accepting, moves }
    }

    /// The graph that starts in state 0, and whose state s leads on symbol a to
    /// `next[s × symbols + a]`. The states past the end of the table have no moves.
    pub fn of_table(next: &[State], symbols: usize, accepting: Vec<bool>) -> Nfa {
        let rows = State::zip(next.chunks(symbols.max(1)));
        let moves = rows.flat_map(|(from, row)| {
            Symbol::zip(row).map(move |(symbol, &to)| Move { from, symbol, to })
        });
        Nfa::new(vec![State(0)], accepting, moves.collect())
    }

    pub fn len(&self) -> usize {
        self.accepting.len()
    }

    pub fn states(&self) -> impl DoubleEndedIterator<Item = State> + Clone + use<> {
        State::all(self.len())
    }

    pub fn moves(&self) -> &[Move] {
        self.moves.all()
    }

    #[inline]
    pub fn moves_from(&self, state: State) -> &[Move] {
        self.moves.get(state)
    }

    /// The places of a state's moves among all moves.
    pub fn move_indices(&self, state: State) -> std::ops::Range<usize> {
        self.moves.range(state)
    }

    /// The place among all moves of one that leaves a state on a symbol.
    #[inline]
    pub fn move_index(&self, state: State, symbol: Symbol) -> Option<usize> {
        let place = self.moves_from(state).binary_search_by_key(&symbol, |m| m.symbol).ok()?;
        Some(self.moves.range(state).start + place)
    }

    #[inline]
    pub fn moves_on(&self, state: State, symbol: Symbol) -> impl Iterator<Item = &Move> {
        let moves = self.moves_from(state);
        let first = moves.partition_point(|m| m.symbol < symbol);
        moves[first..].iter().take_while(move |m| m.symbol == symbol)
    }

    pub fn accepts_any(&self, states: &[State]) -> bool {
        states.iter().any(|&state| self.accepting[state])
    }

    pub fn has_empty_moves(&self) -> bool {
        self.moves().iter().any(|m| m.symbol == EMPTY)
    }

    /// The first move that has an alternative: another from the same state on the same symbol.
    pub fn first_nondeterministic_move(&self) -> Option<&Move> {
        // Moves are sorted, so alternatives are neighbours.
        let pair = self.moves().windows(2).find(|pair| pair[0].is_alternative_to(&pair[1]))?;
        Some(&pair[0])
    }

    /// Whether no word has two paths. Moves may be missing.
    #[cfg(feature = "full")]
    pub fn is_deterministic(&self) -> bool {
        self.start.len() <= 1
            && !self.has_empty_moves()
            && self.first_nondeterministic_move().is_none()
    }

    /// The automaton of the mirrored language.
    pub fn reversed(&self) -> Nfa {
        let start = self.states().filter(|&state| self.accepting[state]).collect();
        let mut accepting = vec![false; self.len()];
        for &state in &self.start {
            accepting[state] = true;
        }
        let moves = self.moves().iter().map(|m| Move { from: m.to, to: m.from, ..*m });
        Nfa::new(start, accepting, moves.collect())
    }

    /// The states that a start state leads to, in breadth-first order, and each state's distance.
    pub fn breadth_first(&self) -> (Vec<State>, Vec<Option<u32>>) {
        let mut distance = vec![None; self.len()];
        let mut order = self.start.clone();
        for &state in &order {
            distance[state] = Some(0);
        }
        let mut next = 0;
        while let Some(&state) = order.get(next) {
            next += 1;
            for m in self.moves_from(state) {
                if distance[m.to].is_none() {
                    distance[m.to] = distance[state].map(|steps| steps + 1);
                    order.push(m.to);
                }
            }
        }
        (order, distance)
    }

    /// For each state, the fewest moves that lead to it from a start state, if any do.
    pub fn distances_from_start(&self) -> Vec<Option<u32>> {
        let (_, distances) = self.breadth_first();
        distances
    }

    /// For each state, the fewest moves that lead from it to an accepting state, if any do.
    pub fn distances_to_accepting(&self) -> Vec<Option<u32>> {
        self.reversed().distances_from_start()
    }

    /// The same language on the same states, without empty moves: each state takes over the
    /// moves and the acceptance of all that its empty moves lead to.
    pub fn without_empty_moves(&self) -> Result<Nfa> {
        self.close_over_empty_moves(self.states().collect())
    }

    /// The same, but only states that stay reachable get moves, which spares the work of
    /// closing states that exist only to pass empty moves along.
    pub fn reachable_without_empty_moves(&self) -> Result<Nfa> {
        self.close_over_empty_moves(self.start.clone())
    }

    /// Takes the ε-closure of each state in `pending`, and of each that their new moves enter.
    fn close_over_empty_moves(&self, mut pending: Vec<State>) -> Result<Nfa> {
        let mut queued = vec![false; self.len()];
        for &state in &pending {
            queued[state] = true;
        }
        // For each state, the last one whose closure it was in. So no marks need clearing.
        let mut closed_for = vec![None; self.len()];
        let mut accepting = self.accepting.clone();
        let mut moves = Vec::new();
        let mut stack = Vec::new();
        let mut work = 0;
        while let Some(from) = pending.pop() {
            closed_for[from] = Some(from);
            stack.push(from);
            while let Some(state) = stack.pop() {
                accepting[from] |= self.accepting[state];
                work += self.moves_from(state).len();
                for m in self.moves_from(state) {
                    if m.symbol != EMPTY {
                        moves.push(Move { from, ..*m });
                        if !queued[m.to] {
                            queued[m.to] = true;
                            pending.push(m.to);
                        }
                    } else if closed_for[m.to] != Some(from) {
                        closed_for[m.to] = Some(from);
                        stack.push(m.to);
                    }
                }
            }
            limits::MOVES.check(moves.len())?;
            limits::SET_WORK.check(work)?;
        }
        Ok(Nfa::new(self.start.clone(), accepting, moves))
    }

    /// Renames state `s` to `image[s]`, merging states of one image and dropping those of none.
    pub fn mapped(&self, image: &[Option<State>]) -> Nfa {
        let states = image.iter().flatten().max().map_or(0, |&last| last.index() + 1);
        let mut accepting = vec![false; states];
        for (new, &accepts) in image.iter().zip(&self.accepting) {
            if let Some(new) = *new {
                accepting[new] |= accepts;
            }
        }
        let start = self.start.iter().filter_map(|&state| image[state]).collect();
        let moves = self.moves().iter().filter_map(|m| {
            Some(Move { from: image[m.from]?, symbol: m.symbol, to: image[m.to]? })
        });
        Nfa::new(start, accepting, moves.collect())
    }

    /// The reachable part, numbered in breadth-first order.
    pub fn in_breadth_first_order(&self) -> Nfa {
        let mut image = vec![None; self.len()];
        let (order, _) = self.breadth_first();
        for (new, old) in State::zip(order) {
            image[old] = Some(new);
        }
        self.mapped(&image)
    }
}
