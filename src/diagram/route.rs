//! Chooses each arrow's curve and each label's place from a few candidates, by what they would hit.

use super::geometry::{Curve, Rectangle};
use super::labels::RADIUS;
use crate::Point;

/// Degrees to the left at which an arrow may leave the straight line.
const BENDS: [f64; 11] = [0.0, 18.0, -18.0, 32.0, -32.0, 46.0, -46.0, 62.0, -62.0, 80.0, -80.0];
/// Directions for loops and start arrows, best first.
const LOOP_ANGLES: [f64; 8] = [-90.0, 90.0, 0.0, 180.0, -45.0, -135.0, 45.0, 135.0];
const START_ANGLES: [f64; 8] = [180.0, -90.0, 90.0, -135.0, 135.0, 0.0, -45.0, 45.0];
/// How far along an arrow its label may sit, best first.
const LABEL_SHARES: [f64; 9] = [0.5, 0.42, 0.58, 0.33, 0.67, 0.24, 0.76, 0.15, 0.85];
/// TikZ's distance of a bend's control points, so that its export has the same curves.
const CONTROL_SHARE: f64 = 0.3915;

/// The outline of a state.
#[derive(Clone, Copy)]
pub(super) struct Oval {
    pub center: Point,
    pub half_width: f64,
}

impl Oval {
    fn rim(&self, direction: Point) -> Point {
        let scaled = Point { x: direction.x / self.half_width, y: direction.y / RADIUS };
        self.center + direction * (1.0 / scaled.length())
    }

    pub fn bounds(&self) -> Rectangle {
        Rectangle::centered(self.center, Point { x: self.half_width, y: RADIUS })
    }

    fn is_grazed_by(&self, curve: &Curve) -> bool {
        const CLEARANCE: f64 = 11.0;
        if self.half_width > RADIUS {
            curve.meets(&self.bounds().grown(CLEARANCE / 2.0))
        } else {
            curve.passes_within(RADIUS + CLEARANCE, self.center)
        }
    }

    fn meets(&self, label: &Rectangle) -> bool {
        let nearest = Point {
            x: self.center.x.clamp(label.min.x, label.max.x),
            y: self.center.y.clamp(label.min.y, label.max.y),
        };
        let gap = nearest - self.center;
        Point { x: gap.x / self.half_width, y: gap.y / RADIUS }.length() < 1.05
    }
}

/// What has been drawn so far.
pub(super) struct Scene {
    pub ovals: Vec<Oval>,
    /// One slot per arrow, and then the start arrows.
    pub curves: Vec<Option<Curve>>,
    pub labels: Vec<Option<Rectangle>>,
}

/// The candidate of least cost. Costs only add up, so `cost` may stop once it passes its bound.
fn cheapest<T: Copy>(
    candidates: impl Iterator<Item = T>,
    mut cost: impl FnMut(usize, &T, f64) -> f64,
) -> T {
    let mut best: Option<(f64, T)> = None;
    for (rank, candidate) in candidates.enumerate() {
        let bound = best.map_or(f64::INFINITY, |(cost, _)| cost);
        let cost = cost(rank, &candidate, bound);
        if best.is_none() || cost < bound {
            best = Some((cost, candidate));
        }
    }
    best.expect("every choice has candidates").1
}

/// The box of a label that stands just beside `anchor`, towards `outward`.
fn beside(anchor: Point, outward: Point, half: Point) -> Rectangle {
    let reach = outward.x.abs() * half.x + outward.y.abs() * half.y + 3.0;
    Rectangle::centered(anchor + outward * reach, half)
}

impl Scene {
    fn curve_cost(&self, curve: &Curve, ends: [usize; 2], mut cost: f64, bound: f64) -> f64 {
        let grazed = self
            .ovals
            .iter()
            .enumerate()
            .filter(|(state, oval)| !ends.contains(state) && oval.is_grazed_by(curve));
        cost += 30.0 * grazed.count() as f64;
        let near = curve.bounds.grown(10.0);
        for other in self.curves.iter().flatten().filter(|other| other.bounds.meets(&near)) {
            if cost >= bound {
                break;
            }
            let tips = |curve: &Curve| [curve.controls[0], curve.controls[3]];
            let crowded_tips = tips(curve)
                .iter()
                .flat_map(|&mine| tips(other).map(|theirs| mine - theirs))
                .filter(|gap| gap.dot(*gap) < 81.0)
                .count();
            let alongside = [1, 3, 5]
                .iter()
                .filter(|&&index| other.passes_within(9.0, curve.points[index]))
                .count();
            cost += 1.5 * crowded_tips as f64
                + 2.0 * (alongside * alongside) as f64
                + if curve.crosses(other) { 3.0 } else { 0.0 };
        }
        cost + 8.0 * self.labels.iter().flatten().filter(|label| curve.meets(label)).count() as f64
    }

    fn label_cost(&self, label: &Rectangle, slot: usize) -> f64 {
        let (padded, halo) = (label.grown(3.0), label.grown(7.0));
        let mut cost = 30.0 * self.ovals.iter().filter(|oval| oval.meets(label)).count() as f64;
        cost +=
            20.0 * self.labels.iter().flatten().filter(|other| other.meets(&padded)).count() as f64;
        for (index, curve) in self.curves.iter().enumerate() {
            cost += match curve {
                Some(curve) if curve.meets(label) => 10.0,
                // A label near another arrow could be taken for that arrow's.
                Some(curve) if index != slot && curve.meets(&halo) => 1.5,
                _ => 0.0,
            };
        }
        cost
    }

