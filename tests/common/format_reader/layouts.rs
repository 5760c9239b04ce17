//! The length and the lookup of each layout.

use super::{INDEX, Reader, width};

impl Reader<'_> {
    /// In a table of cuts, the bytes of a word, and the first byte of the body.
    fn word_and_body(&self) -> (u64, u64) {
        let (regions, nodes) = (self.fields[0], self.sides().1);
        let word = if regions.max(nodes) <= 65_535 { 2 } else { 4 };
        (word, 16 * regions + word * (3 * nodes + (width(regions) + 3) * regions))
    }

    /// Word number `index` after the records.
    fn word(&self, index: u64) -> u64 {
        let word = self.word_and_body().0;
        self.number(self.payload() + 16 * self.fields[0] + word * index, word)
    }

    fn in_cuts(&self, start: u64, target: u64) -> Option<u64> {
        let (regions, nodes) = (self.fields[0], self.sides().1);
        let slots = [start, target].map(|node| self.word(2 * node));
        let ranks = [start, target].map(|node| self.word(2 * node + 1));
        let row = width(slots[0] ^ slots[1]).saturating_sub(1);
        let region =
            slots.map(|slot| self.word(2 * nodes + row * regions + slot)).into_iter().min()?;

        // The outlines lead to the same region, and the ranks back to the nodes.
        let outlines = 2 * nodes + width(regions) * regions;
        assert_eq!(ranks.map(|rank| self.word(outlines + 3 * regions + rank)), [start, target]);
        let mut from_top = 0;
        loop {
            let [first, end, lower] = [0, 1, 2].map(|at| self.word(outlines + 3 * from_top + at));
            match ranks {
                [a, b] if a.max(b) < first => from_top = lower,
                [a, b] if a.min(b) >= end => from_top = lower + 1,
                _ => break assert_eq!(from_top, region),
            }
        }

        let [least_bits, pattern_bits, offset, at, lead, length, bytes, stride] =
            [(0, 1), (1, 1), (2, 1), (3, 5), (8, 4), (12, 2), (14, 1), (15, 1)]
                .map(|(at, bytes)| self.number(self.payload() + 16 * region + at, bytes));
        let half = |side: usize, index: u64| {
            let entry = 8 * (at + ranks[side] * stride + side as u64 * offset - lead);
            let pattern = self.bits(entry + least_bits, pattern_bits);
            let value = self.bits(8 * (at + pattern * length + index * bytes), 8 * bytes);
            (value != (1 << (8 * bytes)) - 1).then(|| self.bits(entry, least_bits) + value)
        };
        (0..length / bytes).filter_map(|index| Some(half(0, index)? + half(1, index)?)).min()
    }

    /// The width of the values in each region of a table of cuts.
    pub fn value_bytes(&self) -> Vec<u64> {
        (0..self.fields[0])
            .map(|region| self.number(self.payload() + 16 * region + 14, 1))
            .collect()
    }

    /// The first bytes of the minima and of the body, in the cuts of version 3.
    fn minima_and_body(&self) -> (u64, u64) {
        let (regions, nodes) = (self.fields[0], self.sides().1);
        let minima = 16 * regions + (nodes * (width(regions) + width(nodes))).div_ceil(8);
        (minima, minima + (regions * width(regions).pow(2)).div_ceil(8))
    }

    fn in_packed_cuts(&self, start: u64, target: u64) -> Option<u64> {
        let [regions, _, directions, _] = self.fields[..] else { unreachable!() };
        let (slot_bits, rank_bits) = (width(regions), width(self.sides().1));
        let addresses = [start, target].map(|node| 128 * regions + node * (slot_bits + rank_bits));
        let slots = addresses.map(|at| self.bits(at, slot_bits));
        let row = width(slots[0] ^ slots[1]).saturating_sub(1);
        let minimum = |slot| 8 * self.minima_and_body().0 + (row * regions + slot) * slot_bits;
        let region = slots.map(|slot| self.bits(minimum(slot), slot_bits)).into_iter().min()?;
        let [at, gate, end, least_bits, pattern_bits, bits] =
            [(0, 6), (6, 2), (8, 4), (12, 1), (13, 1), (14, 1)]
                .map(|(at, bytes)| self.number(self.payload() + 16 * region + at, bytes));
        let half = |side: usize, index: u64| {
            let rank = self.bits(addresses[side] + slot_bits, rank_bits);
            let entries_back = (end - rank) * directions - side as u64 * (directions - 1);
            let entry = at - entries_back * (least_bits + pattern_bits);
            let pattern = self.bits(entry + least_bits, pattern_bits);
            let value = self.bits(at + (pattern * gate + index) * bits, bits);
            (value != (1 << bits) - 1).then(|| self.bits(entry, least_bits) + value)
        };
        (0..gate).filter_map(|index| Some(half(0, index)? + half(1, index)?)).min()
    }

    /// For each of the four arrays of a tiled table: its first bit, and the widths of a tile's
    /// number and of an item. Then the bit after the last.
    fn levels(&self) -> (Vec<[u64; 3]>, u64) {
        let (mut levels, mut bit) = (Vec::new(), 0_u64);
        let grid = self.sides().0.div_ceil(512) * self.sides().1.div_ceil(512);
        for level in 0..4 {
            let tile_bits = if level == 0 {
                0
            } else {
                self.fields[level - 1].next_power_of_two().ilog2().into()
            };
            let item_bits =
                Some(tile_bits + self.fields[3 + level]).filter(|&bits| bits <= 56).unwrap_or(64);
            levels.push([bit, tile_bits, item_bits]);
            bit = (bit + item_bits * if level < 3 { 64 * self.fields[level] } else { grid })
                .next_multiple_of(8);
        }
        (levels, bit)
    }

    pub(super) fn base(&self) -> u64 {
        self.moves.iter().map(|step| step[2]).find(|&factor| factor > 1).unwrap_or(2)
    }

    /// The length that the header implies.
    pub fn length(&self) -> u64 {
        let size = match (self.layout, &self.fields[..]) {
            (1, &[bits, .., cells]) => cells * bits / 4,
            (2, &[bits, _, _, bands, ratios, cells]) => {
                (cells * bits / 4).next_multiple_of(8) + 8 * (bands + 1) + 2 * ratios
            }
            (3, &[bits]) => (self.sides().0 * self.sides().1 * bits).div_ceil(8),
            (4, &[bits, digits]) => (self.base() + self.base().pow(digits as u32)) * bits / 2,
            (6, &[.., body]) => self.minima_and_body().1 + body + 64,
            (7, &[.., body]) => self.word_and_body().1 + body + 64,
            (8, &[.., blocks]) => 32 * blocks,
            _ => self.levels().1 / 8,
        };
        self.payload() + size + 8
    }

    /// Value number `index`, unless it is all ones.
    fn value(&self, index: u64) -> Option<u64> {
        let bits = self.fields[0];
        Some(self.bits(index * bits, bits)).filter(|&value| value != (1 << bits) - 1)
    }

    pub fn distance(&self, n: u64, k: u64) -> Option<u64> {
        let (anchor, other) = if self.by_target { (k, n) } else { (n, k) };
        let (anchor, place) = match self.fields_of(INDEX) {
            Some([_, _, first, _]) => match (self.node(anchor), self.node(other)) {
                (Some(anchor), Some(place)) => (anchor - first, place),
                _ => return (n == k).then_some(0),
            },
            _ => (anchor - self.first, other - self.min),
        };
        match self.layout {
            3 => self.value(anchor * self.sides().1 + place),
            5 => self.in_tiles(anchor, place),
            8 => self.in_hubs(anchor, place),
            6 => self.in_packed_cuts(anchor, place),
            7 => self.in_cuts(anchor, place),
            _ => self.in_bands(n, k),
        }
    }

    fn in_tiles(&self, anchor: u64, place: u64) -> Option<u64> {
        let (mut index, mut sum) = (anchor / 512 * self.sides().1.div_ceil(512) + place / 512, 0);
        for (level, &[first, tile_bits, item_bits]) in self.levels().0.iter().enumerate().rev() {
            let (at, bits) = (first + index * item_bits, self.fields[3 + level]);
            let value = self.bits(at + tile_bits, bits);
            if level == 0 {
                return (value != (1 << bits) - 1).then_some(sum + value);
            }
            let side = 8_u64.pow(level as u32 - 1);
            (index, sum) = (
                64 * self.bits(at, tile_bits) + 8 * (place / side % 8) + anchor / side % 8,
                sum + value,
            );
        }
        unreachable!()
    }

    fn in_bands(&self, mut n: u64, mut k: u64) -> Option<u64> {
        let step = |addend: i64| {
            self.moves.iter().find(|step| step[3] as i64 == addend).map(|step| step[1])
        };
        let (mut up, mut down) = (step(1), step(-1));
        if self.moves.iter().any(|step| step[0] == 2) {
            (n, k, up, down) = (k, n, down, up);
        }
        let walk = |from: u64, to: u64| match from.abs_diff(to) {
            0 => Some(0),
            steps => Some(steps * if from < to { up? } else { down? }),
        };
        let (nearer, ends) = if self.layout == 4 {
            let nearer = k.min(n.max(self.max - self.max % self.base()));
            (nearer, self.ends_by_digits(n, nearer))
        } else {
            (k, self.ends_by_cells(n, k))
        };
        let best =
            ends.into_iter().filter_map(|(end, value)| Some(walk(n, end)? + value?)).min()?;
        Some(best + walk(nearer, k)?)
    }

    fn ends_by_cells(&self, n: u64, k: u64) -> [(u64, Option<u64>); 2] {
        let [bits, folded, _, bands, ratios, cells] = self.fields[..] else { unreachable!() };
        let ratio = k / n.max(1);
        let (product, next, cell) = if self.layout == 1 {
            let product = 1 << ratio.max(1).ilog2();
            (product, 2 * product, (k % (2 * product)) ^ (3 * product))
        } else {
            let directory = self.payload() + (cells * bits / 4).next_multiple_of(8);
            let band = self.number(directory + 8 * (bands + 1) + 2 * ratio.min(ratios - 1), 2);
            let [product, base, next] =
                [0, 4, 8].map(|at| self.number(directory + 8 * band + at, 4));
            (product, next, (base + if folded == 1 { k % next } else { k }) % (1 << 32))
        };
        [
            (k / product, self.value(2 * cell)),
            ((k / next + 1).max(self.min), self.value(2 * cell + 1)),
        ]
    }

    /// Takes a whole chunk wherever one is left, so that both kinds of matrix are read.
    fn ends_by_digits(&self, n: u64, k: u64) -> [(u64, Option<u64>); 2] {
        let (base, digits) = (self.base(), self.fields[1]);
        let Some(&[_, multiply, ..]) = self.moves.iter().find(|step| step[2] > 1) else {
            return [(k, Some(0)); 2];
        };
        let apply = |matrix: u64, costs: [Option<u64>; 2], count: u64| {
            let by = |from: u64, to: usize| {
                Some(self.value(4 * matrix + 2 * to as u64 + from)? + costs[to]? + count * multiply)
            };
            [0, 1].map(|from| [by(from, 0), by(from, 1)].into_iter().flatten().min())
        };
        let (mut high, mut costs, chunk) = (k, [Some(0), None], base.pow(digits as u32));
        while high / chunk >= n.max(1) {
            (high, costs) = (high / chunk, apply(base + high % chunk, costs, digits));
        }
        while high / base >= n.max(1) {
            (high, costs) = (high / base, apply(high % base, costs, 1));
        }
        [(high, costs[0]), (high / base + 1, apply(high % base, costs, 1)[1])]
    }
}
