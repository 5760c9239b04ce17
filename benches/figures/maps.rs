//! Tables of cuts, beside the ways that games and route planners usually answer. Each side has one
//! thread. The maps are made here, and files that are named after the section come too.

use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;

use fastrand::Rng;
use hideseek::stream::GraphReader;
use hideseek::{Generator, Kernel, Layout, Table};

use crate::graphs::{Graph, named_files};
use crate::lookups::random_read_nanoseconds;
use crate::matrices;
use crate::measure::{best, scratch, seconds, time_and_peak};
use crate::peers::Pairs;
use crate::peers::roads::{Roads, Searcher};
use crate::report::{self, Chart};

const PAIRS: usize = 1 << 18;
/// The peers answer only so many of the pairs, and search from only so many starts.
const PEER_PAIRS: usize = 400;
const PEER_STARTS: usize = 200;
/// The target of a near pair is where a random walk of so many moves ends.
const NEAR_MOVES: usize = 100;

/// A square of rooms, which are split at random until they are small. Each wall has a door, and a
/// long one has several.
pub fn rooms(side: usize) -> String {
    fn divide(random: &mut Rng, cells: &mut [Vec<u8>], corner: [usize; 2], size: [usize; 2]) {
        let axis = usize::from(size[1] > size[0]);
        if size[axis] < 16 {
            return;
        }
        // Walls stand on odd cells and doors on even ones, so no wall blocks a door.
        let offset = random.usize(size[axis] / 3..2 * size[axis] / 3) | 1;
        let length = size[1 - axis];
        let doors: Vec<usize> = (0..1 + length / 24).map(|_| random.usize(..length) & !1).collect();
        for along in (0..length).filter(|along| !doors.contains(along)) {
            let mut cell = corner;
            cell[axis] += offset;
            cell[1 - axis] += along;
            cells[cell[1]][cell[0]] = b'#';
        }
        let mut near_size = size;
        near_size[axis] = offset;
        divide(random, cells, corner, near_size);
        let mut far_corner = corner;
        far_corner[axis] += offset + 1;
        let mut far_size = size;
        far_size[axis] -= offset + 1;
        divide(random, cells, far_corner, far_size);
    }
    let mut cells = vec![vec![b'.'; side]; side];
    divide(&mut Rng::with_seed(1), &mut cells, [0, 0], [side, side]);
    String::from_utf8(cells.join(&b'\n')).unwrap()
}

fn graphs() -> Vec<Graph> {
    let mut graphs = Vec::new();
    let mut add = |name: &str, path: &Path, is_grid: bool| {
        for has_diagonals in [false, true].into_iter().filter(|&diagonals| is_grid || !diagonals) {
            let mut reader = GraphReader::new().grid(is_grid).diagonals(has_diagonals);
            let edges = reader.read(File::open(path).unwrap()).unwrap().edges;
            let name = format!("{name}{}", if has_diagonals { ", diagonals" } else { "" });
            graphs.push(Graph { name, edges });
        }
    };
    fs::write(scratch("rooms.txt"), rooms(200)).unwrap();
    add("Rooms, 200 x 200", &scratch("rooms.txt"), true);
    for path in named_files() {
        let is_grid = path.extension().is_some_and(|extension| extension == "map");
        add(&path.file_stem().unwrap().to_string_lossy(), &path, is_grid);
    }
    graphs
}

pub fn beside_peers(_: &mut Chart) {
    report::heading(&[
        "Graph",
        "nodes",
        "MB",
        "widest gate",
        "seconds",
        "times as fast as Dijkstra",
    ]);
    let tables: Vec<_> = graphs().into_iter().map(|graph| (generate(&graph), graph.name)).collect();
    println!("\nA random read from a 1 GB array takes {:.1} ns.", random_read_nanoseconds());
    report::heading(&[
        "Graph and pairs",
        "single, ns",
        "batch, ns",
        "portable batch, ns",
        "next move, ns",
        "`fast_paths`, ns",
        "A*, ns",
    ]);
    for (table, name) in &tables {
        look_up(name, table);
    }
    report::heading(&[
        "ns for each distance",
        "batch",
        "row",
        "100 x 100",
        "500 x 500",
        "2,000 x 2,000",
    ]);
    for (table, name) in &tables {
        matrices::beside_a_batch(name, table);
    }
}

/// Dijkstra's time is for a sample of starts, scaled up to all. Those rows also check the table.
fn generate(graph: &Graph) -> Table<'static> {
    let generate = || Generator::listed(&graph.edges).threads(1).generate().unwrap();
    let table = generate();
    let roads = Roads::of(&table);
    let nodes = roads.positions.len();
    let starts = (0..nodes as u32).step_by(nodes.div_ceil(PEER_STARTS));
    let mut searcher = Searcher::new(&roads);
    let mut row = vec![0; nodes];
    for start in starts.clone() {
        searcher.dijkstra(start);
        let copies = vec![roads.positions[start as usize]; nodes];
        table.distances_into(&copies, &roads.positions, &mut row).unwrap();
        assert!(row == searcher.distances, "a row of {} is wrong", graph.name);
    }
    let times = best(3, 2, |rival| match rival {
        0 => seconds(|| drop(black_box(generate()))),
        _ => seconds(|| starts.clone().for_each(|start| searcher.dijkstra(start))),
    });
    let from_every_start = times[1] * nodes as f64 / starts.len() as f64;
    let megabytes = table.as_bytes().len() as f64 / 1e6;
    let figures =
        [nodes as f64, megabytes, widest_gate(&table), times[0], from_every_start / times[0]];
    report::numbers(&graph.name, figures);
    table
}

