//! Tables of hubs, beside breadth-first searches. Each side has one thread. A scale-free graph is
//! made here, and files that are named after the section come too.

use std::fs;
use std::hint::black_box;

use fastrand::Rng;
use hideseek::{Generator, Kernel, Layout, Table};

use crate::graphs::{self, Graph};
use crate::measure::{best, scratch, seconds, try_time_and_peak};
use crate::peers::Pairs;
use crate::peers::roads::Roads;
use crate::peers::steps::Steps;
use crate::report::{self, Chart};

const PAIRS: usize = 1 << 18;
/// The peers answer only so many of the pairs, and search from only so many starts.
const PEER_PAIRS: usize = 1 << 14;
const PEER_STARTS: usize = 400;

pub fn beside_searches(_: &mut Chart) {
    let made_up = Graph::two_way("Scale-free", &graphs::scale_free(20_000));
    let files = graphs::named_files().map(|path| Graph::read(&path));
    let all: Vec<Graph> = [made_up].into_iter().chain(files).collect();
    report::heading(&["Graph", "nodes", "MB", "longest list", "seconds", "times as fast as BFS"]);
    let tables: Vec<_> = all.iter().map(generate).collect();
    report::heading(&[
        "Graph",
        "single, ns",
        "batch, ns",
        "portable batch, ns",
        "from both ends, ns",
        "single, times as fast",
    ]);
    for (graph, table) in all.iter().zip(&tables) {
        look_up(&graph.name, table);
    }
}

/// The peer's time is for a sample of starts, scaled up to all. Those rows also check the table.
fn generate(graph: &Graph) -> Table<'static> {
    let generate = || Generator::listed(&graph.edges).threads(1).generate().unwrap();
    generate().save(scratch("bench.hst")).unwrap();
    let table = Table::read(scratch("bench.hst")).unwrap();
    let roads = Roads::of(&table);
    let nodes = roads.positions.len();
    let starts = (0..nodes as u32).step_by(nodes.div_ceil(PEER_STARTS));
    let mut steps = Steps::new(&roads);
    let mut row = vec![0; nodes];
    for start in starts.clone() {
        table.matrix_into(&[roads.positions[start as usize]], &roads.positions, &mut row).unwrap();
        let found = row.iter().map(|&distance| distance as u8);
        assert!(found.eq(steps.reach_all(start).iter().copied()), "{} is wrong", graph.name);
    }
    let times = best(7, 2, |rival| match rival {
        0 => seconds(|| drop(black_box(generate()))),
        _ => seconds(|| starts.clone().for_each(|start| _ = black_box(steps.reach_all(start)))),
    });
    let from_every_start = times[1] * nodes as f64 / starts.len() as f64;
    let megabytes = table.as_bytes().len() as f64 / 1e6;
    let figures =
        [nodes as f64, megabytes, longest_list(&table), times[0], from_every_start / times[0]];
    report::numbers(&graph.name, figures);
    table
}

fn longest_list(table: &Table<'_>) -> f64 {
    let Layout::Hubs { longest_list, .. } = table.layout() else { return f64::NAN };
    longest_list.into()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Single,
    Batch,
    PortableBatch,
    BothEnds,
}

fn look_up(name: &str, table: &Table<'_>) {
    const WAYS: [Way; 4] = [Way::Single, Way::Batch, Way::PortableBatch, Way::BothEnds];
    let roads = Roads::of(table);
    let mut steps = Steps::new(&roads);
    let portable = table.with_kernel(Kernel::Portable).unwrap();
    let mut random = Rng::with_seed(1697);
    let mut nodes = || (0..PAIRS).map(|_| random.u32(..roads.positions.len() as u32)).collect();
    let by_nodes = Pairs { starts: nodes(), targets: nodes() };
    let pairs = roads.as_positions(&by_nodes);

    let mut expected = vec![0; PAIRS];
    pairs.look_up(table, &mut expected);
    let mut out = vec![0; PAIRS];
    let times = best(15, WAYS.len(), |index| {
        let way = WAYS[index];
        let out = &mut out[..if way == Way::BothEnds { PEER_PAIRS } else { PAIRS }];
        let mut answer = || match way {
            Way::Single => pairs.look_up_singly(table, out),
            Way::Batch => pairs.look_up(table, out),
            Way::PortableBatch => pairs.look_up(&portable, out),
            Way::BothEnds => by_nodes.singly(out, |start, target| steps.between(start, target)),
        };
        // The first run also fills the cache again after the other rivals.
        let time = best(2, 1, |_| seconds(&mut answer))[0];
        assert!(*out == expected[..out.len()], "{way:?} disagrees");
        time * 1e9 / out.len() as f64
    });
    report::numbers(name, times.iter().copied().chain([times[3] / times[0]]));
}

/// A table that is refused has no size.
pub fn growth(_: &mut Chart) {
    report::heading(&["Scale-free", "MB", "longest list", "seconds", "peak MB"]);
    for nodes in [10_000, 100_000, 1_000_000] {
        graphs::write_ends("social.txt", &graphs::scale_free(nodes));
        for threads in [1, 2] {
            let flags = format!("--edges social.txt --undirected --threads {threads}");
            let run = try_time_and_peak(&format!("generate {flags} --output bench.hst"));
            let table = run.is_success.then(|| Table::read(scratch("bench.hst")).unwrap());
            let figure = |of: fn(&Table<'_>) -> f64| table.as_ref().map_or(f64::NAN, of);
            let megabytes = figure(|table| table.as_bytes().len() as f64 / 1e6);
            let figures = [megabytes, figure(longest_list), run.seconds, run.peak_megabytes];
            report::numbers(&format!("{nodes} nodes, threads: {threads}"), figures);
        }
    }
    fs::remove_file(scratch("bench.hst")).unwrap();
}
