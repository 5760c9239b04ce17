//! Generating tables and parts, and saving them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hideseek::{
    Edges, GenerateError, Generator, Layout, LayoutKind, QueryError, Rules, Table, Verifier,
    VerifyError, limits,
};

use super::shared::{LISTED, PART, rules};

#[test]
fn generating_saving_and_verifying() {
    let generator = |moves: &str, max: u32| Generator::new(Rules::new(moves, 0..=max).unwrap());
    let calls = AtomicU64::new(0);
    let report = |done: u64, total: u64| _ = calls.fetch_add(u64::from(done <= total), Relaxed);
    let table: Table<'static> =
        generator("+2,-3", 99).threads(2).max_size(1 << 20).progress(report).generate().unwrap();
    assert!(table.distance(0, 1) == Ok(Some(3)) && calls.swap(0, Relaxed) > 0);
    assert_eq!(Verifier::new(&table).threads(2).progress(report).verify(), Ok(10_000_u64));
    assert!(calls.load(Relaxed) > 0);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.hst");
    assert!(!path.exists());
    table.save(&path).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), table.as_bytes());

    assert!(matches!(
        generator("+1,-1,*2,*3", 99_999).max_size(50_000).generate(),
        Err(GenerateError::TooLarge {
            estimate: 50_001_u64..,
            allowed: 50_000_u64,
            within_limit: true,
            fitting_max: Some(1_u32..),
            ..
        })
    ));
    let error = generator("+1:1000000000", 5).generate().unwrap_err();
    assert!(matches!(error, GenerateError::DistanceTooLong { start: 0_u32, target: 5_u32, .. }));
    assert!(!matches!(error, GenerateError::OutOfMemory { bytes: 0_u64.., .. }));
    assert!(matches!(
        generator("+1", 5).threads(1 << 20).generate(),
        Err(GenerateError::TooManyThreads { threads: 1_usize.., .. })
    ));
    assert!(matches!(
        Verifier::new(&table).threads(1 << 20).verify(),
        Err(VerifyError::TooManyThreads { threads: 1_usize.., .. })
    ));
}

#[test]
fn parts() {
    assert_eq!([PART.starts(), PART.targets()], [5..=9, 1..=40]);
    assert!(matches!(
        PART.distances_into(&[5, 10], &[40, 1], &mut [0; 2]),
        Err(QueryError::OutsidePart {
            position: 10_u32,
            is_target: false,
            index: Some(1_usize),
            first: 5_u32,
            last: 9_u32,
            ..
        })
    ));
    let generator = || Generator::new(rules("+2,-3", 99));
    let rows = generator().targets(1..=1).starts(7..=8).generate().unwrap();
    assert_eq!([rows.starts(), rows.targets()], [7..=8, 0..=99]);
    let columns = generator().targets(1..=2).generate().unwrap();
    let mut row = [0; 2];
    columns.row_into(0, &mut row).unwrap();
    assert_eq!(row, [3, 1]);
    assert!(matches!(
        generator().starts(90..=100).generate(),
        Err(GenerateError::BadPart { first: 90_u32, last: 100_u32, min: 0_u32, max: 99_u32, .. })
    ));
}

#[test]
fn refusals_of_the_generator() {
    let cancelled = Generator::new(rules("+2,-3", 999)).cancel_if(|| true).generate();
    assert!(matches!(cancelled, Err(GenerateError::Cancelled)));
    assert!(matches!(
        Generator::new(rules("+2,*3,/5", limits::POSITION)).generate(),
        Err(GenerateError::TooWide { reason, .. }) if !reason.is_empty()
    ));
    assert!(matches!(
        Generator::new(rules("+2,*3,/5", 9_999_999)).generate(),
        Err(GenerateError::TooManyPairs { pairs: 100_000_000_000_000_u64, .. })
    ));
    let without_moves = Generator::new(*LISTED.rules()).generate();
    assert!(matches!(without_moves, Err(GenerateError::MovesNotGiven)));
}

#[test]
fn a_chosen_layout() {
    let room = Edges::grid(9, 9, 1, |_, _| true).unwrap();
    let layout = |kind| Generator::listed(&room).layout(kind).generate().unwrap().layout();
    assert!(matches!(layout(LayoutKind::Cuts), Layout::Cuts { .. }));
    assert!(matches!(layout(LayoutKind::Tiles), Layout::Tiles { .. }));
    assert!(matches!(layout(LayoutKind::Dense), Layout::Dense { .. }));
    assert!(!Generator::listed(&room).distances_only(true).generate().unwrap().has_moves());
    assert!(matches!(
        Generator::new(rules("+2,-3", 99)).layout(LayoutKind::Cuts).generate(),
        Err(GenerateError::WrongLayout { .. })
    ));
}
