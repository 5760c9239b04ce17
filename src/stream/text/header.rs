//! Finds the two ends among the names in a line.

use super::Dialect;
use super::fields::{Delimiter, is_comment, split_loosely, trim_start, unquote};
use super::number::is_numeric;
use crate::stream::error::Cause;

/// Names for a start and its target. Both from one family outrank a mix, so that in `n,from,to`
/// the `n` is just an index.
const FAMILIES: [[&str; 2]; 9] = [
    ["n", "k"],
    ["start", "target"],
    ["from", "to"],
    ["source", "destination"],
    ["source", "target"],
    ["start", "end"],
    ["start", "goal"],
    ["origin", "dest"],
    ["src", "dst"],
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::stream) enum Column {
    /// Counted from 1.
    Position(usize),
    Name(String),
}

impl Column {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        text.parse().map_or_else(|_| Self::Name(text.to_lowercase()), Self::Position)
    }

    pub fn index(&self) -> Option<usize> {
        match self {
            Self::Position(position) => position.checked_sub(1),
            Self::Name(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    delimiter: Delimiter,
    ends: [usize; 2],
    width: usize,
    is_comment: bool,
    is_indented: bool,
}

impl Header {
    /// `None` for a line that does not name both ends.
    pub fn find(line: &[u8], columns: Option<&[Column; 2]>) -> Result<Option<Self>, Cause> {
        let is_indented = line.starts_with(b" ");
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
        // NumPy writes its header as a comment, but in `#,n,k` the `#` names a column.
        let (is_comment, line) = match trim_start(line) {
            [b'#', b',' | b';' | b'\t', ..] => (false, line),
            comment if is_comment(comment) => (true, &comment[1..]),
            _ => (false, line),
        };
        for delimiter in Delimiter::ALL {
            let lowercase = |field: &[u8]| String::from_utf8_lossy(unquote(field)).to_lowercase();
            let names: Vec<String> = delimiter.split(line).map(lowercase).collect();
            let header = |ends: [usize; 2]| Self {
                delimiter,
                ends,
                width: names.len(),
                is_comment,
                is_indented,
            };
            let found = match columns {
                Some(columns) => chosen_ends(&names, columns),
                None => named_ends(&names, delimiter),
            };
            match found {
                Ok(None) => {}
                Ok(Some(ends)) => return Ok(Some(header(ends))),
                Err(_) if header([0, 1]).may_be_prose() => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(None)
    }

    /// A comment or a sentence can say "from" and "to" without being a header.
    pub fn may_be_prose(&self) -> bool {
        self.is_comment || (self.delimiter == Delimiter::Spaces && self.width > 3)
    }

    /// The dialect of the data that begins with `row`, or `None` if this was prose after all.
    pub fn dialect(&self, row: &[u8]) -> Option<Dialect> {
        let Self { mut delimiter, mut ends, mut width, .. } = *self;
        if self.is_comment {
            delimiter = Delimiter::of(row);
        }
        let fields: Vec<&[u8]> = delimiter.split(row).collect();
        // R's row names, and the index of a printed frame, have no name in the header.
        let has_unnamed_index = fields.len() == width + 1
            && !self.is_comment
            && !unquote(fields[width]).is_empty()
            && (fields[0].starts_with(b"\"")
                || (self.is_indented && delimiter == Delimiter::Spaces));
        if has_unnamed_index {
            (ends, width) = (ends.map(|end| end + 1), width + 1);
        }
        let ends_lead = ends == [0, 1] || ends == [1, 0];
        if self.may_be_prose() {
            let count = if width == 2 { split_loosely(row).count() } else { fields.len() };
            let lines_up = count == width || (ends_lead && !self.is_comment);
            if !lines_up
                || !ends.iter().any(|&end| fields.get(end).is_some_and(|field| is_numeric(field)))
            {
                return None;
            }
        }
        Some(if width == 2 && ends_lead {
            Dialect::Pairs { swapped: ends == [1, 0] }
        } else {
            Dialect::Columns { delimiter, ends, width: Some(width) }
        })
    }
}

fn chosen_ends(names: &[String], columns: &[Column; 2]) -> Result<Option<[usize; 2]>, Cause> {
    if columns.iter().all(|column| column.index().is_some()) {
        return Ok(None);
    }
    let [start, target] = columns.each_ref().map(|column| match column {
        Column::Name(wanted) => indices(names, |name| name == wanted),
        position => position.index().into_iter().collect(),
    });
    one_of_each(&start, &target)
}

fn named_ends(names: &[String], delimiter: Delimiter) -> Result<Option<[usize; 2]>, Cause> {
    // `N and K` is a title, not three columns.
    if matches!(names, [_, link, _] if ["and", "to", "&", "->"].contains(&link.as_str()))
        && delimiter == Delimiter::Spaces
        && FAMILIES.iter().any(|&[start, target]| names[0] == start && names[2] == target)
    {
        return Ok(None);
    }
    let mut found = Vec::new();
    for family in FAMILIES {
        let [start, target] = family.map(|wanted| indices(names, |name| name == wanted));
        found.extend(one_of_each(&start, &target)?);
    }
    let [starts, targets] =
        [0, 1].map(|end| indices(names, |name| FAMILIES.iter().any(|family| family[end] == name)));
    // `target,other` may be in either order, and `n` alone or `id,k` lacks an end.
    let is_index = |name: &String| ["", "#", "id", "index"].contains(&name.as_str());
    let is_half_named = match (names, &starts[..], &targets[..]) {
        ([_], [_], []) | ([_], [], [_]) => delimiter == Delimiter::Spaces,
        _ if delimiter == Delimiter::Spaces => false,
        ([_, _], [1], []) | ([_, _], [], [0]) => true,
        ([first, _], [], [1]) => is_index(first),
        _ => false,
    };
    match found[..] {
        [ends] => Ok(Some(ends)),
        [] if !is_half_named => one_of_each(&starts, &targets),
        _ => Err(Cause::UnclearHeader),
    }
}

fn indices(names: &[String], matches: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..names.len()).filter(|&index| matches(&names[index])).collect()
}

fn one_of_each(starts: &[usize], targets: &[usize]) -> Result<Option<[usize; 2]>, Cause> {
    match (starts, targets) {
        ([], _) | (_, []) => Ok(None),
        (&[start], &[target]) => Ok(Some([start, target])),
        _ => Err(Cause::UnclearHeader),
    }
}
