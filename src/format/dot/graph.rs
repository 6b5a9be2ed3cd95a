//! The statements of DOT, resolved into nodes and edges with their defaults applied.

use super::label::{from_html, unescaped};
use super::lexer::{Lexer, Token};
use crate::{Error, Point, Result, limits};
use hashbrown::HashMap;
use std::borrow::Cow;

/// An index into `Graph::texts`, so that a default label is stored and read once.
pub(super) type TextId = usize;

/// The attributes that say something about an automaton.
#[derive(Clone, Copy, Default)]
pub(super) struct Attributes {
    pub label: Option<TextId>,
    pub outer_label: Option<TextId>,
    pub alphabet: Option<TextId>,
    pub double_shape: Option<bool>,
    pub double_border: Option<bool>,
    pub no_outline: Option<bool>,
    pub invisible: Option<bool>,
    pub root: Option<bool>,
    /// Whether an edge points forwards, and whether backwards.
    pub directions: Option<[bool; 2]>,
    /// The point, and whether it is pinned with `!`.
    pub position: Option<(Point, bool)>,
}

impl Attributes {
    fn over(self, defaults: Attributes) -> Attributes {
        Attributes {
            label: self.label.or(defaults.label),
            outer_label: self.outer_label.or(defaults.outer_label),
            alphabet: self.alphabet.or(defaults.alphabet),
            double_shape: self.double_shape.or(defaults.double_shape),
            double_border: self.double_border.or(defaults.double_border),
            no_outline: self.no_outline.or(defaults.no_outline),
            invisible: self.invisible.or(defaults.invisible),
            root: self.root.or(defaults.root),
            directions: self.directions.or(defaults.directions),
            position: self.position.or(defaults.position),
        }
    }

    pub fn accepting(&self) -> bool {
        self.double_border.or(self.double_shape) == Some(true)
    }
}

pub(super) struct Node<'t> {
    pub id: Cow<'t, str>,
    pub attributes: Attributes,
    pub offset: usize,
}

pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: Option<TextId>,
    pub offset: usize,
}

#[derive(Default)]
pub(super) struct Graph<'t> {
    pub nodes: Vec<Node<'t>>,
    /// The visible edges; invisible ones only steer the layout.
    pub edges: Vec<Edge>,
    pub texts: Vec<Cow<'t, str>>,
    pub attributes: Attributes,
}

