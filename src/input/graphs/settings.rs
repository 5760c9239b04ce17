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
    pub decimals: Option<u32>,
    pub is_grid: bool,
    pub map: MapSettings,
    pub min: Option<u32>,
    pub max: Option<u32>,
}

/// What only a map can be told.
#[derive(Debug, Default, PartialEq)]
pub struct MapSettings {
    pub open: Option<String>,
    pub walls: Option<String>,
    pub terrain: Vec<Terrain>,
    pub has_diagonals: bool,
    pub corners: Option<u32>,
    pub diagonal_cost: Option<f64>,
}

#[derive(Debug, PartialEq)]
pub struct Terrain {
    pub mark: String,
    pub cost: f64,
}

impl MapSettings {
    fn conflict(&self) -> Option<&'static str> {
        let is_cost = |cost: f64| (0.0..=limits::COST.into()).contains(&cost);
        Some(if self.open.is_some() && self.walls.is_some() {
            "name either the open marks or the walls, since every other mark is the opposite"
        } else if !self.terrain.iter().all(|terrain| is_cost(terrain.cost)) {
            "the cost of a terrain is a number from 0 to 1000000000"
        } else if !self.has_diagonals && (self.corners.is_some() || self.diagonal_cost.is_some()) {
            "the corners and the diagonal cost go with diagonals"
        } else if self.corners.is_some_and(|corners| corners > 2) {
            "a diagonal step may pass 0, 1 or 2 walls"
        } else if self.diagonal_cost.is_some_and(|cost| cost == 0.0 || !is_cost(cost)) {
            "the diagonal cost is a number above 0, up to 1000000000"
        } else {
            return None;
        })
    }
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
        } else if self.decimals.is_some_and(|decimals| decimals > limits::DECIMALS) {
            "the decimals are a whole number from 0 to 18"
        } else if self.scale.is_some() && self.decimals.is_some() {
            "give either a scale, for multiplied distances, or decimals, for the costs' own units"
        } else if let Some(conflict) = self.map.conflict() {
            conflict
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

    pub fn check_for_edges(&self) -> Result<(), StreamError> {
        if self.map == MapSettings::default() {
            return Ok(());
        }
        Err(StreamError::Settings { conflict: "only a grid has diagonals, marks or terrain" })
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
