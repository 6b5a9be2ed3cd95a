//! Improves a layout on a grid by simulated annealing: short arrows, few crossings, no arrow
//! through a state, and a reading order from left to right.

use super::geometry::{Rectangle, crosses};
use crate::Point;
use crate::automaton::{Arrow, Groups};
use crate::random::Random;

// The terms of the cost. Their unit is one cell of an arrow's length, so each says how much longer
// the arrows may get to avoid that fault.

/// Two links that cross.
const CROSSING: f64 = 2.5;
/// A link that runs through a state.
const THROUGH_STATE: f64 = 2.0;
/// A link to the next layer that points left.
const BACKWARDS: f64 = 0.9;
/// One that points straight up or down.
const VERTICAL: f64 = BACKWARDS / 3.0;
/// A link that is not horizontal.
const SLANT: f64 = 0.12;
/// Each column by which a start state is away from the left edge.
const START_INSIDE: f64 = 1.5;
/// The weight of a link's squared length, which makes one long link worse than two short ones.
const SQUARED_LENGTH: f64 = 0.15;
/// A link runs through a state if it comes within 0.3 cells of the centre.
const SQUARED_CLEARANCE: f64 = 0.09;

/// Pairs of links that one layout may compare, which keeps it within a frame or two.
const BUDGET: usize = 2_400_000;
/// A small layout stops short of the budget, as it has few arrangements to try.
const MOST_TRIES_PER_STATE: usize = 900;
/// In units of cost. A hotter start escapes more local minima, and keeps less of the layers.
const START_TEMPERATURE: f64 = 1.1;
/// States may spread over at least √n rows, and this many times as many columns.
const ASPECT_RATIO: f64 = 1.45;
/// Plain layers are tidier than their cost shows, so they stay unless this share of it is saved.
const LEAST_SAVING: f64 = 0.06;
/// A smaller change in cost is only rounding.
const ROUNDING: f64 = 1e-9;

/// Two states joined in either direction or both.
#[derive(Clone, Copy, PartialEq)]
struct Link {
    /// The end that is nearer the start comes first.
    ends: [usize; 2],
    /// Whether it goes from one layer to the next, and so should point right.
    leads_deeper: bool,
}

struct Grid<'a> {
    /// The place of each state, in cells.
    cells: Vec<Point>,
    links: Vec<Link>,
    /// For each state, the indices of its links.
    links_at: Groups<usize>,
    depths: &'a [u32],
    /// Each state's `cost_around`, where no move has been made since it was computed.
    known_costs: Vec<Option<f64>>,
}

/// A better layout than the layers in `cells`, or those. If they are `folded`, reading order does
/// not count.
pub(super) fn refined(
    cells: Vec<Point>,
    arrows: &[Arrow],
    depths: &[u32],
    folded: bool,
) -> Vec<Point> {
    let mut links = Vec::new();
    for arrow in arrows.iter().filter(|arrow| arrow.from != arrow.to) {
        let from = arrow.from.index();
        let to = arrow.to.index();
        let ends = if (depths[from], from) < (depths[to], to) { [from, to] } else { [to, from] };
        let link = Link { ends, leads_deeper: !folded && depths[ends[0]] + 1 == depths[ends[1]] };
        if !links.contains(&link) {
            links.push(link);
        }
    }
    if links.is_empty() {
        return cells;
    }
    let links_at = Groups::new(
        cells.len(),
        links.iter().enumerate().flat_map(|(index, link)| link.ends.map(|end| (end as u32, index))),
    );
    let mut grid = Grid {
        cells: cells.clone(),
        links,
        links_at,
        depths,
        known_costs: vec![None; cells.len()],
    };
    let layered_cost = grid.total_cost();
    let change = grid.anneal();
    if change < -LEAST_SAVING * layered_cost { grid.cells } else { cells }
}

