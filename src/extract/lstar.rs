//! Angluin's L*, with counterexamples taken apart as Rivest and Schapire do.
//! A row keeps its hidden vector, so a query costs only its suffix.

use crate::network::{Recurrent, class_of};
use crate::{Form, State, Symbol, Transducer};
use hashbrown::HashMap;

/// A network that needs more is taken to follow no small machine.
const MOST_STATES: usize = 1_000;
/// The numbers in all rows.
const MOST_NUMBERS: usize = 8_000_000;
/// The operations of a query, besides its steps.
const QUERY_COST: u64 = 300;
/// The operations of hashing and comparing one answer of a row.
const ANSWER_COST: u64 = 8;

#[derive(Clone)]
struct Row {
    vector: Vec<f64>,
    /// The output on arriving here.
    output: Symbol,
    /// That output if it belongs to the state, and then the one after each suffix.
    answers: Vec<Symbol>,
}

/// The first state is the start. Rows may lack the answers to the newest suffixes, until
/// [`ObservationTable::machine`] asks for them.
pub(super) struct ObservationTable<'n> {
    network: &'n mut dyn Recurrent,
    suffixes: Vec<Vec<Symbol>>,
    states: Vec<Row>,
    /// By state and symbol.
    successors: Vec<Row>,
    work_left: u64,
}

impl<'n> ObservationTable<'n> {
    pub fn new(network: &'n mut dyn Recurrent, budget: u64) -> ObservationTable<'n> {
        network.start();
        let mut table = ObservationTable {
            network,
            suffixes: Vec::new(),
            states: Vec::new(),
            successors: Vec::new(),
            work_left: budget,
        };
        let start = table.row_here();
        table.states.push(start);
        table
    }

    pub fn allow(&mut self, budget: u64) {
        self.work_left = budget;
    }

    pub fn spend(&mut self, work: u64) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// The machine of one state, for want of a better one.
    pub fn trivial_machine(&mut self) -> Transducer {
        let signature = self.network.signature().clone();
        let start = &self.states[0];
        let step = |_: &(), symbol| ((), self.network.step_from(&start.vector, symbol));
        Transducer::explore(&signature, ((), start.output), |_| (), step)
    }

    /// The output after a suffix that is not empty.
    fn query(&mut self, vector: &[f64], suffix: &[Symbol]) -> Symbol {
        self.spend(QUERY_COST + suffix.len() as u64 * self.network.step_size() as u64);
        self.network.set_state(vector);
        self.network.step(suffix);
        class_of(self.network.logits())
    }

    fn row_here(&mut self) -> Row {
        let output = class_of(self.network.logits());
        let answers = match self.network.signature().form {
            Form::Moore => vec![output],
            Form::Mealy => Vec::new(),
        };
        Row { vector: self.network.state().to_vec(), output, answers }
    }

    /// Asks what a row lacks. `None` means that the budget is spent.
    fn fill(&mut self, row: &mut Row) -> Option<()> {
        let answered = match self.network.signature().form {
            Form::Moore => row.answers.len() - 1,
            Form::Mealy => row.answers.len(),
        };
        let suffixes = std::mem::take(&mut self.suffixes);
        for suffix in &suffixes[answered..] {
            row.answers.push(self.query(&row.vector, suffix));
        }
        self.suffixes = suffixes;
        (self.work_left > 0).then_some(())
    }

    fn fill_all(&mut self, rows: fn(&mut Self) -> &mut Vec<Row>) -> Option<()> {
        let mut taken = std::mem::take(rows(self));
        let filled = taken.iter_mut().try_for_each(|row| self.fill(row));
        *rows(self) = taken;
        filled
    }

    /// Closes the table, by making a state of each successor that is like no state, and gives its
    /// hypothesis. `None` means that it has outgrown the budget.
    pub fn machine(&mut self) -> Option<Transducer> {
        self.fill_all(|table| &mut table.states)?;
        self.fill_all(|table| &mut table.successors)?;
        let signature = self.network.signature().clone();
        let symbols = signature.inputs.len();
        let mut numbers: HashMap<Vec<Symbol>, State> =
            State::zip(&self.states).map(|(state, row)| (row.answers.clone(), state)).collect();
        let mut next = Vec::new();
        while next.len() < self.states.len() * symbols {
            if next.len() == self.successors.len() {
                self.add_successor(symbols)?;
            }
            let row = &self.successors[next.len()];
            let state = *numbers.entry_ref(&row.answers).or_insert(State::new(self.states.len()));
            if state.index() == self.states.len() {
                self.states.push(row.clone());
            }
            next.push(state);
        }
        self.spend(next.len() as u64 * (QUERY_COST + ANSWER_COST * self.suffixes.len() as u64));
        let emitters = if signature.form == Form::Moore { &self.states } else { &self.successors };
        let outputs = emitters.iter().map(|row| row.output).collect();
        Some(Transducer::of_table(&signature, &next, outputs))
    }

    fn add_successor(&mut self, symbols: usize) -> Option<()> {
        let cell = self.successors.len();
        let vector = self.states[cell / symbols].vector.clone();
        if self.states.len() > MOST_STATES
            || cell * (vector.len() + self.suffixes.len()) > MOST_NUMBERS
        {
            return None;
        }
        // The query leaves the network in the successor.
        self.query(&vector, &[Symbol::new(cell % symbols)]);
        let mut row = self.row_here();
        self.fill(&mut row)?;
        self.successors.push(row);
        Some(())
    }

    /// Adds a suffix that parts a successor from its state. `machine` is the latest one, and its
    /// output after `word` is not the network's.
    pub fn refine(&mut self, machine: &Transducer, word: &[Symbol]) -> Option<()> {
        let path: Vec<(State, Symbol)> = machine.path(word).collect();
        let (_, expected) = *path.last()?;
        // From the machine's state after `wrong` symbols, the network ends otherwise than the
        // machine, and from that after `right` symbols it does not.
        let (mut wrong, mut right) = (0, word.len() - 1);
        while right - wrong > 1 {
            let middle = (wrong + right) / 2;
            let vector = self.states[path[middle - 1].0].vector.clone();
            if self.query(&vector, &word[middle..]) == expected {
                right = middle;
            } else {
                wrong = middle;
            }
        }
        self.suffixes.push(word[right..].to_vec());
        Some(())
    }
}
