//! Follows a word through a graph, from its input to its logits. Each value is known for what it
//! is, and an operator that would make it anything else is refused by name.

use super::super::Assumptions;
use super::super::tensor::{Tensor, Tensors};
use super::schema::{Graph, INT32, INT64, Node};
use super::{constant, layer};
use crate::error::quote;
use crate::network::stock::{Layer, Linear, Matrix, Weights};
use crate::{Activation, Error, Result, limits};
use hashbrown::HashMap;
use std::rc::Rc;

/// These change how numbers are laid out or stored, and not what they are.
const HARMLESS: [&str; 10] = [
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
        let kind = input.kind.as_ref().and_then(|kind| kind.tensor.as_ref()).filter(|_| index == 0);
        reader.lengths.extend(
            kind.and_then(|kind| kind.shape.as_ref())
                .into_iter()
                .flat_map(|shape| &shape.dim)
                .filter_map(|dimension| dimension.size)
                .take(4),
        );
        let word = kind.map(|kind| Word {
            is_indices: [INT32, INT64].contains(&kind.element),
            ..Word::default()
        });
        reader.values.insert(&input.name, word.map_or(Flow::Extra, Flow::Word));
    }
    if !graph.node.iter().any(|node| matches!(node.op_type.as_str(), "RNN" | "GRU" | "LSTM")) {
        return Err(Error::unsupported(
            "This ONNX model has no RNN, GRU or LSTM operator. PyTorch writes out the steps of an nn.RNN unless you export with dynamo=False. For a cell in a loop, save the state_dict instead.",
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

fn refused(node: &Node) -> Flow {
    Flow::Refused(Error::unsupported(match node.op_type.as_str() {
        "Softmax" | "Attention" | "MultiHeadAttention" | "Einsum" => {
            "This network has attention, which looks back at the whole word as no automaton can."
                .to_owned()
        }
        pooling if pooling.starts_with("Reduce") || pooling.ends_with("Pool") => format!(
            "This network pools its states with {}, so its answer does not come from its last state alone.",
            quote(pooling)
        ),
        other => format!(
            "This network uses the operator {} in a way that Neuromata does not read. It reads an embedding, recurrent layers, and linear layers on the last state.",
            quote(other)
        ),
    }))
}

impl Flow {
    fn tensor(&self) -> Option<&Tensor> {
        if let Flow::Constant(tensor) = self { Some(tensor) } else { None }
    }
}

impl<'g> Reader<'g> {
    fn apply(&mut self, node: &'g Node) -> Result<()> {
        let inputs: Vec<Option<Flow>> =
            node.input.iter().map(|name| self.values.get(name.as_str()).cloned()).collect();
        let constants: Vec<Option<&Tensor>> =
            inputs.iter().map(|input| input.as_ref()?.tensor()).collect();
        let operator = node.op_type.as_str();
        let words: Vec<&Word> = inputs
            .iter()
            .flatten()
            .filter_map(|flow| if let Flow::Word(word) = flow { Some(word) } else { None })
            .collect();
        self.count_copies(operator, &constants, &words)?;
        let refusal = inputs.iter().flatten().find(|flow| matches!(flow, Flow::Refused(_)));
        let outputs = match (operator, inputs.first().and_then(Option::as_ref), &words[..]) {
            ("Shape" | "Size", ..) => vec![Flow::Size],
            _ if refusal.is_some() => {
                vec![refusal.cloned().unwrap_or(Flow::Size); node.output.len()]
            }
            ("RNN" | "GRU" | "LSTM", Some(Flow::Word(word)), [_]) => {
                self.recurrent(node, word, &inputs)?
            }
            ("Concat", _, [.., top])
                if words.len() == inputs.len()
                    && words.iter().enumerate().all(|(at, word)| {
                        word.is_last && word.head.is_empty() && word.layers.len() == at + 1
                    }) =>
            {
                vec![if words.len() == 1 {
                    Flow::Word((*top).clone())
                } else {
                    Flow::Stacked(words.len(), (*top).clone())
                }]
            }
            ("Gather" | "Slice", Some(Flow::Stacked(count, top)), [])
                if picked(node, &constants)
                    .is_some_and(|at| at == -1 || at + 1 == *count as i64) =>
            {
                vec![Flow::Word(top.clone())]
            }
            (_, Some(stacked @ Flow::Stacked(..)), []) if HARMLESS.contains(&operator) => {
                vec![stacked.clone()]
            }
            (_, _, [word]) => vec![
                self.advanced(node, word, &inputs, &constants)
                    .map_or_else(|| refused(node), Flow::Word),
            ],
            (_, Some(Flow::Stacked(..)), _) | (_, _, [_, _, ..]) if operator == "MatMul" => {
                vec![refused(&Node { op_type: "Attention".into(), ..Node::default() })]
            }
            (_, Some(Flow::Stacked(..)), _) | (_, _, [_, _, ..]) => vec![refused(node)],
            (_, first, []) => vec![beside_the_word(node, first, &constants)?],
        };
        let rest = std::iter::repeat_with(|| refused(node));
        self.values.extend(
            node.output
                .iter()
                .map(String::as_str)
                .zip(outputs.into_iter().chain(rest))
                .filter(|(name, _)| !name.is_empty()),
        );
        Ok(())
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

    /// The states at every step, and at the last.
    fn recurrent(
        &mut self,
        node: &Node,
        word: &Word,
        inputs: &[Option<Flow>],
    ) -> Result<Vec<Flow>> {
        limits::LAYERS.check(word.layers.len() + 1)?;
        self.starts_from_input |= matches!(inputs.get(5), Some(Some(Flow::Extra)));
        let layer = layer::read(node, |at| match inputs.get(at) {
            Some(Some(Flow::Constant(tensor) | Flow::Filled(tensor))) => Ok(Some(tensor)),
            None | Some(None) => Ok(None),
            Some(Some(Flow::Extra)) if at == 5 || at == 6 => Ok(None),
            _ => Err(Error::unsupported(format!(
                "The {} operator's weights or initial state are computed in a way that Neuromata does not follow.",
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

    /// The word after an operator that has no other input that depends on it.
    fn advanced(
        &self,
        node: &Node,
        word: &Word,
        inputs: &[Option<Flow>],
        constants: &[Option<&Tensor>],
    ) -> Option<Word> {
        let (mut next, is_first) = (word.clone(), matches!(inputs[0], Some(Flow::Word(_))));
        let constant = |at: usize| constants.get(at).copied().flatten();
        let is_open_head = !word.head.is_empty() && !word.is_activated && !word.is_probability;
        match node.op_type.as_str() {
            operator if HARMLESS.contains(&operator) && is_first => {}
            "Gather" if word.is_indices && !is_first && node.integer("axis").unwrap_or(0) == 0 => {
                (next.embedding, next.is_indices) = (Some(constant(0)?.matrix()?.into()), false);
            }
            "OneHot" if word.is_indices && constant(2)?.values == [0.0, 1.0] => {
                next.is_indices = false
            }
            "Gather" | "Slice" if is_first && !word.layers.is_empty() => {
                let is_end = match picked(node, constants) {
                    // An index that is computed from the length can only be meant as the last.
                    None => matches!(inputs.get(1)?, Some(Flow::Size | Flow::Extra)),
                    Some(0) => word.is_last && (word.head.is_empty() || word.width() == Some(1)),
                    Some(at) => at == -1 || (!word.is_last && self.lengths.contains(&(at + 1))),
                };
                next.is_last = is_end.then_some(true)?;
            }
            "MatMul" if is_first => {
                next.add_linear(Linear::without_bias(constant(1)?.matrix()?.transposed()))?
            }
            "Gemm" if is_first && node.integer("transA").unwrap_or(0) == 0 => {
                let is_plain = ["alpha", "beta"].iter().all(|name| {
                    node.attribute(name).is_none_or(|factor| factor.number == Some(1.0))
                });
                let matrix = constant(1).filter(|_| is_plain)?.matrix()?;
                let mut linear = Linear::without_bias(if node.integer("transB") == Some(1) {
                    matrix
                } else {
                    matrix.transposed()
                });
                if inputs.get(2).is_some_and(Option::is_some) {
                    add_to_each(&mut linear.bias, linear.weights.rows, &constant(2)?.values)?;
                }
                next.add_linear(linear)?;
            }
            "Add" if is_open_head => {
                let linear = Rc::make_mut(next.head.last_mut()?);
                add_to_each(
                    &mut linear.bias,
                    linear.weights.rows,
                    &constant(usize::from(is_first))?.values,
                )?;
            }
            "Add" if word.layers.is_empty() => {
                let table = Rc::make_mut(next.embedding.as_mut()?);
                add_to_each(
                    &mut table.values,
                    table.columns,
                    &constant(usize::from(is_first))?.values,
                )?;
            }
            operator @ ("Relu" | "Tanh") if is_open_head => {
                let activation =
                    if operator == "Relu" { Activation::Relu } else { Activation::Tanh };
                next.is_activated = (*next.head_activation.get_or_insert(activation) == activation)
                    .then_some(true)?;
            }
            // These keep the order of the logits. A softmax of one logit is over time, as in attention.
            "Sigmoid" if is_open_head => next.is_probability = true,
            "Softmax" | "LogSoftmax" if is_open_head && word.width()? > 1 => {
                next.is_probability = true
            }
            _ => return None,
        }
        Some(next)
    }
}

/// The one place that a Gather or a Slice keeps, if that is fixed.
fn picked(node: &Node, constants: &[Option<&Tensor>]) -> Option<i64> {
    let constant = |at: usize| constants.get(at).copied().flatten();
    let &[first] = &constant::list(node, "starts", constant(1))?[..] else { return None };
    let is_single = |ends: Vec<f32>| first == -1.0 || ends == [first + 1.0];
    (node.op_type == "Gather" || constant::list(node, "ends", constant(2)).is_some_and(is_single))
        .then_some(first.clamp(-1e9, 1e9) as i64)
}

/// Adds a bias to each row of this width.
fn add_to_each(rows: &mut [f32], width: usize, bias: &[f32]) -> Option<()> {
    [1, width]
        .contains(&bias.len())
        .then(|| rows.iter_mut().zip(bias.iter().cycle()).for_each(|(value, bias)| *value += bias))
}

impl Word {
    /// The numbers that stand for each symbol, if that is known yet.
    fn width(&self) -> Option<usize> {
        let of_layers = || self.layers.last().map(|layer| layer.units());
        self.head
            .last()
            .map(|linear| linear.bias.len())
            .or_else(of_layers)
            .or(self.embedding.as_ref().map(|table| table.columns))
    }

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
fn beside_the_word(
    node: &Node,
    first: Option<&Flow>,
    constants: &[Option<&Tensor>],
) -> Result<Flow> {
    let value = node
        .attribute("value")
        .and_then(|value| value.tensor.as_deref())
        .map(constant::decoded)
        .transpose()?
        .flatten();
    let listed = || {
        let single = node.integer("value_int").map(|number| vec![number as f32]);
        single.or(constant::list(node, "value_ints", None)).map(|values| Tensor::vector(&values))
    };
    let keeps_values = HARMLESS.contains(&node.op_type.as_str())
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
