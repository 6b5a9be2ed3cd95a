//! The fallback when no network has generalised well enough for its machine to fit: merge the
//! states of the examples' prefix tree, as RPNI does, in the order of likeness that the network
//! suggests. The data veto each merge, so the result always fits, but they also do much of the work.

use super::fold::Folding;
use crate::automaton::Tree;
use crate::extract::{Described, Describer};
use crate::{Form, State, Symbol, Transducer};

/// What a visit to a cell of the table counts as, in multiplications.
const CELL_WORK: u64 = 30;
const BACKTRACKING_WORK: u64 = 20_000_000_000;

/// A machine that fits the data, unless it would have too many states. No merge is taken back.
pub(super) fn by_merging(
    describer: &mut Describer,
    data: &Tree,
    most_states: usize,
) -> Option<Transducer> {
    Merger::new(describer, data)?.search(most_states, 0)
}

/// A machine that fits the data and has the fewest states of all that do, if the budget is enough
/// to rule out the smaller ones.
pub(super) fn least_by_merging(
    describer: &mut Describer,
    data: &Tree,
    most_states: usize,
) -> Option<Transducer> {
    let deadline = describer.work + BACKTRACKING_WORK;
    let mut merger = Merger::new(describer, data)?;
    for states in 1..=most_states {
        let machine = merger.search(states, deadline);
        if machine.is_some() || merger.describer.work > deadline {
            return machine;
        }
    }
    None
}

/// A node of the tree that stands for a state, with the network's view of it.
#[derive(Clone)]
struct Kept {
    node: u32,
    point: Described,
}

/// Where one move of the machine is to lead.
struct Choice {
    from: u32,
    symbol: Symbol,
    /// The state that it would lead to if no merge fits.
    own: Kept,
    /// The targets not yet tried, the likeliest last.
    targets: Vec<u32>,
    /// How things stood before it.
    mark: usize,
    states: usize,
}

struct Merger<'a, 'r> {
    describer: &'a mut Describer<'r>,
    folding: Folding,
    states: Vec<Kept>,
    /// By node, the state that it stands for.
    numbers: Vec<Option<State>>,
}

impl<'a, 'r> Merger<'a, 'r> {
    fn new(describer: &'a mut Describer<'r>, data: &Tree) -> Option<Merger<'a, 'r>> {
        let (signature, point) = (describer.signature().clone(), describer.start());
        let mut merger = Merger {
            describer,
            folding: Folding::new(data, signature.form, signature.inputs.len())?,
            states: Vec::new(),
            numbers: vec![None; data.nodes.len()],
        };
        merger.add_state(Kept { node: 0, point });
        Some(merger)
    }

    fn add_state(&mut self, state: Kept) {
        self.numbers[state.node as usize] = Some(State::new(self.states.len()));
        self.states.push(state);
    }

    /// Depth first through the choices, going back on them until the work passes `deadline`.
    fn search(&mut self, most_states: usize, deadline: u64) -> Option<Transducer> {
        let mut choices = Vec::new();
        while let Some(choice) = self.next_choice(most_states) {
            choices.push(choice);
            while !self.try_next_target(choices.last_mut()?) {
                choices.pop().filter(|_| self.describer.work <= deadline)?;
            }
        }
        self.machine()
    }

    /// The open move with the most labels behind it, which the data say most about.
    fn next_choice(&mut self, most_states: usize) -> Option<Choice> {
        let symbols = self.describer.signature().inputs.len();
        self.folding.work += (self.states.len() * symbols) as u64;
        let moves =
            self.states.iter().flat_map(|state| Symbol::all(symbols).map(move |s| (state, s)));
        let (from, symbol, node) = moves
            .filter_map(|(from, symbol)| {
                Some((from, symbol, self.folding.child(from.node, symbol)?))
            })
            .filter(|&(.., node)| self.numbers[node as usize].is_none())
            .max_by_key(|&(.., node)| self.folding.labels_below(node))?;
        let point = self.describer.successor(&from.point, symbol);
        let own_node = (self.states.len() < most_states).then_some(node);
        Some(Choice {
            from: from.node,
            symbol,
            targets: own_node.into_iter().chain(by_likeness(&self.states, &point).rev()).collect(),
            own: Kept { node, point },
            mark: self.folding.mark(),
            states: self.states.len(),
        })
    }

