//! Dataflow analysis: follows a word through a graph, from its input to its logits. Each value is
//! known for what it is, and an operator that would make it anything else is refused by name.

use super::super::Assumptions;
use super::super::tensor::{Tensor, Tensors};
use super::constant;
use super::layer::{self, INITIAL_CELL, INITIAL_HIDDEN};
use super::schema::{Graph, INT32, INT64, Node, Value as Input};
use crate::error::quote;
use crate::network::stock::{Layer, Linear, Matrix, Weights};
use crate::{Activation, Error, Result, limits};
use hashbrown::HashMap;
use std::rc::Rc;

/// These change how numbers are laid out or stored, and not what they are.
const LAYOUT_OPERATORS: [&str; 10] = [
    "Identity",
    "Cast",
    "CastLike",
    "Dropout",
    "Squeeze",
    "Unsqueeze",
    "Reshape",
    "Flatten",
    "Transpose",
    "Expand",
];

/// How many of the input's declared lengths are kept. A batch of one-hot words has three axes.
const MOST_INPUT_AXES: usize = 4;
/// Indices are clamped to this, so that one can be added to them without overflow.
const LARGEST_INDEX: f32 = 1e9;

/// What is known of a value in the graph.
#[derive(Clone)]
enum Flow {
    Constant(Rc<Tensor>),
    /// One number in a shape that depends on the word.
    Filled(Rc<Tensor>),
    /// A length, or something computed from lengths.
    Size,
    /// An input other than the word.
    Extra,
    Word(Word),
    /// The last states of several layers, of which this is the top one.
    Stacked(usize, Word),
    /// It matters only if the answer depends on it.
    Refused(Error),
}

/// The word on its way, with all that has been applied to it.
#[derive(Clone, Default)]
struct Word {
    /// Whether it is still a list of numbers of symbols.
    is_indices: bool,
    embedding: Option<Rc<Matrix>>,
    layers: Vec<Rc<Layer>>,
    head: Vec<Rc<Linear>>,
    head_activation: Option<Activation>,
    /// What the latest layer of the head has been through.
    is_activated: bool,
    is_probability: bool,
    /// Whether only the last step is left.
    is_last: bool,
}

struct Reader<'g> {
    values: HashMap<&'g str, Flow>,
    /// The lengths that the graph's input is declared with.
    lengths: Vec<i64>,
    /// The numbers that operators have touched.
    work: usize,
    starts_from_input: bool,
}

pub(super) fn weights(
    graph: &Graph,
    tensors: Tensors,
    assumptions: &mut Assumptions,
) -> Result<Weights> {
    let (names, constants): (Vec<String>, Vec<Tensor>) = tensors.into_iter().unzip();
    let values = names
        .iter()
        .map(String::as_str)
        .zip(constants.into_iter().map(|tensor| Flow::Constant(tensor.into())))
        .collect();
    let mut reader = Reader { values, lengths: Vec::new(), work: 0, starts_from_input: false };
    let inputs: Vec<_> = graph
        .input
        .iter()
        .filter(|input| !reader.values.contains_key(input.name.as_str()))
        .collect();
    for (index, input) in inputs.into_iter().enumerate() {
        let flow = if index == 0 { reader.word_input(input) } else { Flow::Extra };
        reader.values.insert(&input.name, flow);
    }
    if !graph.node.iter().any(|node| matches!(node.op_type.as_str(), "RNN" | "GRU" | "LSTM")) {
        return Err(Error::unsupported(
            "This ONNX model has no RNN, GRU or LSTM operator. PyTorch writes out the steps of an \
             nn.RNN unless you export with dynamo=False. For a cell in a loop, save the state_dict \
             instead.",
        ));
    }
    for node in &graph.node {
        reader.apply(node)?;
    }
    if reader.starts_from_input {
        assumptions
            .push("The model takes its initial state as an input, which is taken to be 0.".into());
    }
    answer(graph.output.iter().filter_map(|output| reader.values.get(output.name.as_str())))
}

/// The weights behind the first output that has been through a head.
fn answer<'f>(outputs: impl Iterator<Item = &'f Flow>) -> Result<Weights> {
    let mut refusal = None;
    for output in outputs {
        match output {
            Flow::Word(word) if !word.head.is_empty() && !word.is_activated => {
                return Ok(Weights {
                    embedding: word.embedding.as_deref().cloned(),
                    layers: word.layers.iter().map(|layer| Layer::clone(layer)).collect(),
                    head: word.head.iter().map(|linear| Linear::clone(linear)).collect(),
                    head_activation: word.head_activation.unwrap_or(Activation::Relu),
                });
            }
            Flow::Refused(error) => refusal = refusal.or(Some(error.clone())),
            _ => {}
        }
    }
    Err(refusal.unwrap_or_else(|| {
        Error::unsupported(
            "No output of this model is a linear layer's answer after its recurrent layers.",
        )
    }))
}

