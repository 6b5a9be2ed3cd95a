//! State diagrams as geometry, which the page draws as SVG and the exports write as TikZ or JFLAP.

mod anneal;
mod geometry;
pub(crate) mod labels;
mod layout;
mod route;
#[cfg(feature = "full")]
mod spread;
mod words;

pub use crate::Point;
pub use geometry::Rectangle;
pub use labels::FONT_SIZE;
pub(crate) use layout::layout;

use crate::automaton::{Figure, Groups};
use crate::syntax::tokens::written_label;
use crate::{Automaton, Result, Transducer, limits};
use crate::{State, Symbol};
pub(crate) use labels::Names;
use labels::{RADIUS, Texts, half_size, half_width, short_names};
use route::{Oval, Scene};
use serde::Serialize;

/// Everything needed to draw an automaton.
#[derive(Clone, Debug, Serialize)]
pub struct Diagram {
    /// The states, in the automaton's order.
    pub states: Vec<DrawnState>,
    /// One arrow for each ordered pair of states with a move.
    pub arrows: Vec<DrawnArrow>,
    /// A box around all of it.
    pub bounds: Rectangle,
}

/// A circle, or an ellipse if the name is long.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DrawnState {
    /// The full name.
    pub name: String,
    /// The remark that it carries beside its name.
    pub label: Option<String>,
    /// The text inside, which may be cut short.
    pub text: String,
    /// The middle.
    pub center: Point,
    /// The horizontal radius.
    pub half_width: f64,
    /// The vertical radius.
    pub half_height: f64,
    /// Whether it has a second ring.
    pub accepting: bool,
    /// The arrow from nowhere, if this is a start state.
    pub start: Option<StartArrow>,
    /// Whether it lies inside a word label, and is only a point on that label's arrow.
    pub is_inner: bool,
}

/// The mark of a start state.
#[derive(Clone, Debug, Serialize)]
pub struct StartArrow {
    /// The direction that it comes from, in degrees clockwise from the right.
    pub angle: f64,
    /// A cubic Bézier curve that ends on the state's rim.
    pub curve: [Point; 4],
}

/// All moves from one state to another.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DrawnArrow {
    /// The state that it leaves.
    pub from: State,
    /// The state that it enters.
    pub to: State,
    /// The indices of its symbols, with [`EMPTY`](crate::EMPTY) for an empty move.
    pub symbols: Vec<Symbol>,
    /// The full label, as the text format writes it.
    pub label: String,
    /// The label as drawn, which may use ranges or be cut short.
    pub text: String,
    /// The room that the text takes.
    pub text_box: Rectangle,
    /// A cubic Bézier curve from rim to rim.
    pub curve: [Point; 4],
    /// The states inside the words of its label.
    pub inner_states: Vec<State>,
    /// How the curve was chosen.
    #[serde(skip)]
    pub route: Route,
}

/// The choices behind an arrow's curve, in degrees, as TikZ wants them.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    /// From a state to itself.
    Loop {
        /// The direction in which it stands out.
        angle: f64,
    },
    /// Between two states.
    Arc {
        /// How far it turns away from the straight line.
        bend: f64,
        /// The label's place along it, from 0 to 1.
        label_at: f64,
        /// The label's side.
        label_on_left: bool,
    },
}

impl Automaton {
    /// The diagram. States without a position are laid out automatically.
    pub fn diagram(&self) -> Result<Diagram> {
        self.diagram_with(Names::Short)
    }

    /// The diagram with no name or label cut short, and spread out as far as that takes.
    #[cfg(feature = "full")]
    pub fn unabridged_diagram(&self) -> Result<Diagram> {
        self.diagram_with(Names::Whole)
    }

    fn diagram_with(&self, names: Names) -> Result<Diagram> {
        if let Some(contracted) = words::Contracted::of(self) {
            return contracted.diagram(self, names);
        }
        Diagram::of(self.into(), names)
    }

    /// The states that a diagram draws, which are all but those inside word labels.
    pub fn drawn_size(&self) -> usize {
        if let Some(contracted) = words::Contracted::of(self) {
            return contracted.origins.len();
        }
        self.names.len()
    }

    /// The states' names in about `length` characters at most, and still different.
    pub fn short_names(&self, length: usize) -> Vec<String> {
        short_names(&self.names, length)
    }
}

impl Transducer {
    /// The diagram, with the outputs after slashes.
    pub fn diagram(&self) -> Result<Diagram> {
        Diagram::of(self.into(), Names::Short)
    }

    /// The same with no name or label cut short.
    #[cfg(feature = "full")]
    pub fn unabridged_diagram(&self) -> Result<Diagram> {
        Diagram::of(self.into(), Names::Whole)
    }
}

/// The layout, with room for any texts that are longer than those that it was made for.
#[cfg(feature = "full")]
fn with_room(
    points: Vec<Point>,
    figure: Figure,
    arrows: &[crate::automaton::Arrow],
    texts: &Texts,
    length: Names,
) -> Vec<Point> {
    if length == Names::Short || *texts == Texts::of(figure, arrows, Names::Short) {
        return points;
    }
    let given: Vec<Option<Point>> = points.iter().copied().map(Some).collect();
    // States on one spot cannot be parted, and stay where they are.
    let spread = spread::spread(&given, arrows, texts, f64::MAX);
    spread.into_iter().zip(points).map(|(moved, point)| moved.unwrap_or(point)).collect()
}

