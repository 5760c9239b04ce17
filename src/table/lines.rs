//! Asks a table for a *line*, which is a row or a column.
//!
//! A *row* is the distances from one start to every target, and a *column* those from every start
//! to one target. Cuts have a lookup of their own for a line, and other layouts answer it as
//! batches.

use super::{QueryError, Table};
use crate::bytes::UNREACHABLE;
use crate::layout::cuts::shape::CutShape;
use crate::pair::End;

/// A line goes through the batch lookup in pieces that fit the stack, which may be small.
const BLOCK: usize = if cfg!(feature = "std") { 2048 } else { 512 };

impl Table<'_> {
    /// Writes the distance from `start` to each of the [`targets`](Self::targets), lowest first, or
    /// [`UNREACHABLE`].
    ///
    /// # Errors
    ///
    /// `start` is outside the range, or the length of `out` is wrong.
    ///
    /// ```
    /// let table = hideseek::classic();
    /// let mut row = vec![0; table.rules().positions()];
    /// table.row_into(5, &mut row)?;
    /// assert_eq!(row[17], 4);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn row_into(&self, start: u32, out: &mut [u32]) -> Result<(), QueryError> {
        self.check_pair(start, self.spans.target.first, None)?;
        self.fill_line(start, End::Start, out)
    }

    /// Writes the distance from each of the [`starts`](Self::starts), lowest first, to `target`, or
    /// [`UNREACHABLE`].
    ///
    /// # Errors
    ///
    /// `target` is outside the range, or the length of `out` is wrong.
    ///
    /// ```
    /// let table = hideseek::classic();
    /// let mut column = vec![0; table.rules().positions()];
    /// table.column_into(17, &mut column)?;
    /// assert_eq!(column[5], 4);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn column_into(&self, target: u32, out: &mut [u32]) -> Result<(), QueryError> {
        self.check_pair(self.spans.start.first, target, None)?;
        self.fill_line(target, End::Target, out)
    }

    /// The line of a position that the table holds at this `end`.
    fn fill_line(&self, position: u32, end: End, out: &mut [u32]) -> Result<(), QueryError> {
        let others = self.spans.get(end.other());
        QueryError::check_length("out", others.len() as usize, out.len())?;
        let Some(shape) = self.lookup.as_cuts() else {
            return self.in_pieces(out, |first, out| {
                self.line_by_batches(position, end, others.first + first as u32, out)
            });
        };
        let Some(nodes) = self.nodes() else {
            self.line_in_cuts(shape, position, end, out, |node| node);
            return Ok(());
        };
        match nodes.node_at(position) {
            Some(node) => self.line_in_cuts(shape, node, end, out, |node| {
                nodes.position_of(node).wrapping_sub(others.first)
            }),
            None => {
                out.fill(UNREACHABLE);
                out[(position - others.first) as usize] = 0;
            }
        }
        Ok(())
    }

    /// The other ends are consecutive positions from `first` on.
    fn line_by_batches(
        &self,
        position: u32,
        end: End,
        first: u32,
        out: &mut [u32],
    ) -> Result<(), QueryError> {
        let copies = [position; BLOCK];
        let mut others: [u32; BLOCK] = core::array::from_fn(|i| first.wrapping_add(i as u32));
        for out in out.chunks_mut(BLOCK) {
            match end {
                End::Start => {
                    self.distances_into(&copies[..out.len()], &others[..out.len()], out)?
                }
                End::Target => {
                    self.distances_into(&others[..out.len()], &copies[..out.len()], out)?
                }
            }
            others.iter_mut().for_each(|position| *position = position.wrapping_add(BLOCK as u32));
        }
        Ok(())
    }

    /// `place_of` gives the index in `out` of a node, which it gets counted from the first.
    pub(crate) fn line_in_cuts(
        &self,
        shape: &CutShape,
        node: u32,
        end: End,
        out: &mut [u32],
        place_of: impl Fn(u32) -> u32,
    ) {
        let payload = self.payload();
        out.fill(UNREACHABLE);
        let mut put_in_place = |first_rank: u32, distances: &[u32]| {
            shape.put_in_place(payload, first_rank, distances, out, &place_of);
        };
        // Threads can share a line only in the order of its ranks, which takes memory of its own.
        #[cfg(feature = "std")]
        if self.threads_for(shape.nodes as usize) > 1
            && let Ok(mut by_rank) = crate::memory::filled(0, shape.nodes as usize)
        {
            self.line_by_rank(shape, node, end, &mut by_rank);
            return put_in_place(0, &by_rank);
        }
        shape.line(self.forced_kernel, payload, node, end, 0..shape.nodes, &mut put_in_place);
    }

    /// Writes a distance for each rank.
    #[cfg(feature = "std")]
    pub(crate) fn line_by_rank(&self, shape: &CutShape, node: u32, end: End, out: &mut [u32]) {
        let Ok(()) = self.in_pieces(out, |first, out| {
            let ranks = first as u32..(first + out.len()) as u32;
            shape.line(
                self.forced_kernel,
                self.payload(),
                node,
                end,
                ranks,
                &mut |rank, distances| {
                    out[rank as usize - first..][..distances.len()].copy_from_slice(distances);
                },
            );
            Ok::<(), core::convert::Infallible>(())
        });
    }
}
