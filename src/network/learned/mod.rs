//! The two networks of Won and Park (their equations 1 to 3), with tanh units and a learned
//! initial state.

mod cursor;
mod layer;

pub(crate) use layer::{Layer, WIDEST};

use super::squash::{scalars, scalars_mut, tanh};
use crate::automaton::{Node, Signature, Tree};
use crate::random::Random;
use crate::{Form, Symbol};
use wide::f32x4;

/// The hidden units of the output map. A Moore network of few classes has little to compute there,
/// and every weight slows Levenberg–Marquardt down.
const SMALL_HEAD: usize = 8;
const LARGEST_HEAD: usize = 16;
const MOST_CLASSES_FOR_SMALL_HEAD: usize = 4;

/// The standard deviations of a layer's random weights.
struct Deviations {
    /// This is divided by the root of the number of inputs.
    inputs: f32,
    symbols: f32,
}

/// In the order of [`WonParkRnn::layers`]. The state map starts out driven by the symbol more
/// than by the state, so that it is neither chaotic nor saturated.
const INITIAL_DEVIATIONS: [Deviations; 4] = [
    Deviations { inputs: 0.7, symbols: 2.0 },
    Deviations { inputs: 0.7, symbols: 0.0 },
    Deviations { inputs: 1.0, symbols: 1.0 },
    Deviations { inputs: 1.0, symbols: 0.0 },
];
const BIAS_DEVIATION: f32 = 0.1;

/// The sizes of a network, neither above [`WIDEST`]. Hidden units come in fours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub state: usize,
    pub hidden: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct WonParkRnn {
    pub signature: Signature,
    pub shape: Shape,
    /// From x[t−1] and u[t] to the hidden units, and from them to x[t].
    pub state_map: [Layer; 2],
    /// From x[t] (Moore), or x[t−1] and u[t] (Mealy), to hidden units, and from them to y[t].
    pub output_map: [Layer; 2],
    /// The sums of the initial state, and then the four layers.
    pub weights: Vec<f32x4>,
    /// The class that a Mealy network gives for the empty word, if any.
    pub first_output: Option<Symbol>,
}

/// Scratch room for one layer's values.
pub(crate) type Buffer = [f32x4; WIDEST / 4];
pub(crate) const BUFFER: Buffer = [f32x4::ZERO; WIDEST / 4];

impl WonParkRnn {
    /// A network whose weights are all 0.
    pub fn new(signature: Signature, shape: Shape) -> WonParkRnn {
        let Shape { state, hidden } = shape;
        let (symbols, classes) = (signature.inputs.len(), signature.outputs.len());
        let first = Layer { first: state.div_ceil(4), inputs: state, symbols, units: hidden };
        let second = Layer { first: first.end(), inputs: hidden, symbols: 0, units: state };
        let has_small_head =
            signature.form == Form::Moore && classes <= MOST_CLASSES_FOR_SMALL_HEAD;
        let head_units = if has_small_head { SMALL_HEAD } else { hidden.min(LARGEST_HEAD) };
        let head = Layer {
            first: second.end(),
            inputs: state,
            symbols: if signature.form == Form::Mealy { symbols } else { 0 },
            units: head_units,
        };
        // Two classes need one unit, whose sign tells them apart.
        let last = Layer {
            first: head.end(),
            inputs: head.units,
            symbols: 0,
            units: if classes <= 2 { 1 } else { classes },
        };
        let weights = vec![f32x4::ZERO; last.end()];
        WonParkRnn {
            signature,
            shape,
            state_map: [first, second],
            output_map: [head, last],
            weights,
            first_output: None,
        }
    }

    pub fn random(signature: Signature, shape: Shape, random: &mut Random) -> WonParkRnn {
        let mut rnn = WonParkRnn::new(signature, shape);
        let layers = rnn.layers();
        let flat = scalars_mut(&mut rnn.weights);
        flat[..shape.state].fill_with(|| random.normal());
        for (layer, deviations) in layers.into_iter().zip(INITIAL_DEVIATIONS) {
            let deviation = |column: usize| match column.cmp(&layer.inputs) {
                std::cmp::Ordering::Less => deviations.inputs / (layer.inputs as f32).sqrt(),
                std::cmp::Ordering::Equal => BIAS_DEVIATION,
                std::cmp::Ordering::Greater => deviations.symbols,
            };
            for unit in 0..layer.units {
                for column in 0..layer.columns() {
                    flat[layer.index(unit, column)] = deviation(column) * random.normal();
                }
            }
        }
        rnn
    }

    pub fn layers(&self) -> [Layer; 4] {
        [self.state_map[0], self.state_map[1], self.output_map[0], self.output_map[1]]
    }

