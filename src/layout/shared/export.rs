//! What each layout gives to an exported header, and the C that several of them share.

use super::template::Values;
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::number_at;
use crate::pair::Pair;
use crate::part::Part;
use crate::rules::band::BandRules;

/// A layout's lookup, written in C.
pub(crate) trait CLookup {
    /// Sets the values that the layout's templates need, and returns those in order. They define
    /// `NAME_stored`, which gives the distance between two nodes that the table holds.
    fn templates(
        &self,
        part: Part,
        payload: &[u8],
        values: &mut Values<'_>,
    ) -> &'static [&'static str];
}

/// This needs [`set_words`].
pub(crate) const BITS: &str = include_str!("bits.h");
/// This needs [`set_walks`].
pub(crate) const WALK: &str = include_str!("walk.h");

/// A spare word at the end lets `NAME_bits` read two words wherever a value begins.
pub(crate) fn set_words(payload: &[u8], values: &mut Values<'_>) {
    const WORD: usize = size_of::<u32>();
    let word = |number: usize| number_at(payload, number * WORD, WORD);
    values.list("words", (0..=payload.len().div_ceil(WORD)).map(word));
}

/// A move that the rules lack is too dear to take.
pub(crate) fn set_walks(rules: &BandRules, values: &mut Values<'_>) {
    values.number("up", rules.up.unwrap_or(UNREACHABLE));
    values.number("down", rules.down.unwrap_or(UNREACHABLE));
    let ends = rules.orient(Pair { start: "start", target: "target" });
    values.text("n", ends.start);
    values.text("k", ends.target);
}

pub(crate) fn set_anchors(part: Part, values: &mut Values<'_>) {
    values.text("anchored_end", part.anchored_end.name());
    values.text("other_end", part.anchored_end.other().name());
    values.number("first_anchor", part.anchors.first);
    values.number("places", part.range.len());
}
