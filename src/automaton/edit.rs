//! The changes that a user makes on the diagram.

use super::{Automaton, Builder, Point};
use crate::error::quote;
use crate::format::tokens::read_label;
use crate::{Error, Result};
use serde::Deserialize;

/// One change to an automaton. States are given by index.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// Adds a state, at a point or wherever there is room. The first state is a start state.
    Add(Option<Point>),
    /// Deletes a state with its moves.
    Delete(u32),
    /// Gives a state another name.
    Rename(u32, String),
    /// Makes a state a start state, or an ordinary one again.
    ToggleStart(u32),
    /// Makes a state accepting, or rejecting again.
    ToggleAccepting(u32),
    /// Replaces the moves from one state to another by those of a label such as `a, b, λ`.
    /// An empty label deletes them.
    Label(u32, u32, String),
}

impl Automaton {
    /// This automaton after one change. The other states keep their positions.
    pub fn edited(&self, edit: &Edit) -> Result<Automaton> {
        self.check_edit(edit)?;
        let mut builder = Builder::default();
        let mut image = Vec::new();
        for state in self.nfa.states() {
            let name = match edit {
                Edit::Delete(deleted) if *deleted == state => None,
                Edit::Rename(renamed, name) if *renamed == state => Some(name),
                _ => Some(&self.names[state as usize]),
            };
            image.push(name.map(|name| builder.state(name)).transpose()?);
            let Some(new) = image[state as usize] else { continue };
            if self.is_start(state)
                != matches!(edit, Edit::ToggleStart(toggled) if *toggled == state)
            {
                builder.set_start(new);
            }
            if self.is_accepting(state)
                != matches!(edit, Edit::ToggleAccepting(toggled) if *toggled == state)
            {
                builder.set_accepting(new);
            }
            self.positions[state as usize].into_iter().for_each(|point| builder.place(new, point));
        }
        self.unused_symbols().into_iter().try_for_each(|symbol| builder.add_symbol(symbol))?;
        for m in self.moves() {
            let replaced =
                matches!(edit, Edit::Label(from, to, _) if (*from, *to) == (m.from, m.to));
            if let (Some(from), Some(to), false) =
                (image[m.from as usize], image[m.to as usize], replaced)
            {
                builder.add_move(from, self.symbol(m), to)?;
            }
        }
        match edit {
            Edit::Add(point) => {
                let state = builder.state(&self.unused_name())?;
                point.iter().for_each(|&point| builder.place(state, point));
                if state == 0 {
                    builder.set_start(state);
                }
            }
            Edit::Label(from, to, label) => {
                read_label(label)?
                    .iter()
                    .try_for_each(|symbol| builder.add_move(*from, symbol.as_deref(), *to))?;
            }
            _ => {}
        }
        Ok(builder.build())
    }

    fn check_edit(&self, edit: &Edit) -> Result<()> {
        let state = match *edit {
            Edit::Add(_) => return Ok(()),
            Edit::Delete(state)
            | Edit::Rename(state, _)
            | Edit::ToggleStart(state)
            | Edit::ToggleAccepting(state) => state,
            Edit::Label(from, to, _) => from.max(to),
        };
        match edit {
            _ if state as usize >= self.names.len() => {
                Err(Error::invalid(format!("There is no state number {state}.")))
            }
            Edit::Delete(_) if self.names.len() == 1 => {
                Err(Error::invalid("An automaton needs at least one state."))
            }
            Edit::Rename(_, name)
                if self.names[state as usize] != *name && self.names.contains(name) =>
            {
                Err(Error::invalid(format!("Another state is already called {}.", quote(name))))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn unused_name(&self) -> String {
        let taken: hashbrown::HashSet<&String> = self.names.iter().collect();
        (0..=taken.len())
            .map(|number| format!("q{number}"))
            .find(|name| !taken.contains(name))
            .unwrap_or_default()
    }
}
