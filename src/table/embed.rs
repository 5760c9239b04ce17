//! Tables that are part of the program.
//!
//! Such a table is opened while compiling, so it costs nothing at start-up. The classic table is
//! one of them: `build.rs` generates it, and [`classic`] embeds it.

use super::Table;
use super::description::Description;

/// Embeds a table file in the program, as a `&'static Table<'static>`.
///
/// The path is that of `include_bytes!`. The header is checked while compiling, so using the
/// table takes no I/O, no allocation and no set-up. The checksum is left to whoever made the file,
/// usually a build script; see the crate's `docs/embedding.md`.
///
/// ```
/// static TABLE: &hideseek::Table = hideseek::include_table!(concat!(
///     env!("CARGO_MANIFEST_DIR"),
///     "/tests/fixtures/v1-doubling.hst"
/// ));
/// assert_eq!(TABLE.distance(5, 17), Ok(Some(4)));
/// ```
#[macro_export]
macro_rules! include_table {
    ($path:expr $(,)?) => {{
        #[repr(C, align(64))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static EMBEDDED_BYTES: &Aligned<[u8]> = &Aligned(*::core::include_bytes!($path));
        static EMBEDDED_TABLE: $crate::Table<'static> = $crate::Table::embedded(&EMBEDDED_BYTES.0);
        &EMBEDDED_TABLE
    }};
}

impl Table<'static> {
    /// This is for `include_table!` alone, where the panic is a compile error.
    #[doc(hidden)]
    pub const fn embedded(bytes: &'static [u8]) -> Self {
        match Description::read_skipping_checksum(bytes) {
            Ok(description) => Self::borrowing(description, bytes),
            Err(_) => panic!("not a whole hideseek table; `Table::from_bytes` says why"),
        }
    }
}

/// The table for `+1`, `-1` and `*2` on `0..=100_000`. It is generated when the crate is built and
/// embedded in the program: no I/O, no allocation, no set-up.
///
/// ```
/// assert_eq!(hideseek::classic().distance(5, 17), Ok(Some(4)));
/// ```
#[inline]
pub const fn classic() -> &'static Table<'static> {
    include_table!(concat!(env!("OUT_DIR"), "/classic.hst"))
}
