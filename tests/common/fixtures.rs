//! The committed table files, and the rules that made them.

use super::reference::{Edge, Graph, Puzzle};

#[derive(Clone, Copy)]
pub struct Fixture {
    pub bytes: &'static [u8],
    pub version: u32,
    /// Empty for the moves of `edges.csv`.
    pub moves: &'static str,
    pub min: u32,
    pub max: u32,
}

macro_rules! fixtures {
    ($($version:literal $name:literal $moves:literal $min:literal $max:literal)*) => {
        [$(Fixture {
            bytes: include_bytes!(concat!("../fixtures/v", $version, "-", $name, ".hst")),
            version: $version,
            moves: $moves,
            min: $min,
            max: $max,
        }),*]
    };
}

pub const FIXTURES: [Fixture; 13] = fixtures! {
    1 "doubling" "+1,-1,*2" 0 40
    1 "directory" "+1:300,-1:700,*2:90,*3:0" 2 30
    1 "directory-folded" "-1:70000,/3" 1 70
    1 "dense" "+2,-3:2,*2+1,/5:0" 1 20
    2 "digits" "+1,-1,*2" 0 41
    2 "digits-dividing" "-1:700,/11:3" 1 140
    2 "doubling" "+1,-1,*2" 0 40
    2 "directory" "+1:300,-1:700,*2:90,*3:0" 2 30
    2 "tiles" "+3,-2:2" 1 110
    2 "dense-starts" "+2,-3:2,*2+1,/5:0" 1 40
    2 "tiles-targets" "+3" 1 600
    2 "listed" "" 1 9
    4 "digits" "+1,-1,*2" 0 41
};

// These have a section. Their ranges are too wide to go through, or their nodes are no numbers.
pub const GAPS: &[u8] = include_bytes!("../fixtures/v3-gaps.hst");
pub const GAPS_PART: &[u8] = include_bytes!("../fixtures/v3-gaps-targets.hst");
pub const LABELS: &[u8] = include_bytes!("../fixtures/v3-labels.hst");
pub const GAPS_STARTS: &[u8] = include_bytes!("../fixtures/v3-gaps-starts.hst");
pub const CUTS: &[u8] = include_bytes!("../fixtures/v3-cuts.hst");
pub const CUTS_ALONE: &[u8] = include_bytes!("../fixtures/v3-cuts-distances-only.hst");
pub const CUTS_4: &[u8] = include_bytes!("../fixtures/v4-cuts.hst");
pub const CUTS_ALONE_4: &[u8] = include_bytes!("../fixtures/v4-cuts-distances-only.hst");
pub const HUBS: &[u8] = include_bytes!("../fixtures/v4-hubs.hst");
pub const HUBS_ONE_WAY: &[u8] = include_bytes!("../fixtures/v4-hubs-one-way.hst");
pub const HUBS_WIDE: &[u8] = include_bytes!("../fixtures/v4-hubs-wide.hst");
pub const LABELS_4: &[u8] = include_bytes!("../fixtures/v4-labels.hst");
pub const IDS: &[u8] = include_bytes!("../fixtures/v4-ids.hst");
pub const MAP: &[u8] = include_bytes!("../fixtures/v4-map.hst");

impl Fixture {
    pub fn graph(&self) -> Graph {
        if !self.moves.is_empty() {
            return Puzzle::new(self.moves, self.min, self.max).graph();
        }
        let edges = include_str!("../fixtures/edges.csv").lines().skip(1).map(|line| {
            let [from, to, cost, name] = line.split(',').collect::<Vec<_>>()[..] else { panic!() };
            (
                from.parse().unwrap(),
                Edge { name: name.into(), to: to.parse().unwrap(), cost: cost.parse().unwrap() },
            )
        });
        Graph::listed(self.min, self.max, edges)
    }
}
