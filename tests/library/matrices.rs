//! Matrices and nearby targets, in shapes that make the table choose each of its ways.

use fastrand::Rng;
use hideseek::stream::{Matrix, OutputFormat};
use hideseek::{Edges, Generator, LayoutKind, QueryError, Table, UNREACHABLE, classic};

use crate::common::compare::check_matrices;
use crate::common::random::cases;
use crate::common::reference::Puzzle;
use crate::common::roads::{by_cuts, edges_of, graph_of, random_roads};
use crate::common::{on_every_kernel, table};

fn some(random: &mut Rng, ends: std::ops::RangeInclusive<u32>, count: usize) -> Vec<u32> {
    (0..count).map(|_| random.u32(ends.clone())).collect()
}

/// The numbers of starts and of targets.
const SHAPES: [[usize; 2]; 9] =
    [[0, 5], [5, 0], [1, 1], [3, 700], [700, 3], [40, 90], [150, 140], [2, 2500], [35, 2100]];

#[test]
fn every_layout_equals_the_reference() {
    for seed in cases(216) {
        let random = &mut Rng::with_seed(seed);
        let nodes = random.u32(1..400);
        // Spreading the nodes out leaves gaps, and then many of the ends lie in them.
        let spread = [1, 1, 5][random.usize(..3)];
        let max = 3 + (nodes - 1) * spread;
        let mut roads = random_roads(random, 0, nodes, seed % 4);
        roads
            .iter_mut()
            .for_each(|road| *road = [3 + road[0] * spread, 3 + road[1] * spread, road[2]]);
        let edges = edges_of(3, max, &roads);
        let generator = Generator::listed(&edges).threads(1);
        let generator = match seed / 9 % 8 {
            0..3 => generator.layout(LayoutKind::Cuts),
            3 => generator.layout(LayoutKind::Hubs),
            4 => generator.layout(LayoutKind::Tiles),
            5 => generator.layout(LayoutKind::Dense),
            6 => generator.starts(3..=max.midpoint(3)),
            _ => generator.targets(max.midpoint(3)..=max),
        };
        let Ok(table) = generator.distances_only(random.u8(..4) == 0).generate() else {
            assert!(seed / 9 % 8 >= 6, "only a part can be without nodes");
            continue;
        };
        let [starts, targets] = SHAPES[seed as usize % SHAPES.len()];
        let starts = some(random, table.starts(), starts);
        let targets = some(random, table.targets(), targets);
        check_matrices(&graph_of(3, max, &roads), &table, &starts, &targets);
    }
}

#[test]
fn written_moves_equal_the_reference() {
    let random = &mut Rng::with_seed(1);
    for moves in ["+1,-1,*2", "+1,-1,*2:0", "-1:3,/3", "+1,-1,*2,*3", "+3,-2:2,*2+1"] {
        let graph = Puzzle::new(moves, 2, 300).graph();
        for [starts, targets] in SHAPES.into_iter().chain([[400, 300]]) {
            let starts = some(random, 2..=300, starts);
            check_matrices(&graph, &table(moves, 2, 300), &starts, &some(random, 2..=300, targets));
        }
    }
}

fn rooms() -> Table<'static> {
    let is_open = |x: u32, y: u32| !x.is_multiple_of(9) && !y.is_multiple_of(9) || (x + y) % 9 == 4;
    by_cuts(&Edges::grid(70, 60, 1, is_open).unwrap()).generate().unwrap()
}

