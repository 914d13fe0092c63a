//! How many indices a look-up takes, and how far each runs.

use super::expr::Expr;
use alloc::{vec, vec::Vec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The entries in all.
    pub len: usize,
    /// The length of a row, if there are rows and columns.
    pub columns: Option<usize>,
    /// The entries that are looked up. Any after them are 0, which the test of the index gives.
    pub live: usize,
}

impl Shape {
    pub fn list(len: usize) -> Self {
        Self { len, columns: None, live: len }
    }

    /// For each parameter, the first value that is past the end.
    pub fn ends(self) -> Vec<usize> {
        match self.columns {
            None => vec![self.len],
            Some(columns) => vec![self.len / columns, columns],
        }
    }

    /// For each parameter, the first value that its test turns away.
    pub fn limits(self) -> Vec<usize> {
        Self { len: self.live, ..self }.ends()
    }

    /// An entry's place in reading order, from the parameters.
    pub fn index(self) -> Expr {
        match self.columns {
            None => Expr::index(),
            Some(columns) => Expr::parameter(0).in_rows_of(columns, &Expr::parameter(1)),
        }
    }

    /// The value of a parameter for the entry at `index`.
    #[inline(always)]
    pub fn argument(self, parameter: usize, index: usize) -> usize {
        match (self.columns, parameter) {
            (None, _) => index,
            (Some(columns), 0) => index / columns,
            (Some(columns), _) => index % columns,
        }
    }
}
