//! Writes a node as it was asked for: by its position, its label, its id or its cell.

use super::Answers;
use super::escape::as_cell;
use crate::answer::formats::OutputFormat;
use crate::graph::naming::NodeName;
use crate::input::id::LEAST_INEXACT_FLOAT;

impl NodeName<'_> {
    /// The name as a JSON value. A cell is `[x,y]`. An id of 2^53 or more, either side of 0, is a
    /// string, since many parsers would round it as a number.
    ///
    /// ```
    /// use hideseek::NodeName;
    ///
    /// assert_eq!(NodeName::Id(5_822_714_326).to_json(), "5822714326");
    /// assert_eq!(NodeName::Id(i64::MAX).to_json(), r#""9223372036854775807""#);
    /// ```
    pub fn to_json(self) -> String {
        match self {
            Self::Label(label) => serde_json::Value::from(label).to_string(),
            Self::Id(id) if id.unsigned_abs() >= LEAST_INEXACT_FLOAT => format!("\"{id}\""),
            Self::Cell(cell) => format!("[{cell}]"),
            Self::Position(_) | Self::Id(_) => self.to_string(),
        }
    }
}

impl Answers<'_> {
    /// Says how the pairs from now on were asked for.
    pub fn name_nodes(&mut self, are_in_cells: bool) {
        let naming = self.solver.graph.naming;
        self.naming = if are_in_cells { naming.by_cells() } else { naming };
    }

    /// Writes a node among others with spaces between, and the space after it.
    pub(super) fn word(&mut self, position: u32) {
        match self.naming.name(position) {
            NodeName::Position(position) => return self.number(position, b' '),
            name => self.text(&name.as_word()),
        }
        self.text(" ");
    }

    /// Writes the start or the target as a column of its own, and the separator after it.
    #[inline(always)]
    pub(super) fn end(&mut self, position: u32) {
        match self.naming.name(position) {
            NodeName::Position(position) => return self.number(position, self.separator),
            name if self.format == OutputFormat::Json => self.text(&name.to_json()),
            name => self.text(&as_cell(&name.text(), self.separator)),
        }
        self.buffer.append(&[self.separator]);
    }
}