#[derive(Clone, Copy, Default)]
struct Scope {
    node: Attributes,
    edge: Attributes,
    depth: usize,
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
        work: 0,
    };
    parser.eat_keyword("strict")?;
    if !parser.eat_keyword("digraph")? {
        return Err(parser.error(
            "This graph is undirected. An automaton needs a digraph, with edges written “->”.",
        ));
    }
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
    numbers: HashMap<Cow<'t, str>, usize>,
    /// Every mention of a node. The nodes at one end of an edge are a stretch of this list.
    mentioned: Vec<usize>,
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

    fn id(&mut self, what: &str) -> Result<Cow<'t, str>> {
        let mut id = match self.token {
            // Graphviz takes curly quotes for letters, but a word processor meant them as quotes.
            Token::Word(word) => word
                .strip_prefix('“')
                .and_then(|rest| rest.strip_suffix('”'))
                .unwrap_or(word)
                .into(),
            Token::Quoted(raw) => unescaped(raw),
            Token::Html(markup) => from_html(markup).into(),
            _ => return Err(self.expected(what)),
        };
        self.advance_if(true)?;
        while self.eat('+')? {
            let Token::Quoted(raw) = self.token else {
                return Err(self.expected("a quoted string"));
            };
            id.to_mut().push_str(&unescaped(raw));
            self.advance_if(true)?;
        }
        Ok(id)
    }

    /// An optional name, then statements in braces.
    fn block(&mut self, mut scope: Scope) -> Result<()> {
        if self.token != Token::Sign('{') {
            self.id("“{”")?;
        }
        limits::NESTING.check(scope.depth).map_err(|error| self.place(error))?;
        scope.depth += 1;
        if !self.eat('{')? {
            return Err(self.expected("“{”"));
        }
        while !self.eat('}')? {
            if !self.eat(';')? {
                self.statement(&mut scope)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope) -> Result<()> {
        if self.eat_keyword("node")? {
            scope.node = self.attributes()?.over(scope.node);
        } else if self.eat_keyword("edge")? {
            scope.edge = self.attributes()?.over(scope.edge);
        } else if self.eat_keyword("graph")? {
            self.graph.attributes = self.attributes()?.over(self.graph.attributes);
        } else {
            self.nodes_and_edges(*scope)?;
        }
        Ok(())
    }

    fn nodes_and_edges(&mut self, scope: Scope) -> Result<()> {
        let offset = self.lexer.offset;
        let mut bounds = vec![self.mentioned.len()];
        let is_subgraph = self.end(scope, "a node, an edge or “}”")?;
        bounds.push(self.mentioned.len());
        while self.advance_if(self.token == Token::Edge)? {
            self.end(scope, "the node that the edge enters")?;
            bounds.push(self.mentioned.len());
        }
        if self.token == Token::UndirectedEdge {
            return Err(self.error("An edge of a digraph is written “->”."));
        }
        let attributes = self.attributes()?;
        if bounds.len() == 2 && !is_subgraph {
            for &node in &self.mentioned[bounds[0]..] {
                let node = &mut self.graph.nodes[node];
                node.attributes = attributes.over(node.attributes);
            }
        }
        bounds
            .windows(3)
            .try_for_each(|ends| self.add_edges(ends, attributes.over(scope.edge), offset))
    }

    fn add_edges(&mut self, bounds: &[usize], attributes: Attributes, offset: usize) -> Result<()> {
        let (sources, targets) =
            (&self.mentioned[bounds[0]..bounds[1]], &self.mentioned[bounds[1]..bounds[2]]);
        self.work += sources.len() as u64 * targets.len() as u64;
        limits::MOVES.check_wide(self.work).map_err(|error| error.at(self.text, offset))?;
        let label = attributes.label.or(attributes.outer_label);
        let directions = if attributes.invisible == Some(true) {
            [false; 2]
        } else {
            attributes.directions.unwrap_or([true, false])
        };
        for (&tail, &head) in
            sources.iter().flat_map(|tail| targets.iter().map(move |head| (tail, head)))
        {
            let drawn = [(tail, head), (head, tail)]
                .into_iter()
                .zip(directions)
                .filter(|&(_, drawn)| drawn);
            self.graph.edges.extend(drawn.map(|((from, to), _)| Edge { from, to, label, offset }));
        }
        Ok(())
    }

    /// One end of an edge: a subgraph, or nodes separated by commas. Says whether it was a subgraph.
    fn end(&mut self, scope: Scope, what: &str) -> Result<bool> {
        if self.eat_keyword("subgraph")? || self.token == Token::Sign('{') {
            return self.block(scope).map(|()| true);
        }
        loop {
            let offset = self.lexer.offset;
            let id = self.id(what)?;
            if self.eat('=')? {
                self.graph.attributes = self.attribute(&id)?.over(self.graph.attributes);
                return self.eat(',').map(|_| false);
            }
            // Ports only say where an edge meets the node.
            while self.eat(':')? {
                self.id("a port")?;
            }
            let nodes = &mut self.graph.nodes;
            let number = *self.numbers.entry(id).or_insert_with_key(|id| {
                nodes.push(Node { id: id.clone(), attributes: scope.node, offset });
                nodes.len() - 1
            });
            // Each start state may come with a marker node.
            limits::STATES.check(nodes.len() / 2).map_err(|error| error.at(self.text, offset))?;
            self.mentioned.push(number);
            if !self.eat(',')? {
                return Ok(false);
            }
        }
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
                attributes = self.attribute(&name)?.over(attributes);
                while self.eat(',')? || self.eat(';')? {}
            }
        }
        Ok(attributes)
    }

    /// Reads the value of one attribute.
    fn attribute(&mut self, name: &str) -> Result<Attributes> {
        let mut set = Attributes::default();
        // Graphviz's own output spells out the default label, which is the node's id.
        let is_default_label = self.token == Token::Quoted("\\N");
        let value = self.id("a value")?;
        let is =
            |names: &[&str]| Some(names.iter().any(|name| value.trim().eq_ignore_ascii_case(name)));
        let mut stored = |value| {
            self.graph.texts.push(value);
            Some(self.graph.texts.len() - 1)
        };
        match name {
            "label" if !is_default_label => set.label = stored(value),
            "xlabel" | "taillabel" | "headlabel" => set.outer_label = stored(value),
            "alphabet" => set.alphabet = stored(value),
            "shape" => {
                (set.double_shape, set.no_outline) = (
                    is(&["doublecircle", "doubleoctagon"]),
                    is(&["point", "none", "plaintext", "plain"]),
                )
            }
            "peripheries" => {
                set.double_border = Some(value.trim().parse::<u32>().is_ok_and(|count| count >= 2))
            }
            "style" => set.invisible = Some(value.contains("invis")),
            "root" => set.root = is(&["true", "yes", "1"]),
            "dir" => set.directions = Some([value != "back", value == "back" || value == "both"]),
            "pos" => set.position = position(&value),
            _ => {}
        }
        Ok(set)
    }
}

fn position(value: &str) -> Option<(Point, bool)> {
    let (x, y) = value.trim_end_matches('!').split_once(',')?;
    // Graphviz's y points up. Subtracting, unlike negating, keeps zero positive.
    Some((
        Point { x: x.trim().parse().ok()?, y: 0.0 - y.trim().parse::<f64>().ok()? },
        value.ends_with('!'),
    ))
}
