//! The graphs that the benchmarks make, and the files that are named on their command line.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use hideseek::stream::GraphReader;
use hideseek::{Edge, Edges};

use crate::measure::scratch;

/// The two ends, and the cost.
pub type Street = [u32; 3];

pub struct Graph {
    pub name: String,
    pub edges: Edges,
}

impl Graph {
    pub fn two_way(name: &str, streets: &[Street]) -> Self {
        let last = streets.iter().map(|&[from, to, _]| from.max(to)).max().unwrap();
        let mut edges = Edges::new(0..=last).unwrap();
        for &[from, to, cost] in streets {
            edges.add(from, Edge::to(to).cost(cost)).unwrap();
            edges.add(to, Edge::to(from).cost(cost)).unwrap();
        }
        Self { name: name.into(), edges }
    }

    /// A `.txt` file is one of SNAP's, which lists each edge once.
    pub fn read(path: &Path) -> Self {
        let is_undirected = path.extension().is_some_and(|extension| extension == "txt");
        let mut reader = GraphReader::new().undirected(is_undirected);
        let edges = reader.read(File::open(path).unwrap()).unwrap().edges;
        Self { name: path.file_stem().unwrap().to_string_lossy().into(), edges }
    }
}

pub fn named_files() -> impl Iterator<Item = PathBuf> {
    std::env::args().skip(1).map(PathBuf::from).filter(|path| path.is_file())
}

/// Writes the ends alone, into the scratch folder.
pub fn write_ends(name: &str, streets: &[Street]) {
    let mut text = String::from("from to\n");
    streets.iter().for_each(|[from, to, _]| writeln!(text, "{from} {to}").unwrap());
    fs::write(scratch(name), text).unwrap();
}

/// Each new node joins some earlier ones, and picks them in proportion to their degrees. Most join
/// one or two, and the mean is three.
pub fn scale_free(nodes: u32) -> Vec<Street> {
    let mut random = Rng::with_seed(1);
    let mut streets = vec![[1, 0, 1]];
    for node in 2..nodes {
        let earlier = streets.len();
        for _ in 0..random.choice([1, 1, 1, 2, 2, 3, 4, 10]).unwrap() {
            let other = streets[random.usize(..earlier)][random.usize(..2)];
            streets.push([node, other, 1]);
        }
    }
    streets
}

/// A square of crossings, with three in five of the streets between them and uneven costs.
pub fn roads(side: u32) -> Vec<Street> {
    let mut random = Rng::with_seed(1);
    let mut streets = Vec::new();
    for node in 0..side * side {
        for (step, along) in [(1, node % side), (side, node / side)] {
            if along + 1 < side && random.u8(..5) < 3 {
                streets.push([node, node + step, random.u32(10..100)]);
            }
        }
    }
    streets
}

/// The same, and one more node that is joined to every so many of the others.
pub fn roads_with_depot(side: u32, every: usize) -> Vec<Street> {
    let to_depot = (0..side * side).step_by(every).map(|node| [side * side, node, 10 * side]);
    roads(side).into_iter().chain(to_depot).collect()
}

/// An open square with some rectangles of wall in it.
pub fn field(side: u32, obstacles: usize) -> Edges {
    let mut random = Rng::with_seed(1);
    let mut stretch = || {
        let length = random.u32(2..side / 8);
        let first = random.u32(..side - length);
        first..first + length
    };
    let walls: Vec<_> = (0..obstacles).map(|_| [stretch(), stretch()]).collect();
    let is_open =
        |x, y| !walls.iter().any(|[across, down]| across.contains(&x) && down.contains(&y));
    Edges::grid(side, side, 1, is_open).unwrap()
}
