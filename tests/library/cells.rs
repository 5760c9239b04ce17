//! Pairs on a map, in each way of writing cells.

use fastrand::Rng;
use hideseek::stream::{Comma, OutputFormat, Question, Stream};
use hideseek::{Edges, Generator, Table};

const WIDTH: u32 = 1200;
const HEIGHT: u32 = 3;

/// An open field, on which a distance is the sum of the two differences.
fn field(width: u32, height: u32) -> Table<'static> {
    Generator::listed(&Edges::grid(width, height, 1, |_, _| true).unwrap()).generate().unwrap()
}

fn run(stream: Stream, input: &str) -> Result<String, String> {
    let mut output = Vec::new();
    stream.run(input.as_bytes(), &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

#[test]
fn every_way_of_writing_cells_gives_the_same_distances() {
    for (width, height) in [(WIDTH, HEIGHT), (HEIGHT, WIDTH)] {
        let table = field(width, height);
        let scenario = format!("0\tmaps/a b.map\t{width}\t{height}\tA\tB\tC\tD\t1.5");
        for (top, row) in [
            ("", "A,B C,D"),
            ("", "A B C D"),
            ("", "A,B,C,D\r"),
            ("", "A, B, C, D"),
            ("", "A,B;C,D"),
            ("", "A\tB\tC\tD\t"),
            ("", "(A, B) (C, D)"),
            ("", "((A, B), (C, D))"),
            ("", "A.0 B.0 C.0 D.0 # a trip"),
            ("to,from\n", "\"C,D\",\"A,B\""),
            ("from,to\n", "A,B,C,D"),
            (",start,goal\n", "7,\"(A, B)\",\"(C, D)\""),
            ("id,from,to\n", "#7,\"(A, B)\",\"(C, D)\""),
            ("Trips\nx1,y1,x2,y2\n", "A,B,C,D"),
            ("who;goal_y;goal_x;start_y;start_x;why\n", "eve;D;C;B;A;fun"),
            ("startRow startCol endRow endCol\n", "B A D C"),
            ("# sx sy gx gy\n", "A B C D"),
            ("", "{\"n\":[A,B],\"k\":[C, D]}"),
            ("", "{\"y2\":D,\"x2\":C,\"y1\":B,\"x1\":A}"),
            ("version 1\n", &scenario),
        ] {
            let mut random = Rng::with_seed(1);
            let mut input = top.to_string();
            let mut expected = String::new();
            for _ in 0..2000 {
                let [a, c] = [(); 2].map(|()| random.u32(..width));
                let [b, d] = [(); 2].map(|()| random.u32(..height));
                let fill = |letter: char| match "ABCD".find(letter) {
                    Some(index) => [a, b, c, d][index].to_string(),
                    _ => letter.to_string(),
                };
                let filled: String = row.chars().map(fill).collect();
                input += &(filled + "\n");
                expected += &format!("{}\n", a.abs_diff(c) + b.abs_diff(d));
            }
            assert!(
                run(Stream::new(&table), &input) == Ok(expected),
                "{row}: {:?}",
                run(Stream::new(&table), &input).err()
            );
        }
    }
}

#[test]
fn each_route_comes_as_it_was_asked_for() {
    let table = field(5, 3);
    let routes = |format| Stream::new(&table).question(Question::Path).output_format(format);
    let input = "0,1 2,1\n5 7\n1,1 1,2\n";
    assert_eq!(
        run(routes(OutputFormat::Text), input).unwrap(),
        "2\n0,1 1,1 2,1\n2\n5 6 7\n1\n1,1 1,2\n"
    );
    assert_eq!(run(routes(OutputFormat::Steps), "0 1 1 1").unwrap(), "E\t1,1\t1\n\n");
    assert_eq!(
        run(routes(OutputFormat::Json), "0,1 1,1").unwrap(),
        "{\"n\":[0,1],\"k\":[1,1],\"distance\":1,\"path\":[[0,1],[1,1]],\"moves\":[\"E\"]}\n"
    );
    let csv = run(routes(OutputFormat::Csv), "0,1 1,1").unwrap();
    assert_eq!(csv, "n,k,distance,path,moves\n\"0,1\",\"1,1\",1,\"0,1 1,1\",\"E\"\n");
    assert_eq!(run(Stream::new(&table), &csv).unwrap(), "1\n");
    let appended = run(Stream::new(&table).append(true), "x1,y1,x2,y2\n0,0,4,2\n1,1,1,1\n");
    assert_eq!(appended.unwrap(), "x1,y1,x2,y2,distance\n0,0,4,2,6\n1,1,1,1,0\n");
    for columns in [["4", "3", "2", "1"], ["d", "c", "b", "a"]] {
        let [a, b, c, d] = columns;
        let stream = Stream::new(&table).cell_columns([a, b], [c, d]);
        assert_eq!(run(stream, "a,b,c,d\n0,0,2,4\n").unwrap(), "6\n");
    }
}

#[test]
fn two_numbers_stay_positions() {
    let table = field(5, 3);
    assert_eq!(run(Stream::new(&table), "0,14\n3,0\n").unwrap(), "6\n3\n");
    assert_eq!(run(Stream::new(&table), "0,0 14\n3 0,1\n").unwrap(), "6\n4\n");
    assert_eq!(run(Stream::new(&table).comma(Comma::Decimal), "0,0;14,0\n").unwrap(), "6\n");
}

#[test]
fn a_row_that_may_not_be_two_cells_is_refused() {
    let table = field(HEIGHT, WIDTH);
    for (input, cause) in [
        ("0,0 3,0", "\"3,0\" is outside the map, which is 3 wide and 1200 high"),
        ("0 0 0 0\n0 0 0 0\n0 1200 0 0\n0 0 0 0\n0 0 0 0", "line 3"),
        ("0,0 -1,0", "outside the map"),
        ("0 0 0.5 0", "not a whole number"),
        ("0,0 1,1\n1,1", "four numbers"),
        ("0,0 1,1\n1,1 2", "four numbers"),
        ("0,0 1,", "a number of a cell is missing"),
        (",0 1,1", "a number of a cell is missing"),
        ("0 0 1 1\n1 1", "four numbers"),
        ("0 0 1 1\n1 1 2 2 2", "four numbers"),
        ("x1,y1,x2,y2\n0,0,1,1\n0,0,1,", "column 4 is empty"),
        ("5\t7\n1,200\t2,300", "ambiguous"),
        ("5,7\n1,200,2,300", "4 unnamed columns"),
        ("1,000 2,000", "ambiguous"),
        ("a,b,c,d\n0,0,1,1", "does not name"),
        ("version 1\n0\tm\t5\t3\t0\t0\t1\t1\t2", "5 wide and 3 high"),
    ] {
        let message = run(Stream::new(&table), input).unwrap_err();
        assert!(message.contains(cause), "{input}: {message}");
    }
    let scenario = "version 1\n0\tm\t5\t3\t0\t0\t1\t1\t2";
    assert!(run(Stream::new(hideseek::classic()), scenario).unwrap_err().contains("no map"));
}
