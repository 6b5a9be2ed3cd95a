//! What people mean by the labels that they type into JFLAP.

use crate::automaton::is_lambda;
use crate::error::quote_some;
use crate::format::regex::class_characters;
use crate::{Builder, Result};
use std::collections::BTreeSet;

/// The readings that deserve a notice, in the order of `EXPLANATIONS`.
#[derive(Clone, Copy)]
enum Reading {
    Sequence,
    Choice,
    Range,
    Lambda,
}

const EXPLANATIONS: [&str; 4] = [
    "Read one character after another, as in JFLAP, through extra states",
    "Read as a choice of symbols, where JFLAP reads the comma as a symbol too",
    "Read as one symbol out of a range, which JFLAP would not do",
    "Read as an empty move, where JFLAP sees an ordinary symbol",
];

/// Reads labels, and remembers those that the user should hear about.
#[derive(Default)]
pub(super) struct Labels<'a> {
    noted: [BTreeSet<&'a str>; 4],
}

impl<'a> Labels<'a> {
    pub fn add_moves(
        &mut self,
        builder: &mut Builder,
        from: u32,
        label: &'a str,
        to: u32,
    ) -> Result<()> {
        let choices = choices(label);
        if choices.len() > 1 {
            self.note(Reading::Choice, label);
        }
        choices.into_iter().try_for_each(|choice| self.add_choice(builder, from, choice, to))
    }

    fn add_choice(
        &mut self,
        builder: &mut Builder,
        from: u32,
        label: &'a str,
        to: u32,
    ) -> Result<()> {
        if is_lambda(label.trim()) {
            self.note(Reading::Lambda, label);
            return builder.add_move(from, None, to);
        }
        if label.chars().nth(1).is_none() {
            return builder.add_move(from, symbol(label), to);
        }
        let Some(mut characters) = range(label.trim()) else {
            self.note(Reading::Sequence, label);
            return add_sequence(builder, from, label, to);
        };
        if !matches!(label.as_bytes(), [b'[', _, b'-', _, b']']) {
            self.note(Reading::Range, label);
        }
        characters.try_for_each(|character| {
            builder.add_move(from, Some(character.encode_utf8(&mut [0; 4])), to)
        })
    }

    fn note(&mut self, reading: Reading, label: &'a str) {
        self.noted[reading as usize].insert(label);
    }

    pub fn notices(&self) -> impl Iterator<Item = String> {
        let noted = self.noted.iter().zip(EXPLANATIONS).filter(|(labels, _)| !labels.is_empty());
        noted.map(|(labels, explanation)| {
            format!("{explanation}: {}.", quote_some(&Vec::from_iter(labels)))
        })
    }
}

/// The parts of `a, b`, or the whole label where its commas separate nothing.
pub(super) fn choices(label: &str) -> Vec<&str> {
    let parts: Vec<&str> = label.split(',').map(str::trim).collect();
    let is_list = parts.len() > 1
        && parts.iter().all(|part| !part.is_empty())
        && class_characters(label).is_none();
    if is_list { parts } else { vec![label] }
}

pub(super) fn symbol(label: &str) -> Option<&str> {
    (!label.is_empty() && !is_lambda(label)).then_some(label)
}

/// The characters of `[a-z]`, `0-9`, `0..9` or `A...Z`.
fn range(label: &str) -> Option<Box<dyn Iterator<Item = char>>> {
    if let Some(characters) = class_characters(label) {
        return Some(Box::new(characters));
    }
    let mut characters = label.chars();
    let (low, high) = (characters.next()?, characters.next_back()?);
    let joined = matches!(characters.as_str().trim(), "-" | "–" | ".." | "..." | "…");
    let kinds = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    (joined && low < high && kinds.iter().any(|is| is(&low) && is(&high)))
        .then(|| Box::new(low..=high) as _)
}

fn add_sequence(builder: &mut Builder, mut state: u32, label: &str, to: u32) -> Result<()> {
    let wish = format!("{}′", builder.name(state));
    let mut characters = label.chars().peekable();
    while let Some(character) = characters.next() {
        let next = if characters.peek().is_some() { builder.new_state(&wish)? } else { to };
        builder.add_move(state, Some(character.encode_utf8(&mut [0; 4])), next)?;
        state = next;
    }
    Ok(())
}
