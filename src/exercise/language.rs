//! Give an automaton or an expression for a language.

use super::mark::{accepts_or_rejects, counted, mention};
use super::{Exercise, Goal, Grade, Mark, check_not_blank};
use crate::automaton::useful_states;
use crate::error::{quote, quote_some};
use crate::format::acceptor_of;
use crate::{
    Automaton, Content, Difference, Error, ErrorKind, Format, Move, Parsed, Plus, RegexOptions,
    Result,
};

/// What an answer must be, besides having the right language.
#[derive(Clone, Copy, Debug, Default)]
pub struct SizeRules {
    /// The most states that it may have.
    pub most_states: Option<usize>,
    /// Whether it must be a DFA. That may lack transitions, and so needs no dead state.
    pub deterministic: bool,
}

/// The goal of [`Exercise::language`]. The target has a start state.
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
        let mut sentences = vec![match self.rules.most_states {
            Some(most) => format!("Give {kind}, with at most {}.", counted(most, "state")),
            None => format!("Give {kind}."),
        }];
        let symbols = self.target.alphabet().symbols();
        if !symbols.is_empty() {
            sentences.push(format!("The symbols are {}.", quote_some(symbols)));
        }
        if self.rules.deterministic {
            sentences.push("A missing transition rejects, so no dead state is needed.".to_owned());
        }
        sentences.join(" ")
    }

    fn check(&self, text: &str, options: &RegexOptions) -> Result<Mark> {
        check_not_blank(text)?;
        let alphabet = options.alphabet.as_ref().unwrap_or(self.target.alphabet());
        let mark_with =
            |plus| self.mark(text, RegexOptions { plus, alphabet: Some(alphabet.clone()) });
        match mark_with(options.plus) {
            // Nobody is there to ask, so the student gets the benefit of the doubt.
            Err(error) if error.kind() == ErrorKind::AmbiguousPlus => {
                let (mut mark, reading) = match mark_with(Some(Plus::Repeat)) {
                    Ok(mark) if mark.verdict == Grade::Right => (mark, "one or more"),
                    _ => (mark_with(Some(Plus::Union))?, "or"),
                };
                mark.notices.push(format!("Between two parts, “+” was read as “{reading}”."));
                Ok(mark)
            }
            mark => mark,
        }
    }

    fn candidate(&self) -> Result<Option<String>> {
        let most = self.rules.most_states.unwrap_or(usize::MAX);
        let check_fits = |kind: &str, fewest: usize| {
            if fewest > most {
                return Err(Error::invalid(format!(
                    "No {kind} of {} has this language. It takes at least {fewest}.",
                    counted(most, "state")
                )));
            }
            Ok(())
        };
        let smallest = if self.rules.deterministic {
            // This drops the dead state.
            let dfa = self.target.minimal_dfa()?.without_bisimilar_states()?;
            check_fits("DFA", dfa.states().len())?;
            dfa
        } else {
            let found = self.target.smallest_nfa()?;
            check_fits("automaton", found.lower_bound)?;
            found.automaton
        };
        smallest.export(Format::Text).map(Some)
    }
}

impl Language {
    fn mark(&self, text: &str, options: RegexOptions) -> Result<Mark> {
        let answer = acceptor_of(Parsed::from_source(text, options))?;
        let is_expression = Content::of(text)? == Content::Expression;
        let difference = answer.compare(&self.target)?;
        let states = answer.states().len();

        let mut faults = Vec::new();
        if let Some(difference) = &difference {
            faults.push(wrong_language(difference));
            if let Some(fault) = self.foreign_symbols(&answer, is_expression) {
                faults.push(fault);
            }
        }
        if self.rules.deterministic {
            if is_expression {
                faults.push("It is an expression, and the task asks for a DFA.".to_owned());
            } else if let Some(fault) = nondeterminism(&answer) {
                faults.push(fault);
            }
        }
        if let Some(most) = self.rules.most_states
            && states > most
        {
            faults.push(too_many_states(&answer, most, is_expression));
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

    /// Most such symbols are typing errors, which a counterexample alone would not explain.
    fn foreign_symbols(&self, answer: &Automaton, is_expression: bool) -> Option<String> {
        let foreign = answer.alphabet().lacking_in(self.target.alphabet());
        if foreign.is_empty() {
            return None;
        }
        let has_long_symbol = foreign.iter().any(|symbol| symbol.chars().count() > 1);
        let advice = if has_long_symbol && !is_expression {
            " Several symbols on one transition need commas between them."
        } else {
            ""
        };
        Some(format!("It uses {}, which the exercise does not have.{advice}", quote_some(&foreign)))
    }
}

/// The feedback for an answer that has more than `most` states.
fn too_many_states(answer: &Automaton, most: usize, is_expression: bool) -> String {
    let states = answer.states().len();
    let excess = format!(
        "{}, which is {} more than the {most} allowed",
        counted(states, "state"),
        states - most
    );
    if is_expression {
        format!(
            "The automaton for this expression has {excess}. Write it another way, or edit the \
             diagram."
        )
    } else if useful_states(&answer.nfa).contains(&None) {
        format!(
            "It has {excess}. A state that is on no way to acceptance counts too, and can be \
             left out."
        )
    } else {
        format!("It has {excess}.")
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
    let name = |m: &Move| quote(&automaton.states()[m.from]);
    let moves = automaton.moves();
    let reason = if automaton.nfa.start.len() > 1 {
        format!("it has {} start states", automaton.nfa.start.len())
    } else if let Some(empty) = moves.iter().find(|m| automaton.symbol(m).is_none()) {
        format!("state {} has a transition that reads no symbol", name(empty))
    } else {
        let first = automaton.nfa.first_nondeterministic_move()?;
        let symbol = quote(automaton.symbol(first)?);
        format!("state {} has more than one transition on {symbol}", name(first))
    };
    Some(format!("It is not deterministic: {reason}."))
}
