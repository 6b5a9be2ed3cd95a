//! The changes that a user makes on the diagram.

use super::Draft;
use crate::State;
use crate::error::quote;
use crate::notation::empty_sign_of;
use crate::{Automaton, Builder, Error, Move, Point, Result};
use serde::Deserialize;

/// One change to an automaton. States are given by index.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Edit {
    /// Adds a state, at a point or wherever there is room. The first state is a start state.
    Add(Option<Point>),
    /// Deletes a state with its moves.
    Delete(State),
    /// Gives a state another name.
    Rename(State, String),
    /// Makes a state a start state, or an ordinary one again.
    ToggleStart(State),
    /// Makes a state accepting, or rejecting again.
    ToggleAccepting(State),
    /// Replaces the moves from one state to another by those of a label such as `a, b, λ`.
    /// An empty label deletes them.
    Label(State, State, String),
    /// Adds the move from one state to another on a symbol, or takes it away. `None` is the
    /// empty move.
    ToggleMove(State, State, Option<String>),
}

impl Automaton {
    /// This automaton after one change. Positions, labels and comments are kept, and its notices
    /// say how a new label was read.
    pub fn edited(&self, edit: &Edit) -> Result<Automaton> {
        self.check_edit(edit)?;
        let mut draft = Draft::default();
        let image = self.copy_states(edit, &mut draft.builder)?;
        for symbol in self.unused_symbols() {
            draft.builder.add_symbol(symbol)?;
        }
        for m in self.moves() {
            if !self.takes_away(edit, m)
                && let (Some(from), Some(to)) = (image[m.from], image[m.to])
            {
                draft.builder.add_move(from, self.symbol(m), to)?;
            }
        }
        match edit {
            Edit::Add(point) => {
                let state = draft.builder.state(&self.unused_name())?;
                if let Some(point) = point {
                    draft.builder.place(state, *point)?;
                }
                if state == State(0) {
                    draft.builder.set_start(state)?;
                }
            }
            Edit::Label(from, to, label) => draft.add_typed_label(*from, label, *to, self)?,
            Edit::ToggleMove(from, to, symbol)
                if !self.moves().iter().any(|m| self.takes_away(edit, m)) =>
            {
                draft.builder.add_move(*from, symbol.as_deref(), *to)?;
            }
            _ => {}
        }
        let empty_sign = match edit {
            Edit::Label(_, _, label) if !self.has_empty_moves() => empty_sign_of(label),
            _ => self.empty_sign,
        };
        let comments = self.comments.iter().map(|comment| comment.renumbered(&image)).collect();
        let mut edited = Automaton { comments, empty_sign, ..draft.into_graph()? };
        if let Some(notice) = self.run_together_symbol(&edited) {
            edited.notices.push(notice);
        }
        Ok(edited)
    }

    /// A notice for a new symbol such as `ab` among `a` and `b`, which may have been meant as two.
    fn run_together_symbol(&self, edited: &Automaton) -> Option<String> {
        let is_run_together = |symbol: &&String| {
            self.alphabet.index(symbol).is_none() && self.alphabet.has_characters(symbol)
        };
        let symbol = edited.alphabet.symbols().iter().find(is_run_together)?;
        Some(format!(
            "{} is read as one new symbol, so words now need spaces between symbols. For a choice, \
             put commas between them.",
            quote(symbol)
        ))
    }

    fn takes_away(&self, edit: &Edit, m: &Move) -> bool {
        match edit {
            Edit::Label(from, to, _) => (*from, *to) == (m.from, m.to),
            Edit::ToggleMove(from, to, symbol) => {
                (*from, *to) == (m.from, m.to) && symbol.as_deref() == self.symbol(m)
            }
            _ => false,
        }
    }

    /// Adds the states as the edit leaves them, and returns each one's new number.
    fn copy_states(&self, edit: &Edit, builder: &mut Builder) -> Result<Vec<Option<State>>> {
        let mut image = vec![None; self.names.len()];
        for old in self.nfa.states() {
            let name = match edit {
                Edit::Delete(deleted) if *deleted == old => continue,
                Edit::Rename(renamed, name) if *renamed == old => name,
                _ => &self.names[old],
            };
            let new = builder.state(name)?;
            image[old] = Some(new);
            let toggles_start = matches!(edit, Edit::ToggleStart(state) if *state == old);
            if self.is_start(old) != toggles_start {
                builder.set_start(new)?;
            }
            let toggles_accepting = matches!(edit, Edit::ToggleAccepting(state) if *state == old);
            if self.is_accepting(old) != toggles_accepting {
                builder.set_accepting(new)?;
            }
            if let Some(point) = self.positions[old] {
                builder.place(new, point)?;
            }
            if let Some(label) = self.state_label(old) {
                builder.set_label(new, label)?;
            }
        }
        Ok(image)
    }

    fn check_edit(&self, edit: &Edit) -> Result<()> {
        let state = match *edit {
            Edit::Add(_) => return Ok(()),
            Edit::Delete(state)
            | Edit::Rename(state, _)
            | Edit::ToggleStart(state)
            | Edit::ToggleAccepting(state) => state,
            Edit::Label(from, to, _) | Edit::ToggleMove(from, to, _) => from.max(to),
        };
        match edit {
            _ if state.index() >= self.names.len() => {
                Err(Error::invalid(format!("There is no state number {state}.")))
            }
            Edit::Delete(_) if self.names.len() == 1 => {
                Err(Error::invalid("An automaton needs at least one state."))
            }
            Edit::Rename(_, name) if name.is_empty() => {
                Err(Error::invalid("A state needs a name."))
            }
            Edit::Rename(_, name) if self.names[state] != *name && self.names.contains(name) => {
                Err(Error::invalid(format!("Another state is already called {}.", quote(name))))
            }
            _ => Ok(()),
        }
    }

    /// The first of `q0`, `q1`, … that no state has.
    pub(crate) fn unused_name(&self) -> String {
        let taken: hashbrown::HashSet<&String> = self.names.iter().collect();
        (0..=taken.len())
            .map(|number| format!("q{number}"))
            .find(|name| !taken.contains(name))
            .unwrap_or_default()
    }
}
