//! The two ends of a question.
//!
//! A *position* is a number that a route can stand on. A question asks about a *pair* of them: the
//! *start* and the *target*. Many other things come once for each end, such as the column that
//! holds it, so [`Pair`] is generic.

/// One value for the start and one for the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair<T = u32> {
    /// The value for the start.
    pub start: T,
    /// The value for the target.
    pub target: T,
}

/// Which end of a pair is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Start,
    Target,
}

impl<T: Copy> Pair<T> {
    /// The same value for each end.
    pub const fn both(value: T) -> Self {
        Self { start: value, target: value }
    }

    #[inline(always)]
    pub(crate) const fn get(self, end: End) -> T {
        match end {
            End::Start => self.start,
            End::Target => self.target,
        }
    }

    /// The same two values, each at the other end.
    #[inline(always)]
    pub const fn swapped(self) -> Self {
        Self { start: self.target, target: self.start }
    }
}

#[cfg_attr(not(feature = "stream"), allow(dead_code, reason = "streams use most of these"))]
impl<T> Pair<T> {
    /// Changes the start, and then the target.
    #[inline(always)]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Pair<U> {
        Pair { start: change(self.start), target: change(self.target) }
    }

    /// Borrows both values.
    pub fn as_ref(&self) -> Pair<&T> {
        Pair { start: &self.start, target: &self.target }
    }

    /// Whether it holds for either end.
    pub(crate) fn any(self, mut holds: impl FnMut(T) -> bool) -> bool {
        holds(self.start) || holds(self.target)
    }

    /// Whether it holds for both ends.
    pub(crate) fn all(self, mut holds: impl FnMut(T) -> bool) -> bool {
        holds(self.start) && holds(self.target)
    }

    /// Like `map`, but gives `None` if `change` does so for either end.
    #[inline(always)]
    pub(crate) fn filter_map<U>(self, mut change: impl FnMut(T) -> Option<U>) -> Option<Pair<U>> {
        Some(Pair { start: change(self.start)?, target: change(self.target)? })
    }
}

impl End {
    #[cfg(feature = "stream")]
    pub const BOTH: [Self; 2] = [Self::Start, Self::Target];

    /// Public errors name an end by this flag.
    pub const fn from_is_target(is_target: bool) -> Self {
        if is_target { Self::Target } else { Self::Start }
    }

    pub const fn other(self) -> Self {
        Self::from_is_target(matches!(self, Self::Start))
    }

    /// The word for a message.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Target => "target",
        }
    }
}
