//! Asks a table for the distance of one pair, or for those of a batch.

use super::{QueryError, Table};
use crate::bytes::UNREACHABLE;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::pair::Pair;

impl Table<'_> {
    /// The cost of a cheapest route from `start` to `target`, or `None` if there is no route.
    ///
    /// # Errors
    ///
    /// A position is outside the range.
    ///
    /// ```
    /// let table = hideseek::classic();
    /// assert_eq!(table.distance(5, 17), Ok(Some(4)));
    /// assert!(table.distance(5, 100_001).is_err());
    /// ```
    #[inline(always)]
    pub fn distance(&self, start: u32, target: u32) -> Result<Option<u32>, QueryError> {
        if let Some(distance) = self.lookup.shortcut(start, target) {
            return Ok(distance);
        }
        self.check_pair(start, target, None)?;
        let distance = self.look_up(start, target);
        Ok((distance != UNREACHABLE).then_some(distance))
    }

    /// Writes the distance from `starts[i]` to `targets[i]` to `out[i]`, or [`UNREACHABLE`].
    /// With vector instructions this is several times as fast as a loop over
    /// [`distance`](Self::distance), and without them about as fast.
    ///
    /// # Errors
    ///
    /// The lengths differ, or a position is outside the range. The error names the first such
    /// index, and `out` is right only before that index.
    ///
    /// ```
    /// let mut out = [0; 3];
    /// hideseek::classic().distances_into(&[5, 6, 0], &[17, 3, 100_000], &mut out)?;
    /// assert_eq!(out, [4, 3, 22]);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn distances_into(
        &self,
        starts: &[u32],
        targets: &[u32],
        out: &mut [u32],
    ) -> Result<(), QueryError> {
        QueryError::check_lengths(starts, targets, out)?;
        let batch = Batch { starts, targets, out, spans: self.spans };
        let holds_all = match self.nodes() {
            None => self.lookup.batch(self.kernel(), self.payload(), batch),
            Some(nodes) => self.batch_by_nodes(nodes, batch),
        };
        if holds_all {
            return Ok(());
        }
        // The lookup says only that some pair lies outside, so this finds the first.
        for (index, (&start, &target)) in starts.iter().zip(targets).enumerate() {
            self.check_pair(start, target, Some(index))?;
        }
        Ok(())
    }

    /// The distance or `UNREACHABLE`, for a pair that the payload is known to hold.
    #[inline(always)]
    pub(crate) fn look_up(&self, start: u32, target: u32) -> u32 {
        if let Some(shape) = self.lookup.as_cuts() {
            return self.look_up_in_cuts(shape, start, target);
        }
        if self.lookup.as_hubs().is_some() {
            return self.look_up_in_hubs(start, target);
        }
        match self.description.header.sections.nodes {
            Some(_) => self.look_up_by_nodes(start, target),
            None => self.look_up_nodes(Pair { start, target }),
        }
    }

    /// The same for two ends as the payload numbers them, which an index of nodes has given.
    #[inline(always)]
    pub(super) fn look_up_nodes(&self, ends: Pair) -> u32 {
        self.lookup.single(self.forced_kernel, self.payload(), ends.start, ends.target)
    }

    #[inline]
    pub(crate) fn payload(&self) -> &[u8] {
        self.as_bytes().get(self.payload_at..).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn check_pair(
        &self,
        start: u32,
        target: u32,
        index: Option<usize>,
    ) -> Result<(), QueryError> {
        QueryError::check_pair(self.rules(), self.spans, Pair { start, target }, index)
    }
}
