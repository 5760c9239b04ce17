//! One listed move, whichever form its listing has.

use crate::pair::End;

/// The offset of the name of a move that has none. It lies past any names.
pub(crate) const UNNAMED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ListedMove {
    pub from: u32,
    pub to: u32,
    pub cost: u32,
    pub name_offset: u32,
}

impl ListedMove {
    #[inline(always)]
    pub fn end(self, end: End) -> u32 {
        match end {
            End::Start => self.from,
            End::Target => self.to,
        }
    }
}
