//! Decides which column of a graph is which, or refuses to.
//!
//! The caller's choice comes first, and then the names that the usual tools write. The ends go by
//! their position only where the names say nothing and the columns are few.

use super::cells::{Direction, MOST_UNNAMED_COLUMNS, Roles};
use super::matrix::refuse_matrix;
use super::reading::shown_column;
use super::settings::Settings;
use super::ways::Vocabulary;
use crate::input::columns::{
    Column, FIRST_TWO, Unclear, all_bare, by_position, index_columns, is_id, is_index,
    is_name_of_end, named_ends,
};
use crate::input::doubt::{CostChoices, Doubt, Message};
use crate::input::text::excerpt;
use crate::input::text::quotes::unquote;
use crate::pair::Pair;

const COST_NAMES: [&str; 6] = ["cost", "weight", "length", "distance", "price", "비용"];
/// These are too vague to be looked for, but are the cost in `u,v,w` and `row,col,data`.
const CUSTOMARY_COSTS: [&str; 2] = ["w", "data"];
const NAME_NAMES: [&str; 4] = ["name", "label", "move", "이름"];
/// A refusal offers so many columns as the cost.
const MOST_CHOICES: usize = 3;

/// The columns of a graph, before their roles are known.
pub struct Columns<'a> {
    /// A column without a name has an empty one.
    pub names: &'a [String],
    /// So many of the last are the index of a data frame, and can only be had by their names.
    pub index_levels: usize,
    /// Whether the first two are the ends, and the others are the attributes of networkx.
    pub are_attributes: bool,
    /// The first rows. They are needed only if the ends go by position.
    pub sample: &'a [Vec<&'a [u8]>],
}

/// Whether a cell begins as a number would, even if it goes on as `30 min` or `00:30` does.
#[inline]
pub fn has_number(field: &[u8]) -> bool {
    let begins_with_digit = |text: &str| text.starts_with(char::is_numeric);
    match unquote(field) {
        [b'0'..=b'9', ..] => true,
        [] | [b'A'..=b'Z' | b'a'..=b'z', ..] => false,
        dictionary @ [b'{', ..] => dictionary.iter().any(u8::is_ascii_digit),
        text => begins_with_digit(
            String::from_utf8_lossy(text)
                .trim_start_matches(|sign| "+-.~<>'[( $€£¥₩".contains(sign)),
        ),
    }
}

pub fn unclear_header() -> Message {
    Doubt::EdgeColumns.saying("the header does not name one from and one to")
}

impl Roles {
    /// The refusal for a graph in which these columns may be the cost, as may any that has the role.
    pub fn unclear_cost(&self, names: &[String], others: impl Iterator<Item = usize>) -> Message {
        let mut costs: Vec<usize> = self.columns.cost.into_iter().chain(others).collect();
        costs.truncate(MOST_CHOICES);
        let titles: Vec<String> = costs.iter().map(|&column| shown_column(names, column)).collect();
        let choice = |column: usize| {
            let by_name = Column::new(&names[column]);
            let is_usable = by_name.index().is_none() && by_name.candidates(names) == [column];
            let is_typable = !names[column].is_empty() && !names[column].contains(',');
            if is_usable && is_typable { by_name } else { Column::Position(column + 1) }
        };
        let choices = CostChoices {
            ends: [self.columns.from, self.columns.to].map(|end| choice(end.unwrap_or(0))),
            may_be_none: self.columns.cost.is_none(),
            costs: costs.into_iter().map(choice).collect(),
        };
        Doubt::Cost(choices.into()).saying(format!("{} may be the cost", titles.join(" or ")))
    }
}

