//! `--scale`, which turns fractions into fixed point.

use super::number::{Number, Radix};
use crate::{diagnostic::Diagnostic, text};

/// A factor above 0, such as 32768 or 0.25.
#[derive(Clone, Copy)]
pub struct Scale {
    digits: u64,
    places: u16,
}

pub struct Rounded {
    pub value: i128,
    /// How far the integer is from the exact product, from 0 to a half.
    pub error: f64,
}

impl Scale {
    pub fn parse(text: &str) -> Option<Self> {
        let number = Number::parse(text, Radix::Given(10)).ok()?;
        let digits = number.value.try_into().ok().filter(|&digits| digits > 0)?;
        Some(Self { digits, places: number.places() })
    }

    /// The integer nearest to the product. A half rounds away from 0, as with C's `round`.
    pub fn apply<'a>(self, number: &Number<'a>) -> Result<Rounded, Diagnostic<'a>> {
        // Each factor has at most 64 bits.
        let product = number.value.unsigned_abs() * u128::from(self.digits);
        let places = u32::from(number.places()) + u32::from(self.places);
        let Some(divisor) = 10_u128.checked_pow(places) else {
            return Ok(Rounded { value: 0, error: product as f64 / 10_f64.powf(places.into()) });
        };
        let (down, up) = (product % divisor, divisor - product % divisor);
        let nearest = product / divisor + u128::from(up <= down);
        // A fraction is known no better than a `double` holds it.
        let bits = if number.places() > 0 { 53 } else { 64 };
        if nearest >> bits > 0 {
            let number_text = text::quote(number.at);
            let cause = format!("{number_text} has more than {bits} bits once it is scaled");
            return Err(Diagnostic::new(number.at, cause).remedy("give a smaller --scale"));
        }
        let error = down.min(up) as f64 / divisor as f64;
        Ok(Rounded { value: number.value.signum() * nearest as i128, error })
    }
}
