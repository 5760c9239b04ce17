//! Writes the distances of a matrix, and the targets that are near each start.

use super::{Answers, BLOCK, Drain};
use crate::answer::formats::OutputFormat;
use crate::input::error::StreamError;
use crate::pair::Pair;

impl Answers<'_> {
    /// Writes a row, or a piece of one. Nothing is drained.
    pub fn matrix_row(
        &mut self,
        start: u32,
        targets: &[u32],
        distances: &[u32],
        ends_row: bool,
    ) -> Result<(), StreamError> {
        for (targets, distances) in targets.chunks(BLOCK).zip(distances.chunks(BLOCK)) {
            match self.format {
                OutputFormat::Text => self.distances_in_text(distances, b' '),
                OutputFormat::U32Le => {
                    let (words, _) = self.buffer.room(size_of_val(distances)).as_chunks_mut();
                    words
                        .iter_mut()
                        .zip(distances)
                        .for_each(|(word, distance)| *word = distance.to_le_bytes());
                    self.buffer.advance(size_of_val(distances));
                }
                _ => self.write_found(
                    &[start; BLOCK][..targets.len()],
                    targets,
                    distances,
                    &mut |_| Ok(()),
                )?,
            }
        }
        if ends_row && self.format == OutputFormat::Text {
            self.buffer.remove_back(usize::from(!targets.is_empty()));
            self.text("\n");
        }
        Ok(())
    }

    /// Writes a start, one of its nearby targets and their distance.
    pub fn nearby(
        &mut self,
        pair: Pair,
        distance: u32,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        if self.format == OutputFormat::Text {
            self.word(pair.start);
            self.word(pair.target);
            self.distance(distance, b'\n');
        } else {
            self.write_found(&[pair.start], &[pair.target], &[distance], drain)?;
        }
        self.drain_if_full(drain)
    }
}
