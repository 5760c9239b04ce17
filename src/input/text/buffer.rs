//! Bytes that are filled in place, by a read or by a formatter.
//!
//! Unlike a `Vec`, a [`Buffer`] keeps its memory initialised past its length. So it can hand out
//! room to write in without clearing that first.

use std::io;

#[derive(Default)]
pub struct Buffer {
    memory: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.memory[..self.len]
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Room for so many more bytes. The caller then says with `advance` how many it has filled.
    #[inline(always)]
    pub fn room(&mut self, bytes: usize) -> &mut [u8] {
        // This keeps a run of small requests from growing the memory one by one.
        const SPARE: usize = 1024;
        if self.memory.len() < self.len + bytes {
            self.memory.resize(self.len + bytes + SPARE, 0);
        }
        &mut self.memory[self.len..][..bytes]
    }

    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        self.len += bytes;
    }

    #[inline(always)]
    pub fn append(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.advance(bytes.len());
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn remove_front(&mut self, bytes: usize) {
        self.memory.copy_within(bytes..self.len, 0);
        self.len -= bytes;
    }

    #[inline(always)]
    pub fn remove_back(&mut self, bytes: usize) {
        self.len -= bytes;
    }
}

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
