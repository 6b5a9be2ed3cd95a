//! Where a network's hidden states lie, projected on a plane, beside the states of a machine.

use crate::automaton::WordSource;
use crate::random::Random;
use crate::verify::{Reference, position};
use crate::{Answer, Form, Network, Point, Result, State, Symbol, Transducer, limits};

/// Dots come from words up to this long, after a shortest word to each state.
const ORDINARY_LENGTH: usize = 12;
/// Enough dots to show the clusters, and few enough to draw at once.
const DOTS: std::ops::RangeInclusive<usize> = 100..=1_200;
/// The operations that the dots may take.
const PORTRAIT_WORK: usize = 200_000_000;
/// The operations for one number of a dot in one power iteration, over both axes.
const PROJECTION_WORK: usize = 8;
/// One word in so many may enter a dead end, so that those get dots too.
const WORDS_PER_DEAD_END: usize = 4;
/// How much the spread within states counts in choosing the axes, beside that between them.
const SPREAD_WEIGHT: f64 = 0.1;
/// A state has drifted this far from its dots, as a share of the picture's radius.
const DRIFT: f64 = 0.08;
/// A picture needs its axes only roughly.
const POWER_ITERATIONS: usize = 24;
/// Keeps an axis finite where the rows have no spread at all.
const LEAST_LENGTH: f64 = 1e-9;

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

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += factor * value;
    }
}

/// There must be at least one vector.
fn mean_of(vectors: &[&Vec<f64>]) -> Vec<f64> {
    let mut mean = vec![0.0; vectors[0].len()];
    for vector in vectors {
        add_scaled(&mut mean, 1.0 / vectors.len() as f64, vector);
    }
    mean
}

fn scaled_difference(vector: &[f64], from: &[f64], factor: f64) -> Vec<f64> {
    vector.iter().zip(from).map(|(a, b)| factor * (a - b)).collect()
}

/// The mean of the states' centres, and the two principal axes of the scatter between states and,
/// with less weight, within them. `vectors` is sorted by state, and is not empty.
fn principal_plane(vectors: &[(State, Vec<f64>)]) -> (Vec<f64>, [Vec<f64>; 2]) {
    let groups: Vec<Vec<&Vec<f64>>> = vectors
        .chunk_by(|a, b| a.0 == b.0)
        .map(|group| group.iter().map(|(_, vector)| vector).collect())
        .collect();
    let centers: Vec<Vec<f64>> = groups.iter().map(|group| mean_of(group)).collect();
    let mean = mean_of(&centers.iter().collect::<Vec<_>>());
    let mut rows = Vec::new();
    for (group, center) in groups.iter().zip(&centers) {
        rows.push(scaled_difference(center, &mean, 1.0));
        let weight = (SPREAD_WEIGHT / group.len() as f64).sqrt();
        rows.extend(group.iter().map(|vector| scaled_difference(vector, center, weight)));
    }
    let mut random = Random::new(2);
    let first = principal_axis(&rows, &vec![0.0; mean.len()], &mut random);
    let second = principal_axis(&rows, &first, &mut random);
    (mean, [first, second])
}

/// The direction in which the rows are longest, at right angles to `other`, by power iteration.
fn principal_axis(rows: &[Vec<f64>], other: &[f64], random: &mut Random) -> Vec<f64> {
    let mut axis: Vec<f64> = other.iter().map(|_| random.normal().into()).collect();
    for _ in 0..POWER_ITERATIONS {
        let mut next = vec![0.0; axis.len()];
        for row in rows {
            add_scaled(&mut next, dot(row, &axis), row);
        }
        let along = dot(&next, other);
        add_scaled(&mut next, -along, other);
        let length = dot(&next, &next).sqrt().max(LEAST_LENGTH);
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
        let vectors = self.ordinary_vectors(&machine);
        let (mean, axes) = principal_plane(&vectors);
        let mut portrait =
            Portrait { network: self.clone(), machine, mean, axes, dots: Vec::new() };
        portrait.dots =
            vectors.iter().map(|(state, vector)| (portrait.project(vector), *state)).collect();
        Ok(portrait)
    }

    /// Sorted by the machine's state.
    fn ordinary_vectors(&self, machine: &Transducer) -> Vec<(State, Vec<f64>)> {
        let mut cursor = self.cursor();
        let mut random = Random::new(1);
        let cost = cursor.step_size() + PROJECTION_WORK * POWER_ITERATIONS * cursor.state().len();
        let count = (PORTRAIT_WORK / cost).clamp(*DOTS.start(), *DOTS.end());
        let source = WordSource::new(machine);
        let access = machine.access_words();
        let mut vectors = vec![(State(0), positions(cursor.state()))];
        if machine.symbols() == 0 {
            return vectors;
        }
        for index in 0..count / ORDINARY_LENGTH {
            // Every state gets its turn, however rarely random words reach it.
            let first = State::new(index % machine.size());
            let mut word = access.word(first);
            let avoid_sinks = index % WORDS_PER_DEAD_END > 0;
            word.extend(source.random_from(first, ORDINARY_LENGTH, avoid_sinks, &mut random));
            cursor.start();
            // The words to the states give dots too, up to as many again.
            let room = 2 * count - vectors.len();
            for (&symbol, (state, _)) in word.iter().zip(machine.path(&word)).take(room) {
                cursor.step(&[symbol]);
                vectors.push((state, positions(cursor.state())));
            }
        }
        vectors.sort_by_key(|&(state, _)| state);
        vectors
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
            let nearest_dot = self.dots.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let nearest = nearest_dot.map_or(state, |&(_, owner)| owner);
            let own_dots = self.dots.iter().filter(|&&(_, owner)| owner == state);
            let gap = own_dots.map(distance).reduce(f64::min);
            let has_drifted = gap.is_some_and(|gap| gap > DRIFT * reach);
            Waypoint { point, state, nearest, has_drifted, outputs }
        };
        let mut journey = vec![waypoint(&[], State(0), self.machine.first_output())];
        let path = word.chunks(1).zip(self.machine.path(word));
        journey.extend(path.map(|(read, (state, output))| waypoint(read, state, Some(output))));
        Ok(journey)
    }
}
