//! Shows the caller's arrays of edges to the library as a frame, so that they are read as any
//! other graph is.

use std::io;

use hideseek::stream::{Frame, Value};

pub struct EdgeArrays<'a> {
    from: &'a [u32],
    to: &'a [u32],
    costs: Option<&'a [f64]>,
    names: Vec<String>,
}

impl<'a> EdgeArrays<'a> {
    /// The arrays are equally long.
    pub fn new(from: &'a [u32], to: &'a [u32], costs: Option<&'a [f64]>) -> Self {
        let names = ["from", "to"].into_iter().chain(costs.map(|_| "cost"));
        Self { from, to, costs, names: names.map(String::from).collect() }
    }
}

impl Frame for EdgeArrays<'_> {
    fn format(&self) -> &str {
        "arrays"
    }

    fn names(&self) -> &[String] {
        &self.names
    }

    fn rows(&self) -> usize {
        self.from.len()
    }

    fn value<'t>(&'t self, row: usize, column: usize, _: &'t mut String) -> io::Result<Value<'t>> {
        Ok(match column {
            0 => Value::Integer(self.from[row].into()),
            1 => Value::Integer(self.to[row].into()),
            _ => self.costs.map_or(Value::Absent, |costs| Value::Float(costs[row])),
        })
    }
}
