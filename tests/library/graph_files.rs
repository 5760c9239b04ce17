//! A random graph gives the same distances from every format, however the file was saved.

use fastrand::Rng;
use hideseek::stream::GraphReader;
use hideseek::{Generator, Table};

use crate::common;
use crate::common::reference::{Edge, Graph};

#[derive(Clone, Copy)]
struct Road {
    from: u32,
    to: u32,
    cost: u32,
}

fn graph_of(roads: &[Road], is_two_way: bool, max: u32) -> Graph {
    let back = roads.iter().filter(|_| is_two_way).map(|&road| Road {
        from: road.to,
        to: road.from,
        ..road
    });
    let edge =
        |Road { from, to, cost }| (from, Edge { name: String::new(), to, cost: cost.into() });
    Graph::listed(0, max, roads.iter().copied().chain(back).map(edge))
}

/// In a matrix, repeated entries add up.
fn added_up(roads: &[Road], is_symmetric: bool) -> Vec<Road> {
    let total = |one: &Road| {
        let is_same = |other: &&Road| {
            (one.from, one.to) == (other.from, other.to)
                || (is_symmetric && (one.from, one.to) == (other.to, other.from))
        };
        Road { cost: roads.iter().filter(is_same).map(|road| road.cost).sum(), ..*one }
    };
    roads.iter().map(total).collect()
}

/// The same text as Windows, an old Mac or a spreadsheet's "Unicode text" would hold it.
fn saved(text: &str, random: &mut Rng) -> Vec<u8> {
    let text = text.replace('\n', ["\n", "\r\n", "\r"][random.usize(..3)]);
    let text = if random.bool() { text.trim_end_matches(['\r', '\n']) } else { &text };
    match random.u8(..3) {
        0 => text.into(),
        1 => format!("\u{FEFF}{text}").into(),
        _ => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

fn table_of(text: &str, mut reader: GraphReader, random: &mut Rng) -> Table<'static> {
    let graph = reader
        .read(saved(text, random).as_slice())
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    Generator::listed(&graph.edges).threads(1).generate().unwrap()
}

fn lines(roads: &[Road], line: impl Fn(usize, Road) -> String) -> String {
    roads.iter().enumerate().map(|(index, &road)| line(index, road) + "\n").collect()
}

/// Each format, with `{f}`, `{t}` and `{c}` for the ends and the cost, and `{i}` for the row.
const ONE_WAY: [(&str, &str); 14] = [
    ("", "{f} {t} {c}"),
    ("", "{f},{t},{c},Lane {i} to {c}"),
    ("Roads\nto;cost;from\n", "{t};{c},0;{f}"),
    (",u,v,key,length\n", "{i},{f},{t},0,{c}.0"),
    ("# u v key length\n", "{f} {t} 0 {c}"),
    ("# Nodes: 9\n# FromNodeId\tToNodeId\tWeight\n", "{f}\t{t}\t{c}"),
    ("Source,Target,Type,Id,Label,Weight\n", "{f},{t},Directed,{i},,{c}"),
    ("id,source,target,cost,reverse_cost\n", "{i},{t},{f},-1,{c}"),
    ("\"\",\"from\",\"to\",\"weight\"\n", "\"{i}\",{f},{t},{c}"),
    ("", "{\"weight\":{c},\"source\":{f},\"target\":{t}}"),
    ("", "{f} {t} {'name': 'a, b: {i}', 'weight': {c}}"),
    ("c a graph\n", "a {f} {t} {c}"),
    ("p sp {n} {m}\n", "a {f} {t} {c}"),
    ("%%MatrixMarket matrix coordinate real general\n%\n{n} {n} {m}\n", "{f} {t} {c}.000e+00"),
];
const TWO_WAY: [(&str, &str); 6] = [
    ("Source,Target,Type,Weight\n", "{f},{t},Undirected,{c}"),
    ("# Undirected graph\n# Nodes: {n} Edges: {m}\n", "{f}\t{t}\t{c}"),
    ("u,v,oneway,length\n", "{f},{t},False,{c}\n{t},{f},False,{c}"),
    ("source|target|cost|reverse_cost\n", "{f}|{t}|{c}|{c}"),
    ("p edge {n} {m}\n", "e {f} {t} {c}"),
    ("%%MatrixMarket matrix coordinate integer symmetric\n{n} {n} {m}\n", "{f} {t} {c}"),
];

#[test]
fn every_format_gives_the_distances_of_the_graph() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let max = random.u32(2..14);
        let road =
            |_| Road { from: random.u32(1..=max), to: random.u32(1..=max), cost: random.u32(..30) };
        let roads: Vec<Road> = (0..1 + seed).map(road).collect();
        let formats = ONE_WAY
            .iter()
            .map(|format| (format, false))
            .chain(TWO_WAY.iter().map(|format| (format, true)));
        for (&(top, row), is_two_way) in formats {
            let top = top.replace("{n}", &max.to_string()).replace("{m}", &roads.len().to_string());
            let text = top
                + &lines(&roads, |index, Road { from, to, cost }| {
                    let values = [("{f}", from), ("{t}", to), ("{c}", cost), ("{i}", index as u32)];
                    values.iter().fold(row.into(), |row: String, (mark, value)| {
                        row.replace(mark, &value.to_string())
                    })
                });
            let is_undirected = random.u8(..4) == 0;
            let has_labels = random.u8(..4) == 0;
            let read = || GraphReader::new().undirected(is_undirected).labels(has_labels);
            // By chance, the first row may count the others, or the rows may look like a matrix.
            let reader = match read().read(text.as_bytes()) {
                Err(error) if error.to_string().contains("numbers of nodes") => {
                    read().header(false)
                }
                Err(error) if error.to_string().contains("a matrix") => {
                    read().columns(["1", "2", "3"])
                }
                _ => read(),
            };
            let table = table_of(&text, reader, random);
            let meant =
                if text.starts_with('%') { added_up(&roads, is_two_way) } else { roads.clone() };
            let graph = graph_of(&meant, is_two_way || is_undirected, max);
            let position = |node: u32| {
                if has_labels { table.position_of(&node.to_string()).unwrap() } else { node }
            };
            for start in roads.iter().map(|road| road.from) {
                let expected = graph.distances_from(start);
                for target in roads.iter().map(|road| road.to) {
                    let found = table.distance(position(start), position(target)).unwrap();
                    assert_eq!(found.map(u64::from), expected[target as usize], "{text}");
                }
            }
        }
    }
}

