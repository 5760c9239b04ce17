//! Streams of cells, and of answers with decimals, each beside `wc -w` on the same file.

use std::fs;

use fastrand::Rng;
use hideseek::stream::GraphReader;
use hideseek::{Cell, Decimal, Generator, Table};

use crate::measure::{command, hideseek, processes, scratch};
use crate::report::{self, Chart};

const ROWS: usize = 5_000_000;
const SIDE: u32 = 240;
const ROOM: u32 = 16;

/// Square rooms, with a door in each wall.
fn rooms(mut reader: GraphReader<'_>) -> Table<'static> {
    let is_wall = |across: u32, along: u32| across.is_multiple_of(ROOM) && along % ROOM != ROOM / 2;
    let cost = |cell: u32| match [cell % SIDE, cell / SIDE] {
        [x, y] if is_wall(x, y) || is_wall(y, x) => f64::INFINITY,
        _ => 1.0,
    };
    let costs: Vec<f64> = (0..SIDE * SIDE).map(cost).collect();
    Generator::listed(&reader.read_costs(SIDE as usize, &costs).unwrap().edges).generate().unwrap()
}

#[derive(Clone, Copy)]
enum Spelling {
    Positions,
    TwoCells,
    FourColumns,
    AmongOthers,
}

impl Spelling {
    fn top(self) -> &'static str {
        match self {
            Self::Positions | Self::TwoCells => "",
            Self::FourColumns => "x1,y1,x2,y2\n",
            Self::AmongOthers => "id,x1,y1,x2,y2\n",
        }
    }

    fn row(self, id: usize, start: Cell, target: Cell) -> String {
        let position = |cell: Cell| cell.y * SIDE + cell.x;
        match self {
            Self::Positions => format!("{} {}\n", position(start), position(target)),
            Self::TwoCells => format!("{start} {target}\n"),
            Self::FourColumns => format!("{start},{target}\n"),
            Self::AmongOthers => format!("{id},{start},{target}\n"),
        }
    }
}

pub fn streams(_: &mut Chart) {
    let whole = rooms(GraphReader::new());
    let with_decimals = rooms(GraphReader::new().diagonals(true).decimals(4));
    report::heading(&[
        "5M rows on a map",
        "ms",
        "times as long as `wc -w`",
        "the same, on one thread",
    ]);
    for (name, table, spelling) in [
        ("Positions", &whole, Spelling::Positions),
        ("Two cells", &whole, Spelling::TwoCells),
        ("`x1,y1,x2,y2`", &whole, Spelling::FourColumns),
        ("`id,x1,y1,x2,y2`", &whole, Spelling::AmongOthers),
        ("Positions, with diagonals and 4 decimals", &with_decimals, Spelling::Positions),
        ("Two cells, with diagonals and 4 decimals", &with_decimals, Spelling::TwoCells),
    ] {
        let grid = table.grid().unwrap();
        let open: Vec<u32> = (0..SIDE * SIDE).filter(|&cell| !grid.is_wall(cell)).collect();
        let mut random = Rng::with_seed(1);
        let mut input = spelling.top().to_string();
        let mut expected = String::new();
        for id in 0..ROWS {
            let [start, target] = [(); 2].map(|()| open[random.usize(..open.len())]);
            input += &spelling.row(id, grid.cell(start).unwrap(), grid.cell(target).unwrap());
            let distance = table.distance(start, target).unwrap().unwrap();
            expected += &format!("{}\n", Decimal::new(distance.into(), table.decimals()));
        }
        table.save(scratch("rooms.hst")).unwrap();
        fs::write(scratch("rows.txt"), input).unwrap();
        let query = "query --table rooms.hst --input rows.txt";
        assert!(hideseek(query).output().unwrap().stdout == expected.as_bytes(), "{name} is wrong");
        let one_thread = hideseek(&format!("{query} --threads 1"));
        let [wc, all, one] =
            processes(5, [command("wc", "-w rows.txt"), hideseek(query), one_thread]);
        report::numbers(name, [all * 1e3, all / wc, one / wc]);
    }
    fs::remove_file(scratch("rows.txt")).unwrap();
}
