//! Equivalence of automata and of machines, by Hopcroft and Karp's method, breadth first.

use super::{Alphabet, Automaton, Move, Nfa, Paths, State, Subsets, Symbol, bisimulation};
use crate::Result;

/// A shortest word on which two automata disagree.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Difference {
    /// The word, as one would type it.
    pub word: String,
    /// Whether it is the first automaton that accepts it.
    pub first_accepts: bool,
    /// Whether the first automaton has all its symbols.
    pub first_can_read: bool,
}

impl Automaton {
    /// How two automata differ, or `None` if they agree on all words. Both need a start state.
    pub fn compare(&self, other: &Automaton) -> Result<Option<Difference>> {
        self.check_start()?;
        other.check_start()?;
        let Some(symbols) = self.distinguish(other)? else { return Ok(None) };
        let difference = match self.alphabet.indices(&symbols) {
            Ok(word) => Difference {
                word: self.alphabet.write(&word),
                first_accepts: self.accepts(&word)?,
                first_can_read: true,
            },
            Err(_) => Difference {
                word: other.alphabet.write(&other.alphabet.indices(&symbols)?),
                first_accepts: false,
                first_can_read: false,
            },
        };
        Ok(Some(difference))
    }

    /// A shortest word that just one of the two automata accepts, or `None` if they agree on all
    /// words. An automaton rejects words with symbols outside its alphabet.
    pub fn distinguish(&self, other: &Automaton) -> Result<Option<Vec<String>>> {
        let alphabet = Alphabet::new([self.alphabet.symbols(), other.alphabet.symbols()].concat());
        let (nfa, starts) = side_by_side([self, other], &alphabet)?;
        let mut subsets = Subsets::new(&nfa, alphabet.len());
        let starts = starts.map(|states| subsets.number(&states));
        if subsets.accepts(starts[0]) != subsets.accepts(starts[1]) {
            return Ok(Some(Vec::new()));
        }
        let mut sets = Vec::new();
        let word = shortest_difference(starts, &mut |set, row| {
            subsets.expand(set, &mut sets)?;
            row.extend(sets.drain(..).map(|set| (set, Symbol::of_verdict(subsets.accepts(set)))));
            Ok(())
        })?;
        Ok(word.map(|word| alphabet.names(&word)))
    }
}

/// For each symbol, the state that it leads to and the output on the way.
type Row = Vec<(State, Symbol)>;

/// A shortest word that ends in different outputs when it is read from two states of one
/// deterministic graph. `append_row` gives the moves of a state.
pub(super) fn shortest_difference(
    starts: [State; 2],
    append_row: &mut dyn FnMut(State, &mut Row) -> Result<()>,
) -> Result<Option<Vec<Symbol>>> {
    let mut assumed_equal = UnionFind::default();
    if !assumed_equal.join(starts) {
        return Ok(None);
    }
    // The word of node i leads to pair i.
    let mut pairs = vec![starts];
    let mut paths = Paths::default();
    let mut rows = Row::new();
    let mut next = 0;
    while let Some(&pair) = pairs.get(next as usize) {
        rows.clear();
        for state in pair {
            append_row(state, &mut rows)?;
        }
        let (left_row, right_row) = rows.split_at(rows.len() / 2);
        for (symbol, steps) in Symbol::zip(left_row.iter().zip(right_row)) {
            let (&(left, left_output), &(right, right_output)) = steps;
            if left_output != right_output {
                let last = paths.extend(next, symbol);
                return Ok(Some(paths.word(last)));
            }
            if assumed_equal.join([left, right]) {
                pairs.push([left, right]);
                paths.extend(next, symbol);
            }
        }
        next += 1;
    }
    Ok(None)
}

/// Both automata as one, and the start states of each. Bisimilar states are merged, so parts
/// that the two have in common never reach the subset construction.
fn side_by_side(automata: [&Automaton; 2], alphabet: &Alphabet) -> Result<(Nfa, [Vec<State>; 2])> {
    let mut accepting = Vec::new();
    let mut moves = Vec::new();
    let mut starts = [Vec::new(), Vec::new()];
    for (automaton, start) in automata.into_iter().zip(&mut starts) {
        let nfa = automaton.nfa.reachable_without_empty_moves()?;
        let symbols = alphabet.indices(automaton.alphabet.symbols())?;
        let shift = accepting.len() as u32;
        let shifted = |state: State| State(state.0 + shift);
        start.extend(nfa.start.iter().copied().map(shifted));
        accepting.extend_from_slice(&nfa.accepting);
        moves.extend(nfa.moves().iter().map(|m| Move {
            from: shifted(m.from),
            symbol: symbols[m.symbol],
            to: shifted(m.to),
        }));
    }
    let both = Nfa::new(Vec::new(), accepting, moves);
    let classes = bisimulation::classes(&both);
    for start in &mut starts {
        *start = start.iter().filter_map(|&state| classes[state]).collect();
        start.sort_unstable();
        start.dedup();
    }
    Ok((both.mapped(&classes), starts))
}

/// Union–find over states, which grows as they are met.
#[derive(Default)]
struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Joins the classes of two states, and returns whether they were apart until now.
    fn join(&mut self, states: [State; 2]) -> bool {
        let [left, right] = states.map(|state| self.root(state.0));
        self.parents[left.max(right) as usize] = left.min(right);
        left != right
    }

    /// Finds with path halving.
    fn root(&mut self, mut set: u32) -> u32 {
        // A state that is met for the first time is its own parent.
        self.parents.extend(self.parents.len() as u32..=set);
        while self.parents[set as usize] != set {
            let grandparent = self.parents[self.parents[set as usize] as usize];
            self.parents[set as usize] = grandparent;
            set = grandparent;
        }
        set
    }
}
