//! What users call the nodes of a table.
//!
//! Every question takes positions. These functions turn a label, an id or a cell into its position
//! and back, in constant time and without allocating.

use super::Table;
use crate::format::sections::Placed;
use crate::graph::naming::grid::Grid;
use crate::graph::naming::{NameShape, Naming};

impl Table<'_> {
    /// Whether each position has a label. The positions then count from 0.
    pub const fn has_labels(&self) -> bool {
        matches!(self.name_shape(), Some(NameShape::Labels(_)))
    }

    /// The position of the node with exactly this label, if there is one.
    ///
    /// ```
    /// let table = hideseek::Table::from_bytes(include_bytes!("../../tests/fixtures/v3-labels.hst"))?;
    /// let seoul = table.position_of("Seoul").unwrap();
    /// let busan = table.position_of("Busan").unwrap();
    /// assert_eq!(table.distance(seoul, busan), Ok(Some(325)));
    /// assert_eq!(table.label_of(busan), Some("Busan"));
    /// # Ok::<(), hideseek::LoadError>(())
    /// ```
    pub fn position_of(&self, label: &str) -> Option<u32> {
        self.naming().position_of(label)
    }

    /// The label of a position, or `None` if the table has no labels or no such position.
    pub fn label_of(&self, position: u32) -> Option<&str> {
        self.naming().labels()?.label_of(position)
    }

    /// Whether each position has an id, which may be any 64-bit signed number. The positions then
    /// count the ids from 0, in rising order.
    pub const fn has_ids(&self) -> bool {
        matches!(self.name_shape(), Some(NameShape::Ids(_)))
    }

    /// The position of the node with this id, if there is one.
    #[inline]
    pub fn position_of_id(&self, id: i64) -> Option<u32> {
        self.naming().position_of_id(id)
    }

    /// The id of a position, or `None` if the table has no ids or no such position.
    pub fn id_of(&self, position: u32) -> Option<i64> {
        self.naming().ids()?.id_of(position)
    }

    /// The size and the walls of the map that the table was made from. A table of format version 3
    /// or earlier does not record them.
    pub fn grid(&self) -> Option<Grid<'_>> {
        self.naming().grid()
    }

    /// How its nodes are named, for showing them in answers and messages.
    #[inline]
    pub fn naming(&self) -> Naming<'_> {
        match &self.description.header.sections.names {
            Some(Placed { shape, offset }) => Naming::new(shape, self.section_bytes(*offset)),
            None => Naming::default(),
        }
    }

    const fn name_shape(&self) -> Option<NameShape> {
        match self.description.header.sections.names {
            Some(Placed { shape, .. }) => Some(shape),
            None => None,
        }
    }
}
