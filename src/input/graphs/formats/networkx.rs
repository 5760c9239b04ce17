//! Takes apart a line of the edge lists that networkx writes by default.
//!
//! Such a line has two ends and then a Python dictionary, as in `1 2 {'weight': 4}`.

use crate::input::doubt::Message;
use crate::input::graphs::cells::Member;
use crate::input::text::fields::Delimiter;
use crate::input::text::spaces::trim;
use crate::input::text::syntax::Syntax;
use crate::input::top::looks::ends_with_dictionary;

const MALFORMED: &str = "expected two ends and a dictionary, as in 1 2 {'weight': 4}; quote an \
                         end that holds a separator";

struct Parts<'a> {
    ends: &'a [u8],
    /// What stands between the braces.
    dictionary: &'a [u8],
}

fn parts(line: &[u8]) -> Option<Parts<'_>> {
    let line = trim(line).strip_suffix(b"}")?;
    let brace = line.iter().position(|&byte| byte == b'{')?;
    Some(Parts { ends: &line[..brace], dictionary: trim(&line[brace + 1..]) })
}

/// The two ends, which networkx never puts in quotes.
fn ends(text: &[u8]) -> Option<[&[u8]; 2]> {
    let fields = |delimiter: Delimiter| {
        let mut fields = delimiter.split(text).filter(|field| !field.is_empty());
        Some([fields.next()?, fields.next()?]).filter(|_| fields.next().is_none())
    };
    // The nodes of its grid graphs are tuples, which have a comma and a space within them.
    if let ([b'(', ..], Some(end)) = (text, text.iter().position(|&byte| byte == b')')) {
        let second = trim(&text[end + 1..]);
        return (second.starts_with(b"(") && second.ends_with(b")"))
            .then_some([&text[..=end], second]);
    }
    // The delimiter also stands between the second end and the dictionary.
    fields(match text.last()? {
        b' ' if !trim(text).ends_with(b",") => Delimiter::Spaces,
        b' ' => Delimiter::Byte(b','),
        &mark if b"\t;,|".contains(&mark) => Delimiter::Byte(mark),
        _ => Delimiter::of(text),
    })
}

pub fn is_row(line: &[u8]) -> bool {
    ends_with_dictionary(line) && parts(line).is_some_and(|parts| ends(parts.ends).is_some())
}

/// A line whose ends have been found, and whose attributes have yet to be read.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub ends: Option<[&'a [u8]; 2]>,
    dictionary: &'a [u8],
}

impl<'a> Row<'a> {
    pub fn of(line: &'a [u8]) -> Self {
        let parts = parts(line).unwrap_or_else(|| Parts { ends: trim(line), dictionary: b"" });
        Self { ends: ends(parts.ends), dictionary: parts.dictionary }
    }

    /// Hands the attributes to `take` one by one, and returns the ends.
    pub fn read(
        self,
        mut take: impl FnMut(Member<'a>) -> Result<(), Message>,
    ) -> Result<[&'a [u8]; 2], Message> {
        let mut rest = self.dictionary;
        while !rest.is_empty() {
            let key = take_until(&mut rest, b':').ok_or(MALFORMED)?;
            let value =
                take_until(&mut rest, b',').filter(|value| !value.is_empty()).ok_or(MALFORMED)?;
            let key = Syntax::Python.text(key).filter(|key| !key.is_empty()).ok_or(MALFORMED)?;
            take(Member { key, value: plain_value(value) })?;
        }
        Ok(self.ends.ok_or(MALFORMED)?)
    }
}

/// Takes the text before the first `mark` that is in no string and no brackets, or else all of it.
/// It gives `None` if a string or a bracket is left open.
fn take_until<'a>(rest: &mut &'a [u8], mark: u8) -> Option<&'a [u8]> {
    let text = *rest;
    let mut depth = 0_usize;
    let mut open_quote = None;
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        match (open_quote, byte) {
            (Some(_), b'\\') => at += 1,
            (Some(quote), _) => open_quote = (byte != quote).then_some(quote),
            (None, b'\'' | b'"') => open_quote = Some(byte),
            (None, b'(' | b'[' | b'{' | b'<') => depth += 1,
            (None, b')' | b']' | b'}' | b'>') => depth = depth.checked_sub(1)?,
            (None, _) if byte == mark && depth == 0 => break,
            (None, _) => {}
        }
        at += 1;
    }
    *rest = text.get(at + 1..).unwrap_or_default();
    (depth == 0 && open_quote.is_none()).then(|| trim(&text[..at]))
}

/// NumPy writes its numbers as `np.float64(1.5)` and the like.
fn plain_value(value: &[u8]) -> &[u8] {
    let wrapped = value.strip_prefix(b"np.").and_then(|call| call.strip_suffix(b")"));
    match wrapped.and_then(|call| call.splitn(2, |&byte| byte == b'(').nth(1)) {
        Some(number) => number,
        None if value == b"None" => b"",
        None if value == b"np.True_" => b"True",
        None if value == b"np.False_" => b"False",
        None => value,
    }
}
