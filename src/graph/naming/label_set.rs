//! Collects the labels of a graph, and gives each the next free position.
//!
//! They are kept in the three arrays that a file holds, so the reader's own search finds them here
//! too, and writing them is a copy.

use std::collections::TryReserveError;

use super::labels::{EMPTY_SLOT, LabelShape, Labels, Number, Probe};
use crate::limits;
use crate::memory::filled;

#[derive(Clone, Default)]
pub(crate) struct LabelSet {
    ends: Vec<Number>,
    slots: Vec<Number>,
    text: Vec<u8>,
}

impl LabelSet {
    #[inline]
    pub fn view(&self) -> Labels<'_> {
        Labels { ends: &self.ends, slots: &self.slots, text: &self.text }
    }

    pub fn shape(&self) -> LabelShape {
        LabelShape { count: self.ends.len() as u32, text_bytes: self.text.len() as u32 }
    }

    /// The position of a label. A new one is added first. An error says what is wrong with it.
    pub fn add(&mut self, label: &str) -> Result<u32, String> {
        if let Some(position) = self.view().position_of(label.as_bytes()) {
            return Ok(position);
        }
        if label.is_empty() {
            Err("is empty".into())
        } else if label.len() > limits::LABEL_BYTES {
            Err(format!("has {} bytes; the limit is {}", label.len(), limits::LABEL_BYTES))
        } else if self.ends.len() == limits::VISITED_POSITIONS {
            Err(format!("is one too many; the limit is {} labels", limits::VISITED_POSITIONS))
        } else {
            self.push(label).map_err(|_| "does not fit in memory".into())
        }
    }

    fn push(&mut self, label: &str) -> Result<u32, TryReserveError> {
        let position = self.ends.len() as u32;
        self.text.try_reserve(label.len())?;
        self.ends.try_reserve(1)?;
        let slots = LabelShape { count: position + 1, ..self.shape() }.slots();
        if slots > self.slots.len() {
            self.slots = filled(EMPTY_SLOT, slots)?;
            (0..position).for_each(|earlier| self.fill_slot(earlier));
        }
        self.text.extend_from_slice(label.as_bytes());
        self.ends.push((self.text.len() as u32).to_le_bytes());
        self.fill_slot(position);
        Ok(position)
    }

    fn fill_slot(&mut self, position: u32) {
        let labels = self.view();
        let probe = labels.bytes_of(position).map(|label| labels.probe(label));
        let Some(Probe::Vacant { slot, tag }) = probe else {
            unreachable!("the label is new, and half of the slots are empty")
        };
        self.slots[slot] = (tag | position).to_le_bytes();
    }

    /// Finding a label takes three reads, each of which waits for the one before. Making each read
    /// for many labels at once lets their waits overlap, and the real searches then find it cached.
    #[cfg(feature = "stream")]
    pub fn bring_into_cache<'a>(&self, labels: impl Iterator<Item = &'a [u8]>) {
        const FITTING_THE_CACHE: usize = 1 << 14;
        if self.ends.len() <= FITTING_THE_CACHE {
            return;
        }
        let view = self.view();
        let slots: Vec<usize> = labels.map(|label| view.first_slot(label)).collect();
        let positions: Vec<u32> = slots.into_iter().map(|slot| view.position_in(slot)).collect();
        let texts: Vec<&[u8]> = positions.into_iter().filter_map(|at| view.bytes_of(at)).collect();
        let bytes = texts.into_iter().map(|text| text[0] ^ text[text.len() - 1]);
        std::hint::black_box(bytes.fold(0, |all, byte| all ^ byte));
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self.ends.as_flattened());
        bytes.extend_from_slice(self.slots.as_flattened());
        bytes.extend_from_slice(&self.text);
    }
}
