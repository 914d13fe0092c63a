//! The scanner for little-endian aarch64: a record is a pair of vectors.

use super::{Matcher, Scanner, Template, Window};
use std::arch::aarch64::*;

pub const SCANNER: Scanner = Scanner {
    name: "neon",
    scan: |templates, input, indices| super::scan(Neon, templates, input, indices),
};

#[derive(Clone, Copy)]
struct Neon;

/// What each cell is worth within its byte of the index.
const WEIGHTS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

impl Matcher for Neon {
    #[inline(always)]
    fn one(self, template: &Template, window: &Window) -> Option<u16> {
        // SAFETY: this module is compiled only for targets with NEON. Each load reads the 16
        // bytes of `WEIGHTS`, or 16 bytes from offset 0 or 16 of a 32-byte window.
        unsafe {
            let (mut matching, mut cells) = (vdupq_n_u8(0xFF), vdupq_n_u8(0));
            for at in [0, 16] {
                let half = |bytes: &Window| vld1q_u8(bytes.as_ptr().add(at));
                let plain = vceqq_u8(half(window), half(&template.plain));
                let marked = vceqq_u8(half(window), half(&template.marked));
                let allowed = vorrq_u8(vorrq_u8(plain, marked), half(&template.beyond));
                matching = vandq_u8(matching, allowed);
                cells = vorrq_u8(cells, vqtbl1q_u8(marked, half(&template.gather)));
            }
            let bits = vandq_u8(cells, vld1q_u8(WEIGHTS.as_ptr()));
            let index =
                u16::from_le_bytes([vaddv_u8(vget_low_u8(bits)), vaddv_u8(vget_high_u8(bits))]);
            (vminvq_u8(matching) == 0xFF).then_some(index)
        }
    }
}
