//! The network and its automaton side by side on one word, a window of steps at a time.

use super::{Cursor, SecondOrder};
use crate::automaton::Walk;
use crate::network::{Recurrent, check_run, is_on};
use crate::{Result, State, Symbol, limits};

/// A unit may touch its band's edge, which is itself known only to rounding.
const BAND_TOLERANCE: f64 = 1e-9;
/// A short word is read again in no time, so closer checkpoints would only cost memory.
const LEAST_CHECKPOINT_GAP: usize = 256;

/// A word that has been read once, with checkpoints from which any stretch can be read again.
pub struct Reading {
    network: SecondOrder,
    word: Vec<Symbol>,
    gap: usize,
    /// One after every `gap` symbols, from the start on.
    checkpoints: Vec<Checkpoint>,
    /// The first step at which a unit is outside the band that the automaton calls for, and that
    /// unit.
    pub first_stray: Option<(usize, u32)>,
    /// The first step at which the two verdicts differ.
    pub first_wrong: Option<usize>,
    /// Whether they differ on the whole word.
    pub ends_wrongly: bool,
}

struct Checkpoint {
    hidden_state: Vec<f64>,
    active_states: Vec<State>,
}

/// Consecutive steps of a [`Reading`]. Each step has an entry per unit, the output unit last.
#[derive(Clone, Debug, Default)]
pub struct Window {
    /// The network's values.
    pub values: Vec<f64>,
    /// 1 where the automaton is in that state, or for the output unit where it accepts.
    pub expected: Vec<u8>,
    /// Where each value lies.
    pub standings: Vec<Standing>,
}

/// Where a unit's value lies, given whether the automaton has its state on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// In the low band, as its state is off.
    Low,
    /// In the high band, as its state is on.
    High,
    /// Outside its band, but still on its side of ½.
    Forbidden,
    /// On the wrong side of ½.
    Wrong,
}

impl Standing {
    fn of(value: f64, is_active: bool, [low, high]: [f64; 2]) -> Standing {
        if is_on(value) != is_active {
            Standing::Wrong
        } else if is_active && value >= high - BAND_TOLERANCE {
            Standing::High
        } else if !is_active && value <= low + BAND_TOLERANCE {
            Standing::Low
        } else {
            Standing::Forbidden
        }
    }
}

/// The network and the automaton, which always have read the same symbols.
struct Lockstep<'a> {
    cursor: Cursor<'a>,
    walk: Walk<'a>,
    bands: [f64; 2],
}

impl<'a> Lockstep<'a> {
    fn new(network: &'a SecondOrder) -> Lockstep<'a> {
        let walk = Walk::new(&network.automaton().nfa);
        Lockstep { cursor: Cursor::new(network), walk, bands: network.bands() }
    }

    fn step(&mut self, symbol: Symbol) {
        self.cursor.step(&[symbol]);
        self.walk.step(symbol);
    }

    fn record(&mut self, window: &mut Window) {
        let first = window.values.len();
        window.values.extend_from_slice(self.cursor.state());
        window.expected.resize(window.values.len(), 0);
        for &state in self.walk.active() {
            window.expected[first + state.index()] = 1;
        }
        window.values.push(self.cursor.output());
        window.expected.push(self.walk.accepts().into());
        let units = window.values[first..].iter().zip(&window.expected[first..]);
        for (&value, &expected) in units {
            window.standings.push(Standing::of(value, expected == 1, self.bands));
        }
    }
}

impl SecondOrder {
    /// Reads a word beside the automaton, keeping about √T checkpoints.
    pub fn reading(&self, word: Vec<Symbol>) -> Result<Reading> {
        check_run(&Cursor::new(self), &word)?;
        let gap = word.len().isqrt().max(LEAST_CHECKPOINT_GAP);
        limits::TABLE.check_wide((word.len() / gap) as u64 * self.units() as u64)?;
        let mut both = Lockstep::new(self);
        let mut now = Window::default();
        let mut checkpoints = Vec::new();
        let mut first_stray = None;
        let mut first_wrong = None;
        for step in 0..=word.len() {
            if step % gap == 0 {
                checkpoints.push(Checkpoint {
                    hidden_state: both.cursor.state().to_vec(),
                    active_states: both.walk.active().to_vec(),
                });
            }
            now.values.clear();
            now.expected.clear();
            now.standings.clear();
            both.record(&mut now);
            if first_stray.is_none() {
                let strays =
                    |unit: &Standing| matches!(unit, Standing::Forbidden | Standing::Wrong);
                first_stray = now.standings.iter().position(strays).map(|unit| (step, unit as u32));
            }
            if first_wrong.is_none() && now.standings.last() == Some(&Standing::Wrong) {
                first_wrong = Some(step);
            }
            if let Some(&symbol) = word.get(step) {
                both.step(symbol);
            }
        }
        let ends_wrongly = now.standings.last() == Some(&Standing::Wrong);
        Ok(Reading {
            network: self.clone(),
            word,
            gap,
            checkpoints,
            first_stray,
            first_wrong,
            ends_wrongly,
        })
    }
}

impl Reading {
    /// The word.
    pub fn word(&self) -> &[Symbol] {
        &self.word
    }

    /// Up to `count` steps from step `first`, where step 0 is before any symbol.
    pub fn window(&self, first: usize, count: usize) -> Result<Window> {
        let first = first.min(self.word.len());
        let count = count.min(self.word.len() + 1 - first);
        limits::TABLE.check_wide(count as u64 * self.network.units() as u64)?;
        // The output needs the step before, so the checkpoint must lie strictly before `first`.
        let checkpoint = first.saturating_sub(1) / self.gap;
        let mut both = Lockstep::new(&self.network);
        both.cursor.set_state(&self.checkpoints[checkpoint].hidden_state);
        both.walk.jump_to(&self.checkpoints[checkpoint].active_states);
        for &symbol in &self.word[checkpoint * self.gap..first] {
            both.step(symbol);
        }
        let mut window = Window::default();
        for step in first..first + count {
            both.record(&mut window);
            if let Some(&symbol) = self.word.get(step) {
                both.step(symbol);
            }
        }
        Ok(window)
    }
}
