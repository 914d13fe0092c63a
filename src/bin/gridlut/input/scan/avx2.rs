//! The scanner for x86-64 with AVX2: a record is one vector.
//!
//! Cells are put in order by a shuffle, not by `pext`, which is slow on AMD before Zen 3.

use super::{BLOCK, Matcher, Scanned, Scanner, Template, Templates, WINDOW, Window};
use std::arch::x86_64::*;

/// The scanner, if this processor can run it.
pub fn detect() -> Option<Scanner> {
    let scan = |templates: &Templates, input: &[u8], indices: &mut [u16]| {
        // SAFETY: this closure is handed out only if the processor has both features.
        unsafe { scan(templates, input, indices) }
    };
    let is_able = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
    is_able.then_some(Scanner { name: "avx2", scan })
}

/// # Safety
///
/// The processor must have AVX2 and BMI2.
#[target_feature(enable = "avx2,bmi2")]
unsafe fn scan(templates: &Templates, input: &[u8], indices: &mut [u16]) -> Scanned {
    super::scan(Avx2, templates, input, indices)
}

/// Proof that the processor has AVX2, since only [`scan`] makes a value of this type.
#[derive(Clone, Copy)]
struct Avx2;

impl Avx2 {
    #[inline(always)]
    fn load(self, window: &Window) -> __m256i {
        // SAFETY: `self` proves AVX2, and a window is the 32 bytes that are read.
        unsafe { _mm256_loadu_si256(window.as_ptr().cast()) }
    }

    /// Which bytes match the template, and which cells are marked in each half of the record.
    #[inline(always)]
    fn compare(self, template: &Template, record: __m256i) -> (__m256i, __m256i) {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let plain = _mm256_cmpeq_epi8(record, self.load(&template.plain));
            let marked = _mm256_cmpeq_epi8(record, self.load(&template.marked));
            (
                _mm256_or_si256(plain, marked),
                _mm256_shuffle_epi8(marked, self.load(&template.gather)),
            )
        }
    }

    #[inline(always)]
    fn is_whole(self, template: &Template, matching: __m256i) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_movemask_epi8(_mm256_or_si256(matching, self.load(&template.beyond))) == -1
        }
    }
}

impl Matcher for Avx2 {
    #[inline(always)]
    fn one(self, template: &Template, window: &Window) -> Option<u16> {
        let (matching, cells) = self.compare(template, self.load(window));
        // SAFETY: `self` proves AVX2.
        let halves = unsafe { _mm256_movemask_epi8(cells) };
        self.is_whole(template, matching).then_some((halves | (halves >> 16)) as u16)
    }

    #[inline(always)]
    fn block(self, template: &Template, bytes: &[u8], indices: &mut [u16; BLOCK]) -> bool {
        assert!(template.len <= WINDOW && bytes.len() >= BLOCK * template.len + WINDOW);
        // SAFETY: `self` proves AVX2. Each load is of a window that starts less than
        // `BLOCK * template.len` bytes into `bytes`, which the assertion keeps in bounds.
        unsafe {
            let mut matching = _mm256_set1_epi8(-1);
            for (n, pair) in indices.chunks_exact_mut(2).enumerate() {
                let at = bytes.as_ptr().add(2 * n * template.len);
                let (a_matching, a) = self.compare(template, _mm256_loadu_si256(at.cast()));
                let at = at.add(template.len);
                let (b_matching, b) = self.compare(template, _mm256_loadu_si256(at.cast()));
                matching = _mm256_and_si256(matching, _mm256_and_si256(a_matching, b_matching));
                // Both halves of `a` meet in the low lane, and both of `b` in the high one.
                let straight = _mm256_blend_epi32::<0xF0>(a, b);
                let crossed = _mm256_permute2x128_si256::<0x21>(a, b);
                let both = _mm256_movemask_epi8(_mm256_or_si256(straight, crossed));
                pair.copy_from_slice(&[both as u16, (both >> 16) as u16]);
            }
            self.is_whole(template, matching)
        }
    }
}
