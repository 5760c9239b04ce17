//! Each item with no more than the feature that offers it. This file is also compiled with each
//! feature alone.

use std::ops::RangeInclusive;

use hideseek::{Table, classic};

#[test]
fn without_any_feature() {
    const CLASSIC: &Table = classic();
    const STARTS: RangeInclusive<u32> = CLASSIC.starts();
    const TARGETS: RangeInclusive<u32> = CLASSIC.targets();
    assert_eq!([STARTS, TARGETS], [0..=100_000, 0..=100_000]);
    assert_eq!(CLASSIC.rules().listed_moves(), None);
    assert_eq!(CLASSIC.rules().highest_cost(), 1);

    let roads: &Table = hideseek::include_table!("../../fixtures/v3-labels.hst");
    let seoul = roads.position_of("Seoul").unwrap();
    let step = roads.next_step(seoul, roads.position_of("Busan").unwrap()).unwrap().unwrap();
    assert!(roads.has_labels() && roads.moves_from(seoul).eq([(step.by, step.position)]));
    assert_eq!(roads.label_of(step.position), Some("Daejeon"));
    assert_eq!(roads.name_of(step.by), Some("KTX"));
}

#[test]
#[cfg(feature = "std")]
fn with_std() {
    let solver = hideseek::Solver::from(classic());
    assert_eq!(solver.path(5, 10).unwrap().unwrap().positions(), Ok(vec![5, 10]));
    assert_eq!(classic().name_of(classic().rules().moves()[0]), None);
    let verifier = hideseek::Verifier::new(classic()).sample(9);
    let report: hideseek::Verified = verifier.report().unwrap();
    assert_eq!(report.sampled, Some(9));
}

#[test]
#[cfg(feature = "files")]
fn with_files() {
    assert!(Table::read_skipping_checksum("tests/fixtures/v2-tiles.hst").is_ok());
}

#[test]
#[cfg(feature = "count")]
fn with_count() {
    assert_eq!(hideseek::Solver::from(classic()).count(5, 17).unwrap().to_u64(), Some(2));
}

#[test]
#[cfg(feature = "generate")]
fn with_generate() {
    let edges: Result<_, hideseek::EdgeError> =
        hideseek::Edges::from_fn(0..=1, |_| [hideseek::Edge::to(1)]);
    assert!(hideseek::Generator::listed(&edges.unwrap()).generate().is_ok());
    assert!(hideseek::Solver::searching(classic().rules()).is_some());
}

#[test]
#[cfg(feature = "stream")]
fn with_stream() {
    use hideseek::stream::{Comma, Note, Stream};
    let stream = Stream::with_solver(classic().into()).append(true).comma(Comma::Decimal);
    assert!(stream.on_note(|_: &Note| {}).check().is_ok());
}

#[test]
#[cfg(all(feature = "generate", feature = "stream"))]
fn with_generate_and_stream() {
    assert!(hideseek::stream::GraphReader::new().read(&b"1 2"[..]).is_ok());
}
