//! The least cost in bytes for each number of loads.

use core::array;

/// The most loads that the search looks at, whatever it is allowed.
pub const MOST_LOADS: usize = 12;
/// The cost of what cannot be done. Several of these can be added.
pub const NEVER: u32 = 1 << 28;

/// Each cost is for so many loads or fewer, so they never rise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Front(pub [u32; MOST_LOADS + 1]);

impl Front {
    pub fn constant(cost: u32) -> Self {
        Self([cost; MOST_LOADS + 1])
    }

    pub fn min(self, other: Self) -> Self {
        Self(array::from_fn(|loads| self.0[loads].min(other.0[loads])))
    }

    /// The cost of both, which share the loads as suits them best.
    pub fn and(self, other: Self) -> Self {
        Self(array::from_fn(|loads| {
            let own = self.share(&other, loads);
            (self.0[own] + other.0[loads - own]).min(NEVER)
        }))
    }

    /// How many of `loads` this should take, if `other` gets the rest.
    pub fn share(&self, other: &Self, loads: usize) -> usize {
        let mut best = 0;
        for own in 1..=loads {
            if self.0[own] + other.0[loads - own] < self.0[best] + other.0[loads - best] {
                best = own;
            }
        }
        best
    }
}