fn refused(operator: &str) -> Flow {
    Flow::Refused(Error::unsupported(match operator {
        "Softmax" | "Attention" | "MultiHeadAttention" | "Einsum" => {
            "This network has attention, which looks back at the whole word as no automaton can."
                .to_owned()
        }
        pooling if pooling.starts_with("Reduce") || pooling.ends_with("Pool") => format!(
            "This network pools its states with {}, so its answer does not come from its last \
             state alone.",
            quote(pooling)
        ),
        other => format!(
            "This network uses the operator {} in a way that Neuromata does not read. It reads an \
             embedding, recurrent layers, and linear layers on the last state.",
            quote(other)
        ),
    }))
}

impl Flow {
    fn tensor(&self) -> Option<&Tensor> {
        if let Flow::Constant(tensor) = self { Some(tensor) } else { None }
    }

    fn word(&self) -> Option<&Word> {
        if let Flow::Word(word) = self { Some(word) } else { None }
    }
}

impl<'g> Reader<'g> {
    /// The graph's first input, which is the word if it is a tensor.
    fn word_input(&mut self, input: &Input) -> Flow {
        let Some(tensor) = input.kind.as_ref().and_then(|kind| kind.tensor.as_ref()) else {
            return Flow::Extra;
        };
        if let Some(shape) = &tensor.shape {
            let lengths = shape.dim.iter().filter_map(|dimension| dimension.size);
            self.lengths.extend(lengths.take(MOST_INPUT_AXES));
        }
        Flow::Word(Word { is_indices: [INT32, INT64].contains(&tensor.element), ..Word::default() })
    }

    /// Records what the outputs of a node are. Any that are not accounted for are refused.
    fn apply(&mut self, node: &'g Node) -> Result<()> {
        let mut outputs = self.outputs_of(node)?.into_iter();
        for name in &node.output {
            let flow = outputs.next().unwrap_or_else(|| refused(&node.op_type));
            if !name.is_empty() {
                self.values.insert(name, flow);
            }
        }
        Ok(())
    }

    fn outputs_of(&mut self, node: &Node) -> Result<Vec<Flow>> {
        let operator = node.op_type.as_str();
        let inputs: Vec<Option<Flow>> =
            node.input.iter().map(|name| self.values.get(name.as_str()).cloned()).collect();
        let constants: Vec<Option<&Tensor>> =
            inputs.iter().map(|input| input.as_ref()?.tensor()).collect();
        let words: Vec<&Word> = inputs.iter().flatten().filter_map(Flow::word).collect();
        self.count_copies(operator, &constants, &words)?;
        if matches!(operator, "Shape" | "Size") {
            return Ok(vec![Flow::Size]);
        }
        if let Some(refusal) = inputs.iter().flatten().find(|flow| matches!(flow, Flow::Refused(_)))
        {
            return Ok(vec![refusal.clone(); node.output.len()]);
        }
        let first = inputs.first().and_then(Option::as_ref);
        let output = match (operator, first, &words[..]) {
            ("RNN" | "GRU" | "LSTM", Some(Flow::Word(word)), [_]) => {
                return self.recurrent(node, word, &inputs);
            }
            ("Concat", _, &[.., top]) if words.len() == inputs.len() && are_last_states(&words) => {
                match words.len() {
                    1 => Flow::Word(top.clone()),
                    count => Flow::Stacked(count, top.clone()),
                }
            }
            ("Gather" | "Slice", Some(Flow::Stacked(count, top)), [])
                if selected_index(node, &constants)
                    .is_some_and(|at| at == -1 || at + 1 == *count as i64) =>
            {
                Flow::Word(top.clone())
            }
            (_, Some(stacked @ Flow::Stacked(..)), []) if LAYOUT_OPERATORS.contains(&operator) => {
                stacked.clone()
            }
            (_, _, [word]) => match self.after_operator(node, word, &inputs, &constants) {
                Some(next) => Flow::Word(next),
                None => refused(operator),
            },
            (_, Some(Flow::Stacked(..)), _) | (_, _, [_, _, ..]) => {
                // A product of states with each other is how attention is exported.
                refused(if operator == "MatMul" { "Attention" } else { operator })
            }
            (_, _, []) => independent_value(node, first, &constants)?,
        };
        Ok(vec![output])
    }

