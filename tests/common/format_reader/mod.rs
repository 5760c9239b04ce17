//! A reader written from `docs/format.md` alone. This file has all but the payload.

mod hubs;
mod layouts;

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
    sections: Vec<Section>,
    /// The fields of packed moves, since version 3.
    packed: Option<[u64; 5]>,
    listing: u64,
}

#[derive(Clone, Copy)]
pub struct Section {
    pub kind: u64,
    pub flags: u64,
    pub length: u64,
    pub fields: [u64; 4],
    /// Where its record begins in the header.
    pub record_at: u64,
}

const INDEX: u64 = 1;
const LABELS: u64 = 2;
const IDS: u64 = 3;
const MAP: u64 = 4;
const UNITS: u64 = 5;

/// Bytes past the end are 0.
fn number(bytes: &[u8], at: u64, width: u64) -> u64 {
    (at..at + width)
        .rfold(0, |value, at| value << 8 | u64::from(*bytes.get(at as usize).unwrap_or(&0)))
}

fn width(highest: u64) -> u64 {
    (0..64).find(|&bits| highest >> bits == 0).unwrap_or(64)
}

fn length_in_version_3(kind: u64, fields: [u64; 4], max: u64) -> Option<u64> {
    match (kind, fields) {
        _ if fields.iter().any(|&field| field >= 1 << 24) || max >= 1 << 32 => None,
        (INDEX, [nodes, words, ..]) => Some(8 * words + 4 * nodes),
        (LABELS, [text, ..]) => Some(4 * (max + 1 + (2 * (max + 1)).next_power_of_two()) + text),
        _ => Some(0),
    }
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
                sections: Vec::new(),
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
            let four = |at: u64| [0, 1, 2, 3].map(|index| long(at + 8 * index));
            let version = word(8);
            let mut sections = Vec::new();
            let mut end = end;
            if version >= 3 {
                let count = long(end).min(65);
                end += 8;
                for _ in 0..count {
                    sections.push(if version == 3 {
                        let fields = four(end + 8);
                        let length = length_in_version_3(long(end), fields, long(32))?;
                        Section { kind: long(end), flags: 0, length, fields, record_at: end }
                    } else {
                        let (kind, flags, length) = (word(end), word(end + 4), long(end + 8));
                        Section { kind, flags, length, fields: four(end + 16), record_at: end }
                    });
                    end += if version == 3 { 40 } else { 48 };
                }
            }
            let has_listing = version == 3 || (version > 3 && word(68) == 3);
            let packed = has_listing.then(|| five(end));
            let end = end + if has_listing { 40 } else { 0 };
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
                sections,
                packed,
                listing,
            }
        };
        let Self { min, max, first, last, layout, .. } = reader;
        let index = reader.fields_of(INDEX);
        let has_wild_index = index.is_some_and(|fields| {
            fields.iter().any(|&field| field >= 1 << 24) || fields[2] > fields[3]
        });
        if min > max
            || has_wild_index
            || reader.sections.iter().any(|section| section.length >= 1 << 32)
        {
            return None;
        }
        if reader.packed.is_some_and(|fields| fields.iter().any(|&field| field > 1 << 24)) {
            return None;
        }
        let is_modest = |number: &u64| *number < 1 << 32;
        let fits_layout = match (layout, &reader.fields[..]) {
            (1 | 2, &[bits, ..]) => reader.fields.len() == 6 && bits <= 32,
            (3, &[bits]) => bits <= 32 && (max - min < 1 << 24 || index.is_some()),
            (4, &[bits, digits]) => {
                bits <= 32
                    && reader.base().checked_pow(digits as u32).is_some_and(|values| values <= 1024)
            }
            (5, &[a, b, c, w, x, y, z]) => a.min(b).min(c) > 0 && w.max(x).max(y).max(z) <= 32,
            (6 | 7, &[_, _, directions, _]) => directions > 0,
            (8, fields) => fields.len() == 8,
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

    /// Where the first section begins.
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

    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    fn fields_of(&self, kind: u64) -> Option<[u64; 4]> {
        self.sections.iter().find(|section| section.kind == kind).map(|section| section.fields)
    }

    /// Where the section of a kind begins, or else the payload.
    fn place_of(&self, kind: Option<u64>) -> u64 {
        let before = self.sections.iter().take_while(|section| Some(section.kind) != kind);
        before.fold(self.section(), |at, section| (at + section.length).next_multiple_of(64))
    }

    pub fn payload(&self) -> u64 {
        self.place_of(None)
    }

    /// The decimals, the scale and the rounding.
    pub fn units(&self) -> [u64; 3] {
        self.fields_of(UNITS)
            .map_or([0, 1, 0], |[decimals, scale, rounding, _]| [decimals, scale, rounding])
    }

    /// The rows of a map, with whether each cell is open.
    pub fn map(&self) -> Option<Vec<Vec<bool>>> {
        let [width, height, ..] = self.fields_of(MAP)?;
        let is_open =
            |x, y| self.bits_of_file(8 * self.place_of(Some(MAP)) + y * width + x, 1) == 1;
        Some((0..height).map(|y| (0..width).map(|x| is_open(x, y)).collect()).collect())
    }

    pub fn position_of_id(&self, id: i64) -> Option<u64> {
        const FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;
        let ids = self.place_of(Some(IDS));
        let slots = ids + 8 * (self.max + 1);
        let count = (4 * (self.max + 1)).next_power_of_two();
        let product = (id as u64).wrapping_mul(FACTOR);
        let hash = (product ^ (product >> 32)).wrapping_mul(FACTOR) >> 32;
        (hash % count..)
            .map(|slot| self.number(slots + 4 * (slot % count), 4))
            .take_while(|&slot| slot != 0xFFFF_FFFF)
            .find(|position| self.number(ids + 8 * position, 8) as i64 == id)
    }

    /// The numbers of anchors and of places.
    fn sides(&self) -> (u64, u64) {
        match self.fields_of(INDEX) {
            Some([nodes, _, first, last]) => (last - first + 1, nodes),
            _ => (self.last - self.first + 1, self.max - self.min + 1),
        }
    }

    fn node(&self, position: u64) -> Option<u64> {
        let [nodes, words, ..] = self.fields_of(INDEX)?;
        let index = self.place_of(Some(INDEX));
        let levels = (1..).find(|levels| (self.max - self.min) >> (5 * levels) < nodes)?;
        let offset = position - self.min;
        let mut number = offset >> (5 * levels);
        for level in (0..levels).rev() {
            let [shares, first] = [0, 4].map(|at| self.number(index + 8 * number + at, 4));
            let share = (offset >> (5 * level)) % 32;
            if shares >> share & 1 == 0 {
                return None;
            }
            number = first + (0..share).map(|below| shares >> below & 1).sum::<u64>();
        }
        assert_eq!(self.number(index + 8 * words + 4 * number, 4), position);
        Some(number)
    }

    fn slots(&self) -> u64 {
        (2 * (self.max + 1)).next_power_of_two()
    }

    pub fn position_of(&self, label: &str) -> Option<u64> {
        let ends = self.place_of(Some(LABELS));
        let slots = ends + 4 * (self.max + 1);
        let text = slots + 4 * self.slots();
        let end = |position: u64| (text + self.number(ends + 4 * position, 4)) as usize;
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
        let lowest = if self.fields_of(INDEX).is_some() { 0 } else { self.min };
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

    pub fn is_whole(&self) -> bool {
        let end = self.bytes.len() as u64;
        self.bytes.starts_with(b"HIDESEEK")
            && (self.number(12, 8), self.length()) == (end, end)
            && self.number(end - 8, 8)
                == xxhash_rust::xxh64::xxh64(&self.bytes[..self.bytes.len() - 8], 0)
    }
}
