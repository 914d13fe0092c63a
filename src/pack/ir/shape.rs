//! How many indices a look-up takes, and how far each runs.

use super::{expr::Expr, types::Type};
use alloc::{vec, vec::Vec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// One more than the last entry's index.
    pub len: i128,
    /// The length of a row, if there are rows and columns.
    pub columns: Option<usize>,
    /// The number of indices that are looked up. The test of the index answers for any after them.
    pub live: i128,
}

impl Shape {
    pub fn list(len: usize) -> Self {
        Self { len: len as i128, columns: None, live: len as i128 }
    }

    /// For each parameter, the first value that is past the end.
    pub fn ends(self) -> Vec<i128> {
        match self.columns {
            None => vec![self.len],
            Some(columns) => vec![self.len / columns as i128, columns as i128],
        }
    }

    /// For each parameter, the first value that fails its test.
    pub fn limits(self) -> Vec<i128> {
        Self { len: self.live, ..self }.ends()
    }

    /// Whether every value of the index's type lies before the end. That type is `chosen`, or else
    /// the narrowest.
    pub fn fills(self, chosen: Option<Type>) -> bool {
        let index_type = chosen.unwrap_or(Type::for_indices(&self.ends()));
        self.ends().into_iter().all(|end| end > index_type.int().range().max)
    }

    /// An entry's place in reading order, from the parameters.
    pub fn index(self) -> Expr {
        match self.columns {
            None => Expr::index(),
            Some(columns) => {
                Expr::parameter(0).in_rows_of(columns, &Expr::parameter(1)).named("index")
            }
        }
    }

    /// The value of a parameter for the entry at `index`.
    #[inline(always)]
    pub fn argument(self, parameter: usize, index: u64) -> i128 {
        match (self.columns, parameter) {
            (None, _) => index as i128,
            (Some(columns), 0) => (index / columns as u64) as i128,
            (Some(columns), _) => (index % columns as u64) as i128,
        }
    }
}
