//! What the user asks of a look-up.

use super::{Error, Storage, Table, Target, Type};
use alloc::format;

/// What the search may do. The same table, options and version give the same bytes everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) max_loads: usize,
    pub(super) max_bytes: Option<usize>,
    pub(super) max_cycles: Option<usize>,
    pub(super) max_error: u64,
    pub(super) target: Target,
    pub(super) hot: Option<usize>,
    pub(super) storage: Option<Storage>,
    pub(super) is_thorough: bool,
    pub(super) index_type: Option<Type>,
    pub(super) result_type: Option<Type>,
    /// Whether the look-up tests its index. A look-up whose index is another one's result need not.
    pub(super) tests_the_index: bool,
}

impl Options {
    /// The default options: the smallest look-up for a PC within eight loads, by a quick search,
    /// with the narrowest types.
    pub const fn new() -> Self {
        Self {
            max_loads: 8,
            max_bytes: None,
            max_cycles: None,
            max_error: 0,
            target: Target::X86_64,
            hot: None,
            storage: None,
            is_thorough: false,
            index_type: None,
            result_type: None,
            tests_the_index: true,
        }
    }

    /// Sets the target that size and time are estimated for.
    pub const fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Asks for the quickest look-up within `max_bytes` bytes of code and data, and not for the
    /// smallest.
    pub const fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// Sets the most cycles that a look-up may take on average, without the call.
    pub const fn max_cycles(self, max_cycles: usize) -> Self {
        Self { max_cycles: Some(max_cycles), ..self }
    }

    /// Lets each result be off by up to `max_error`. Results still stay within the table's least
    /// and greatest values, and the first and the last entry stay as they are. If the table never
    /// falls, or never rises, nor do the results. If no value is negative, they are 0 just where
    /// the table is. This option is not for ranges, keys or `bool`.
    ///
    /// ```
    /// use gridlut::pack::{Options, Table};
    ///
    /// let curve = Table::new((0..4096).map(|n| (f64::from(n) / 500.0).exp().round() as u16))?;
    /// let near = curve.pack_with(Options::new().max_error(2))?;
    /// assert!(near.max_error() <= 2 && near.data_bytes() < curve.pack()?.data_bytes());
    /// # Ok::<(), gridlut::pack::Error>(())
    /// ```
    pub const fn max_error(self, max_error: u64) -> Self {
        Self { max_error, ..self }
    }

    /// Sets the most entries that one look-up may read.
    pub const fn max_loads(self, max_loads: usize) -> Self {
        Self { max_loads, ..self }
    }

    /// Says that most look-ups have an index below `len`. Those indices then take one load from a
    /// plain array. A limit on bytes counts that array, and a limit on cycles is for those indices.
    pub const fn hot(self, len: usize) -> Self {
        Self { hot: if len > 0 { Some(len) } else { None }, ..self }
    }

    /// Sets how C keeps and reads its arrays. By default they are in flash for an AVR, and
    /// otherwise plain.
    pub const fn storage(self, storage: Storage) -> Self {
        Self { storage: Some(storage), ..self }
    }

    /// Sets whether to search up to twenty times as long.
    pub const fn thorough(self, is_thorough: bool) -> Self {
        Self { is_thorough, ..self }
    }

    /// Sets the type that the look-up takes: an unsigned integer, `usize` or `char`. It must hold
    /// every index.
    pub const fn index_type(self, index_type: Type) -> Self {
        Self { index_type: Some(index_type), ..self }
    }

    /// Sets the type that the look-up returns: an integer of a fixed width, `bool` or `char`. It
    /// must hold every value, and the default.
    pub const fn result_type(self, result_type: Type) -> Self {
        Self { result_type: Some(result_type), ..self }
    }

    pub(super) fn storage_or_default(self) -> Storage {
        self.storage.unwrap_or(self.target.description().storage)
    }

    /// Fails if a limit makes no sense for the target, or the hot indices for the table.
    pub(super) fn validate(self, table: &Table) -> Result<(), Error> {
        let has_a_limit = self.max_bytes.is_some() || self.max_cycles.is_some();
        let refusal = if has_a_limit && !self.target.description().is_timed() {
            format!(
                "{} is measured in LUTs, so it takes no limit in bytes or cycles",
                self.target.name()
            )
        } else if self.hot.is_some() && table.columns.is_some() {
            "a table of rows and columns has no one index to be hot".into()
        } else if self
            .hot
            .is_some_and(|len| table.shape().len.min(len as i128) > Table::MAX_ENTRIES as i128)
        {
            format!("at most {} indices can be hot", Table::MAX_ENTRIES)
        } else {
            return Ok(());
        };
        Err(Error::of_an_option(refusal))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
