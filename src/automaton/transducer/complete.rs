//! Complete machines that start in state 0, which is what extraction and proof work on.
//! `completed`, `translated`, `accepting` and `distinguish` take any machine. The other methods
//! that follow moves rely on a complete one, and may panic or go astray on another.

use super::{Form, Signature, Transducer};
use crate::automaton::equivalence::shortest_difference;
use crate::automaton::{Nfa, Paths, Tree, bisimulation};
use crate::{Alphabet, Automaton, Error, Result, State, Symbol, limits};
use hashbrown::HashMap;

/// What a machine gives out once it meets a move that its file leaves out.
const UNDEFINED: &str = "–";

impl Transducer {
    /// `next` goes by state and then by symbol, and so do the outputs of a Mealy machine.
    pub(crate) fn of_table(
        signature: &Signature,
        next: &[State],
        outputs: Vec<Symbol>,
    ) -> Transducer {
        let symbols = signature.inputs.len();
        let states = next.len().checked_div(symbols).unwrap_or(1);
        let nfa = Nfa::of_table(next, symbols, vec![false; states]);
        Transducer {
            graph: Automaton::numbered(nfa, signature.inputs.clone()),
            form: signature.form,
            output_alphabet: signature.outputs.clone(),
            outputs,
        }
    }

    /// Builds a machine breadth first from a start and its output. Of states with one `key`,
    /// the first stands for all.
    pub(crate) fn explore<S, K: Eq + std::hash::Hash>(
        signature: &Signature,
        (start, first_output): (S, Symbol),
        key: impl Fn(&S) -> K,
        mut step: impl FnMut(&S, Symbol) -> (S, Symbol),
    ) -> Transducer {
        let is_mealy = signature.form == Form::Mealy;
        let mut numbers = HashMap::<_, _>::from_iter([(key(&start), State(0))]);
        let mut states = vec![start];
        let mut next = Vec::new();
        let mut outputs = if is_mealy { Vec::new() } else { vec![first_output] };
        let mut explored = 0;
        while explored < states.len() {
            for symbol in Symbol::all(signature.inputs.len()) {
                let (state, output) = step(&states[explored], symbol);
                let number = *numbers.entry(key(&state)).or_insert(State::new(states.len()));
                let is_new = number.index() == states.len();
                if is_new || is_mealy {
                    outputs.push(output);
                }
                if is_new {
                    states.push(state);
                }
                next.push(number);
            }
            explored += 1;
        }
        Transducer::of_table(signature, &next, outputs)
    }

    pub(crate) fn signature(&self) -> Signature {
        Signature {
            form: self.form,
            inputs: self.graph.alphabet.clone(),
            outputs: self.output_alphabet.clone(),
        }
    }

    /// The smallest complete machine of this behaviour, where a missing move leads to a state
    /// that only gives out “–”.
    pub(crate) fn completed(&self) -> Transducer {
        let mut outputs = self.output_alphabet.symbols().to_vec();
        if !self.is_complete() {
            outputs.push(UNDEFINED.to_owned());
        }
        let signature = Signature { outputs: Alphabet::new(outputs), ..self.signature() };
        self.translated(&signature, signature.outputs.index(UNDEFINED).unwrap_or_default())
    }

    /// The same, unless its table of moves would be past the limit.
    fn completed_within_limit(&self) -> Result<Transducer> {
        limits::MOVES.check_wide(self.size() as u64 * self.symbols() as u64)?;
        Ok(self.completed())
    }

    /// For each of this machine's outputs, the symbol of that name in `alphabet`, or `otherwise`.
    fn outputs_in(&self, alphabet: &Alphabet, otherwise: Symbol) -> Vec<Symbol> {
        let names = self.output_alphabet.symbols().iter();
        names.map(|name| alphabet.index(name).unwrap_or(otherwise)).collect()
    }

    /// The smallest complete machine that behaves the same, with symbols matched by name. Once it
    /// meets a move or an output that it lacks, it gives out `otherwise`.
    pub(crate) fn translated(&self, signature: &Signature, otherwise: Symbol) -> Transducer {
        let inputs: Vec<_> =
            signature.inputs.symbols().iter().map(|name| self.graph.alphabet.index(name)).collect();
        let outputs = self.outputs_in(&signature.outputs, otherwise);
        // The state `None` is the sink that missing moves lead to.
        let step = |&state: &Option<State>, symbol: Symbol| {
            if let Some(state) = state
                && let Some(input) = inputs[symbol]
                && let Some((next, output)) = self.step(state, input)
            {
                (Some(next), outputs[output])
            } else {
                (None, otherwise)
            }
        };
        let first = self.first_output().map_or(otherwise, |output| outputs[output]);
        let start = (Some(self.graph.nfa.start[0]), first);
        Transducer::explore(signature, start, |&state| state, step).minimized()
    }

    /// The next state and the output that comes with it, in a complete machine.
    #[inline]
    pub(crate) fn follow(&self, state: State, symbol: Symbol) -> (State, Symbol) {
        self.take(state.index() * self.symbols() + symbol.index())
    }

