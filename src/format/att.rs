//! The AT&T text format of OpenFst, foma and HFST: `source target input [output] [weight]` for a
//! move, and `state [weight]` for an accepting state. The first line's state is the start.

use super::cells::{filled_lines, is_digits, top, with_line_feeds};
use super::words::verdict;
use super::{Draft, Parsed};
use crate::State;
use crate::automaton::check_name;
use crate::error::quote;
use crate::notation::{is_standard_sign, means_empty_word};
use crate::syntax::label::{Input, Item};
use crate::{Error, Result};

struct Arc<'t> {
    from: &'t str,
    to: &'t str,
    input: &'t str,
    /// An output or a weight, which only the whole file can tell.
    fourth: Option<&'t str>,
    weight: Option<&'t str>,
}

enum Statement<'t> {
    Arc(Arc<'t>),
    Final { state: &'t str, weight: Option<&'t str> },
}

fn number(field: &str) -> Option<f64> {
    field.parse().ok().filter(|number: &f64| !number.is_nan())
}

fn statement(line: &str) -> Option<Statement<'_>> {
    let mut fields = line.split_whitespace();
    let [first, second, input, fourth, weight, excess] = [(); 6].map(|()| fields.next());
    let state = first.filter(|state| is_digits(state))?;
    let is_weight = |field: Option<&str>| field.is_none_or(|weight| number(weight).is_some());
    match (second, input) {
        (Some(to), Some(input)) if is_digits(to) && is_weight(weight) && excess.is_none() => {
            Some(Statement::Arc(Arc { from: state, to, input, fourth, weight }))
        }
        (weight, None) if is_weight(weight) => Some(Statement::Final { state, weight }),
        _ => None,
    }
}

/// The numbered lines, less comments. A line that is no statement gives `None`.
fn statements(text: &str) -> impl Iterator<Item = (usize, Option<Statement<'_>>)> {
    let lines = filled_lines(text).filter(|(_, line)| !line.starts_with('#'));
    lines.map(|(number, line)| (number, statement(line)))
}

fn arcs(text: &str) -> impl Iterator<Item = Arc<'_>> {
    statements(text).filter_map(|(_, statement)| match statement {
        Some(Statement::Arc(arc)) => Some(arc),
        _ => None,
    })
}

/// Whether a text with line feeds is in this format.
pub(super) fn recognizes(text: &str) -> bool {
    let top = top(text);
    let lines = statements(top).count();
    let broken = statements(top).filter(|(_, statement)| statement.is_none()).count();
    // Examples such as "0 1 1 accept" have a verdict on every line, and no line with a lone state.
    let ends_in_verdict = |line: &str| {
        line.trim()
            .rsplit_once(char::is_whitespace)
            .is_some_and(|(_, last)| verdict::of(last).is_some())
    };
    let are_examples =
        || filled_lines(text).all(|(_, line)| line.starts_with('#') || ends_in_verdict(line));
    // Up to a third of the lines may be broken, so that the reader gets to point out the first.
    let is_mostly_valid = 3 * broken <= lines;
    arcs(top).next().is_some() && is_mostly_valid && !are_examples()
}

/// What the fourth fields of a file are.
#[derive(Clone, Copy, PartialEq)]
enum Fourth {
    /// The same as the inputs, which is how a transducer's format holds an automaton.
    Copies,
    Weights,
    Outputs,
}

fn fourth_fields(text: &str, has_final: bool) -> Fourth {
    let with_fourth = || arcs(text).filter(|arc| arc.fourth.is_some());
    let could_be_outputs = arcs(text).all(|arc| arc.fourth.is_some_and(is_digits))
        && (!has_final || arcs(text).all(|arc| is_digits(arc.input)));
    if with_fourth().all(|arc| arc.fourth == Some(arc.input)) {
        Fourth::Copies
    } else if !could_be_outputs
        && with_fourth().all(|arc| arc.weight.is_none() && arc.fourth.and_then(number).is_some())
    {
        Fourth::Weights
    } else {
        Fourth::Outputs
    }
}

/// Without a table of symbols, OpenFst's label 0 is the empty move. With one, it may be a digit.
fn zero_is_empty(text: &str) -> bool {
    arcs(text).all(|arc| is_digits(arc.input) && !(arc.input == "0" && arc.from == arc.to))
        && arcs(text).any(|arc| !matches!(arc.input, "0" | "1"))
}

