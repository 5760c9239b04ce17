//! Names the kind of a file that cannot be read as text, for the message.

/// A kind of file that people give in place of text.
#[derive(Clone, Copy)]
pub enum NotText {
    Archive,
    Compressed,
    NumpyArray,
    Parquet,
    Pdf,
    /// UTF-16 that has no byte-order mark, or UTF-32.
    WideText,
    /// It has no known signature, but has control bytes that no text has.
    Binary,
}

impl NotText {
    pub fn by_signature(beginning: &[u8; 4]) -> Option<Self> {
        match beginning {
            b"PK\x03\x04" | b"\xD0\xCF\x11\xE0" => Some(Self::Archive),
            [0x1F, 0x8B, ..] | b"\x28\xB5\x2F\xFD" | b"\xFD7zX" | b"BZh9" => Some(Self::Compressed),
            b"\x93NUM" => Some(Self::NumpyArray),
            b"PAR1" => Some(Self::Parquet),
            b"%PDF" => Some(Self::Pdf),
            [b'\t'..=b'~', 0, b'\t'..=b'~', 0] | [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => {
                Some(Self::WideText)
            }
            _ => None,
        }
    }

    /// Whether a line has bytes that show the input to be binary.
    pub fn shows_in(line: &[u8]) -> bool {
        line.iter().any(|&byte| byte < b'\t')
    }

    /// What the file seems to be, and what to do instead.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Archive => "a workbook or zip archive; save the sheet as CSV, or unpack it",
            Self::Compressed => "a compressed file; unpack it, or pipe it through zcat or the like",
            Self::NumpyArray => "a NumPy .npy file; write the array with tofile",
            Self::Parquet => "a Parquet file; export it as CSV",
            Self::Pdf => "a PDF file; export the data as CSV",
            Self::WideText => "UTF-32, or UTF-16 without a byte-order mark; save it as UTF-8",
            Self::Binary => "binary data; export it as CSV",
        }
    }
}
