//! What the whole numbers of a table stand for.

use super::Table;
use crate::units::{Decimal, Units};

impl Table<'_> {
    /// The number of decimals in its distances and costs, which the library gives as whole numbers.
    /// With one decimal, 3508 stands for 350.8. [`Decimal`] displays such a number.
    ///
    /// ```
    /// let table = hideseek::Table::from_bytes(include_bytes!("../../tests/fixtures/v4-ids.hst"))?;
    /// let start = table.position_of_id(-7).unwrap();
    /// let target = table.position_of_id(5_822_714_326).unwrap();
    /// assert_eq!(table.distance(start, target), Ok(Some(3508)));
    /// assert_eq!(table.decimals(), 1);
    /// # Ok::<(), hideseek::LoadError>(())
    /// ```
    pub const fn decimals(&self) -> u32 {
        self.units().decimals
    }

    /// What the costs were multiplied by when they were read. It is 1 if they were not, and in a
    /// table of format version 3 or earlier, which does not record it.
    pub const fn scale(&self) -> u32 {
        self.units().scale
    }

    /// The most by which a cost was rounded, after any scaling. The distance of a route is off by
    /// at most that much for each of its moves.
    pub fn rounding(&self) -> Decimal {
        self.units().largest_rounding()
    }

    const fn units(&self) -> Units {
        match self.description.header.sections.units {
            Some(units) => units,
            None => Units::AS_GIVEN,
        }
    }
}

impl Table<'_> {
    /// The longest of the table's whole numbers that stands for at most `distance`, which is in the
    /// units that people see. It is the radius for [`within`](Self::within). This is `None` for a
    /// negative distance and for NaN.
    ///
    /// ```
    /// assert_eq!(hideseek::classic().radius_for(2.5), Some(2));
    /// ```
    #[cfg(feature = "std")]
    pub fn radius_for(&self, distance: f64) -> Option<u32> {
        let one = 10_u64.pow(self.decimals()) as f64;
        // The product may be rounded either way. A quotient is the float nearest to its decimal.
        let estimate = (distance * one) as u32;
        let highest = estimate.saturating_add(1).min(crate::limits::DISTANCE);
        (highest.saturating_sub(2)..=highest).rfind(|&whole| f64::from(whole) / one <= distance)
    }
}
