//! Choose examples from which the learner finds the target.

use super::consistent_dfa::may_fit_in;
use super::mark::{accepts_or_rejects, counted, mention, typed};
use super::{Exercise, Goal, Grade, Mark, check_not_blank};
use crate::error::quote_some;
use crate::learn::{
    FEWEST_LABELS, LabelKind, Learner, Method, Options, Samples, characteristic_words,
};
use crate::{
    Architecture, Automaton, Error, Form, RegexOptions, Result, Symbol, Transducer, limits,
};

/// The seed that the page's Learn view begins with, so that a student can repeat the run there.
const SEED: u32 = 1;

/// The goal of [`Exercise::examples`].
struct Examples {
    /// The minimal DFA.
    target: Automaton,
    most_examples: Option<usize>,
}

impl Exercise {
    /// Asks for rightly labelled words from which Won and Park's learner finds `target`.
    pub fn examples(target: &Automaton, most_examples: Option<usize>) -> Result<Exercise> {
        target.check_start()?;
        let target = target.minimal_dfa()?;
        limits::EXERCISE_STATES.check(target.states().len()).map_err(|error| {
            let advice = "Take a smaller automaton, or ask for something else.";
            Error::new(error.kind(), format!("{} {advice}", error.message()))
        })?;
        limits::SAMPLE_ALPHABET.check(target.alphabet().len())?;
        if most_examples.is_some_and(|most| most < FEWEST_LABELS) {
            return Err(Error::invalid(format!(
                "The learner needs at least {FEWEST_LABELS} examples."
            )));
        }
        Ok(Exercise(Box::new(Examples { target, most_examples })))
    }
}

impl Examples {
    fn read(&self, text: &str) -> Result<Samples> {
        check_not_blank(text)?;
        let samples = Samples::parse(text)?;
        limits::EXERCISE_PREFIXES.check(samples.tree.nodes.len())?;
        if samples.kind != LabelKind::Verdicts {
            let labels = quote_some(samples.output_alphabet().symbols());
            return Err(Error::invalid(format!(
                "The labels are {labels}. Each must be “accept” or “reject”, as in “ab, accept”."
            )));
        }
        let alphabet = self.target.alphabet();
        let foreign = samples.alphabet().lacking_in(alphabet);
        if !foreign.is_empty() {
            let foreign = quote_some(&foreign);
            let known = quote_some(alphabet.symbols());
            return Err(Error::invalid(format!(
                "The words have {foreign} in them, but the symbols are {known}."
            )));
        }
        Ok(samples)
    }

    fn judge(&self, samples: Samples) -> Result<Mark> {
        let target = Transducer::of_dfa(self.target.clone())
            .translated(&samples.signature(Form::Moore), Symbol::of_verdict(false));
        if let Some(mark) = wrong_label(&samples, &target) {
            return Ok(mark);
        }
        let count = counted(samples.labels(), "example");
        if let Some(most) = self.most_examples
            && samples.labels() > most
        {
            let excess = samples.labels() - most;
            let feedback =
                format!("There are {count}, which is {excess} more than the {most} allowed.");
            return Ok(Mark::new(Grade::Wrong, feedback));
        }
        let learned = match learn(samples, &target) {
            Ok(Some(learned)) => learned,
            Ok(None) => {
                let feedback =
                    "The learner found no small machine that fits. Use more short words.";
                return Ok(Mark::new(Grade::Wrong, feedback));
            }
            // The examples are too few, or all of one kind.
            Err(refusal) => return Ok(Mark::new(Grade::Wrong, refusal.message())),
        };
        let states = learned.states().len();
        let mark = match learned.compare(&self.target)? {
            None => {
                Mark::new(Grade::Right, format!("From these {count} the learner finds the target."))
            }
            Some(difference) => {
                let size = counted(states, "state");
                let word = mention(&difference.word);
                let does = accepts_or_rejects(difference.first_accepts);
                let should = accepts_or_rejects(!difference.first_accepts);
                let feedback = format!(
                    "The learner finds another machine that fits these {count}, with {size}. It \
                     {does} {word}, which the target {should}."
                );
                Mark::new(Grade::Wrong, feedback).with_counterexample(difference.word)
            }
        };
        Ok(Mark { states: Some(states), learned: Some(learned), ..mark })
    }

    /// A line of an answer: the word with its right label.
    fn labelled(&self, word: &[Symbol]) -> Result<String> {
        let label = if self.target.accepts(word)? { "accept" } else { "reject" };
        Ok(format!("{}, {label}\n", typed(self.target.alphabet(), word)))
    }
}

impl Goal for Examples {
    fn requirement(&self) -> String {
        let amount = match self.most_examples {
            Some(most) => format!("{FEWEST_LABELS} to {}", counted(most, "word")),
            None => format!("at least {FEWEST_LABELS} words"),
        };
        format!(
            "Give {amount}, each labelled “accept” or “reject”, from which the learner finds \
             this automaton. The learner trains a network on them alone, and reads an automaton \
             out of it."
        )
    }

    fn check(&self, text: &str, _: &RegexOptions) -> Result<Mark> {
        let samples = self.read(text)?;
        let notices = samples.notices.clone();
        Ok(Mark { notices, ..self.judge(samples)? })
    }

    fn candidate(&self) -> Result<Option<String>> {
        if self.target.states().len() == 1 {
            return Err(Error::invalid(
                "This automaton gives all words the same verdict, so there is nothing to learn.",
            ));
        }
        let mut words = characteristic_words(&Transducer::of_dfa(self.target.clone()))?;
        words.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        words.dedup();
        words.iter().map(|word| self.labelled(word)).collect::<Result<String>>().map(Some)
    }
}

/// The mark for examples that contradict the target, if any do.
fn wrong_label(samples: &Samples, target: &Transducer) -> Option<Mark> {
    let wrong = samples.contradicted_by(target, target.first_output());
    let first = wrong.first()?;
    let word = samples.alphabet().write(&first.word);
    let verdict = accepts_or_rejects(first.expected == Symbol::of_verdict(true));
    let others = match wrong.len() - 1 {
        0 => String::new(),
        1 => " So is 1 other label.".to_owned(),
        others => format!(" So are {}.", counted(others, "other label")),
    };
    let feedback = format!(
        "The label on line {} is wrong, as the target {verdict} {}.{others}",
        first.line,
        mention(&word)
    );
    Some(Mark::new(Grade::Wrong, feedback).with_counterexample(word))
}

/// The learner's machine, as soon as it is settled whether the last one will be `target`. The
/// learner only ever gives a machine up for a smaller one, and goes on looking long after there is
/// none.
fn learn(samples: Samples, target: &Transducer) -> Result<Option<Automaton>> {
    let could_be_smaller = may_fit_in(&samples, target.size() - 1);
    let options = Options {
        architecture: Some(Architecture::WonPark),
        method: Method::Plain,
        seed: SEED,
        ..Options::default()
    };
    let mut learner = Learner::new(samples, options)?;
    loop {
        let progress = learner.step();
        let is_settled = match learner.machine() {
            Some(machine) if machine == target => !could_be_smaller,
            Some(machine) => machine.size() <= target.size(),
            None => false,
        };
        if is_settled || progress.done {
            return Ok(learner.result().and_then(|result| result.automaton));
        }
    }
}
