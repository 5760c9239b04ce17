//! The value of a number that was written in decimal digits.

/// All that fit 128 bits.
const POWERS_OF_TEN: [u128; 39] = {
    let mut powers = [1; 39];
    let mut power = 1;
    while power < powers.len() {
        powers[power] = 10 * powers[power - 1];
        power += 1;
    }
    powers
};

/// Why a field is no whole number from 0 up.
#[derive(Clone, Copy, PartialEq)]
pub enum NumberError {
    NotANumber,
    Negative,
    Fraction,
    Ambiguous,
    TooLarge,
}

/// The `significand` times ten to the `power`. The power is negative only if there is a fraction.
#[derive(Clone, Copy)]
pub struct Exact {
    pub is_negative: bool,
    pub significand: u128,
    pub power: i64,
    /// Whether an exponent stands for the last digits before the point, as in `5.8E+11`.
    pub omits_digits: bool,
}

impl Exact {
    #[inline]
    pub fn of_digits(integer: &[u8], decimals: &[u8], exponent: i64) -> Self {
        // Nearly every cost of a graph is like this, and its digits fit one word.
        if exponent == 0
            && integer.len() + decimals.len() < 20
            && matches!(decimals, [.., b'1'..=b'9'])
        {
            let push = |value: u64, digit: &u8| value * 10 + u64::from(digit - b'0');
            let significand = decimals.iter().fold(integer.iter().fold(0, push), push).into();
            let power = -(decimals.len() as i64);
            return Self { is_negative: false, significand, power, omits_digits: false };
        }
        // Further digits would overflow a product with the scale, and are far too small to matter.
        const ENOUGH: u128 = 10_u128.pow(27);
        let digits = || integer.iter().chain(decimals);
        let trailing_zeros = digits().rev().take_while(|&&digit| digit == b'0').count();
        let significant = integer.len() + decimals.len() - trailing_zeros;
        let mut significand = 0;
        let mut power = exponent + integer.len() as i64;
        for digit in digits().take(significant) {
            if significand < ENOUGH {
                significand = significand * 10 + u128::from(digit - b'0');
                power -= 1;
            }
        }
        let power = if significand == 0 { 0 } else { power };
        let omits_digits = exponent > decimals.len() as i64;
        Self { is_negative: false, significand, power, omits_digits }
    }

    pub fn is_below_zero(self) -> bool {
        self.is_negative && self.significand > 0
    }

    pub fn whole(self) -> Result<u64, NumberError> {
        if self.is_below_zero() { Err(NumberError::Negative) } else { self.magnitude() }
    }

    /// The same without its sign.
    pub fn magnitude(self) -> Result<u64, NumberError> {
        if self.power < 0 { Err(NumberError::Fraction) } else { self.scaled(1) }
    }

    /// The magnitude times `scale`, rounded to the nearest whole number. A half goes up.
    #[inline]
    pub fn scaled(self, scale: u32) -> Result<u64, NumberError> {
        let product = self.significand * u128::from(scale);
        let rounded = if self.power < 0 {
            Some(self.factor().map_or(0, |factor| (product + factor / 2) / factor))
        } else {
            self.factor().and_then(|factor| factor.checked_mul(product))
        };
        rounded.and_then(|rounded| rounded.try_into().ok()).ok_or(NumberError::TooLarge)
    }

    /// The magnitude as a float, which is 0 only if the number is.
    #[cfg(feature = "generate")]
    #[inline]
    pub fn to_float(self) -> f64 {
        // The processor itself converts only 64 bits.
        let float =
            |wide: u128| i64::try_from(wide).map_or_else(|_| wide_to_float(wide), |low| low as f64);
        match (self.factor(), self.power < 0) {
            (Some(factor), true) => float(self.significand) / float(factor),
            (Some(factor), false) => float(self.significand) * float(factor),
            (None, true) => format!("{}e{}", self.significand, self.power)
                .parse()
                .map_or(f64::MIN_POSITIVE, |tiny: f64| tiny.max(f64::MIN_POSITIVE)),
            (None, false) => f64::INFINITY,
        }
    }

    /// Ten to the size of the power.
    #[inline]
    fn factor(self) -> Option<u128> {
        POWERS_OF_TEN.get(usize::try_from(self.power.unsigned_abs()).ok()?).copied()
    }
}

#[cfg(feature = "generate")]
#[cold]
#[inline(never)]
fn wide_to_float(wide: u128) -> f64 {
    wide as f64
}
