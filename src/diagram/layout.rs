//! Gives every state a position, and never moves a state that has one.

use super::labels::{Names, RADIUS, Texts, half_size, half_width};
use super::{Point, anneal};
use crate::automaton::{Arrow, Figure, Groups};

/// Past this size a diagram is not read but only stored, and gets plain layers.
const MOST_REFINED_STATES: usize = 80;
const MOST_REFINED_ARROWS: usize = 400;
/// Keeps coordinates positive, with room for loops and start arrows, as JFLAP needs.
const MARGIN: f64 = 90.0;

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
    let mut spacing = Point { x: 120.0, y: 110.0 };
    if readable {
        spacing = spacing_for(figure, &arrows);
        cells = anneal::refined(cells, &arrows, &depths, folded);
    }
    let corner = super::Rectangle::around(cells.iter().copied()).min;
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
    let mut depths = nfa.breadth_first().1;
    let mut pending = std::collections::VecDeque::new();
    for root in nfa.states() {
        if depths[root].is_none() {
            depths[root] = Some(1);
            pending.push_back((root, 1));
        }
        while let Some((state, depth)) = pending.pop_front() {
            for m in nfa.moves_from(state) {
                depths[m.to].get_or_insert_with(|| {
                    pending.push_back((m.to, depth + 1));
                    depth + 1
                });
            }
        }
    }
    depths.into_iter().flatten().collect()
}

/// One column per depth, in cells of the grid. A tall layer spreads over several columns, and a
/// long row of columns folds back and forth; the flag says whether it did.
fn layers(depths: &[u32]) -> (Vec<Point>, bool) {
    let layer_count = depths.iter().max().map_or(0, |deepest| deepest + 1);
    let layers = Groups::new(layer_count as usize, depths.iter().copied().zip(0usize..));
    let tallest = (depths.len() * 3 / 5).isqrt().max(2) + 1;
    let columns: Vec<&[usize]> =
        (0..layer_count).flat_map(|depth| layers.get(depth).chunks(tallest)).collect();
    let widest = (depths.len() * 5 / 2).isqrt().max(7);
    let folded = columns.len() > widest + 1;
    let per_band =
        if folded { columns.len().div_ceil(columns.len().div_ceil(widest)) } else { columns.len() };
    let (mut cells, mut top) = (vec![Point::default(); depths.len()], 0.0);
    for (number, band) in columns.chunks(per_band.max(1)).enumerate() {
        let height = band.iter().map(|column| column.len()).max().unwrap_or(0) as f64;
        for (index, column) in band.iter().enumerate() {
            let x = if number % 2 == 0 { index } else { per_band - 1 - index } as f64;
            let first = top + (height - column.len() as f64) / 2.0;
            column
                .iter()
                .enumerate()
                .for_each(|(row, &state)| cells[state] = Point { x, y: first + row as f64 });
        }
        top += height;
    }
    (cells, folded)
}

/// Wide names and labels, and many arrows per state, need more room.
fn spacing_for(figure: Figure, arrows: &[Arrow]) -> Point {
    let texts = Texts::of(figure, arrows, Names::Short);
    let widest_state = texts.states.iter().map(|text| half_width(text)).fold(RADIUS, f64::max);
    let widest_label = texts.arrows.iter().map(|text| half_size(text).x).fold(0.0, f64::max);
    let between = arrows.iter().filter(|arrow| arrow.from != arrow.to).count() as f64;
    let crowding = (between / figure.graph.names.len() as f64 - 0.3).clamp(1.0, 3.0).sqrt();
    let width = (2.0 * (widest_state + widest_label) + 30.0).max(104.0);
    Point { x: (width * crowding).round(), y: ((width / 2.0).max(108.0) * crowding).round() }
}

/// Puts each new state on the nearest free spot to its neighbours.
fn around_placed_states(given: &[Option<Point>], arrows: &[Arrow]) -> Vec<Point> {
    const CLEARANCE: f64 = 95.0;
    let mut points = given.to_vec();
    let neighbours = |points: &[Option<Point>], state: usize| -> Vec<Point> {
        let ends = arrows.iter().flat_map(|arrow| [(arrow.from, arrow.to), (arrow.to, arrow.from)]);
        ends.filter(|&(end, _)| end.index() == state)
            .filter_map(|(_, other)| points[other])
            .collect()
    };
    while let Some(state) = (0..points.len())
        .rev()
        .filter(|&state| points[state].is_none())
        .max_by_key(|&state| neighbours(&points, state).len())
    {
        let placed: Vec<Point> = points.iter().flatten().copied().collect();
        let anchors = Some(neighbours(&points, state))
            .filter(|near| !near.is_empty())
            .unwrap_or_else(|| placed.clone());
        let wish = anchors.iter().fold(Point::default(), |sum, &point| sum + point)
            * (1.0 / anchors.len() as f64);
        let rings = (0..).flat_map(|ring| {
            (0..12).map(move |hour| {
                wish + Point::heading(30.0 * f64::from(hour)) * (35.0 * f64::from(ring))
            })
        });
        points[state] = rings
            .map(|spot| Point { x: spot.x.round(), y: spot.y.round() })
            .find(|&spot| placed.iter().all(|&other| (spot - other).length() >= CLEARANCE));
    }
    points.into_iter().flatten().collect()
}
