//! From bytes to cells: decode, cut into chunks, settle the dialect once, and split each line.

pub(super) mod chunks;
pub(super) mod clean;
pub(super) mod decode;
pub(super) mod dialect;
pub(super) mod fields;
mod heading;
pub(super) mod names;
pub(super) mod number;
pub(super) mod top;
