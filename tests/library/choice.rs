//! The choice of a layout, and the refusal of a table that fits none.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;
use hideseek::stream::GraphReader;
use hideseek::{Edge, Edges, GenerateError, Generator, Layout, LayoutKind, Rules, Verifier};

use crate::common::roads::{Road, both_ways, by_cuts, edges_of, pillars, scale_free};

fn social(nodes: u32) -> Edges {
    let pairs = scale_free(&mut Rng::with_seed(1), nodes).into_iter();
    edges_of(0, nodes - 1, &both_ways(pairs.map(|[from, to]| [from, to, 1])))
}

/// An open square with ten rectangles of wall in it.
fn field(side: u32) -> Edges {
    let mut random = Rng::with_seed(1);
    let corners = [0; 10].map(|_| [random.u32(..side), random.u32(..side)]);
    let is_beside = |at: u32, corner: u32| at.wrapping_sub(corner) >= side / 12;
    let is_open = |x, y| corners.iter().all(|&[left, top]| is_beside(x, left) || is_beside(y, top));
    Edges::grid(side, side, 1, is_open).unwrap()
}

fn streets(side: u32) -> Vec<Road> {
    let mut random = Rng::with_seed(1);
    let all = (0..side * side).flat_map(|node| [[node, node + 1], [node, node + side]]);
    let within = all.filter(|&[from, to]| to < side * side && (to % side > 0 || from % side == 0));
    let kept: Vec<_> = within.filter(|_| random.u8(..5) < 3).collect();
    both_ways(kept.into_iter().map(|[from, to]| [from, to, random.u32(10..100)]))
}

#[test]
fn walls_do_not_make_a_dense_table_seem_small() {
    // In these maps, eight evenly spread positions are all walls.
    for (width, height) in [(32, 14), (40, 21)] {
        let is_inside = |x, y| (1..width - 1).contains(&x) && (1..height - 1).contains(&y);
        let is_open = |x: u32, y: u32| is_inside(x, y) && (!x.is_multiple_of(9) || y % 5 == 3);
        let edges = Edges::grid(width, height, 1, is_open).unwrap();
        let dense = Generator::listed(&edges).layout(LayoutKind::Dense).generate().unwrap();
        let said = Mutex::new(String::new());
        let generator = Generator::listed(&edges);
        generator.on_choice(|line| said.lock().unwrap().push_str(line)).generate().unwrap();
        let said = said.into_inner().unwrap();
        let (_, size) = said.split_once("a dense table would take about ").unwrap();
        let kibibytes: f64 = size.strip_suffix(" KiB").unwrap().parse().unwrap();
        assert!((kibibytes - dense.as_bytes().len() as f64 / 1024.0).abs() < 1.0, "{said}");
    }
}

#[test]
fn a_small_map_does_not_get_a_large_table_to_save_a_millisecond() {
    for (width, height) in [(30, 20), (42, 26), (50, 36)] {
        let mut random = Rng::with_seed(1);
        let cost_of = |position: usize| match (position % width, position / width) {
            (x, y) if x % 10 == 9 && y % 6 != 3 => f64::INFINITY,
            _ => [1.0, 1.0, 2.0, 4.0][random.usize(..4)],
        };
        let costs: Vec<f64> = (0..width * height).map(cost_of).collect();
        let edges = GraphReader::new().diagonals(true).read_costs(width, &costs).unwrap().edges;
        let chosen = Generator::listed(&edges).generate().unwrap();
        assert!(matches!(chosen.layout(), Layout::Cuts { .. }), "{chosen:?}");
    }
}

