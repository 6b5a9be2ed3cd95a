//! Random words with a wanted verdict.

use super::{Automaton, Paths, State, Symbol, Walk};
use crate::random::Random;
use crate::{Result, limits};

/// Random words tried before settling for a shorter accepted one, or searching the sets of states
/// for a rejected one.
const TRIES: usize = 64;
/// Tries for a rejected word take turns among this many lengths, as a language may have every word
/// of one length.
const LENGTHS_TRIED: usize = 3;

impl Automaton {
    /// A random word that is accepted, or rejected, of about `length` symbols where the language
    /// has such words. `None` means that there is no word with that verdict.
    pub fn random_word(
        &self,
        accepted: bool,
        length: usize,
        seed: u64,
    ) -> Result<Option<Vec<Symbol>>> {
        limits::WORD.check(length)?;
        let mut random = Random::new(seed);
        let automaton = self.without_empty_moves()?;
        if accepted {
            Ok(automaton.accepted_word(length, &mut random))
        } else {
            automaton.rejected_word(length, &mut random)
        }
    }

    /// Wanders among states that can still accept, then takes a shortest way to acceptance.
    fn accepted_word(&self, length: usize, random: &mut Random) -> Option<Vec<Symbol>> {
        let to_accepting = self.nfa.distances_to_accepting();
        let distance = |state: State| to_accepting[state].map(|steps| steps as usize);
        let starts: Vec<State> =
            self.nfa.start.iter().copied().filter(|&state| distance(state).is_some()).collect();
        let mut best: Option<Vec<Symbol>> = None;
        for _ in 0..TRIES {
            let mut state = *random.pick(&starts)?;
            let mut word = Vec::new();
            while let Some(left) = distance(state) {
                if left == 0 && word.len() >= length {
                    break;
                }
                let room = length.saturating_sub(word.len()).max(left);
                let in_reach = self
                    .nfa
                    .moves_from(state)
                    .iter()
                    .filter(|m| distance(m.to).is_some_and(|steps| steps < room));
                let Some(&&m) = random.pick(&in_reach.collect::<Vec<_>>()) else { break };
                word.push(m.symbol);
                state = m.to;
            }
            if word.len() >= length {
                return Some(word);
            }
            if best.as_ref().is_none_or(|best| best.len() < word.len()) {
                best = Some(word);
            }
        }
        best
    }

    fn rejected_word(&self, length: usize, random: &mut Random) -> Result<Option<Vec<Symbol>>> {
        let symbols = self.alphabet.len();
        if symbols == 0 {
            return self.shortest_rejected_word();
        }
        let mut walk = Walk::new(&self.nfa);
        for attempt in 0..TRIES {
            let length = length + attempt % LENGTHS_TRIED;
            let word: Vec<Symbol> =
                (0..length).map(|_| Symbol::new(random.below(symbols))).collect();
            self.check_run(&word)?;
            walk.jump_to(&self.nfa.start);
            for &symbol in &word {
                walk.step(symbol);
            }
            if !walk.accepts() {
                return Ok(Some(word));
            }
        }
        self.shortest_rejected_word()
    }

    fn shortest_rejected_word(&self) -> Result<Option<Vec<Symbol>>> {
        let dfa = self.nfa.determinized(self.alphabet.len(), |_, set| self.nfa.accepts_any(set))?;
        let rejecting = dfa.states().find(|&set| !dfa.accepting[set]);
        Ok(rejecting.map(|set| Paths::to_states(&dfa).word(set)))
    }
}
