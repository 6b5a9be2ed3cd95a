//! A network beside a machine: where its hidden states lie, and how often the two agree.

use crate::automaton::WordSource;
use crate::network::class_of;
use crate::random::Random;
use crate::verify::{Reference, position};
use crate::{Answer, Form, Network, Point, Result, State, Symbol, Transducer, limits};
use serde::Serialize;

/// Dots come from words up to this long, after a shortest word to each state.
const ORDINARY_LENGTH: usize = 12;
const DOTS: std::ops::RangeInclusive<usize> = 100..=1_200;
/// The operations that the dots and the agreement may take.
const PORTRAIT_WORK: usize = 200_000_000;
const AGREEMENT_WORK: u64 = 2_000_000_000;
/// How much the spread within states counts in choosing the axes, beside that between them.
const SPREAD_WEIGHT: f64 = 0.1;
/// A state has drifted this far from its dots, as a share of the picture's radius.
const DRIFT: f64 = 0.08;
const POWER_ITERATIONS: usize = 24;
const LENGTHS: [usize; 16] = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 300, 500, 1_000];
const WORDS: std::ops::RangeInclusive<u64> = 20..=200;

/// The hidden states on ordinary words, projected on the two directions that part the machine's
/// states best.
#[derive(Clone, Debug)]
pub struct Portrait {
    network: Network,
    machine: Transducer,
    mean: Vec<f64>,
    axes: [Vec<f64>; 2],
    dots: Vec<(Point, State)>,
}

/// The network and the machine after some symbols of a word.
#[derive(Clone, Debug)]
pub struct Waypoint {
    /// The hidden state, projected.
    pub point: Point,
    /// The machine's state.
    pub state: State,
    /// The state of the dot that is nearest in the plane.
    pub nearest: State,
    /// Whether it lies well outside the dots of the machine's state.
    pub has_drifted: bool,
    /// The machine's output and the network's, unless one of them is silent before any symbol.
    pub outputs: Option<(Symbol, Answer)>,
}

/// How often a network gives a machine's output, by the length of the word.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Agreement {
    /// The lengths.
    pub lengths: Vec<usize>,
    /// The words that were tried at each.
    pub words: u64,
    /// The share of uniformly random words.
    pub random: Vec<f64>,
    /// The share of random words that keep out of dead ends, if the machine has any.
    pub lively: Option<Vec<f64>>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

/// The direction in which the rows are longest, at right angles to `other`, by power iteration.
fn principal_axis(rows: &[Vec<f64>], other: &[f64], random: &mut Random) -> Vec<f64> {
    let mut axis: Vec<f64> = other.iter().map(|_| random.normal().into()).collect();
    for _ in 0..POWER_ITERATIONS {
        let mut next = vec![0.0; axis.len()];
        rows.iter().for_each(|row| add_scaled(&mut next, dot(row, &axis), row));
        let along = dot(&next, other);
        add_scaled(&mut next, -along, other);
        let length = dot(&next, &next).sqrt().max(1e-9);
        axis = next.iter().map(|value| value / length).collect();
    }
    axis
}

/// An overflow is drawn in the middle, for want of a place.
fn positions(state: &[f64]) -> Vec<f64> {
    state.iter().map(|&value| if value.is_nan() { 0.0 } else { position(value) }).collect()
}

