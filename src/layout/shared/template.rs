//! Fills in the templates of C.
//!
//! In a template, `NAME_` stands for the prefix of the header's names, and `@key@` for a value.
//! Values are put in as they are and never read again, so no user's text can be taken for either.

use std::collections::HashMap;
use std::fmt::Display;

const LINE_WIDTH: usize = 120;
/// A list of no more items than this stays on the line of its name.
const SHORT_LIST: usize = 4;

pub(crate) struct Values<'a> {
    name: &'a str,
    texts: HashMap<&'static str, String>,
}

impl<'a> Values<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, texts: HashMap::new() }
    }

    pub fn text(&mut self, key: &'static str, text: impl Display) {
        self.texts.insert(key, text.to_string());
    }

    /// An unsigned constant.
    pub fn number(&mut self, key: &'static str, number: impl Into<u64>) {
        self.text(key, format_args!("{}u", number.into()));
    }

    pub fn flag(&mut self, key: &'static str, is_set: bool) {
        self.text(key, u8::from(is_set));
    }

    /// The items of an array. C has no empty one, so that gets a 0.
    pub fn list(&mut self, key: &'static str, items: impl IntoIterator<Item = impl Display>) {
        let mut items = items.into_iter().map(|item| item.to_string());
        let first_items: Vec<String> = items.by_ref().take(SHORT_LIST + 1).collect();
        let text = match first_items.len() {
            0 => "0".into(),
            1..=SHORT_LIST => first_items.join(", "),
            _ => in_lines(first_items.into_iter().chain(items)),
        };
        self.texts.insert(key, text);
    }

    /// The same, and under `type_key` the narrowest type that holds the items.
    pub fn narrow_list(&mut self, key: &'static str, type_key: &'static str, items: &[u32]) {
        let bits = match items.iter().max() {
            None | Some(..=0xFF) => 8,
            Some(..=0xFFFF) => 16,
            Some(_) => 32,
        };
        self.text(type_key, format_args!("uint{bits}_t"));
        self.list(key, items);
    }

    pub fn fill(&self, template: &str) -> String {
        let prefix = format!("{}_", self.name);
        let mut filled = String::new();
        for (index, piece) in template.split('@').enumerate() {
            let is_key = index % 2 == 1;
            if is_key {
                filled += &self.texts[piece];
            } else {
                filled += &piece.replace("NAME_", &prefix);
            }
        }
        filled
    }
}

fn in_lines(items: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    let mut line_length = LINE_WIDTH;
    for item in items {
        if line_length + item.len() >= LINE_WIDTH {
            text.push('\n');
            line_length = 0;
        }
        text += &item;
        text.push(',');
        line_length += item.len() + 1;
    }
    text + "\n"
}