impl Columns<'_> {
    pub fn find_roles(&self, settings: &Settings) -> Result<Roles, Message> {
        let bare = all_bare(self.names);
        let mut roles = match &settings.columns {
            Some(chosen) => self.chosen_roles(chosen)?,
            None => self.roles_by_name(&bare)?,
        };
        find_direction(&bare, &mut roles);
        // A column such as `type` may be about anything, so it stays a suspect.
        if roles.direction != Direction::Words(Vocabulary::Type) {
            let direction = roles.columns.direction;
            roles.suspects.retain(|&column| Some(column) != direction);
        }
        if settings.is_undirected && matches!(roles.direction, Direction::Words(_)) {
            roles.drop_direction();
        }
        Ok(roles)
    }

    fn own_columns(&self) -> usize {
        self.names.len() - self.index_levels
    }

    fn chosen_roles(&self, chosen: &[Column]) -> Result<Roles, Message> {
        let mut roles = Roles::default();
        for (role, column) in roles.columns.each_mut().into_iter().zip(chosen) {
            *role = Some(self.chosen_column(column)?);
        }
        if roles.columns.from == roles.columns.to {
            return Err("from and to are the same column".into());
        }
        Ok(roles)
    }

    fn chosen_column(&self, column: &Column) -> Result<usize, Message> {
        let width = self.own_columns();
        Err(Message::from(match (column, &column.candidates(self.names)[..]) {
            (Column::Position(position), _) if *position > width => {
                format!("there is no column {position}, since there are only {width}")
            }
            (_, &[only]) => return Ok(only),
            (_, []) => format!("no column is named {}", excerpt(column.to_string().as_bytes())),
            _ => {
                format!("more than one column is named {}", excerpt(column.to_string().as_bytes()))
            }
        }))
    }

    fn roles_by_name(&self, bare: &[String]) -> Result<Roles, Message> {
        let named = match self.are_attributes {
            true => Some(FIRST_TWO),
            false => named_ends(self.names).map_err(|Unclear| unclear_header())?,
        };
        let ends = named.map_or_else(|| self.ends_by_position(bare), Ok)?;
        let mut roles = Roles::default();
        roles.columns.from = Some(ends.start);
        roles.columns.to = Some(ends.target);
        if self.names.iter().all(String::is_empty) {
            roles.columns.cost = (self.own_columns() > 2).then_some(2);
            roles.columns.name = (self.own_columns() > 3).then_some(3);
            return Ok(roles);
        }
        let is_exact = self.find_cost(bare, &mut roles)?;
        roles.columns.name = named_name(bare, &roles);

        let is_unknown = |&column: &usize| {
            let is_name = roles.columns.name == Some(column);
            let is_known =
                if is_name { NAME_NAMES.contains(&&*bare[column]) } else { roles.uses(column) };
            !is_known && !self.is_index(column) && !is_id(&self.names[column])
        };
        let unknown: Vec<usize> = (0..self.names.len()).filter(is_unknown).collect();
        if let (None, &[third]) = (roles.columns.cost, &unknown[..])
            && self.is_third_a_cost(third, named.is_none(), bare)
        {
            roles.columns.cost = Some(third);
            roles.columns.name = roles.columns.name.filter(|&name| name != third);
        } else if !is_exact {
            roles.suspects = unknown;
        }
        Ok(roles)
    }

    /// `third` is the only column that no name has explained.
    fn is_third_a_cost(&self, third: usize, goes_by_position: bool, bare: &[String]) -> bool {
        let has_numbers =
            self.sample.iter().filter_map(|row| row.get(third)).any(|cell| has_number(cell));
        let says_nothing = !self.names[third].is_empty() && vocabulary(&bare[third]).is_none();
        let is_customary = CUSTOMARY_COSTS.contains(&self.names[third].as_str());
        (is_customary && !self.are_attributes) || (goes_by_position && has_numbers && says_nothing)
    }

    fn ends_by_position(&self, bare: &[String]) -> Result<Pair<usize>, Message> {
        let own = &self.names[..self.own_columns()];
        refuse_matrix(own, self.sample)?;
        let is_harmless = |name: &String| is_id(name) || is_index(name);
        if !self.names[own.len()..].iter().all(is_harmless) {
            let cause = "no names give one from and one to, and the index may hold them";
            return Err(Doubt::EdgeColumns.saying(cause));
        }
        if own.iter().all(String::is_empty) {
            let cause = format!("{} unnamed columns cannot go by position", own.len());
            let are_few = (2..=MOST_UNNAMED_COLUMNS).contains(&own.len());
            return if are_few { Ok(FIRST_TWO) } else { Err(Doubt::EdgeColumns.saying(cause)) };
        }
        let last_named = own.iter().rposition(|name| !name.is_empty()).unwrap_or(0);
        let mut columns: Vec<usize> = (index_columns(own)..=last_named).collect();
        if columns.len() <= 3 {
            columns.retain(|&column| !is_cost_name(&own[column]));
        }
        let has_other_role = |&column: &usize| {
            vocabulary(&bare[column]).is_some() || NAME_NAMES.contains(&&*bare[column])
        };
        if columns.len() == 3 && columns[..2].iter().any(has_other_role) {
            return Err(unclear_header());
        }
        by_position(own, &columns).map_err(|Unclear| unclear_header())
    }

    /// Gives the cost to the one column that has a name for it, or else a known word in its name.
    /// It says whether the name is exact.
    fn find_cost(&self, bare: &[String], roles: &mut Roles) -> Result<bool, Message> {
        let has_known_word = |&column: &usize| {
            bare[column].split(' ').any(|word| COST_NAMES.contains(&word))
                && reversed(&bare[column]).is_none()
                && !roles.uses(column)
                && !is_id(&self.names[column])
        };
        let with_word: Vec<usize> = (0..bare.len()).filter(has_known_word).collect();
        let exact: Vec<usize> =
            with_word.iter().copied().filter(|&column| is_cost_name(&self.names[column])).collect();
        // networkx searches by `weight`, and pgRouting by the cost that has a reverse.
        let is_customary = |&column: &usize| match self.are_attributes {
            true => self.names[column] == "weight",
            false => {
                bare[column] == "cost" && bare.iter().any(|name| reversed(name) == Some("cost"))
            }
        };
        let best = if exact.is_empty() { &with_word } else { &exact };
        let customary = best.iter().copied().find(is_customary);
        roles.columns.cost = customary.or(best.first().copied());
        if customary.is_none() && best.len() > 1 {
            return Err(roles.unclear_cost(self.names, best[1..].iter().copied()));
        }
        let cost = roles.columns.cost;
        roles.rivals = with_word.iter().copied().filter(|&column| Some(column) != cost).collect();
        Ok(!exact.is_empty())
    }

    fn is_index(&self, column: usize) -> bool {
        column >= self.own_columns()
            || column < index_columns(self.names)
            || is_index(&self.names[column])
    }
}

