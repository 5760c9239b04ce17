//! The grammar of one move.

use super::error::Flaw;
use super::moves::{Affine, Move};

pub(super) fn one_move(text: &str) -> Result<Move, Flaw> {
    if text.is_empty() {
        return Err(Flaw::Empty);
    }
    let (effect, cost) = match text.split_once(':') {
        Some((effect, cost)) => (effect, number(cost).map_err(|_| Flaw::MalformedCost)?),
        None => (text, 1),
    };
    let mut parsed = Affine::STAY;
    if let Some(divisor) = effect.strip_prefix('/') {
        parsed.divisor = number(divisor)?;
    } else if let Some(rest) = effect.strip_prefix(['*', 'x', 'X']) {
        let (multiplier, addend) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        parsed.multiplier = number(multiplier)?;
        if !addend.is_empty() {
            parsed.addend = signed(addend)?;
        }
    } else {
        parsed.addend = signed(effect)?;
    }
    parsed.costing(cost)
}

fn signed(text: &str) -> Result<i64, Flaw> {
    let digits = text.strip_prefix(['+', '-']).ok_or(Flaw::Malformed)?;
    let size = i64::from(number(digits)?);
    Ok(if text.starts_with('-') { -size } else { size })
}

/// Saturates, which leaves a number that is too large past its limit.
fn number(text: &str) -> Result<u32, Flaw> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Flaw::Malformed);
    }
    Ok(digits.parse().unwrap_or(u32::MAX))
}
