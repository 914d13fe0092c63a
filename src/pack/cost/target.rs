//! The chips that code is priced for.

use super::prices::{self, Price};
use crate::pack::ir::Shifter;

/// What a look-up's size and time are priced for. Its code is right on any other chip too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A PC, or any other 64-bit processor.
    X86_64,
    /// The smallest Arm core, or any other 32-bit processor.
    CortexM0,
    /// An ATmega, or any other 8-bit or 16-bit processor.
    Avr,
    /// An FPGA with 4-input LUTs, for Verilog. Its size is LUTs, with no block RAM.
    Ice40,
}

impl Target {
    pub(crate) const ALL: [Self; 4] = [Self::X86_64, Self::CortexM0, Self::Avr, Self::Ice40];

    /// The nearest to one of Rust's targets, as Cargo gives it to a build script in `TARGET`.
    ///
    /// ```
    /// use gridlut::pack::Target;
    ///
    /// assert_eq!(Target::for_triple("thumbv7em-none-eabihf"), Target::CortexM0);
    /// assert_eq!(Target::for_triple("aarch64-apple-darwin"), Target::X86_64);
    /// assert_eq!(Target::for_triple("avr-none"), Target::Avr);
    /// ```
    #[must_use]
    pub fn for_triple(triple: &str) -> Self {
        match triple.split('-').next().unwrap_or(triple) {
            "avr" | "msp430" => Self::Avr,
            "i586" | "i686" | "s390x" | "sparcv9" | "wasm32" => Self::X86_64,
            processor if processor.contains("64") => Self::X86_64,
            _ => Self::CortexM0,
        }
    }

    pub(crate) fn for_word_bits(bits: u32) -> Option<Self> {
        match bits {
            64 => Some(Self::X86_64),
            32 => Some(Self::CortexM0),
            8 => Some(Self::Avr),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::X86_64 => "x86-64",
            Self::CortexM0 => "cortex-m0",
            Self::Avr => "avr",
            Self::Ice40 => "ice40",
        }
    }

    pub(super) fn prices(self) -> &'static [Price] {
        match self {
            Self::X86_64 => prices::X86_64,
            Self::CortexM0 => prices::CORTEX_M0,
            Self::Avr => prices::AVR,
            Self::Ice40 => prices::ICE40,
        }
    }

    pub(crate) fn is_logic(self) -> bool {
        self == Self::Ice40
    }

    pub(crate) fn shifter(self) -> Shifter {
        if self == Self::Avr { Shifter::Bytewise } else { Shifter::Barrel }
    }
}
