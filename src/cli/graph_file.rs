//! Reads the graph of `generate --edges` or `--grid`, and says how it was read.

use std::ops::Bound;

use hideseek::stream::{GraphFile, GraphReader, StreamError, WayBack};

use crate::advice::{advised, advised_error};
use crate::failure::{Failure, note};
use crate::graph_flags::{GraphFlags, MapFlags, WayBackName, YesOrNo};
use crate::input::{Input, file_or_stdin};
use crate::shared_flags::RuleFlags;
use crate::values::Terrain;

pub fn read(
    input: &Input<'_>,
    flags: &GraphFlags,
    rules: &RuleFlags,
) -> Result<GraphFile, Failure> {
    if let (Some(min), Some(max)) = (rules.min, rules.max)
        && min > max
    {
        return Err(Failure::usage(format!("min {min} is above max {max}")));
    }
    let name = &input.name;
    let bound = |end: Option<u32>| end.map_or(Bound::Unbounded, Bound::Included);
    let mut reader = map_reader(&flags.map)
        .range((bound(rules.min), bound(rules.max)))
        .undirected(flags.undirected)
        .labels(flags.labels)
        .grid(flags.grid.is_some())
        .on_note(|remark| note(format_args!("{name}: {}", advised(remark, remark.doubt()))));
    if let Some(columns) = &flags.columns {
        reader = reader.columns(columns.split(','));
    }
    if let Some(header) = flags.header {
        reader = reader.header(header == YesOrNo::Yes);
    }
    reader = match flags.way_back {
        Some(WayBackName::Listed) => reader.way_back(WayBack::Listed),
        Some(WayBackName::Add) => reader.way_back(WayBack::Add),
        None => reader,
    };
    if let Some(scale) = flags.scale {
        reader = reader.scale(scale as u32);
    }
    if let Some(decimals) = flags.decimals {
        reader = reader.decimals(decimals);
    }
    let graph = reader.read(file_or_stdin(input.open()?)).map_err(|error| match error {
        StreamError::Settings { .. } => Failure::usage(error),
        _ => Failure::in_file(name, advised_error(&error)),
    })?;
    for line in graph.reading.to_string().lines() {
        note(format_args!("{name}: {line}"));
    }
    Ok(graph)
}

fn map_reader<'a>(flags: &MapFlags) -> GraphReader<'a> {
    let mut reader = GraphReader::new().diagonals(flags.diagonals);
    if let Some(marks) = &flags.open {
        reader = reader.open(marks);
    }
    if let Some(marks) = &flags.walls {
        reader = reader.walls(marks);
    }
    for Terrain { mark, cost } in &flags.terrain {
        reader = reader.terrain(mark, *cost);
    }
    if let Some(corners) = flags.corners {
        reader = reader.corners(corners);
    }
    if let Some(cost) = flags.diagonal_cost {
        reader = reader.diagonal_cost(cost);
    }
    reader
}
