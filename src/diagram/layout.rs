//! Gives every state a position, and never moves a state that has one.

use super::labels::{Names, RADIUS, Texts, half_size, half_width};
use super::{Point, Rectangle, anneal};
use crate::automaton::{Arrow, Figure, Groups};
use std::collections::VecDeque;

/// Past this size a diagram is not read but only stored, and gets plain layers.
const MOST_REFINED_STATES: usize = 80;
const MOST_REFINED_ARROWS: usize = 400;
/// Keeps coordinates positive, with room for loops and start arrows, as JFLAP needs.
const MARGIN: f64 = 90.0;

// Distances are in pixels. Larger ones leave arrows more room, and make the diagram smaller on a
// screen that has to fit it.

/// The cell of the grid for plain layers, whose texts are not measured.
const PLAIN_CELL: Point = Point { x: 120.0, y: 110.0 };
/// The least cell where they are.
const SMALLEST_CELL: Point = Point { x: 104.0, y: 108.0 };
/// What a cell's width has to spare beside the widest state and the widest label.
const SPARE_WIDTH: f64 = 30.0;
/// Cells grow in area with the arrows per state beyond this many.
const FREE_ARROWS_PER_STATE: f64 = 0.3;
/// They grow by this factor at most.
const MOST_CROWDING: f64 = 3.0;

/// A new state keeps this far from the centres of the others, which leaves room for an arrow.
const CLEARANCE: f64 = 95.0;
/// Its spot is sought on rings this far apart, each with so many spots. Finer steps find a nearer
/// one, and take longer.
const RING_STEP: f64 = 35.0;
const SPOTS_PER_RING: u32 = 12;

/// The centre of each state.
pub(crate) fn layout(figure: Figure) -> Vec<Point> {
    let given = &figure.graph.positions;
    if given.iter().all(Option::is_some) {
        return given.iter().flatten().copied().collect();
    }
    let arrows = figure.arrows();
    let readable = given.len() <= MOST_REFINED_STATES && arrows.len() <= MOST_REFINED_ARROWS;
    if readable && given.iter().any(Option::is_some) {
        return around_placed_states(given, &arrows);
    }
    let depths = depths(figure);
    let (mut cells, folded) = layers(&depths);
    let mut spacing = PLAIN_CELL;
    if readable {
        spacing = spacing_for(figure, &arrows);
        cells = anneal::refined(cells, &arrows, &depths, folded);
    }
    let corner = Rectangle::around(cells.iter().copied()).min;
    let below_given = given.iter().flatten().map(|point| point.y).fold(0.0, f64::max);
    let place = |cell: Point| Point {
        x: MARGIN + (cell.x - corner.x) * spacing.x,
        y: below_given + MARGIN + (cell.y - corner.y) * spacing.y,
    };
    given.iter().zip(cells).map(|(given, cell)| given.unwrap_or(place(cell))).collect()
}

/// Each state's distance from the start. A state out of reach begins a walk of its own.
fn depths(figure: Figure) -> Vec<u32> {
    let nfa = &figure.graph.nfa;
    let mut depths = nfa.distances_from_start();
    let mut pending = VecDeque::new();
    for root in nfa.states() {
        if depths[root].is_none() {
            depths[root] = Some(1);
            pending.push_back((root, 1));
        }
        while let Some((state, depth)) = pending.pop_front() {
            for m in nfa.moves_from(state) {
                if depths[m.to].is_none() {
                    depths[m.to] = Some(depth + 1);
                    pending.push_back((m.to, depth + 1));
                }
            }
        }
    }
    depths.into_iter().flatten().collect()
}

