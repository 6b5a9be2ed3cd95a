//! The sizes past which a job is refused. `docs/limits.md` lists them for users.

use crate::{Error, ErrorKind, Result};

/// An upper bound on one kind of size.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest size allowed.
    pub most: u64,
    what: &'static str,
}

const fn limit(most: u64, what: &'static str) -> Limit {
    Limit { most, what }
}

/// Bytes of any file or expression.
pub const FILE_BYTES: Limit = limit(16_000_000, "bytes of input");
/// States of an automaton.
pub const STATES: Limit = limit(200_000, "states");
/// Moves of an automaton.
pub const MOVES: Limit = limit(4_000_000, "transitions");
/// Symbols of an alphabet.
pub const SYMBOLS: Limit = limit(65_536, "different symbols");
/// Characters of one state name or symbol.
pub const NAME: Limit = limit(1_000, "characters in one name");
/// Depth of groups or subgraphs.
pub const NESTING: Limit = limit(200, "levels of nesting");
/// Attributes of one XML element.
pub const XML_ATTRIBUTES: Limit = limit(100, "attributes in one XML element");
/// Declarations of namespace prefixes in an XML file.
pub const XML_PREFIXES: Limit = limit(16, "XML namespace prefixes");
/// Bytes of the labels in a DOT file, once its defaults and escapes are written out.
pub const LABEL_BYTES: Limit = limit(64_000_000, "bytes of labels");
/// Lines of a list of words, and comments of a text file.
pub const LINES: Limit = limit(1_000_000, "lines of words or comments");
/// Cells of a table of transitions or of words.
pub const CELLS: Limit = limit(5_000_000, "cells in a table");
/// Symbols and operators of an expression once its counted repetitions are written out.
pub const EXPANSION: Limit = limit(1_000_000, "symbols and operators once written out");
/// Sets of states met in one subset construction.
pub const SUBSETS: Limit = limit(200_000, "states in the subset construction");
/// Moves followed while building sets of states, which bounds both time and memory.
pub const SET_WORK: Limit = limit(100_000_000, "steps through sets of states");
/// The budget that a search for the smallest NFA may be given.
pub const SMALLEST_NFA_BUDGET: Limit = limit(10_000_000_000, "operations in the budget");
/// Sets in a subset construction whose states are named as sets.
pub const NAMED_SETS: Limit = limit(2_000, "named sets");
/// Members of all those sets together.
pub const NAMED_MEMBERS: Limit = limit(200_000, "members in all named sets");
/// Symbols of a word.
pub const WORD: Limit = limit(20_000_000, "symbols in a word");
/// Characters of a typed word, and symbols of all words in one call.
pub const WORD_TEXT: Limit = limit(100_000_000, "characters of words");
/// The length of the words times the units and moves of one step.
pub const RUN_WORK: Limit = limit(30_000_000_000, "operations (symbols × size of one step)");
/// Numbers in a trace or in dense weight tensors.
pub const TABLE: Limit = limit(20_000_000, "numbers in one table");
/// Steps of a trace that is handed over whole.
pub const TRACE_STEPS: Limit = limit(1_000_000, "steps in a trace");
/// Bytes of an exported file.
pub const EXPORT_BYTES: Limit = limit(400_000_000, "bytes of output");
/// States of a diagram whose arrows are routed, as in TikZ.
pub const DRAWN_STATES: Limit = limit(200, "states in a drawing");
/// Arrows of a diagram.
pub const DRAWN_ARROWS: Limit = limit(400, "arrows in a drawing");
/// Bytes of a network file.
pub const NETWORK_BYTES: Limit = limit(100_000_000, "bytes of a network file");
/// Units of one layer of a stock network.
pub const LAYER_UNITS: Limit = limit(1_024, "units in one layer");
/// Recurrent layers of a network, or layers of its head.
pub const LAYERS: Limit = limit(8, "layers");
/// Rows of an embedding, or the width of a one-hot input.
pub const NETWORK_INPUTS: Limit = limit(1_024, "inputs to a network");
/// The rows of an embedding times the input weights of the first layer.
pub const EMBEDDING_WORK: Limit = limit(500_000_000, "operations to apply the embedding");
/// Pickle instructions, archive entries, tensors or graph nodes in a network file.
pub const FILE_ITEMS: Limit = limit(1_000_000, "items in a network file");
/// Weights that the operators of an ONNX graph take in, counted at each use.
pub const GRAPH_WORK: Limit = limit(100_000_000, "uses of weights in a graph");
/// Symbols in all examples to learn from.
pub const SAMPLE_SYMBOLS: Limit = limit(2_000_000, "symbols in the examples");
/// Symbols of the words that it takes to tell all states of a target apart.
pub const DETERMINING_SYMBOLS: Limit =
    limit(700_000, "symbols in the examples that would determine the target");
/// Symbols of one example.
pub const SAMPLE_LENGTH: Limit = limit(10_000, "symbols in one example");
/// States of a machine that examples are drawn from.
pub const TARGET_STATES: Limit = limit(1_000, "states in a target");
/// Input or output symbols of examples to learn from.
pub const SAMPLE_ALPHABET: Limit = limit(64, "different symbols to learn with");
/// The least length that an exercise may ask of a word, or the length up to which it tests.
pub const EXERCISE_LENGTH: Limit = limit(10_000, "symbols in an exercise's words");
/// States of the minimal DFA that a student is to choose examples for.
pub const EXERCISE_STATES: Limit = limit(8, "states in the DFA to choose examples for");
/// Different prefixes of the examples in an answer.
pub const EXERCISE_PREFIXES: Limit = limit(5_000, "different prefixes in an answer's examples");

impl Limit {
    /// Refuses a size past the limit, with both numbers.
    #[inline]
    pub(crate) fn check(&self, size: usize) -> Result<()> {
        self.check_wide(size as u64)
    }

    /// The same for sizes that are products, and may not fit a 32-bit `usize`.
    #[inline]
    pub(crate) fn check_wide(&self, size: u64) -> Result<()> {
        if size <= self.most { Ok(()) } else { Err(self.refusal(size)) }
    }

    #[cold]
    fn refusal(&self, size: u64) -> Error {
        let (size, what, most) = (grouped(size), self.what, grouped(self.most));
        Error::new(
            ErrorKind::Limit,
            format!("This needs at least {size} {what}; the limit is {most}."),
        )
    }
}

/// A count with its thousands set apart.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
