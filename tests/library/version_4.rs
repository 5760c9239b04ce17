//! The sections of format version 4: their fixtures, their flags, and damage to them.

use hideseek::{LoadError, Table, Verifier, VerifyError};

use crate::common::fixtures::{IDS, LABELS_4, MAP};
use crate::common::format_reader::Reader;
use crate::common::{fuzz, reseal};

const ALL_IDS: [i64; 5] = [i64::MIN, -7, 12, 5_822_714_326, i64::MAX];

#[test]
fn the_fixtures_answer_rightly_and_follow_the_description() {
    for bytes in [IDS, MAP, LABELS_4] {
        let table = Table::from_bytes(bytes).unwrap();
        let reader = Reader::new(bytes).unwrap();
        assert!(reader.is_whole() && table.format_version() == 4);
        assert!(Verifier::new(&table).verify().is_ok());
        for (start, target) in table
            .starts()
            .take(90)
            .flat_map(|start| table.targets().take(90).map(move |target| (start, target)))
        {
            let found = table.distance(start, target).unwrap();
            assert_eq!(reader.distance(start.into(), target.into()), found.map(u64::from));
        }
    }
    let ids = Table::from_bytes(IDS).unwrap();
    assert_eq!(ALL_IDS.map(|id| ids.position_of_id(id)), [0, 1, 2, 3, 4].map(Some));
    assert_eq!((ids.distance(0, 4), ids.decimals(), ids.scale()), (Ok(Some(3538)), 1, 1));
    let map = Table::from_bytes(MAP).unwrap();
    let grid = map.grid().unwrap();
    assert_eq!(
        (grid.width(), grid.height(), grid.is_wall(2), grid.is_wall(1039)),
        (40, 26, true, false)
    );
    assert_eq!((map.distance(0, 41), map.distance(41, 0)), (Ok(Some(3500)), Ok(Some(1414))));
    assert_eq!(Reader::new(MAP).unwrap().units(), [0, 1000, 467]);
    assert_eq!(Reader::new(LABELS_4).unwrap().position_of("Busan"), Some(2));
}

/// The file with the kind of one section changed to one that no release has.
fn with_unknown_kind(original: &[u8], section: usize) -> Vec<u8> {
    let mut bytes = original.to_vec();
    bytes[Reader::new(original).unwrap().sections()[section].record_at as usize] = 99;
    reseal(&mut bytes);
    bytes
}

#[test]
fn an_unknown_section_is_skipped_only_if_its_flag_allows_that() {
    let flags = |bytes| {
        Reader::new(bytes)
            .unwrap()
            .sections()
            .iter()
            .map(|section| section.flags)
            .collect::<Vec<_>>()
    };
    assert_eq!([flags(MAP), flags(IDS)], [vec![0, 1, 1], vec![0, 0]]);
    for section in [1, 2] {
        let bytes = with_unknown_kind(MAP, section);
        let table = Table::from_bytes(&bytes).unwrap();
        assert_eq!(
            (table.grid().is_some(), table.scale()),
            [(false, 1000), (true, 1)][section - 1]
        );
        assert_eq!(table.distance(0, 41), Ok(Some(3500)));
    }
    for (original, section) in [(MAP, 0), (IDS, 0), (IDS, 1)] {
        let error = Table::from_bytes(&with_unknown_kind(original, section)).unwrap_err();
        assert!(matches!(error, LoadError::NewerFeature { .. }), "{error}");
    }
}

#[test]
fn a_flipped_bit_is_harmless_and_never_leads_to_another_node() {
    for original in [IDS, MAP] {
        let reader = Reader::new(original).unwrap();
        let mut caught = 0;
        for bit in 8 * 20..8 * reader.payload() as usize {
            let mut bytes = original.to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(Table::from_bytes(&bytes).is_err());
            fuzz::table(&bytes);
            if bit / 8 < reader.section() as usize {
                continue;
            }
            let table = Table::from_bytes_skipping_checksum(&bytes).unwrap();
            for (position, id) in (0..).zip(ALL_IDS) {
                assert!(
                    table.position_of_id(id).is_none_or(|found| found == position),
                    "bit {bit}"
                );
            }
            let result = Verifier::new(&table).threads(1).verify();
            assert!(matches!(result, Ok(_) | Err(VerifyError::DamagedNodes)), "bit {bit}");
            assert!(result.is_err() || table.grid().is_none_or(|grid| !grid.is_wall(41)));
            caught += u32::from(result.is_err());
        }
        assert!(caught > 300, "{caught}");
        assert!(
            (0..original.len())
                .all(|length| Table::from_bytes_skipping_checksum(&original[..length]).is_err())
        );
    }
}
