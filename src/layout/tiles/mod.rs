//! The tile layout, which serves any rules and is small where their distances repeat.
//!
//! A *tile* of level 0 is a square of 8 x 8 distances, less the least of them, which is its
//! *offset*. Equal tiles are stored once. An *entry* stands for a square by a tile's number and an
//! offset. A square of 8 x 8 entries makes a tile of the next level in the same way. Above level 2
//! nothing is shared, and the entries that are left form the *grid*. An *item* is any one of the 64
//! things in a tile: a distance at level 0, and an entry above it.

#[cfg(feature = "generate")]
pub(crate) mod build;
#[cfg(feature = "generate")]
mod export;
mod lookup;
pub(crate) mod shape;
