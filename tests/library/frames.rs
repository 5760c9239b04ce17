//! Numbers in memory give the graph that they give when written to a file.

use std::io;

use fastrand::Rng;
use hideseek::Generator;
use hideseek::stream::{Frame, GraphFile, GraphReader, StreamError, Value};

struct Rows {
    names: Vec<String>,
    rows: Vec<[Value<'static>; 3]>,
}

impl Frame for Rows {
    fn format(&self) -> &str {
        "rows"
    }

    fn names(&self) -> &[String] {
        &self.names
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn value<'t>(&self, row: usize, column: usize, _: &'t mut String) -> io::Result<Value<'t>> {
        Ok(self.rows[row][column])
    }
}

fn read(reader: GraphReader, values: [Value<'static>; 3]) -> Result<GraphFile, StreamError> {
    read_rows(reader, vec![values])
}

fn read_rows(
    mut reader: GraphReader,
    rows: Vec<[Value<'static>; 3]>,
) -> Result<GraphFile, StreamError> {
    reader.read_frame(&Rows { names: ["from", "to", "cost"].map(String::from).into(), rows })
}

fn with_cost(cost: f64, scale: u32) -> Result<GraphFile, StreamError> {
    read(
        GraphReader::new().scale(scale),
        [Value::Integer(1), Value::Integer(2), Value::Float(cost)],
    )
}

#[test]
fn a_float_is_scaled_as_its_digits_are() {
    let cost_in = |graph: GraphFile| graph.edges.rules().highest_cost();
    assert_eq!(cost_in(with_cost(0.145, 100).unwrap()), 15);
    let mut random = Rng::with_seed(1);
    for _ in 0..10_000 {
        let scale =
            [1, 3, 10, 60, 100, 1000, 1_000_000, random.u32(1..=1_000_000_000)][random.usize(..8)];
        let whole = f64::from(random.u32(..) >> random.u32(..32));
        let half = (whole + 0.5) / f64::from(scale);
        let costs =
            [half, half.next_up(), half.next_down(), whole / 1000.0, random.f64(), whole, -half];
        let cost = costs[random.usize(..costs.len())];
        let file = format!("from,to,cost\n1,2,{cost}\n");
        let from_file = GraphReader::new().scale(scale).read(file.as_bytes());
        assert_eq!(
            with_cost(cost, scale).map(cost_in).ok(),
            from_file.map(cost_in).ok(),
            "{cost} x {scale}"
        );
    }
}

#[test]
fn a_refusal_shows_the_number_and_its_place() {
    let one = Value::Integer(1);
    for (values, cause) in [
        ([Value::Inexact(2e7), one, one], r#"the id "20000000" may have been rounded"#),
        ([one, Value::Float(1.125), one], r#""1.125" is a fraction"#),
        ([one, Value::Float(f64::NAN), one], "an end is missing"),
        ([one, Value::Float(1e30), one], r#"the id "1e+30" may have been rounded"#),
        ([one, one, Value::Float(-2.125)], r#"the cost "-2.125" is not a number"#),
        ([one, one, Value::Float(f64::INFINITY)], r#"the cost "inf" is not a number"#),
    ] {
        let message = read(GraphReader::new(), values).unwrap_err().to_string();
        assert!(message.starts_with(&format!("the edge at index 0: {cause}")), "{message}");
    }
}

#[test]
fn a_number_as_a_label_is_its_digits() {
    let values = [Value::Integer(i64::MIN), Value::Float(7.0), Value::Integer(3)];
    let edges = read(GraphReader::new().labels(true), values).unwrap().edges;
    let table = Generator::listed(&edges).generate().unwrap();
    assert_eq!([table.label_of(0), table.label_of(1)], [Some("-9223372036854775808"), Some("7")]);
}

#[test]
fn a_float_settles_a_comma_only_if_its_digits_would() {
    let after = |float: f64| {
        let row = |cost| [Value::Integer(1), Value::Integer(2), cost];
        read_rows(
            GraphReader::new().scale(10),
            vec![row(Value::Float(float)), row(Value::Text("1,500"))],
        )
    };
    assert_eq!(after(2.5).unwrap().edges.rules().highest_cost(), 15_000);
    assert!(after(1.125).unwrap_err().to_string().contains("ambiguous"));
}
