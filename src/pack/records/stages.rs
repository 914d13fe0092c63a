//! A column that is looked up in two stages, and the check of both together.

use super::rows::Rows;
use crate::pack::ir::{Array, Range};
use crate::pack::specification::Specification;
use crate::pack::{Candidates, Error, ErrorKind, Estimate, Packed};
use alloc::{format, string::String, sync::Arc, vec::Vec};

/// What the searches for some [`Rows`] have found.
pub struct Stages<'a> {
    pub rows: &'a Rows,
    pub first: Candidates<'a>,
    /// The candidates for each of the rows' second stages, with the place of its column.
    second: Vec<(usize, Candidates<'a>)>,
}

/// A column's hot array, which stands in front of the first stage.
#[derive(Clone, Copy)]
pub struct Hot {
    pub len: usize,
    /// The estimate for a function that has nothing else.
    pub estimate: Estimate,
    /// Whether the array holds expressions, and not their numbers.
    pub holds_expressions: bool,
}

impl<'a> Stages<'a> {
    /// Takes the results of [`Rows::jobs`] from the start of `found`.
    pub fn take(rows: &'a Rows, found: &mut impl Iterator<Item = Candidates<'a>>) -> Option<Self> {
        let (first, places) = (found.next()?, rows.second_stages.iter().map(|&(place, _)| place));
        Some(Self { rows, first, second: places.zip(found).collect() })
    }

    /// The candidates for the second stage of the column at `place`, if it takes part.
    pub fn second(&self, place: usize) -> Option<&Candidates<'a>> {
        self.second.iter().find(|(own, _)| *own == place).map(|(_, candidates)| candidates)
    }
}

/// The estimate for a function that calls a `first` stage, whose bytes it leaves out. The `second` stage's
/// estimate counts a test of its index, which is not written, and stands for the call.
pub fn estimate(first: Estimate, second: Estimate, hot: Option<Hot>) -> Estimate {
    let both = Estimate {
        cycles: first.cycles + second.cycles,
        loads: first.loads + second.loads,
        ..second
    };
    hot.map_or(both, |Hot { estimate: hot, .. }| Estimate {
        data_bytes: both.data_bytes + hot.data_bytes,
        unsized_values: both.unsized_values + hot.unsized_values,
        code_bytes: both.code_bytes + hot.code_bytes,
        luts: None,
        cycles: hot.cycles,
        cold_cycles: Some(both.cycles),
        loads: both.loads.max(1),
    })
}

/// A checked first stage, with the indices at which it was run.
pub struct FirstStage {
    pub packed: Packed,
    indices: Vec<u64>,
    /// The stage's result at each of `indices`.
    rows: Vec<i128>,
}

impl FirstStage {
    /// Runs the stage `packed` at the indices to try. `table` is what it was checked against.
    pub fn new(packed: Packed, table: &Specification) -> Result<Self, Error> {
        let len = packed.look_up.shape.len;
        let mut indices: Vec<u64> = match packed.was_run_at_every_index() {
            true => (0..len as u64).collect(),
            false => table.probes(),
        };
        indices.extend(u64::try_from(len));
        let rows = packed.look_up.results_at(&indices).map_err(fault)?;
        Ok(Self { packed, indices, rows })
    }

    /// The function for a `column` that looks its row up in `second`, which has been checked at every row.
    /// It fails unless both stages together give what the column must.
    pub fn before(
        &self,
        mut second: Packed,
        column: &Specification,
        hot: Option<Hot>,
    ) -> Result<Packed, Error> {
        let all_rows: Vec<u64> = (0..second.look_up.shape.len as u64).collect();
        let by_row = second.look_up.results_at(&all_rows).map_err(fault)?;
        let in_row = |&row: &i128| by_row.get(row as usize).map(|&it| second.as_given(it));
        let results: Option<Vec<i128>> = self.rows.iter().map(in_row).collect();
        let results = results.ok_or_else(|| fault("it gives a row that there is not".into()))?;
        column.compare(self.indices.iter().copied().zip(results)).map_err(fault)?;

        let mut estimate = estimate(self.packed.estimate, second.estimate, hot);
        let mut layout = format!("by the shared row, {}", second.layout);
        second.look_up.first_stage = Some(Arc::new(self.packed.look_up.clone()));
        if let Some(Hot { len, holds_expressions, .. }) = hot {
            let values =
                second.look_up.results_at(&(0..len as u64).collect::<Vec<_>>()).map_err(fault)?;
            let array =
                Array::new("hot", Range::of(values.iter().copied()).int().bits, &values, false);
            if !holds_expressions {
                estimate.data_bytes = second.estimate.data_bytes + array.bytes();
            }
            layout = format!("a plain array for {len} hot indices, then {layout}");
            second.look_up.hot = Some(array);
        }
        (second.estimate, second.layout, second.is_plain) = (estimate, layout, false);
        (second.index_type, second.absent) = (column.index_type, column.table.absent);
        second.has_keys = column.table.keys.is_some();
        Ok(second)
    }
}

fn fault(why: String) -> Error {
    Error::new(
        ErrorKind::Internal,
        format!("a fault in gridlut: the shared first stage fails: {why}"),
    )
}
