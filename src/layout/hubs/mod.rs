//! The hub layout, which is small where most routes pass a few nodes, as in a social network.
//!
//! Each node keeps its distance to some others, which are its *hubs*. Any two nodes have a hub in
//! common that lies on a shortest route between them, so their distance is the least sum over the
//! hubs that both have.
//!
//! A node's *record* is a head and a list. The *head* has a distance for each of the first few hubs,
//! which all nodes share. The *list* has an *item* for each of the node's other hubs. It is made of
//! *rows*, and a hub stands in the same *column* of every list, where a *tag* tells it from the
//! others. So two lists are compared a whole row at a time, and nothing moves between lanes.
//!
//! A node's *entry* says where its record is, and what to add to each distance in it. Equal records
//! are stored once. Unless every move has its like the other way, a second entry is for the
//! distances from the hubs.

#[cfg(feature = "generate")]
pub(crate) mod build;
mod entry;
#[cfg(feature = "generate")]
mod export;
mod lookup;
pub(crate) mod shape;
mod sums;
