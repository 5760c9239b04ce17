//! Input that arrives in pieces, as from a pipe.

use std::io::{self, Read};
use std::sync::Mutex;

use hideseek::stream::Stream;

struct Pieces<'a, F>(&'a [u8], F);

impl<F: FnMut() -> usize> Read for Pieces<'_, F> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let size = self.1().clamp(1, out.len());
        self.0.read(&mut out[..size])
    }
}

/// The output and every message, when no read gives more than `piece_size()` bytes.
pub fn run_in_pieces(
    stream: Stream,
    input: &[u8],
    piece_size: impl FnMut() -> usize + Send,
) -> (Vec<u8>, Vec<String>) {
    let (mut output, messages) = (Vec::new(), Mutex::new(Vec::new()));
    let stream = stream.on_bad_row(|row| messages.lock().unwrap().push(row.to_string()));
    let stream = stream.on_note(|note| messages.lock().unwrap().push(format!("note: {note}")));
    let failure = stream.run(Pieces(input, piece_size), &mut output).err();
    drop(stream);
    let mut messages = messages.into_inner().unwrap();
    messages.extend(failure.map(|error| error.to_string()));
    messages.dedup();
    (output, messages)
}
