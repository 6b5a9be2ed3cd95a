//! Seeded random numbers that are the same on every platform, so that a seed replays a run.

pub(crate) struct Random(oorandom::Rand32);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(oorandom::Rand32::new(seed))
    }

    /// Uniform in `0..bound`, where `bound` must be from 1 to `u32::MAX`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    /// Uniform in [0, 1).
    pub fn unit(&mut self) -> f32 {
        self.0.rand_float()
    }

    /// Any item with equal chance. An empty list uses up no random number.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        if items.is_empty() {
            return None;
        }
        Some(&items[self.below(items.len())])
    }

    /// Standard normal, by Box and Muller's method.
    #[cfg(feature = "full")]
    pub fn normal(&mut self) -> f32 {
        let radius = libm::sqrtf(-2.0 * libm::logf(1.0 - self.unit()));
        radius * libm::cosf(std::f32::consts::TAU * self.unit())
    }
}
