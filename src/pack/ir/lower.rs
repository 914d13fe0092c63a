//! Turns what a layout asks for into what a processor does well.

use super::array::Array;
use super::expr::{Expr, Kind};
use super::range::Range;
use alloc::sync::Arc;

/// How a target shifts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shifter {
    /// The target shifts by any count at once.
    Barrel,
    /// The target shifts one byte by one bit at a time. To move whole bytes is nearly free.
    Bytewise,
}

/// The expression that puts an array's entry together from its elements.
pub fn unpacked(array: &Arc<Array>, index: &Expr, shifter: Shifter) -> Expr {
    let bits = array.bits;
    if !array.is_raw {
        return read(array, index.clone());
    } else if bits % 8 == 0 {
        return joined(array, &(index * (bits / 8)));
    } else if bits == 4 && shifter == Shifter::Bytewise {
        let pair = read(array, index >> 1).named("pair");
        return index.low(1).if_less(1, &pair, &pair >> 4).low(4);
    }
    // An entry starts at a whole number of these units: single bits, pairs or nibbles.
    let unit = 1 << bits.trailing_zeros();
    let position = match bits / unit {
        1 => index.clone(),
        units => (index * units).named("position"),
    };
    let within_a_byte = (8 / unit).ilog2();
    let shift = position.low(within_a_byte) * unit;
    let window = joined(array, &(position >> within_a_byte));
    let window = if array.span() > 1 { window.named("window") } else { window };
    (window >> shift).low(bits)
}

fn read(array: &Arc<Array>, at: Expr) -> Expr {
    Expr::new(Kind::Read(array.clone(), at))
}

/// The bytes that span an entry, from `at` on, lowest first.
fn joined(array: &Arc<Array>, at: &Expr) -> Expr {
    let with = |low: Expr, n: u32| low | (read(array, at + n) << (8 * n));
    let top = array.span() - 1;
    if !array.range.is_signed() {
        return (0..=top).fold(Expr::from(0), with);
    }
    let signed_top = (read(array, at + top) ^ 0x80) - 0x80;
    (0..top).fold(Expr::from(0), with) + signed_top * (1_i64 << (8 * top))
}

/// `value >> count` for a bytewise shifter, where there is a quicker way than a loop over all of
/// its bytes. Each name makes a variable of a narrower type, which stops a compiler from undoing it.
pub fn right_shift(value: &Expr, range: Range, count: u32) -> Option<Expr> {
    let (width, whole_bytes) = (range.int().bits, count / 8 * 8);
    let width_after =
        |count: u32| Range { min: range.min >> count, max: range.max >> count }.int().bits;
    let is_a_word_to_a_byte = width == 16 && width_after(count) == 8 && !range.is_signed();
    match count {
        9.. if width > 16 && count > whole_bytes && width_after(whole_bytes) < width => {
            Some((value >> whole_bytes).named("upper_bytes") >> (count - whole_bytes))
        }
        6 if is_a_word_to_a_byte => Some((value << 2).named("lifted") >> 8),
        3..=5 if is_a_word_to_a_byte => {
            let (high, low) = ((value >> 8).named("high_byte"), value.low(8).named("low_byte"));
            Some((high << (8 - count)).named("high_bits") | (low >> count))
        }
        _ => None,
    }
}
