//! Splits a line whose delimiter is not known.
//!
//! People who type two numbers part them with anything, and not always with the same thing. So
//! spaces, semicolons and bars all separate here. A comma between digits separates only if nothing
//! else does: `5,17` is two fields, and so is `5,0;17,0`.

use std::iter;

use super::comments::is_comment;
use super::fields::{Delimiter, word_length};
use super::quotes::is_blank;
use super::spaces::trim_start;

/// The fields of a line up to any comment, without the empty ones.
pub fn split_loosely(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = line;
    let mut words = iter::from_fn(move || next_word(&mut rest));
    let mut first = words.next();
    let second = words.next();
    let only_word = first.take_if(|word| second.is_none() && !is_lone_decimal(word, line));
    let between_commas = only_word.into_iter().flat_map(|word| Delimiter::Byte(b',').split(word));
    between_commas.chain(first).chain(second).chain(words).filter(|field| !is_blank(field))
}

/// `5,0;` is one number whose neighbour is missing, and not the pair of 5 and 0.
fn is_lone_decimal(word: &[u8], line: &[u8]) -> bool {
    let zeros = word.iter().rev().take_while(|&&byte| byte == b'0').count();
    word[..word.len() - zeros].ends_with(b",") && line.iter().any(|byte| b";\t".contains(byte))
}

/// Takes the next word from `rest`, without any commas at its edges.
fn next_word<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let mut text = trim_start(rest);
    while let [b';' | b',' | b'|', after @ ..] = text {
        text = trim_start(after);
    }
    if text.is_empty() || is_comment(text) {
        return None;
    }
    let (word, after) = text.split_at(word_length(text, |byte| matches!(byte, b';' | b'|')));
    *rest = after;
    let commas = word.iter().rev().take_while(|&&byte| byte == b',').count();
    Some(&word[..word.len() - commas])
}
