//! The rows that a machine contradicts.

use super::Samples;
use crate::{Symbol, Transducer};

/// A row with a label that a machine does not give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    /// Its line in the file, or its place among the examples, from 1.
    pub line: usize,
    /// Its word; of a trace, the part up to the first wrong output.
    pub word: Vec<Symbol>,
    /// What the row says after that word.
    pub label: Symbol,
    /// What the machine says.
    pub expected: Symbol,
    /// The labels of the row that are wrong. Only a trace can have several.
    pub wrong: usize,
}

impl Samples {
    /// `machine` is complete and has these symbols. It gives `first_output` for the empty word.
    pub(crate) fn contradicted_by(
        &self,
        machine: &Transducer,
        first_output: Option<Symbol>,
    ) -> Vec<Suspect> {
        let mut outputs = Vec::from_iter(machine.walk(&self.tree).map(|(_, output)| output));
        outputs[0] = first_output;
        let mut suspects = Vec::new();
        for row in self.observations.chunk_by(|a, b| a.row == b.row) {
            let mut wrong = row.iter().filter_map(|seen| {
                let expected = outputs[seen.node as usize]?;
                (expected != seen.output).then_some((seen, expected))
            });
            if let Some((seen, expected)) = wrong.next() {
                suspects.push(Suspect {
                    line: self.lines[seen.row as usize],
                    word: self.tree.word(seen.node as usize),
                    label: seen.output,
                    expected,
                    wrong: 1 + wrong.count(),
                });
            }
        }
        suspects
    }
}
