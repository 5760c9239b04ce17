//! Distances, next moves, routes and counts.

use hideseek::{
    Edge, Edges, Generator, Kernel, Layout, Leg, Move, Path, QueryError, Rules, Solver, Step,
    Table, UNREACHABLE, Verifier, VerifyError, classic, include_table, limits,
};

use super::shared::{LISTED, PART, rules};

#[test]
fn lookups() {
    assert_eq!(Kernel::ALL[..3], [Kernel::Portable, Kernel::Avx2, Kernel::Avx512]);
    assert!(Kernel::best().is_supported() && classic().kernel() == Kernel::best());
    let table = classic().with_kernel(Kernel::Portable).unwrap();
    assert_eq!(table.kernel().to_string(), "portable");
    assert_eq!(table.distance(5, 17), Ok(Some(4)));
    let (mut out, mut line) = ([0; 2], vec![0; 100_001]);
    table.distances_into(&[5, 0], &[17, 100_000], &mut out).unwrap();
    table.row_into(5, &mut line).unwrap();
    assert_eq!((out, line[17]), ([4, 22], 4));
    table.column_into(5, &mut line).unwrap();
    assert_eq!(line[17], 12);
    assert!(matches!(
        table.distances_into(&[5, 5], &[17, 100_001], &mut out),
        Err(QueryError::OutOfRange {
            position: 100_001_u32,
            is_target: true,
            index: Some(1_usize),
            min: 0_u32,
            max: 100_000_u32,
            ..
        })
    ));
    assert!(matches!(
        table.row_into(5, &mut out),
        Err(QueryError::WrongLength { slice: "out", expected: 100_001_usize, found: 2_usize, .. })
    ));
}

#[test]
fn routes() {
    let path: Path = classic().path(5, 17).unwrap().unwrap();
    assert_eq!(path.distance(), 4);
    let step = |step: Result<Step, _>| step.map(|Step { by, position, .. }| (by.cost(), position));
    assert_eq!(path.map(step).collect::<Vec<_>>(), [4, 8, 16, 17].map(|to| Ok((1, to))));
    let count = classic().count(0, 100_000).unwrap();
    assert_eq!((count.to_u64(), count.is_infinite()), (Some(8), false));
    assert_eq!((count.to_string(), count.to_le_bytes()), ("8".into(), Some(vec![8])));

    let mut nonsense = include_bytes!("../../fixtures/v1-dense.hst").to_vec();
    nonsense[128..].fill(0x11);
    let table = Table::from_bytes_skipping_checksum(&nonsense).unwrap();
    assert!(matches!(table.layout(), Layout::Dense { value_bits: 1_u32.., .. }));
    assert!(matches!(
        table.count(5, 17),
        Err(QueryError::Inconsistent { position: 1_u32.., target: 17_u32, .. })
    ));
    assert!(matches!(
        Verifier::new(&table).verify(),
        Err(VerifyError::WrongDistance {
            start: 1_u32,
            target: 1_u32,
            expected: Some(0_u64),
            found: Some(1_u32..),
            ..
        })
    ));
}

#[test]
fn solvers() {
    let wide = Rules::new("*2,*10+1", 1..=1_000_000_000).unwrap();
    let search = Solver::searching(&wide).unwrap();
    assert!(search.table().is_none() && search.rules() == &wide);
    assert_eq!([search.starts(), search.targets()], [1..=1_000_000_000, 1..=1_000_000_000]);
    assert_eq!(search.distance(2, 162), Ok(Some(4)));
    let mut out = [0; 2];
    search.distances_into(&[2, 4], &[162, 42], &mut out).unwrap();
    assert_eq!(out, [4, UNREACHABLE]);
    assert_eq!(search.path(2, 162).unwrap().unwrap().positions(), Ok(vec![2, 4, 8, 81, 162]));
    assert_eq!(search.count(2, 162).unwrap().to_u64(), Some(1));
    assert!(Solver::searching(LISTED.rules()).is_none());

    let solver = Solver::from(LISTED);
    assert!(solver.table().is_some_and(|table| std::ptr::eq(table, LISTED)));
    let moves: Vec<(Move, u32)> = solver.moves_from(3).collect();
    assert_eq!(moves.iter().map(|&(_, next)| next).collect::<Vec<_>>(), [1, 5]);
    let name: Option<&'static str> = solver.name_of(moves[0].0);
    assert_eq!(name, Some("walk"));
}

#[test]
fn refusals_of_a_query() {
    let dear = rules("+1:1000000000", 9);
    let error = Solver::searching(&dear).unwrap().distance(0, 9).unwrap_err();
    assert!(matches!(error, QueryError::DistanceTooLong { start: 0_u32, target: 9_u32, .. }));
    assert_ne!(error, QueryError::OutOfMemory);

    let steps = rules("+1", limits::POSITION);
    let path = Solver::searching(&steps).unwrap().path(0, 4_000_000_000).unwrap().unwrap();
    assert!(matches!(
        path.positions(),
        Err(QueryError::TooManyPositions {
            start: 0_u32,
            target: 4_000_000_000_u32,
            limit: 1_usize..,
            ..
        })
    ));
}

#[test]
fn next_moves() {
    let step: Step = classic().next_step(5, 11).unwrap().unwrap();
    assert_eq!(classic().display_move(step.by).to_string(), "*2");
    assert_eq!(step.position, 10);
    assert_eq!(classic().next_step(5, 5), Ok(None));
    assert_eq!(PART.next_step(5, 40), Err(QueryError::OnlySomeStarts));

    let bare: &Table = include_table!("../../fixtures/v3-cuts-distances-only.hst");
    assert!(!bare.has_moves() && LISTED.has_moves());
    assert_eq!(bare.next_step(1, 9), Err(QueryError::MovesLeftOut));

    let ring = Edges::from_fn(0..=3, |position| [Edge::to((position + 1) % 4).cost(0)]).unwrap();
    assert!(matches!(
        Generator::listed(&ring).generate().unwrap().next_step(0, 3),
        Err(QueryError::FreeCycle { position: 0_u32, target: 3_u32, .. })
    ));
}

#[test]
fn legs() {
    let mut legs = classic().path(900, 0).unwrap().unwrap().legs();
    let Leg { by, times, position, .. } = legs.next().unwrap().unwrap();
    assert_eq!(by.to_string(), "-1");
    assert_eq!([times, position], [900_u32, 0]);
    assert!(legs.next().is_none());
}