    /// Every value is kept, so a graph that uses its weights over and over could exhaust memory.
    fn count_copies(
        &mut self,
        operator: &str,
        constants: &[Option<&Tensor>],
        words: &[&Word],
    ) -> Result<()> {
        for tensor in constants.iter().flatten() {
            self.work = self.work.saturating_add(tensor.values.len());
        }
        // Adding a bias copies the weights that it belongs to.
        if let ("Add", [word]) = (operator, words) {
            let weights =
                word.head.last().map(|linear| &linear.weights).or(word.embedding.as_deref());
            self.work = self.work.saturating_add(weights.map_or(0, |matrix| matrix.values.len()));
        }
        limits::GRAPH_WORK.check(self.work)
    }

    /// The states at every step, and at the last. There are none if the layer does not fit.
    fn recurrent(
        &mut self,
        node: &Node,
        word: &Word,
        inputs: &[Option<Flow>],
    ) -> Result<Vec<Flow>> {
        limits::LAYERS.check(word.layers.len() + 1)?;
        self.starts_from_input |= matches!(inputs.get(INITIAL_HIDDEN), Some(Some(Flow::Extra)));
        let layer = layer::read(node, |at| match inputs.get(at) {
            Some(Some(Flow::Constant(tensor) | Flow::Filled(tensor))) => Ok(Some(tensor)),
            None | Some(None) => Ok(None),
            Some(Some(Flow::Extra)) if at == INITIAL_HIDDEN || at == INITIAL_CELL => Ok(None),
            _ => Err(Error::unsupported(format!(
                "The {} operator's weights or initial state are computed in a way that Neuromata \
                 does not follow.",
                node.op_type
            ))),
        })?;
        let fits = word.width().is_none_or(|width| width == layer.input.weights.columns);
        if !fits || word.is_last || !word.head.is_empty() {
            return Ok(Vec::new());
        }
        let mut word = Word { is_indices: false, ..word.clone() };
        word.layers.push(layer.into());
        Ok(vec![Flow::Word(word.clone()), Flow::Word(Word { is_last: true, ..word })])
    }

    /// The word after an operator that has no other input that depends on it, or `None` if
    /// the operator is not one that a stock network could have there.
    fn after_operator(
        &self,
        node: &Node,
        word: &Word,
        inputs: &[Option<Flow>],
        constants: &[Option<&Tensor>],
    ) -> Option<Word> {
        let mut next = word.clone();
        let is_first = matches!(inputs[0], Some(Flow::Word(_)));
        let constant = |at: usize| constants.get(at).copied().flatten();
        let other_operand = if is_first { constant(1) } else { constant(0) };
        let is_open_head = !word.head.is_empty() && !word.is_activated && !word.is_probability;
        match node.op_type.as_str() {
            operator if LAYOUT_OPERATORS.contains(&operator) && is_first => {}
            "Gather" if word.is_indices && !is_first && node.integer("axis").unwrap_or(0) == 0 => {
                next.embedding = Some(constant(0)?.matrix()?.into());
                next.is_indices = false;
            }
            "OneHot" if word.is_indices && constant(2)?.values == [0.0, 1.0] => {
                next.is_indices = false
            }
            "Gather" | "Slice" if is_first && !word.layers.is_empty() => {
                let is_end = match selected_index(node, constants) {
                    // An index that is computed from the length can only be meant as the last.
                    None => matches!(inputs.get(1)?, Some(Flow::Size | Flow::Extra)),
                    Some(0) => word.is_last && (word.head.is_empty() || word.width() == Some(1)),
                    Some(at) => at == -1 || (!word.is_last && self.lengths.contains(&(at + 1))),
                };
                if !is_end {
                    return None;
                }
                next.is_last = true;
            }
            "MatMul" if is_first => {
                next.add_linear(Linear::without_bias(constant(1)?.matrix()?.transposed()))?
            }
            "Gemm" if is_first && node.integer("transA").unwrap_or(0) == 0 => {
                next.add_linear(gemm_layer(node, inputs)?)?;
            }
            "Add" if is_open_head => {
                let linear = Rc::make_mut(next.head.last_mut()?);
                add_to_each(&mut linear.bias, linear.weights.rows, &other_operand?.values)?;
            }
            "Add" if word.layers.is_empty() => {
                let table = Rc::make_mut(next.embedding.as_mut()?);
                add_to_each(&mut table.values, table.columns, &other_operand?.values)?;
            }
            operator @ ("Relu" | "Tanh") if is_open_head => {
                let activation =
                    if operator == "Relu" { Activation::Relu } else { Activation::Tanh };
                // A head has one activation for all its layers.
                if *next.head_activation.get_or_insert(activation) != activation {
                    return None;
                }
                next.is_activated = true;
            }
            // These keep the order of the logits. A softmax of one logit is over time, as in
            // attention.
            "Sigmoid" if is_open_head => next.is_probability = true,
            "Softmax" | "LogSoftmax" if is_open_head && word.width()? > 1 => {
                next.is_probability = true
            }
            _ => return None,
        }
        Some(next)
    }
}

