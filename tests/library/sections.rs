//! Tables with gaps in their numbering, and tables with labels.

use fastrand::Rng;
use hideseek::{
    Edge, Edges, GenerateError, Generator, LayoutKind, LoadError, Table, Verifier, VerifyError,
    limits,
};

use crate::common;
use crate::common::fixtures::{GAPS, GAPS_PART, GAPS_STARTS, LABELS, LABELS_4};
use crate::common::format_reader::Reader;
use crate::common::reference::{self, Graph};
use crate::common::{as_cell, on_every_kernel, reseal};

/// A graph whose node `i` stands at `positions[i]`.
struct Scattered {
    positions: Vec<u32>,
    graph: Graph,
    edges: Edges,
}

fn scattered(random: &mut Rng) -> Scattered {
    let min = [0, 3, 1 << 31][random.usize(..3)];
    let max = [min + 1500, min + 90_000, limits::POSITION][random.usize(..3)];
    let mut positions = vec![random.u32(min..=max)];
    for _ in 0..random.usize(..70) {
        let nearby = positions[positions.len() - 1].saturating_add(random.u32(..40)).min(max);
        positions.push([nearby, nearby, random.u32(min..=max), min, max][random.usize(..5)]);
    }
    positions.sort();
    positions.dedup();
    let mut edges = Edges::new(min..=max).unwrap();
    let mut listed = Vec::new();
    for _ in 0..random.usize(..3 * positions.len()) {
        let [from, to] = [0; 2].map(|_| random.usize(..positions.len()));
        let cost = [0, 1, 1, 2, 70_000][random.usize(..5)];
        edges.add(positions[from], Edge::to(positions[to]).cost(cost)).unwrap();
        let edge = reference::Edge { name: String::new(), to: to as u32, cost: cost.into() };
        listed.push((from as u32, edge));
    }
    let graph = Graph::listed(0, positions.len() as u32 - 1, listed);
    Scattered { positions, graph, edges }
}

#[test]
fn scattered_nodes_and_the_gaps_between_them_equal_the_reference() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let Scattered { positions, graph, edges } = scattered(random);
        let rules = edges.rules();
        let first = positions[random.usize(..positions.len())].saturating_add(seed as u32 % 2);
        let part = first.min(rules.max())..=first.saturating_add(random.u32(..99)).min(rules.max());
        let generator = Generator::listed(&edges);
        let generator = match seed % 6 {
            0 => generator.starts(part),
            1 => generator.targets(part),
            2 => generator.layout(LayoutKind::Tiles),
            3 => generator.layout(LayoutKind::Cuts),
            4 => generator.layout(LayoutKind::Hubs),
            _ => generator,
        };
        let table = Table::from_vec(generator.generate().unwrap().as_bytes().to_vec()).unwrap();
        assert!(table.as_bytes().len() < 40_000, "{table:?}");
        let reader = Reader::new(table.as_bytes()).unwrap();
        assert!(reader.is_whole());

        let asked = positions.iter().flat_map(|&at| [at, at.saturating_add(1)]);
        let mut batch = [Vec::new(), Vec::new(), Vec::new()];
        for start in asked.clone().filter(|start| table.starts().contains(start)) {
            let from = positions.binary_search(&start).ok().map(|node| node as u32);
            let known = from.map(|from| (graph.distances_from(from), graph.counts_from(from)));
            for target in asked.clone().filter(|target| table.targets().contains(target)) {
                let (distance, count) = match (&known, positions.binary_search(&target)) {
                    (Some((distances, counts)), Ok(to)) => (distances[to], counts[to].as_str()),
                    _ if start == target => (Some(0), "1"),
                    _ => (None, "0"),
                };
                assert_eq!(table.distance(start, target).unwrap().map(u64::from), distance);
                assert_eq!(reader.distance(start.into(), target.into()), distance);
                assert_eq!(table.count(start, target).unwrap().to_string(), count);
                let walked = table.path(start, target).unwrap().map(|path| {
                    path.map(Result::unwrap).fold((start, 0), |(at, cost), step| {
                        assert_eq!(step.by.apply(at), Some(step.position));
                        (step.position, cost + u64::from(step.by.cost()))
                    })
                });
                assert_eq!(walked, distance.map(|distance| (target, distance)));
                for (column, value) in batch.iter_mut().zip([start, target, as_cell(distance)]) {
                    column.push(value);
                }
            }
        }
        let [starts, targets, expected] = batch;
        let mut out = vec![7; starts.len()];
        for table in on_every_kernel(&table) {
            table.distances_into(&starts, &targets, &mut out).unwrap();
            assert_eq!(out, expected, "seed {seed} on {}", table.kernel());
        }
        let length = |side: std::ops::RangeInclusive<u32>| u64::from(side.end() - side.start()) + 1;
        let pairs = length(table.starts()) * length(table.targets());
        assert_eq!(Verifier::new(&table).verify(), Ok(pairs), "seed {seed}");
    }
}

#[test]
fn only_wide_gaps_get_an_index() {
    let has_index = |max: u32, nodes: u32| {
        let ring = |x: u32| (x < nodes).then(|| Edge::to((x + 1) % nodes));
        let edges = Edges::from_fn(0..=max, ring).unwrap();
        Generator::listed(&edges).layout(LayoutKind::Dense).generate().unwrap().sizes().node_index
            > 0
    };
    assert_eq!([has_index(1023, 2), has_index(1999, 1800)], [false, false]);
    assert_eq!([has_index(1024, 2), has_index(1999, 1799)], [true, true]);
}

