//! Give a word that is accepted, rejected, or misjudged by a network.

use super::mark::{accepts_or_rejects, counted, mention, typed};
use super::{Exercise, Goal, Grade, Mark};
use crate::notation::is_blank;
use crate::{
    Alphabet, Automaton, Error, Network, RegexOptions, Result, State, Symbol, Transducer, Verdict,
    limits,
};

/// How long a word may be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lengths {
    /// The fewest symbols.
    pub least: usize,
    /// The most symbols.
    pub most: Option<usize>,
}

impl Lengths {
    fn check(self) -> Result<Lengths> {
        limits::EXERCISE_LENGTH.check(self.least)?;
        match self.most {
            Some(most) if most < self.least => Err(Error::invalid(format!(
                "No word has at least {} and at most {most}.",
                counted(self.least, "symbol")
            ))),
            _ => Ok(self),
        }
    }

    /// Such as "exactly 4 symbols", or `None` if any length will do.
    fn rule(self) -> Option<String> {
        match (self.least, self.most) {
            (0, None) => None,
            (least, None) => Some(format!("at least {}", counted(least, "symbol"))),
            (least, Some(most)) if least == most => {
                Some(format!("exactly {}", counted(most, "symbol")))
            }
            (0, Some(most)) => Some(format!("at most {}", counted(most, "symbol"))),
            (least, Some(most)) => Some(format!("{least} to {}", counted(most, "symbol"))),
        }
    }

    /// "a word", with the rule if there is one.
    fn a_word(self) -> String {
        match self.rule() {
            Some(rule) => format!("a word of {rule}"),
            None => "a word".to_owned(),
        }
    }

    /// The mark of a word, given whether it has the property and the sentence that says so.
    fn mark(self, word: &[Symbol], has_property: bool, finding: String) -> Mark {
        let fits = word.len() >= self.least && self.most.is_none_or(|most| word.len() <= most);
        match self.rule() {
            Some(rule) if !fits => {
                let length = counted(word.len(), "symbol");
                Mark::new(Grade::Wrong, format!("{finding} It has {length}, and must have {rule}."))
            }
            _ => Mark::new(if has_property { Grade::Right } else { Grade::Wrong }, finding),
        }
    }
}

/// The end of a file's last line is no part of the word, though a space may be.
fn read_word(alphabet: &Alphabet, text: &str) -> Result<Vec<Symbol>> {
    let line = text.trim_matches(['\r', '\n']);
    if line.trim_matches(is_blank).is_empty() && alphabet.index(line).is_none() {
        return Err(Error::invalid("The answer is blank. For the empty word, write λ or ε."));
    }
    if line.trim().contains(['\r', '\n']) {
        return Err(Error::invalid("This has several lines, and the answer is one word."));
    }
    alphabet.read(line)
}

fn accepted_or_rejected(accepted: bool) -> &'static str {
    if accepted { "accepted" } else { "rejected" }
}

/// The goal of [`Exercise::word`].
struct WithVerdict {
    automaton: Automaton,
    accepted: bool,
    lengths: Lengths,
}

/// The goal of [`Exercise::counterexample`]. The network is an acceptor.
struct Misjudged {
    network: Network,
    automaton: Automaton,
    lengths: Lengths,
}

impl Exercise {
    /// Asks for a word that the automaton accepts, or for one that it rejects.
    pub fn word(automaton: &Automaton, accepted: bool, lengths: Lengths) -> Result<Exercise> {
        automaton.check_start()?;
        let lengths = lengths.check()?;
        Ok(Exercise(Box::new(WithVerdict { automaton: automaton.clone(), accepted, lengths })))
    }

    /// Asks for a word on which the network's verdict is not the automaton's.
    pub fn counterexample(
        network: &Network,
        automaton: &Automaton,
        lengths: Lengths,
    ) -> Result<Exercise> {
        network.check_acceptor_of(automaton)?;
        let lengths = lengths.check()?;
        let goal = Misjudged { network: network.clone(), automaton: automaton.clone(), lengths };
        Ok(Exercise(Box::new(goal)))
    }
}

