//! One side of the map.

use std::ops::RangeInclusive;

/// The positions along one side of the map.
pub struct Axis {
    pub window: RangeInclusive<u32>,
    pub pixels: usize,
}

impl Axis {
    fn positions(&self) -> u64 {
        u64::from(self.window.end() - self.window.start()) + 1
    }

    /// The position at the middle of each pixel.
    pub fn samples(&self) -> Vec<u32> {
        let offset = |pixel: u64| (2 * pixel + 1) * self.positions() / (2 * self.pixels as u64);
        (0..self.pixels as u64).map(|pixel| self.window.start() + offset(pixel) as u32).collect()
    }

    /// The pixel at the middle of a position.
    pub fn pixel(&self, position: u32) -> i32 {
        let offset = u64::from(position - self.window.start());
        ((2 * offset + 1) * self.pixels as u64 / (2 * self.positions())) as i32
    }
}