#[test]
fn any_text_is_the_same_label_in_every_format() {
    let labels = [
        "Seoul",
        "New York, NY",
        "O'Hare",
        "say \"hi\"",
        "제주",
        "007",
        "7",
        "=A1",
        "a;b",
        "back\\slash",
        "from",
        "#1",
        "Nan",
    ];
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let max = labels.len() as u32 - 1;
        let road =
            |_| Road { from: random.u32(..=max), to: random.u32(..=max), cost: random.u32(..3000) };
        let mut roads: Vec<Road> = (0..25).map(road).collect();
        // As a target, `#1` shows that it is a label, and not the beginning of a comment.
        roads.push(Road { from: 0, to: 11, cost: 1 });
        let label = |node: u32| labels[node as usize];
        let mut texts = vec![lines(&roads, |_, Road { from, to, cost }| {
            serde_json::json!({"from": label(from), "to": label(to), "cost": f64::from(cost) / 100.0}).to_string()
        })];
        for delimiter in *b",;\t" {
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            if random.bool() {
                writer.write_record(["source", "target", "weight"]).unwrap();
            }
            for &Road { from, to, cost } in &roads {
                let cost = format!("{}.{:02}", cost / 100, cost % 100);
                writer.write_record([label(from), label(to), &cost]).unwrap();
            }
            texts.push(String::from_utf8(writer.into_inner().unwrap()).unwrap());
        }
        let graph = graph_of(&roads, false, max);
        for text in texts {
            let table = table_of(&text, GraphReader::new().labels(true).scale(100), random);
            let position =
                |node: u32| table.position_of(label(node)).unwrap_or_else(|| panic!("{text}"));
            for (start, target) in
                roads.iter().flat_map(|one| roads.iter().map(|other| (one.from, other.to)))
            {
                let found = table.distance(position(start), position(target)).unwrap();
                assert_eq!(
                    found.map(u64::from),
                    graph.distances_from(start)[target as usize],
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_random_map_gives_the_distances_of_its_cells() {
    for seed in 0..80 {
        let random = &mut Rng::with_seed(seed);
        let [width, height] = [0; 2].map(|_| random.i32(1..12));
        let cells: Vec<bool> = (0..width * height).map(|_| random.u8(..4) > 0).collect();
        let is_open = |x: i32, y: i32| {
            (0..width).contains(&x) && (0..height).contains(&y) && cells[(y * width + x) as usize]
        };
        let has_diagonals = random.bool();
        let mut roads = Vec::new();
        for (from, to) in
            (0..width * height).flat_map(|from| (0..width * height).map(move |to| (from, to)))
        {
            let [x, y, to_x, to_y] = [from % width, from / width, to % width, to / width];
            let cost = match ((x - to_x).abs(), (y - to_y).abs()) {
                (0, 1) | (1, 0) => {
                    if has_diagonals {
                        1000
                    } else {
                        1
                    }
                }
                (1, 1) if has_diagonals && is_open(x, to_y) && is_open(to_x, y) => 1414,
                _ => continue,
            };
            if is_open(x, y) && is_open(to_x, to_y) {
                roads.push(Road { from: from as u32, to: to as u32, cost });
            }
        }
        let rows = |wall: char| -> String {
            let row =
                |y| (0..width).map(move |x| if is_open(x, y) { '.' } else { wall }).chain(['\n']);
            (0..height).flat_map(row).collect()
        };
        let graph = graph_of(&roads, false, (width * height - 1) as u32);
        for text in
            [rows('#'), format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", rows('@'))]
        {
            let reader = GraphReader::new().grid(true).diagonals(has_diagonals);
            common::compare::check_distances(&graph, &table_of(&text, reader, random));
        }
    }
}

#[test]
fn lines_are_counted_rightly_past_the_head_of_a_large_file() {
    let mut text = "from,to,name\r\n".to_string() + &"1,2,\"a\r\nb\"\r\n3,4,c\r\n".repeat(300_000);
    let graph = GraphReader::new().read(text.as_bytes()).unwrap();
    assert_eq!((graph.reading.nodes, graph.reading.edges), (4, 600_000));
    text += "5,x,d\r\n";
    let error = GraphReader::new().read(text.as_bytes()).unwrap_err();
    assert!(error.to_string().starts_with("line 900002: "), "{error}");
}
