//! Finds the two ends among the names of a header.

/// Names for a start and its target. Both from one family outrank a mix, so that in `n,from,to`
/// the `n` is just an index.
const FAMILIES: [[&str; 2]; 11] = [
    ["n", "k"],
    ["start", "target"],
    ["from", "to"],
    ["source", "destination"],
    ["source", "target"],
    ["start", "end"],
    ["start", "goal"],
    ["origin", "dest"],
    ["src", "dst"],
    ["시작", "목표"],
    ["출발", "도착"],
];

/// Words that say nothing about which end a column is, as in `target_pos`.
const FILLERS: [&str; 14] = [
    "pos", "position", "id", "node", "point", "value", "index", "vertex", "number", "location",
    "위치", "점", "지", "지점",
];

pub const UNCLEAR: &str = "the header does not name one start and one target";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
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
        if let Self::Position(position) = self { position.checked_sub(1) } else { None }
    }

    pub fn find(&self, names: &[String]) -> Vec<usize> {
        match self {
            Self::Name(wanted) => indices(names, |name| name.to_lowercase() == *wanted),
            position => position.index().into_iter().collect(),
        }
    }
}

/// The start's column and the target's, if the names give both. Without `are_apart`, only spaces
/// part the names, so that they may be the words of a title.
pub fn find_ends(
    names: &[String],
    columns: Option<&[Column; 2]>,
    are_apart: bool,
) -> Result<Option<[usize; 2]>, &'static str> {
    if let Some([start, target]) = columns {
        return one_of_each(&start.find(names), &target.find(names));
    }
    // Names as they stand come first, so that `n,k,start_id` keeps its meaning.
    let exact: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let plain: Vec<String> = names.iter().map(|name| without_fillers(name)).collect();
    let of_end = |names: &[String], end: usize| {
        indices(names, |name| FAMILIES.iter().any(|family| family[end] == name))
    };
    for names in [&exact, &plain] {
        let mut found = Vec::new();
        for family in FAMILIES {
            let [start, target] = family.map(|wanted| indices(names, |name| name == wanted));
            found.extend(one_of_each(&start, &target)?);
        }
        if found.is_empty() {
            found.extend(one_of_each(&of_end(names, 0), &of_end(names, 1))?);
        }
        match found[..] {
            [] => {}
            [ends] => return Ok(Some(ends)),
            _ => return Err(UNCLEAR),
        }
    }
    // `target,other` may be in either order, and `n` alone or `id,k` lacks an end.
    match (&exact[..], &of_end(&plain, 0)[..], &of_end(&plain, 1)[..]) {
        ([_], ..) if of_end(&exact, 0).len() + of_end(&exact, 1).len() == 1 && !are_apart => {
            Err(UNCLEAR)
        }
        ([_, _], [1], []) | ([_, _], [], [0]) if are_apart => Err(UNCLEAR),
        ([first, _], [], [1])
            if are_apart && ["", "#", "id", "index"].contains(&first.as_str()) =>
        {
            Err(UNCLEAR)
        }
        _ => Ok(None),
    }
}

/// `targetPos`, `Target Position`, `'targets'` and `목표위치` come out as the bare name.
pub fn without_fillers(name: &str) -> String {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if (letter.is_uppercase() && last.is_lowercase())
            || ["시작", "목표", "출발", "도착"].contains(&&*spaced)
        {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    let singular =
        words.map(|word| word.strip_suffix('s').filter(|_| word.len() > 3).unwrap_or(word));
    singular
        .filter(|word| !word.is_empty() && !FILLERS.contains(word))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn indices(names: &[String], matches: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..names.len()).filter(|&index| matches(&names[index])).collect()
}

fn one_of_each(starts: &[usize], targets: &[usize]) -> Result<Option<[usize; 2]>, &'static str> {
    match (starts, targets) {
        ([], _) | (_, []) => Ok(None),
        (&[start], &[target]) => Ok(Some([start, target])),
        _ => Err(UNCLEAR),
    }
}
