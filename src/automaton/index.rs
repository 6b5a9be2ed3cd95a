//! States and symbols are numbers, each of its own type so that one is never taken for the other.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

macro_rules! index_type {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(rename = concat!(stringify!($name), "Index")))]
        pub struct $name(pub u32);

        impl $name {
            /// The one at this place of its list.
            pub fn new(index: usize) -> $name {
                $name(index as u32)
            }

            /// Its place in its list.
            pub fn index(self) -> usize {
                self.0 as usize
            }

            /// The first `count`, in order.
            pub fn all(
                count: usize,
            ) -> impl DoubleEndedIterator<Item = $name> + ExactSizeIterator + Clone {
                (0..count as u32).map($name)
            }

            /// Each item of a list with its place.
            pub fn zip<I: IntoIterator>(items: I) -> impl Iterator<Item = ($name, I::Item)> {
                (0..).map($name).zip(items)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl From<$name> for u32 {
            fn from(value: $name) -> u32 {
                value.0
            }
        }

        index_type!(@indexes $name, [T]);
        index_type!(@indexes $name, Vec<T>);
    };
    (@indexes $name:ident, $list:ty) => {
        impl<T> Index<$name> for $list {
            type Output = T;
            fn index(&self, at: $name) -> &T {
                &self[at.index()]
            }
        }

        impl<T> IndexMut<$name> for $list {
            fn index_mut(&mut self, at: $name) -> &mut T {
                &mut self[at.index()]
            }
        }
    };
}

index_type! {
    /// A state, by its place in [`Automaton::states`](crate::Automaton::states).
    State
}

index_type! {
    /// An input or output symbol, by its place in an [`Alphabet`](crate::Alphabet).
    Symbol
}

/// The symbol of an empty move. It sorts after every real symbol.
pub const EMPTY: Symbol = Symbol(u32::MAX);

impl Symbol {
    /// The output for a word that is accepted, or rejected.
    pub fn of_verdict(accepts: bool) -> Symbol {
        Symbol(accepts.into())
    }
}
