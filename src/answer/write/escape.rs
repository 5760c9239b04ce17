//! Keeps users' text from becoming anything else.
//!
//! The names of moves and the labels of nodes come from users' files. A terminal obeys control
//! characters, a spreadsheet runs formulas, and a separator would split a cell, so each is escaped.

use std::borrow::Cow;

use crate::escape::{escape_controls, formula_guard};
use crate::graph::naming::NodeName;

/// Like [`formula_guard`], for a whole cell. A number such as `-5` is no formula.
pub fn cell_guard(cell: &str) -> &'static str {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_negative_number =
        cell.strip_prefix('-').is_some_and(|digits| digits.splitn(2, '.').all(is_digits));
    if is_negative_number { "" } else { formula_guard(cell) }
}

pub fn double_quotes(text: &str) -> String {
    text.replace('"', "\"\"")
}

impl<'a> NodeName<'a> {
    /// The name as a route in text has it, among others with spaces between. Control characters
    /// are escaped, and a name that has a space or a quote is put in quotes.
    ///
    /// ```
    /// assert_eq!(hideseek::NodeName::Label("New York").as_word(), r#""New York""#);
    /// ```
    pub fn as_word(self) -> Cow<'a, str> {
        let Self::Label(label) = self else { return self.text() };
        let label = escape_controls(label);
        if label.contains(|letter: char| letter == '"' || letter.is_whitespace()) {
            return format!("\"{}\"", double_quotes(&label)).into();
        }
        label
    }

    pub(crate) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Label(label) => label.into(),
            _ => self.to_string().into(),
        }
    }
}

/// A label as a cell of its own. Spreadsheets split at a semicolon too, whatever the separator is.
pub fn as_cell(label: &str, separator: u8) -> Cow<'_, str> {
    let label = escape_controls(label);
    let guard = cell_guard(&label);
    if label.contains(['"', ';', char::from(separator)]) {
        format!("\"{guard}{}\"", double_quotes(&label)).into()
    } else if guard.is_empty() {
        label
    } else {
        format!("{guard}{label}").into()
    }
}
