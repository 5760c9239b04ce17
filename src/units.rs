//! What the whole numbers of a table stand for.
//!
//! A table keeps whole numbers. With *decimals*, they count tenths, hundredths and so on of the
//! unit in which the costs were given. With a *scale*, the caller asked for the costs to be
//! multiplied, and gets the distances multiplied too.

use core::fmt;

use crate::limits;

/// The rounding of costs is recorded with so many more decimals than the costs have.
const ROUNDING_DECIMALS: u32 = 3;
pub(crate) const ROUNDING_PARTS: u32 = 10_u32.pow(ROUNDING_DECIMALS);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Units {
    pub decimals: u32,
    pub scale: u32,
    /// The most by which a cost was changed to make it whole, in [`ROUNDING_PARTS`] of one.
    pub rounding: u32,
}

impl Units {
    /// The costs were whole, and are kept as they were given.
    pub const AS_GIVEN: Self = Self { decimals: 0, scale: 1, rounding: 0 };

    pub const fn from_fields(fields: [u64; 4]) -> Option<Self> {
        const MOST_DECIMALS: u64 = limits::DECIMALS as u64;
        const LARGEST_SCALE: u64 = limits::COST as u64;
        const MOST_PARTS: u64 = ROUNDING_PARTS as u64;
        let [decimals @ ..=MOST_DECIMALS, scale @ 1..=LARGEST_SCALE, rounding @ ..=MOST_PARTS, 0] =
            fields
        else {
            return None;
        };
        Some(Self { decimals: decimals as u32, scale: scale as u32, rounding: rounding as u32 })
    }

    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator writes"))]
    pub fn fields(self) -> [u64; 4] {
        [self.decimals, self.scale, self.rounding, 0].map(u64::from)
    }

    /// The rounding in the units of the answers, with no zeros at its end.
    pub fn largest_rounding(self) -> Decimal {
        let mut rounding = Decimal::new(self.rounding.into(), self.decimals + ROUNDING_DECIMALS);
        while rounding.decimals > 0 && rounding.whole.is_multiple_of(10) {
            rounding = Decimal::new(rounding.whole / 10, rounding.decimals - 1);
        }
        rounding
    }
}

/// A whole number that counts tenths, hundredths or the like. It displays exactly, with all of its
/// decimals.
///
/// ```
/// assert_eq!(hideseek::Decimal::new(35_080, 2).to_string(), "350.80");
/// assert_eq!(hideseek::Decimal::new(7, 3).to_string(), "0.007");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decimal {
    whole: u128,
    decimals: u32,
}

impl Decimal {
    /// `whole` divided by ten to the power of `decimals`.
    pub const fn new(whole: u128, decimals: u32) -> Self {
        Self { whole, decimals }
    }

    /// Whether it is 0.
    pub const fn is_zero(self) -> bool {
        self.whole == 0
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { whole, decimals } = *self;
        let width = decimals as usize;
        match 10_u128.checked_pow(decimals) {
            Some(1) => write!(f, "{whole}"),
            Some(one) => write!(f, "{}.{:0width$}", whole / one, whole % one),
            None => write!(f, "0.{whole:0width$}"),
        }
    }
}
