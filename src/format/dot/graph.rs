//! The statements of DOT, resolved into nodes and edges with their defaults applied.

use super::attributes::{Attributes, CommonAttributes, TextId};
use super::lexer::{Lexer, Token};
use super::text::Text;
use crate::{Error, Result, limits};
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use std::borrow::Cow;
use std::ops::Range;

pub(super) struct Node<'t> {
    pub id: Cow<'t, str>,
    pub attributes: Attributes,
    pub offset: usize,
}

pub(super) struct Edge {
    pub tail: usize,
    pub head: usize,
    pub attributes: CommonAttributes,
    pub offset: usize,
}

/// An edge's ends are indices into `nodes`, and each `offset` is a byte of the file, for errors.
#[derive(Default)]
pub(super) struct Graph<'t> {
    pub name: Cow<'t, str>,
    pub attributes: Attributes,
    pub nodes: Vec<Node<'t>>,
    pub edges: Vec<Edge>,
    pub texts: Vec<Text<'t>>,
    /// In a strict graph, each label that a repeat of its edge replaced.
    pub replaced_labels: Vec<TextId>,
}

/// The defaults for new nodes and edges.
#[derive(Clone, Copy, Default)]
struct Defaults {
    node: Attributes,
    edge: CommonAttributes,
}

impl Defaults {
    fn over(self, outer: Defaults) -> Defaults {
        Defaults { node: self.node.over(outer.node), edge: self.edge.over(outer.edge) }
    }
}

/// The graph or subgraph that statements are in.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// The offset at which it was first opened, which tells it from all others.
    id: usize,
    depth: usize,
    inherited: Defaults,
    own: Defaults,
}

/// What a named subgraph still has when it is opened again.
struct Subgraph {
    id: usize,
    defaults: Defaults,
    /// Stretches of `Parser::mentioned`.
    members: Vec<Range<usize>>,
}

/// A subgraph's parent, and its name there.
type SubgraphKey<'t> = (usize, Cow<'t, str>);

/// One end of an edge statement.
enum End<'t> {
    Nodes(Range<usize>),
    Anonymous(Range<usize>),
    Named(SubgraphKey<'t>),
}

pub(super) fn parse(text: &str) -> Result<Graph<'_>> {
    let mut lexer = Lexer::new(text);
    let mut parser = Parser {
        text,
        token: lexer.next()?,
        lexer,
        graph: Graph::default(),
        numbers: HashMap::new(),
        mentioned: Vec::new(),
        subgraphs: HashMap::new(),
        strict_edges: None,
        work: 0,
    };
    if parser.eat_keyword("strict")? {
        parser.strict_edges = Some(HashMap::new());
    }
    if !parser.eat_keyword("digraph")? {
        return Err(parser.error(
            "This graph is undirected. An automaton needs a digraph, with edges written “->”.",
        ));
    }
    parser.graph.name = parser.optional_name()?.unwrap_or_default();
    parser.block(Scope::default())?;
    parser.eat(';')?;
    if parser.token != Token::End {
        return Err(parser.error(
            "There is more after the graph's closing brace. A file can hold one automaton.",
        ));
    }
    Ok(parser.graph)
}

struct Parser<'t> {
    text: &'t str,
    lexer: Lexer<'t>,
    token: Token<'t>,
    graph: Graph<'t>,
    /// The index of the node with each id.
    numbers: HashMap<Cow<'t, str>, usize>,
    /// Every mention of a node, in order.
    mentioned: Vec<usize>,
    subgraphs: HashMap<SubgraphKey<'t>, Subgraph>,
    /// In a strict graph, the one edge between each pair of nodes.
    strict_edges: Option<HashMap<(usize, usize), usize>>,
    /// Pairs of nodes that edges were written for.
    work: u64,
}

impl<'t> Parser<'t> {
    fn place(&self, error: Error) -> Error {
        error.at(self.text, self.lexer.offset)
    }

    fn error(&self, message: impl Into<String>) -> Error {
        self.place(Error::invalid(message))
    }

