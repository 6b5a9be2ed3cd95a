//! Improves a layout on a grid by simulated annealing: short arrows, few crossings, no arrow
//! through a state, and a reading order from left to right.

use super::geometry::{Rectangle, crosses};
use crate::Point;
use crate::automaton::{Arrow, Groups};
use crate::random::Random;

const CROSSING: f64 = 2.5;
const THROUGH_STATE: f64 = 2.0;
const BACKWARDS: f64 = 0.9;
const SLANT: f64 = 0.12;
const START_INSIDE: f64 = 1.5;
/// Pairs of links that one layout may compare, which keeps it within a frame or two.
const BUDGET: usize = 2_400_000;

/// Two states joined in either direction or both.
#[derive(Clone, Copy, PartialEq)]
struct Link {
    /// The end that is nearer the start comes first.
    ends: [usize; 2],
    leads_deeper: bool,
}

struct Grid<'a> {
    cells: Vec<Point>,
    links: Vec<Link>,
    links_at: Groups<usize>,
    depths: &'a [u32],
    /// Each state's `cost_around`, where no move has been made since it was computed.
    known_costs: Vec<Option<f64>>,
}

pub(super) fn refined(
    cells: Vec<Point>,
    arrows: &[Arrow],
    depths: &[u32],
    folded: bool,
) -> Vec<Point> {
    let mut links = Vec::new();
    for arrow in arrows.iter().filter(|arrow| arrow.from != arrow.to) {
        let (from, to) = (arrow.from.index(), arrow.to.index());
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
    let layered = grid.total_cost();
    // Plain layers are tidier than their cost shows, so they stay unless clearly beaten.
    if grid.anneal() < -0.06 * layered { grid.cells } else { cells }
}

impl Grid<'_> {
    /// Leaves the best layout found in `cells`, and returns the change in cost.
    fn anneal(&mut self) -> f64 {
        let (states, links) = (self.cells.len(), self.links.len());
        let per_try = (links + states) * (1 + 2 * links / states);
        let tries = (BUDGET / per_try).min(900 * states);
        let side = (states as f64).sqrt();
        let mut area = Rectangle::around(self.cells.iter().copied());
        area.max.x = area.max.x.max((side * 1.45).ceil());
        let spare_height = (side - (area.max.y - area.min.y)).max(0.0).round() / 2.0;
        (area.min.y, area.max.y) = (area.min.y - spare_height, area.max.y + spare_height);

        let mut random = Random::new(1);
        let (mut change, mut best) = (0.0, (0.0, self.cells.clone()));
        for attempt in 0..tries {
            let temperature = 1.1 * (1.0 - attempt as f64 / tries as f64).powi(2);
            let state = random.below(states);
            let target = self.proposal(state, &mut random);
            if area.meets(&Rectangle::around([target])) {
                let tolerance = -temperature * f64::from(libm::logf(1.0 - random.unit()));
                change += self.try_move(state, target, tolerance);
            }
            if change < best.0 - 1e-9 {
                best = (change, self.cells.clone());
            }
        }
        self.cells = best.1;
        best.0
    }

    /// A cell next to the state itself or to one of its neighbours. Rows come in halves.
    fn proposal(&self, state: usize, random: &mut Random) -> Point {
        let anchor = random
            .pick(self.links_at.get(state as u32))
            .map_or(state, |&link| self.links[link].ends[random.below(2)]);
        self.cells[anchor]
            + Point { x: random.below(3) as f64 - 1.0, y: (random.below(5) as f64 - 2.0) / 2.0 }
    }

    /// Moves a state, swapping with the one in its way, unless that costs more than `tolerance`.
    fn try_move(&mut self, state: usize, mut target: Point, tolerance: f64) -> f64 {
        let in_the_way = |other: &usize| {
            *other != state
                && self.cells[*other].x == target.x
                && (self.cells[*other].y - target.y).abs() < 1.0
        };
        let displaced = (0..self.cells.len()).find(in_the_way);
        let origin = self.cells[state];
        target = displaced.map_or(target, |other| self.cells[other]);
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
        displaced.into_iter().for_each(|other| self.cells[other] = target);
        0.0
    }

    /// Roughly the sum of all terms: each involves two to four states.
    fn total_cost(&self) -> f64 {
        (0..self.cells.len()).map(|state| self.cost_around(state, f64::INFINITY)).sum::<f64>() / 2.0
    }

    /// All terms of the cost that depend on where this state is, cheapest first, until they pass `bound`.
    fn cost_around(&self, state: usize, bound: f64) -> f64 {
        let here = self.cells[state];
        let segment = |link: &Link| link.ends.map(|end| self.cells[end]);
        let own_links = || self.links_at.get(state as u32).iter().map(|&index| &self.links[index]);
        let mut cost = if self.depths[state] == 0 { START_INSIDE * here.x } else { 0.0 };
        for link in own_links() {
            let step = segment(link)[1] - segment(link)[0];
            cost += step.length() * (1.0 + 0.15 * step.length())
                + if step.y == 0.0 { 0.0 } else { SLANT };
            if link.leads_deeper && step.x <= 0.0 {
                cost += if step.x < 0.0 { BACKWARDS } else { BACKWARDS / 3.0 };
            }
        }
        for link in own_links() {
            if cost > bound {
                return cost;
            }
            let ends = segment(link);
            cost += CROSSING
                * self.links.iter().filter(|other| crosses(ends, segment(other))).count() as f64;
            cost += THROUGH_STATE
                * self.cells.iter().filter(|&&cell| blocks(cell, ends)).count() as f64;
        }
        cost + THROUGH_STATE
            * self.links.iter().filter(|link| blocks(here, segment(link))).count() as f64
    }
}

/// Whether a cell lies between the ends of a segment, and within 0.3 of it.
#[inline]
fn blocks(cell: Point, [a, b]: [Point; 2]) -> bool {
    let (along, offset) = (b - a, cell - a);
    let (length, reach, aside) = (along.dot(along), along.dot(offset), along.cross(offset));
    (reach > 0.0) & (reach < length) & (aside * aside < 0.09 * length)
}