impl Goal for WithVerdict {
    fn requirement(&self) -> String {
        let verdict = accepted_or_rejected(self.accepted);
        format!("Give {} that is {verdict}.", self.lengths.a_word())
    }

    fn check(&self, text: &str, _: &RegexOptions) -> Result<Mark> {
        let alphabet = self.automaton.alphabet();
        let word = read_word(alphabet, text)?;
        let accepted = self.automaton.accepts(&word)?;
        let verdict = accepted_or_rejected(accepted);
        let finding = format!("At the end, {} is {verdict}.", mention(&alphabet.write(&word)));
        Ok(self.lengths.mark(&word, accepted == self.accepted, finding))
    }

    fn candidate(&self) -> Result<Option<String>> {
        match shortest_word(self.automaton.minimal_dfa()?, self.accepted, self.lengths)? {
            Some(word) => Ok(Some(typed(self.automaton.alphabet(), &word))),
            None => Err(Error::invalid(format!(
                "This automaton never {} {}.",
                accepts_or_rejects(self.accepted),
                self.lengths.a_word()
            ))),
        }
    }
}

/// A shortest word of an allowed length that a complete DFA gives this verdict.
fn shortest_word(dfa: Automaton, accepted: bool, lengths: Lengths) -> Result<Option<Vec<Symbol>>> {
    let has_verdict: Vec<bool> =
        dfa.nfa.accepting.iter().map(|&accepts| accepts == accepted).collect();
    let dfa = &Transducer::of_dfa(dfa);
    // By pumping: a word that is longer than it must be by as many symbols as there are states has
    // a loop to spare.
    let longest = (lengths.least + dfa.size()).min(lengths.most.unwrap_or(usize::MAX));

    // `leads[n][state]`: some word of exactly n symbols leads from the state to the verdict.
    let mut leads = vec![has_verdict];
    for length in 0..=longest {
        if length >= lengths.least && leads[length][0] {
            return Ok(word_along(dfa, &leads[..length]));
        }
        limits::TABLE.check_wide(leads.len() as u64 * dfa.graph().moves().len() as u64)?;
        let leads_on = |state| dfa.row(state).any(|(_, next, _)| leads[length][next]);
        let longer = State::all(dfa.size()).map(leads_on).collect();
        leads.push(longer);
    }
    Ok(None)
}

/// The first word of `leads.len()` symbols that leads from the start to the verdict.
fn word_along(dfa: &Transducer, leads: &[Vec<bool>]) -> Option<Vec<Symbol>> {
    let mut state = State(0);
    let mut word = Vec::new();
    for is_on_the_way in leads.iter().rev() {
        let (symbol, next, _) = dfa.row(state).find(|&(_, next, _)| is_on_the_way[next])?;
        word.push(symbol);
        state = next;
    }
    Some(word)
}

impl Goal for Misjudged {
    fn requirement(&self) -> String {
        format!("Give {} on which the network and the automaton disagree.", self.lengths.a_word())
    }

    fn check(&self, text: &str, _: &RegexOptions) -> Result<Mark> {
        let alphabet = self.network.alphabet();
        let word = read_word(alphabet, text)?;
        let run = self.network.run(&word)?;
        // An automaton rejects a word with a symbol that it lacks.
        let accepted = match self.automaton.alphabet().indices(&alphabet.names(&word)) {
            Ok(own_word) => self.automaton.accepts(&own_word)?,
            Err(_) => false,
        };
        let automaton = if run.accepted == accepted {
            "as the automaton does".to_owned()
        } else {
            format!("but the automaton {} it", accepts_or_rejects(accepted))
        };
        let verdict = accepts_or_rejects(run.accepted);
        let name = mention(&alphabet.write(&word));
        let finding = format!("The network {verdict} {name}, {automaton}.");
        Ok(self.lengths.mark(&word, run.accepted != accepted, finding))
    }

    fn candidate(&self) -> Result<Option<String>> {
        match self.network.verify(&self.automaton)? {
            Verdict::Refuted(word) => Ok(Some(typed(self.network.alphabet(), &word))),
            Verdict::Unknown => Ok(None),
            Verdict::Proved => Err(Error::invalid(
                "This network is proved right on every word. Lower its gain, or open another one.",
            )),
        }
    }
}