    /// Draws an arrow between two states, and returns its bend. An arrow with an opposite must bend.
    pub fn route_arc(&mut self, slot: usize, ends: [usize; 2], has_opposite: bool) -> f64 {
        self.curves[slot] = None;
        let [from, to] = ends.map(|state| self.ovals[state]);
        let straight = (to.center - from.center).direction();
        let arc = |bend: f64| {
            let (leaving, entering) = (
                straight.turned(Point::heading(-bend)),
                straight.turned(Point::heading(180.0 + bend)),
            );
            let (start, end) = (from.rim(leaving), to.rim(entering));
            let reach = CONTROL_SHARE * (end - start).length();
            (bend, Curve::new([start, start + leaving * reach, end + entering * reach, end]))
        };
        let candidates = BENDS.into_iter().skip(usize::from(has_opposite)).map(arc);
        let (bend, curve) = cheapest(candidates, |_, (bend, curve), bound| {
            let against_opposite = if has_opposite && *bend < 0.0 { 2.0 } else { 0.0 };
            let cost = bend.abs() / 22.0 + against_opposite;
            if cost >= bound { cost } else { self.curve_cost(curve, ends, cost, bound) }
        });
        self.curves[slot] = Some(curve);
        bend
    }

    /// Draws a loop with its label, and returns its direction.
    pub fn route_loop(&mut self, slot: usize, state: usize, half_label: Point) -> f64 {
        let oval = self.ovals[state];
        let draw = |angle: f64| {
            let outward = Point::heading(angle);
            let (base, across) = (oval.rim(outward), Point { x: -outward.y, y: outward.x });
            let foot =
                |side: f64| oval.rim((base + across * (10.0 * side) - oval.center).direction());
            let shoulder = |side: f64| base + outward * 40.0 + across * (29.0 * side);
            let curve = Curve::new([foot(-1.0), shoulder(-1.0), shoulder(1.0), foot(1.0)]);
            (angle, curve, beside(curve.at(0.5), outward, half_label))
        };
        let (angle, curve, label) =
            cheapest(LOOP_ANGLES.into_iter().map(draw), |rank, (_, curve, label), bound| {
                let hemmed_in = self
                    .curves
                    .iter()
                    .flatten()
                    .filter(|other| other.meets(&curve.bounds.grown(6.0)))
                    .count();
                let open_air = label.grown(28.0);
                let facing = self
                    .ovals
                    .iter()
                    .enumerate()
                    .filter(|&(other, oval)| other != state && oval.bounds().meets(&open_air))
                    .count();
                self.curve_cost(
                    curve,
                    [state; 2],
                    0.3 * rank as f64 + (hemmed_in + facing) as f64,
                    bound,
                ) + self.label_cost(label, slot)
            });
        (self.curves[slot], self.labels[slot]) = (Some(curve), Some(label));
        angle
    }

    /// Draws the arrow that marks a start state, and returns the direction that it comes from.
    pub fn route_start(&mut self, state: usize) -> (f64, Curve) {
        let draw = |angle: f64| {
            let outward = Point::heading(angle);
            (
                angle,
                Curve::new(
                    [33.0, 22.0, 11.0, 0.0]
                        .map(|distance| self.ovals[state].rim(outward) + outward * distance),
                ),
            )
        };
        let chosen = cheapest(START_ANGLES.into_iter().map(draw), |rank, (_, curve), bound| {
            self.curve_cost(curve, [state; 2], 0.5 * rank as f64, bound)
        });
        self.curves.push(Some(chosen.1));
        chosen
    }

    /// Places an arc's label, and returns how far along it is and whether it is on the left.
    pub fn place_label(&mut self, slot: usize, curve: Curve, half: Point) -> (f64, bool) {
        self.labels[slot] = None;
        let left_of = |share: f64| curve.direction_at(share).turned(Point { x: 0.0, y: -1.0 });
        // The outside of a bend, or else the upper side, is where a reader looks.
        let bulge = curve.at(0.5) - (curve.controls[0] + curve.controls[3]) * 0.5;
        let left_is_better = if bulge.length() > 1.0 {
            bulge.dot(left_of(0.5)) > 0.0
        } else {
            left_of(0.5).y <= 0.0
        };
        let spots = LABEL_SHARES
            .into_iter()
            .flat_map(|share| [left_is_better, !left_is_better].map(|left| (share, left)));
        let candidates = spots.map(|(share, left)| {
            (
                share,
                left,
                beside(curve.at(share), left_of(share) * if left { 1.0 } else { -1.0 }, half),
            )
        });
        let (share, left, label) = cheapest(candidates, |_, &(share, left, label), bound| {
            let cost = 3.0 * (share - 0.5).abs() + if left == left_is_better { 0.0 } else { 0.6 };
            if cost >= bound { cost } else { cost + self.label_cost(&label, slot) }
        });
        self.labels[slot] = Some(label);
        (share, left)
    }
}