    /// Takes back all from this choice on, and makes it anew, unless no target is left that fits.
    fn try_next_target(&mut self, choice: &mut Choice) -> bool {
        self.states
            .drain(choice.states..)
            .for_each(|state| self.numbers[state.node as usize] = None);
        loop {
            self.folding.undo_to(choice.mark);
            self.describer.work += CELL_WORK * std::mem::take(&mut self.folding.work);
            match choice.targets.pop() {
                None => return false,
                Some(node) if node == choice.own.node => {
                    self.add_state(choice.own.clone());
                    return true;
                }
                Some(node) if self.folding.merge(choice.from, choice.symbol, node) => return true,
                Some(_) => {}
            }
        }
    }

    /// Where the data say nothing, the network decides.
    fn machine(&mut self) -> Option<Transducer> {
        let signature = self.describer.signature().clone();
        let (mut next, mut outputs) = (Vec::new(), Vec::new());
        for &Kept { node, ref point } in &self.states {
            if signature.form == Form::Moore {
                outputs.push(self.folding.state_output(node).unwrap_or(point.output));
            }
            for symbol in Symbol::all(signature.inputs.len()) {
                let mut successor = || self.describer.successor(point, symbol);
                let like = || by_likeness(&self.states, &successor()).next();
                let target = self.folding.child(node, symbol).or_else(like)?;
                next.push(self.numbers[target as usize]?);
                if signature.form == Form::Mealy {
                    outputs.push(
                        self.folding
                            .move_output(node, symbol)
                            .unwrap_or_else(|| successor().output),
                    );
                }
            }
        }
        Some(Transducer::of_table(&signature, &next, outputs).minimized())
    }
}

/// The states' nodes, from the most like this point to the least.
fn by_likeness(states: &[Kept], point: &Described) -> impl DoubleEndedIterator<Item = u32> + use<> {
    let mut order: Vec<_> =
        states.iter().map(|state| (point.distance(&state.point), state.node)).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    order.into_iter().map(|(_, node)| node)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Alphabet;
    use crate::automaton::{Signature, TreeBuilder};
    use crate::network::learned::{Rnn, Shape};
    use crate::random::Random;

    fn signature(form: Form) -> Signature {
        Signature { form, ..Signature::of_acceptor(Alphabet::of_verdicts()) }
    }

    /// The machine whose tables are the digits of a number, with two symbols and two outputs.
    fn numbered(form: Form, states: usize, mut number: usize) -> Transducer {
        let mut digit = |base: usize| {
            let digit = number % base;
            number /= base;
            digit as u32
        };
        let next: Vec<State> = (0..2 * states).map(|_| State(digit(states))).collect();
        let outputs = if form == Form::Moore { states } else { 2 * states };
        Transducer::of_table(
            &signature(form),
            &next,
            (0..outputs).map(|_| Symbol(digit(2))).collect(),
        )
    }

    #[test]
    fn merging_fits_the_data_and_backtracking_finds_as_few_states_as_trying_every_machine() {
        let mut random = Random::new(11);
        let mut improved = 0;
        for form in [Form::Moore, Form::Mealy].repeat(25) {
            let target = numbered(form, 4, random.below(1 << 24));
            let mut builder = TreeBuilder::new();
            for _ in 0..25 {
                let word: Vec<Symbol> =
                    (0..3 + random.below(6)).map(|_| Symbol::new(random.below(2))).collect();
                let node = builder.add(&word);
                builder.tree.nodes[node as usize].label = target.outputs_on(&word).pop();
            }
            let data = &builder.tree;
            let some_fit = |&states: &usize| {
                (0..(2 * states).pow(2 * states as u32))
                    .any(|number| numbered(form, states, number).fits(data))
            };
            let rnn = Rnn::random(signature(form), Shape { state: 8, hidden: 16 }, &mut random);
            let [greedy, least] = [by_merging, least_by_merging]
                .map(|merge| merge(&mut Describer::new(&mut rnn.cursor()), data, 30).unwrap());
            assert!(greedy.fits(data) && least.fits(data));
            assert_eq!(least.size(), (1..4).find(some_fit).unwrap_or(4));
            improved += usize::from(least.size() < greedy.size());
        }
        assert!(improved > 10);
    }
}
