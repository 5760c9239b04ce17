//! Hands the cells of the package's `Frame` to the library's reader.
//!
//! Any exception on the way, such as that of Ctrl-C, ends the reading and reaches the caller.

use std::cell::OnceCell;
use std::io::{self, Write};

use hideseek::internal::{Cell, Frame};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::errors::value_error;

/// Past this, a float may have lost the last digits of an id. Its exponent then shows that.
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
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
    /// This takes any value that is neither a string nor an integer, and returns its text.
    text_of: Bound<'py, PyAny>,
    nodes: Bound<'py, PyList>,
    is_graph: bool,
    index_levels: usize,
    absent: Bound<'py, PyAny>,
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

    fn write_cell(&self, row: usize, column: usize, text: &mut Vec<u8>) -> PyResult<Cell> {
        if row.is_multiple_of(ROWS_BETWEEN_SIGNALS) {
            self.frame.nodes.py().check_signals()?;
        }
        let too_short = || value_error("a column is shorter than the others");
        match self.values(column)? {
            Values::Integers(values) => {
                write!(text, "{}", values.as_slice()?.get(row).ok_or_else(too_short)?)?;
            }
            Values::Floats(values) => match *values.as_slice()?.get(row).ok_or_else(too_short)? {
                missing if missing.is_nan() => {}
                exact if exact.abs() < LARGEST_EXACT_FLOAT => write!(text, "{exact}")?,
                rounded => write!(text, "{}", format!("{rounded:e}").replace('e', "e+"))?,
            },
            Values::Objects(values) => match values.get_item(row)? {
                value if value.is(&self.frame.absent) => return Ok(Cell::Absent),
                value if value.is_none() && self.frame.is_graph => return Ok(Cell::Null),
                value => self.write_object(&value, text)?,
            },
        }
        Ok(Cell::Written)
    }

    fn write_object(&self, value: &Bound<'_, PyAny>, text: &mut Vec<u8>) -> PyResult<()> {
        let written = if value.is_instance_of::<PyString>() || value.is_exact_instance_of::<PyInt>()
        {
            value.str()?
        } else {
            self.frame.text_of.call1((value,))?.str()?
        };
        text.extend_from_slice(written.to_str()?.as_bytes());
        Ok(())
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

    fn cell(&self, row: usize, column: usize, text: &mut Vec<u8>) -> io::Result<Cell> {
        self.write_cell(row, column, text).map_err(io::Error::other)
    }

    fn nodes(&self) -> usize {
        self.frame.nodes.len()
    }

    fn node(&self, index: usize, text: &mut Vec<u8>) -> io::Result<()> {
        let node = self.frame.nodes.get_item(index);
        node.and_then(|node| self.write_object(&node, text)).map_err(io::Error::other)
    }
}
