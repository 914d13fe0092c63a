//! The scanner for any processor: eight bytes at a time, in safe Rust.

use super::{Matcher, Scanner, Template, WINDOW, Window};
use std::array;

pub const SCANNER: Scanner = Scanner {
    name: "words",
    scan: |templates, input, indices| super::scan(Words, templates, input, indices),
};

#[derive(Clone, Copy)]
struct Words;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
/// A multiplier that collects the low bit of each byte in the top byte.
const COLLECT: u64 = 0x0102_0408_1020_4080;

impl Matcher for Words {
    #[inline(always)]
    fn one(self, template: &Template, window: &Window) -> Option<u16> {
        let (mut stray, mut marks) = (0, 0);
        for at in (0..WINDOW).step_by(8) {
            let word = |bytes: &Window| u64::from_le_bytes(array::from_fn(|n| bytes[at + n]));
            let changed = (word(window) ^ word(&template.plain)) & !word(&template.beyond);
            // One bit of each byte tells whether it claims to be a marked cell. Exactly those bytes
            // must then differ from the plain record.
            let claims = (changed >> template.difference.trailing_zeros()) & LOW_BITS;
            stray |= changed ^ ((claims * 0xFF) & (word(&template.plain) ^ word(&template.marked)));
            marks |= (claims.wrapping_mul(COLLECT) >> 56) << at;
        }
        let row = |row: usize| ((marks >> template.rows[row]) as u16 & 0xF) << (4 * row);
        (stray == 0).then_some(row(0) | row(1) | row(2) | row(3) | template.missing)
    }
}