/// Whether these are the last states of the first layer, the second, and so on.
fn are_last_states(words: &[&Word]) -> bool {
    words
        .iter()
        .enumerate()
        .all(|(at, word)| word.is_last && word.head.is_empty() && word.layers.len() == at + 1)
}

/// The layer of a Gemm operator, unless it scales its terms or they are no constants.
fn gemm_layer(node: &Node, inputs: &[Option<Flow>]) -> Option<Linear> {
    let is_one = |name| node.attribute(name).is_none_or(|factor| factor.number == Some(1.0));
    if !is_one("alpha") || !is_one("beta") {
        return None;
    }
    let matrix = inputs.get(1)?.as_ref()?.tensor()?.matrix()?;
    let weights = if node.integer("transB") == Some(1) { matrix } else { matrix.transposed() };
    let mut linear = Linear::without_bias(weights);
    if let Some(Some(bias)) = inputs.get(2) {
        add_to_each(&mut linear.bias, linear.weights.rows, &bias.tensor()?.values)?;
    }
    Some(linear)
}

/// The one place that a Gather or a Slice keeps, if that is fixed.
fn selected_index(node: &Node, constants: &[Option<&Tensor>]) -> Option<i64> {
    let constant = |at: usize| constants.get(at).copied().flatten();
    let &[first] = &constant::list(node, "starts", constant(1))?[..] else { return None };
    let is_single = |ends: Vec<f32>| first == -1.0 || ends == [first + 1.0];
    if node.op_type != "Gather" && !constant::list(node, "ends", constant(2)).is_some_and(is_single)
    {
        return None;
    }
    Some(first.clamp(-LARGEST_INDEX, LARGEST_INDEX) as i64)
}

/// Adds a bias to each row of this width, or gives `None` if it does not fit.
fn add_to_each(rows: &mut [f32], width: usize, bias: &[f32]) -> Option<()> {
    if bias.len() != 1 && bias.len() != width {
        return None;
    }
    for (value, bias) in rows.iter_mut().zip(bias.iter().cycle()) {
        *value += bias;
    }
    Some(())
}

impl Word {
    /// The numbers that stand for each symbol, if that is known yet.
    fn width(&self) -> Option<usize> {
        if let Some(linear) = self.head.last() {
            Some(linear.bias.len())
        } else if let Some(layer) = self.layers.last() {
            Some(layer.units())
        } else {
            self.embedding.as_ref().map(|table| table.columns)
        }
    }

    /// Takes a linear layer as the embedding or as the next of the head, if it can be either.
    fn add_linear(&mut self, linear: Linear) -> Option<()> {
        let follows_activation = self.head.is_empty() || std::mem::take(&mut self.is_activated);
        match self.width() {
            None if !self.is_indices => self.embedding = Some(linear.on_one_hot().into()),
            Some(width)
                if width == linear.weights.columns
                    && !self.layers.is_empty()
                    && follows_activation
                    && self.head.len() <= limits::LAYERS.most as usize =>
            {
                self.head.push(linear.into())
            }
            _ => return None,
        }
        Some(())
    }
}

/// The result of an operator none of whose inputs depends on the word's symbols.
fn independent_value(
    node: &Node,
    first: Option<&Flow>,
    constants: &[Option<&Tensor>],
) -> Result<Flow> {
    let value = match node.attribute("value").and_then(|value| value.tensor.as_deref()) {
        Some(stored) => constant::decoded(stored)?,
        None => None,
    };
    let listed = || {
        let single = node.integer("value_int").map(|number| vec![number as f32]);
        single.or(constant::list(node, "value_ints", None)).map(|values| Tensor::vector(&values))
    };
    let keeps_values = LAYOUT_OPERATORS.contains(&node.op_type.as_str())
        || ["Slice", "Gather", "Tile"].contains(&node.op_type.as_str());
    Ok(match (node.op_type.as_str(), first) {
        ("Constant", _) => {
            value.or_else(listed).map_or(Flow::Size, |tensor| Flow::Constant(tensor.into()))
        }
        ("ConstantOfShape", _) => Flow::Filled(value.unwrap_or(Tensor::vector(&[0.0])).into()),
        ("Expand", Some(Flow::Constant(tensor))) if tensor.values.len() == 1 => {
            Flow::Filled(tensor.clone())
        }
        (_, Some(same @ (Flow::Filled(_) | Flow::Extra))) if keeps_values => same.clone(),
        _ => constant::folded(node, constants)
            .map_or(Flow::Size, |tensor| Flow::Constant(tensor.into())),
    })
}
