//! The grammar of one move.

use super::Move;
use super::error::Cause;

pub(super) fn one_move(text: &str) -> Result<Move, Cause> {
    if text.is_empty() {
        return Err(Cause::Empty);
    }
    let (effect, cost) = match text.split_once(':') {
        Some((effect, cost)) => (effect, number(cost).map_err(|_| Cause::MalformedCost)?),
        None => (text, 1),
    };
    let mut parsed = Move { cost, ..Move::STAY };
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
    parsed.checked()
}

fn signed(text: &str) -> Result<i32, Cause> {
    let digits = text.strip_prefix(['+', '-']).ok_or(Cause::Malformed)?;
    let size = i32::try_from(number(digits)?).unwrap_or(i32::MAX);
    Ok(if text.starts_with('-') { -size } else { size })
}

/// Saturates, which leaves a number that is too large past its limit.
fn number(text: &str) -> Result<u32, Cause> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Cause::Malformed);
    }
    Ok(digits.parse().unwrap_or(u32::MAX))
}