#[test]
fn each_kind_of_graph_gets_its_layout_and_a_reason() {
    let dslr = |x: u32| {
        [2 * x % 10_000, (x + 9999) % 10_000, x % 1000 * 10 + x / 1000, x % 10 * 1000 + x / 10]
    };
    let switches = |x: u32| (0..12).map(move |bit| Edge::to(x ^ 1 << bit));
    for (edges, kind, reason) in [
        (pillars(40), LayoutKind::Cuts, "tiles would repeat too little"),
        (field(316), LayoutKind::Cuts, "tiles would take longer to make"),
        (edges_of(0, 9999, &streets(100)), LayoutKind::Cuts, "hubs would take about"),
        (Edges::grid(64, 40, 1, |_, _| true).unwrap(), LayoutKind::Tiles, "cuts would take about"),
        (Edges::from_fn(0..=4095, switches).unwrap(), LayoutKind::Tiles, "cuts would be too wide"),
        (social(9000), LayoutKind::Hubs, "a dense table would take about 38.7 MiB"),
        (
            Edges::from_fn(0..=24_999, |x| [Edge::to(x + 1).cost(1 + x * 7 % 999)]).unwrap(),
            LayoutKind::Cuts,
            "hubs would take about",
        ),
        (social(40), LayoutKind::Dense, "hubs would take about"),
        (
            Edges::from_fn(0..=9999, |x| dslr(x).map(Edge::to)).unwrap(),
            LayoutKind::Dense,
            "hubs would take longer to make",
        ),
    ] {
        let lines = Mutex::new(Vec::new());
        let generator = || {
            Generator::listed(&edges).on_choice(|line| lines.lock().unwrap().push(line.to_owned()))
        };
        let chosen = generator().generate().unwrap();
        let named = generator().layout(kind).threads(1).generate().unwrap();
        let [line] = &lines.lock().unwrap()[..] else { panic!("{lines:?}") };
        assert!(line.starts_with(&format!("the layout is {}: ", kind.name())), "{line}");
        assert!(line.contains(reason) && line.matches(" would ").count() == 3, "{line}");
        assert!(chosen.as_bytes() == named.as_bytes(), "{chosen:?} {named:?}");
    }
}

#[test]
fn a_layout_that_does_not_fit_gives_way_to_one_that_does() {
    let table = Generator::listed(&Edges::grid(256, 256, 1, |_, _| true).unwrap());
    let table = table.max_size(2_000_000).generate().unwrap();
    assert!(matches!(table.layout(), Layout::Tiles { .. }), "{table:?}");
}

#[test]
fn tiles_that_grow_fast_at_first_are_not_refused_for_that() {
    for moves in ["+5,*2,*3", "+1,-1,+29,-29,+30,-30,*29,*30", "+1,-1,*2,/2"] {
        let generator = || Generator::new(Rules::new(moves, 0..=20_000).unwrap());
        let table = generator().generate().unwrap();
        assert!(matches!(table.layout(), Layout::Tiles { .. }), "{table:?}");
        assert!(generator().max_size(table.as_bytes().len() as u64).generate().is_ok(), "{moves}");
    }
}

#[test]
fn well_joined_nodes_go_in_the_first_cut() {
    let roads = streets(100);
    let alone = Generator::listed(&edges_of(0, 9999, &roads)).generate().unwrap();
    let Layout::Cuts { widest_gate: gate_alone, .. } = alone.layout() else { panic!("{alone:?}") };
    for (depots, every) in [(1, 1), (1, 7), (1, 100), (9, 50)] {
        let spokes = (0..depots).flat_map(|depot| {
            (depot..10_000).step_by(every).map(move |node| [10_000 + depot, node, 1000])
        });
        let all = [roads.clone(), both_ways(spokes)].concat();
        let table = Generator::listed(&edges_of(0, 9999 + depots, &all)).generate().unwrap();
        let Layout::Cuts { widest_gate, .. } = table.layout() else { panic!("{table:?}") };
        assert!(widest_gate <= gate_alone + depots + 8, "{table:?} {alone:?}");
        assert!(
            table.sizes().distances < alone.sizes().distances * (2 + u64::from(depots / 3)),
            "{table:?} {alone:?}"
        );
        assert_eq!(Verifier::new(&table).sample(10_000).verify(), Ok(10_000));
    }
}

#[test]
fn a_refusal_comes_early_and_its_estimate_is_near_the_size() {
    let check = |generator: &dyn Fn() -> Generator<'static>, most_percent_done: u64| {
        let bytes = generator().generate().unwrap().as_bytes().len() as u64;
        let percent_done = AtomicU64::new(0);
        let watch = |done, total| _ = percent_done.fetch_max(100 * done / total, Relaxed);
        let refused = generator().max_size(bytes / 8).progress(watch).generate();
        let Err(GenerateError::TooLarge { estimate, .. }) = refused else { panic!("{refused:?}") };
        assert!((bytes / 2..bytes * 2).contains(&estimate), "{estimate} for {bytes}");
        assert!(percent_done.load(Relaxed) <= most_percent_done, "{percent_done:?}");
    };
    check(&|| Generator::listed(&social(25_000)), 5);
    // Finding the cuts is the first half of the count.
    check(&|| Generator::listed(&edges_of(0, 39_999, &streets(200))), 60);
    check(&|| by_cuts(&field(150)), 60);
    check(&|| Generator::new(Rules::new("*3+1,/2", 0..=16_000).unwrap()), 10);
    check(&|| Generator::listed(&social(15_000)).layout(LayoutKind::Tiles), 2);
}
