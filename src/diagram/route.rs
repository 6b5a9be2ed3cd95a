//! Chooses each arrow's curve and each label's place from a few candidates, by what they would hit.

use super::geometry::{Curve, Rectangle};
use super::labels::RADIUS;
use super::{Route, StartArrow};
use crate::Point;
use crate::automaton::Groups;

/// Degrees to the left at which an arrow may leave the straight line.
const BENDS: [f64; 11] = [0.0, 18.0, -18.0, 32.0, -32.0, 46.0, -46.0, 62.0, -62.0, 80.0, -80.0];
/// Directions for loops and start arrows, best first.
const LOOP_ANGLES: [f64; 8] = [-90.0, 90.0, 0.0, 180.0, -45.0, -135.0, 45.0, 135.0];
const START_ANGLES: [f64; 8] = [180.0, -90.0, 90.0, -135.0, 135.0, 0.0, -45.0, 45.0];
/// How far along an arrow its label may sit, best first.
const LABEL_SHARES: [f64; 9] = [0.5, 0.42, 0.58, 0.33, 0.67, 0.24, 0.76, 0.15, 0.85];
/// TikZ's distance of a bend's control points, so that its export has the same curves.
const CONTROL_SHARE: f64 = 0.3915;
/// Arcs are routed in order of length by a counting sort, which takes all longer ones as equal.
const LONGEST_TOLD_APART: usize = 1_000;

/// The control points of a start arrow, as pixels from the rim. Even steps make a straight line.
const START_CONTROLS: [f64; 4] = [33.0, 22.0, 11.0, 0.0];
/// A loop's ends lie about this many pixels to each side of its axis.
const LOOP_FOOT: f64 = 10.0;
/// Its other two control points lie so far out from the rim, and so far to each side.
const LOOP_REACH: f64 = 40.0;
const LOOP_SPREAD: f64 = 29.0;
/// A curve whose middle is at most this many pixels off its chord has no outside.
const STRAIGHT_BULGE: f64 = 1.0;

/// What each fault adds to a candidate's cost. Only the ratios matter: hiding a state or a text is
/// worst, then what could be misread, and looks only decide among the rest.
mod penalty {
    pub const CURVE_ON_STATE: f64 = 30.0;
    pub const LABEL_ON_STATE: f64 = 30.0;
    pub const LABEL_ON_LABEL: f64 = 20.0;
    pub const LABEL_ON_CURVE: f64 = 10.0;
    pub const CURVE_ON_LABEL: f64 = 8.0;
    pub const CROSSING: f64 = 3.0;
    /// Times the square of the number of probes at which two curves run side by side.
    pub const ALONGSIDE: f64 = 2.0;
    /// Two opposite arrows keep apart if each bends to its left.
    pub const BEND_TOWARDS_OPPOSITE: f64 = 2.0;
    pub const CROWDED_TIP: f64 = 1.5;
    /// A label near another arrow could be taken for that arrow's.
    pub const LABEL_NEAR_CURVE: f64 = 1.5;
    /// Times the label's distance from the middle, as a share of the arrow.
    pub const LABEL_OFF_MIDDLE: f64 = 3.0;
    pub const LABEL_ON_WORSE_SIDE: f64 = 0.6;
    /// For each place further down its list of directions.
    pub const START_RANK: f64 = 0.5;
    pub const LOOP_RANK: f64 = 0.3;
    /// A bend of this many degrees costs 1, and so does each curve or state that crowds a loop.
    pub const DEGREES_PER_UNIT: f64 = 22.0;
}

/// How near, in pixels, counts as too near. More looks airier, but leaves fewer good candidates.
mod clearance {
    pub const CURVE_TO_STATE: f64 = 11.0;
    /// Between two curves, and between their tips.
    pub const CURVE_TO_CURVE: f64 = 9.0;
    /// Curves whose boxes are further apart than this cannot be too near, and are not compared.
    pub const BOX_TO_BOX: f64 = CURVE_TO_CURVE + 1.0;
    pub const LOOP_TO_CURVE: f64 = 6.0;
    pub const LOOP_LABEL_TO_STATE: f64 = 28.0;
    pub const LABEL_TO_OWN_CURVE: f64 = 3.0;
    pub const LABEL_TO_OTHER_CURVE: f64 = 7.0;
    pub const LABEL_TO_LABEL: f64 = 3.0;
    /// This one is in radii of the state, from its centre.
    pub const LABEL_TO_STATE: f64 = 1.05;
}

