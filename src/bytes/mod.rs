//! Numbers within bytes, as every part of a table file holds them.

pub(crate) mod checksum;
pub(crate) mod numbers;
#[cfg(feature = "generate")]
pub(crate) mod packing;

/// What a batch lookup writes for a target that cannot be reached.
///
/// ```
/// assert_eq!(hideseek::UNREACHABLE, 0xFFFF_FFFF);
/// ```
pub const UNREACHABLE: u32 = u32::MAX;
