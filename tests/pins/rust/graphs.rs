//! Listed moves, maps, labels and graph files.

use std::borrow::Cow;
use std::ops::Bound;

use hideseek::stream::{GraphFile, GraphReader, Note, Reading, StreamError};
use hideseek::{Edge, EdgeError, Edges, Generator, Move, Rules};

#[test]
fn listed_moves() {
    let mut edges = Edges::new(1..=4).unwrap();
    edges.add(1, Edge::to(2).cost(5).named("ferry")).unwrap();
    edges.add(1, Edge::to(2).cost(5).named(String::from("bridge"))).unwrap();
    edges.add(2, Edge::to(3).named(Cow::Borrowed(""))).unwrap();
    let refusal: EdgeError = edges.add(2, Edge::to(5)).unwrap_err();
    assert!(!refusal.to_string().is_empty());

    let rules: Rules = edges.rules();
    assert_eq!(rules.listed_moves(), Some(3_usize));
    assert_eq!(rules.highest_cost(), 5_u32);
    assert!(rules.moves().is_empty());
    assert_eq!(rules.to_string(), "3 listed moves on 1..=4");

    let generator: Generator<'static> = Generator::listed(&edges);
    drop(edges);
    let table = generator.generate().unwrap();
    assert_eq!(table.count(1, 3).unwrap().to_u64(), Some(2));
    assert_eq!(table.distance(1, 4), Ok(None));
    let route: Vec<Move> =
        table.path(1, 3).unwrap().unwrap().map(|step| step.unwrap().by).collect();
    assert_eq!(table.name_of(route[0]), Some("ferry"));
    assert_eq!(table.name_of(route[1]), None);
    assert_eq!(format!("{} {:#}", route[1], route[0]), "2->3 1->2:5");
    assert_eq!([route[0].apply(1), route[0].apply(2)], [Some(2), None]);

    let mut calls = 0;
    let ladder = Edges::from_fn(0..=9, |position: u32| {
        calls += 1;
        vec![Edge::to(position + 5)]
    });
    assert_eq!(ladder.unwrap().rules().listed_moves(), Some(5));
    assert_eq!(calls, 10);
}

#[test]
fn edge_files() {
    let file = b"Roads\nfrom,to,cost,name\n1,2,5,ferry\n2,7,1,walk\n";
    let mut noted = Vec::new();
    let edges = GraphReader::new()
        .on_note(|note: &Note| noted.push(note.number()))
        .read(&file[..])
        .unwrap()
        .edges;
    assert_eq!(edges.rules().to_string(), "2 listed moves on 1..=7");
    assert!(noted.contains(&1));
    assert_eq!(Generator::listed(&edges).generate().unwrap().distance(1, 7), Ok(Some(6)));

    let wider = GraphReader::new().range((Bound::Included(0), Bound::Excluded(10))).read(&file[..]);
    assert_eq!(wider.unwrap().edges.rules().positions(), 10);
    assert!(matches!(
        GraphReader::new().range(..=5).read(&file[..]),
        Err(StreamError::BadRow(row)) if row.number() == Some(4)
    ));
}

fn distance(edges: &Edges, start: u32, target: u32) -> Option<u32> {
    Generator::listed(edges).generate().unwrap().distance(start, target).unwrap()
}

#[test]
fn maps() {
    let is_open = |x: u32, y: u32| (x, y) != (1, 0);
    assert_eq!(distance(&Edges::grid(3, 3, 2, is_open).unwrap(), 0, 2), Some(8));
    assert_eq!(distance(&Edges::grid_with_diagonals(3, 3, 10, is_open).unwrap(), 0, 7), Some(24));
    let map = GraphReader::new().grid(true).diagonals(true).read(&b"..\n..\n"[..]).unwrap();
    assert_eq!(distance(&map.edges, 0, 3), Some(1414));
}

#[test]
fn labels() {
    let mut roads = Edges::labelled(["Seoul", "Busan"]).unwrap();
    let busan: u32 = roads.position_of("Busan").unwrap();
    roads.add_both_ways(0, Edge::to(busan).cost(325)).unwrap();
    assert_eq!(roads.label_of(0), Some("Seoul"));
    assert_eq!(distance(&roads, busan, 0), Some(325));
}

#[test]
fn the_graph_reader() {
    let file = b"Roads\nfrom,to,km,lanes,road\nSeoul,Busan,325.4,4,A1\n";
    let mut noted = Vec::new();
    let GraphFile { edges, reading, .. } = GraphReader::default()
        .labels(true)
        .undirected(true)
        .columns(["from", "to", "km", "5"])
        .scale(10)
        .on_note(|note: &Note| noted.push(note.number()))
        .read(&file[..])
        .unwrap();
    assert_eq!(distance(&edges, 1, 0), Some(3254));
    assert_eq!(noted, [1]);
    assert!(!reading.to_string().is_empty() && !reading.format.is_empty());
    assert!(matches!(
        reading,
        Reading {
            nodes: 2_u64,
            edges: 1_u64,
            two_way_edges: 1_u64,
            edges_without_cost: 0_u64,
            scale: Some(10_u32),
            direction: None,
            ..
        }
    ));
    let columns = [reading.from, reading.to, reading.cost, reading.name];
    assert_eq!(columns.map(Option::unwrap), ["from", "to", "km", "road"]);
    assert_eq!(reading.unused, ["lanes"]);

    let counted = GraphReader::new().header(true).range(0..=9).read(&b"3 1\n1 2\n"[..]).unwrap();
    assert_eq!(counted.edges.rules().to_string(), "1 listed move on 0..=9");
}
