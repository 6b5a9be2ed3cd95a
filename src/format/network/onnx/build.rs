//! Small parts of graphs.

use super::schema::{
    Attribute, BOOL, Dimension, FLOAT, Graph, INT64, Node, Shape, Tensor, TensorType, Type, Value,
};

pub(super) fn node(operator: &str, inputs: &[&str], outputs: &[&str]) -> Node {
    let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    Node {
        op_type: operator.into(),
        input: names(inputs),
        output: names(outputs),
        ..Node::default()
    }
}

/// A typed input or output, in whose shape `None` is the length of the word.
pub(super) fn value(name: &str, element: i32, shape: &[Option<usize>]) -> Value {
    let dimension = |size: &Option<usize>| Dimension {
        size: size.map(|size| size as i64),
        name: size.is_none().then(|| "T".into()),
    };
    let shape = Some(Shape { dim: shape.iter().map(dimension).collect() });
    Value { name: name.into(), kind: Some(Type { tensor: Some(TensorType { element, shape }) }) }
}

pub(super) fn tensor(name: &str, data_type: i32, shape: &[usize], bytes: &[u8]) -> Tensor {
    Tensor {
        name: name.into(),
        data_type,
        dims: shape.iter().map(|&size| size as i64).collect(),
        raw_data: bytes.to_vec(),
        ..Tensor::default()
    }
}

pub(super) fn floats(name: &str, values: &[f32]) -> Tensor {
    tensor(name, FLOAT, &[values.len()], bytemuck::cast_slice(values))
}

pub(super) fn integers(name: &str, shape: &[usize], values: &[i64]) -> Tensor {
    tensor(name, INT64, shape, bytemuck::cast_slice(values))
}

pub(super) fn shaped(name: &str, shape: &[usize], values: &[f32]) -> Tensor {
    tensor(name, FLOAT, shape, bytemuck::cast_slice(values))
}

impl Node {
    pub(super) fn with(mut self, attribute: Attribute) -> Node {
        self.attribute.push(attribute);
        self
    }
}

/// A graph from `symbols` to `output` and `states`, where a state has so many numbers.
pub(super) fn main_graph(
    node: Vec<Node>,
    initializer: Vec<Tensor>,
    width: usize,
    classes: usize,
) -> Graph {
    let output = if classes > 2 { &[None, Some(classes)][..] } else { &[None] };
    Graph {
        name: "neuromata".into(),
        node,
        initializer,
        input: vec![value("symbols", INT64, &[None])],
        output: vec![value("output", FLOAT, output), value("states", FLOAT, &[None, Some(width)])],
    }
}

/// The nodes that run a step for each symbol from `x0` on, and give `ys` and `states`. The step
/// gets `symbol` and `x`, and makes `next_x`, and `y` of the shape `y_shape`. The tensor is the
/// loop's condition, which belongs among the main graph's initializers.
pub(super) fn symbol_loop(
    step: Vec<Node>,
    initializer: Vec<Tensor>,
    width: usize,
    y_shape: &[Option<usize>],
) -> (Vec<Node>, Tensor) {
    let first =
        [node("Identity", &["go"], &["go_on"]), node("Gather", &["symbols", "t"], &["symbol"])];
    let states = [Some(width)];
    let body = Graph {
        name: "step".into(),
        node: first
            .into_iter()
            .chain(step)
            .chain([node("Identity", &["next_x"], &["shown_x"])])
            .collect(),
        initializer,
        input: vec![value("t", INT64, &[]), value("go", BOOL, &[]), value("x", FLOAT, &states)],
        output: vec![
            value("go_on", BOOL, &[]),
            value("next_x", FLOAT, &states),
            value("y", FLOAT, y_shape),
            value("shown_x", FLOAT, &states),
        ],
    };
    // Loop, unlike Scan, runs in ONNX Runtime on the empty word too.
    let steps = node("Loop", &["length", "always", "x0"], &["final_state", "ys", "states"]);
    let nodes = vec![
        node("Size", &["symbols"], &["length"]),
        steps.with(Attribute::with_graph("body", body)),
    ];
    // The condition is optional in the standard, but its reference evaluator needs one.
    (nodes, tensor("always", BOOL, &[], &[1]))
}
