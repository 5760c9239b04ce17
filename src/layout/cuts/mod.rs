//! The cut layout, which is small where a few nodes separate a graph, as on a map.
//!
//! The whole graph is a *region*. A *cut* is some of a region's nodes, without which it falls into
//! two *sides*, and those are regions in turn. The last regions are all cut. A node's *home* is the
//! region whose cut holds it. A region's *gate* is its cut and a few nodes of higher cuts, so that
//! a shortest route between any two nodes that have no lower region in common passes the gate.
//!
//! A region has an *entry* for each of its nodes: the least of the node's distances to the gate,
//! and the number of a *pattern*, which is those distances less the least. Equal patterns are
//! stored once. Unless every move has its like the other way, a second entry is for the distances
//! from the gate.
//!
//! Regions are *numbered* level by level from the top. In the order of one side, the cut and the
//! other side, each region has a *slot* and each node a *rank*. The nodes of a region thus have
//! consecutive ranks, and the lowest region that holds two nodes has the least number among the
//! slots from one home to the other. The two nodes *meet* there.
//!
//! Many pairs meet in the same region, so a `line`, a `matrix`, the `nearest` target and those
//! `around` a start go down from the top, and work on one region at a time.

pub(crate) mod adder;
pub(crate) mod approach;
#[cfg(feature = "std")]
pub(crate) mod around;
#[cfg(feature = "generate")]
pub(crate) mod build;
#[cfg(feature = "generate")]
mod export;
mod line;
mod lookup;
#[cfg(feature = "std")]
pub(crate) mod matrix;
#[cfg(feature = "std")]
mod meetings;
mod memo;
#[cfg(feature = "std")]
pub(crate) mod nearest;
mod record;
mod region;
pub(crate) mod shape;
pub(crate) mod v3;
