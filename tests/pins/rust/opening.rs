//! Opening tables, in every format version.

use std::io::ErrorKind;

use hideseek::{FileError, Layout, LoadError, Table};

use super::shared::{DIGITS, OLD, TILES, with_byte};

const OLD_PATH: &str = "tests/fixtures/v1-doubling.hst";

#[test]
#[allow(unsafe_code)]
fn opening() {
    let bytes = OLD.as_bytes();
    // SAFETY: nothing writes to the fixture.
    let mapped = unsafe { [Table::map(OLD_PATH), Table::map_skipping_checksum(OLD_PATH)] };
    let others = [Table::read(OLD_PATH).unwrap(), Table::from_vec(bytes.to_vec()).unwrap()];
    for table in mapped.map(Result::unwrap).iter().chain(&others) {
        assert_eq!((table.distance(5, 17), table.format_version()), (Ok(Some(4)), 1));
        assert!(matches!(
            table.layout(),
            Layout::Band { bands: 6_u32, folded: true, value_bits: 8_u32, .. }
        ));
    }
    let load = |bytes: &[u8]| Table::from_bytes(bytes).unwrap_err();
    let changed = |at: usize, to: u8| [&bytes[..at], &[to], &bytes[at + 1..]].concat();
    assert_eq!((load(b""), load(b"n,k")), (LoadError::Empty, LoadError::NotATable));
    assert_eq!(load(&changed(140, 99)), LoadError::Checksum);
    assert!(matches!(load(&changed(8, 0)), LoadError::Malformed { part, .. } if !part.is_empty()));
    assert!(matches!(
        load(&changed(8, 200)),
        LoadError::NewerVersion { found: 200_u32, supported: 1_u32.., .. }
    ));
    assert!(matches!(
        load(&bytes[..99]),
        LoadError::Truncated { expected: Some(100_u64..), found: 99_u64, .. }
    ));
    assert!(matches!(
        load(&[bytes, b"x"].concat()),
        LoadError::Extended { expected, found, .. } if found == expected + 1_u64
    ));
    assert!(matches!(
        Table::read("missing.hst"),
        Err(FileError::Io { path, error, .. })
            if path.ends_with("missing.hst") && error.kind() == ErrorKind::NotFound
    ));
    assert!(matches!(
        Table::read("Cargo.toml"),
        Err(FileError::Load { path, error: LoadError::NotATable, .. }) if path.is_file()
    ));
}

#[test]
fn files_of_version_2() {
    assert_eq!(DIGITS.format_version(), 2);
    assert!(matches!(DIGITS.layout(), Layout::Band { by_digits: true, .. }));
    assert!(matches!(TILES.layout(), Layout::Tiles { tiles: 11_u64, value_bits: 5_u32, .. }));
    let table: Table<'static> =
        Table::read_skipping_checksum("tests/fixtures/v2-tiles.hst").unwrap();
    assert_eq!(table.distance(5, 100), Ok(Some(37)));
    assert!(matches!(
        Table::from_bytes_skipping_checksum(&with_byte(TILES, 20, 200)),
        Err(LoadError::NewerFeature { feature, .. }) if !feature.is_empty()
    ));
}

#[test]
fn files_of_version_3() {
    let cuts = Table::read("tests/fixtures/v3-cuts.hst").unwrap();
    assert_eq!(cuts.format_version(), 3);
    assert!(matches!(cuts.layout(), Layout::Cuts { regions: 1_u32.., widest_gate: 1_u32.., .. }));
    assert_eq!(cuts.distance(1, 3), Ok(Some(5)));
    let gaps = Table::read("tests/fixtures/v3-gaps.hst").unwrap();
    assert_eq!(gaps.distance(5, 4_000_000_000), Ok(Some(24)));
}
