//! The three ways in which a table of base 2 may price its moves.
//!
//! The first two have steps that cost 1, and so need no multiplication and no check for overflow.
//! They are numbers rather than an enum, because they are also used as `const` parameters.

/// For the two cases with unit steps, the number is what a doubling costs.
pub(super) type Pricing = u32;

pub(super) const FREE_DOUBLING: Pricing = 0;
pub(super) const UNIT_DOUBLING: Pricing = 1;
pub(super) const ANY_COSTS: Pricing = 2;
