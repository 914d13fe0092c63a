//! Shrinks any table of integers to a look-up of a few loads and no loop, by search.
//!
//! This is for a build script. The code that it writes needs nothing of gridlut.
//!
//! ```
//! let packed = gridlut::pack::Table::new((0..4096_u32).map(u32::isqrt))?.pack()?;
//! assert!(packed.data_bytes() < 400);
//! assert!(packed.rust("root")?.contains("pub const fn root(index: u16) -> u8"));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

pub(crate) mod emit;
pub(crate) mod expr;
pub(crate) mod flat;
mod front;
mod intern;
mod look_up;
pub(crate) mod machine;
mod packed;
mod plan;
mod range;
mod search;
pub(crate) mod steps;
mod storage;
mod trie;

pub use packed::Packed;
#[allow(unused_imports)] // some are for the command alone
pub(crate) use {expr::Expr, look_up::LookUp, look_up::Rounds, plan::Plan, storage::Array};

use alloc::{format, string::String, vec::Vec};
use core::fmt;
use machine::Machine;
use search::Search;

/// A table of integers, indexed from 0.
#[derive(Clone)]
pub struct Table {
    values: Vec<i64>,
}

impl Table {
    /// The most entries that a table may have.
    pub const MAX_ENTRIES: usize = 1 << 21;

    /// Takes integers of any type.
    ///
    /// # Errors
    ///
    /// If there are none or more than [`Table::MAX_ENTRIES`], or if one does not fit an `i64`.
    pub fn new(values: impl IntoIterator<Item: TryInto<i64>>) -> Result<Self, Error> {
        let convert = |(index, value): (usize, _)| match TryInto::try_into(value) {
            _ if index == Self::MAX_ENTRIES => Err(Error::too_many()),
            Ok(value) => Ok(value),
            Err(_) => Err(Error(format!("the value at index {index} does not fit an i64"))),
        };
        let values: Vec<i64> =
            values.into_iter().enumerate().map(convert).collect::<Result<_, _>>()?;
        if values.is_empty() {
            Err(Error("the table is empty".into()))
        } else {
            Ok(Self { values })
        }
    }

    /// Packs with the default [`Options`].
    ///
    /// # Errors
    ///
    /// None are expected: one means that the layout failed its check at some index.
    pub fn pack(&self) -> Result<Packed, Error> {
        self.pack_with(Options::new())
    }

    /// Searches for the smallest look-up that `options` allow.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or if no layout needs as few loads as are allowed.
    pub fn pack_with(&self, options: Options) -> Result<Packed, Error> {
        self.choose(self.plans(options, &mut |_, _| {})?, options)
    }

    /// The smallest plan for each number of loads, where that is smaller than with fewer.
    ///
    /// `progress` hears how much work is done, and how much there is.
    pub(crate) fn plans(
        &self,
        options: Options,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Vec<Plan>, Error> {
        let machine = Machine::new(options.word_bits);
        let machine = machine.ok_or_else(|| Error("a word has 8, 32 or 64 bits".into()))?;
        let mut search = Search::new(machine, &self.values, options.is_thorough);
        search.run(progress);
        let mut plans = search.plans();
        plans.retain(|plan| plan.loads <= options.max_loads);
        match plans.is_empty() {
            true => Err(Error("this table needs one load at least".into())),
            false => Ok(plans),
        }
    }

    pub(crate) fn choose(&self, mut plans: Vec<Plan>, options: Options) -> Result<Packed, Error> {
        let smallest = plans.pop().ok_or_else(|| Error("there is no layout".into()))?;
        self.check(smallest, options)
    }

    pub(crate) fn check(&self, plan: Plan, options: Options) -> Result<Packed, Error> {
        Packed::new(plan, &self.values, options)
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    /// The size of an array of the narrowest integer type.
    pub(crate) fn plain_bytes(&self) -> usize {
        self.len() * flat::Extent::of(&self.values).range().int().bits as usize / 8
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("entries", &self.values.len()).finish_non_exhaustive()
    }
}

/// What the search may do. The same table, options and version give the same bytes everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    max_loads: usize,
    word_bits: u32,
    is_thorough: bool,
}

impl Options {
    /// Eight loads, 64-bit words and a quick search.
    pub const fn new() -> Self {
        Self { max_loads: 8, word_bits: 64, is_thorough: false }
    }

    /// The most reads from the table in one look-up. More never give a larger result.
    pub const fn max_loads(self, max_loads: usize) -> Self {
        Self { max_loads, ..self }
    }

    /// The width of the target's registers, by which code is priced: 8, 32 or 64.
    pub const fn word_bits(self, word_bits: u32) -> Self {
        Self { word_bits, ..self }
    }

    /// Whether to search up to twenty times as long.
    pub const fn thorough(self, is_thorough: bool) -> Self {
        Self { is_thorough, ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// Why a table cannot be packed or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn too_many() -> Self {
        Self(format!("the table has more than {} entries, which is the limit", Table::MAX_ENTRIES))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl core::error::Error for Error {}
