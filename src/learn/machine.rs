//! A complete deterministic machine as two tables, which is what extraction and proof work on.

use super::tree::Tree;
use crate::automaton::{Nfa, Paths, bisimulation};
use crate::{Alphabet, Automaton, Form, Move, Transducer};

/// State 0 is the start. A cell is `state × symbols + symbol`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Machine {
    pub form: Form,
    pub symbols: usize,
    pub states: usize,
    pub next: Vec<u32>,
    /// By state (Moore) or by cell (Mealy).
    pub outputs: Vec<u32>,
}

impl Machine {
    /// The next state and the output that comes with it.
    #[inline]
    pub fn step(&self, state: u32, symbol: u32) -> (u32, u32) {
        let cell = state as usize * self.symbols + symbol as usize;
        let next = self.next[cell];
        (next, self.outputs[if self.form == Form::Moore { next as usize } else { cell }])
    }

    /// The output before any symbol, which a Mealy machine does not have.
    pub fn first_output(&self) -> Option<u32> {
        (self.form == Form::Moore).then(|| self.outputs[0])
    }

    /// The outputs along a word, with a Moore machine's first output in front.
    pub fn outputs_on(&self, word: &[u32]) -> Vec<u32> {
        let step = |state: &mut u32, &symbol: &u32| {
            let output;
            (*state, output) = self.step(*state, symbol);
            Some(output)
        };
        self.first_output().into_iter().chain(word.iter().scan(0, step)).collect()
    }

    /// The state and output at each node of a tree, in order.
    pub fn walk<'m>(&'m self, tree: &'m Tree) -> impl Iterator<Item = (u32, Option<u32>)> + 'm {
        let mut states = vec![0];
        let later = tree.nodes[1..].iter().map(move |node| {
            let (state, output) = self.step(states[node.parent as usize], node.symbol);
            states.push(state);
            (state, Some(output))
        });
        [(0, self.first_output())].into_iter().chain(later)
    }

    pub fn fits(&self, tree: &Tree) -> bool {
        self.walk(tree).zip(&tree.nodes).all(|((_, output), node)| {
            node.label.is_none() || output.is_none() || node.label == output
        })
    }

    fn nfa(&self) -> Nfa {
        let symbols = self.symbols as u32;
        let moves = (0..).zip(&self.next).map(|(cell, &to)| Move {
            from: cell / symbols,
            symbol: cell % symbols,
            to,
        });
        Nfa::new(vec![0], vec![false; self.states], moves.collect())
    }

    /// The smallest machine of the same behaviour, numbered so that equal behaviour gives equal tables.
    pub fn minimized(&self) -> Machine {
        let classes = if self.form == Form::Moore {
            let with_output = |output| {
                (0..)
                    .zip(&self.outputs)
                    .filter(|&(_, &other)| other == output)
                    .map(|(state, _)| state)
                    .collect()
            };
            let colours: Vec<_> =
                (0..self.outputs.iter().copied().max().unwrap_or(0)).map(with_output).collect();
            bisimulation::coloured_classes(&self.nfa(), &colours, &|cell| {
                (cell % self.symbols) as u32
            })
        } else {
            bisimulation::coloured_classes(&self.nfa(), &[], &|cell| {
                self.outputs[cell] * self.symbols as u32 + (cell % self.symbols) as u32
            })
        };
        let first = self.first_output().unwrap_or(0);
        Machine::explore(
            self.form,
            self.symbols,
            (0, first),
            |&state| classes[state as usize],
            |&state, symbol| self.step(state, symbol),
        )
    }

    /// The same behaviour as a Moore machine, which first gives `first_output`.
    pub fn as_moore(&self, first_output: u32) -> Machine {
        let step = |&(state, _): &(u32, u32), symbol| {
            (self.step(state, symbol), self.step(state, symbol).1)
        };
        Machine::explore(
            Form::Moore,
            self.symbols,
            ((0, first_output), first_output),
            |&pair| pair,
            step,
        )
        .minimized()
    }

    /// Builds a machine breadth first from a start and its output. Of states with one `key`,
    /// the first stands for all.
    pub fn explore<S, K: Eq + std::hash::Hash>(
        form: Form,
        symbols: usize,
        (start, first_output): (S, u32),
        key: impl Fn(&S) -> K,
        mut step: impl FnMut(&S, u32) -> (S, u32),
    ) -> Machine {
        let mut numbers = hashbrown::HashMap::<_, _>::from_iter([(key(&start), 0)]);
        let mut states = vec![start];
        let mut machine =
            Machine { form, symbols, states: 0, next: Vec::new(), outputs: Vec::new() };
        machine.outputs.extend((form == Form::Moore).then_some(first_output));
        while machine.states < states.len() {
            for symbol in 0..symbols as u32 {
                let (state, output) = step(&states[machine.states], symbol);
                let number = *numbers.entry(key(&state)).or_insert(states.len() as u32);
                let is_new = number as usize == states.len();
                machine.outputs.extend((is_new || form == Form::Mealy).then_some(output));
                states.extend(is_new.then_some(state));
                machine.next.push(number);
            }
            machine.states += 1;
        }
        machine
    }

    /// A shortest word to each state of a machine that is numbered breadth first.
    pub fn access_words(&self) -> Paths {
        let mut paths = Paths::default();
        (0..)
            .zip(self.next.chunks(self.symbols.max(1)))
            .for_each(|(state, row)| paths.extend_to_new(state, row));
        paths
    }

    pub fn to_transducer(&self, inputs: &Alphabet, outputs: &Alphabet) -> Transducer {
        Transducer {
            graph: Automaton::numbered(self.nfa(), inputs.clone()),
            form: self.form,
            output_alphabet: outputs.clone(),
            outputs: self.outputs.clone(),
        }
    }
}