/// One column per depth, in cells of the grid. A tall layer spreads over several columns, and a
/// long row of columns folds back and forth; the flag says whether it did.
fn layers(depths: &[u32]) -> (Vec<Point>, bool) {
    let layer_count = depths.iter().max().map_or(0, |deepest| deepest + 1);
    let by_depth = depths.iter().enumerate().map(|(state, &depth)| (depth, state));
    let layers = Groups::new(layer_count as usize, by_depth);
    let tallest = most_rows(depths.len());
    let columns: Vec<&[usize]> =
        (0..layer_count).flat_map(|depth| layers.get(depth).chunks(tallest)).collect();
    let widest = most_columns(depths.len());
    // One column too many is not worth a fold.
    let folded = columns.len() > widest + 1;
    let bands = if folded { columns.len().div_ceil(widest) } else { 1 };
    let per_band = columns.len().div_ceil(bands);

    let mut cells = vec![Point::default(); depths.len()];
    let mut top = 0.0;
    for (number, band) in columns.chunks(per_band.max(1)).enumerate() {
        let height = band.iter().map(|column| column.len()).max().unwrap_or(0) as f64;
        for (index, column) in band.iter().enumerate() {
            let x = if number % 2 == 0 { index } else { per_band - 1 - index };
            let first = top + (height - column.len() as f64) / 2.0;
            for (row, &state) in column.iter().enumerate() {
                cells[state] = Point { x: x as f64, y: first + row as f64 };
            }
        }
        top += height;
    }
    (cells, folded)
}

/// The states in one column. With `most_columns`, it makes a large diagram about twice as wide as
/// high, like a screen. The lower limits leave a small one as its layers are.
fn most_rows(states: usize) -> usize {
    (states * 3 / 5).isqrt().max(2) + 1
}

/// The columns in one band of a folded layout.
fn most_columns(states: usize) -> usize {
    (states * 5 / 2).isqrt().max(7)
}

/// Wide names and labels, and many arrows per state, need more room.
fn spacing_for(figure: Figure, arrows: &[Arrow]) -> Point {
    let texts = Texts::of(figure, arrows, Names::Short);
    let widest_state = texts.states.iter().map(|text| half_width(text)).fold(RADIUS, f64::max);
    let widest_label = texts.arrows.iter().map(|text| half_size(text).x).fold(0.0, f64::max);
    let between = arrows.iter().filter(|arrow| arrow.from != arrow.to).count() as f64;
    let arrows_per_state = between / figure.graph.names.len() as f64;
    let crowding = (arrows_per_state - FREE_ARROWS_PER_STATE).clamp(1.0, MOST_CROWDING);
    let width = (2.0 * (widest_state + widest_label) + SPARE_WIDTH).max(SMALLEST_CELL.x);
    let height = (width / 2.0).max(SMALLEST_CELL.y);
    (Point { x: width, y: height } * crowding.sqrt()).rounded()
}

/// Puts each new state on the nearest free spot to its neighbours. Some state must have a place.
fn around_placed_states(given: &[Option<Point>], arrows: &[Arrow]) -> Vec<Point> {
    let mut points = given.to_vec();
    while let Some(state) = next_to_place(&points, arrows) {
        let placed: Vec<Point> = points.iter().flatten().copied().collect();
        let neighbours = placed_neighbours(&points, arrows, state);
        let anchors = if neighbours.is_empty() { &placed } else { &neighbours };
        let sum = anchors.iter().fold(Point::default(), |sum, &point| sum + point);
        let centroid = sum * (1.0 / anchors.len() as f64);
        points[state] = Some(free_spot_near(centroid, &placed));
    }
    points.into_iter().flatten().collect()
}

/// Of the states without a place, the first one with the most placed neighbours.
fn next_to_place(points: &[Option<Point>], arrows: &[Arrow]) -> Option<usize> {
    let unplaced = (0..points.len()).filter(|&state| points[state].is_none());
    // Of equal states, `max_by_key` takes the last.
    unplaced.rev().max_by_key(|&state| placed_neighbours(points, arrows, state).len())
}

/// The other end of each arrow from or to a state, where that end has a place.
fn placed_neighbours(points: &[Option<Point>], arrows: &[Arrow], state: usize) -> Vec<Point> {
    let ends = arrows.iter().flat_map(|arrow| [(arrow.from, arrow.to), (arrow.to, arrow.from)]);
    ends.filter(|&(end, _)| end.index() == state).filter_map(|(_, other)| points[other]).collect()
}

/// The first spot that is clear of all placed states, on ever wider rings around `center`.
fn free_spot_near(center: Point, placed: &[Point]) -> Point {
    let mut radius = 0.0;
    loop {
        for step in 0..SPOTS_PER_RING {
            let degrees = f64::from(360 / SPOTS_PER_RING * step);
            let spot = (center + Point::heading(degrees) * radius).rounded();
            if placed.iter().all(|&other| (spot - other).length() >= CLEARANCE) {
                return spot;
            }
        }
        radius += RING_STEP;
    }
}