pub(super) fn read(text: &str, start: Option<&str>) -> Result<Parsed> {
    let text = &with_line_feeds(text);
    let has_final = statements(text).any(|(_, line)| matches!(line, Some(Statement::Final { .. })));
    let mut reader = Reader {
        draft: Draft::default(),
        fourth: fourth_fields(text, has_final),
        zero_is_empty: zero_is_empty(text),
        finals: Vec::new(),
    };
    for (line, statement) in statements(text) {
        reader.add(statement).map_err(|error| error.on_line(line))?;
    }
    reader.finish(start)
}

struct Reader {
    draft: Draft,
    fourth: Fourth,
    zero_is_empty: bool,
    finals: Vec<State>,
}

impl Reader {
    fn add(&mut self, statement: Option<Statement>) -> Result<()> {
        match statement {
            Some(Statement::Arc(arc)) => self.add_arc(&arc),
            Some(Statement::Final { state, weight }) => {
                let state = self.draft.builder.state(state)?;
                if self.is_possible(weight) {
                    self.finals.push(state);
                }
                Ok(())
            }
            None => Err(Error::invalid(
                "In the AT&T format a line is a transition, “0 1 a”, or an accepting state, “1”. \
                 States are numbers.",
            )),
        }
    }

    /// Whether a weight lets a path through. OpenFst writes Infinity for "never".
    fn is_possible(&mut self, weight: Option<&str>) -> bool {
        let value = weight.and_then(number).unwrap_or(0.0);
        if value != 0.0 && value.is_finite() {
            self.draft.notices.note("The weights are left out", weight.unwrap_or_default());
        }
        value != f64::INFINITY
    }

    fn add_arc(&mut self, arc: &Arc) -> Result<()> {
        let from = self.draft.builder.state(arc.from)?;
        let to = self.draft.builder.state(arc.to)?;
        let weight = if self.fourth == Fourth::Weights { arc.fourth } else { arc.weight };
        if !self.is_possible(weight) {
            return Ok(());
        }
        let output = match (self.fourth, arc.fourth) {
            (Fourth::Outputs, Some(output)) if means_empty_word(output) => Some(crate::LAMBDA),
            (Fourth::Outputs, output) => output,
            _ => None,
        };
        if let Some(output) = output {
            check_name(output)?;
        }
        let item = Item { input: self.input(arc.input)?, output: output.map(Into::into) };
        self.draft.add_moves(from, &[item], to)
    }

    fn input<'t>(&mut self, label: &'t str) -> Result<Input<'t>> {
        let notices = &mut self.draft.notices;
        Ok(match label {
            "0" if self.zero_is_empty => {
                notices.note(
                    "Read as an empty transition, as in OpenFst without a table of symbols",
                    label,
                );
                Input::Empty
            }
            "0" => {
                notices.note("Read as a symbol (for an empty transition, write <eps>)", label);
                Input::Symbol(label.into())
            }
            "<space>" | "@_SPACE_@" => Input::Symbol(" ".into()),
            "@_IDENTITY_SYMBOL_@" | "@_UNKNOWN_SYMBOL_@" => {
                return Err(Error::unsupported(format!(
                    "{} stands for all symbols outside the alphabet, which cannot be listed.",
                    quote(label)
                )));
            }
            _ if means_empty_word(label) => {
                if !is_standard_sign(label) && !label.starts_with(['<', '@']) {
                    notices.note("Read as an empty transition", label);
                }
                Input::Empty
            }
            _ => Input::Symbol(label.into()),
        })
    }

    fn finish(mut self, start: Option<&str>) -> Result<Parsed> {
        self.finals.sort_unstable();
        self.finals.dedup();
        let builder = &mut self.draft.builder;
        builder.set_start(State(0))?;
        if self.fourth != Fourth::Outputs {
            for state in self.finals {
                builder.set_accepting(state)?;
            }
        } else if !self.finals.is_empty() && self.finals.len() < builder.names().len() {
            return Err(Error::unsupported(
                "This is a transducer with accepting states: some transitions write another symbol \
                 than they read. To keep only what it reads, run OpenFst’s fstproject on it.",
            ));
        }
        self.draft.finish(start)
    }
}
