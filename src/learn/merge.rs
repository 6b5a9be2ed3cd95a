//! The fallback when no network has generalised well enough for its machine to fit: merge the
//! states of the examples' prefix tree, as RPNI does, in the order of likeness that the network
//! suggests. The data veto each merge, so the result always fits, but they also do much of the work.

use super::behaviour::{Described, Describer};
use super::machine::Machine;
use super::tree::Tree;
use crate::Form;

const NONE: u32 = u32::MAX;
const MOST_CELLS: usize = 4_000_000;

/// The prefix tree as a partial machine in one table, so that one log can undo a merge.
/// A node's row holds its label count, its output, its children and the outputs on the way to them.
struct Table {
    symbols: usize,
    cells: Vec<u32>,
    log: Vec<(usize, u32)>,
}

impl Table {
    fn new(data: &Tree, form: Form, symbols: usize) -> Table {
        let mut table = Table {
            symbols,
            cells: vec![NONE; data.nodes.len() * (2 + 2 * symbols)],
            log: Vec::new(),
        };
        let mut counts = vec![0; data.nodes.len()];
        for (index, node) in (0..data.nodes.len() as u32).zip(&data.nodes).rev() {
            counts[index as usize] += u32::from(node.label.is_some());
            let [count, output] = [table.count(index), table.count(index) + 1];
            table.cells[count] = counts[index as usize];
            table.cells[output] = node.label.filter(|_| form == Form::Moore).unwrap_or(NONE);
            if index > 0 {
                counts[node.parent as usize] += counts[index as usize];
                let child = table.child(node.parent, node.symbol as usize);
                table.cells[child] = index;
                table.cells[child + symbols] =
                    node.label.filter(|_| form == Form::Mealy).unwrap_or(NONE);
            }
        }
        table
    }

    fn count(&self, node: u32) -> usize {
        node as usize * (2 + 2 * self.symbols)
    }

    fn child(&self, node: u32, symbol: usize) -> usize {
        self.count(node) + 2 + symbol
    }

    fn set(&mut self, cell: usize, value: u32) {
        self.log.push((cell, std::mem::replace(&mut self.cells[cell], value)));
    }

    /// Points a cell at `kept`, and folds the subtree that it held into that. Undoes it all if
    /// two outputs clash.
    fn try_merge(&mut self, cell: usize, kept: u32, work: &mut u64) -> bool {
        let mut pairs = vec![(kept, self.cells[cell])];
        self.set(cell, kept);
        let fits = std::iter::from_fn(|| {
            pairs.pop().map(|(kept, folded)| self.fold(kept, folded, &mut pairs))
        })
        .all(|fits| fits);
        *work += 100 * self.log.len() as u64;
        while let Some((cell, old)) = self.log.pop() {
            self.cells[cell] = if fits { self.cells[cell] } else { old };
        }
        fits
    }

    fn fold(&mut self, kept: u32, folded: u32, pairs: &mut Vec<(u32, u32)>) -> bool {
        let (kept, folded) = (self.count(kept), self.count(folded));
        self.set(kept, self.cells[kept] + self.cells[folded]);
        for column in 1..2 + 2 * self.symbols {
            match (self.cells[kept + column], self.cells[folded + column]) {
                (_, NONE) => {}
                (NONE, value) => self.set(kept + column, value),
                children if (2..2 + self.symbols).contains(&column) => pairs.push(children),
                (mine, theirs) if mine != theirs => return false,
                _ => {}
            }
        }
        true
    }
}

/// A machine that fits the data, unless it would have too many states.
pub(super) fn by_merging(
    describer: &mut Describer,
    data: &Tree,
    most_states: usize,
) -> Option<Machine> {
    let (rnn, form, symbols) =
        (describer.rnn, describer.rnn.shape.form, describer.rnn.shape.symbols);
    let mut table =
        (data.nodes.len() * symbols <= MOST_CELLS).then(|| Table::new(data, form, symbols))?;
    // Each state is a node of the tree, with the network's view of it and the output on entering it.
    let mut states: Vec<(u32, Described, u32)> =
        vec![(0, describer.describe(rnn.initial_state()), rnn.first_output())];
    let by_likeness = |states: &[(u32, Described, u32)], point: &Described| {
        let mut order: Vec<(f32, usize)> =
            states.iter().map(|(_, state, _)| point.distance(state)).zip(0..).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        order.into_iter().map(|(_, state)| state)
    };
    let mut number = vec![NONE; data.nodes.len()];
    number[0] = 0;
    loop {
        let cells =
            (0..states.len()).flat_map(|state| (0..symbols).map(move |symbol| (state, symbol)));
        let cells =
            cells.map(|(state, symbol)| (state, symbol, table.child(states[state].0, symbol)));
        let open = cells.filter(|&(.., cell)| {
            table.cells[cell] != NONE && number[table.cells[cell] as usize] == NONE
        });
        // The node with the most labels below it is the one that the data say most about.
        let Some((state, symbol, cell)) =
            open.max_by_key(|&(.., cell)| table.cells[table.count(table.cells[cell])])
        else {
            break;
        };
        let (next, output) = rnn.advance(&states[state].1.state, symbol as u32);
        let point = describer.describe(next);
        if !by_likeness(&states, &point)
            .any(|like| table.try_merge(cell, states[like].0, &mut describer.work))
        {
            number[table.cells[cell] as usize] = states.len() as u32;
            states.push((table.cells[cell], point, output));
        }
        if states.len() > most_states {
            return None;
        }
    }
    // Where the data say nothing, the network decides.
    let known_or =
        |cell: usize, guess: u32| if table.cells[cell] == NONE { guess } else { table.cells[cell] };
    let mut machine =
        Machine { form, symbols, states: states.len(), next: Vec::new(), outputs: Vec::new() };
    for (node, point, output) in &states {
        machine
            .outputs
            .extend((form == Form::Moore).then(|| known_or(table.count(*node) + 1, *output)));
        for symbol in 0..symbols {
            let (next, output) = rnn.advance(&point.state, symbol as u32);
            let like = by_likeness(&states, &describer.describe(next)).next()?;
            machine
                .next
                .push(number[known_or(table.child(*node, symbol), states[like].0) as usize]);
            machine.outputs.extend(
                (form == Form::Mealy)
                    .then(|| known_or(table.child(*node, symbol) + symbols, output)),
            );
        }
    }
    Some(machine.minimized())
}
