//! Maps with any marks, terrain and diagonals, against Dijkstra's search.

use fastrand::Rng;
use hideseek::stream::{Doubt, GraphReader};
use hideseek::{Cell, Generator, Table};

use crate::common::compare::check_distances;
use crate::common::format_reader::Reader;
use crate::common::random::cases;
use crate::common::reference::{Edge, Graph};

/// Kind 0 is a wall. The others have these costs, in tenths.
const TENTHS: [u64; 4] = [0, 10, 25, 3];

fn table_of(reader: GraphReader, text: &str) -> Table<'static> {
    let graph =
        reader.grid(true).read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}{error}"));
    Generator::listed(&graph.edges).generate().unwrap()
}

/// `cost` is given the kind of the cell that is entered, and whether the step is diagonal.
fn reference(
    kinds: &[Vec<usize>],
    corners: Option<u32>,
    cost: impl Fn(usize, bool) -> u64,
) -> Graph {
    let (width, height) = (kinds[0].len() as i32, kinds.len() as i32);
    let kind = |x: i32, y: i32| kinds[y as usize][x as usize];
    let mut edges = Vec::new();
    for from in 0..width * height {
        for to in 0..width * height {
            let (x, y, to_x, to_y) = (from % width, from / width, to % width, to / width);
            if x.abs_diff(to_x).max(y.abs_diff(to_y)) != 1
                || kind(x, y) == 0
                || kind(to_x, to_y) == 0
            {
                continue;
            }
            let is_diagonal = x != to_x && y != to_y;
            let walls = u32::from(kind(to_x, y) == 0) + u32::from(kind(x, to_y) == 0);
            if !is_diagonal || corners.is_some_and(|corners| walls <= corners) {
                let cost = cost(kind(to_x, to_y), is_diagonal);
                edges.push((from as u32, Edge { name: String::new(), to: to as u32, cost }));
            }
        }
    }
    Graph::listed(0, (width * height - 1) as u32, edges)
}

/// The map in one of the ways in which people write it, and a reader that is told its marks.
fn spell(kinds: &[Vec<usize>], style: u64) -> (GraphReader<'static>, String) {
    let (marks, separator) = match style {
        0 => (["#", ".", "~", "="], ""),
        1 => (["█", "·", "🌲", "x"], ""),
        2 => (["-1", "0", "17", "203"], ","),
        3 => (["1", "0", "2", "3"], " "),
        _ => (["@", ".", "T", "S"], ";"),
    };
    let reader = GraphReader::new().terrain(marks[2], 2.5).terrain(marks[3], 0.3);
    let reader = match style {
        0 => reader,
        1 | 2 => reader.walls(marks[0]),
        _ => reader.open(marks[1]),
    };
    let row = |row: &Vec<usize>| {
        row.iter().map(|&kind| marks[kind]).collect::<Vec<_>>().join(separator) + "\n"
    };
    (reader, kinds.iter().map(row).collect())
}

#[test]
fn random_maps_agree_with_dijkstra_for_each_rule_of_corners() {
    for seed in cases(240) {
        let mut random = Rng::with_seed(seed);
        let width = random.usize(2..12);
        let height = random.usize(1..12);
        let kinds: Vec<Vec<usize>> = (0..height)
            .map(|_| (0..width).map(|_| [0, 0, 1, 1, 1, 2, 3][random.usize(..7)]).collect())
            .collect();
        let corners = [None, Some(0), Some(1), Some(2)][seed as usize % 4];
        let (reader, text) = spell(&kinds, seed / 4 % 5);
        let reader =
            corners.into_iter().fold(reader.diagonals(corners.is_some()), GraphReader::corners);
        let (reader, graph) = match (corners, seed / 20 % 3) {
            (None, _) => (reader.decimals(1), reference(&kinds, None, |kind, _| TENTHS[kind])),
            (_, 0) => {
                let factor = |is_diagonal| if is_diagonal { 2_f64.sqrt() } else { 1.0 };
                let cost = |kind: usize, is_diagonal| {
                    (TENTHS[kind] as f64 * 100.0 * factor(is_diagonal)).round() as u64
                };
                (reader, reference(&kinds, corners, cost))
            }
            (_, 1) => {
                let cost =
                    |kind: usize, is_diagonal| TENTHS[kind] * if is_diagonal { 15 } else { 10 };
                (reader.diagonal_cost(1.5).decimals(2), reference(&kinds, corners, cost))
            }
            _ => (
                reader.diagonal_cost(1.0).scale(10),
                reference(&kinds, corners, |kind, _| TENTHS[kind]),
            ),
        };
        let table = table_of(reader, &text);
        check_distances(&graph, &table);

        let grid = table.grid().unwrap();
        let open: Vec<Vec<bool>> =
            kinds.iter().map(|row| row.iter().map(|&kind| kind > 0).collect()).collect();
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let cell = Cell { x: x as u32, y: y as u32 };
            let position = grid.position(cell).unwrap();
            assert_eq!((grid.cell(position), grid.is_wall(position)), (Some(cell), !open[y][x]));
        }
        assert_eq!(grid.position(Cell { x: width as u32, y: 0 }), None);
        assert_eq!(Reader::new(table.as_bytes()).unwrap().map(), Some(open));
    }
}

