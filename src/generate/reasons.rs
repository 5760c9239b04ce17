//! Says in one line which layout a table has, and why it has no other.

use std::fmt;

use crate::layout::LayoutKind;
use crate::task::RoughBytes;

/// Why a layout was not taken.
#[derive(Clone, Copy)]
pub(super) enum Objection {
    /// Its cuts would be too wide, its lists too long, or its tiles too many.
    Unsuited,
    Larger {
        bytes: u64,
    },
    /// It would be a little smaller, and slower to ask.
    SavesLittle,
    Slower,
    /// It would pass the size allowed, the memory or a limit.
    NoRoom,
}

pub(super) enum Reasons {
    Bands,
    Chosen { kind: LayoutKind, objections: Vec<(LayoutKind, Objection)> },
}

impl fmt::Display for Reasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (chosen, objections) = match self {
            Self::Bands => {
                return f
                    .write_str("the layout is band, which these steps of one make the smallest");
            }
            Self::Chosen { kind, objections } => (kind, objections),
        };
        write!(f, "the layout is {}", chosen.name())?;
        let in_order = LayoutKind::ALL
            .iter()
            .filter_map(|kind| objections.iter().rfind(|(other, _)| other == kind));
        for (index, &(kind, objection)) in in_order.enumerate() {
            f.write_str(if index == 0 { ": " } else { "; " })?;
            let subject = if kind == LayoutKind::Dense { "a dense table" } else { kind.name() };
            write!(f, "{subject} would ")?;
            match (objection, kind) {
                (Objection::Unsuited, LayoutKind::Cuts) => f.write_str("be too wide"),
                (Objection::Unsuited, LayoutKind::Hubs) => f.write_str("be too many"),
                (Objection::Unsuited, _) => f.write_str("repeat too little"),
                (Objection::Larger { bytes }, _) => write!(f, "take about {}", RoughBytes(bytes)),
                (Objection::SavesLittle, _) => f.write_str("save little"),
                (Objection::Slower, _) => f.write_str("take longer to make"),
                (Objection::NoRoom, _) => f.write_str("not fit"),
            }?;
        }
        Ok(())
    }
}
