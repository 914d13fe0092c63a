//! The chips that costs are estimated for, each with one description.

use super::cost::{Gate, Operation, UnitCost, fitted};
use super::ir::Shifter;
use super::{Error, Storage};
use alloc::format;
use core::str::FromStr;

/// The kind of chip that a look-up's size and time are estimated for. Its code is right on any
/// other chip too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// All that the packer knows of a target.
pub struct Description {
    name: &'static str,
    pub fabric: Fabric,
    pub shifter: Shifter,
    /// The width in bits of a pointer and of `usize`. In logic, it is the width of a port that is
    /// asked for as `usize`.
    pub pointer_bits: u32,
    pub c_widths: CWidths,
    /// The most bytes in a look-up's arrays.
    pub most_data: usize,
    /// How C keeps the arrays, unless the options say.
    pub storage: Storage,
    /// Whether C's locals should be `unsigned` in place of types of 8 or 16 bits, which cost this
    /// target an instruction each.
    pub prefers_unsigned: bool,
    /// The largest alignment that the compiler gives an array for its size alone.
    pub array_alignment: usize,
}

/// The bits of those types of C whose width the compiler chooses. A width is `None` where the target's
/// compilers disagree on it. It is then taken to be a pointer's, for estimates only.
#[derive(Clone, Copy, Default)]
pub struct CWidths {
    pub int: Option<u32>,
    pub long: Option<u32>,
    pub size_t: Option<u32>,
}

/// What runs the look-up, with the fitted cost of each class of operation.
#[derive(Clone, Copy)]
pub enum Fabric {
    /// A processor, whose costs are for 8, 16, 32 and 64 bits.
    Processor(fn(Operation) -> [UnitCost; 4]),
    /// Logic, whose costs are for one bit.
    Logic(fn(Gate) -> [UnitCost; 1]),
}

const X86_64: Description = Description {
    name: "x86-64",
    fabric: Fabric::Processor(fitted::x86_64::costs),
    shifter: Shifter::Barrel,
    pointer_bits: 64,
    // Windows has a shorter `long`, and this target stands for 32-bit PCs too.
    c_widths: CWidths { int: Some(32), long: None, size_t: None },
    most_data: usize::MAX,
    storage: Storage::Plain,
    prefers_unsigned: true,
    array_alignment: 32,
};
const CORTEX_M0: Description = Description {
    name: "cortex-m0",
    fabric: Fabric::Processor(fitted::cortex_m0::costs),
    pointer_bits: 32,
    c_widths: CWidths { int: Some(32), long: Some(32), size_t: Some(32) },
    prefers_unsigned: false,
    array_alignment: 1,
    ..X86_64
};
const AVR: Description = Description {
    name: "avr",
    fabric: Fabric::Processor(fitted::avr::costs),
    shifter: Shifter::Bytewise,
    pointer_bits: 16,
    c_widths: CWidths { int: Some(16), long: Some(32), size_t: Some(16) },
    // This is the size of the largest object where a pointer has 16 bits.
    most_data: 32_767,
    storage: Storage::Progmem,
    prefers_unsigned: false,
    array_alignment: 1,
};
const ICE40: Description = Description {
    name: "ice40",
    fabric: Fabric::Logic(fitted::ice40::costs),
    c_widths: CWidths { int: None, long: None, size_t: None },
    ..CORTEX_M0
};

impl Description {
    /// Whether look-ups differ in time. Logic answers in one clock, whatever it does.
    pub fn is_timed(&self) -> bool {
        matches!(self.fabric, Fabric::Processor(_))
    }
}

impl Target {
    /// Every target.
    pub const ALL: &[Self] = &[Self::X86_64, Self::CortexM0, Self::Avr, Self::Ice40];

    /// The target that is nearest to one of Rust's, as Cargo gives it to a build script in
    /// `TARGET`.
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

    /// The target's name, such as `cortex-m0`, which [`str::parse`] takes back.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub(super) fn description(self) -> &'static Description {
        match self {
            Self::X86_64 => &X86_64,
            Self::CortexM0 => &CORTEX_M0,
            Self::Avr => &AVR,
            Self::Ice40 => &ICE40,
        }
    }
}

/// The widths that `target` settles for C's types. With no target, none is settled.
pub fn c_widths(target: Option<Target>) -> CWidths {
    target.map_or(CWidths::default(), |target| target.description().c_widths)
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|it| it.name() == name);
        found.ok_or_else(|| Error::of_an_option(format!("no target is named {name:?}")))
    }
}
