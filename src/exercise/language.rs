//! Give an automaton or an expression for a language.

use super::mark::{accepts_or_rejects, counted, mention};
use super::{Exercise, Goal, Grade, Mark};
use crate::error::{quote, quote_some};
use crate::format::acceptor_of;
use crate::notation::is_blank;
use crate::{Automaton, Difference, Error, Format, Parsed, RegexOptions, Result};

/// What an answer must be, besides having the right language.
#[derive(Clone, Copy, Debug, Default)]
pub struct SizeRules {
    /// The most states that it may have.
    pub most_states: Option<usize>,
    /// Whether it must be a DFA. That may lack transitions, and so needs no dead state.
    pub deterministic: bool,
}

struct Language {
    target: Automaton,
    rules: SizeRules,
}

impl Exercise {
    /// Asks for an automaton or an expression that accepts the same words as `target`.
    pub fn language(target: &Automaton, rules: SizeRules) -> Result<Exercise> {
        target.check_start()?;
        Ok(Exercise(Box::new(Language { target: target.clone(), rules })))
    }
}

impl Goal for Language {
    fn requirement(&self) -> String {
        let kind = if self.rules.deterministic {
            "a deterministic automaton (DFA)"
        } else {
            "an automaton or an expression"
        };
        let size = match self.rules.most_states {
            Some(most) => format!(", with at most {}", counted(most, "state")),
            None => String::new(),
        };
        match self.target.alphabet().symbols() {
            [] => format!("Give {kind}{size}."),
            symbols => format!("Give {kind}{size}. The symbols are {}.", quote_some(symbols)),
        }
    }

    fn check(&self, text: &str, options: &RegexOptions) -> Result<Mark> {
        if text.trim_matches(is_blank).is_empty() {
            return Err(Error::invalid("The answer is blank."));
        }
        let alphabet = options.alphabet.clone().or_else(|| Some(self.target.alphabet().clone()));
        let options = RegexOptions { plus: options.plus, alphabet };
        let answer = acceptor_of(Parsed::from_source(text, options))?;
        let difference = answer.compare(&self.target)?;
        let states = answer.states().len();

        let mut faults = Vec::new();
        if let Some(difference) = &difference {
            faults.push(wrong_language(difference));
        }
        if self.rules.deterministic {
            faults.extend(nondeterminism(&answer));
        }
        if let Some(most) = self.rules.most_states.filter(|&most| states > most) {
            let (size, excess) = (counted(states, "state"), states - most);
            faults.push(format!("It has {size}, which is {excess} more than the {most} allowed."));
        }
        let mark = if faults.is_empty() {
            let size = counted(states, "state");
            Mark::new(Grade::Right, format!("It accepts exactly the right words, with {size}."))
        } else if difference.is_none() {
            Mark::new(Grade::Wrong, format!("It accepts the right words. {}", faults.join(" ")))
        } else {
            Mark::new(Grade::Wrong, faults.join(" "))
        };
        Ok(Mark {
            counterexample: difference.map(|difference| difference.word),
            states: Some(states),
            notices: answer.notices,
            ..mark
        })
    }

    fn candidate(&self) -> Result<Option<String>> {
        let most = self.rules.most_states.unwrap_or(usize::MAX);
        let (kind, smallest, fewest) = if self.rules.deterministic {
            // This drops the dead state.
            let dfa = self.target.minimal_dfa()?.without_bisimilar_states()?;
            let states = dfa.states().len();
            ("DFA", dfa, states)
        } else {
            let found = self.target.smallest_nfa()?;
            ("automaton", found.automaton, found.lower_bound)
        };
        if fewest > most {
            return Err(Error::invalid(format!(
                "No {kind} of {} has this language. It takes at least {fewest}.",
                counted(most, "state")
            )));
        }
        smallest.export(Format::Text).map(Some)
    }
}

fn wrong_language(difference: &Difference) -> String {
    let does = accepts_or_rejects(difference.first_accepts);
    let should = if difference.first_accepts { "reject" } else { "accept" };
    let word = mention(&difference.word);
    format!("It {does} {word}, but should {should} it. No shorter word goes wrong.")
}

/// The first thing that keeps an automaton from being a DFA.
fn nondeterminism(automaton: &Automaton) -> Option<String> {
    let name = |m: &crate::Move| quote(&automaton.states()[m.from]);
    let moves = automaton.moves();
    let reason = if automaton.nfa.start.len() > 1 {
        format!("it has {} start states", automaton.nfa.start.len())
    } else if let Some(empty) = moves.iter().find(|m| automaton.symbol(m).is_none()) {
        format!("state {} has a transition that reads no symbol", name(empty))
    } else {
        // Moves are sorted, so two from one state on one symbol are neighbours.
        let is_choice = |pair: &&[crate::Move]| {
            (pair[0].from, pair[0].symbol) == (pair[1].from, pair[1].symbol)
        };
        let first = &moves.windows(2).find(is_choice)?[0];
        let symbol = quote(automaton.symbol(first)?);
        format!("state {} has more than one transition on {symbol}", name(first))
    };
    Some(format!("It is not deterministic: {reason}."))
}