    /// The state and output after each symbol of a word.
    pub(crate) fn path(&self, word: &[Symbol]) -> impl Iterator<Item = (State, Symbol)> {
        word.iter().scan(State(0), |state, &symbol| {
            let (next, output) = self.follow(*state, symbol);
            *state = next;
            Some((next, output))
        })
    }

    /// The outputs along a word, with a Moore machine's first output in front.
    pub(crate) fn outputs_on(&self, word: &[Symbol]) -> Vec<Symbol> {
        self.first_output().into_iter().chain(self.path(word).map(|(_, output)| output)).collect()
    }

    /// The state and output at each node of a tree, in order.
    pub(crate) fn walk(&self, tree: &Tree) -> impl Iterator<Item = (State, Option<Symbol>)> {
        tree.walk(self.first_output(), |state, symbol| self.follow(state, symbol))
    }

    /// Whether the machine gives every label of a tree.
    pub(crate) fn fits(&self, tree: &Tree) -> bool {
        tree.mistakes(self.walk(tree)).next().is_none()
    }

    /// The smallest machine of the same behaviour, numbered so that equal behaviour gives equal
    /// machines.
    pub(crate) fn minimized(&self) -> Transducer {
        let nfa = &self.graph.nfa;
        let input = |index: usize| nfa.moves()[index].symbol.0;
        let classes = if self.form == Form::Moore {
            let mut colours = vec![Vec::new(); self.output_alphabet.len()];
            for (state, &output) in State::zip(&self.outputs) {
                colours[output].push(state);
            }
            bisimulation::coloured_classes(nfa, &colours, &input)
        } else {
            let symbols = self.symbols() as u32;
            let input_and_output = |index: usize| self.outputs[index].0 * symbols + input(index);
            bisimulation::coloured_classes(nfa, &[], &input_and_output)
        };
        let start = (State(0), self.first_output().unwrap_or_default());
        let step = |&state: &State, symbol| self.follow(state, symbol);
        Transducer::explore(&self.signature(), start, |&state| classes[state], step)
    }

    /// The minimal DFA of a machine whose outputs are verdicts. A Mealy machine is silent on the
    /// empty word, and gets the verdict `if_silent` there.
    pub(crate) fn to_acceptor(&self, if_silent: Symbol) -> Automaton {
        let first = self.first_output().unwrap_or(if_silent);
        // A state of the Moore machine is one of these, with the output that it was entered on.
        let step = |&(state, _): &(State, Symbol), symbol| {
            let (next, output) = self.follow(state, symbol);
            ((next, output), output)
        };
        let signature = Signature { form: Form::Moore, ..self.signature() };
        let moore = Transducer::explore(&signature, ((State(0), first), first), |&pair| pair, step);
        let Transducer { mut graph, outputs, .. } = moore.minimized();
        graph.nfa.accepting =
            outputs.iter().map(|&output| output == Symbol::of_verdict(true)).collect();
        graph
    }

    /// The minimal DFA that accepts the words after which this machine gives an output. A Mealy
    /// machine gives none for the empty word, which is then rejected.
    pub fn accepting(&self, output: &str) -> Result<Automaton> {
        let mut machine = self.completed_within_limit()?;
        let accepted = machine.output_alphabet.index(output).ok_or_else(|| {
            Error::invalid(format!("The machine has no output {}.", crate::error::quote(output)))
        })?;
        for output in &mut machine.outputs {
            *output = Symbol::of_verdict(*output == accepted);
        }
        machine.output_alphabet = Alphabet::of_verdicts();
        Ok(machine.to_acceptor(Symbol::of_verdict(false)))
    }

    /// A shortest word to each state of a machine that is numbered breadth first.
    pub(crate) fn access_words(&self) -> Paths {
        Paths::to_states(&self.graph.nfa)
    }

    /// A shortest word after which two machines give different outputs, or `None` if they agree
    /// on all words. A missing move counts as one to a state that only gives out “–”.
    pub fn distinguish(&self, other: &Transducer) -> Result<Option<Vec<Symbol>>> {
        if self.graph.alphabet != other.graph.alphabet {
            return Err(Error::invalid("The two machines read different symbols."));
        }
        let mine = self.completed_within_limit()?;
        let theirs = other.completed_within_limit()?;
        let unknown = Symbol::new(mine.output_alphabet.len());
        let renamed = theirs.outputs_in(&mine.output_alphabet, unknown);
        if let Some(my_first) = mine.first_output()
            && let Some(their_first) = theirs.first_output()
            && my_first != renamed[their_first]
        {
            return Ok(Some(Vec::new()));
        }
        // The other machine's states are numbered after these.
        let shift = mine.size() as u32;
        shortest_difference([State(0), State(shift)], &mut |state, row| {
            if state.0 < shift {
                row.extend(mine.row(state).map(|(_, next, output)| (next, output)));
            } else {
                let steps = theirs.row(State(state.0 - shift));
                row.extend(steps.map(|(_, next, output)| (State(next.0 + shift), renamed[output])));
            }
            Ok(())
        })
    }
}