/// The points of a curve's polyline at which it is tested for running beside another. The tips
/// have a test of their own.
const PROBES: [usize; 3] = [1, 3, 5];

/// The outline of a state.
#[derive(Clone, Copy)]
pub(super) struct Oval {
    pub center: Point,
    pub half_width: f64,
}

impl Oval {
    fn radii(&self) -> Point {
        Point { x: self.half_width, y: RADIUS }
    }

    /// The point of the outline that lies in this direction from the centre.
    fn rim(&self, direction: Point) -> Point {
        self.center + direction * (1.0 / direction.length_in(self.radii()))
    }

    fn bounds(&self) -> Rectangle {
        Rectangle::centered(self.center, self.radii())
    }

    fn is_grazed_by(&self, curve: &Curve) -> bool {
        if self.half_width > RADIUS {
            // An ellipse is tested as its box, whose corners already stand out.
            curve.meets(&self.bounds().grown(clearance::CURVE_TO_STATE / 2.0))
        } else {
            curve.passes_within(RADIUS + clearance::CURVE_TO_STATE, self.center)
        }
    }

    fn meets(&self, label: &Rectangle) -> bool {
        let nearest = Point {
            x: self.center.x.clamp(label.min.x, label.max.x),
            y: self.center.y.clamp(label.min.y, label.max.y),
        };
        (nearest - self.center).length_in(self.radii()) < clearance::LABEL_TO_STATE
    }
}

/// What has been drawn so far.
pub(super) struct Scene {
    pub ovals: Vec<Oval>,
    /// One slot per arrow, and then the start arrows.
    pub curves: Vec<Option<Curve>>,
    /// One slot per arrow.
    pub labels: Vec<Option<Rectangle>>,
}

/// A candidate for a loop.
#[derive(Clone, Copy)]
struct Loop {
    angle: f64,
    curve: Curve,
    label: Rectangle,
}

/// A candidate for the place of an arc's label.
#[derive(Clone, Copy)]
struct LabelPlace {
    /// How far along the arc it is, from 0 to 1.
    share: f64,
    on_left: bool,
    label: Rectangle,
}

/// The first candidate of least cost. `cost` gets a candidate's rank, the candidate, and the least
/// cost so far. Costs only add up, so it may stop once it reaches that bound.
///
/// # Panics
/// If there is no candidate.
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
    let reach = outward.x.abs() * half.x + outward.y.abs() * half.y + clearance::LABEL_TO_OWN_CURVE;
    Rectangle::centered(anchor + outward * reach, half)
}

/// The cost of two curves that crowd or cross each other.
fn conflict_cost(curve: &Curve, other: &Curve) -> f64 {
    const NEAR: f64 = clearance::CURVE_TO_CURVE;
    let tips = |curve: &Curve| [curve.controls[0], curve.controls[3]];
    let mut crowded_tips = 0;
    for mine in tips(curve) {
        for theirs in tips(other) {
            let gap = mine - theirs;
            if gap.dot(gap) < NEAR * NEAR {
                crowded_tips += 1;
            }
        }
    }
    let alongside =
        PROBES.iter().filter(|&&probe| other.passes_within(NEAR, curve.points[probe])).count();
    let crossing = if curve.crosses(other) { penalty::CROSSING } else { 0.0 };
    penalty::CROWDED_TIP * f64::from(crowded_tips)
        + penalty::ALONGSIDE * (alongside * alongside) as f64
        + crossing
}

impl Scene {
    /// The states, with an empty slot for each arrow.
    pub fn new(ovals: Vec<Oval>, arrows: usize) -> Scene {
        Scene { ovals, curves: vec![None; arrows], labels: vec![None; arrows] }
    }

    /// The box around everything.
    pub fn bounds(&self) -> Rectangle {
        let states = self.ovals.iter().map(Oval::bounds);
        let curves = self.curves.iter().flatten().map(|curve| curve.bounds);
        let labels = self.labels.iter().flatten().copied();
        let boxes = states.chain(curves).chain(labels);
        Rectangle::around(boxes.flat_map(|bounds| [bounds.min, bounds.max]))
    }

