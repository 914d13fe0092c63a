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
pub(crate) mod menu;
mod options;
mod packed;
mod search;
pub(crate) mod slack;
pub(crate) mod table;
mod tuning;

pub use {cost::Target, ir::Type, options::Options, packed::Packed, table::Table};

use alloc::string::String;
use core::fmt;
use menu::Menu;

impl Table {
    /// Packs with the default [`Options`].
    ///
    /// # Errors
    ///
    /// None are expected: one means that the layout failed its check at some index.
    pub fn pack(&self) -> Result<Packed, Error> {
        self.pack_with(Options::new())
    }

    /// Searches for the smallest look-up that `options` allow, or with a limit on bytes the quickest.
    ///
    /// # Errors
    ///
    /// If an option is out of range or does not suit the table, or if a limit cannot be met. The
    /// message then gives the nearest that can.
    pub fn pack_with(&self, options: Options) -> Result<Packed, Error> {
        Packed::new(Menu::new(self, options, &mut |_, _| {})?.choose()?, self, options)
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
