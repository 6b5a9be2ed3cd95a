//! JFLAP files: versions 4 to 7 (`classic`) and version 8 (`version8`).

mod classic;
mod version8;
mod write;
mod xml;

pub(super) use write::write;

use super::{Draft, Parsed, loose_label, regex};
use crate::State;
use crate::automaton::{Comment, Statement};
use crate::error::quote;
use crate::syntax::label::{Input, Item, Words, give_output, items};
use crate::{Error, LAMBDA, Plus, Point, Result};
use hashbrown::HashMap;
use roxmltree::Node;

/// Marks a label of our own export as one symbol, whatever it looks like. JFLAP ignores it.
const LITERAL: &str = "literal";
/// Holds the true symbol or output of our own export, where JFLAP has to be given another.
const SYMBOL: &str = "symbol";

pub(super) fn read(text: &str, start: Option<&str>) -> Result<Parsed> {
    // XML allows nothing before its declaration, but pasted text often begins with a blank line.
    let blank = text.len() - text.trim_start().len();
    let document = xml::parse(text, blank)?;
    let root = document.root_element();
    let mut file = File { text, blank, ..File::default() };
    if !root.has_tag_name("structure") {
        return Err(
            file.error(root, "This is XML, but no JFLAP file: its root is not <structure>.")
        );
    }
    let expression = if root.has_attribute("type") {
        version8::read(root, &mut file)?
    } else {
        classic::read(root, &mut file)?
    };
    match expression {
        Some(parsed) => Ok(parsed),
        None => file.finish(start),
    }
}

fn children<'a, 'x>(node: Node<'a, 'x>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn child<'a, 'x>(node: Node<'a, 'x>, tag: &'static str) -> Option<Node<'a, 'x>> {
    children(node, tag).next()
}

fn child_text<'a>(node: Node<'a, '_>, tag: &'static str) -> Option<&'a str> {
    child(node, tag)?.text()
}

/// The output in an element, where an empty one is the empty word.
fn output<'a>(node: Option<Node<'a, '_>>) -> &'a str {
    node.and_then(|node| node.attribute(SYMBOL).or(node.text())).unwrap_or(LAMBDA)
}

/// What both schemas fill in.
#[derive(Default)]
struct File<'a> {
    text: &'a str,
    /// The bytes of white space before the XML, which the offsets of its nodes leave out.
    blank: usize,
    draft: Draft,
    states_by_id: HashMap<&'a str, State>,
    positions: Vec<(State, Point)>,
}

impl<'a> File<'a> {
    fn place(&self, node: Node, error: Error) -> Error {
        error.at(self.text, self.blank + node.range().start)
    }

    fn error(&self, node: Node, message: impl Into<String>) -> Error {
        self.place(node, Error::invalid(message))
    }

    fn refuse(&self, node: Node, kind: &str) -> Error {
        let what = match kind {
            _ if kind.contains("pda") => "a pushdown automaton (PDA)".to_owned(),
            _ if kind.contains("turing") || kind.ends_with("tm") => "a Turing machine".to_owned(),
            _ if kind.contains("grammar") => "a grammar".to_owned(),
            _ => format!("a structure of type {}", quote(kind)),
        };
        self.place(
            node,
            Error::unsupported(format!("This JFLAP file holds {what}, not a finite automaton.")),
        )
    }

    fn expression(&self, node: Node, tag: &str) -> Result<Parsed> {
        let pattern = node
            .descendants()
            .find(|inner| inner.has_tag_name(tag))
            .and_then(|inner| inner.text())
            .unwrap_or_default();
        let in_file = |error: Error| {
            self.place(
                node,
                Error::new(
                    error.kind(),
                    format!("In the expression {}: {}", quote(pattern), error.message()),
                ),
            )
        };
        regex::read(pattern, regex::Dialect::Jflap, Some(Plus::Union), None)
            .map(Parsed::Acceptor)
            .map_err(in_file)
    }

