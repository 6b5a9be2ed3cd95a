//! Words as a prefix tree, so that the network reads a shared prefix once.

use super::{Groups, State, Symbol};
use hashbrown::HashMap;

/// A word: its parent's word and one more symbol. Node 0 is the empty word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Node {
    pub parent: u32,
    pub symbol: Symbol,
    pub depth: u32,
    /// The output after this word, if it was observed.
    pub label: Option<Symbol>,
}

/// A prefix tree. It always has node 0, and parents come before their children.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn word(&self, node: usize) -> Vec<Symbol> {
        let mut node = &self.nodes[node];
        let mut word = Vec::with_capacity(node.depth as usize);
        while node.depth > 0 {
            word.push(node.symbol);
            node = &self.nodes[node.parent as usize];
        }
        word.reverse();
        word
    }

    /// The state and output at each node, in order, of a complete machine that starts in state 0.
    pub fn walk(
        &self,
        first_output: Option<Symbol>,
        step: impl Fn(State, Symbol) -> (State, Symbol),
    ) -> impl Iterator<Item = (State, Option<Symbol>)> {
        let mut states = vec![State(0)];
        let later = self.nodes[1..].iter().map(move |node| {
            let (state, output) = step(states[node.parent as usize], node.symbol);
            states.push(state);
            (state, Some(output))
        });
        [(State(0), first_output)].into_iter().chain(later)
    }

    /// The labelled nodes at which a walk gives another output.
    pub fn mistakes(
        &self,
        walk: impl Iterator<Item = (State, Option<Symbol>)>,
    ) -> impl Iterator<Item = usize> {
        self.nodes.iter().zip(walk).enumerate().filter_map(|(index, (node, (_, output)))| {
            let is_wrong = node.label? != output?;
            is_wrong.then_some(index)
        })
    }

    /// The labelled nodes, shortest words first.
    pub fn labelled(&self) -> Vec<u32> {
        let deepest = self.nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let labelled = self.nodes.iter().enumerate().filter(|(_, node)| node.label.is_some());
        let labelled = labelled.map(|(index, node)| (node.depth, index as u32));
        Groups::new(deepest as usize + 1, labelled).all().to_vec()
    }

    /// The shortest labelled words, as far as they fit in this many nodes.
    pub fn shortest(&self, most_nodes: usize) -> Tree {
        let labelled = self.labelled();
        let mut tree = self.restricted(&labelled[..labelled.len().min(most_nodes)]);
        tree.nodes.truncate(most_nodes);
        tree
    }

    /// The tree of just these nodes, with their labels, and of their prefixes, without.
    pub fn restricted(&self, kept: &[u32]) -> Tree {
        let mut numbers: HashMap<u32, u32> = HashMap::from([(0, 0)]);
        let mut nodes = vec![Node::default()];
        let mut path = Vec::new();
        for &node in kept {
            let mut ancestor = node;
            while !numbers.contains_key(&ancestor) {
                path.push(ancestor);
                ancestor = self.nodes[ancestor as usize].parent;
            }
            let mut parent = numbers[&ancestor];
            for old in path.drain(..).rev() {
                nodes.push(Node { parent, label: None, ..self.nodes[old as usize] });
                parent = nodes.len() as u32 - 1;
                numbers.insert(old, parent);
            }
            nodes[parent as usize].label = self.nodes[node as usize].label;
        }
        Tree { nodes }
    }
}

/// Grows a tree. `children` has each node but the root, under its parent and its symbol.
pub(crate) struct TreeBuilder {
    pub tree: Tree,
    children: HashMap<(u32, Symbol), u32>,
}

impl TreeBuilder {
    pub fn new() -> TreeBuilder {
        TreeBuilder { tree: Tree { nodes: vec![Node::default()] }, children: HashMap::new() }
    }

    /// The node that a symbol leads to, which is added if it is new.
    pub fn child(&mut self, parent: u32, symbol: Symbol) -> u32 {
        let nodes = &mut self.tree.nodes;
        *self.children.entry((parent, symbol)).or_insert_with(|| {
            nodes.push(Node {
                parent,
                symbol,
                depth: nodes[parent as usize].depth + 1,
                label: None,
            });
            nodes.len() as u32 - 1
        })
    }

    /// The node of a word, which is added with its prefixes if it is new.
    pub fn add(&mut self, word: &[Symbol]) -> u32 {
        word.iter().fold(0, |node, &symbol| self.child(node, symbol))
    }
}

/// All words in order of length, up to `count` of them or to this length, whichever is less.
/// `count` includes the empty word, and must be at least 1.
pub(crate) fn shortest_words(symbols: usize, count: usize, longest: u32) -> Tree {
    let mut nodes = vec![Node::default()];
    if symbols == 0 {
        return Tree { nodes };
    }
    for index in 0..count - 1 {
        let parent = index / symbols;
        if nodes[parent].depth == longest {
            break;
        }
        nodes.push(Node {
            parent: parent as u32,
            symbol: Symbol::new(index % symbols),
            depth: nodes[parent].depth + 1,
            label: None,
        });
    }
    Tree { nodes }
}
