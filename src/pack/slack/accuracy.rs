//! Holds a look-up's results against what the user was promised, and measures their error.

use crate::pack::{Table, ir::Range};
use alloc::{format, string::String};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accuracy {
    pub worst: u64,
    pub mean: f64,
    /// "rises" or "falls", if the table only does that and the look-up does not.
    pub lost_direction: Option<&'static str>,
}

impl Accuracy {
    /// `results` are kept as the table's values are, and `range` is that of what they stand for.
    pub fn of(
        results: &[i64],
        range: Range,
        table: &Table,
        max_error: u64,
    ) -> Result<Self, String> {
        let values = &table.values;
        if table.range.union(range) != table.range {
            return Err("it leaves the table's range".into());
        } else if (results.first(), results.last()) != (values.first(), values.last()) {
            return Err("it is wrong at an end".into());
        } else if results == values {
            return Ok(Self { worst: 0, mean: 0.0, lost_direction: None });
        }
        let error = |(&result, &value)| table.meaning(result).abs_diff(table.meaning(value));
        let errors = || results.iter().zip(values).map(error);
        if let Some(at) = errors().position(|error| error > max_error.into()) {
            return Err(format!("it is too far off at index {at}"));
        }
        let lost_direction = if values.is_sorted() && !results.is_sorted() {
            Some("rises")
        } else if values.iter().rev().is_sorted() && !results.iter().rev().is_sorted() {
            Some("falls")
        } else {
            None
        };
        let mean = errors().sum::<u128>() as f64 / values.len() as f64;
        Ok(Self { worst: errors().max().unwrap_or(0) as u64, mean, lost_direction })
    }

    /// For the summary and the file's heading.
    pub fn describe(self) -> String {
        let mut words = format!("Error: {} at worst, and {:.3} on average.", self.worst, self.mean);
        words.extend(
            self.lost_direction
                .map(|goes| format!(" The table only {goes}, and the look-up does not.")),
        );
        words
    }
}
