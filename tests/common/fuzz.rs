//! What must hold for any bytes at all. The fuzzer and the seeded tests share these.

use std::ops::RangeInclusive;

use hideseek::stream::{GraphReader, InputFormat, Matrix, OutputFormat, Question, Stream, WayBack};
use hideseek::{GenerateError, Generator, Kernel, Layout, Rules, Table, Verifier};

use super::format_reader::Reader;
use super::pieces::run_in_pieces;

/// Loads the bytes as they are, and then with the length that their header implies.
pub fn table(bytes: &[u8]) {
    if let Ok(table) = Table::from_bytes(bytes) {
        query(&table);
    }
    let mut bytes = bytes.to_vec();
    bytes.resize(bytes.len().max(64), 0);
    let Some(length) =
        Reader::new(&bytes).map(|reader| reader.length()).filter(|&length| length < 1 << 16)
    else {
        return;
    };
    bytes.resize(length as usize, 0xA5);
    bytes[12..20].copy_from_slice(&length.to_le_bytes());
    // Exactly as long as the table, so that a sanitizer sees a read past its end.
    let bytes = bytes.into_boxed_slice();
    if let Ok(table) = Table::from_bytes_skipping_checksum(&bytes) {
        query(&table);
    }
}

fn query(table: &Table) {
    let span = table.rules().positions();
    let spread = |ends: RangeInclusive<u32>, step: u64| {
        let count = u64::from(ends.end() - ends.start()) + 1;
        (0..69).map(|i| ends.start() + ((count - 1 + i * step) % count) as u32).collect::<Vec<_>>()
    };
    let (starts, mut targets, mut out) =
        (spread(table.starts(), 1), spread(table.targets(), 400_000_037), [0; 69]);
    for table in Kernel::ALL.iter().filter_map(|&kernel| table.with_kernel(kernel)) {
        table.distances_into(&starts, &targets, &mut out).unwrap();
        table.distance(starts[9], targets[9]).unwrap();
        let kept = std::mem::replace(&mut targets[3], u32::MAX);
        assert!(table.distances_into(&starts, &targets, &mut out).is_err());
        targets[3] = kept;
    }
    query_lists(table, &starts, &targets);
    assert!(table.rounding().to_string().len() <= 23);
    let range = table.rules().min()..=table.rules().max();
    for &start in &starts {
        _ = table.position_of(table.label_of(start).unwrap_or("Seoul"));
        _ = table.position_of_id(table.id_of(start).unwrap_or(-7));
        _ = (table.naming().by_cells().name(start), table.grid().map(|grid| grid.is_wall(start)));
        if let Ok(Some(step)) = table.next_step(start, targets[9]) {
            assert!(range.contains(&step.position));
        }
        assert!(table.moves_from(start).all(|(_, to)| range.contains(&to)));
    }
    // A route may visit every position, which would only slow the fuzzer. With gaps it visits only
    // the nodes.
    if span > 300 && (table.format_version() < 3 || table.rules().listed_moves().is_none()) {
        let _ = (span > 1 << 24).then(|| Verifier::new(table).threads(1).sample(9).verify());
        return;
    }
    let far_nodes = [(5, 4_000_000_000), (1_600_000, 5)].into_iter();
    let far_nodes = far_nodes.filter(|&(start, target)| table.distance(start, target).is_ok());
    for (start, target) in starts.into_iter().zip(targets).take(6).chain(far_nodes) {
        let steps = table.path(start, target).into_iter().flatten().flatten().flatten();
        assert!(
            steps.inspect(|step| _ = table.display_move(step.by).to_string()).count() <= 2 * span,
            "a route goes round"
        );
        drop(table.count(start, target));
    }
    let _ = Verifier::new(table).threads(1).verify();
}

