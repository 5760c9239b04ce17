//! A reader written from `docs/format.md` alone.

pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    fn number(&self, at: u64, bytes: u64) -> u64 {
        self.0[at as usize..][..bytes as usize]
            .iter()
            .rfold(0, |value, &byte| value << 8 | u64::from(byte))
    }

    /// min, max, layout, value_bits, folded, gaps, bands, ratios, cells.
    fn header(&self) -> [u64; 9] {
        std::array::from_fn(|field| self.number(20 + 4 * field as u64, 4))
    }

    fn payload(&self) -> u64 {
        (64 + 16 * self.number(56, 8)).next_multiple_of(64)
    }

    /// The length that the header implies.
    pub fn length(&self) -> Option<u64> {
        let [min, max, layout, bits, _, _, bands, ratios, cells] = self.header();
        if self.number(56, 8) > 32 || min > max || max >= 1 << 24 || bits > 32 {
            return None;
        }
        let size = match layout {
            1 => cells * bits / 4,
            2 => (cells * bits / 4).next_multiple_of(8) + 8 * (bands + 1) + 2 * ratios,
            _ => ((max - min + 1).pow(2) * bits).div_ceil(8),
        };
        Some(self.payload() + size + 8)
    }

    pub fn is_whole(&self) -> bool {
        let end = self.0.len() as u64;
        self.0.starts_with(b"HIDESEEK")
            && (self.number(8, 4), self.number(12, 8), self.length()) == (1, end, Some(end))
            && self.number(end - 8, 8) == xxhash_rust::xxh64::xxh64(&self.0[..self.0.len() - 8], 0)
    }

    pub fn distance(&self, mut n: u64, mut k: u64) -> Option<u64> {
        let [min, max, layout, bits, folded, _, bands, ratios, cells] = self.header();
        let (payload, none) = (self.payload(), (1 << bits) - 1);
        if layout == 3 {
            let bit = ((n - min) * (max - min + 1) + (k - min)) * bits;
            return Some(self.number(payload + bit / 8, 8) >> (bit % 8) & none)
                .filter(|&value| value != none);
        }

        let moves = (0..self.number(56, 8))
            .map(|index| [0, 4, 8, 12].map(|at| self.number(64 + 16 * index + at, 4)));
        let step =
            |addend: i32| moves.clone().find(|step| step[2] as i32 == addend).map(|step| step[3]);
        let (mut up, mut down) = (step(1), step(-1));
        if moves.clone().any(|step| step[1] > 1) {
            (n, k, up, down) = (k, n, down, up);
        }
        let ratio = k / n.max(1);
        let (product, next, cell) = if layout == 1 {
            let product = 1 << ratio.max(1).ilog2();
            (product, 2 * product, (k % (2 * product)) ^ (3 * product))
        } else {
            let directory = payload + (cells * bits / 4).next_multiple_of(8);
            let band = self.number(directory + 8 * (bands + 1) + 2 * ratio.min(ratios - 1), 2);
            let [product, base, next] =
                [0, 4, 8].map(|at| self.number(directory + 8 * band + at, 4));
            (product, next, (base + if folded == 1 { k % next } else { k }) % (1 << 32))
        };
        let via = |end: u64, half: u64| {
            let value = self.number(payload + (2 * cell + half) * bits / 8, bits / 8);
            let walk = match n.abs_diff(end) {
                0 => 0,
                steps => steps * if n < end { up? } else { down? },
            };
            (value != none).then_some(walk + value)
        };
        [via(k / product, 0), via((k / next + 1).max(min), 1)].into_iter().flatten().min()
    }
}