#[test]
fn a_column_equals_the_single_lookups() {
    let table = rooms();
    let mut column = vec![0; 70 * 60];
    for table in on_every_kernel(&table) {
        for target in [0, 71, 2000] {
            table.column_into(target, &mut column).unwrap();
            let singly = table.starts().map(|start| table.distance(start, target).unwrap());
            assert!(singly.eq(column.iter().map(|&found| (found != UNREACHABLE).then_some(found))));
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_answers() {
    let tree: Vec<_> =
        (1..140_000).flat_map(|node| [[node, node / 2, 1], [node / 2, node, 3]]).collect();
    let large = by_cuts(&edges_of(0, 139_999, &tree)).generate().unwrap();
    let random = &mut Rng::with_seed(1);
    for table in [&large, &rooms(), &table("+1,-1,*2", 0, 200_000)] {
        for [starts, targets] in [[1, 150_000], [7, 40_000], [600, 2500], [70_000, 20]] {
            let starts = some(random, table.starts(), starts);
            let targets = some(random, table.targets(), targets);
            let [alone, together] = [1, 3].map(|threads| {
                let table = table.with_threads(threads);
                let mut matrix = vec![0; starts.len() * targets.len()];
                table.matrix_into(&starts, &targets, &mut matrix).unwrap();
                let mut row = vec![0; table.rules().positions()];
                table.row_into(starts[0], &mut row).unwrap();
                let nearby =
                    [table.nearest(&starts, &targets, 1), table.within(&starts, &targets, 9)];
                (matrix, row, nearby)
            });
            assert!(alone == together, "{table:?}");
            let last =
                table.distance(starts[starts.len() - 1], targets[targets.len() - 1]).unwrap();
            assert_eq!(alone.0.last(), Some(&last.unwrap_or(UNREACHABLE)));
        }
    }
}

#[test]
fn a_bad_node_is_named_with_its_list_and_its_index() {
    let message = |error: QueryError| error.to_string();
    let refused = classic().matrix_into(&[5], &[1, 2, 100_001], &mut [0; 3]).map_err(message);
    assert_eq!(refused.unwrap_err(), "target 100001 at index 2 is outside the range 0..=100000");
    assert!(
        classic()
            .nearest(&[5, 200_000], &[], 1)
            .map_err(message)
            .unwrap_err()
            .starts_with("start 200000 at index 1")
    );
    assert!(classic().within(&[], &[200_000], 1).is_err());
    assert!(matches!(
        classic().matrix_into(&[5], &[1, 2], &mut [0; 3]),
        Err(QueryError::WrongLength { expected: 2, .. })
    ));
    let part = Generator::new(*classic().rules()).starts(5..=9).generate().unwrap();
    assert!(matches!(
        part.nearest(&[5, 4], &[1], 1),
        Err(QueryError::OutsidePart { index: Some(1), .. })
    ));
}

#[test]
#[cfg(target_pointer_width = "64")]
fn an_answer_that_cannot_fit_is_refused_at_once_with_its_size() {
    let starts = vec![5; 40_000_000];
    let targets = vec![17; 200_000];
    let error = classic().within(&starts, &targets, 4).unwrap_err();
    assert!(
        matches!(error, QueryError::AnswerTooLarge { bytes: 192_000_000_000_000, .. }),
        "{error}"
    );
    assert!(error.to_string().contains("192000000 MB"));
}

#[test]
fn a_radius_is_the_longest_distance_within_a_decimal() {
    let table = Table::from_bytes(crate::common::fixtures::IDS).unwrap();
    for whole in (0..30_000).chain([4_294_967_292]) {
        let exact: f64 = format!("{}.{}", whole / 10, whole % 10).parse().unwrap();
        assert_eq!(table.radius_for(exact), Some(whole));
        assert_eq!(table.radius_for(exact.next_down()), whole.checked_sub(1));
    }
    assert_eq!(
        [f64::INFINITY, f64::NAN].map(|radius| table.radius_for(radius)),
        [Some(u32::MAX - 2), None]
    );
}

#[test]
fn a_stream_writes_rows_that_are_longer_than_its_jobs() {
    let table = table("+1,-1,*2", 0, 1_200_000);
    let mut expected = vec![0; 2 * 1_200_001];
    for (start, row) in [5, 900].into_iter().zip(expected.chunks_mut(1_200_001)) {
        table.row_into(start, row).unwrap();
    }
    let written = |format: OutputFormat| {
        let mut matrix = Matrix::new(&table).output_format(format).threads(3);
        matrix.read_starts(&b"5\n900"[..]).unwrap();
        let mut output = Vec::new();
        matrix.run(&mut output).unwrap();
        output
    };
    assert!(
        written(OutputFormat::U32Le)
            .into_iter()
            .eq(expected.iter().flat_map(|found| found.to_le_bytes()))
    );
    let line = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(" ") + "\n";
    assert!(
        written(OutputFormat::Text)
            == expected.chunks(1_200_001).map(line).collect::<String>().as_bytes()
    );
}
