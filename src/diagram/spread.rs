//! Makes room in a layout that was saved for smaller states and labels than ours.

use super::Point;
use super::labels::{Names, RADIUS, Texts, half_size, half_width};
use super::words::Contracted;
use crate::automaton::{Arrow, Figure};
use crate::{Automaton, limits};

/// Two states that need more than this lie on top of each other, and are no part of the layout.
const MOST_SCALE: f64 = 6.0;
const GAP_BETWEEN_STATES: f64 = 10.0;
/// Enough for an arrowhead and a bit of line.
const SHORTEST_ARROW: f64 = 34.0;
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
    1.0 / Point { x: offset.x / (width + gap.x), y: offset.y / (2.0 * RADIUS + gap.y) }.length()
}

/// The points, scaled until they are clear. One that would need more than `most_scale` is dropped.
pub(super) fn spread(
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
    // Rounding to whole pixels takes up to one of them from a gap, which must not count as unclear.
    if scale < 1.03 {
        return kept;
    }
    let scaled =
        |point: Point| Point { x: (point.x * scale).round(), y: (point.y * scale).round() };
    kept.into_iter().map(|point| point.map(scaled)).collect()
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
