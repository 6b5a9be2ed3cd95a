//! Sorting, for code that is in the page's first download.

/// The standard sort is compiled anew for each type, which would add 4 KB to that download. It
/// only ever sorts short lists, so there a heapsort does as well.
pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    if cfg!(feature = "full") {
        items.sort_unstable();
    } else {
        tiny_sort::unstable::sort(items);
    }
}