#[test]
fn a_map_is_the_same_however_it_was_saved() {
    let clean = table_of(GraphReader::new(), "#####\n#.#.#\n#...#\n###..\n");
    let walls = |marks| GraphReader::new().walls(marks);
    let open = |marks| GraphReader::new().open(marks);
    for (reader, text) in [
        (walls("#"), "#####\n# # #\n#   #\n###  \n"),
        (open(" "), "#####\n# # #\n#   #\n###\n"),
        (open(" "), "+---+\n| | |\n|   |\n+--  \n"),
        (walls("#"), "\u{FEFF}#####  \r\n#.#.#  \r\n#...#  \r\n###..  \r\n\r\n"),
        (walls("#"), "  #####\n  #.#.#\n  #...#\n  ###..\n"),
        (walls("#"), "\"#####\";;\n\"#.#.#\";;\n\"#...#\";;\n\"###..\";;\n;;\n"),
        (walls("#"), "#####\n#,#,#\n#,.,#\n###,,\n"),
        (walls("#,@"), "#,#,#,#,@\n#,.,#,.,#\n#,.,.,.,#\n#,#,#,.,.\n"),
        (walls("#"), "# # # # #\n# . # . #\n# . . . #\n# # # . .\n"),
        (walls("⬛"), "⬛⬛⬛⬛⬛\n⬛⬜\u{FE0F}⬛⬜⬛\n⬛⬜⬜⬜⬛\n⬛⬛⬛⬜⬜\n"),
        (walls("1"), "11111\n10101\n10001\n11100\n"),
        (walls("1, 12"), "sep=,\n1,1,12,1,1,\n1,0,1,0,1,\n1,0,2,0,1,\n1,1,1,0,0\n"),
        (
            open("-1"),
            "  5   5   5   5   5\n  5  -1   5  -1 105\n  5  -1  -1  -1   5\n  5   5   5  -1  -1\n",
        ),
        (open("0"), "1.0\t1.0\t1.0\t1.0\t1.0\n1\t0e0\t1\t0\t1\n1\t0\t0\t0\t1\n1\t1\t1\t0.0\t0\n"),
        (walls("1"), "1 1 1 1 1\n1 S 1 G 1\n1 0 0 0 1\n1 1 1 0 0\n"),
        (open("W"), "type octile\nheight 4\nwidth 5\nmap\n.....\n.W.W.\n.WWW.\n...WW\n"),
    ] {
        assert!(table_of(reader, text).as_bytes() == clean.as_bytes(), "{text}");
    }
}

#[test]
fn a_map_whose_meaning_is_not_known_is_refused() {
    let walls = |marks| GraphReader::new().walls(marks);
    for (reader, text, cause) in [
        (GraphReader::new(), "0,1\n1,0\n", "which numbers are walls"),
        (GraphReader::new().terrain("~", 2.0), ".~\n.X\n", "cell 2 is \"X\""),
        (walls("#"), "0,1\n1,0\n", "the marks are whole numbers"),
        (walls("1"), "0,1,0\n1,0\n0,0,0\n", "2 cells"),
        (walls("1"), "0,1,0\n1,,0\n0,0,0\n", "line 2"),
        (walls("1"), "0,1,0\n1,0.5,0\n0,0,0\n", "fraction"),
        (walls("1"), "[[0,1],\n [1,0]]\n", "brackets"),
        (walls("1"), "0,1,2,3,4\n1,0,0,0,1\n", "pandas"),
        (walls("1"), ",0,1\n0,1,0\n1,0,0\n", "line 1"),
        (walls("#"), "My own map\n#.#\n...\n", "line 2"),
        (walls("#"), "#,#,#\n#,,#\n#,#,#\n", "none may be empty"),
        (walls("#").terrain("#", 2.0), "#.\n", "both a wall and a terrain"),
        (walls("#").terrain("ab", 2.0), "#.\n", "one mark"),
        (walls("#").terrain("a", 2.0).terrain("a", 3.0), "#.\n", "two costs"),
        (walls("#").open("."), "#.\n", "either"),
        (walls("#").corners(1), "#.\n", "go with diagonals"),
        (walls("#").terrain(".", 1e7).diagonals(true), "..\n", "above the limit"),
    ] {
        let message = reader.grid(true).read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}{message}");
    }
    let error = GraphReader::new().grid(true).read(&b".X\n"[..]).unwrap_err();
    assert_eq!(error.doubt(), Some(&Doubt::Marks));
    for costs in [&[1.0, -1.0][..], &[1.0, f64::NAN], &[1.0], &[]] {
        assert!(GraphReader::new().read_costs(2, costs).is_err(), "{costs:?}");
    }
}
