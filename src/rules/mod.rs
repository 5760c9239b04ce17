//! The puzzle: which moves there are, what they cost, and on which positions.
//!
//! A *move* takes one position to another at some cost, and the *range* is the span of positions
//! that a route never leaves. Moves are either *written* as arithmetic in a move list, such as
//! `+1,*2`, or *listed* one by one as the edges of a graph. [`Rules`] hold written moves
//! themselves. Of listed moves they hold only a summary, and the table holds the rest.

pub(crate) mod band;
mod error;
pub(crate) mod moves;
mod parse;
mod preset;

use core::fmt;
use core::ops::RangeInclusive;

use crate::limits;
use crate::span::Span;
use error::Flaw;
pub use error::RulesError;
pub(crate) use moves::Affine;
pub use moves::Move;
pub use preset::Preset;

/// A list of moves and the range of positions that a route never leaves.
///
/// ```
/// use hideseek::Rules;
///
/// let rules = Rules::new("+1,-1,*2:0", 0..=1000)?;
/// assert_eq!((rules.min(), rules.max(), rules.positions()), (0, 1000, 1001));
/// assert_eq!(rules.moves()[2].cost(), 0);
/// assert_eq!(rules.to_string(), "+1,-1,*2:0 on 0..=1000");
/// # Ok::<(), hideseek::RulesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    moves: [Move; limits::MOVES],
    move_count: usize,
    range: Span,
    pub(crate) listed: Option<Listed>,
}

/// What rules know of listed moves. The moves themselves are in the table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Listed {
    pub edges: u32,
    pub name_bytes: u32,
    pub highest_cost: u32,
}

impl Rules {
    /// Parses a comma-separated list of moves.
    ///
    /// A move is `+a`, `-a`, `*m` (or `xm`), `/m` (only where it divides exactly), `*m+a` or
    /// `*m-a`, followed by `:c` if its cost is not 1.
    ///
    /// # Errors
    ///
    /// A malformed, empty or repeated move, `*0`, `/0`, an empty range, or a value past one of
    /// the [`limits`]. The message names the offending part.
    ///
    /// ```
    /// let error = hideseek::Rules::new("+1,*0", 0..=9).unwrap_err();
    /// assert_eq!(error.to_string(), "move 2, \"*0\": cannot multiply or divide by 0");
    /// ```
    pub fn new(moves: &str, range: RangeInclusive<u32>) -> Result<Self, RulesError> {
        let mut rules = Self::without_moves(*range.start(), *range.end())?;
        for (index, text) in moves.split(',').map(str::trim).enumerate() {
            let refuse = |flaw: Flaw| RulesError::in_move(flaw, index, text);
            let parsed = parse::one_move(text).map_err(refuse)?;
            rules.push(parsed).map_err(refuse)?;
        }
        Ok(rules)
    }

    /// The rules of the [`Preset`] with this name or problem number.
    ///
    /// # Errors
    ///
    /// There is no such preset. The message lists those that exist.
    ///
    /// ```
    /// use hideseek::Rules;
    ///
    /// assert_eq!(Rules::preset("1697")?, Rules::new("+1,-1,*2", 0..=100_000)?);
    /// # Ok::<(), hideseek::RulesError>(())
    /// ```
    pub fn preset(name: &str) -> Result<Self, RulesError> {
        let preset = Preset::find(name).ok_or_else(|| RulesError::unknown_preset(name))?;
        Self::new(preset.moves, preset.min..=preset.max)
    }

    /// The moves, in the order given. There are none if the moves are [listed](Self::listed_moves).
    pub const fn moves(&self) -> &[Move] {
        self.moves.split_at(self.move_count).0
    }

    /// The number of moves, if they were listed one by one rather than written as a move list.
    pub fn listed_moves(&self) -> Option<usize> {
        self.listed.map(|listed| listed.edges as usize)
    }

    /// The moves as [`Rules::new`] takes them, or else how many moves are listed.
    ///
    /// ```
    /// let rules = hideseek::Rules::new("+1, x2:0", 0..=9)?;
    /// assert_eq!(rules.move_list().to_string(), "+1,*2:0");
    /// # Ok::<(), hideseek::RulesError>(())
    /// ```
    pub fn move_list(&self) -> impl fmt::Display {
        MoveList(self)
    }

    /// The cost of the dearest move.
    pub fn highest_cost(&self) -> u32 {
        let listed = self.listed.map_or(0, |listed| listed.highest_cost);
        self.moves().iter().map(|step| step.cost).fold(listed, u32::max)
    }

    /// The lowest position.
    pub const fn min(&self) -> u32 {
        self.range.first
    }

    /// The highest position.
    pub const fn max(&self) -> u32 {
        self.range.last
    }

    /// The number of positions, which is the length of a row or a column.
    pub const fn positions(&self) -> usize {
        self.range.len() as usize
    }

    #[inline]
    pub(crate) const fn range(&self) -> Span {
        self.range
    }

    #[inline]
    pub(crate) const fn contains(&self, position: u32) -> bool {
        self.range.contains(position)
    }

    /// The same moves on another range.
    pub(crate) const fn on_range(&self, range: Span) -> Self {
        Self { range, ..*self }
    }

    pub(crate) const fn without_moves(min: u32, max: u32) -> Result<Self, RulesError> {
        if max > limits::POSITION {
            return Err(RulesError::new(Flaw::MaxTooHigh(max)));
        }
        if min > max {
            return Err(RulesError::new(Flaw::EmptyRange { min, max }));
        }
        let range = Span { first: min, last: max };
        Ok(Self { moves: [Move::STAY; limits::MOVES], move_count: 0, range, listed: None })
    }

    /// Adds a written move. This is `const` because an embedded table is opened while compiling.
    pub(crate) const fn push(&mut self, new: Move) -> Result<(), Flaw> {
        let mut index = 0;
        while index < self.move_count {
            if self.moves[index].same_effect(new) {
                return Err(Flaw::Repeats { earlier: index });
            }
            index += 1;
        }
        if self.move_count == limits::MOVES {
            return Err(Flaw::TooManyMoves);
        }
        self.moves[self.move_count] = new;
        self.move_count += 1;
        Ok(())
    }
}

struct MoveList<'a>(&'a Rules);

impl fmt::Display for MoveList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(rules) = self;
        if let Some(count) = rules.listed_moves() {
            return write!(f, "{count} listed");
        }
        let mut separator = "";
        for step in rules.moves() {
            write!(f, "{separator}{step:#}")?;
            separator = ",";
        }
        Ok(())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.listed_moves() {
            None => "",
            Some(1) => " move",
            Some(_) => " moves",
        };
        write!(f, "{}{noun} on {}..={}", self.move_list(), self.min(), self.max())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
