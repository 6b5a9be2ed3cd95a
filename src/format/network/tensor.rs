//! Tensors as files hold them, converted to f32.

use crate::error::quote;
use crate::network::stock::Matrix;
use crate::{Error, Result, limits};
use half::{bf16, f16};
use std::collections::BTreeMap;

/// The types of number that can be read. All are little-endian.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Element {
    F16,
    Bf16,
    F32,
    F64,
    I32,
    I64,
}

impl Element {
    /// The number at a place of a buffer.
    pub fn read(self, buffer: &[u8], at: usize) -> Option<f32> {
        Some(match self {
            Element::F16 => f16::from_le_bytes(*buffer.as_chunks().0.get(at)?).to_f32(),
            Element::Bf16 => bf16::from_le_bytes(*buffer.as_chunks().0.get(at)?).to_f32(),
            Element::F32 => f32::from_le_bytes(*buffer.as_chunks().0.get(at)?),
            Element::F64 => f64::from_le_bytes(*buffer.as_chunks().0.get(at)?) as f32,
            Element::I32 => i32::from_le_bytes(*buffer.as_chunks().0.get(at)?) as f32,
            Element::I64 => i64::from_le_bytes(*buffer.as_chunks().0.get(at)?) as f32,
        })
    }
}

/// Some of a network's weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Tensor {
    /// The length of each axis.
    pub shape: Vec<usize>,
    /// The last axis runs fastest.
    pub values: Vec<f32>,
}

pub(super) type Tensors = BTreeMap<String, Tensor>;

/// More than any weight has. It bounds the work for each number that is gathered.
const MOST_AXES: usize = 8;

/// The numbers in a tensor of this shape, unless they are too many.
pub(super) fn size_of(shape: &[usize]) -> Result<usize> {
    if shape.len() > MOST_AXES {
        return Err(Error::unsupported(format!(
            "A tensor has {} axes; the limit is {MOST_AXES}.",
            shape.len()
        )));
    }
    // An empty axis must not hide a huge one.
    limits::TABLE.check_wide(
        shape.iter().fold(1, |size: u64, &length| size.saturating_mul(length.max(1) as u64)),
    )?;
    Ok(shape.iter().product())
}

/// The steps between neighbours along each axis.
pub(super) fn strides_of(shape: &[usize]) -> Vec<usize> {
    (1..=shape.len()).map(|next| shape[next..].iter().product()).collect()
}

pub(super) fn unreadable_type(name: &str, kind: &str) -> Error {
    Error::unsupported(format!(
        "The tensor {} holds numbers of the type {kind}. Neuromata reads f16, bf16, f32 and f64.",
        quote(name)
    ))
}

impl Tensor {
    pub(super) fn vector(values: &[f32]) -> Tensor {
        Tensor { shape: vec![values.len()], values: values.to_vec() }
    }

    /// The tensor whose entries lie `strides` apart from `offset` on, or `None` if one is missing.
    /// The shape has passed [`size_of`].
    pub(super) fn gathered(
        shape: Vec<usize>,
        offset: usize,
        strides: &[usize],
        value_at: impl Fn(usize) -> Option<f32>,
    ) -> Option<Tensor> {
        let value = |mut index: usize| {
            let mut place = offset;
            for (length, stride) in shape.iter().zip(strides).rev() {
                place = place.checked_add((index % length).checked_mul(*stride)?)?;
                index /= length;
            }
            value_at(place)
        };
        let values = (0..shape.iter().product()).map(value).collect::<Option<_>>()?;
        (strides.len() == shape.len()).then_some(Tensor { shape, values })
    }

    /// `None` if the buffer is too short. The shape has passed [`size_of`].
    pub(super) fn decoded(shape: Vec<usize>, element: Element, buffer: &[u8]) -> Option<Tensor> {
        let values = (0..shape.iter().product())
            .map(|at| element.read(buffer, at))
            .collect::<Option<_>>()?;
        Some(Tensor { shape, values })
    }

    /// The last two axes, if those before them have the length 1 and there are any numbers.
    pub(super) fn matrix(&self) -> Option<Matrix> {
        let &[.., rows, columns] = &self.shape[..] else { return None };
        (rows * columns == self.values.len() && rows * columns > 0).then(|| Matrix {
            rows,
            columns,
            values: self.values.clone(),
        })
    }
}

impl From<&Matrix> for Tensor {
    fn from(matrix: &Matrix) -> Tensor {
        Tensor { shape: vec![matrix.rows, matrix.columns], values: matrix.values.clone() }
    }
}

/// The tensor of this name and shape.
pub(super) fn expect<'t>(tensors: &'t Tensors, name: &str, shape: &[usize]) -> Result<&'t [f32]> {
    match tensors.get(name) {
        Some(tensor) if tensor.shape == shape => Ok(&tensor.values),
        Some(tensor) => Err(Error::invalid(format!(
            "The tensor {} has the shape {:?}, where {shape:?} would fit the others.",
            quote(name),
            tensor.shape
        ))),
        None => Err(missing(name)),
    }
}

pub(super) fn missing(name: &str) -> Error {
    Error::invalid(format!("The tensor {} is missing.", quote(name)))
}

/// `holder` begins the sentence of the error.
pub(super) fn check_finite<'v>(
    holder: &str,
    values: impl IntoIterator<Item = &'v f32>,
) -> Result<()> {
    if values.into_iter().all(|value| value.is_finite()) {
        return Ok(());
    }
    Err(Error::invalid(format!("{holder} holds NaN or infinity, as after training that diverged.")))
}