fn widest_gate(table: &Table<'_>) -> f64 {
    let Layout::Cuts { widest_gate, .. } = table.layout() else { return f64::NAN };
    widest_gate.into()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Single,
    Batch,
    PortableBatch,
    NextMove,
    Hierarchy,
    AStar,
}

impl Way {
    const ALL: [Self; 6] = [
        Self::Single,
        Self::Batch,
        Self::PortableBatch,
        Self::NextMove,
        Self::Hierarchy,
        Self::AStar,
    ];
}

fn look_up(name: &str, table: &Table<'_>) {
    let roads = Roads::of(table);
    let nodes = roads.positions.len() as u32;
    let hierarchy = contract(&roads);
    let mut calculator = fast_paths::create_calculator(&hierarchy);
    let mut searcher = Searcher::new(&roads);
    let portable = table.with_kernel(Kernel::Portable).unwrap();
    let has_free_moves = (0..nodes).flat_map(|node| roads.leaving(node)).any(|road| road.cost == 0);
    for is_near in [false, true] {
        let mut random = Rng::with_seed(1697);
        let starts: Vec<u32> = (0..PAIRS).map(|_| random.u32(..nodes)).collect();
        let mut target = |&start: &u32| {
            if !is_near {
                return random.u32(..nodes);
            }
            (0..NEAR_MOVES).fold(start, |node, _| {
                random.choice(roads.leaving(node)).map_or(node, |road| road.to)
            })
        };
        let by_nodes = Pairs { targets: starts.iter().map(&mut target).collect(), starts };
        let pairs = roads.as_positions(&by_nodes);

        let mut expected = vec![0; PAIRS];
        pairs.look_up(table, &mut expected);
        let mut out = vec![0; PAIRS];
        let times = best(15, Way::ALL.len(), |index| {
            let way = Way::ALL[index];
            let is_peer = matches!(way, Way::Hierarchy | Way::AStar);
            let out = &mut out[..if is_peer { PEER_PAIRS } else { PAIRS }];
            let mut answer = || match way {
                Way::Single => pairs.look_up_singly(table, out),
                Way::Batch => pairs.look_up(table, out),
                Way::PortableBatch => pairs.look_up(&portable, out),
                Way::NextMove => pairs.singly(out, |start, target| {
                    let step = table.next_step(start, target).ok().flatten();
                    step.map_or(start, |step| step.position)
                }),
                Way::Hierarchy => by_nodes.singly(out, |start, target| {
                    let route = calculator.calc_path(&hierarchy, start as usize, target as usize);
                    route.map_or(u32::MAX, |route| route.get_weight() as u32)
                }),
                Way::AStar => by_nodes.singly(out, |start, target| searcher.a_star(start, target)),
            };
            // The first run also fills the cache again after the other rivals.
            let runs = if way == Way::AStar { 1 } else { 2 };
            let time = best(runs, 1, |_| seconds(&mut answer))[0];
            let may_differ = way == Way::NextMove || (way == Way::Hierarchy && has_free_moves);
            assert!(may_differ || *out == expected[..out.len()], "{way:?} disagrees");
            time * 1e9 / out.len() as f64
        });
        report::numbers(&format!("{name}, {}", if is_near { "near" } else { "uniform" }), times);
    }
}

/// `fast_paths` drops a move that costs nothing, so such a move costs 1 there.
fn contract(roads: &Roads) -> fast_paths::FastGraph {
    let mut input = fast_paths::InputGraph::new();
    for node in 0..roads.positions.len() {
        for road in roads.leaving(node as u32) {
            input.add_edge(node, road.to as usize, road.cost.max(1) as usize);
        }
    }
    input.freeze();
    fast_paths::prepare(&input)
}

pub fn growth(_: &mut Chart) {
    report::heading(&["Rooms, one thread", "MB", "widest gate", "seconds", "peak MB"]);
    for side in [100, 316, 1000] {
        fs::write(scratch("rooms.txt"), rooms(side)).unwrap();
        for diagonals in ["", " --diagonals"] {
            let flags = format!("--grid rooms.txt --threads 1 --output bench.hst{diagonals}");
            let (time, peak) = time_and_peak(&format!("generate {flags}"));
            let table = Table::read(scratch("bench.hst")).unwrap();
            fs::remove_file(scratch("bench.hst")).unwrap();
            let megabytes = table.as_bytes().len() as f64 / 1e6;
            let name = format!("{side} x {side}{}", diagonals.replace(" --", ", "));
            report::numbers(&name, [megabytes, widest_gate(&table), time, peak]);
        }
    }
}
