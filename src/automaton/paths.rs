//! The words of a search tree, stored as links to their prefixes.

/// Node 0 is the empty word; every other node is an earlier one plus a symbol.
#[derive(Default)]
pub(crate) struct Paths {
    links: Vec<(u32, u32)>,
}

impl Paths {
    pub fn len(&self) -> u32 {
        self.links.len() as u32 + 1
    }

    pub fn extend(&mut self, node: u32, symbol: u32) -> u32 {
        self.links.push((node, symbol));
        self.links.len() as u32
    }

    /// For a tree whose nodes are numbered like the sets of a subset construction: adds those of
    /// a node's successors, one per symbol, that are new.
    pub fn extend_to_new(&mut self, node: u32, successors: &[u32]) {
        for (symbol, &next) in (0..).zip(successors) {
            if next == self.len() {
                self.extend(node, symbol);
            }
        }
    }

    pub fn word(&self, mut node: u32) -> Vec<u32> {
        let mut word = Vec::new();
        while node > 0 {
            let symbol;
            (node, symbol) = self.links[node as usize - 1];
            word.push(symbol);
        }
        word.reverse();
        word
    }
}