    /// Draws the arrows between different states, and returns the bend for each slot. `ends` has
    /// each slot's source and target, and is sorted.
    pub fn route_arcs(&mut self, ends: &[[usize; 2]]) -> Vec<f64> {
        let length_key = |[from, to]: [usize; 2]| {
            let length = (self.ovals[from].center - self.ovals[to].center).length();
            length.min(LONGEST_TOLD_APART as f64) as u32
        };
        let arcs = (0..ends.len()).filter(|&slot| ends[slot][0] != ends[slot][1]);
        let by_length =
            Groups::new(LONGEST_TOLD_APART + 1, arcs.map(|slot| (length_key(ends[slot]), slot)));
        let mut bends = vec![0.0; ends.len()];
        // Short arrows go first, as long ones have more room to give way. In the second pass each
        // can see all the others.
        for _pass in 0..2 {
            for &slot in by_length.all() {
                let [from, to] = ends[slot];
                let has_opposite = ends.binary_search(&[to, from]).is_ok();
                bends[slot] = self.route_arc(slot, ends[slot], has_opposite);
            }
        }
        bends
    }

    /// Draws the loops and places all labels, once the arcs are drawn with these `bends`.
    pub fn place_loops_and_labels(
        &mut self,
        ends: &[[usize; 2]],
        bends: &[f64],
        half_labels: &[Point],
    ) -> Vec<Route> {
        let mut routes = vec![Route::Loop { angle: 0.0 }; ends.len()];
        let (loops, arcs): (Vec<usize>, Vec<usize>) =
            (0..ends.len()).partition(|&slot| ends[slot][0] == ends[slot][1]);
        for slot in loops {
            let angle = self.route_loop(slot, ends[slot][0], half_labels[slot]);
            routes[slot] = Route::Loop { angle };
        }
        // In the second pass each label can see all the others.
        for _pass in 0..2 {
            for &slot in &arcs {
                let Some(curve) = self.curves[slot] else { continue };
                let place = self.place_label(slot, curve, half_labels[slot]);
                routes[slot] = Route::Arc {
                    bend: bends[slot],
                    label_at: place.share,
                    label_on_left: place.on_left,
                };
            }
        }
        routes
    }

    /// Adds to `cost` what a curve between `ends` would hit. It may stop once it reaches `bound`.
    fn curve_cost(&self, curve: &Curve, ends: [usize; 2], mut cost: f64, bound: f64) -> f64 {
        let grazed = self
            .ovals
            .iter()
            .enumerate()
            .filter(|(state, oval)| !ends.contains(state) && oval.is_grazed_by(curve));
        cost += penalty::CURVE_ON_STATE * grazed.count() as f64;
        let near = curve.bounds.grown(clearance::BOX_TO_BOX);
        for other in self.curves.iter().flatten().filter(|other| other.bounds.meets(&near)) {
            if cost >= bound {
                break;
            }
            cost += conflict_cost(curve, other);
        }
        let labels_hit = self.labels.iter().flatten().filter(|label| curve.meets(label)).count();
        cost + penalty::CURVE_ON_LABEL * labels_hit as f64
    }

    /// The cost of what the label of the arrow in `slot` would hit.
    fn label_cost(&self, label: &Rectangle, slot: usize) -> f64 {
        let padded = label.grown(clearance::LABEL_TO_LABEL);
        let halo = label.grown(clearance::LABEL_TO_OTHER_CURVE);
        let states_hit = self.ovals.iter().filter(|oval| oval.meets(label)).count();
        let labels_hit = self.labels.iter().flatten().filter(|other| other.meets(&padded)).count();
        let mut cost = penalty::LABEL_ON_STATE * states_hit as f64
            + penalty::LABEL_ON_LABEL * labels_hit as f64;
        for (index, curve) in self.curves.iter().enumerate() {
            cost += match curve {
                Some(curve) if curve.meets(label) => penalty::LABEL_ON_CURVE,
                Some(curve) if index != slot && curve.meets(&halo) => penalty::LABEL_NEAR_CURVE,
                _ => 0.0,
            };
        }
        cost
    }

    /// Draws an arrow between two states, and returns its bend.
    fn route_arc(&mut self, slot: usize, ends: [usize; 2], has_opposite: bool) -> f64 {
        self.curves[slot] = None;
        let [from, to] = ends.map(|state| self.ovals[state]);
        let straight = (to.center - from.center).direction();
        let draw = |&bend: &f64| {
            let leaving = straight.turned(Point::heading(-bend));
            let entering = straight.turned(Point::heading(180.0 + bend));
            let start = from.rim(leaving);
            let end = to.rim(entering);
            let reach = CONTROL_SHARE * (end - start).length();
            (bend, Curve::new([start, start + leaving * reach, end + entering * reach, end]))
        };
        // A straight arrow would lie on its opposite.
        let bends = if has_opposite { &BENDS[1..] } else { &BENDS[..] };
        let (bend, curve) = cheapest(bends.iter().map(draw), |_, (bend, curve), bound| {
            let mut cost = bend.abs() / penalty::DEGREES_PER_UNIT;
            if has_opposite && *bend < 0.0 {
                cost += penalty::BEND_TOWARDS_OPPOSITE;
            }
            if cost >= bound { cost } else { self.curve_cost(curve, ends, cost, bound) }
        });
        self.curves[slot] = Some(curve);
        bend
    }

