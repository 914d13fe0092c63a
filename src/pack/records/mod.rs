//! Several columns of one table, packed into one file.
//!
//! Each column is searched as a [`Table`] of its own. Some [`rows`] are searched too: a first stage that
//! turns the index into the number of a row, and for each column a second stage by that number. A
//! [`plan`] then takes whichever is best, so neither the search nor the check knows of records.

mod job;
mod packed;
mod plan;
mod rows;
mod stages;

pub use {job::Job, packed::PackedRecords};

use super::specification::Specification;
use super::tuning::PROMISING_PERCENT;
use super::{Element, Error, Options, Table, Type};
use alloc::{string::String, vec, vec::Vec};
use plan::Planner;
use rows::Rows;
use stages::Stages;

/// Several columns with the same index, such as the fields of an array of structs.
///
/// ```
/// use gridlut::pack::{Column, Format, Output, Records, Table};
///
/// let widths = Column::new("width", Table::new((0..500).map(|n| 3 + n % 4))?);
/// let heights = Column::new("height", Table::new((0..500).map(|n| 8 + n / 100))?);
/// let packed = Records::new([widths, heights])?.pack()?;
/// assert_eq!(packed.columns()[1].get(250), 10);
/// let code = packed.write(Output::new(Format::Rust, "glyph"))?;
/// assert!(code.contains("pub const fn glyph_height(index: u16) -> u8"));
/// # Ok::<(), gridlut::pack::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Records {
    columns: Vec<Column>,
    element: Option<Element>,
}

/// One column of some [`Records`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Column {
    name: String,
    table: Table,
    result_type: Option<Type>,
    bit_field: Option<u32>,
}

impl Column {
    /// A column whose function is named after `name`, which may be any text.
    pub fn new(name: impl Into<String>, table: Table) -> Self {
        Self { name: name.into(), table, result_type: None, bit_field: None }
    }

    /// Sets the type that this column's function returns, in place of [`Options::result_type`]. In a
    /// whole element, it is taken for the field's own type.
    pub fn result_type(self, result_type: Type) -> Self {
        Self { result_type: Some(result_type), ..self }
    }

    /// Says that the field is an unsigned bit-field of this width, so that C fills it in with no warning.
    /// The values must fit it.
    pub fn bit_field(self, bits: u32) -> Self {
        Self { bit_field: Some(bits), ..self }
    }

    /// The options for this column alone. A limit on bytes is for the whole file, so they have none.
    fn options(&self, for_all: Options) -> Options {
        let result_type =
            self.result_type.or(for_all.result_type.filter(|_| self.table.names.is_none()));
        Options { result_type, max_bytes: None, ..for_all }
    }
}

impl Records {
    /// Takes the columns in the order in which their functions are to be written.
    ///
    /// # Errors
    ///
    /// Unless there are some, and they are all lists of one length, or all have keys.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Result<Self, Error> {
        let columns: Vec<Column> = columns.into_iter().collect();
        let list_len = |it: &Column| it.table.keys.is_none().then(|| it.table.entries());
        let first = columns.first().ok_or_else(|| Error::at(0, "the records have no columns"))?;
        let is_odd = |it: &Column| list_len(it) != list_len(first) || it.table.columns.is_some();
        match columns.iter().position(is_odd) {
            Some(place) => {
                Err(Error::at(place, "columns must be lists of one length, or must all have keys"))
            }
            None => Ok(Self { columns, element: None }),
        }
    }

    /// Adds a function that returns the whole `element`, to a file in that element's language.
    #[must_use]
    pub fn with_element(self, element: Element) -> Self {
        Self { element: Some(element), ..self }
    }

    /// Packs with the default [`Options`].
    ///
    /// # Errors
    ///
    /// If a column's type does not suit its values.
    pub fn pack(&self) -> Result<PackedRecords, Error> {
        self.pack_with(Options::new())
    }

    /// Searches on this thread. A limit on bytes is for all functions together, and any other for each.
    /// The columns share a first stage where that makes the whole smaller.
    ///
    /// # Errors
    ///
    /// As for [`Table::pack_with`].
    pub fn pack_with(&self, options: Options) -> Result<PackedRecords, Error> {
        self.pack_in_parallel(options, &mut |_| {})
    }

    /// Gives the result of [`Records::pack_with`], but first offers its searches to `run`, in a
    /// batch or two. `run` can run them in any order, on any threads.
    ///
    /// ```
    /// # use gridlut::pack::{Column, Options, Records, Table};
    /// # let records = Records::new([Column::new("root", Table::new((0..99_u32).map(u32::isqrt))?)])?;
    /// let packed = records.pack_in_parallel(Options::new(), &mut |jobs| {
    ///     std::thread::scope(|scope| {
    ///         for job in jobs {
    ///             scope.spawn(|| job.run());
    ///         }
    ///     });
    /// })?;
    /// # assert_eq!(packed.columns()[0].get(81), 9);
    /// # Ok::<(), gridlut::pack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Table::pack_with`].
    pub fn pack_in_parallel(
        &self,
        options: Options,
        run: &mut dyn FnMut(&mut [Job]),
    ) -> Result<PackedRecords, Error> {
        let options = Options { index_type: self.index_type(options)?, ..options };
        let specifications = self.specifications(options)?;
        let rows = Rows::proposals(&specifications, options);

        // Every way to share gets a quick search, and only the most promising a thorough one.
        let alone = |column| Job::of_a_column(column, options);
        let mut jobs: Vec<Job> = self.columns.iter().map(alone).collect();
        jobs.extend(rows.iter().flat_map(|it| it.jobs(&self.columns, options.thorough(false))));
        let mut found = Job::finish(jobs, run)?.into_iter();
        let apart: Vec<_> = found.by_ref().take(self.columns.len()).collect();
        let mut stages: Vec<Stages> =
            rows.iter().filter_map(|it| Stages::take(it, &mut found)).collect();
        let planner = Planner::new(self, &specifications, &apart, options);
        if options.is_thorough {
            let to_beat = planner.least_size(None).saturating_mul(PROMISING_PERCENT) / 100;
            let promising = stages.iter().filter(|it| planner.least_size(Some(it)) < to_beat);
            let best: Option<&Rows> =
                promising.min_by_key(|it| planner.least_size(Some(it))).map(|it| it.rows);
            let jobs = best.map_or(vec![], |rows| rows.jobs(&self.columns, options));
            let mut found = Job::finish(jobs, run)?.into_iter();
            stages.extend(best.and_then(|rows| Stages::take(rows, &mut found)));
        }
        PackedRecords::new(self, &planner, &planner.best(&stages)?)
    }

    /// What each column's function must do. It fails if an option does not suit some column.
    fn specifications(&self, options: Options) -> Result<Vec<Specification<'_>>, Error> {
        let mut specifications = Vec::new();
        for column in &self.columns {
            options.validate(&column.table)?;
            let specification = Specification::new(&column.table, column.options(options));
            specifications.push(specification.map_err(|error| error.in_column(&column.name))?);
        }
        Ok(specifications)
    }

    /// The one type of index that suits all columns, unless it is to be the narrowest that will do.
    fn index_type(&self, options: Options) -> Result<Option<Type>, Error> {
        let wanted = self.specifications(options)?.into_iter().filter_map(|it| it.index_type);
        Ok(wanted.max_by_key(|&it| (it == Type::Char, it.bits())))
    }
}
