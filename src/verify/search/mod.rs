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
const WORK_PER_STATE: usize = 400;
const WORK_PER_NUMBER: usize = 24;
/// The numbers that a search may hold at once.
const MOST_NUMBERS: usize = 8_000_000;
/// Holding a state takes the room of this many numbers besides its own.
const STATE_OVERHEAD: usize = 8;
/// Makes every [`position`] positive, so that casting it rounds down.
const GRID_OFFSET: f64 = 4.0;
/// The searches for a shorter counterexample. They are coarse, so as to go deep on a small budget.
const SHORTENING_SEARCHES: [Search; 2] =
    [Search::Breadth { cell_size: 0.05 }, Search::Beam { width: 32, cell_size: 0.01 }];
/// The operations that may go into shortening a word that was found.
const SHORTENING_WORK: u64 = 300_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) enum Search {
    /// Breadth first, keeping one vector in each cell of a grid this fine.
    Breadth { cell_size: f64 },
    /// Repeats cycles.
    Pump,
    /// This many vectors for each state, and again one in each cell.
    Beam { width: usize, cell_size: f64 },
}

/// What the searches share. The machine is complete, and has the network's symbols and classes.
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

/// Where a word has led the machine and the network.
struct Configuration {
    state: State,
    /// The word's number among the search's paths.
    path: u32,
    vector: Vec<f64>,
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
            (network.step_size() + WORK_PER_STATE + WORK_PER_NUMBER * start.len()) as u64;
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
        self.found_breadth_first = matches!(search, Search::Breadth { .. });
        self.network.start();
        if let Some(output) = self.machine.first_output()
            && self.judge(output, Vec::new) < -CLEAR_MARGIN
        {
            return Some(Vec::new());
        }
        let word = match search {
            _ if self.machine.symbols() == 0 => None,
            Search::Breadth { cell_size } => breadth::search(self, cell_size),
            Search::Pump => pump::search(self),
            Search::Beam { width, cell_size } => beam::search(self, width, cell_size),
        }?;
        let steps = (SHORTENING_WORK / self.step_cost) as usize;
        Some(shortened(word, steps, &mut |word| self.failing_length(word)))
    }

    /// This counterexample, or a shorter one if a few times the work so far finds one.
    pub fn shortest_like(&mut self, word: Vec<Symbol>) -> Vec<Symbol> {
        if self.found_breadth_first {
            return word;
        }
        let budget = (2 * self.work).min(SHORTENING_WORK);
        let mut shortest = word;
        for search in SHORTENING_SEARCHES {
            if let Some(other) = self.run(search, budget)
                && other.len() < shortest.len()
            {
                shortest = other;
            }
        }
        shortest
    }

    /// That of the empty word.
    fn initial(&self) -> Configuration {
        Configuration { state: State(0), path: 0, vector: self.start.clone() }
    }

    /// The hidden states that a search may hold at once.
    fn most_states_held(&self) -> usize {
        MOST_NUMBERS / (self.start.len() + STATE_OVERHEAD)
    }

    /// The length of the shortest prefix that is clearly misjudged.
    fn failing_length(&mut self, word: &[Symbol]) -> Option<usize> {
        self.network.start();
        let mut state = State(0);
        for length in 1..=word.len() {
            let outcome = self.step(state, word[length - 1], || word[..length].to_vec());
            if outcome.is_clearly_wrong() {
                return Some(length);
            }
            state = outcome.state;
        }
        None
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

    /// The margin by which the network gives `output`. The first word that it misjudges is noted.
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
        let cells = self
            .network
            .state()
            .iter()
            .map(|&value| ((position(value) + GRID_OFFSET) / size) as u64);
        cells.fold(mix(0xCBF2_9CE4_8422_2325, state.0.into()), mix)
    }
}