impl Grid<'_> {
    /// Leaves the best layout found in `cells`, and returns the change in cost.
    fn anneal(&mut self) -> f64 {
        let states = self.cells.len();
        let links = self.links.len();
        let links_per_state = 2 * links / states;
        let work_per_try = (links + states) * (1 + links_per_state);
        let tries = (BUDGET / work_per_try).min(MOST_TRIES_PER_STATE * states);
        let area = self.allowed_area();

        let mut random = Random::new(1);
        let mut change = 0.0;
        let mut best_change = 0.0;
        let mut best_cells = self.cells.clone();
        for attempt in 0..tries {
            let temperature = START_TEMPERATURE * (1.0 - attempt as f64 / tries as f64).powi(2);
            let state = random.below(states);
            let target = self.proposal(state, &mut random);
            if area.meets(&Rectangle::around([target])) {
                // The Metropolis rule, drawn first so that a hopeless move can be given up early.
                let tolerance = -temperature * f64::from(libm::logf(1.0 - random.unit()));
                change += self.try_move(state, target, tolerance);
            }
            if change < best_change - ROUNDING {
                best_change = change;
                best_cells = self.cells.clone();
            }
        }
        self.cells = best_cells;
        best_change
    }

    /// The box around the layers, grown where they are too narrow or too flat to move states in.
    fn allowed_area(&self) -> Rectangle {
        let side = (self.cells.len() as f64).sqrt();
        let mut area = Rectangle::around(self.cells.iter().copied());
        area.max.x = area.max.x.max((side * ASPECT_RATIO).ceil());
        let spare_height = (side - (area.max.y - area.min.y)).max(0.0).round() / 2.0;
        area.min.y -= spare_height;
        area.max.y += spare_height;
        area
    }

    /// A cell next to the state itself or to one of its neighbours. Rows come in halves.
    fn proposal(&self, state: usize, random: &mut Random) -> Point {
        let anchor = match random.pick(self.links_at.get(state as u32)) {
            Some(&link) => self.links[link].ends[random.below(2)],
            None => state,
        };
        // Each is from −1 to 1.
        let x = random.below(3) as f64 - 1.0;
        let y = (random.below(5) as f64 - 2.0) / 2.0;
        self.cells[anchor] + Point { x, y }
    }

    /// Moves a state, swapping with the one in its way, unless that costs more than `tolerance`.
    /// Returns the change in cost.
    fn try_move(&mut self, state: usize, mut target: Point, tolerance: f64) -> f64 {
        let in_the_way = |other: &usize| {
            *other != state
                && self.cells[*other].x == target.x
                && (self.cells[*other].y - target.y).abs() < 1.0
        };
        let displaced = (0..self.cells.len()).find(in_the_way);
        let origin = self.cells[state];
        if let Some(other) = displaced {
            target = self.cells[other];
        }
        if target == origin {
            return 0.0;
        }
        // Moving one state at a time makes the two local changes add up to the whole change.
        let before =
            self.known_costs[state].unwrap_or_else(|| self.cost_around(state, f64::INFINITY));
        self.known_costs[state] = Some(before);
        self.cells[state] = target;
        let change = match displaced {
            None => self.cost_around(state, before + tolerance) - before,
            Some(other) => {
                let so_far = self.cost_around(state, f64::INFINITY)
                    - before
                    - self.cost_around(other, f64::INFINITY);
                self.cells[other] = origin;
                so_far + self.cost_around(other, tolerance - so_far)
            }
        };
        if change <= tolerance {
            self.known_costs.fill(None);
            return change;
        }
        self.cells[state] = origin;
        if let Some(other) = displaced {
            self.cells[other] = target;
        }
        0.0
    }

    /// Roughly the sum of all terms: each involves two to four states.
    fn total_cost(&self) -> f64 {
        (0..self.cells.len()).map(|state| self.cost_around(state, f64::INFINITY)).sum::<f64>() / 2.0
    }

    /// All terms of the cost that depend on where this state is. The quick ones come first, and the
    /// sum may stop once it passes `bound`.
    fn cost_around(&self, state: usize, bound: f64) -> f64 {
        let here = self.cells[state];
        let segment = |link: &Link| link.ends.map(|end| self.cells[end]);
        let own_links = || self.links_at.get(state as u32).iter().map(|&index| &self.links[index]);
        let mut cost = if self.depths[state] == 0 { START_INSIDE * here.x } else { 0.0 };
        for link in own_links() {
            let [from, to] = segment(link);
            let step = to - from;
            let slant = if step.y == 0.0 { 0.0 } else { SLANT };
            cost += step.length() * (1.0 + SQUARED_LENGTH * step.length()) + slant;
            if link.leads_deeper && step.x <= 0.0 {
                cost += if step.x < 0.0 { BACKWARDS } else { VERTICAL };
            }
        }
        for link in own_links() {
            if cost > bound {
                return cost;
            }
            let ends = segment(link);
            let crossed = self.links.iter().filter(|other| crosses(ends, segment(other))).count();
            cost += CROSSING * crossed as f64;
            let in_the_way = self.cells.iter().filter(|&&cell| blocks(cell, ends)).count();
            cost += THROUGH_STATE * in_the_way as f64;
        }
        let blocked = self.links.iter().filter(|link| blocks(here, segment(link))).count();
        cost + THROUGH_STATE * blocked as f64
    }
}

/// Whether a cell lies between the ends of a segment, and too near it.
#[inline]
fn blocks(cell: Point, [a, b]: [Point; 2]) -> bool {
    let along = b - a;
    let offset = cell - a;
    let squared_length = along.dot(along);
    // The offset along and across the segment, each times its length, which spares a root.
    let ahead = along.dot(offset);
    let aside = along.cross(offset);
    (ahead > 0.0) & (ahead < squared_length) & (aside * aside < SQUARED_CLEARANCE * squared_length)
}
