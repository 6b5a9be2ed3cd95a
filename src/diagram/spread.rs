//! Makes room in a layout that was saved for smaller states and labels than ours.

use super::Point;
use super::labels::{Names, RADIUS, Texts, half_size, half_width};
use super::words::Contracted;
use crate::automaton::{Arrow, Figure};
use crate::{Automaton, limits};

/// Two states that need more than this lie on top of each other, and are no part of the layout.
const MOST_SCALE: f64 = 6.0;
/// Rounding to whole pixels takes up to one of them from a gap, which must not count as unclear.
const LEAST_SCALE: f64 = 1.03;
/// In pixels, between the rims of two states that no arrow joins.
const GAP_BETWEEN_STATES: f64 = 10.0;
/// Enough for an arrowhead and a bit of line.
const SHORTEST_ARROW: f64 = 34.0;
/// On each side of a label, so that it does not touch its states.
const LABEL_MARGIN: f64 = 6.0;

/// The factor by which a layout must grow for two of its states to stand clear.
fn needed_scale(states: [usize; 2], offset: Point, arrows: &[Arrow], texts: &Texts) -> f64 {
    let mut gap = Point { x: GAP_BETWEEN_STATES, y: GAP_BETWEEN_STATES };
    for (arrow, label) in arrows.iter().zip(&texts.arrows) {
        let ends = [arrow.from.index(), arrow.to.index()];
        if ends == states || ends == [states[1], states[0]] {
            let width = 2.0 * (half_size(label).x + LABEL_MARGIN);
            gap = Point { x: gap.x.max(width).max(SHORTEST_ARROW), y: SHORTEST_ARROW };
        }
    }
    let width = states.iter().map(|&state| half_width(&texts.states[state])).sum::<f64>();
    // The other state has to lie outside the ellipse with these radii.
    let radii = Point { x: width + gap.x, y: 2.0 * RADIUS + gap.y };
    1.0 / offset.length_in(radii)
}

/// The points, scaled until they are clear. One that would need more than `most_scale` is dropped.
fn spread(
    points: &[Option<Point>],
    arrows: &[Arrow],
    texts: &Texts,
    most_scale: f64,
) -> Vec<Option<Point>> {
    let mut kept = points.to_vec();
    let mut scale: f64 = 1.0;
    for (state, point) in points.iter().enumerate() {
        let Some(point) = *point else { continue };
        let against =
            |other: usize| Some(needed_scale([state, other], point - kept[other]?, arrows, texts));
        let needed = (0..state).filter_map(against).fold(1.0, f64::max);
        if needed <= most_scale {
            scale = scale.max(needed);
        } else {
            kept[state] = None;
        }
    }
    if scale < LEAST_SCALE {
        return kept;
    }
    kept.into_iter().map(|point| point.map(|point| (point * scale).rounded())).collect()
}

/// The layout, with room for any texts that are longer than those that it was made for.
pub(super) fn with_room(
    points: Vec<Point>,
    figure: Figure,
    arrows: &[Arrow],
    texts: &Texts,
    length: Names,
) -> Vec<Point> {
    if length == Names::Short || *texts == Texts::of(figure, arrows, Names::Short) {
        return points;
    }
    let given: Vec<Option<Point>> = points.iter().copied().map(Some).collect();
    // States on one spot cannot be parted, and stay where they are.
    let spread = spread(&given, arrows, texts, f64::MAX);
    spread.into_iter().zip(points).map(|(moved, point)| moved.unwrap_or(point)).collect()
}

impl Automaton {
    /// The same automaton with its saved layout scaled up until no two states touch, and each
    /// label has room between its states. A layout that is clear stays as it is.
    pub fn with_clear_layout(&self) -> Automaton {
        let contracted = Contracted::of(self);
        let drawn = contracted.as_ref().map_or(self, |contracted| &contracted.graph);
        if limits::DRAWN_STATES.check(drawn.names.len()).is_err() {
            return self.clone();
        }
        let figure = Figure::from(drawn);
        let arrows = figure.arrows();
        if limits::DRAWN_ARROWS.check(arrows.len()).is_err() {
            return self.clone();
        }
        let texts = Texts::of(figure, &arrows, Names::Short);
        let points = spread(&drawn.positions, &arrows, &texts, MOST_SCALE);
        let Some(Contracted { origins, .. }) = contracted else {
            return self.with_positions(points);
        };
        let mut positions = vec![None; self.names.len()];
        for (origin, point) in origins.into_iter().zip(points) {
            positions[origin] = point;
        }
        self.with_positions(positions)
    }
}
