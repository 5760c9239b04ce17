//! What the caller says about a graph, and whether that goes together.

use super::way_back::WayBack;
use crate::input::columns::Column;
use crate::input::error::StreamError;
use crate::limits;

#[derive(Debug, Default)]
pub struct Settings {
    /// From, to, and optionally the cost and the name.
    pub columns: Option<Vec<Column>>,
    pub header: Option<bool>,
    pub is_undirected: bool,
    pub way_back: Option<WayBack>,
    pub has_labels: bool,
    pub scale: Option<u32>,
    pub is_grid: bool,
    pub has_diagonals: bool,
    pub min: Option<u32>,
    pub max: Option<u32>,
}

impl Settings {
    pub fn check(&self) -> Result<(), StreamError> {
        let columns = self.columns.as_deref();
        let conflict = if columns.is_some_and(|columns| !(2..=4).contains(&columns.len())) {
            "the columns are from, to, and optionally cost and name"
        } else if columns.is_some_and(|columns| columns.contains(&Column::Position(0))) {
            "columns are counted from 1"
        } else if self.scale.is_some_and(|scale| !(1..=limits::COST).contains(&scale)) {
            "the scale is a whole number from 1 to 1000000000"
        } else if self.is_undirected && self.way_back == Some(WayBack::Listed) {
            "an undirected graph has every way back, whether or not it is listed"
        } else if self.has_labels && self.min.or(self.max).is_some() {
            "labels have no lowest or highest position"
        } else if self.min.zip(self.max).is_some_and(|(min, max)| min > max) {
            "the lowest position is above the highest"
        } else if self.is_grid {
            return self.check_for_map();
        } else {
            return Ok(());
        };
        Err(StreamError::Settings { conflict })
    }

    pub fn check_for_map(&self) -> Result<(), StreamError> {
        if self.columns.is_some() || self.has_labels || self.min.or(self.max).is_some() {
            let conflict = "a map has no columns and no labels, and its size gives the range";
            return Err(StreamError::Settings { conflict });
        }
        if self.way_back.is_some() {
            return Err(StreamError::Settings { conflict: "a map has every way back" });
        }
        Ok(())
    }
}
