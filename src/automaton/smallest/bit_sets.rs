//! Two ways to make a bit set that its library lacks.

use fixedbitset::FixedBitSet;

/// All of `0..size`.
pub(super) fn full_set(size: usize) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(size);
    set.insert_range(..);
    set
}

/// Those of `0..size` that pass a test.
pub(super) fn set_where(size: usize, is_member: impl Fn(usize) -> bool) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(size);
    set.extend((0..size).filter(|&index| is_member(index)));
    set
}
