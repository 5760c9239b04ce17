//! Routes: a move is on a shortest route exactly when its cost and the distance after it add up
//! to the distance before it. The distances come from a table, or from a search for one pair.

#[cfg(feature = "count")]
mod count;
mod path;
mod routes;
#[cfg(feature = "generate")]
mod search;
mod solver;
mod visits;

#[cfg(feature = "count")]
pub use count::RouteCount;
pub use path::{Path, Step};
pub use solver::Solver;
