//! A graph's constants, and the operators by which exporters rearrange weights.

use super::super::tensor::{Element, Tensor, size_of, strides_of};
use super::super::{NetworkFormat, damaged};
use super::schema::{self, BFLOAT16, DOUBLE, FLOAT, FLOAT16, INT32, INT64, Node};
use crate::error::quote;
use crate::{Error, Result};

/// `None` for a type that no weight or index has.
pub(super) fn decoded(stored: &schema::Tensor) -> Result<Option<Tensor>> {
    if stored.data_location == 1 {
        return Err(Error::unsupported(
            "This ONNX model keeps its weights in another file. Export it as one file, with external_data=False in PyTorch.",
        ));
    }
    let halves = || Vec::from_iter(stored.int32_data.iter().map(|&bits| bits as u16));
    let (element, listed): (Element, Vec<u8>) = match stored.data_type {
        FLOAT => (Element::F32, bytemuck::cast_slice(&stored.float_data).to_vec()),
        DOUBLE => (Element::F64, bytemuck::cast_slice(&stored.double_data).to_vec()),
        INT32 => (Element::I32, bytemuck::cast_slice(&stored.int32_data).to_vec()),
        INT64 => (Element::I64, bytemuck::cast_slice(&stored.int64_data).to_vec()),
        FLOAT16 => (Element::F16, bytemuck::cast_slice(&halves()).to_vec()),
        BFLOAT16 => (Element::Bf16, bytemuck::cast_slice(&halves()).to_vec()),
        _ => return Ok(None),
    };
    let shape: Vec<usize> =
        stored.dims.iter().map(|&length| usize::try_from(length).unwrap_or(usize::MAX)).collect();
    size_of(&shape)?;
    let missing = || {
        damaged(NetworkFormat::Onnx, format!("the numbers of {} are missing", quote(&stored.name)))
    };
    Tensor::decoded(shape, element, if listed.is_empty() { &stored.raw_data } else { &listed })
        .map(Some)
        .ok_or_else(missing)
}

/// A place along an axis of this length, where negative ones count from the end.
fn place(index: f32, length: usize) -> usize {
    (if index < 0.0 { index + length as f32 } else { index } as usize).min(length)
}

/// A list that older opsets give as an attribute, and newer ones as an input.
pub(super) fn list(node: &Node, name: &str, input: Option<&Tensor>) -> Option<Vec<f32>> {
    const LONGEST: usize = 16;
    let attribute = node
        .attribute(name)
        .map(|list| list.integers.iter().take(LONGEST).map(|&item| item as f32).collect());
    attribute.or_else(|| Some(input?.values.iter().take(LONGEST).copied().collect()))
}

/// The result of an operator on constants, if it is one that only moves numbers about.
pub(super) fn folded(node: &Node, inputs: &[Option<&Tensor>]) -> Option<Tensor> {
    let (data, input) = ((*inputs.first()?)?, |at: usize| inputs.get(at).copied().flatten());
    let rank = data.shape.len();
    let reshaped = |shape: Vec<usize>| {
        (size_of(&shape) == Ok(data.values.len()))
            .then(|| Tensor { shape, values: data.values.clone() })
    };
    let view = |shape, offset, strides: &[usize]| {
        Tensor::gathered(shape, offset, strides, |at| data.values.get(at).copied())
    };
    match node.op_type.as_str() {
        // A state is repeated for each word of a batch, and only one word is read here.
        "Identity" | "Cast" | "CastLike" | "Expand" | "Tile" => Some(data.clone()),
        "Squeeze" => {
            let axes = list(node, "axes", input(1));
            let goes = |axis: usize| {
                axes.as_ref().map_or(data.shape[axis] == 1, |axes| {
                    axes.iter().any(|&listed| place(listed, rank) == axis)
                })
            };
            reshaped((0..rank).filter(|&axis| !goes(axis)).map(|axis| data.shape[axis]).collect())
        }
        "Unsqueeze" => {
            let (axes, mut lengths) = (list(node, "axes", input(1))?, data.shape.iter().copied());
            let rank = rank + axes.len();
            let length = |axis| {
                if axes.iter().any(|&listed| place(listed, rank) == axis) {
                    Some(1)
                } else {
                    lengths.next()
                }
            };
            reshaped((0..rank).map(length).collect::<Option<_>>()?)
        }
        "Reshape" => {
            let wanted = list(node, "shape", input(1))?;
            let length = |(axis, &length): (usize, &f32)| {
                if length == 0.0 {
                    data.shape.get(axis).copied()
                } else {
                    Some(length.max(1.0) as usize)
                }
            };
            let mut shape: Vec<usize> =
                wanted.iter().enumerate().map(length).collect::<Option<_>>()?;
            if let Some(open) = wanted.iter().position(|&length| length < 0.0) {
                shape[open] = data.values.len().checked_div(size_of(&shape).ok()?)?;
            }
            reshaped(shape)
        }
        "Transpose" => {
            let order = list(node, "perm", None)
                .unwrap_or_else(|| (0..rank).rev().map(|axis| axis as f32).collect());
            let [shape, strides] = [&data.shape, &strides_of(&data.shape)].map(|list| {
                order
                    .iter()
                    .map(|&axis| list.get(axis as usize).copied())
                    .collect::<Option<Vec<_>>>()
            });
            view(shape.filter(|shape| size_of(shape) == Ok(data.values.len()))?, 0, &strides?)
        }
        "Slice" if input(4).is_none_or(|steps| steps.values.iter().all(|&step| step == 1.0)) => {
            let (starts, ends, axes) = (
                list(node, "starts", input(1))?,
                list(node, "ends", input(2))?,
                list(node, "axes", input(3)),
            );
            let (mut shape, mut offset, strides) = (data.shape.clone(), 0, strides_of(&data.shape));
            for (at, (&start, &end)) in starts.iter().zip(&ends).enumerate() {
                let axis =
                    axes.as_ref().map_or(Some(at), |axes| Some(place(*axes.get(at)?, rank)))?;
                let [start, end] = [start, end].map(|index| Some(place(index, *shape.get(axis)?)));
                (shape[axis], offset) =
                    (end?.saturating_sub(start?), offset + start? * strides[axis]);
            }
            view(shape, offset, &strides)
        }
        "Concat" => joined(
            inputs.iter().copied().collect::<Option<_>>()?,
            place(node.integer("axis")? as f32, rank),
        ),
        _ => None,
    }
}

fn joined(parts: Vec<&Tensor>, axis: usize) -> Option<Tensor> {
    let mut shape = parts[0].shape.clone();
    let fits = |part: &&Tensor| {
        part.shape.len() == shape.len()
            && (0..shape.len()).all(|other| other == axis || part.shape[other] == shape[other])
    };
    if axis >= shape.len() || !parts.iter().all(fits) {
        return None;
    }
    let parts: Vec<&Tensor> = parts.into_iter().filter(|part| !part.values.is_empty()).collect();
    shape[axis] =
        parts.iter().fold(0, |length: usize, part| length.saturating_add(part.shape[axis]));
    let mut values = Vec::with_capacity(size_of(&shape).ok()?);
    let blocks: usize = if parts.is_empty() { 0 } else { shape[..axis].iter().product() };
    for block in 0..blocks {
        for part in &parts {
            values.extend(part.values.chunks(part.values.len() / blocks).nth(block)?);
        }
    }
    Some(Tensor { shape, values })
}