/// Only cuts have vector code of their own for these, and other layouts would only slow the fuzzer.
fn query_lists(table: &Table, starts: &[u32], targets: &[u32]) {
    let is_cuts = matches!(table.layout(), Layout::Cuts { .. }) && table.format_version() >= 4;
    let kernels =
        Kernel::ALL.iter().filter(|_| is_cuts).filter_map(|&kernel| table.with_kernel(kernel));
    for table in kernels {
        let mut out = vec![0; starts.len() * targets.len()];
        table.matrix_into(starts, targets, &mut out).unwrap();
        table.matrix_into(&starts[..2], targets, &mut out[..2 * targets.len()]).unwrap();
        if let Some(row) = out.get_mut(..table.rules().positions()) {
            table.row_into(starts[5], row).unwrap();
        }
        assert!(table.within(starts, targets, 9).unwrap().iter().all(|found| found.distance <= 9));
    }
    let starts =
        if is_cuts || table.rules().listed_moves().is_some() { starts } else { &starts[..3] };
    assert!(table.nearest(starts, targets, 1).unwrap().len() <= starts.len());
    assert!(table.nearest(&starts[..2], targets, 2).unwrap().len() <= 4);
}

/// The first two bytes give a range. A list that parses prints as itself and gives a right table.
pub fn moves(bytes: &[u8]) {
    let [min, span, text @ ..] = bytes else { return };
    let range = u32::from(min % 16)..=u32::from(min % 16 + span % 64);
    match Rules::new(&String::from_utf8_lossy(text), range.clone()) {
        Err(error) => assert_eq!(error.to_string().lines().count(), 1),
        Ok(rules) => {
            assert_eq!(Rules::new(rules.to_string().split(' ').next().unwrap(), range), Ok(rules));
            match Generator::new(rules).threads(1).generate() {
                Ok(table) => {
                    let table = Table::from_bytes(table.as_bytes()).unwrap();
                    Verifier::new(&table).threads(1).verify().unwrap();
                }
                Err(error) => {
                    // Only a route of dear moves can be too long, and nothing else may fail.
                    let dearest = rules.moves().iter().map(|step| u64::from(step.cost())).max();
                    let longest = dearest.unwrap() * u64::from(rules.max() - rules.min());
                    assert!(matches!(error, GenerateError::DistanceTooLong { .. }), "{error}");
                    assert!(longest > hideseek::limits::DISTANCE.into(), "{rules}");
                }
            }
        }
    }
}

/// The first two bytes give the settings. Neither the answers nor the errors depend on where the
/// input is cut.
pub fn text(bytes: &[u8]) {
    text_for(hideseek::classic(), bytes);
}

/// The same for a table with labels.
pub fn labelled_text(bytes: &[u8]) {
    text_for(hideseek::include_table!("../fixtures/v3-labels.hst"), bytes);
}

/// The same for a map.
pub fn cell_text(bytes: &[u8]) {
    text_for(hideseek::include_table!("../fixtures/v4-map.hst"), bytes);
}

/// The same for a table with ids and decimals.
pub fn id_text(bytes: &[u8]) {
    text_for(hideseek::include_table!("../fixtures/v4-ids.hst"), bytes);
}

/// The first byte picks a table. A list gives a line for each node, or one line of error.
pub fn node_list(bytes: &[u8]) {
    let [choice, input @ ..] = bytes else { return };
    let tables: [&Table; 4] = [
        hideseek::include_table!("../fixtures/v4-cuts.hst"),
        hideseek::include_table!("../fixtures/v4-labels.hst"),
        hideseek::include_table!("../fixtures/v4-map.hst"),
        hideseek::include_table!("../fixtures/v4-ids.hst"),
    ];
    let mut matrix = Matrix::new(tables[usize::from(choice % 4)]).threads(1).nearest(1);
    if let Err(error) = matrix.read_starts(input) {
        return assert_eq!(error.to_string().lines().count(), 1);
    }
    let mut output = Vec::new();
    matrix.read_targets(input).and_then(|()| matrix.run(&mut output)).unwrap();
    let is_at_no_distance = |line: &str| line.ends_with(" 0") || line.ends_with(" 0.0");
    assert!(String::from_utf8(output).unwrap().lines().all(is_at_no_distance));
}

