//! What a layout tells the rest of the file about its payload.

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator writes"))]
pub(crate) struct Payload {
    pub layout_number: u32,
    pub fields: Fields,
    pub bytes: u64,
    /// The size of the largest file with this layout.
    pub size_limit: u64,
    /// Whether it holds every pair of the range, even if the header offers only a part.
    pub holds_every_pair: bool,
}

/// One more than any known layout has.
pub(super) const MOST_FIELDS: usize = 9;

/// The fields of one layout, kept without an allocator.
#[derive(Clone, Copy)]
pub(crate) struct Fields {
    values: [u64; MOST_FIELDS],
    len: usize,
}

impl Fields {
    pub(super) const NONE: Self = Self { values: [0; MOST_FIELDS], len: 0 };

    pub const fn of(values: &[u64]) -> Self {
        let mut fields = Self::NONE;
        while fields.len < values.len() {
            fields.push(values[fields.len]);
        }
        fields
    }

    pub(super) const fn push(&mut self, value: u64) {
        self.values[self.len] = value;
        self.len += 1;
    }

    pub const fn len(&self) -> usize {
        self.len
    }

    pub const fn as_slice(&self) -> &[u64] {
        self.values.split_at(self.len).0
    }
}
