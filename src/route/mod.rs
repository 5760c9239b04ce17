//! Shortest routes, and their number.
//!
//! A table stores no routes. A move lies on a shortest route exactly when its cost and the distance
//! that *remains* after it add up to the distance before it, so routes follow from the distances.
//! Those come from a table, or from a `search` for one pair. A move that costs nothing is *free*,
//! and any other is *paid*.

#[cfg(feature = "count")]
mod count;
#[cfg(feature = "generate")]
mod dividing;
mod leg;
mod legs;
mod path;
mod plateau;
mod routes;
#[cfg(feature = "generate")]
mod search;
mod solver;
mod stops;
mod trace;
pub(crate) mod visits;

#[cfg(feature = "count")]
pub use count::RouteCount;
pub use leg::Leg;
pub use path::Path;
pub use solver::Solver;
