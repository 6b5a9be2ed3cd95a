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

use crate::automaton::Figure;
use crate::syntax::tokens::written_label;
use crate::{Automaton, Result, State, Symbol, Transducer, limits};
pub(crate) use labels::Names;
use labels::{RADIUS, Texts, half_size, half_width, short_names};
use route::{Oval, Scene};
use serde::Serialize;

/// Room around a diagram for what its geometry leaves out, such as strokes and arrowheads.
const PADDING: f64 = 8.0;

/// Everything needed to draw an automaton.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StartArrow {
    /// The direction that it comes from, in degrees clockwise from the right.
    pub angle: f64,
    /// A cubic Bézier curve that ends on the state's rim.
    pub curve: [Point; 4],
}

/// All moves from one state to another.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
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

impl Diagram {
    pub(crate) fn of(figure: Figure, length: Names) -> Result<Diagram> {
        let graph = figure.graph;
        limits::DRAWN_STATES.check(graph.names.len())?;
        let arrows = figure.arrows();
        limits::DRAWN_ARROWS.check(arrows.len())?;
        let texts = Texts::of(figure, &arrows, length);
        let centers = layout(figure);
        #[cfg(feature = "full")]
        let centers = spread::with_room(centers, figure, &arrows, &texts, length);
        let Texts { states: names, arrows: texts } = texts;
        let ovals = centers
            .into_iter()
            .zip(&names)
            .map(|(center, name)| Oval { center, half_width: half_width(name) });
        let mut scene = Scene::new(ovals.collect(), arrows.len());

        let ends: Vec<[usize; 2]> =
            arrows.iter().map(|arrow| [arrow.from.index(), arrow.to.index()]).collect();
        let half_labels: Vec<Point> = texts.iter().map(|text| half_size(text)).collect();
        let bends = scene.route_arcs(&ends);
        let mut starts = vec![None; names.len()];
        for &state in &graph.nfa.start {
            starts[state] = Some(scene.route_start(state.index()));
        }
        let routes = scene.place_loops_and_labels(&ends, &bends, &half_labels);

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
        Ok(Diagram {
            states: names.into_iter().zip(starts).enumerate().map(state).collect(),
            arrows: texts.into_iter().enumerate().filter_map(arrow).collect(),
            bounds: scene.bounds().grown(PADDING),
        })
    }
}
