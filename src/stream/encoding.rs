//! Tells text from other files by its first bytes, and turns UTF-16 into UTF-8.
//!
//! Every other encoding that people meet agrees with ASCII on digits and separators, so it passes
//! through as it is.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::StreamError;

pub(super) type Input<'a> = Box<dyn Read + Send + 'a>;

const WORKBOOK: &str = "a workbook or zip archive; save the sheet as CSV, or unpack it";
const COMPRESSED: &str = "a compressed file; unpack it, or pipe it through zcat or the like";
pub(super) const BINARY: &str =
    "binary data; export it as CSV, or for raw pairs use --input-format u32le";

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", WORKBOOK),
    (b"\xD0\xCF\x11\xE0", WORKBOOK),
    (b"\x1F\x8B", COMPRESSED),
    (b"\x28\xB5\x2F\xFD", COMPRESSED),
    (b"\xFD7zX", COMPRESSED),
    (b"BZh9", COMPRESSED),
    (b"\x93NUM", "a NumPy .npy file; write the array with tofile and use --input-format u32le"),
    (b"PAR1", "a Parquet file; export it as CSV"),
    (b"%PDF", "a PDF file; export the data as CSV"),
    (b"\xFF\xFE\0\0", "UTF-32; save it as UTF-8"),
];

/// Waits for four bytes, which is no more than the shortest pair and its line ending.
pub(super) fn decode(mut input: Input<'_>) -> Result<Input<'_>, StreamError> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start).map_err(StreamError::Read)?;
    if let Some((_, advice)) = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature))
    {
        return Err(StreamError::NotText { advice });
    }
    let to_unit = match start[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0] => Some(u16::from_le_bytes as fn(_) -> _),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F] => Some(u16::from_be_bytes as _),
        _ => None,
    };
    // A terminal reports its end once, and must not be asked again.
    let rest = if start.len() < 4 { Box::new(io::empty()) } else { input };
    let input = Cursor::new(start).chain(rest);
    Ok(match to_unit {
        Some(to_unit) => Box::new(Utf16 {
            input: BufReader::with_capacity(64 << 10, input),
            to_unit,
            undecoded: Vec::new(),
            decoded: Cursor::default(),
        }),
        None => Box::new(input),
    })
}

struct Utf16<R> {
    input: R,
    to_unit: fn([u8; 2]) -> u16,
    /// Half a unit, or the first of two surrogates.
    undecoded: Vec<u8>,
    decoded: Cursor<String>,
}

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let bytes = self.input.fill_buf()?;
            let count = bytes.len();
            if count == 0 && self.undecoded.is_empty() {
                break;
            }
            self.undecoded.extend_from_slice(bytes);
            self.input.consume(count);
            self.decoded = Cursor::new(if count == 0 {
                // A cut character must not vanish: it may have been a digit.
                self.undecoded.clear();
                char::REPLACEMENT_CHARACTER.into()
            } else {
                self.decode_whole_characters()
            });
        }
        self.decoded.read(out)
    }
}

impl<R> Utf16<R> {
    fn decode_whole_characters(&mut self) -> String {
        let mut units: Vec<u16> =
            self.undecoded.as_chunks().0.iter().copied().map(self.to_unit).collect();
        units.pop_if(|unit| (0xD800..0xDC00).contains(unit));
        self.undecoded.drain(..2 * units.len());
        String::from_utf16_lossy(&units)
    }
}
