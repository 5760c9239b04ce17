//! A reader written from `docs/format.md` alone.

pub struct Reader<'a> {
    bytes: &'a [u8],
    min: u64,
    max: u64,
    by_target: bool,
    first: u64,
    last: u64,
    /// Kind, cost, and the two numbers.
    moves: Vec<[u64; 4]>,
    layout: u64,
    fields: Vec<u64>,
    /// The kind and the four fields, or zeros.
    section: [u64; 5],
    /// The fields of packed moves, in version 3.
    packed: Option<[u64; 5]>,
    listing: u64,
}

/// Bytes past the end are 0.
fn number(bytes: &[u8], at: u64, width: u64) -> u64 {
    (at..at + width)
        .rfold(0, |value, at| value << 8 | u64::from(*bytes.get(at as usize).unwrap_or(&0)))
}

fn width(highest: u64) -> u64 {
    (0..64).find(|&bits| highest >> bits == 0).unwrap_or(64)
}

impl<'a> Reader<'a> {
    /// `None` for a header whose numbers are too large to compute with.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (word, long) = (|at| number(bytes, at, 4), |at| number(bytes, at, 8));
        let reader = if word(8) == 1 {
            let (min, max, count) = (word(20), word(24), long(56).min(33));
            let record = |at: u64| match word(at + 4) {
                1 => [1, word(at + 12), word(at), word(at + 8) as i32 as u64],
                divisor => [2, word(at + 12), divisor, 0],
            };
            let moves = (0..count).map(|index| record(64 + 16 * index)).collect();
            let fields =
                (0..if word(28) == 3 { 1 } else { 6 }).map(|index| word(32 + 4 * index)).collect();
            let listing = (64 + 16 * count).next_multiple_of(64);
            Self {
                bytes,
                min,
                max,
                by_target: false,
                first: min,
                last: max,
                moves,
                layout: word(28),
                fields,
                section: [0; 5],
                packed: None,
                listing,
            }
        } else {
            let count = long(60).min(33);
            let record = |at: u64| [word(at), word(at + 4), long(at + 8), long(at + 16)];
            let moves = (0..count).map(|index| record(68 + 24 * index)).collect();
            let at = 68 + 24 * count + 8;
            let fields: Vec<u64> =
                (0..long(at - 8).min(9)).map(|index| long(at + 8 * index)).collect();
            let end = at + 8 * fields.len() as u64;
            let five = |at: u64| [0, 1, 2, 3, 4].map(|index| long(at + 8 * index));
            let (section, packed, end) = match (word(8), long(end)) {
                (3, 0) => ([0; 5], Some(five(end + 8)), end + 48),
                (3, _) => (five(end + 8), Some(five(end + 48)), end + 88),
                _ => ([0; 5], None, end),
            };
            let listing = end.next_multiple_of(64);
            let (min, max, first, last) = (long(24), long(32), long(44), long(52));
            Self {
                bytes,
                min,
                max,
                by_target: word(40) == 2,
                first,
                last,
                moves,
                layout: word(20),
                fields,
                section,
                packed,
                listing,
            }
        };
        let Self { min, max, first, last, layout, section, .. } = reader;
        if min > max || section.iter().any(|&field| field >= 1 << 24) || section[3] > section[4] {
            return None;
        }
        if reader.packed.is_some_and(|fields| fields.iter().any(|&field| field > 1 << 24)) {
            return None;
        }
        let is_modest = |number: &u64| *number < 1 << 32;
        let fits_layout = match (layout, &reader.fields[..]) {
            (1 | 2, &[bits, ..]) => reader.fields.len() == 6 && bits <= 32,
            (3, &[bits]) => bits <= 32 && (max - min < 1 << 24 || reader.section[0] == 1),
            (4, &[bits, digits]) => {
                bits <= 32
                    && reader.base().checked_pow(digits as u32).is_some_and(|values| values <= 1024)
            }
            (5, &[a, b, c, w, x, y, z]) => a.min(b).min(c) > 0 && w.max(x).max(y).max(z) <= 32,
            (6, &[_, _, directions, _]) => directions > 0,
            _ => false,
        };
        let has_modest_moves = reader
            .moves
            .iter()
            .all(|step| is_modest(&step[2]) && (step[0] != 3 || is_modest(&step[3])));
        let is_ordered = min <= first && first <= last && last <= max && is_modest(&max);
        (is_ordered && fits_layout && has_modest_moves && reader.fields.iter().all(is_modest))
            .then_some(reader)
    }

    fn number(&self, at: u64, width: u64) -> u64 {
        number(self.bytes, at, width)
    }

    fn bits(&self, first: u64, count: u64) -> u64 {
        self.bits_of_file(8 * self.payload() + first, count)
    }

    fn bits_of_file(&self, first: u64, count: u64) -> u64 {
        (first..first + count)
            .rfold(0, |value, bit| value << 1 | self.number(bit / 8, 1) >> (bit % 8) & 1)
    }

    pub fn section(&self) -> u64 {
        let size = match (self.moves.iter().find(|step| step[0] == 3), self.packed) {
            (None, _) | (_, Some([0, ..])) => 0,
            (Some(&[.., count, names]), None) => 20 * count + names,
            (Some(&[.., count, names]), Some([orders, kinds, _, rise_bits, _])) => {
                let item_bits = rise_bits + width(kinds.saturating_sub(1));
                let items = (count * item_bits).div_ceil(8);
                8 * kinds + names + orders.min(2) * (self.bytes_of_ranks(count) + items)
            }
        };
        (self.listing + size).next_multiple_of(64)
    }

    fn bytes_of_ranks(&self, count: u64) -> u64 {
        ((self.sides().1 + 1) * width(count)).div_ceil(8)
    }

    pub fn payload(&self) -> u64 {
        let size = match self.section {
            [1, nodes, words, ..] => 8 * words + 4 * nodes,
            [2, text, ..] => 4 * (self.max + 1 + self.slots()) + text,
            _ => 0,
        };
        (self.section() + size).next_multiple_of(64)
    }

    /// The numbers of anchors and of places.
    fn sides(&self) -> (u64, u64) {
        match self.section {
            [1, nodes, _, first, last] => (last - first + 1, nodes),
            _ => (self.last - self.first + 1, self.max - self.min + 1),
        }
    }

    fn node(&self, position: u64) -> Option<u64> {
        let levels =
            (1..).find(|levels| (self.max - self.min) >> (5 * levels) < self.section[1])?;
        let offset = position - self.min;
        let mut number = offset >> (5 * levels);
        for level in (0..levels).rev() {
            let [shares, first] = [0, 4].map(|at| self.number(self.section() + 8 * number + at, 4));
            let share = (offset >> (5 * level)) % 32;
            if shares >> share & 1 == 0 {
                return None;
            }
            number = first + (0..share).map(|below| shares >> below & 1).sum::<u64>();
        }
        assert_eq!(self.number(self.section() + 8 * self.section[2] + 4 * number, 4), position);
        Some(number)
    }

    fn slots(&self) -> u64 {
        (2 * (self.max + 1)).next_power_of_two()
    }

    pub fn position_of(&self, label: &str) -> Option<u64> {
        let slots = self.section() + 4 * (self.max + 1);
        let text = slots + 4 * self.slots();
        let end = |position: u64| (text + self.number(self.section() + 4 * position, 4)) as usize;
        let hash = xxhash_rust::xxh64::xxh64(label.as_bytes(), 0);
        (hash % self.slots()..)
            .map(|slot| self.number(slots + 4 * (slot % self.slots()), 4))
            .take_while(|&slot| slot != 0xFFFF_FFFF)
            .filter_map(|slot| (slot >> 24 == hash >> 57).then_some(slot % (1 << 24)))
            .find(|&position| {
                let begin = if position == 0 { text as usize } else { end(position - 1) };
                &self.bytes[begin..end(position)] == label.as_bytes()
            })
    }

    /// From, to, cost and name of each listed move.
    pub fn edges(&self) -> Vec<(u64, u64, u64, &'a str)> {
        let count = self.moves[0][2];
        let Some([_, kinds, fall, rise_bits, _]) = self.packed else {
            let edge = |index: u64| {
                let [from, to, cost, name] =
                    [0, 4, 8, 12].map(|at| self.number(self.listing + 16 * index + at, 4));
                (from, to, cost, self.name(self.listing + 20 * count, name))
            };
            return (0..count).map(edge).collect();
        };
        let names = self.listing + 8 * kinds;
        let ranks = names + self.moves[0][3];
        let items = ranks + self.bytes_of_ranks(count);
        let kind_bits = width(kinds.saturating_sub(1));
        let rank = |place: u64| self.bits_of_file(8 * ranks + place * width(count), width(count));
        let lowest = if self.section[0] == 1 { 0 } else { self.min };
        let mut edges = Vec::new();
        for place in 0..self.sides().1 {
            for item in rank(place)..rank(place + 1) {
                let at = 8 * items + item * (rise_bits + kind_bits);
                let to = lowest + place + self.bits_of_file(at, rise_bits) - fall;
                let kind = self.listing + 8 * self.bits_of_file(at + rise_bits, kind_bits);
                let name = self.name(names, self.number(kind + 4, 4));
                edges.push((lowest + place, to, self.number(kind, 4), name));
            }
        }
        edges
    }

    fn name(&self, names: u64, offset: u64) -> &'a str {
        if offset == 0xFFFF_FFFF {
            return "";
        }
        let length = self.number(names + offset, 1) as usize;
        str::from_utf8(&self.bytes[(names + offset) as usize + 1..][..length]).unwrap()
    }

    /// The first bytes of the minima and of the body, in a table of cuts.
    fn minima_and_body(&self) -> (u64, u64) {
        let (regions, nodes) = (self.fields[0], self.sides().1);
        let minima = 16 * regions + (nodes * (width(regions) + width(nodes))).div_ceil(8);
        (minima, minima + (regions * width(regions).pow(2)).div_ceil(8))
    }

    fn in_cuts(&self, start: u64, target: u64) -> Option<u64> {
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

    fn base(&self) -> u64 {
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
            _ => self.levels().1 / 8,
        };
        self.payload() + size + 8
    }

    pub fn is_whole(&self) -> bool {
        let end = self.bytes.len() as u64;
        self.bytes.starts_with(b"HIDESEEK")
            && (self.number(12, 8), self.length()) == (end, end)
            && self.number(end - 8, 8)
                == xxhash_rust::xxh64::xxh64(&self.bytes[..self.bytes.len() - 8], 0)
    }

    /// Value number `index`, unless it is all ones.
    fn value(&self, index: u64) -> Option<u64> {
        let bits = self.fields[0];
        Some(self.bits(index * bits, bits)).filter(|&value| value != (1 << bits) - 1)
    }

    pub fn distance(&self, n: u64, k: u64) -> Option<u64> {
        let (anchor, other) = if self.by_target { (k, n) } else { (n, k) };
        let (anchor, place) = match self.section {
            [1, _, _, first, _] => match (self.node(anchor), self.node(other)) {
                (Some(anchor), Some(place)) => (anchor - first, place),
                _ => return (n == k).then_some(0),
            },
            _ => (anchor - self.first, other - self.min),
        };
        match self.layout {
            3 => self.value(anchor * self.sides().1 + place),
            5 => self.in_tiles(anchor, place),
            6 => self.in_cuts(anchor, place),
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
