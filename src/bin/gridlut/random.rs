//! Seeded random numbers that are the same on every machine and in every release.

/// The SplitMix64 generator.
pub struct Random(pub u64);

impl Random {
    /// A number from 0 up to, and not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mix = |x: u64, shift: u32, factor: u64| (x ^ (x >> shift)).wrapping_mul(factor);
        let bits =
            mix(mix(mix(self.0, 30, 0xBF58_476D_1CE4_E5B9), 27, 0x94D0_49BB_1331_11EB), 31, 1);
        ((u128::from(bits) * bound as u128) >> 64) as usize
    }
}
