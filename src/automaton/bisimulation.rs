//! The coarsest bisimulation, in O(m log n). On a DFA it is minimisation.
//!
//! States are partitioned into blocks, and moves into bundles of one symbol and one target block.
//! A new block splits the bundles that enter it, and a new bundle splits the blocks that it leaves.

use super::partition::Partition;
use super::{Groups, Move, Nfa, State};

/// For each state, the number of its class. Classes are numbered by their first members.
/// No entry is `None`: the type is that of an image for [`Nfa::mapped`]. `nfa` has no empty moves.
pub(crate) fn classes(nfa: &Nfa) -> Vec<Option<State>> {
    let accepting = nfa.states().filter(|&state| nfa.accepting[state]).collect();
    coloured_classes(nfa, &[accepting], &|index| nfa.moves()[index].symbol.0)
}

/// The same with each list in `colours` kept apart from the other states, and with `label`
/// telling moves apart in place of their symbols.
pub(crate) fn coloured_classes(
    nfa: &Nfa,
    colours: &[Vec<State>],
    label: &dyn Fn(usize) -> u32,
) -> Vec<Option<State>> {
    let moves = nfa.moves();
    let indices = 0..moves.len() as u32;
    let mut refiner = Refiner::new(nfa);
    let leaving = nfa.states().filter(|&state| !nfa.moves_from(state).is_empty()).collect();
    for states in colours.iter().chain([&leaving]) {
        for state in states {
            refiner.blocks.mark(state.0);
        }
        refiner.blocks.split();
    }
    let labels = indices.clone().map(|index| label(index as usize) + 1).max().unwrap_or(0);
    let by_label =
        Groups::new(labels as usize, indices.clone().map(|index| (label(index as usize), index)));
    for label in 0..labels {
        refiner.split_bundles(by_label.get(label).iter());
    }

    let entering = Groups::new(nfa.len(), indices.map(|index| (moves[index as usize].to, index)));
    // Block 0 splits nothing: the moves that enter it are those that the other blocks leave over.
    let mut block = 1;
    let mut states = Vec::new();
    while block < refiner.blocks.len() && (refiner.blocks.len() as usize) < nfa.len() {
        refiner.blocks.elements(block).clone_into(&mut states);
        refiner.split_bundles(states.iter().flat_map(|&state| entering.get(state)));
        block += 1;
    }
    numbered(nfa.states().map(|state| Some(State(refiner.blocks.part_of(state.0)))).collect())
}

/// Renumbers classes below `image.len()` as 0, 1, … in the order of their first members.
pub(super) fn numbered(mut image: Vec<Option<State>>) -> Vec<Option<State>> {
    let mut numbers = vec![None; image.len()];
    let mut count = 0;
    for class in image.iter_mut().flatten() {
        *class = *numbers[*class].get_or_insert_with(|| {
            count += 1;
            State(count - 1)
        });
    }
    image
}

/// The last new bundle that a state had moves in, and the counter of those moves.
#[derive(Clone, Copy)]
struct Latest {
    bundle: u32,
    counter: u32,
}

/// Partition refinement with counters, as in Paige and Tarjan's algorithm.
struct Refiner<'a> {
    moves: &'a [Move],
    blocks: Partition,
    bundles: Partition,
    /// For each move, the counter that it shares with its source's other moves in its bundle.
    counter_of: Vec<u32>,
    /// How many moves share each counter.
    counters: Vec<u32>,
    /// By state. It begins at bundle 0, which is never new.
    latest: Vec<Latest>,
    /// The states that have just lost their last move in the old bundle. Empty between splits.
    left_old_bundle: Vec<State>,
}

impl<'a> Refiner<'a> {
    fn new(nfa: &'a Nfa) -> Refiner<'a> {
        Refiner {
            moves: nfa.moves(),
            blocks: Partition::new(nfa.len()),
            bundles: Partition::new(nfa.moves().len()),
            counter_of: nfa.moves().iter().map(|m| m.from.0).collect(),
            counters: nfa.states().map(|state| nfa.moves_from(state).len() as u32).collect(),
            latest: vec![Latest { bundle: 0, counter: 0 }; nfa.len()],
            left_old_bundle: Vec::new(),
        }
    }

    fn split_bundles<'m>(&mut self, marked: impl Iterator<Item = &'m u32>) {
        // `for_each` lets a flattened iterator compile to plain nested loops.
        marked.for_each(|&index| self.bundles.mark(index));
        for bundle in self.bundles.split() {
            self.split_blocks(bundle);
        }
    }

    /// Separates the states with moves in the new bundle only, in the old one only, and in both.
    fn split_blocks(&mut self, bundle: u32) {
        for &index in self.bundles.elements(bundle) {
            let from = self.moves[index as usize].from;
            let old = self.counter_of[index as usize];
            let latest = &mut self.latest[from];
            let old_is_spent = self.counters[old as usize] == 1;
            if latest.bundle != bundle {
                self.blocks.mark(from.0);
                // A spent counter is used again, so that counters never outnumber moves by much.
                let counter = if old_is_spent {
                    old
                } else {
                    self.counters.push(0);
                    self.counters.len() as u32 - 1
                };
                *latest = Latest { bundle, counter };
            }
            self.counters[old as usize] -= 1;
            self.counters[latest.counter as usize] += 1;
            self.counter_of[index as usize] = latest.counter;
            if old_is_spent {
                self.left_old_bundle.push(from);
            }
        }
        self.blocks.split();
        for state in self.left_old_bundle.drain(..) {
            self.blocks.mark(state.0);
        }
        self.blocks.split();
    }
}
