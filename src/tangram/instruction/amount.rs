//! How far "a bit", 「3マス」 or "twice" moves or turns a piece.

use crate::understand::{Amount, Size};

// Distances are in board units. The square's side is 71.
pub const TINY: f64 = 8.0;
pub const LITTLE: f64 = 20.0;
pub const USUAL: f64 = 60.0;
pub const LOT: f64 = 160.0;
/// As far as any board goes.
pub const ALL: f64 = 100_000.0;

/// A number without a unit counts steps up to this. A larger one is pixels or degrees.
const MOST_STEPS: f64 = 8.0;
const STEP_DEGREES: f64 = 45.0;

/// In board units.
pub fn distance(amount: &Amount) -> f64 {
    let Some(number) = amount.number else {
        return match amount.size {
            Some(Size::Tiny) => TINY,
            Some(Size::Little) => LITTLE,
            Some(Size::Lot) => LOT,
            None => USUAL,
        };
    };
    let unit = match amount.unit.as_deref() {
        Some("time") => USUAL,
        Some("step") => LITTLE,
        Some("millimetre") => 3.8,
        Some("centimetre") => 38.0,
        Some("inch") => 96.0,
        // Of the default board's width.
        Some("percent") => 10.0,
        Some("piece") => 70.71,
        None if number.abs() <= MOST_STEPS => LITTLE,
        _ => 1.0,
    };
    (number * unit).clamp(-ALL, ALL)
}

/// Whether the amount is a measure, which the piece is to keep to.
pub fn is_exact(amount: &Amount) -> bool {
    amount.number.is_some() && amount.unit.as_deref() != Some("time")
}

/// Steps of 45 degrees, under a full circle. There are none if the angle is no whole number of steps.
pub fn turns(amount: &Amount) -> Option<i32> {
    let steps = match (amount.number, amount.unit.as_deref()) {
        (None, _) if amount.size == Some(Size::Lot) => 2.0,
        (None, _) => 1.0,
        (Some(number), Some("circle")) => 8.0 * number,
        (Some(number), Some("time" | "step")) => number,
        (Some(number), None) if number.abs() <= MOST_STEPS => number,
        (Some(number), None | Some("degree")) => number / STEP_DEGREES,
        (Some(_), Some(_)) => return None,
    };
    (steps.fract() == 0.0).then_some((steps % 8.0) as i32)
}
