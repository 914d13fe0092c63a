//! One search among those that packing records takes.

use super::Column;
use crate::pack::{Candidates, Error, Options, Table};
use alloc::vec::Vec;

/// One search that [`Records::pack_in_parallel`](super::Records::pack_in_parallel) needs. It depends on
/// no other, and its result is the same on any thread.
#[derive(Debug)]
pub struct Job<'a> {
    table: &'a Table,
    options: Options,
    found: Option<Result<Candidates<'a>, Error>>,
}

impl<'a> Job<'a> {
    pub(super) fn new(table: &'a Table, options: Options) -> Self {
        Self { table, options, found: None }
    }

    /// The search for a column that shares no first stage.
    pub(super) fn of_a_column(column: &'a Column, options: Options) -> Self {
        Self::new(&column.table, column.options(options))
    }

    /// Searches, unless that has been done.
    pub fn run(&mut self) {
        self.found.get_or_insert_with(|| self.table.search(self.options, &mut |_| {}));
    }

    /// What each of `jobs` finds. They are offered to `run`, and any that it leaves undone are run
    /// here.
    pub(super) fn finish(
        mut jobs: Vec<Self>,
        run: &mut dyn FnMut(&mut [Job]),
    ) -> Result<Vec<Candidates<'a>>, Error> {
        run(&mut jobs);
        jobs.iter_mut().for_each(Self::run);
        jobs.into_iter().filter_map(|job| job.found).collect()
    }
}
