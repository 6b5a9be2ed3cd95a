//! A graph's constants, and the operators by which exporters rearrange weights.

use super::super::tensor::{Element, Tensor, size_of, strides_of};
use super::super::{NetworkFormat, damaged};
use super::schema::{self, BFLOAT16, DOUBLE, FLOAT, FLOAT16, INT32, INT64, Node};
use crate::error::quote;
use crate::{Error, Result};

/// The `data_location` of a tensor whose numbers are in another file.
const EXTERNAL: i32 = 1;

/// `None` for a type that no weight or index has.
pub(super) fn decoded(stored: &schema::Tensor) -> Result<Option<Tensor>> {
    if stored.data_location == EXTERNAL {
        return Err(Error::unsupported(
            "This ONNX model keeps its weights in another file. Export it as one file, with \
             external_data=False in PyTorch.",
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
    let from_start = if index < 0.0 { index + length as f32 } else { index };
    (from_start as usize).min(length)
}

/// A list that older opsets give as an attribute, and newer ones as an input.
pub(super) fn list(node: &Node, name: &str, input: Option<&Tensor>) -> Option<Vec<f32>> {
    // A list has an entry for each axis, so this cuts short only what no tensor could match.
    const LONGEST: usize = 16;
    let attribute = node
        .attribute(name)
        .map(|list| list.integers.iter().take(LONGEST).map(|&item| item as f32).collect());
    attribute.or_else(|| Some(input?.values.iter().take(LONGEST).copied().collect()))
}

/// The result of an operator on constants, if it is one that only moves numbers about.
pub(super) fn folded(node: &Node, inputs: &[Option<&Tensor>]) -> Option<Tensor> {
    let input = |at: usize| inputs.get(at).copied().flatten();
    let data = input(0)?;
    match node.op_type.as_str() {
        // A state is repeated for each word of a batch, and only one word is read here.
        "Identity" | "Cast" | "CastLike" | "Expand" | "Tile" => Some(data.clone()),
        "Squeeze" => squeezed(data, list(node, "axes", input(1)).as_deref()),
        "Unsqueeze" => unsqueezed(data, &list(node, "axes", input(1))?),
        "Reshape" => reshaped(data, &list(node, "shape", input(1))?),
        "Transpose" => transposed(data, list(node, "perm", None)),
        "Slice" if input(4).is_none_or(|steps| steps.values.iter().all(|&step| step == 1.0)) => {
            let starts = list(node, "starts", input(1))?;
            let ends = list(node, "ends", input(2))?;
            sliced(data, &starts, &ends, list(node, "axes", input(3)).as_deref())
        }
        "Concat" => {
            let parts = inputs.iter().copied().collect::<Option<_>>()?;
            concatenated(parts, place(node.integer("axis")? as f32, data.shape.len()))
        }
        _ => None,
    }
}

/// The same numbers in another shape, if that has room for just as many.
fn with_shape(data: &Tensor, shape: Vec<usize>) -> Option<Tensor> {
    if size_of(&shape) != Ok(data.values.len()) {
        return None;
    }
    Some(Tensor { shape, values: data.values.clone() })
}

fn view(data: &Tensor, shape: Vec<usize>, offset: usize, strides: &[usize]) -> Option<Tensor> {
    Tensor::gathered(shape, offset, strides, |at| data.values.get(at).copied())
}

fn lists_axis(axes: &[f32], axis: usize, rank: usize) -> bool {
    axes.iter().any(|&listed| place(listed, rank) == axis)
}

/// Without a list of axes, all of length 1 go.
fn squeezed(data: &Tensor, axes: Option<&[f32]>) -> Option<Tensor> {
    let rank = data.shape.len();
    let stays = |&axis: &usize| match axes {
        Some(axes) => !lists_axis(axes, axis, rank),
        None => data.shape[axis] != 1,
    };
    with_shape(data, (0..rank).filter(stays).map(|axis| data.shape[axis]).collect())
}

fn unsqueezed(data: &Tensor, axes: &[f32]) -> Option<Tensor> {
    let rank = data.shape.len() + axes.len();
    let mut lengths = data.shape.iter().copied();
    let mut shape = Vec::new();
    for axis in 0..rank {
        shape.push(if lists_axis(axes, axis, rank) { 1 } else { lengths.next()? });
    }
    with_shape(data, shape)
}

/// A wanted length of 0 keeps the old one, and a negative one takes what is left over.
fn reshaped(data: &Tensor, wanted: &[f32]) -> Option<Tensor> {
    let mut shape = Vec::new();
    for (axis, &length) in wanted.iter().enumerate() {
        shape.push(if length == 0.0 { *data.shape.get(axis)? } else { length.max(1.0) as usize });
    }
    if let Some(open) = wanted.iter().position(|&length| length < 0.0) {
        shape[open] = data.values.len().checked_div(size_of(&shape).ok()?)?;
    }
    with_shape(data, shape)
}

/// Without an order, the axes are reversed.
fn transposed(data: &Tensor, order: Option<Vec<f32>>) -> Option<Tensor> {
    let order =
        order.unwrap_or_else(|| (0..data.shape.len()).rev().map(|axis| axis as f32).collect());
    let permuted = |list: &[usize]| -> Option<Vec<usize>> {
        order.iter().map(|&axis| list.get(axis as usize).copied()).collect()
    };
    let shape = permuted(&data.shape)?;
    if size_of(&shape) != Ok(data.values.len()) {
        return None;
    }
    view(data, shape, 0, &permuted(&strides_of(&data.shape))?)
}

/// Without a list of axes, the starts and ends are those of the first ones.
fn sliced(data: &Tensor, starts: &[f32], ends: &[f32], axes: Option<&[f32]>) -> Option<Tensor> {
    let strides = strides_of(&data.shape);
    let mut shape = data.shape.clone();
    let mut offset = 0;
    for (at, (&start, &end)) in starts.iter().zip(ends).enumerate() {
        let axis = match axes {
            Some(axes) => place(*axes.get(at)?, shape.len()),
            None => at,
        };
        let length = *shape.get(axis)?;
        let start = place(start, length);
        shape[axis] = place(end, length).saturating_sub(start);
        offset += start * strides[axis];
    }
    view(data, shape, offset, &strides)
}

/// # Panics
///
/// If there are no parts.
fn concatenated(parts: Vec<&Tensor>, axis: usize) -> Option<Tensor> {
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