pub fn is_cost_name(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    COST_NAMES.contains(&name.strip_suffix('s').unwrap_or(&name))
}

/// A name changes no distance, so in doubt the moves go without.
fn named_name(bare: &[String], roles: &Roles) -> Option<usize> {
    let unused = || (0..bare.len()).filter(|&column| !roles.uses(column));
    let exact = NAME_NAMES.iter().find_map(|name| unused().find(|&column| bare[column] == *name));
    let has_known_word = |&column: &usize| {
        let name = &bare[column];
        // `move_time` is a time, and `from_name` belongs to a node.
        let is_known =
            |word: &str| NAME_NAMES.contains(&word) && (word != "move" || name.ends_with(word));
        name.split(' ').any(is_known) && !name.split(' ').any(is_name_of_end)
    };
    match unused().filter(has_known_word).collect::<Vec<_>>()[..] {
        [only] => exact.or(Some(only)),
        _ => exact,
    }
}

/// The name of the cost that a column such as `reverse_cost` gives for the way back.
fn reversed(bare: &str) -> Option<&str> {
    const WORDS: [&str; 4] = ["reverse", "rev", "back", "backward"];
    let before = bare.split_once(' ').filter(|(first, _)| WORDS.contains(first));
    let after = bare.rsplit_once(' ').filter(|(_, last)| WORDS.contains(last));
    let abbreviated = (bare == "rcost").then_some("cost");
    before.map(|(_, cost)| cost).or(after.map(|(cost, _)| cost)).or(abbreviated)
}

fn vocabulary(bare: &str) -> Option<Vocabulary> {
    Vocabulary::of_column(&bare.replace(' ', ""))
}

fn find_direction(bare: &[String], roles: &mut Roles) {
    let unused: Vec<usize> = (0..bare.len()).filter(|&column| !roles.uses(column)).collect();
    let reverse_of =
        |name: &str| unused.iter().copied().find(|&column| reversed(&bare[column]) == Some(name));
    let plain_cost = bare.iter().position(|name| name == "cost");
    let with_words = unused.iter().filter_map(|&column| Some((vocabulary(&bare[column])?, column)));

    if let Some(column) = roles.columns.cost.and_then(|cost| reverse_of(&bare[cost])) {
        roles.columns.direction = Some(column);
        roles.direction = Direction::ReverseCost;
    } else if let Some(column) = reverse_of("cost") {
        roles.columns.direction = Some(column);
        roles.columns.forward_sign = plain_cost;
        roles.direction = plain_cost.map_or(Direction::ReverseCost, |_| Direction::Signs);
    } else if let Some((vocabulary, column)) = with_words.min() {
        roles.columns.direction = Some(column);
        roles.direction = Direction::Words(vocabulary);
    }
}
