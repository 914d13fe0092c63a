//! Stores a table column by column, where it is really an array of records. The values of one field are
//! alike, so they then lie side by side for the other steps.

use super::{Steps, listed};
use crate::pack::ir::{Expr, Range, bits_of};
use crate::pack::layout::{Input, Parts, Split, Step};
use crate::pack::tuning::{
    FEWEST_RECORDS, LONGEST_RECORD, NARROWEST_RECORD, PERCENT_LEFT_BY_A_PERIOD, SAMPLE_FOR_A_PERIOD,
};
use alloc::{format, vec::Vec};

struct Transpose {
    /// The number of entries in a record.
    columns: usize,
}

pub fn propose(input @ &Input { values, statistics, .. }: &Input) -> Steps {
    let longest = LONGEST_RECORD.min(values.len() / FEWEST_RECORDS);
    if longest < 2 || statistics.spread_bits() < NARROWEST_RECORD {
        return Steps::new();
    }
    // The bits in which entries differ from those that lie `distance` before them, in a sample.
    let difference = |distance: usize| -> u32 {
        let step = (values.len() / SAMPLE_FOR_A_PERIOD) | 1;
        input.spend(4 * SAMPLE_FOR_A_PERIOD);
        (longest..values.len())
            .step_by(step)
            .map(|at| bits_of(values[at].abs_diff(values[at - distance])))
            .sum()
    };
    let (mut best, mut to_beat) = (None, difference(1));
    for columns in (2..=longest).filter(|columns| values.len() % columns == 0) {
        let bits = difference(columns);
        if 100 * bits < PERCENT_LEFT_BY_A_PERIOD * to_beat {
            (best, to_beat) = (Some(Transpose { columns }), bits);
        }
    }
    listed(best)
}

impl Step for Transpose {
    fn split(&self, &Input { values, .. }: &Input) -> Option<Split> {
        let (columns, rows) = (self.columns, values.len() / self.columns);
        let column = |first: usize| values[first..].iter().copied().step_by(columns);
        let mut parts = Parts::default();
        let by_column = parts.add("by_column", (0..columns).flat_map(column).collect::<Vec<_>>());
        let comment = format!(
            "The entries are records of {columns} fields, and are stored a field at a time."
        );
        let split =
            Split::new(format!("{columns} columns in turn"), comment, parts, move |index, read| {
                let row = quotient(index, columns, rows * columns)
                    .within(Range::below(rows))
                    .named("record");
                let column = match columns.is_power_of_two() {
                    true => index.low(columns.ilog2()),
                    false => (index - &row * columns).within(Range::below(columns)).named("field"),
                };
                read(by_column, &column.in_rows_of(rows, &row).named("transposed"))
            });
        Some(split.bitwise())
    }
}

/// `index / divisor`, by a product and a shift, for an index below `end`.
fn quotient(index: &Expr, divisor: usize, end: usize) -> Expr {
    let twos = divisor.trailing_zeros();
    let (odd, largest) = ((divisor >> twos) as u64, ((end - 1) >> twos) as u64);
    let factor = |shift: u32| (1_u64 << shift).div_ceil(odd);
    // The factor is a little too large, and its excess must never add up to a whole step.
    let is_exact = |&shift: &u32| (factor(shift) * odd - (1 << shift)) * largest < 1 << shift;
    let shift = (0..32).find(is_exact).unwrap_or(32);
    ((index >> twos) * factor(shift)) >> shift
}
