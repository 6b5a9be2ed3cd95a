//! Language equivalence by Hopcroft and Karp's method, breadth first.

use super::{Alphabet, Automaton, Move, Nfa, Paths, Subsets, bisimulation};
use crate::Result;

/// A shortest word on which two automata disagree.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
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
        let own_word = self.alphabet.indices(&symbols).ok();
        Ok(Some(Difference {
            word: match &own_word {
                Some(word) => self.alphabet.write(word),
                None => other.alphabet.write(&other.alphabet.indices(&symbols)?),
            },
            first_accepts: own_word.as_ref().map_or(Ok(false), |word| self.accepts(word))?,
            first_can_read: own_word.is_some(),
        }))
    }

    /// A shortest word that just one of the two automata accepts, or `None` if they agree on all
    /// words. An automaton rejects words with symbols outside its alphabet.
    pub fn distinguish(&self, other: &Automaton) -> Result<Option<Vec<String>>> {
        let alphabet = Alphabet::new([self.alphabet.symbols(), other.alphabet.symbols()].concat());
        let (nfa, starts) = side_by_side([self, other], &alphabet)?;
        let mut subsets = Subsets::new(&nfa, alphabet.len());
        let mut pairs = vec![starts.map(|states| subsets.number(&states))];
        let mut paths = Paths::default();
        let mut assumed_equal = Forest::default();
        if !assumed_equal.join(pairs[0]) {
            return Ok(None);
        }
        let (mut next, mut successors) = (0, Vec::new());
        while let Some(&sets) = pairs.get(next as usize) {
            if subsets.accepts(sets[0]) != subsets.accepts(sets[1]) {
                return Ok(Some(alphabet.names(&paths.word(next))));
            }
            successors.clear();
            sets.iter().try_for_each(|&set| subsets.expand(set, &mut successors))?;
            let (left, right) = successors.split_at(alphabet.len());
            for (symbol, (&left, &right)) in (0..).zip(left.iter().zip(right)) {
                if assumed_equal.join([left, right]) {
                    pairs.push([left, right]);
                    paths.extend(next, symbol);
                }
            }
            next += 1;
        }
        Ok(None)
    }
}

/// Both automata as one, and the start states of each. Bisimilar states are merged, so parts
/// that the two have in common never reach the subset construction.
fn side_by_side(automata: [&Automaton; 2], alphabet: &Alphabet) -> Result<(Nfa, [Vec<u32>; 2])> {
    let (mut accepting, mut moves) = (Vec::new(), Vec::new());
    let mut starts = [Vec::new(), Vec::new()];
    for (automaton, start) in automata.into_iter().zip(&mut starts) {
        let nfa = automaton.nfa.reachable_without_empty_moves()?;
        let symbols = alphabet.indices(automaton.alphabet.symbols())?;
        let shift = accepting.len() as u32;
        start.extend(nfa.start.iter().map(|state| state + shift));
        accepting.extend_from_slice(&nfa.accepting);
        moves.extend(nfa.moves().iter().map(|m| Move {
            from: m.from + shift,
            symbol: symbols[m.symbol as usize],
            to: m.to + shift,
        }));
    }
    let both = Nfa::new(Vec::new(), accepting, moves);
    let classes = bisimulation::classes(&both);
    for start in &mut starts {
        *start = start.iter().filter_map(|&state| classes[state as usize]).collect();
        start.sort_unstable();
        start.dedup();
    }
    Ok((both.mapped(&classes), starts))
}

/// Union–find over set numbers, which grows as sets are met.
#[derive(Default)]
struct Forest {
    parents: Vec<u32>,
}

impl Forest {
    /// Whether the two were apart until now.
    fn join(&mut self, sets: [u32; 2]) -> bool {
        let [left, right] = sets.map(|set| self.root(set));
        self.parents[left.max(right) as usize] = left.min(right);
        left != right
    }

    fn root(&mut self, mut set: u32) -> u32 {
        self.parents.extend(self.parents.len() as u32..=set);
        while self.parents[set as usize] != set {
            let grandparent = self.parents[self.parents[set as usize] as usize];
            self.parents[set as usize] = grandparent;
            set = grandparent;
        }
        set
    }
}
