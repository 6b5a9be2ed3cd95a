//! Random batches of labelled words, each cut into a prefix and a suffix.
//!
//! The output after a word is the dot product of two vectors: the state after its prefix, and what
//! each unit would give after its suffix. Words share both, so a batch of short words takes far
//! fewer products with a matrix than it has symbols.

use crate::automaton::{Node, Tree, TreeBuilder};
use crate::learn::Samples;
use crate::random::Random;
use crate::{Form, Symbol};

/// Suffixes are kept so short that this many words share each.
const WORDS_PER_SUFFIX: usize = 16;
const ABSENT: u32 = u32::MAX;

/// A labelled word, as a node of a tree of prefixes and one of a tree of suffixes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub prefix: u32,
    pub suffix: u32,
    /// Whether the label is the other one of two classes than the suffix is read for.
    pub is_opposite: bool,
}

/// Some labelled words. A suffix is written backwards, after the row of the emissions that it is
/// read for, which stands in place of its first symbol.
pub(super) struct Batch {
    pub prefixes: Tree,
    pub suffixes: Tree,
    pub words: Vec<Cut>,
}

/// All labelled words, from which batches are drawn.
pub(super) struct Pool {
    all: Batch,
    /// In traces, for each word the one that is a symbol shorter. Its prefix is read anyway, so it
    /// joins the batch.
    earlier_step: Vec<u32>,
    is_drawn: Vec<bool>,
    /// For each node of the two trees, its place in the batch that is being drawn. Between draws,
    /// all are `ABSENT` and no word is drawn.
    prefix_places: Vec<u32>,
    suffix_places: Vec<u32>,
}

impl Pool {
    pub fn new(samples: &Samples, form: Form) -> Pool {
        let nodes = &samples.tree.nodes;
        let (symbols, classes) = (samples.inputs.len(), samples.outputs.len());
        let labels = samples.labels();
        let are_traces = labels + 1 >= nodes.len();

        // A Mealy network has no output for the empty word.
        let first_node = if form == Form::Mealy { 1 } else { 0 };
        let longest_suffix =
            if are_traces { 0 } else { (labels / WORDS_PER_SUFFIX).max(1).ilog(symbols.max(2)) };
        let mut suffixes = TreeBuilder::new();
        let mut words = Vec::new();
        let mut word_at = vec![ABSENT; nodes.len()];
        let mut earlier_step = Vec::new();
        for (index, node) in nodes.iter().enumerate().skip(first_node) {
            let Some(label) = node.label else { continue };
            let class = if classes == 2 { 1 } else { label.index() };
            let (mut prefix, row) = match form {
                Form::Moore => (index, class),
                Form::Mealy => (node.parent as usize, node.symbol.index() * classes + class),
            };
            let mut suffix = suffixes.child(0, Symbol::new(row));
            for _ in 0..longest_suffix.min(nodes[prefix].depth / 2) {
                suffix = suffixes.child(suffix, nodes[prefix].symbol);
                prefix = nodes[prefix].parent as usize;
            }
            earlier_step.push(if are_traces { word_at[node.parent as usize] } else { ABSENT });
            word_at[index] = words.len() as u32;
            words.push(Cut { prefix: prefix as u32, suffix, is_opposite: class != label.index() });
        }
        Pool {
            earlier_step,
            is_drawn: vec![false; words.len()],
            prefix_places: vec![ABSENT; nodes.len()],
            suffix_places: vec![ABSENT; suffixes.tree.nodes.len()],
            all: Batch { prefixes: samples.tree.clone(), suffixes: suffixes.tree, words },
        }
    }

    /// Draws so many times, or until the batch has `most_nodes` nodes.
    pub fn draw(&mut self, draws: usize, most_nodes: usize, random: &mut Random) -> Batch {
        let mut prefixes = Subtree::new(&self.all.prefixes, &mut self.prefix_places);
        let mut suffixes = Subtree::new(&self.all.suffixes, &mut self.suffix_places);
        let mut drawn = Vec::new();
        let mut words = Vec::new();
        for _ in 0..draws {
            let mut index = random.below(self.all.words.len()) as u32;
            while index != ABSENT && !self.is_drawn[index as usize] {
                self.is_drawn[index as usize] = true;
                let cut = self.all.words[index as usize];
                let (prefix, suffix) = (prefixes.add(cut.prefix), suffixes.add(cut.suffix));
                words.push(Cut { prefix, suffix, ..cut });
                drawn.push(index);
                index = self.earlier_step[index as usize];
            }
            if prefixes.nodes.len() + suffixes.nodes.len() >= most_nodes {
                break;
            }
        }
        for index in drawn {
            self.is_drawn[index as usize] = false;
        }
        Batch { prefixes: prefixes.finish(), suffixes: suffixes.finish(), words }
    }
}

/// A part of a tree, copied in time that does not grow with the rest of it.
struct Subtree<'p> {
    whole: &'p Tree,
    places: &'p mut [u32],
    nodes: Vec<Node>,
    originals: Vec<u32>,
}

impl<'p> Subtree<'p> {
    fn new(whole: &'p Tree, places: &'p mut [u32]) -> Subtree<'p> {
        places[0] = 0;
        Subtree { whole, places, nodes: vec![whole.nodes[0]], originals: vec![0] }
    }

    /// Copies a node with those above it, and gives its place.
    fn add(&mut self, node: u32) -> u32 {
        let first_new = self.originals.len();
        let mut above = node;
        while self.places[above as usize] == ABSENT {
            self.originals.push(above);
            above = self.whole.nodes[above as usize].parent;
        }
        for &original in self.originals[first_new..].iter().rev() {
            let copied = self.whole.nodes[original as usize];
            self.places[original as usize] = self.nodes.len() as u32;
            self.nodes.push(Node { parent: self.places[copied.parent as usize], ..copied });
        }
        self.places[node as usize]
    }

    fn finish(self) -> Tree {
        for original in self.originals {
            self.places[original as usize] = ABSENT;
        }
        Tree { nodes: self.nodes }
    }
}
