//! Turns UTF-16 into UTF-8. Every other encoding that people meet agrees with ASCII on digits and
//! separators, so it passes through as it is.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub type Input<'a> = Box<dyn Read + Send + 'a>;

pub const BINARY: &str = "binary data; export it as CSV, or for raw pairs use --input-format u32le";

/// Also says what the first bytes suggest, in case the input fails as text. It waits for four,
/// which is no more than the shortest pair and its line ending.
pub fn decode(mut input: Input<'_>) -> io::Result<(Input<'_>, Option<&'static str>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    let unmarked = match start[..] {
        [1..=0x7F, 0, 1..=0x7F, 0] => Some(encoding_rs::UTF_16LE),
        [0, 1..=0x7F, 0, 1..=0x7F] => Some(encoding_rs::UTF_16BE),
        _ => None,
    };
    let advice = advice(&start);
    // A terminal reports its end once, and must not be asked again.
    let rest = if start.len() < 4 { Box::new(io::empty()) } else { input };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked).utf8_passthru(true);
    Ok((Box::new(decoder.build(Cursor::new(start).chain(rest))), advice))
}

fn advice(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        b"PK\x03\x04" | b"\xD0\xCF\x11\xE0" => {
            "a workbook or zip archive; save the sheet as CSV, or unpack it"
        }
        [0x1F, 0x8B, ..] | b"\x28\xB5\x2F\xFD" | b"\xFD7zX" | b"BZh9" => {
            "a compressed file; unpack it, or pipe it through zcat or the like"
        }
        b"\x93NUM" => "a NumPy .npy file; write the array with tofile and use --input-format u32le",
        b"PAR1" => "a Parquet file; export it as CSV",
        b"%PDF" => "a PDF file; export the data as CSV",
        b"\xFF\xFE\0\0" => "UTF-32; save it as UTF-8",
        _ => return None,
    })
}
