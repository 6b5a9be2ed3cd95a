//! The bare graph of an automaton, in which states and symbols are numbers.

use super::Groups;
use crate::{Result, limits};

/// The symbol of an empty move. It sorts after every real symbol.
pub const EMPTY: u32 = u32::MAX;

/// One transition. States and symbols are indices into the automaton's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    /// The state that the move leaves.
    pub from: u32,
    /// The symbol that it reads, or [`EMPTY`].
    pub symbol: u32,
    /// The state that it enters.
    pub to: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Nfa {
    /// Sorted, without repeats.
    pub start: Vec<u32>,
    pub accepting: Vec<bool>,
    /// Grouped by source, sorted, without repeats.
    moves: Groups<Move>,
}

impl Nfa {
    pub fn new(mut start: Vec<u32>, accepting: Vec<bool>, moves: Vec<Move>) -> Nfa {
        start.sort_unstable();
        start.dedup();
        let states = accepting.len();
        let mut moves = Groups::new(states, moves.iter().map(|m| (m.from, *m)));
        (0..states as u32).for_each(|state| moves.get_mut(state).sort_unstable());
        if moves.all().windows(2).any(|pair| pair[0] == pair[1]) {
            let distinct = moves.all().chunk_by(|a, b| a == b);
            moves = Groups::new(states, distinct.map(|same| (same[0].from, same[0])));
        }
        Nfa { start, accepting, moves }
    }

    pub fn len(&self) -> usize {
        self.accepting.len()
    }

    pub fn states(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    pub fn moves(&self) -> &[Move] {
        self.moves.all()
    }

    #[inline]
    pub fn moves_from(&self, state: u32) -> &[Move] {
        self.moves.get(state)
    }

    #[inline]
    pub fn moves_on(&self, state: u32, symbol: u32) -> impl Iterator<Item = &Move> {
        let moves = self.moves_from(state);
        let first = moves.partition_point(|m| m.symbol < symbol);
        moves[first..].iter().take_while(move |m| m.symbol == symbol)
    }

    pub fn accepts_any(&self, states: &[u32]) -> bool {
        states.iter().any(|&state| self.accepting[state as usize])
    }

    pub fn has_empty_moves(&self) -> bool {
        self.moves().iter().any(|m| m.symbol == EMPTY)
    }

    /// The automaton of the mirrored language.
    pub fn reversed(&self) -> Nfa {
        let start = self.states().filter(|&state| self.accepting[state as usize]).collect();
        let mut accepting = vec![false; self.len()];
        self.start.iter().for_each(|&state| accepting[state as usize] = true);
        let moves = self.moves().iter().map(|m| Move { from: m.to, to: m.from, ..*m });
        Nfa::new(start, accepting, moves.collect())
    }

    /// The states that a start state leads to, in breadth-first order, and each state's distance.
    pub fn breadth_first(&self) -> (Vec<u32>, Vec<Option<u32>>) {
        let mut distance = vec![None; self.len()];
        let mut order = self.start.clone();
        order.iter().for_each(|&state| distance[state as usize] = Some(0));
        let mut next = 0;
        while let Some(&state) = order.get(next) {
            next += 1;
            for m in self.moves_from(state) {
                if distance[m.to as usize].is_none() {
                    distance[m.to as usize] = distance[state as usize].map(|steps| steps + 1);
                    order.push(m.to);
                }
            }
        }
        (order, distance)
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

    fn close_over_empty_moves(&self, mut pending: Vec<u32>) -> Result<Nfa> {
        let mut queued = vec![false; self.len()];
        pending.iter().for_each(|&state| queued[state as usize] = true);
        let mut closed_for = vec![u32::MAX; self.len()];
        let mut accepting = self.accepting.clone();
        let (mut moves, mut stack, mut work) = (Vec::new(), Vec::new(), 0);
        while let Some(from) = pending.pop() {
            closed_for[from as usize] = from;
            stack.push(from);
            while let Some(state) = stack.pop() {
                accepting[from as usize] |= self.accepting[state as usize];
                work += self.moves_from(state).len();
                for m in self.moves_from(state) {
                    let to = m.to as usize;
                    if m.symbol != EMPTY {
                        moves.push(Move { from, ..*m });
                        if !std::mem::replace(&mut queued[to], true) {
                            pending.push(m.to);
                        }
                    } else if std::mem::replace(&mut closed_for[to], from) != from {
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
    pub fn mapped(&self, image: &[Option<u32>]) -> Nfa {
        let states = image.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let mut accepting = vec![false; states];
        for (new, &accepts) in image.iter().zip(&self.accepting) {
            new.iter().for_each(|&new| accepting[new as usize] |= accepts);
        }
        let start = self.start.iter().filter_map(|&state| image[state as usize]).collect();
        let moves = self.moves().iter().filter_map(|m| {
            Some(Move {
                from: image[m.from as usize]?,
                symbol: m.symbol,
                to: image[m.to as usize]?,
            })
        });
        Nfa::new(start, accepting, moves.collect())
    }

    /// The reachable part, numbered in breadth-first order.
    pub fn in_reading_order(&self) -> Nfa {
        let mut image = vec![None; self.len()];
        for (new, old) in self.breadth_first().0.into_iter().enumerate() {
            image[old as usize] = Some(new as u32);
        }
        self.mapped(&image)
    }
}
