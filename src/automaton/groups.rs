//! Lists of lists in two flat arrays.

/// Items grouped by a small integer key, in their original order within each group.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Groups<T> {
    /// Group k is `items[starts[k]..starts[k + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    /// A counting sort of `(key, item)` pairs.
    ///
    /// # Panics
    /// If a key is not below `keys`.
    pub fn new<K: Into<u32>>(keys: usize, pairs: impl Iterator<Item = (K, T)>) -> Groups<T> {
        Groups::of_slice(keys, &pairs.map(|(key, item)| (key.into(), item)).collect::<Vec<_>>())
    }

    /// Apart from `new`, so that it is compiled once for each type of item.
    fn of_slice(keys: usize, pairs: &[(u32, T)]) -> Groups<T> {
        // Counting two places up leaves each group's start one place up after the sums. There it
        // serves as the group's cursor, and ends as the start of the next group.
        let mut starts = vec![0u32; keys + 2];
        for &(key, _) in pairs {
            starts[key as usize + 2] += 1;
        }
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut items = vec![T::default(); starts[keys + 1] as usize];
        for &(key, item) in pairs {
            let next = &mut starts[key as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        starts.pop();
        Groups { starts, items }
    }

    #[inline]
    pub fn range(&self, key: impl Into<u32>) -> std::ops::Range<usize> {
        let key = key.into() as usize;
        self.starts[key] as usize..self.starts[key + 1] as usize
    }

    #[inline]
    pub fn get(&self, key: impl Into<u32>) -> &[T] {
        &self.items[self.range(key)]
    }

    pub fn get_mut(&mut self, key: impl Into<u32>) -> &mut [T] {
        let range = self.range(key);
        &mut self.items[range]
    }

    pub fn all(&self) -> &[T] {
        &self.items
    }
}
