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

pub(crate) mod cost;
pub(crate) mod emit;
mod intern;
pub(crate) mod ir;
pub(crate) mod layout;
mod options;
mod packed;
mod search;
pub(crate) mod table;

pub use {ir::Type, options::Options, packed::Packed, table::Table};

use alloc::{string::String, vec::Vec};
use core::fmt;
use cost::Machine;
use layout::Candidate;
use search::Descent;

impl Table {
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
    /// If an option is out of range, if a type does not suit the table, or if no layout needs as
    /// few loads as are allowed.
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
    ) -> Result<Vec<Candidate>, Error> {
        let machine = Machine::new(options.word_bits);
        let machine = machine.ok_or_else(|| Error("a word has 8, 32 or 64 bits".into()))?;
        options.vet(self)?;
        let mut search = Descent::new(machine, self, options.is_thorough);
        search.run(progress);
        let mut plans = search.plans();
        plans.retain(|plan| plan.loads <= options.max_loads);
        match plans.is_empty() {
            true => Err(Error("this table needs one load at least".into())),
            false => Ok(plans),
        }
    }

    pub(crate) fn choose(
        &self,
        mut plans: Vec<Candidate>,
        options: Options,
    ) -> Result<Packed, Error> {
        let smallest = plans.pop().ok_or_else(|| Error("there is no layout".into()))?;
        self.check(smallest, options)
    }

    pub(crate) fn check(&self, plan: Candidate, options: Options) -> Result<Packed, Error> {
        Packed::new(plan, self, options)
    }
}

/// Why a table cannot be packed or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl core::error::Error for Error {}
