//! What users call the nodes of a table.
//!
//! Every question takes positions. These functions turn a label into its position and back, in
//! constant time and without allocating.

use super::Table;
use crate::format::sections::Section;
use crate::graph::naming::Naming;
use crate::graph::naming::labels::Labels;

impl Table<'_> {
    /// Whether each position has a label. The positions then count from 0.
    pub const fn has_labels(&self) -> bool {
        matches!(self.description.header.section, Section::Labels(_))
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
        self.naming().labels()?.position_of(label.as_bytes())
    }

    /// The label of a position, or `None` if the table has no labels or no such position.
    pub fn label_of(&self, position: u32) -> Option<&str> {
        self.naming().labels()?.label_of(position)
    }

    /// How its nodes are named, for showing them in answers and messages.
    #[inline]
    pub fn naming(&self) -> Naming<'_> {
        match &self.description.header.section {
            Section::Labels(shape) => Naming::by_labels(Labels::new(shape, self.section_bytes())),
            Section::None | Section::Nodes(_) => Naming::default(),
        }
    }
}
