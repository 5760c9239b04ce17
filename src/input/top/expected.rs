//! What the reader of a file knows before it looks at the top.

use crate::input::columns::Column;
use crate::input::doubt::{Doubt, Message};
use crate::input::text::fields::Delimiter;
use crate::pair::Pair;

/// What the caller knows about a file beforehand.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub ends: Ends<'a>,
    /// The chosen columns, if any. The start and the target come first, or the x of each.
    pub columns: &'a [Column],
    /// Whether the first row is a header or a line of counts, if the caller has said so.
    pub has_header: Option<bool>,
    pub is_graph: bool,
}

/// What stands in the columns of the start and the target.
#[derive(Clone, Copy)]
pub enum Ends<'a> {
    /// On a map, they may be cells too.
    Numbers { or_cells: bool },
    /// The labels of a table. The function says whether a field is one of them.
    Labels(&'a dyn Fn(&[u8]) -> bool),
    /// Labels that are yet to be learned. They may hold spaces and commas, so no single line can
    /// tell the delimiter, and the caller does.
    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only graphs have them"))]
    AnyText(Delimiter),
}

impl Expected<'_> {
    /// The columns of the two ends, if both are chosen by position.
    pub fn chosen_indices(&self) -> Option<Pair<usize>> {
        let [start, target, ..] = self.columns else { return None };
        Pair { start, target }.filter_map(Column::index)
    }

    pub fn unclear_header(&self) -> Message {
        self.doubt_about_columns().saying(match self.is_graph {
            true => "the header does not name one from and one to",
            false => "the header does not name one start and one target",
        })
    }

    pub(super) fn doubt_about_columns(&self) -> Doubt {
        if self.is_graph { Doubt::EdgeColumns } else { Doubt::UnclearHeader }
    }
}
