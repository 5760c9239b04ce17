//! The nodes and the moves of a table: their templates, and the values that those need.
//!
//! C indexes these arrays without a check, so a table in which they do not fit together is refused.

use super::error::ExportError;
use crate::layout::shared::template::Values;
use crate::pair::End;
use crate::rules::Rules;
use crate::span::Span;
use crate::table::Table;

/// The template that defines `NAME_node` and `NAME_position`.
pub(super) fn nodes(
    table: &Table<'_>,
    values: &mut Values<'_>,
) -> Result<&'static str, ExportError> {
    let Some(nodes) = table.nodes() else { return Ok(include_str!("templates/no_gaps.h")) };
    if !nodes.is_sound() {
        return Err(ExportError::Damaged);
    }
    let numbers = nodes.shape.numbers().range();
    let positions: Vec<u32> = numbers.map(|node| nodes.position_of(node)).collect();
    values.narrow_list("positions", "position_type", &positions);
    values.list("branches", nodes.words().flat_map(|word| [word.shares, word.first]));
    values.number("first_position", table.rules().min());
    values.number("levels", nodes.shape.levels);
    Ok(include_str!("templates/gaps.h"))
}

/// The template that numbers the moves from each of the `nodes`, and says where they lead.
pub(super) fn moves(
    table: &Table<'_>,
    nodes: Span,
    values: &mut Values<'_>,
) -> Result<&'static str, ExportError> {
    let Some(count) = table.rules().listed_moves() else {
        set_written_moves(table.rules(), values);
        return Ok(include_str!("templates/written_moves.h"));
    };
    let mut first_numbers = vec![0];
    let mut ends = Vec::new();
    let mut costs = Vec::new();
    for node in nodes.range() {
        for listed in table.listing().moves_at(End::Start, node) {
            if ends.len() == count || !nodes.contains(listed.to) {
                return Err(ExportError::Damaged);
            }
            ends.push(listed.to);
            costs.push(listed.cost);
        }
        first_numbers.push(ends.len() as u32);
    }
    values.narrow_list("numbers", "number_type", &first_numbers);
    values.narrow_list("ends", "end_type", &ends);
    values.narrow_list("costs", "cost_type", &costs);
    Ok(include_str!("templates/listed_moves.h"))
}

fn set_written_moves(rules: &Rules, values: &mut Values<'_>) {
    let effects = || rules.moves().iter().filter_map(|step| step.affine());
    values.number("moves", rules.moves().len() as u64);
    values.list("costs", rules.moves().iter().map(|step| step.cost()));
    values.list("multipliers", effects().map(|effect| effect.multiplier));
    values.list("divisors", effects().map(|effect| effect.divisor));
    values.list("addends", effects().map(|effect| effect.addend));
    values.number("later_positions", rules.max() - rules.min());
}