    fn add_state(
        &mut self,
        node: Node,
        id: Option<&'a str>,
        name: Option<&'a str>,
    ) -> Result<State> {
        let id = id.ok_or_else(|| self.error(node, "This state has no id."))?.trim();
        let fallback = format!("q{id}");
        let name = name.filter(|name| !name.is_empty());
        let state = self
            .draft
            .builder
            .new_state(name.unwrap_or(&fallback))
            .map_err(|error| self.place(node, error))?;
        if let Some(name) = name.filter(|&name| self.draft.builder.name(state) != name) {
            let explanation = "Several states share a name, so the later ones got a number";
            self.draft.notices.note(explanation, name);
        }
        match self.states_by_id.insert(id, state) {
            None => Ok(state),
            Some(_) => Err(self.error(node, format!("Two states have the id {}.", quote(id)))),
        }
    }

    fn state(&self, node: Node, id: Option<&str>) -> Result<State> {
        let id = id.ok_or_else(|| self.error(node, "A state's id is missing here."))?.trim();
        self.states_by_id
            .get(id)
            .copied()
            .ok_or_else(|| self.error(node, format!("No state has the id {}.", quote(id))))
    }

    /// Takes the state's position from the `<x>` and `<y>` of `node`, if it has them.
    fn place_state(&mut self, state: State, node: Node) {
        if let Some(point) = point(node) {
            self.positions.push((state, point));
        }
    }

    fn label_state(&mut self, node: Node, state: State, label: &str) -> Result<()> {
        self.draft.builder.set_label(state, label).map_err(|error| self.place(node, error))
    }

    /// Keeps a sticky note as a comment.
    fn add_note(&mut self, note: &str) {
        for line in note.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            let text = format!("# {line}");
            self.draft.comments.push(Comment { about: Statement::Top, text, is_beside: false });
        }
    }

    fn add_transition(
        &mut self,
        node: Node<'a, '_>,
        from_id: Option<&str>,
        to_id: Option<&str>,
        label: Option<Node<'a, '_>>,
        output: Option<&str>,
    ) -> Result<()> {
        let from = self.state(node, from_id)?;
        let to = self.state(node, to_id)?;
        let added =
            self.items(label, output).and_then(|items| self.draft.add_moves(from, &items, to));
        added.map_err(|error| self.place(node, error))
    }

    fn items(
        &mut self,
        label: Option<Node<'a, '_>>,
        output: Option<&str>,
    ) -> Result<Vec<Item<'a>>> {
        let text = label.and_then(|label| label.text()).unwrap_or_default();
        let mut items = if let Some(label) = label.filter(|label| label.has_attribute(LITERAL)) {
            let symbol = label.attribute(SYMBOL).unwrap_or(text);
            vec![Item { input: Input::Symbol(symbol.into()), output: None }]
        } else {
            // A machine gives one output per label, so there a word cannot be a sequence of
            // symbols.
            let is_machine = self.draft.form.is_some();
            let words = if is_machine { Words::AreSymbols } else { Words::AreSequences };
            let parts = loose_label::jflap_parts(text, &mut self.draft.notices);
            items(parts, words, &mut self.draft.notices)?
        };
        if let Some(output) = output {
            give_output(&mut items, output)?;
        }
        Ok(items)
    }

    fn finish(mut self, start: Option<&str>) -> Result<Parsed> {
        // Generated files often put every state at the origin, which is no layout.
        let is_piled = self.positions.len() > 1
            && self.positions.iter().all(|(_, point)| *point == self.positions[0].1);
        if !is_piled {
            for (state, point) in self.positions {
                self.draft.builder.place(state, point)?;
            }
        }
        self.draft.finish(start)
    }
}

fn point(node: Node) -> Option<Point> {
    let coordinate = |tag| child_text(node, tag)?.trim().parse().ok();
    Some(Point { x: coordinate("x")?, y: coordinate("y")? })
}
