//! Bytes that are filled in place, by a read or by the formatter.

/// Unlike a `Vec`, it stays initialised past `len`, so that filling it again clears nothing.
#[derive(Default)]
pub struct Buffer {
    memory: Vec<u8>,
    pub len: usize,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.memory[..self.len]
    }

    /// Space for `bytes` more. The caller adds what it fills to `len`.
    #[inline(always)]
    pub fn room(&mut self, bytes: usize) -> &mut [u8] {
        // Keeps a run of small requests from growing it one by one.
        const SPARE: usize = 1024;
        if self.memory.len() < self.len + bytes {
            self.memory.resize(self.len + bytes + SPARE, 0);
        }
        &mut self.memory[self.len..][..bytes]
    }

    #[inline(always)]
    pub fn append(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }

    pub fn remove_front(&mut self, bytes: usize) {
        self.memory.copy_within(bytes..self.len, 0);
        self.len -= bytes;
    }
}
