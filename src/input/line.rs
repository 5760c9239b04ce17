//! What the readers of pairs and of graphs both ask of a whole line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::doubt::Message;
use super::text::spaces::trim;
use crate::limits;

#[inline]
pub fn check_length(line: &[u8]) -> Result<(), Message> {
    if line.len() > limits::LINE_BYTES {
        return Err(
            format!("the line is too long; the limit is {} bytes", limits::LINE_BYTES).into()
        );
    }
    Ok(())
}

/// The members of the JSON object on a line, with their values as they are written.
pub fn members(line: &[u8]) -> Result<BTreeMap<String, &RawValue>, Message> {
    serde_json::from_slice(trim(line))
        .map_err(|_| "not a whole JSON object; write one on each line".into())
}
