//! Answers a small batch with no call into Python, whose checks would take far longer than the
//! lookups.
//!
//! This takes only plain lists and arrays of nodes that the table holds. For anything else it gives
//! `None`, and the package then converts the arguments or says what is wrong with them.

use hideseek::{Cell, Table, UNREACHABLE};
use numpy::{Element, PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use crate::matrices::{as_float, one};

/// Other threads wait for the GIL meanwhile, so a batch must be over in some microseconds.
const MOST_PAIRS: usize = 256;

pub fn distances<'py>(
    table: &Table<'_>,
    starts: &Bound<'py, PyAny>,
    targets: &Bound<'py, PyAny>,
    fits_int32: bool,
) -> Option<Bound<'py, PyAny>> {
    let py = starts.py();
    let starts = positions(table, starts)?;
    let targets = positions(table, targets)?;
    let mut wholes = vec![0; starts.len()];
    table.distances_into(&starts, &targets, &mut wholes).ok()?;
    let wholes = wholes.into_iter();
    let signed = |whole: u32| if whole == UNREACHABLE { -1 } else { i64::from(whole) };
    Some(match table.decimals() {
        0 if fits_int32 => array_of(py, wholes.map(|whole| signed(whole) as i32)),
        0 => array_of(py, wholes.map(signed)),
        decimals => array_of(py, wholes.map(|whole| as_float(whole, one(decimals)))),
    })
}

fn array_of<T: Element>(py: Python<'_>, values: impl Iterator<Item = T>) -> Bound<'_, PyAny> {
    PyArray1::from_slice(py, &values.collect::<Vec<T>>()).into_any()
}

fn positions(table: &Table<'_>, nodes: &Bound<'_, PyAny>) -> Option<Vec<u32>> {
    if let Ok(list) = nodes.cast_exact::<PyList>() {
        if list.len() > MOST_PAIRS {
            return None;
        }
        return list.iter().map(|node| position(table, &node)).collect();
    }
    // A subclass may have a mask.
    if !nodes.get_type().is(nodes.py().get_type::<PyUntypedArray>()) {
        return None;
    }
    in_array::<i64>(table, nodes)
        .or_else(|| in_array::<u32>(table, nodes))
        .or_else(|| in_array::<i32>(table, nodes))
}

fn in_array<T: Element + Copy + Into<i64>>(
    table: &Table<'_>,
    nodes: &Bound<'_, PyAny>,
) -> Option<Vec<u32>> {
    let numbers = nodes.cast::<PyArray1<T>>().ok()?;
    // rust-numpy misreads a stride that is no multiple of the item, and aborts on two of 0.
    let stride = numbers.strides()[0];
    let is_plain =
        stride != 0 && stride % size_of::<T>() as isize == 0 && numbers.data().is_aligned();
    if !is_plain || numbers.shape()[0] > MOST_PAIRS {
        return None;
    }
    let numbers = numbers.try_readonly().ok()?;
    numbers.as_array().iter().map(|&number| of_number(table, number.into())).collect()
}

fn position(table: &Table<'_>, node: &Bound<'_, PyAny>) -> Option<u32> {
    let number = |value: &Bound<'_, PyAny>| value.cast_exact::<PyInt>().ok()?.extract::<i64>().ok();
    if let Some(number) = number(node) {
        return of_number(table, number);
    }
    if let Ok(label) = node.cast_exact::<PyString>() {
        return table.position_of(label.to_str().ok()?);
    }
    let cell = node.cast_exact::<PyTuple>().ok().filter(|cell| cell.len() == 2)?;
    let coordinate = |index: usize| number(&cell.get_item(index).ok()?)?.try_into().ok();
    table.grid()?.position(Cell { x: coordinate(0)?, y: coordinate(1)? })
}

fn of_number(table: &Table<'_>, number: i64) -> Option<u32> {
    if table.has_ids() {
        table.position_of_id(number)
    } else if table.has_labels() {
        table.position_of(&number.to_string())
    } else {
        number.try_into().ok()
    }
}
