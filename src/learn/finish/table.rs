//! A machine as a table that can be edited, and how it fares on the examples.

use super::{Evidence, Score};
use crate::automaton::Signature;
use crate::network::softmax::Softmax;
use crate::{Form, State, Symbol, Transducer};

/// A complete machine that starts in state 0. A cell is a state and a symbol, and there is at least
/// one symbol.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::learn) struct Table {
    pub(super) form: Form,
    pub(super) symbols: usize,
    /// By cell.
    pub(super) next: Vec<State>,
    /// By state in a Moore machine, and by cell in a Mealy machine.
    pub(super) outputs: Vec<Symbol>,
}

impl Table {
    /// Each row of the network's weights rounded to its largest entry.
    pub fn of_network(network: &Softmax) -> Table {
        let (form, symbols) = (network.signature.form, network.signature.inputs.len());
        let (mut next, mut outputs) = (Vec::new(), Vec::new());
        for unit in State::all(network.units()) {
            next.extend(
                Symbol::all(symbols).map(|symbol| network.likeliest_successor(unit, symbol)),
            );
            let emitters = Symbol::all(if form == Form::Mealy { symbols } else { 1 });
            outputs.extend(emitters.map(|symbol| network.likeliest_output(unit, symbol)));
        }
        Table { form, symbols, next, outputs }
    }

    pub(super) fn of_one_state(signature: &Signature) -> Table {
        let (form, symbols) = (signature.form, signature.inputs.len());
        let outputs = vec![Symbol(0); if form == Form::Mealy { symbols } else { 1 }];
        Table { form, symbols, next: vec![State(0); symbols], outputs }
    }

    /// The machine must be complete, so that its moves are the cells in order.
    pub fn of_machine(machine: &Transducer) -> Table {
        let next = machine.graph().moves().iter().map(|taken| taken.to).collect();
        let outputs = machine.outputs.clone();
        Table { form: machine.form(), symbols: machine.symbols(), next, outputs }
    }

    /// The minimal machine of the same behaviour.
    pub fn machine(&self, evidence: &Evidence) -> Transducer {
        Transducer::of_table(&evidence.signature, &self.next, self.outputs.clone()).minimized()
    }

    pub fn states(&self) -> usize {
        self.next.len() / self.symbols
    }

    #[inline]
    pub(super) fn cell(&self, state: State, symbol: Symbol) -> usize {
        state.index() * self.symbols + symbol.index()
    }

    pub(super) fn cells_of(&self, state: State) -> std::ops::Range<usize> {
        state.index() * self.symbols..(state.index() + 1) * self.symbols
    }

    pub(super) fn cells_into(&self, state: State) -> Vec<usize> {
        (0..self.next.len()).filter(|&cell| self.next[cell] == state).collect()
    }

    /// The place among the outputs of the one that comes with a cell.
    #[inline]
    pub(super) fn emitter(&self, cell: usize) -> usize {
        match self.form {
            Form::Moore => self.next[cell].index(),
            Form::Mealy => cell,
        }
    }

    /// Adds a state that behaves like `original`.
    pub(super) fn add_copy(&mut self, original: State) -> State {
        let (copy, cells) = (State::new(self.states()), self.cells_of(original));
        self.next.extend_from_within(cells.clone());
        match self.form {
            Form::Moore => self.outputs.push(self.outputs[original]),
            Form::Mealy => self.outputs.extend_from_within(cells),
        }
        copy
    }

    /// Exchanges the rows of two states, and all transitions into them.
    pub(super) fn swap(&mut self, a: State, b: State) {
        for (of_a, of_b) in self.cells_of(a).zip(self.cells_of(b)) {
            self.next.swap(of_a, of_b);
            if self.form == Form::Mealy {
                self.outputs.swap(of_a, of_b);
            }
        }
        if self.form == Form::Moore {
            self.outputs.swap(a.index(), b.index());
        }
        for next in &mut self.next {
            if *next == a {
                *next = b;
            } else if *next == b {
                *next = a;
            }
        }
    }
}

/// A table, and where the examples lead in it.
#[derive(Clone)]
pub(in crate::learn) struct Fit {
    pub table: Table,
    /// The state after each entry of the evidence.
    pub(super) states: Vec<State>,
    /// The states that some example reaches. The others cost nothing, as they are dropped in the
    /// end.
    pub(super) is_reached: Vec<bool>,
    pub errors: u64,
    pub score: Score,
}

impl Fit {
    /// Gives each state or transition the output that most of its examples have.
    pub fn new(table: Table, evidence: &Evidence) -> Fit {
        Fit::read(table, evidence, true)
    }

    /// Leaves the outputs alone.
    pub fn as_it_is(table: Table, evidence: &Evidence) -> Fit {
        Fit::read(table, evidence, false)
    }

    fn read(mut table: Table, evidence: &Evidence, follows_majority: bool) -> Fit {
        let entries = &evidence.entries;
        let classes = evidence.signature.outputs.len();
        let mut states = vec![State(0); entries.len()];
        let mut is_reached = vec![false; table.states()];
        let mut votes = vec![0; table.outputs.len() * classes];
        is_reached[0] = true;
        votes[entries[0].label] = entries[0].weight;
        for (index, entry) in entries.iter().enumerate().skip(1) {
            let cell = table.cell(states[entry.parent as usize], entry.symbol);
            states[index] = table.next[cell];
            is_reached[table.next[cell]] = true;
            votes[table.emitter(cell) * classes + entry.label.index()] += entry.weight;
        }
        let mut errors = 0;
        for (output, votes) in table.outputs.iter_mut().zip(votes.chunks(classes)) {
            for class in Symbol::all(classes) {
                if follows_majority && votes[class] > votes[*output] {
                    *output = class;
                }
            }
            errors += u64::from(votes.iter().sum::<u32>() - votes[*output]);
        }
        let size = is_reached.iter().filter(|&&is_reached| is_reached).count();
        Fit { table, states, is_reached, errors, score: evidence.score(size, errors) }
    }

    pub fn size(&self) -> usize {
        self.reached().count()
    }

    pub(super) fn reached(&self) -> impl Iterator<Item = State> {
        State::all(self.table.states()).filter(|&state| self.is_reached[state])
    }

    /// The same without the states that no example reaches. No example takes a transition into one,
    /// so those become loops.
    pub fn trimmed(&self, evidence: &Evidence) -> Fit {
        let mut numbers = vec![None; self.table.states()];
        for (number, state) in State::zip(self.reached()) {
            numbers[state] = Some(number);
        }
        let (mut next, mut outputs) = (Vec::new(), Vec::new());
        for (number, state) in State::zip(self.reached()) {
            let cells = self.table.cells_of(state);
            next.extend(cells.clone().map(|cell| numbers[self.table.next[cell]].unwrap_or(number)));
            match self.table.form {
                Form::Moore => outputs.push(self.table.outputs[state]),
                Form::Mealy => outputs.extend_from_slice(&self.table.outputs[cells]),
            }
        }
        Fit::new(Table { next, outputs, ..self.table }, evidence)
    }
}
