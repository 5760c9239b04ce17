//! How a field spells its text.
//!
//! A name or a label may come from a CSV file, a JSON object, a Python dictionary or a data frame.
//! Each has its own quotes and escapes, and the text must be the same from all of them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::quotes::text_of;
use super::spaces::trim;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only graphs have them all"))]
pub enum Syntax {
    Csv,
    Json,
    /// A value as Python's `repr` writes it.
    Python,
    /// The field is the text itself.
    Plain,
}

impl Syntax {
    /// What a field says, or `None` if it is not UTF-8.
    #[inline]
    pub fn text(self, field: &[u8]) -> Option<Cow<'_, str>> {
        let written = str::from_utf8(field).ok()?;
        Some(match (self, field) {
            (Self::Csv, [b'"', inner @ .., b'"']) if !inner.contains(&b'"') => {
                str::from_utf8(trim(inner)).ok()?.into()
            }
            (Self::Csv, [b'"', ..]) => text_of(field).into(),
            (Self::Json, [b'"', ..]) => serde_json::from_str::<String>(written).ok()?.into(),
            (Self::Python, [b'"', .., b'"'] | [b'\'', .., b'\'']) => {
                let inner = &written[1..written.len() - 1];
                if inner.contains('\\') { unescape_python(inner).into() } else { inner.into() }
            }
            _ => written.into(),
        })
    }

    /// Whether a field is sure to be its own text.
    #[cfg(feature = "generate")]
    #[inline]
    pub fn is_bare(self, field: &[u8]) -> bool {
        self == Self::Plain || !matches!(field, [b'"' | b'\'', ..])
    }

    #[cfg(feature = "generate")]
    #[inline]
    pub fn is_blank(self, field: &[u8]) -> bool {
        if self == Self::Plain { field.is_empty() } else { super::quotes::is_blank(field) }
    }
}

/// Looks for the other spellings of `text`, in which each accented letter or Korean syllable is one
/// character, or is several. They look the same, and macOS writes the second where others write the
/// first.
pub fn find_respelt<T>(text: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
    if text.is_ascii() {
        return None;
    }
    find(&text.nfc().collect::<String>()).or_else(|| find(&text.nfd().collect::<String>()))
}

/// Python writes every printable letter as it is. The rare escape of any other stays as written.
fn unescape_python(text: &str) -> String {
    let unescape = |piece: &str| piece.replace("\\'", "'").replace("\\\"", "\"");
    text.split("\\\\").map(unescape).collect::<Vec<_>>().join("\\")
}
