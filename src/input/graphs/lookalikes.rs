//! Finds two labels that may be one name, typed in two ways.
//!
//! `Seoul`, `seoul` and `Seoul.` are three nodes, because ids often differ by no more than that. In
//! a file that people have typed they are more likely a slip, which would silently cut routes.

use std::collections::TryReserveError;

use unicode_normalization::UnicodeNormalization;

use crate::bytes::checksum::xxh64;
use crate::graph::edges::Edges;
use crate::input::text::excerpt;
use crate::memory::with_room;

/// A hash takes less memory than a second copy of the label, and a collision would cost no more
/// than a needless note.
struct Hashed {
    hash: u64,
    position: u32,
}

/// A note about the first label that looks like an earlier one, if there is any.
pub fn note(edges: &Edges) -> Result<Option<String>, TryReserveError> {
    let mut hashed = with_room(edges.node_count()?)?;
    let mut spelling = String::new();
    let labels = (0..).map_while(|position| edges.label_of(position));
    for (position, label) in (0..).zip(labels) {
        write_plain_spelling(label, &mut spelling);
        hashed.push(Hashed { hash: xxh64(spelling.as_bytes()), position });
    }
    hashed.sort_unstable_by_key(|label| label.hash);

    let groups = hashed.chunk_by_mut(|one, other| one.hash == other.hash);
    let pairs = groups.filter(|group| group.len() > 1).map(|group| {
        group.sort_unstable_by_key(|label| label.position);
        [group[0].position, group[1].position]
    });
    Ok(pairs.min_by_key(|&[_, later]| later).map(|pair| {
        let [earlier, later] =
            pair.map(|position| excerpt(edges.label_of(position).unwrap_or_default().as_bytes()));
        format!(
            "{earlier} and {later} are read as two nodes, though they differ only in case, the \
             form of a letter, an invisible character or a final full stop; others may do so too"
        )
    }))
}

/// Replaces `spelling` with the label in small, ordinary letters, and without a final full stop.
fn write_plain_spelling(label: &str, spelling: &mut String) {
    spelling.clear();
    if label.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        spelling.push_str(label);
        spelling.make_ascii_lowercase();
    } else {
        let letters = label.nfkc().filter(|&letter| !is_invisible(letter));
        // Going through capitals makes "ß" the same as "SS", and both Greek sigmas the same.
        spelling.extend(letters.flat_map(char::to_uppercase).flat_map(char::to_lowercase));
    }
    if spelling.ends_with('.') {
        spelling.pop();
    }
}

/// Exports leave control characters, and pages leave soft hyphens and marks of no width.
fn is_invisible(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}')
}
