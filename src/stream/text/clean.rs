//! The fast path, for lines of digits, one separator, digits and a line ending.
//!
//! It stops at the first line that is anything else, an error included, so it cannot disagree
//! with the tolerant parser.

use crate::rules::Rules;
use crate::stream::rows::Pairs;

/// Two numbers of eight digits, a separator and CRLF, with room to read whole words.
const WINDOW: usize = 24;
const EVERY_BYTE: u64 = u64::MAX / 0xFF;

pub(super) struct Taken {
    pub bytes: usize,
    pub lines: usize,
}

pub(super) fn take_pairs(text: &[u8], rules: &Rules, pairs: &mut Pairs) -> Taken {
    let (starts, targets) = pairs.room(text.len() / b"0 0\n".len());
    let mut taken = Taken { bytes: 0, lines: 0 };
    for (start, target) in starts.iter_mut().zip(targets) {
        let Some((first, second, length)) = text[taken.bytes..].first_chunk().and_then(line) else {
            break;
        };
        if !(rules.contains(first) && rules.contains(second)) {
            break;
        }
        (*start, *target) = (first, second);
        taken = Taken { bytes: taken.bytes + length, lines: taken.lines + 1 };
    }
    pairs.len += taken.lines;
    taken
}

#[inline(always)]
fn line(window: &[u8; WINDOW]) -> Option<(u32, u32, usize)> {
    let (first, separator) = number(window, 0)?;
    if !matches!(window[separator], b' ' | b'\t' | b',' | b';') {
        return None;
    }
    let (second, end) = number(window, separator + 1)?;
    match window[end..end + 2] {
        [b'\r', b'\n'] => Some((first, second, end + 2)),
        [b'\n' | b'\r', _] => Some((first, second, end + 1)),
        _ => None,
    }
}

/// The value of one to eight digits, and where they end.
#[inline(always)]
fn number(window: &[u8; WINDOW], at: usize) -> Option<(u32, usize)> {
    let digits = u64::from_le_bytes(*window[at..].first_chunk()?) ^ (EVERY_BYTE * u64::from(b'0'));
    // A carry can spoil only the bytes after one that is no digit.
    let others = (digits.wrapping_add(EVERY_BYTE * (0x80 - 10)) | digits) & (EVERY_BYTE * 0x80);
    let length = others.trailing_zeros() / 8;
    let digits = digits.checked_shl(64 - 8 * length)?;
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, at + length as usize))
}

#[cfg(test)]
mod tests {
    use super::super::{Dialect, Row, tolerant};
    use super::*;

    #[test]
    fn takes_only_what_the_tolerant_parser_reads_alike() {
        let rules = Rules::new("+1", 3..=crate::limits::POSITION).unwrap();
        let mut random = fastrand::Rng::with_seed(4);
        let mut taken_lines = 0;
        for _ in 0..300_000 {
            let mut byte = || match random.u8(..20) {
                0 => random.u8(14..),
                1..4 => random.choice(*b" \t,;.:/").unwrap(),
                _ => random.choice(*b"00011123456789").unwrap(),
            };
            let mut text: Vec<u8> = (0..20).map(|_| byte()).collect();
            text.truncate(random.usize(..20));
            let expected = tolerant::parse(Dialect::Pairs { swapped: false }, &text, &rules).ok();
            let ending = random.choice(["\n", "\r\n", "\r"]).unwrap().as_bytes();
            let mut pairs = Pairs::default();
            let taken = take_pairs(&[&text, ending, &[b'#'; WINDOW]].concat(), &rules, &mut pairs);
            if taken.lines > 0 {
                assert_eq!(Some(Row::Pair(pairs.starts()[0], pairs.targets()[0])), expected);
                assert_eq!((taken.lines, taken.bytes), (1, text.len() + ending.len()));
                taken_lines += 1;
            }
        }
        assert!(taken_lines > 1000);
    }
}