    fn expected(&self, what: &str) -> Error {
        self.error(if self.token == Token::End {
            format!("The file ends where {what} should follow.")
        } else {
            format!("Expected {what} here.")
        })
    }

    fn advance_if(&mut self, wanted: bool) -> Result<bool> {
        if wanted {
            self.token = self.lexer.next()?;
        }
        Ok(wanted)
    }

    fn eat(&mut self, sign: char) -> Result<bool> {
        self.advance_if(self.token == Token::Sign(sign))
    }

    fn eat_keyword(&mut self, keyword: &str) -> Result<bool> {
        self.advance_if(self.token.is_keyword(keyword))
    }

    fn string(&mut self, what: &str) -> Result<Text<'t>> {
        let mut text = match self.token {
            // Graphviz takes curly quotes for letters, but a word processor meant them as quotes.
            Token::Word(word) => {
                let inside = word.strip_prefix('“').and_then(|rest| rest.strip_suffix('”'));
                Text::Plain(inside.unwrap_or(word).into())
            }
            Token::Quoted(raw) => Text::Plain(raw.into()),
            Token::Html(markup) => Text::Html(markup),
            _ => return Err(self.expected(what)),
        };
        self.advance_if(true)?;
        while self.eat('+')? {
            let (Text::Plain(joined), Token::Quoted(raw)) = (&mut text, self.token) else {
                return Err(self.expected("a quoted string"));
            };
            joined.to_mut().push_str(raw);
            self.advance_if(true)?;
        }
        Ok(text)
    }

    fn id(&mut self, what: &str) -> Result<Cow<'t, str>> {
        Ok(self.string(what)?.shown(&[]))
    }

    fn optional_name(&mut self) -> Result<Option<Cow<'t, str>>> {
        if self.token == Token::Sign('{') { Ok(None) } else { self.id("“{”").map(Some) }
    }

    /// Statements in braces. Returns the defaults that the scope has set by their end.
    fn block(&mut self, mut scope: Scope) -> Result<Defaults> {
        limits::NESTING.check(scope.depth).map_err(|error| self.place(error))?;
        if !self.eat('{')? {
            return Err(self.expected("“{”"));
        }
        while !self.eat('}')? {
            if self.eat_keyword("node")? {
                scope.own.node = self.attributes()?.over(scope.own.node);
            } else if self.eat_keyword("edge")? {
                scope.own.edge = self.attributes()?.common.over(scope.own.edge);
            } else if self.eat_keyword("graph")? {
                self.graph.attributes = self.attributes()?.over(self.graph.attributes);
            } else if !self.eat(';')? {
                self.nodes_and_edges(&scope)?;
            }
        }
        Ok(scope.own)
    }

    fn subgraph(&mut self, parent: &Scope) -> Result<End<'t>> {
        let key = self.optional_name()?.map(|name| (parent.id, name));
        let earlier = key.as_ref().and_then(|key| self.subgraphs.get(key));
        let id = earlier.map_or(self.lexer.offset, |subgraph| subgraph.id);
        let own = earlier.map(|subgraph| subgraph.defaults).unwrap_or_default();
        let inherited = parent.own.over(parent.inherited);
        let first = self.mentioned.len();
        let defaults = self.block(Scope { id, depth: parent.depth + 1, inherited, own })?;
        let members = first..self.mentioned.len();
        let Some(key) = key else { return Ok(End::Anonymous(members)) };
        limits::STATES.check(self.subgraphs.len()).map_err(|error| self.place(error))?;
        let new = || Subgraph { id, defaults, members: Vec::new() };
        let subgraph = self.subgraphs.entry(key.clone()).or_insert_with(new);
        subgraph.defaults = defaults;
        if !members.is_empty() {
            subgraph.members.push(members);
        }
        Ok(End::Named(key))
    }

    fn nodes_and_edges(&mut self, scope: &Scope) -> Result<()> {
        let offset = self.lexer.offset;
        let mut ends = vec![self.end(scope, "a node, an edge or “}”")?];
        while self.advance_if(self.token == Token::Edge)? {
            ends.push(self.end(scope, "the node that the edge enters")?);
        }
        if self.token == Token::UndirectedEdge {
            return Err(self.error("An edge of a digraph is written “->”."));
        }
        let written = self.attributes()?;
        if let [End::Nodes(mentions)] = &ends[..] {
            for &node in &self.mentioned[mentions.clone()] {
                let node = &mut self.graph.nodes[node];
                node.attributes = written.over(node.attributes);
            }
        }
        let attributes = written.common.over(scope.own.edge).over(scope.inherited.edge);
        for pair in ends.windows(2) {
            let tails = self.nodes_at(&pair[0]);
            let heads = self.nodes_at(&pair[1]);
            self.work += tails.len().max(1) as u64 * heads.len().max(1) as u64;
            limits::MOVES.check_wide(self.work).map_err(|error| error.at(self.text, offset))?;
            for &tail in &tails {
                for &head in &heads {
                    self.add_edge(Edge { tail, head, attributes, offset }, written.common);
                }
            }
        }
        Ok(())
    }

    fn nodes_at(&self, end: &End) -> Vec<usize> {
        let stretches = match end {
            End::Nodes(mentions) | End::Anonymous(mentions) => std::slice::from_ref(mentions),
            End::Named(key) => &self.subgraphs[key].members,
        };
        stretches.iter().flat_map(|stretch| &self.mentioned[stretch.clone()]).copied().collect()
    }

    /// In a strict graph a repeat adds no edge, but sets the attributes that are written on it.
    fn add_edge(&mut self, edge: Edge, written: CommonAttributes) {
        let Graph { edges, replaced_labels, .. } = &mut self.graph;
        match self.strict_edges.as_mut().map(|known| known.entry((edge.tail, edge.head))) {
            Some(Entry::Occupied(known)) => {
                let earlier = &mut edges[*known.get()];
                if written.label.is_some()
                    && let Some(replaced) = earlier.attributes.label
                {
                    replaced_labels.push(replaced);
                }
                earlier.attributes = written.over(earlier.attributes);
                return;
            }
            Some(Entry::Vacant(unknown)) => {
                unknown.insert(edges.len());
            }
            None => {}
        }
        edges.push(edge);
    }

    /// A subgraph, or nodes separated by commas.
    fn end(&mut self, scope: &Scope, what: &str) -> Result<End<'t>> {
        if self.eat_keyword("subgraph")? || self.token == Token::Sign('{') {
            return self.subgraph(scope);
        }
        let first = self.mentioned.len();
        loop {
            let offset = self.lexer.offset;
            let id = self.id(what)?;
            if self.eat('=')? {
                let value = self.string("a value")?;
                self.graph.attributes.set(&id, value, &mut self.graph.texts);
                self.eat(',')?;
                break;
            }
            // Ports only say where an edge meets the node.
            while self.eat(':')? {
                self.id("a port")?;
            }
            self.mention(id, scope, offset)?;
            if !self.eat(',')? {
                break;
            }
        }
        Ok(End::Nodes(first..self.mentioned.len()))
    }

    fn mention(&mut self, id: Cow<'t, str>, scope: &Scope, offset: usize) -> Result<()> {
        let nodes = &mut self.graph.nodes;
        let number = *self.numbers.entry(id).or_insert_with_key(|id| {
            let attributes = scope.own.node.over(scope.inherited.node);
            nodes.push(Node { id: id.clone(), attributes, offset });
            nodes.len() - 1
        });
        self.mentioned.push(number);
        // Each start state may come with a marker node.
        limits::STATES.check(nodes.len() / 2).map_err(|error| error.at(self.text, offset))
    }

    fn attributes(&mut self) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        while self.eat('[')? {
            while !self.eat(']')? {
                let name = self.id("an attribute or “]”")?;
                if !self.eat('=')? {
                    return Err(self.expected(
                        "“=” and a value (a label with commas or spaces needs double quotes)",
                    ));
                }
                let value = self.string("a value")?;
                attributes.set(&name, value, &mut self.graph.texts);
                while self.eat(',')? || self.eat(';')? {}
            }
        }
        Ok(attributes)
    }
}