    /// One weight of a layer. After the inputs, `column` counts the bias and the symbols.
    pub fn weight(&self, layer: &Layer, unit: usize, column: usize) -> f32 {
        scalars(&self.weights)[layer.index(unit, column)]
    }

    /// The vectors in a state.
    pub fn width(&self) -> usize {
        self.shape.state.div_ceil(4)
    }

    /// A state without its padding.
    pub fn state_units<'s>(&self, state: &'s [f32x4]) -> &'s [f32] {
        &scalars(state)[..self.shape.state]
    }

    pub fn initial_state(&self) -> Vec<f32x4> {
        self.weights[..self.width()].iter().map(|&sum| tanh(sum)).collect()
    }

    /// Sets `next` to x[t], and `hidden` to the layer before it.
    #[inline]
    pub fn step(&self, state: &[f32x4], symbol: Symbol, hidden: &mut [f32x4], next: &mut [f32x4]) {
        let hidden = &mut hidden[..self.state_map[0].blocks()];
        self.state_map[0].forward(&self.weights, state, symbol, hidden, tanh);
        self.state_map[1].forward(&self.weights, hidden, Symbol(0), next, tanh);
    }

    /// The output units' sums for a step from `before` to `after`, and the hidden layer behind
    /// them.
    #[inline]
    pub fn output<'b>(
        &self,
        [before, after]: [&[f32x4]; 2],
        symbol: Symbol,
        [hidden, sums]: &'b mut [Buffer; 2],
    ) -> &'b [f32] {
        let [head, last] = &self.output_map;
        let hidden = &mut hidden[..head.blocks()];
        let input = if self.signature.form == Form::Mealy { before } else { after };
        head.forward(&self.weights, input, symbol, hidden, tanh);
        last.forward(&self.weights, hidden, Symbol(0), &mut sums[..last.blocks()], |sum| sum);
        &scalars(sums)[..last.units]
    }

    /// Reads every word of a tree.
    pub fn read(&self, tree: &Tree, into: &mut Activations) {
        self.read_with(tree, into, |_, sums| {
            for sum in sums {
                *sum = tanh(*sum);
            }
        });
    }

    /// The same, with `settle` turning the state units' sums at each node into their values.
    #[inline(always)]
    pub fn read_with(
        &self,
        tree: &Tree,
        into: &mut Activations,
        mut settle: impl FnMut(usize, &mut [f32x4]),
    ) {
        let (width, hidden_width) = (self.width(), self.state_map[0].blocks());
        (into.width, into.hidden_width) = (width, hidden_width);
        into.states.resize(tree.nodes.len() * width, f32x4::ZERO);
        into.hidden.resize(tree.nodes.len() * hidden_width, f32x4::ZERO);
        into.states[..width].copy_from_slice(&self.weights[..width]);
        settle(0, &mut into.states[..width]);
        for (index, node) in tree.nodes.iter().enumerate().skip(1) {
            let (earlier, later) = into.states.split_at_mut(index * width);
            let parent = &earlier[node.parent as usize * width..][..width];
            let state = &mut later[..width];
            let hidden = &mut into.hidden[index * hidden_width..][..hidden_width];
            self.state_map[0].forward(&self.weights, parent, node.symbol, hidden, tanh);
            self.state_map[1].forward(&self.weights, hidden, Symbol(0), state, |sum| sum);
            settle(index, state);
        }
    }

    /// The output units' sums at a node of a tree that was read.
    #[inline]
    pub fn output_at<'b>(
        &self,
        tree: &Tree,
        activations: &Activations,
        node: usize,
        buffers: &'b mut [Buffer; 2],
    ) -> &'b [f32] {
        let Node { parent, symbol, .. } = tree.nodes[node];
        self.output([activations.state(parent as usize), activations.state(node)], symbol, buffers)
    }
}

/// What an output unit should be for a class: +1 or −1.
pub(crate) fn wanted(class: Symbol, unit: usize, units: usize) -> f32 {
    // A single unit stands for class 1.
    let own_class = if units == 1 { 1 } else { unit };
    if class.index() == own_class { 1.0 } else { -1.0 }
}

/// The state and hidden units at every node of a tree.
#[derive(Default)]
pub(crate) struct Activations {
    width: usize,
    hidden_width: usize,
    states: Vec<f32x4>,
    hidden: Vec<f32x4>,
}

impl Activations {
    #[inline]
    pub fn state(&self, node: usize) -> &[f32x4] {
        &self.states[node * self.width..][..self.width]
    }

    #[inline]
    pub fn hidden(&self, node: usize) -> &[f32x4] {
        &self.hidden[node * self.hidden_width..][..self.hidden_width]
    }
}