impl Diagram {
    pub(crate) fn of(figure: Figure, length: Names) -> Result<Diagram> {
        let graph = figure.graph;
        limits::DRAWN_STATES.check(graph.names.len())?;
        let arrows = figure.arrows();
        limits::DRAWN_ARROWS.check(arrows.len())?;
        let texts = Texts::of(figure, &arrows, length);
        let centers = layout(figure);
        #[cfg(feature = "full")]
        let centers = with_room(centers, figure, &arrows, &texts, length);
        let Texts { states: names, arrows: texts } = texts;
        let ovals = centers
            .into_iter()
            .zip(&names)
            .map(|(center, name)| Oval { center, half_width: half_width(name) });
        let mut scene = Scene {
            ovals: ovals.collect(),
            curves: vec![None; arrows.len()],
            labels: vec![None; arrows.len()],
        };

        let ends: Vec<[usize; 2]> =
            arrows.iter().map(|arrow| [arrow.from.index(), arrow.to.index()]).collect();
        let halves: Vec<Point> = texts.iter().map(|text| half_size(text)).collect();
        let bends = route_arcs(&mut scene, &ends);
        let mut starts = vec![None; names.len()];
        for &state in &graph.nfa.start {
            let (angle, curve) = scene.route_start(state.index());
            starts[state] = Some(StartArrow { angle, curve: curve.controls });
        }
        let routes = place_loops_and_labels(&mut scene, &ends, &bends, &halves);

        let state = |(state, (text, start)): (usize, (String, Option<StartArrow>))| {
            let Oval { center, half_width } = scene.ovals[state];
            DrawnState {
                name: graph.names[state].clone(),
                label: graph.state_label(State::new(state)).map(str::to_owned),
                text,
                center,
                half_width,
                half_height: RADIUS,
                accepting: graph.is_accepting(State::new(state)),
                start,
                is_inner: false,
            }
        };
        let arrow = |(slot, text): (usize, String)| {
            let moves = arrows[slot].moves.iter();
            Some(DrawnArrow {
                from: arrows[slot].from,
                to: arrows[slot].to,
                symbols: moves.map(|&index| graph.moves()[index].symbol).collect(),
                label: written_label(figure, &arrows[slot]),
                text,
                text_box: scene.labels[slot]?,
                curve: scene.curves[slot]?.controls,
                inner_states: Vec::new(),
                route: routes[slot],
            })
        };
        let boxes = scene
            .ovals
            .iter()
            .map(Oval::bounds)
            .chain(scene.curves.iter().flatten().map(|curve| curve.bounds));
        let corners = boxes
            .chain(scene.labels.iter().flatten().copied())
            .flat_map(|bounds| [bounds.min, bounds.max]);
        Ok(Diagram {
            states: names.into_iter().zip(starts).enumerate().map(state).collect(),
            arrows: texts.into_iter().enumerate().filter_map(arrow).collect(),
            bounds: Rectangle::around(corners).grown(8.0),
        })
    }
}

/// Routes short arrows first, as long ones have more room to give way, and then all again,
/// now that each can see the others.
fn route_arcs(scene: &mut Scene, ends: &[[usize; 2]]) -> Vec<f64> {
    const LONGEST_TOLD_APART: usize = 1_000;
    let length =
        |[from, to]: [usize; 2]| (scene.ovals[from].center - scene.ovals[to].center).length();
    let arcs = (0..ends.len()).filter(|&slot| ends[slot][0] != ends[slot][1]);
    let by_length = Groups::new(
        LONGEST_TOLD_APART + 1,
        arcs.map(|slot| (length(ends[slot]).min(LONGEST_TOLD_APART as f64) as u32, slot)),
    );
    let mut bends = vec![0.0; ends.len()];
    for &slot in by_length.all().iter().chain(by_length.all()) {
        let [from, to] = ends[slot];
        bends[slot] = scene.route_arc(slot, ends[slot], ends.binary_search(&[to, from]).is_ok());
    }
    bends
}

fn place_loops_and_labels(
    scene: &mut Scene,
    ends: &[[usize; 2]],
    bends: &[f64],
    halves: &[Point],
) -> Vec<Route> {
    let mut routes = vec![Route::Loop { angle: 0.0 }; ends.len()];
    let (loops, arcs): (Vec<usize>, Vec<usize>) =
        (0..ends.len()).partition(|&slot| ends[slot][0] == ends[slot][1]);
    for slot in loops {
        routes[slot] = Route::Loop { angle: scene.route_loop(slot, ends[slot][0], halves[slot]) };
    }
    for &slot in arcs.iter().chain(&arcs) {
        if let Some(curve) = scene.curves[slot] {
            let (label_at, label_on_left) = scene.place_label(slot, curve, halves[slot]);
            routes[slot] = Route::Arc { bend: bends[slot], label_at, label_on_left };
        }
    }
    routes
}
