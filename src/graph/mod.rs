//! Moves as a graph, and the naming of its nodes.
//!
//! A caller collects `edges`, and a table holds them as a `listing`. A node has up to three
//! identities. Its `naming` is what users call it, such as a label, an id or a cell. Its *position*
//! is what every question takes. Where the positions have `gaps`, the table stores it under a
//! *number*.

#[cfg(feature = "std")]
pub(crate) mod cycles;
#[cfg(feature = "generate")]
pub(crate) mod edges;
pub(crate) mod gaps;
pub(crate) mod listing;
pub(crate) mod naming;
mod neighbours;

#[cfg(feature = "std")]
pub(crate) use neighbours::Neighbour;
pub(crate) use neighbours::{Direction, Graph};
