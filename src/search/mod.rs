//! The multi-source search, which every layout is filled from.
//!
//! It runs on an [`Adjacency`], whose numbered *nodes* stand for positions. It begins at several
//! *sources* at once, and keeps for each node a vector of distances with one *lane* for each
//! source. Neighbouring sources improve together, so a node is visited only a few times, whatever
//! the costs.
//!
//! `band` runs it on the few positions that the bands of a target need. `strips` runs it on the
//! whole range, which is the `network`.

mod adjacency;
pub(crate) mod band;
mod length;
pub(crate) mod network;
pub(crate) mod order;
pub(crate) mod strips;
mod sweep;

pub(crate) use adjacency::{Adjacency, Link};
pub(crate) use length::{Length, TOO_LONG};
pub(crate) use sweep::Sweep;
