//! Graphs whose nodes are any 64-bit signed numbers.

use fastrand::Rng;
use hideseek::stream::{GraphReader, OutputFormat, Question, Stream};
use hideseek::{Edges, Generator, Table};

use crate::common::compare::check_distances;
use crate::common::fixtures::IDS;
use crate::common::format_reader::Reader;
use crate::common::random::cases;
use crate::common::reference::{Edge, Graph};

fn answers(stream: Stream, pairs: &str) -> Result<String, String> {
    let mut output = Vec::new();
    stream.run(pairs.as_bytes(), &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

#[test]
fn random_ids_at_both_ends_of_the_range_agree_with_dijkstra() {
    for seed in cases(200) {
        let mut random = Rng::with_seed(seed);
        let mut any_id = || match random.u8(..6) {
            0 => i64::MIN + random.i64(0..9),
            1 => i64::MAX - random.i64(0..9),
            2 => (1 << 53) + random.i64(-4..5),
            3 => i64::from(u32::MAX) + random.i64(-4..5),
            _ => random.i64(-2..9),
        };
        // The first ends are positions, so that the reader changes its mind on the way.
        let mut ends = vec![[3, 100], [100, 101]];
        ends.extend(
            (0..seed % 90).map(|_| [any_id(), any_id()]).chain([[3, i64::MIN], [i64::MAX, 3]]),
        );
        let rows: Vec<([i64; 2], u64)> =
            ends.iter().map(|&ends| (ends, random.u64(..50))).collect();
        let row = |([from, to], cost): &([i64; 2], u64)| match seed % 3 {
            0 => format!("{from}\t{to}\t{cost}\n"),
            1 => format!("{{\"from\":{from},\"to\":\"{to}\",\"cost\":{cost}}}\n"),
            _ => format!("{from} {to} {{'weight': {cost}}}\n"),
        };
        let file: String = rows.iter().map(row).collect();
        let edges = GraphReader::new().read(file.as_bytes()).unwrap().edges;
        let table = Generator::listed(&edges).generate().unwrap();

        let mut ids = ends.concat();
        ids.sort_unstable();
        ids.dedup();
        let rank = |id: i64| ids.binary_search(&id).ok().map(|rank| rank as u32);
        let edge = |&([from, to], cost): &([i64; 2], u64)| {
            (rank(from).unwrap(), Edge { name: String::new(), to: rank(to).unwrap(), cost })
        };
        let graph = Graph::listed(0, ids.len() as u32 - 1, rows.iter().map(edge));
        check_distances(&graph, &table);
        let reader = Reader::new(table.as_bytes()).unwrap();
        for id in ids.iter().flat_map(|&id| [id, id.wrapping_add(1), id ^ 1 << 32]) {
            assert_eq!(table.position_of_id(id), rank(id));
            assert_eq!(reader.position_of_id(id), rank(id).map(u64::from));
            assert_eq!(rank(id).and_then(|position| table.id_of(position)), rank(id).and(Some(id)));
        }
        let pairs: String = ids.iter().map(|id| format!("{},{id}\n", i64::MAX)).collect();
        let distances = graph.distances_from(ids.len() as u32 - 1).into_iter();
        let expected =
            distances.map(|found| format!("{}\n", found.map_or(-1, |found| found as i64)));
        assert_eq!(answers(Stream::new(&table), &pairs), Ok(expected.collect()), "seed {seed}");
    }
}

#[test]
fn ids_in_even_steps_are_all_found() {
    for step in [1, 1000, 1 << 20, 1 << 32, 1 << 49] {
        let ids: Vec<i64> = (-5000..5000).map(|number| number * step).collect();
        let edges = Edges::with_ids(&ids).unwrap();
        assert!(
            (0..)
                .zip(ids)
                .all(|(position, id)| edges.naming().position_of_id(id) == Some(position))
        );
    }
    assert!(Edges::with_ids(&[]).is_err());
}

#[test]
fn a_node_without_a_move_keeps_its_id() {
    let file = b"source,target,cost,reverse_cost\n7,8,-1,-1\n1,-2,5,5\n";
    let graph = GraphReader::new().read(&file[..]).unwrap();
    assert_eq!(
        [-2, 1, 7, 8].map(|id| graph.edges.naming().position_of_id(id)),
        [0, 1, 2, 3].map(Some)
    );
}

#[test]
fn an_id_that_may_have_lost_digits_is_refused() {
    let read = |id: &str| GraphReader::new().read(format!("u,v\n1,{id}\n").as_bytes());
    for id in ["5822714326.0", "5.822714326000000000e+09", "\"5,822,714,326\"", "+5822714326"] {
        assert_eq!(read(id).unwrap().edges.naming().position_of_id(5_822_714_326), Some(1), "{id}");
    }
    for id in ["5.82271E+11", "9007199254740992.0", "-9.007199254740993e+15"] {
        assert!(read(id).unwrap_err().to_string().contains("may have been rounded"), "{id}");
    }
    for id in ["9223372036854775808", "-9223372036854775809"] {
        assert!(read(id).unwrap_err().to_string().contains("64 bits"), "{id}");
    }
    assert!(GraphReader::new().range(..=9).read(&b"1 -2"[..]).is_err());
    assert!(GraphReader::new().read(&b"p sp 2 1\na 1 -2 5"[..]).is_err());
}

#[test]
fn json_has_a_string_for_an_id_that_a_float_would_round() {
    let table = Table::from_bytes(IDS).unwrap();
    let routes = Stream::new(&table).question(Question::Path).output_format(OutputFormat::Json);
    let line = answers(routes, "12 9223372036854775807").unwrap();
    let beginning = r#"{"n":12,"k":"9223372036854775807","distance":213.6,"path":[12,5822714326,"9223372036854775807"]"#;
    assert!(line.starts_with(beginning), "{line}");
    assert_eq!(answers(Stream::new(&table), &line).unwrap(), "213.6\n");
    let csv = answers(Stream::new(&table).output_format(OutputFormat::Csv), "-7 12");
    assert_eq!(csv.unwrap(), "n,k,distance\n-7,12,140.2\n");
    assert!(
        answers(Stream::new(&table), "12 1").unwrap_err().contains("1 is not an id of the table")
    );
}
