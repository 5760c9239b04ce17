//! The lookup in a dense table, which reads one bit field.
//!
//! It waits on memory, so vectors would gain nothing.

use super::shape::DenseShape;
use crate::bytes::numbers::bits_at;
use crate::kernel::Kernel;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::layout::shared::values::widen;

#[inline(always)]
fn distance(shape: &DenseShape, payload: &[u8], start: u32, target: u32) -> u32 {
    let first_bit = shape.first_bit(shape.part.locate(start, target));
    widen(bits_at(payload, first_bit) as u32, shape.value_bits)
}

impl LayoutLookup for DenseShape {
    #[inline(never)]
    fn single(&self, _: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        distance(self, payload, start, target)
    }

    fn batch(&self, _: Kernel, payload: &[u8], mut batch: Batch<'_>) -> bool {
        let shape = *self;
        batch.one_by_one(|start, target| distance(&shape, payload, start, target))
    }
}
