//! Reads the files that people have: those of `pairs`, and those of `graphs`.
//!
//! Both are tables of `text`, and both have a `top` with titles and a header that names the
//! `columns`. What cannot be read gets a `report` with its `place` and its cause.

pub(crate) mod cell;
mod cell_columns;
pub(crate) mod columns;
pub(crate) mod doubt;
pub(crate) mod error;
#[cfg(feature = "generate")]
pub(crate) mod graphs;
pub(crate) mod id;
pub(crate) mod line;
pub(crate) mod node_list;
pub(crate) mod pairs;
pub(crate) mod place;
mod position;
pub(crate) mod report;
pub(crate) mod text;
mod top;
