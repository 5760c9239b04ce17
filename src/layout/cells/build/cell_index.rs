//! Finds cells for the generator, in the places where the lookup will find them.
//!
//! It also writes the directory, which is how the lookup learns those places.

use crate::layout::cells::shape::{BandIndex, CellShape, DIRECTORY_ENTRY_BYTES, doubling_cell};
use crate::layout::shared::floats::FLOAT_LIMIT;
use crate::search::band::bands::Bands;

pub(super) struct CellIndex<'a> {
    bands: &'a Bands,
    shape: CellShape,
    /// For each band, what to add to a key for the number of its cell. The sum may wrap.
    offsets: Vec<u32>,
}

pub(super) struct Location {
    pub cell: usize,
    /// So many of the targets just below this one have the cells just below its cell.
    pub neighbours_below: u32,
}

impl<'a> CellIndex<'a> {
    pub fn new(bands: &'a Bands, shape: CellShape) -> Self {
        let mut offsets = Vec::new();
        let mut next_cell = 0_u32;
        for band in 0..bands.count() {
            let keys = bands.keys(band, shape.folded);
            offsets.push(next_cell.wrapping_sub(keys.first));
            next_cell += keys.len() as u32;
        }
        Self { bands, shape, offsets }
    }

    pub fn locate(&self, band: usize, target: u32) -> Location {
        if self.shape.index == BandIndex::Doubling {
            let cell = doubling_cell(band as u32, target) as usize;
            return Location { cell, neighbours_below: target % self.bands.products[band] };
        }
        let key = if self.shape.folded { target % self.bands.period(band) } else { target };
        Location { cell: self.offsets[band].wrapping_add(key) as usize, neighbours_below: key }
    }

    pub fn write_directory(&self, payload: &mut [u8]) {
        if self.shape.index != BandIndex::Directory {
            return;
        }
        let products = &self.bands.products;
        let directory = &mut payload[self.shape.directory_at() as usize..];
        let entries = directory.chunks_mut(DIRECTORY_ENTRY_BYTES as usize);
        // The last entry only gives the band before it a next product.
        let offsets = self.offsets.iter().chain(&[0]);
        for ((entry, &product), &offset) in entries.zip(products).zip(offsets) {
            let numbers = [product.min(FLOAT_LIMIT), offset].map(u32::to_le_bytes);
            entry.copy_from_slice(numbers.as_flattened());
        }
        let (band_of_ratio, _) = payload[self.shape.ratios_at() as usize..].as_chunks_mut();
        for band in 1..self.bands.count() {
            let ratios =
                products[band] as usize..products[band + 1].min(self.shape.ratios) as usize;
            band_of_ratio[ratios].fill((band as u16).to_le_bytes());
        }
    }
}