    /// Draws a loop with its label, and returns its direction.
    fn route_loop(&mut self, slot: usize, state: usize, half_label: Point) -> f64 {
        let oval = self.ovals[state];
        let draw = |angle: f64| {
            let outward = Point::heading(angle);
            let across = Point { x: -outward.y, y: outward.x };
            let base = oval.rim(outward);
            let foot = |side: f64| {
                oval.rim((base + across * (LOOP_FOOT * side) - oval.center).direction())
            };
            let shoulder = |side: f64| base + outward * LOOP_REACH + across * (LOOP_SPREAD * side);
            let curve = Curve::new([foot(-1.0), shoulder(-1.0), shoulder(1.0), foot(1.0)]);
            Loop { angle, curve, label: beside(curve.at(0.5), outward, half_label) }
        };
        let best = cheapest(LOOP_ANGLES.into_iter().map(draw), |rank, candidate, bound| {
            let cost = penalty::LOOP_RANK * rank as f64 + self.crowding(candidate, state) as f64;
            self.curve_cost(&candidate.curve, [state; 2], cost, bound)
                + self.label_cost(&candidate.label, slot)
        });
        self.curves[slot] = Some(best.curve);
        self.labels[slot] = Some(best.label);
        best.angle
    }

    /// The number of curves near a loop of this state, and of other states near its label.
    fn crowding(&self, candidate: &Loop, state: usize) -> usize {
        let near_loop = candidate.curve.bounds.grown(clearance::LOOP_TO_CURVE);
        let curves = self.curves.iter().flatten().filter(|other| other.meets(&near_loop));
        let near_label = candidate.label.grown(clearance::LOOP_LABEL_TO_STATE);
        let states = self
            .ovals
            .iter()
            .enumerate()
            .filter(|&(other, oval)| other != state && oval.bounds().meets(&near_label));
        curves.count() + states.count()
    }

    /// Draws the arrow that marks a start state.
    pub fn route_start(&mut self, state: usize) -> StartArrow {
        let draw = |angle: f64| {
            let outward = Point::heading(angle);
            let tip = self.ovals[state].rim(outward);
            (angle, Curve::new(START_CONTROLS.map(|distance| tip + outward * distance)))
        };
        let candidates = START_ANGLES.into_iter().map(draw);
        let (angle, curve) = cheapest(candidates, |rank, (_, curve), bound| {
            self.curve_cost(curve, [state; 2], penalty::START_RANK * rank as f64, bound)
        });
        self.curves.push(Some(curve));
        StartArrow { angle, curve: curve.controls }
    }

    /// Places the label of an arc.
    fn place_label(&mut self, slot: usize, curve: Curve, half_label: Point) -> LabelPlace {
        self.labels[slot] = None;
        let left_of = |share: f64| curve.direction_at(share).turned(Point { x: 0.0, y: -1.0 });
        // The outside of a bend, or else the upper side, is where a reader looks.
        let bulge = curve.at(0.5) - (curve.controls[0] + curve.controls[3]) * 0.5;
        let left_is_better = if bulge.length() > STRAIGHT_BULGE {
            bulge.dot(left_of(0.5)) > 0.0
        } else {
            left_of(0.5).y <= 0.0
        };
        let spots = LABEL_SHARES
            .into_iter()
            .flat_map(|share| [(share, left_is_better), (share, !left_is_better)]);
        let candidates = spots.map(|(share, on_left)| {
            let side = if on_left { 1.0 } else { -1.0 };
            let label = beside(curve.at(share), left_of(share) * side, half_label);
            LabelPlace { share, on_left, label }
        });
        let best = cheapest(candidates, |_, place, bound| {
            let mut cost = penalty::LABEL_OFF_MIDDLE * (place.share - 0.5).abs();
            if place.on_left != left_is_better {
                cost += penalty::LABEL_ON_WORSE_SIDE;
            }
            if cost >= bound { cost } else { cost + self.label_cost(&place.label, slot) }
        });
        self.labels[slot] = Some(best.label);
        best
    }
}
