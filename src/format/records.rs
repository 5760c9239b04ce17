//! The fixed-width records at the start of a file.
//!
//! The generator writes them with serde and bincode. The reader may link neither, so each has a
//! `const` decoder here.

macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $int:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub $field: $int,)*
        }

        impl $name {
            pub const BYTES: usize = 0 $(+ size_of::<$int>())*;

            /// The caller has checked that `BYTES` bytes follow `at`.
            pub const fn read(file: &[u8], mut at: usize) -> Self {
                Self {
                    $($field: {
                        at += size_of::<$int>();
                        <$int>::from_le_bytes(array_at(file, at - size_of::<$int>()))
                    },)*
                }
            }
        }
    };
}

record! {
    /// The part that every format version shares.
    Preamble {
        #[allow(dead_code, reason = "the reader compares the bytes, to judge very short files")]
        magic: u64,
        version: u32,
        /// Of the whole file, in bytes.
        length: u64,
    }
}

record! {
    /// The range and the layout. The fields after `value_bits` are 0 in a dense table.
    Header {
        min: u32,
        max: u32,
        layout: u32,
        value_bits: u32,
        folded: u32,
        gaps: u32,
        bands: u32,
        ratios: u32,
        cells: u32,
    }
}

record! {
    /// One move. A `u64` count comes before the first.
    MoveRecord {
        multiplier: u32,
        divisor: u32,
        addend: i32,
        cost: u32,
    }
}

/// The `N` bytes from `at`, which the caller has checked to be there.
#[inline]
pub(crate) const fn array_at<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let mut array = [0; N];
    array.copy_from_slice(bytes.split_at(at).1.split_at(N).0);
    array
}
