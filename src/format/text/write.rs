//! Writes the text format, with each comment by the statement that it was about.

use super::KEYWORDS;
use crate::State;
use crate::automaton::{Comment, Figure, Keyword, Statement};
use crate::format::Output;
use crate::notation::quoted;
use crate::syntax::tokens::{written, written_label, written_symbol};
use crate::{Point, Result};
use hashbrown::HashMap;
use std::borrow::Cow;

pub(in crate::format) fn write(figure: Figure, out: &mut Output) -> Result<()> {
    let graph = figure.graph;
    let name = |state: State| match graph.names[state].as_str() {
        "∅" => "\"∅\"".into(),
        name => written(name),
    };
    let mut writer = Writer { out, comments: HashMap::new() };
    for comment in &graph.comments {
        writer.comments.entry(comment.about).or_default().push(comment);
    }
    writer.comments_about(Statement::Top)?;

    let states = || graph.nfa.states();
    writer.list(Keyword::States, states().map(name))?;
    if !graph.unused_symbols().is_empty() {
        let symbols = graph.alphabet.symbols().iter();
        writer.list(Keyword::Alphabet, symbols.map(|symbol| written_symbol(symbol)))?;
    }
    writer.list(Keyword::Start, graph.nfa.start.iter().copied().map(name))?;
    writer.list(Keyword::Accept, states().filter(|&state| graph.is_accepting(state)).map(name))?;
    let with_output =
        |state| Some(format!("{}/{}", name(state), written(figure.state_output(state)?)).into());
    writer.list(Keyword::Output, states().filter_map(with_output))?;
    for (state, label) in &graph.state_labels {
        let entry = format!("{} {}", name(*state), quoted(label));
        writer.list(Keyword::Label, [entry.into()])?;
    }
    for arrow in figure.arrows() {
        let (from, to, label) = (arrow.from, arrow.to, written_label(figure, &arrow));
        let line = format_args!("{} -> {} : {label}", name(from), name(to));
        writer.statement(Statement::Arrow { from, to }, line)?;
    }
    for (state, point) in State::zip(&graph.positions) {
        if let Some(Point { x, y }) = point {
            writer.list(Keyword::Position, [format!("{} {x} {y}", name(state)).into()])?;
        }
    }

    // What is left was at the end, or about a statement that is no longer there.
    for comment in &graph.comments {
        if writer.comments.contains_key(&comment.about) {
            writer.out.line(format_args!("{}", comment.text))?;
        }
    }
    Ok(())
}

struct Writer<'a> {
    out: &'a mut Output,
    /// Those that are not written yet.
    comments: HashMap<Statement, Vec<&'a Comment>>,
}

impl Writer<'_> {
    fn list<'t>(
        &mut self,
        keyword: Keyword,
        items: impl IntoIterator<Item = Cow<'t, str>>,
    ) -> Result<()> {
        let items: Vec<_> = items.into_iter().collect();
        match KEYWORDS.iter().find(|(_, listed)| *listed == keyword) {
            Some((spelling, _)) if !items.is_empty() => {
                let line = format_args!("{spelling}: {}", items.join(", "));
                self.statement(Statement::List(keyword), line)
            }
            _ => Ok(()),
        }
    }

    fn statement(&mut self, statement: Statement, line: std::fmt::Arguments) -> Result<()> {
        let comments = self.comments.get_mut(&statement);
        let beside = comments.and_then(|comments| comments.pop_if(|last| last.is_beside));
        self.comments_about(statement)?;
        match beside {
            Some(comment) => self.out.line(format_args!("{line}  {}", comment.text)),
            None => self.out.line(line),
        }
    }

    fn comments_about(&mut self, statement: Statement) -> Result<()> {
        for comment in self.comments.remove(&statement).unwrap_or_default() {
            self.out.line(format_args!("{}", comment.text))?;
        }
        Ok(())
    }
}
