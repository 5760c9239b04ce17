//! The words with which a file says which way an edge goes.

use crate::input::text::quotes::unquote;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
    /// The edge can be passed both ways at its cost.
    Undirected,
    /// The street can be passed both ways, and the way back may be a row with a cost of its own.
    Street,
}

/// What the words in a column answer. Of several such columns, the first in this order counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vocabulary {
    /// Whether the edge is one-way. As in OpenStreetMap, it is not unless the cell says so.
    OneWay,
    TwoWay,
    Directed,
    Undirected,
    /// Which way it goes.
    Direction,
    /// The same, if any cell is about that. The column may as well hold kinds of road.
    Type,
}

const YES: [&str; 4] = ["true", "yes", "y", "1"];
const NO: [&str; 4] = ["false", "no", "n", "0"];
const FORWARD: [&str; 8] =
    ["directed", "forward", "forwards", "oneway", "one-way", "one way", "->", "ft"];
const BACKWARD: [&str; 6] = ["backward", "backwards", "reverse", "reversed", "<-", "tf"];
const UNDIRECTED: [&str; 2] = ["undirected", "mutual"];
const TWO_WAY: [&str; 7] =
    ["both", "both ways", "twoway", "two-way", "two way", "bidirectional", "<->"];

impl Vocabulary {
    /// `name` is in lower case, with nothing between its words.
    pub fn of_column(name: &str) -> Option<Self> {
        match name.strip_prefix("is").unwrap_or(name) {
            "oneway" => Some(Self::OneWay),
            "twoway" | "bidirectional" | "bothway" => Some(Self::TwoWay),
            "directed" => Some(Self::Directed),
            "undirected" | "symmetric" => Some(Self::Undirected),
            "direction" | "dir" => Some(Self::Direction),
            "type" | "edgetype" => Some(Self::Type),
            _ => None,
        }
    }

    /// This gives `None` for a word that says nothing about the way.
    pub fn way(self, field: &[u8]) -> Option<Way> {
        let word = match unquote(field) {
            [b'\'', inner @ .., b'\''] => inner,
            // A column of numbers becomes one of floats once a cell is missing.
            [number @ .., b'.' | b',', b'0'] => number,
            word => word,
        };
        let is_among =
            |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
        // PostgreSQL writes `t` and `f`. In capitals they also stand for "to" and "from" in
        // shapefiles.
        let is_yes = is_among(&YES) || word == b"t";
        let is_no = is_among(&NO) || word == b"f";
        match self {
            Self::OneWay | Self::Directed if is_yes => Some(Way::Forward),
            Self::OneWay if is_no || word.is_empty() => Some(Way::Street),
            Self::OneWay if word == b"-1" => Some(Way::Backward),
            Self::Directed if is_no => Some(Way::Undirected),
            Self::TwoWay if is_yes => Some(Way::Street),
            Self::Undirected if is_yes => Some(Way::Undirected),
            Self::TwoWay | Self::Undirected if is_no || word.is_empty() => Some(Way::Forward),
            _ if is_among(&FORWARD) => Some(Way::Forward),
            _ if is_among(&BACKWARD) => Some(Way::Backward),
            _ if is_among(&UNDIRECTED) => Some(Way::Undirected),
            _ if is_among(&TWO_WAY) => Some(Way::Street),
            _ => None,
        }
    }
}

/// Whether a word that we do not know is still about directions, as `Undirectd` is.
pub fn is_about_directions(field: &[u8]) -> bool {
    let parts: [&[u8]; 2] = [b"undirec", b"directed"];
    parts.iter().any(|part| field.windows(part.len()).any(|bytes| bytes.eq_ignore_ascii_case(part)))
}
