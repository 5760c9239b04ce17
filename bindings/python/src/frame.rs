//! Hands the cells of the package's `Frame` to the library's reader.
//!
//! Any exception on the way, such as that of Ctrl-C, ends the reading and reaches the caller.

use std::cell::OnceCell;
use std::io;

use hideseek::stream::{Frame, Value};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyString};

use crate::errors::value_error;

/// Python hears of a signal only when it is asked, which it is after so many rows.
const ROWS_BETWEEN_SIGNALS: usize = 1 << 14;

/// The package's `Frame`.
#[derive(FromPyObject)]
struct PackageFrame<'py> {
    format: String,
    names: Vec<String>,
    rows: usize,
    /// This takes the index of a column, and returns its values.
    column: Bound<'py, PyAny>,
    /// This takes any value, and returns the plain number or string that it stands for.
    plain: Bound<'py, PyAny>,
    nodes: Bound<'py, PyList>,
    is_graph: bool,
    index_levels: usize,
    absent: Bound<'py, PyAny>,
    /// The class of whole numbers that come from too narrow a float.
    inexact: Bound<'py, PyAny>,
}

/// The package makes each array contiguous.
#[derive(FromPyObject)]
enum Values<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Floats(PyReadonlyArray1<'py, f64>),
    Objects(Bound<'py, PyList>),
}

/// A frame whose columns are converted only once they are asked for.
pub struct LazyFrame<'py> {
    frame: PackageFrame<'py>,
    columns: Vec<OnceCell<Values<'py>>>,
}

impl<'py> LazyFrame<'py> {
    pub fn new(frame: &Bound<'py, PyAny>) -> PyResult<Self> {
        let frame: PackageFrame<'py> = frame.extract()?;
        let columns = frame.names.iter().map(|_| OnceCell::new()).collect();
        Ok(Self { frame, columns })
    }

    fn values(&self, column: usize) -> PyResult<&Values<'py>> {
        if let Some(values) = self.columns[column].get() {
            return Ok(values);
        }
        let values = self.frame.column.call1((column,))?.extract()?;
        Ok(self.columns[column].get_or_init(|| values))
    }

    fn cell<'t>(&self, row: usize, column: usize, room: &'t mut String) -> PyResult<Value<'t>> {
        if row.is_multiple_of(ROWS_BETWEEN_SIGNALS) {
            self.frame.nodes.py().check_signals()?;
        }
        let too_short = || value_error("a column is shorter than the others");
        Ok(match self.values(column)? {
            Values::Integers(values) => {
                Value::Integer(*values.as_slice()?.get(row).ok_or_else(too_short)?)
            }
            Values::Floats(values) => {
                Value::Float(*values.as_slice()?.get(row).ok_or_else(too_short)?)
            }
            Values::Objects(values) => match values.get_item(row)? {
                value if value.is(&self.frame.absent) => Value::Absent,
                value if value.is_none() && self.frame.is_graph => Value::Null,
                value => self.value_of(value, room)?,
            },
        })
    }

    fn value_of<'t>(&self, object: Bound<'py, PyAny>, room: &'t mut String) -> PyResult<Value<'t>> {
        let is_plain = object.is_instance_of::<PyString>()
            || object.is_exact_instance_of::<PyInt>()
            || object.is_instance_of::<PyFloat>();
        let plain = if is_plain { object } else { self.frame.plain.call1((object,))? };
        if let Ok(float) = plain.cast::<PyFloat>() {
            let is_inexact = float.get_type().is(&self.frame.inexact);
            return Ok(if is_inexact {
                Value::Inexact(float.value())
            } else {
                Value::Float(float.value())
            });
        }
        // An integer past 64 bits can only be a label, so it goes on as text.
        if plain.is_exact_instance_of::<PyInt>()
            && let Ok(integer) = plain.extract()
        {
            return Ok(Value::Integer(integer));
        }
        room.push_str(plain.str()?.to_str()?);
        Ok(Value::Text(room))
    }
}

impl Frame for LazyFrame<'_> {
    fn format(&self) -> &str {
        &self.frame.format
    }

    fn names(&self) -> &[String] {
        &self.frame.names
    }

    fn index_levels(&self) -> usize {
        self.frame.index_levels
    }

    fn is_graph(&self) -> bool {
        self.frame.is_graph
    }

    fn rows(&self) -> usize {
        self.frame.rows
    }

    fn value<'t>(&self, row: usize, column: usize, room: &'t mut String) -> io::Result<Value<'t>> {
        self.cell(row, column, room).map_err(io::Error::other)
    }

    fn node<'t>(&self, index: usize, room: &'t mut String) -> io::Result<Option<Value<'t>>> {
        let node = self.frame.nodes.get_item(index).ok();
        node.map(|node| self.value_of(node, room)).transpose().map_err(io::Error::other)
    }
}
