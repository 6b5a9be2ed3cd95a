//! Finishes a machine on the examples. The best machine is the one that, with a list of the labels
//! that it gets wrong, describes them in the fewest bits. That tells noise from structure without
//! being told how much noise there is.

mod edits;
mod evidence;
mod local_search;
mod rpni;
mod support;
mod table;
mod trial;

pub use support::Support;

pub(super) use evidence::{Evidence, Score};
pub(super) use local_search::LocalSearch;
pub(super) use rpni::{Rpni, RpniStep};
pub(super) use support::Assessment;
pub(super) use table::{Fit, Table};
