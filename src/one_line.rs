//! The one-line form of a grid, such as `.X/..`, behind `FromStr` and `Display`.

use crate::Cells;
use core::fmt::{self, Write};

/// Why a string is not a board or a state.
///
/// ```
/// let error = "../.#".parse::<gridlut::firenet::Board>().unwrap_err();
/// assert_eq!(error.to_string(), "row 2, column 2: '#' is neither 'X' nor '.'");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Rows { found: usize, fewest: usize },
    Width { row: usize, found: usize, size: usize },
    Cell { row: usize, column: usize, found: char, form: Form },
}

/// How one puzzle writes its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub marked: char,
    pub plain: char,
    pub fewest_rows: usize,
}

impl Form {
    /// The size of the grid in `text`, and its marked cells.
    pub fn parse(self, text: &str) -> Result<(u8, Cells), ParseError> {
        let size = text.split('/').count();
        if size < self.fewest_rows || size > 4 {
            return Err(ParseError(Cause::Rows { found: size, fewest: self.fewest_rows }));
        }
        let mut bits = 0;
        for (row, cells) in text.split('/').enumerate() {
            let found = cells.chars().count();
            if found != size {
                return Err(ParseError(Cause::Width { row, found, size }));
            }
            for (column, found) in cells.chars().enumerate() {
                if found == self.marked {
                    bits |= 1 << (4 * row + column);
                } else if found != self.plain {
                    return Err(ParseError(Cause::Cell { row, column, found, form: self }));
                }
            }
        }
        Ok((size as u8, Cells::from_bits(bits)))
    }

    pub fn write(self, f: &mut fmt::Formatter<'_>, size: u8, marked: Cells) -> fmt::Result {
        for row in 0..size {
            if row > 0 {
                f.write_char('/')?;
            }
            for column in 0..size {
                f.write_char(if marked.contains(row, column) { self.marked } else { self.plain })?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Rows { found, fewest: 4 } => {
                write!(f, "expected 4 rows separated by '/', found {found}")
            }
            Cause::Rows { found, fewest } => {
                write!(f, "expected {fewest} to 4 rows separated by '/', found {found}")
            }
            Cause::Width { row, found, size } => {
                write!(f, "row {} has length {found}, but the grid is {size}×{size}", row + 1)
            }
            Cause::Cell { row, column, found, form: Form { marked, plain, .. } } => {
                let (row, column) = (row + 1, column + 1);
                write!(
                    f,
                    "row {row}, column {column}: {found:?} is neither {marked:?} nor {plain:?}"
                )
            }
        }
    }
}

impl core::error::Error for ParseError {}