impl Network {
    /// The hidden states beside the minimal complete form of an automaton or machine.
    pub fn portrait<'r>(&self, reference: impl Into<Reference<'r>>) -> Result<Portrait> {
        let machine = self.machine_for(reference.into())?;
        let (vectors, mut random) = (self.ordinary_vectors(&machine), Random::new(2));
        let mean_of = |group: &[&Vec<f64>]| {
            let mut mean = vec![0.0; vectors[0].1.len()];
            group.iter().for_each(|vector| add_scaled(&mut mean, 1.0 / group.len() as f64, vector));
            mean
        };
        let offset = |vector: &[f64], from: &[f64], factor: f64| {
            Vec::from_iter(vector.iter().zip(from).map(|(a, b)| factor * (a - b)))
        };
        let groups: Vec<Vec<&Vec<f64>>> = vectors
            .chunk_by(|a, b| a.0 == b.0)
            .map(|group| group.iter().map(|(_, vector)| vector).collect())
            .collect();
        let centers: Vec<Vec<f64>> = groups.iter().map(|group| mean_of(group)).collect();
        let mean = mean_of(&centers.iter().collect::<Vec<_>>());
        let mut rows = Vec::new();
        for (group, center) in groups.iter().zip(&centers) {
            rows.push(offset(center, &mean, 1.0));
            rows.extend(
                group.iter().map(|vector| {
                    offset(vector, center, (SPREAD_WEIGHT / group.len() as f64).sqrt())
                }),
            );
        }
        let first = principal_axis(&rows, &vec![0.0; mean.len()], &mut random);
        let second = principal_axis(&rows, &first, &mut random);
        let mut portrait = Portrait {
            network: self.clone(),
            machine,
            mean,
            axes: [first, second],
            dots: Vec::new(),
        };
        portrait.dots =
            vectors.iter().map(|(state, vector)| (portrait.project(vector), *state)).collect();
        Ok(portrait)
    }

    /// Sorted by the machine's state.
    fn ordinary_vectors(&self, machine: &Transducer) -> Vec<(State, Vec<f64>)> {
        let (mut cursor, mut random) = (self.cursor(), Random::new(1));
        let cost = cursor.step_size() + 8 * POWER_ITERATIONS * cursor.state().len();
        let count = (PORTRAIT_WORK / cost).clamp(*DOTS.start(), *DOTS.end());
        let (source, access) = (WordSource::new(machine), machine.access_words());
        let mut vectors = vec![(State(0), positions(cursor.state()))];
        for index in (0..count / ORDINARY_LENGTH).filter(|_| machine.symbols() > 0) {
            // Every state gets its turn, however rarely random words reach it.
            let first = State::new(index % machine.size());
            let mut word = access.word(first);
            word.extend(source.random_from(first, ORDINARY_LENGTH, index % 4 > 0, &mut random));
            cursor.start();
            for (&symbol, (state, _)) in
                word.iter().zip(machine.path(&word)).take(2 * count - vectors.len())
            {
                cursor.step(&[symbol]);
                vectors.push((state, positions(cursor.state())));
            }
        }
        vectors.sort_by_key(|&(state, _)| state);
        vectors
    }

    /// Tries seeded random words of up to 1,000 symbols, or fewer if the network is large.
    pub fn agreement<'r>(&self, reference: impl Into<Reference<'r>>) -> Result<Agreement> {
        let (machine, mut cursor) = (self.machine_for(reference.into())?, self.cursor());
        let steps = AGREEMENT_WORK / 2 / cursor.step_size() as u64;
        let is_affordable = |&length: &usize| {
            machine.symbols() > 0 && (length <= 5 || length as u64 * WORDS.start() <= steps)
        };
        let lengths: Vec<usize> = LENGTHS.into_iter().filter(is_affordable).collect();
        let longest = lengths.last().copied().unwrap_or(0);
        let words = (steps / longest.max(1) as u64).clamp(*WORDS.start(), *WORDS.end());
        let (source, mut random) = (WordSource::new(&machine), Random::new(1));
        let mut shares = |avoid_sinks: bool| {
            let mut right = vec![0_u32; lengths.len()];
            for _ in 0..words {
                let word = source.random(longest, avoid_sinks, &mut random);
                let (path, mut read) = (Vec::from_iter(machine.path(&word)), 0);
                cursor.start();
                for (right, &length) in right.iter_mut().zip(&lengths) {
                    cursor.step(&word[std::mem::replace(&mut read, length)..length]);
                    *right += u32::from(class_of(cursor.logits()) == path[length - 1].1);
                }
            }
            right.into_iter().map(|right| f64::from(right) / words as f64).collect()
        };
        let (random, lively) = (shares(false), source.has_sinks().then(|| shares(true)));
        Ok(Agreement { lengths, words, random, lively })
    }
}

impl Portrait {
    /// The minimal complete machine, whose states the dots and waypoints name.
    pub fn machine(&self) -> &Transducer {
        &self.machine
    }

    /// The same as a DFA with the same states, if it gives verdicts on its states.
    pub fn automaton(&self) -> Option<crate::Automaton> {
        let is_dfa = self.network.is_acceptor() && self.machine.form == Form::Moore;
        is_dfa.then(|| self.machine.to_acceptor(Symbol::default()))
    }

    /// Each hidden state on an ordinary word, with the machine's state after that word.
    pub fn dots(&self) -> &[(Point, State)] {
        &self.dots
    }

    /// A random word of this length that keeps out of dead ends.
    pub fn random_word(&self, length: usize, seed: u64) -> Vec<Symbol> {
        let length = if self.machine.symbols() > 0 { length } else { 0 };
        WordSource::new(&self.machine).random(length, true, &mut Random::new(seed))
    }

    fn project(&self, positions: &[f64]) -> Point {
        let [x, y] = self.axes.each_ref().map(|axis| dot(axis, positions) - dot(axis, &self.mean));
        Point { x, y }
    }

    /// The network and the machine before a word and after each of its symbols.
    pub fn journey(&self, word: &[Symbol]) -> Result<Vec<Waypoint>> {
        let mut cursor = self.network.cursor();
        crate::network::check_run(&*cursor, word)?;
        limits::TRACE_STEPS.check(word.len())?;
        let reach = self.dots.iter().map(|(dot, _)| dot.length()).fold(0.0, f64::max);
        let mut waypoint = |read: &[Symbol], state, expected: Option<Symbol>| {
            cursor.step(read);
            let outputs = expected.map(|expected| (expected, cursor.answer()));
            let point = self.project(&positions(cursor.state()));
            let distance = |&(dot, _): &(Point, State)| (dot - point).length();
            let nearest = self
                .dots
                .iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .map_or(state, |dot| dot.1);
            let own = self.dots.iter().filter(|dot| dot.1 == state).map(distance).reduce(f64::min);
            Waypoint {
                point,
                state,
                nearest,
                has_drifted: own.is_some_and(|gap| gap > DRIFT * reach),
                outputs,
            }
        };
        let mut journey = vec![waypoint(&[], State(0), self.machine.first_output())];
        let path = word.chunks(1).zip(self.machine.path(word));
        journey.extend(path.map(|(read, (state, output))| waypoint(read, state, Some(output))));
        Ok(journey)
    }
}
