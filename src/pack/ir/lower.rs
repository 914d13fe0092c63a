//! Turns what a layout asks for into what a processor does well.

use super::array::{Array, span};
use super::expr::{Expr, Kind, Read};
use super::range::Range;

/// How a target shifts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shifter {
    /// By any count at once.
    Barrel,
    /// One bit of one byte at a time. To move whole bytes is nearly free.
    Bytewise,
}

/// An array's entry, for a language that can read only whole bytes.
pub fn unpacked(array: &Array, index: &Expr, shifter: Shifter) -> Expr {
    let (bits, bytes) = (array.bits, span(array.bits));
    let kind = Read { bytes, is_signed: array.range.is_signed(), is_aligned: array.is_aligned() };
    let read = |at: Expr| Expr::new(Kind::Read(kind, at + array.offset));
    if bits == 8 * bytes {
        return read(index * bytes);
    } else if bits % 8 == 0 {
        return read(index * (bits / 8)).low(bits);
    } else if bits == 4 && shifter == Shifter::Bytewise {
        let pair = read(index >> 1).named("pair");
        return index.low(1).if_less(1, &pair, &pair >> 4).low(4);
    }
    // An entry starts at a whole number of these units: single bits, pairs or nibbles.
    let unit = 1 << bits.trailing_zeros();
    let position = index * (bits / unit);
    let within_a_byte = (8 / unit).ilog2();
    let shift = position.low(within_a_byte) * unit;
    (read(position >> within_a_byte) >> shift).low(bits)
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
            Some((value >> whole_bytes).named("bytes") >> (count - whole_bytes))
        }
        6 if is_a_word_to_a_byte => Some((value << 2).named("lifted") >> 8),
        3..=5 if is_a_word_to_a_byte => {
            let (high, low) = ((value >> 8).named("high"), value.low(8).named("low"));
            Some((high << (8 - count)).named("high") | (low >> count))
        }
        _ => None,
    }
}
