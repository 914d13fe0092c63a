//! Shrinks any table of integers to a look-up of a few loads and no loop, by search.
//!
//! This is for a build script. The code that it writes needs nothing of gridlut.
//!
//! ```
//! let packed = gridlut::pack::Table::new((0..4096_u32).map(u32::isqrt))?.pack()?;
//! assert!(packed.data_bytes() < 400);
//! assert_eq!(packed.get(1000), 31);
//! assert!(packed.rust("root")?.contains("pub const fn root(index: u16) -> u8"));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod approximate;
mod candidates;
mod error;
mod finder;
mod intern;
mod keyed;
mod namespace;
mod options;
mod output;
mod packed;
mod records;
mod result_type;
mod search;
mod table;
mod tuning;

// `internals` makes more of these modules reachable than is meant for users.
#[allow(missing_docs, missing_debug_implementations)]
mod cost;
#[allow(missing_docs, missing_debug_implementations)]
mod cost_model;
#[allow(missing_docs, missing_debug_implementations)]
mod declared;
#[allow(missing_docs, missing_debug_implementations)]
mod emit;
#[allow(missing_docs, missing_debug_implementations)]
mod ir;
#[allow(missing_docs, missing_debug_implementations)]
mod layout;
#[allow(missing_docs, missing_debug_implementations)]
mod names;
#[allow(missing_docs, missing_debug_implementations)]
mod specification;
#[allow(missing_docs, missing_debug_implementations)]
mod target;

pub use candidates::Candidates;
pub use emit::{Element, Fields, Format, Storage};
pub use error::{Error, ErrorKind};
pub use ir::Type;
pub use packed::{Estimate, Packed};
pub use records::{Column, Job, PackedRecords, Records};
pub use table::{Absent, Table};
pub use {options::Options, output::Output, target::Target};

/// What the command, the tests and the fitting of costs need beyond the public interface. Any release may change it.
#[doc(hidden)]
pub mod internals {
    pub use super::candidates::{all_candidates, mismatched};
    pub use super::cost::{Class, Count, Gate, Operation, count_gates, count_operations, fitted};
    pub use super::emit::{File, Function, Heading, Signature, c::Style};
    pub use super::ir::{Array, Expr, LookUp, Op, Otherwise, Range, Rounds, Shape};
    pub use super::layout::{Input, Parts, Split, steps::KINDS};
    pub use super::packed::look_up_of;
    pub use super::specification::Specification;
    pub use super::target::{CWidths, c_widths};
}

use alloc::vec::Vec;

impl Table {
    /// Packs with the default [`Options`].
    ///
    /// # Errors
    ///
    /// None are expected: one means that the layout failed its check at some index.
    pub fn pack(&self) -> Result<Packed, Error> {
        self.pack_with(Options::new())
    }

    /// Searches, and takes the look-up that [`Candidates::best`] describes.
    ///
    /// # Errors
    ///
    /// If an option does not suit the table, or if a limit cannot be met. [`Error::kind`] then gives
    /// the nearest that can.
    pub fn pack_with(&self, options: Options) -> Result<Packed, Error> {
        self.search(options, &mut |_| {})?.best()
    }

    /// The look-ups that trade size against time, from the plain array to the smallest.
    ///
    /// ```
    /// use gridlut::pack::{Options, Table, Target};
    ///
    /// let table = Table::new((0..1024_u32).map(|n| (n << 6).isqrt()))?;
    /// let layouts = table.layouts(Options::new().target(Target::Avr))?;
    /// assert!(layouts[0].is_plain() && layouts.is_sorted_by_key(|it| it.cycles()));
    /// # Ok::<(), gridlut::pack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Table::pack_with`].
    pub fn layouts(&self, options: Options) -> Result<Vec<Packed>, Error> {
        self.search(options, &mut |_| {})?.layouts()
    }

    /// The search that the other methods start with. `progress` is told how much is done, from 0 to
    /// 1.
    ///
    /// # Errors
    ///
    /// If an option does not suit the table.
    pub fn search(
        &self,
        options: Options,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Candidates<'_>, Error> {
        Candidates::new(self, options, progress)
    }
}
