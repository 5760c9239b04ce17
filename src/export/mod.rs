//! Writes a table as one C header, which needs no library.
//!
//! A header is put together from templates. Each layout has those of its lookup, and `templates`
//! has the numbering of the nodes and the moves. The names in them all begin with the header's own.
//! So that two headers never share a name, the rest of each is one word.

mod error;
mod graph;

use crate::bytes::numbers::number_at;
use crate::format::prefix::{CHECKSUM_BYTES, check_checksum};
use crate::graph::naming::Scheme;
use crate::layout::shared::template::Values;
use crate::limits;
use crate::pair::Pair;
use crate::table::Table;
use crate::table::description::Description;
pub use error::ExportError;

const ABOUT_NEXT: &str =
    "//   int64_t NAME_next(uint32_t n, uint32_t k)       where its first move leads";
const ABOUT_NO_NEXT: &str = "//\n// The table's moves were left out, so it gives no next move.";
const ABOUT_LABELS: &str = "//\n\
    // The table has labels, but this header works with positions. They count from 0, in the order\n\
    // in which the labels first occur in the graph.\n";
const ABOUT_IDS: &str = "//\n\
    // The table has ids, but this header works with positions. They count from 0, in the rising\n\
    // order of the ids.\n";
const ABOUT_DECIMALS: &str = "//\n\
    // A distance has NAME_DECIMALS decimals, and is given as a whole number: with 1, 3508 is 350.8.\n";
const ABOUT_CELLS: &str = "//\n\
    // The position of a cell is y * NAME_WIDTH + x, counted from the top left.\n";

impl Table<'_> {
    /// The text of a C header that holds the table and its lookup, as `hideseek export` writes it.
    /// All that it defines begins with `name`. Its opening comment says that `command` made it.
    ///
    /// # Errors
    ///
    /// The name is no identifier, or the table is too large or damaged.
    ///
    /// ```
    /// let header = hideseek::classic().c_header("seek", "cargo build")?;
    /// assert!(header.contains("seek_distance"));
    /// # Ok::<(), hideseek::ExportError>(())
    /// ```
    pub fn c_header(&self, name: &str, command: &str) -> Result<String, ExportError> {
        if !is_identifier(name) {
            return Err(ExportError::BadName);
        }
        if self.as_bytes().len() as u64 > limits::EXPORTED_BYTES {
            return Err(ExportError::TooLarge);
        }
        // A header has no checksum of its own, so damage that got into it would never show.
        check_checksum(self.as_bytes()).map_err(|_| ExportError::Damaged)?;
        fill_templates(self, name, command)
    }
}

fn is_identifier(name: &str) -> bool {
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let begins_well = name.starts_with(|letter: char| !letter.is_ascii_digit());
    begins_well && name.chars().all(is_word)
}

fn fill_templates(table: &Table<'_>, name: &str, command: &str) -> Result<String, ExportError> {
    let Description { header, shape } = &table.description;
    let part = header.stored_part();
    let payload = &table.payload()[..shape.payload().bytes as usize];
    let mut values = Values::new(name);
    values.number("lowest", part.range.first);
    let mut templates = shape.as_c().templates(part, payload, &mut values).to_vec();
    templates.push(graph::nodes(table, &mut values)?);
    set_held_pairs(table, &mut values);
    templates.push(include_str!("templates/distance.h"));
    if table.has_moves() {
        templates.push(graph::moves(table, part.range, &mut values)?);
        values.flag("holds_every_start", table.holds_every_start());
        values.flag("may_cycle", table.graph().may_have_free_cycle());
        templates.push(include_str!("templates/next.h"));
    }
    values.text("parts", values.fill(&templates.join("\n")));
    set_opening(table, command, &mut values);
    Ok(values.fill(include_str!("templates/frame.h")))
}

fn set_held_pairs(table: &Table<'_>, values: &mut Values<'_>) {
    let Pair { start: starts, target: targets } = table.description.header.part.spans();
    values.text("starts", format_args!("{} to {}", starts.first, starts.last));
    values.text("targets", format_args!("{} to {}", targets.first, targets.last));
    values.number("first_start", starts.first);
    values.number("later_starts", starts.last - starts.first);
    values.number("first_target", targets.first);
    values.number("later_targets", targets.last - targets.first);
}

fn set_opening(table: &Table<'_>, command: &str, values: &mut Values<'_>) {
    values.text("rules", table.rules());
    values.text("version", env!("CARGO_PKG_VERSION"));
    values.text("command", within_comment(command));
    let about_next = if table.has_moves() { ABOUT_NEXT } else { ABOUT_NO_NEXT };
    values.text("about_next", values.fill(about_next));
    let about_nodes = match table.naming().scheme {
        Scheme::Positions => "",
        Scheme::Labels(_) => ABOUT_LABELS,
        Scheme::Ids(_) => ABOUT_IDS,
        Scheme::MapPositions(_) | Scheme::MapCells(_) => ABOUT_CELLS,
    };
    values.text("about_nodes", values.fill(about_nodes));
    values.text("decimals", table.decimals());
    let about_decimals = if table.decimals() > 0 { ABOUT_DECIMALS } else { "" };
    values.text("about_decimals", values.fill(about_decimals));
    let map_size = table.grid().map(|grid| {
        format!("#define NAME_WIDTH {}\n#define NAME_HEIGHT {}\n", grid.width(), grid.height())
    });
    values.text("map_size", values.fill(&map_size.unwrap_or_default()));
    // With this in the include guard, two tables under one name are an error for the compiler.
    // Otherwise the first would silently answer for both.
    let bytes = table.as_bytes();
    let checksum = number_at(bytes, bytes.len() - CHECKSUM_BYTES, CHECKSUM_BYTES);
    values.text("checksum", format_args!("{checksum:016X}"));
}

/// Makes text safe in a `//` comment that goes on after it. A line break would end the comment, and
/// compilers disagree about what is not ASCII.
fn within_comment(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        if letter == ' ' || letter.is_ascii_graphic() {
            safe.push(letter);
        } else {
            safe.extend(letter.escape_default());
        }
    }
    safe
}
