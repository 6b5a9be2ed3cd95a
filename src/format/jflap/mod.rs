//! JFLAP files: versions 4 to 7 (`classic`) and version 8 (`eight`).

mod classic;
mod eight;
mod label;
mod write;
mod xml;

pub(super) use write::write;

use super::{Parsed, regex};
use crate::automaton::Emission;
use crate::error::quote;
use crate::{Automaton, Builder, Error, Form, Plus, Point, Result, Transducer};
use hashbrown::HashMap;
use roxmltree::Node;

/// Marks a label of our own export as one symbol, whatever it looks like. JFLAP ignores it.
const LITERAL: &str = "literal";

pub(super) fn read(text: &str) -> Result<Parsed> {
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
    if root.has_attribute("type") {
        eight::read(root, &mut file)?
    } else {
        classic::read(root, &mut file)?
    }
    .map_or_else(|| file.finish(), Ok)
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

/// What both schemas fill in.
#[derive(Default)]
struct File<'a> {
    text: &'a str,
    blank: usize,
    builder: Builder,
    states_by_id: HashMap<&'a str, u32>,
    form: Option<Form>,
    state_outputs: Vec<String>,
    emissions: Vec<Emission>,
    labels: label::Labels<'a>,
    renamed: Vec<&'a str>,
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
        let dialect = regex::Dialect { plus: Some(Plus::Union), bang_is_lambda: true };
        let in_file = |error: Error| {
            self.place(
                node,
                Error::new(
                    error.kind(),
                    format!("In the expression {}: {}", quote(pattern), error.message()),
                ),
            )
        };
        regex::read(pattern, dialect).map(Parsed::Acceptor).map_err(in_file)
    }

    fn add_state(&mut self, node: Node, id: Option<&'a str>, name: Option<&'a str>) -> Result<u32> {
        let id = id.ok_or_else(|| self.error(node, "This state has no id."))?.trim();
        let fallback = format!("q{id}");
        let name = name.filter(|name| !name.is_empty());
        let state = self
            .builder
            .new_state(name.unwrap_or(&fallback))
            .map_err(|error| self.place(node, error))?;
        self.renamed.extend(name.filter(|&name| self.builder.name(state) != name));
        match self.states_by_id.insert(id, state) {
            None => Ok(state),
            Some(_) => Err(self.error(node, format!("Two states have the id {}.", quote(id)))),
        }
    }

    fn state(&self, node: Node, id: Option<&str>) -> Result<u32> {
        let id = id.ok_or_else(|| self.error(node, "A state's id is missing here."))?.trim();
        self.states_by_id
            .get(id)
            .copied()
            .ok_or_else(|| self.error(node, format!("No state has the id {}.", quote(id))))
    }

    /// Takes the state's position from the `<x>` and `<y>` of `node`, if it has them.
    fn place_state(&mut self, state: u32, node: Node) {
        let coordinate = |tag| child_text(node, tag)?.trim().parse().ok();
        if let (Some(x), Some(y)) = (coordinate("x"), coordinate("y")) {
            self.builder.place(state, Point { x, y });
        }
    }

    fn add_transition(
        &mut self,
        node: Node<'a, '_>,
        ends: [Option<&str>; 2],
        label: Option<Node<'a, '_>>,
        output: Option<&str>,
    ) -> Result<()> {
        let (from, to) = (self.state(node, ends[0])?, self.state(node, ends[1])?);
        let text = label.and_then(|label| label.text()).unwrap_or_default();
        let added = if label.is_some_and(|label| label.has_attribute(LITERAL)) {
            self.add_read(from, Some(text), to, output)
        } else if self.form.is_some() {
            // A machine gives one output per label, so a word cannot be a sequence of symbols.
            label::choices(text)
                .into_iter()
                .try_for_each(|symbol| self.add_read(from, label::symbol(symbol), to, output))
        } else {
            self.labels.add_moves(&mut self.builder, from, text, to)
        };
        added.map_err(|error| self.place(node, error))
    }

    fn add_read(
        &mut self,
        from: u32,
        symbol: Option<&str>,
        to: u32,
        output: Option<&str>,
    ) -> Result<()> {
        if let Some(output) = output {
            crate::automaton::check_name(output)?;
            self.emissions.push(Emission {
                from,
                input: symbol.unwrap_or_default().to_owned(),
                output: output.to_owned(),
            });
        }
        self.builder.add_move(from, symbol, to)
    }

    fn finish(mut self) -> Result<Parsed> {
        self.labels.notices().for_each(|notice| self.builder.notice(notice));
        if !self.renamed.is_empty() {
            let names = crate::error::quote_some(&self.renamed);
            self.builder.notice(format!(
                "Several states share a name ({names}); the later ones got a number."
            ));
        }
        let graph = without_piled_positions(self.builder.build());
        match self.form {
            None => Ok(Parsed::Acceptor(graph)),
            Some(Form::Mealy) => Transducer::mealy(graph, self.emissions).map(Parsed::Transducer),
            Some(Form::Moore) => {
                Transducer::moore(graph, self.state_outputs).map(Parsed::Transducer)
            }
        }
    }
}

/// Generated files often put every state at the origin, which is no layout.
fn without_piled_positions(mut graph: Automaton) -> Automaton {
    if graph.positions.len() > 1 && graph.positions.windows(2).all(|pair| pair[0] == pair[1]) {
        graph.positions.fill(None);
    }
    graph
}
