//! The bands of a set of rules.
//!
//! They are the same for every target: band `s` lies between the products `P(s)` and `P(s + 1)`.
//! Only a target of at least `P(s)` times the lowest position has any start in that band.

use super::waypoints::Steps;
use crate::products::products;
use crate::rules::band::BandRules;
use crate::rules::{Move, Rules};
use crate::span::Span;

/// The number of a band is stored as a `u16`. This many bands also make a table past its size
/// limit, so no more are listed.
const TOO_MANY_BANDS: usize = 1 << 16;

/// A multiplication, or a division of rules that are reversed.
#[derive(Clone, Copy)]
pub(crate) struct Multiplier {
    pub factor: u32,
    pub cost: u32,
}

pub(crate) struct Bands {
    pub rules: BandRules,
    pub steps: Steps,
    pub range: Span,
    pub multipliers: Vec<Multiplier>,
    /// The product of each band, and then the next.
    pub products: Vec<u32>,
}

impl Bands {
    pub fn new(rules: &Rules, band_rules: BandRules) -> Self {
        let multiplier =
            |step: &Move| Some(Multiplier { factor: step.factor()?, cost: step.cost() });
        let multipliers: Vec<Multiplier> = rules.moves().iter().filter_map(multiplier).collect();
        let factors: Vec<u32> = multipliers.iter().map(|multiplier| multiplier.factor).collect();
        Self {
            rules: band_rules,
            steps: Steps::new(&band_rules),
            range: rules.range(),
            multipliers,
            products: products(&factors, rules.max() / band_rules.lowest, TOO_MANY_BANDS),
        }
    }

    pub fn count(&self) -> usize {
        self.products.len() - 1
    }

    /// Whether the list of products was cut short.
    pub fn are_too_many(&self) -> bool {
        self.count() == TOO_MANY_BANDS
    }

    /// The lowest target that has any start in `band`.
    pub fn first_target(&self, band: usize) -> u32 {
        if band == 0 { self.range.first } else { self.products[band] * self.rules.lowest }
    }

    /// In a folded table, targets that are equal modulo this share their cell of `band`.
    pub fn period(&self, band: usize) -> u32 {
        self.products[band + 1]
    }
}