fn text_for(table: &Table, bytes: &[u8]) {
    let &[settings, piece, ref input @ ..] = bytes else { return };
    let stream = || {
        let stream = Stream::new(table).threads(1).keep_going(settings & 1 == 1);
        match settings / 2 % 8 {
            0 => stream.columns("2", "1"),
            1 => stream.columns("a", "3"),
            2 => stream.input_format(InputFormat::U32Le).output_format(OutputFormat::U32Le),
            3 if input.len() < 12 || table.rules().listed_moves().is_some() => {
                stream.question(Question::Path).output_format(OutputFormat::Json)
            }
            4 => stream.append(true),
            5 => stream.append(true).columns("2", "3"),
            6 if table.grid().is_some() => stream.cell_columns(["a", "2"], ["4", "3"]),
            _ => stream.output_format(OutputFormat::Csv),
        }
    };
    let whole = run_in_pieces(stream(), input, || usize::MAX);
    assert_eq!(whole, run_in_pieces(stream(), input, || usize::from(piece % 32)));
    assert!(whole.1.iter().all(|message| message.lines().count() == 1));
}

/// The first two bytes give the settings, and `signature` goes before the others. A graph that is
/// read gives a right table, and one that is refused a single line.
pub fn graph(signature: &str, bytes: &[u8]) {
    let &[flags, choice, ref text @ ..] = bytes else { return };
    let is_set = |bit: u8| flags >> bit & 1 == 1;
    let reader = GraphReader::new()
        .labels(is_set(0))
        .undirected(is_set(1))
        .on_note(|note| assert_eq!(note.to_string().lines().count(), 1));
    let reader = if is_set(2) { reader.scale(1000) } else { reader };
    let reader =
        if is_set(6) && !is_set(2) { reader.decimals((choice / 16).into()) } else { reader };
    let reader = if is_set(3) { reader.header(is_set(4)) } else { reader };
    let mut reader = match choice % 16 {
        1 => reader.columns(["2", "1"]),
        2 => reader.columns(["1", "3", "w", "name"]),
        3 => reader.columns(["from", "to", "4"]),
        4 => reader.range(..=u32::from(choice)),
        5 => reader.grid(true).diagonals(is_set(5)),
        6 => reader.way_back(WayBack::Add),
        7 => reader.way_back(WayBack::Listed),
        8 => reader.grid(true).walls("1").terrain("2", 2.5).diagonals(true).corners(1),
        9 => reader.grid(true).open(" .").terrain(",", 0.0),
        _ => reader,
    };
    let graph = match reader.read([signature.as_bytes(), text].concat().as_slice()) {
        Ok(graph) => graph,
        Err(error) => return assert_eq!(error.to_string().lines().count(), 1),
    };
    assert!(graph.reading.to_string().lines().count() <= 2);
    assert!(graph.reading.two_way_edges <= graph.reading.edges);
    if graph.reading.nodes > 300 {
        return;
    }
    match Generator::listed(&graph.edges).threads(1).generate() {
        Ok(table) => {
            let table = Table::from_bytes(table.as_bytes()).unwrap();
            Verifier::new(&table).threads(1).sample(2000).verify().unwrap();
        }
        Err(error) => assert!(matches!(error, GenerateError::DistanceTooLong { .. }), "{error}"),
    }
}

/// What makes the fuzzer's bytes a file of each format.
pub const GRAPH_SIGNATURES: [(&str, &str); 6] = [
    ("edges", ""),
    ("networkx", "0 1 {}\n"),
    ("objects", "{\"from\":1,\"to\":2"),
    ("matrix", "%%MatrixMarket matrix "),
    ("dimacs", "p "),
    ("map", "type octile\nheight "),
];
