//! The names of the nodes of a graph that has no table yet.

use std::collections::TryReserveError;

use super::NameShape;
use super::label_set::LabelSet;

#[derive(Clone)]
pub(crate) enum NodeNames {
    None,
    /// More labels may yet come.
    Labels(LabelSet),
    /// Ids, or the cells of a map, as a file holds them.
    Section {
        shape: NameShape,
        bytes: Vec<u8>,
    },
}

impl NodeNames {
    /// Adds the section to `bytes`, and returns its shape.
    pub fn write(&self, bytes: &mut Vec<u8>) -> Result<Option<NameShape>, TryReserveError> {
        match self {
            Self::None => Ok(None),
            Self::Labels(labels) => {
                bytes.try_reserve_exact(labels.shape().bytes() as usize)?;
                labels.write(bytes);
                Ok(Some(NameShape::Labels(labels.shape())))
            }
            Self::Section { shape, bytes: section } => {
                bytes.try_reserve_exact(section.len())?;
                bytes.extend_from_slice(section);
                Ok(Some(*shape))
            }
        }
    }
}
