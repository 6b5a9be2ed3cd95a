//! Looks for a word on which any network and a complete machine part. The three searches
//! complement each other: one finds short words, one slow drifts, and one narrow paths.

mod beam;
mod breadth;
mod pump;

use super::cover::position;
use super::shorten::shortened;
use crate::network::{Recurrent, class_of, margin};
use crate::random::Random;
use crate::{State, Symbol, Transducer};

/// Logits must be this far on the wrong side, so that another library finds them there too.
const CLEAR_MARGIN: f64 = 1e-3;
/// The operations of copying, comparing and filing a state: once, and for each of its numbers.
const BOOKKEEPING: [usize; 2] = [400, 24];
/// The numbers that a search may hold at once.
const MOST_NUMBERS: usize = 8_000_000;
/// The operations that may go into shortening a word that was found.
const SHORTENING_WORK: u64 = 300_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) enum Search {
    /// Breadth first, keeping one vector in each cell of a grid this fine.
    Breadth(f64),
    Pump,
    /// This many vectors for each state, and again one in each cell.
    Beam(usize, f64),
}

pub(super) struct Falsifier<'a> {
    network: &'a mut dyn Recurrent,
    machine: &'a Transducer,
    start: Vec<f64>,
    random: Random,
    step_cost: u64,
    steps_left: u64,
    /// Whether the latest search went by length, so that a shorter word is unlikely.
    found_breadth_first: bool,
    /// The operations so far.
    pub work: u64,
    /// A word that is misjudged, but by so little that it serves only if there is no other.
    pub narrow_miss: Option<Vec<Symbol>>,
}

/// One step of network and machine together.
struct Outcome {
    state: State,
    /// How far the logits are on the right side.
    margin: f64,
}

impl Outcome {
    fn is_clearly_wrong(&self) -> bool {
        self.margin < -CLEAR_MARGIN
    }
}

impl<'a> Falsifier<'a> {
    pub fn new(network: &'a mut dyn Recurrent, machine: &'a Transducer) -> Falsifier<'a> {
        network.start();
        let start = network.state().to_vec();
        let step_cost =
            (network.step_size() + BOOKKEEPING[0] + BOOKKEEPING[1] * start.len()) as u64;
        Falsifier {
            network,
            machine,
            start,
            random: Random::new(1),
            step_cost,
            steps_left: 0,
            found_breadth_first: false,
            work: 0,
            narrow_miss: None,
        }
    }

    /// A misjudged word, if this search finds one within so many operations.
    pub fn run(&mut self, search: Search, budget: u64) -> Option<Vec<Symbol>> {
        self.steps_left = budget / self.step_cost;
        self.found_breadth_first = matches!(search, Search::Breadth(_));
        self.network.start();
        if let Some(output) = self.machine.first_output()
            && self.judge(output, Vec::new) < -CLEAR_MARGIN
        {
            return Some(Vec::new());
        }
        let word = match search {
            _ if self.machine.symbols() == 0 => None,
            Search::Breadth(cell) => breadth::search(self, cell),
            Search::Pump => pump::search(self),
            Search::Beam(width, cell) => beam::search(self, width, cell),
        }?;
        Some(shortened(word, (SHORTENING_WORK / self.step_cost) as usize, &mut |word| {
            self.failing_length(word)
        }))
    }

    /// This counterexample, or a shorter one if a few times the work so far finds one.
    pub fn shortest_like(&mut self, word: Vec<Symbol>) -> Vec<Symbol> {
        if self.found_breadth_first {
            return word;
        }
        let budget = (2 * self.work).min(SHORTENING_WORK);
        let others =
            [Search::Breadth(0.05), Search::Beam(32, 0.01)].map(|search| self.run(search, budget));
        others
            .into_iter()
            .flatten()
            .fold(word, |best, other| if other.len() < best.len() { other } else { best })
    }

    /// The length of the shortest prefix that is clearly misjudged.
    fn failing_length(&mut self, word: &[Symbol]) -> Option<usize> {
        self.network.start();
        let mut state = State(0);
        (1..=word.len()).find(|&length| {
            let outcome = self.step(state, word[length - 1], || word[..length].to_vec());
            state = outcome.state;
            outcome.is_clearly_wrong()
        })
    }

    /// Reads a symbol from where the network is. `word` gives the word with it.
    fn step(
        &mut self,
        state: State,
        symbol: Symbol,
        word: impl FnOnce() -> Vec<Symbol>,
    ) -> Outcome {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.work += self.step_cost;
        self.network.step(&[symbol]);
        let (state, output) = self.machine.follow(state, symbol);
        Outcome { state, margin: self.judge(output, word) }
    }

    fn judge(&mut self, output: Symbol, word: impl FnOnce() -> Vec<Symbol>) -> f64 {
        let logits = self.network.logits();
        let margin = margin(logits, output);
        if margin <= 0.0 && self.narrow_miss.is_none() && class_of(logits) != output {
            self.narrow_miss = Some(word());
        }
        margin
    }

    /// A number for the machine's state and the cell of a grid that the network is in.
    fn cell(&mut self, state: State, size: f64) -> u64 {
        // FNV-1a, a number at a time. A chance collision only drops one vector.
        let mix =
            |hash: u64, number: u64| (hash ^ number).wrapping_mul(0x0100_0000_01B3).rotate_left(5);
        let cells =
            self.network.state().iter().map(|&value| ((position(value) + 4.0) / size) as u64);
        cells.fold(mix(0xCBF2_9CE4_8422_2325, state.0.into()), mix)
    }
}