#[test]
fn a_distance_that_is_too_long_is_named_by_its_positions() {
    let mut edges = Edges::new(0..=50_000).unwrap();
    for from in (0..50_000).step_by(10_000) {
        edges.add(from, Edge::to(from + 10_000).cost(limits::COST)).unwrap();
    }
    let error = Generator::listed(&edges).generate().unwrap_err();
    assert!(matches!(error, GenerateError::DistanceTooLong { start: 0, target: 50_000, .. }));
}

#[test]
fn every_label_is_found_and_no_other() {
    for count in [1, 2, 3, 64, 65, 1000] {
        let label = |position: u32| format!("{}{position}", "é ".repeat(position as usize % 70));
        let twice = (0..count).chain(0..count).map(label);
        let edges = Edges::labelled(twice).unwrap();
        let table = Generator::listed(&edges).generate().unwrap();
        let reader = Reader::new(table.as_bytes()).unwrap();
        assert!(reader.is_whole() && table.has_labels());
        for position in 0..count {
            assert_eq!(table.label_of(position), Some(label(position).as_str()));
            assert_eq!(table.position_of(&label(position)), Some(position));
            assert_eq!(reader.position_of(&label(position)), Some(position.into()));
            assert_eq!(table.position_of(&label(position + count)), None);
        }
        assert_eq!((table.label_of(count), table.label_of(u32::MAX)), (None, None));
        assert_eq!(Verifier::new(&table).verify(), Ok(u64::from(count * count)));
    }
    let classic = hideseek::classic();
    assert_eq!((classic.position_of("5"), classic.label_of(5)), (None, None));
}

#[test]
fn labels_past_a_limit_are_refused() {
    let refusal = |labels: &[&str]| Edges::labelled(labels).unwrap_err().to_string();
    assert!(Edges::labelled(["a".repeat(255)]).is_ok());
    assert!(refusal(&[&"é".repeat(128)]).contains("has 256 bytes; the limit is 255"));
    assert_eq!(refusal(&["a", ""]), "the label \"\" is empty");
    assert_eq!(refusal(&[]), "there are no labels");
}

#[test]
fn the_fixtures_of_version_3_answer_rightly() {
    let gaps = Table::from_bytes(GAPS).unwrap();
    assert_eq!(gaps.rules().to_string(), "5 listed moves on 5..=4000000000");
    for table in
        [&gaps, &Table::from_bytes(GAPS_PART).unwrap(), &Table::from_bytes(GAPS_STARTS).unwrap()]
    {
        let reader = Reader::new(table.as_bytes()).unwrap();
        for (start, expected) in [(70, Some(24)), (5, Some(24)), (6, None), (1_600_001, Some(20))] {
            assert_eq!(table.distance(start, 4_000_000_000), Ok(expected));
            assert_eq!(reader.distance(start.into(), 4_000_000_000), expected.map(u64::from));
        }
        assert!(Verifier::new(table).verify().is_ok());
    }
    let labels = Table::from_bytes(LABELS).unwrap();
    let [start, target] = ["5822714326", "제주"].map(|label| labels.position_of(label).unwrap());
    let moves: Vec<String> = (labels.path(start, target).unwrap().unwrap())
        .map(|step| labels.display_move(step.unwrap().by).to_string())
        .collect();
    assert_eq!(moves, ["5822714326->Seoul", "KTX", "KTX", "Busan->제주"]);
    assert_eq!(labels.distance(start, target), Ok(Some(625)));
}

/// What a table answers for each node, each label, and the positions near the nodes.
fn answers(table: &Table) -> String {
    let labels = ["Seoul", "Daejeon", "Busan", "제주", "New York, NY", "5822714326", "Paris"];
    let near = [0, 70, 1_600_000, 4_000_000_000].into_iter().flat_map(|at| at..at + 8);
    let pairs = near.clone().flat_map(|start| near.clone().map(move |target| (start, target)));
    let distances: Vec<_> = pairs.map(|(start, target)| table.distance(start, target)).collect();
    format!("{:?} {distances:?}", labels.map(|label| table.position_of(label)))
}

#[test]
fn a_flipped_bit_in_a_section_changes_no_answer_or_fails_the_proof() {
    for original in [GAPS, GAPS_PART, GAPS_STARTS, LABELS, LABELS_4] {
        let reader = Reader::new(original).unwrap();
        let expected = answers(&Table::from_bytes(original).unwrap());
        let mut caught = 0;
        for bit in 8 * 20..8 * reader.payload() as usize {
            let mut bytes = original.to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(Table::from_bytes(&bytes).is_err());
            common::fuzz::table(&bytes);
            reseal(&mut bytes);
            if bit / 8 < reader.section() as usize {
                continue;
            }
            let table = Table::from_bytes(&bytes).unwrap();
            match Verifier::new(&table).threads(1).verify() {
                Err(error) => {
                    assert_eq!(error, VerifyError::DamagedNodes);
                    caught += 1;
                }
                // Another label that falls into the same slot is a sound table too.
                Ok(_)
                    if (0..6)
                        .any(|at| table.label_of(at) != labels_of(original, at).as_deref()) => {}
                Ok(_) => assert_eq!(answers(&table), expected, "bit {bit}"),
            }
        }
        assert!(caught > 500, "{caught}");
        for length in 0..original.len() {
            assert!(Table::from_bytes_skipping_checksum(&original[..length]).is_err());
        }
    }
}

fn labels_of(bytes: &[u8], position: u32) -> Option<String> {
    Table::from_bytes(bytes).unwrap().label_of(position).map(String::from)
}

#[test]
fn a_section_of_a_later_release_is_not_called_damage() {
    // The number of sections, and the kind of the first.
    for at in [108, 116] {
        let mut bytes = LABELS.to_vec();
        bytes[at] = 9;
        reseal(&mut bytes);
        assert!(matches!(Table::from_bytes(&bytes), Err(LoadError::NewerFeature { .. })));
    }
}
