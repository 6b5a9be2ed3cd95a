//! The safetensors format.

use super::tensor::{Element, Tensor, Tensors, size_of, unreadable_type};
use super::{Metadata, NetworkFormat, damaged};
use crate::{Error, Result, limits};
use safetensors::tensor::{Dtype, SafeTensors, TensorView};

pub(super) fn read(bytes: &[u8]) -> Result<(Tensors, Metadata)> {
    let header_bytes = bytes.first_chunk().map_or(0, |&length| u64::from_le_bytes(length));
    limits::FILE_BYTES.check_wide(header_bytes.min(bytes.len() as u64))?;
    let broken = |error| damaged(NetworkFormat::Safetensors, error);
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(broken)?;
    let file = SafeTensors::deserialize(bytes).map_err(broken)?;
    let mut total = 0;
    for (_, view) in file.iter() {
        total += size_of(view.shape())?;
        limits::TABLE.check(total)?;
    }
    let mut views = file.tensors();
    // So that the first complaint is always the same one.
    views.sort_by(|a, b| a.0.cmp(&b.0));
    let mut tensors = Tensors::new();
    for (name, view) in views {
        let element = match view.dtype() {
            Dtype::F16 => Element::F16,
            Dtype::BF16 => Element::Bf16,
            Dtype::F32 => Element::F32,
            Dtype::F64 => Element::F64,
            // Such as a count of batches.
            _ if view.shape().is_empty() => continue,
            other => return Err(unreadable_type(&name, &other.to_string())),
        };
        if let Some(tensor) = Tensor::decoded(view.shape().to_vec(), element, view.data()) {
            tensors.insert(name, tensor);
        }
    }
    Ok((tensors, Metadata::new(header.metadata().clone().unwrap_or_default())?))
}

pub(super) fn write(tensors: &Tensors, metadata: Metadata) -> Result<Vec<u8>> {
    let views = tensors.iter().map(|(name, Tensor { shape, values })| {
        Ok((name, TensorView::new(Dtype::F32, shape.clone(), bytemuck::cast_slice(values))?))
    });
    let views = views.collect::<std::result::Result<Vec<_>, _>>();
    views
        .and_then(|views| safetensors::serialize(views, Some(metadata.0.into_iter().collect())))
        .map_err(|_| {
            Error::invalid("The names of this automaton do not fit in a safetensors header.")
        })
}
