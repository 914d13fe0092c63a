//! What each operation costs, in size and in time.
//!
//! A graph is first counted, as a number of operations of each [`Class`]: by [`processor`], or by [`logic`]
//! for an FPGA. Each class has a [`fitted`] cost on each target. No layout knows any.

pub mod fitted;
pub mod logic;
pub mod processor;

pub use logic::{Gate, count_whole as count_gates};
pub use processor::{Operation, count_whole as count_operations};

use core::{fmt::Debug, ops::Add};

/// One whole unit of size or time, since costs are kept in hundredths.
pub const ONE: u64 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    /// The size, in hundredths of a byte, or in logic of a LUT.
    pub size: u64,
    /// The time, in hundredths of a cycle.
    pub time: u64,
    pub loads: usize,
}

/// The size and the time of one operation.
pub type UnitCost = (u64, u64);

/// The kinds of operation that a cost model tells apart.
pub trait Class: Copy + Ord + Debug + 'static {
    const ALL: &[Self];
}

#[derive(Clone, Copy)]
pub struct Count<C> {
    pub class: C,
    /// The position of the operation's width among the widths that have costs.
    pub width: usize,
    pub times: u32,
}

/// Declares an enum of classes, together with a list of all its variants.
macro_rules! classes {
    ($(#[$doc:meta])* $name:ident { $($(#[$class_doc:meta])* $class:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($(#[$class_doc])* $class,)* }

        impl super::Class for $name {
            const ALL: &[Self] = &[$(Self::$class,)*];
        }
    };
}
use classes;

impl Cost {
    pub fn of_data(bytes: usize) -> Self {
        Self { size: bytes as u64 * ONE, time: 0, loads: 0 }
    }

    /// This cost with its size rounded up to a whole byte or LUT.
    pub fn rounded_up(self) -> Self {
        Self { size: self.size.next_multiple_of(ONE), ..self }
    }

    /// The size in whole bytes, or in logic in whole LUTs.
    pub fn whole_size(self) -> usize {
        self.size.div_ceil(ONE) as usize
    }

    /// The time in whole cycles, which is at least one.
    pub fn cycles(self) -> usize {
        ((self.time + ONE / 2) / ONE).max(1) as usize
    }

    /// This cost less `part`, but not below zero.
    pub fn without(self, part: Self) -> Self {
        Self {
            size: self.size.saturating_sub(part.size),
            time: self.time.saturating_sub(part.time),
            loads: self.loads.saturating_sub(part.loads),
        }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            size: self.size + other.size,
            time: self.time + other.time,
            loads: self.loads + other.loads,
        }
    }
}
