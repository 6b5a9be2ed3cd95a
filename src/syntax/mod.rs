//! The words, signs and labels that the file formats and the diagrams share.

pub mod class;
pub mod label;
pub mod notices;
pub mod tokens;

#[cfg(feature = "full")]
pub(crate) use notices::Notices;
