//! Chooses the layout and the size of a table before the search fills it.

use super::error::GenerateError;
use super::task::Needs;
use super::{band, dense};
use crate::format::band::BandRules;
use crate::format::{Description, Shape};
use crate::rules::Rules;

/// The smallest table that meets `needs` and the probe, if it takes at most `max_size` bytes.
pub(super) fn within(
    rules: &Rules,
    needs: Needs,
    max_size: u64,
) -> Result<Description, GenerateError> {
    let description = describe(rules, probe(rules, needs)?);
    let (estimate, limit) = (description.file_bytes(), description.shape.size_limit());
    let allowed = max_size.min(limit);
    if estimate <= allowed {
        return Ok(description);
    }
    let fitting_max = fitting_max(rules, needs, allowed);
    Err(GenerateError::TooLarge { estimate, allowed, within_limit: estimate <= limit, fitting_max })
}

fn describe(rules: &Rules, needs: Needs) -> Description {
    let shape = match BandRules::of(rules) {
        Some(band_rules) => Shape::Band(band::shape(rules, band_rules, needs)),
        None => Shape::Dense(dense::shape(rules, needs)),
    };
    Description { version: crate::format::VERSION, rules: *rules, shape }
}

fn probe(rules: &Rules, needs: Needs) -> Result<Needs, GenerateError> {
    match BandRules::of(rules) {
        Some(band_rules) => band::probe(rules, band_rules, needs),
        None => Ok(dense::probe(rules, needs)),
    }
}

fn fitting_max(rules: &Rules, needs: Needs, allowed: u64) -> Option<u32> {
    let fits = |max: u32| {
        let mut rules = *rules;
        rules.max = max;
        let small_enough = |needs: Needs| describe(&rules, needs).file_bytes() <= allowed;
        small_enough(needs) && probe(&rules, needs).is_ok_and(small_enough)
    };
    let (mut fitting, mut too_large) = (rules.min(), rules.max());
    if fitting == too_large || !fits(fitting) {
        return None;
    }
    while too_large - fitting > 1 {
        let middle = fitting.midpoint(too_large);
        *(if fits(middle) { &mut fitting } else { &mut too_large }) = middle;
    }
    Some(fitting)
}
