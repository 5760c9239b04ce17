//! The proof.

use hideseek::{Generator, Table, Verified, Verifier, VerifyError, limits};

use super::shared::{DIGITS, LISTED, PART, TILES, rules, with_byte};

#[test]
fn verifying_less_than_all() {
    let window = Verifier::new(TILES).starts(1..=2).targets(5..=9).report().unwrap();
    assert!(matches!(window, Verified { pairs: 10_u64, sampled: None, entries: None, .. }));
    let sample = Verifier::new(DIGITS).sample(100);
    assert!(matches!(
        sample.report(),
        Ok(Verified { pairs: 1764, sampled: Some(100_u64), entries: Some(1032_u64), .. })
    ));
    assert_eq!(sample.verify(), Ok(100));
    assert!(matches!(
        Verifier::new(PART).starts(1..=9).report(),
        Err(VerifyError::BadWindow { is_target: false, first: 5_u32, last: 9_u32, .. })
    ));
    let wide = Generator::new(rules("+1", limits::POSITION)).generate().unwrap();
    assert!(matches!(
        Verifier::new(&wide).sample(1 << 60).report(),
        Err(VerifyError::TooManyPairs { pairs: 1_u64.., .. })
    ));
}

#[test]
fn verifying_damage() {
    let verify = |bytes: Vec<u8>| {
        let table = Table::from_bytes_skipping_checksum(&bytes).unwrap();
        Verifier::new(&table).starts(0..=0).targets(0..=0).report().unwrap_err()
    };
    let error = verify(with_byte(DIGITS, 1000, 99));
    assert!(matches!(error, VerifyError::WrongEntry { index: 808_u64, .. }));
    assert_ne!(error, VerifyError::OutOfMemory);

    let damaged = with_byte(LISTED, 128, 99);
    let table = Table::from_bytes_skipping_checksum(&damaged).unwrap();
    assert_eq!(Verifier::new(&table).report(), Err(VerifyError::DamagedMoves));
}
