//! What several layouts have in common.

pub(crate) mod batch;
#[cfg(feature = "std")]
pub(crate) mod candidate;
#[cfg(feature = "generate")]
pub(crate) mod export;
pub(crate) mod floats;
pub(crate) mod lookup;
#[cfg(feature = "generate")]
pub(crate) mod pool;
#[cfg(feature = "generate")]
pub(crate) mod template;
pub(crate) mod values;
pub(crate) mod walks;
