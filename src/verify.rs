//! Checks a solver against the tables on every input.
//!
//! Inputs are tried smallest first, so a failure is the smallest counterexample.
//!
//! ```
//! use gridlut::verify;
//!
//! // One blockhouse for each row that has an open cell? They may have to share a column.
//! let wrong = verify::firenet(|board| {
//!     (0..4).filter(|&row| board.open().iter().any(|(r, _)| r == row)).count() as u8
//! });
//! assert_eq!(wrong.unwrap_err().to_string(), "wrong on X./X.: expected 1, got 2");
//! ```

use crate::{Cells, firenet, fridge};
use core::fmt;

/// The smallest input on which a solver differs from the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample<Input, Answer> {
    /// The board or state.
    pub input: Input,
    /// The table's answer.
    pub expected: Answer,
    /// The solver's answer.
    pub actual: Answer,
}

/// Checks that `solver` counts the most blockhouses on each of the 66,066 boards.
///
/// # Errors
///
/// The smallest board on which it does not.
pub fn firenet(
    solver: impl FnMut(firenet::Board) -> u8,
) -> Result<(), Counterexample<firenet::Board, u8>> {
    compare(firenet::Board::all(), firenet::max_blockhouses, solver)
}

/// Checks that `solver` finds the fewest switches for each of the 65,536 states, the open door
/// among them.
///
/// # Errors
///
/// The smallest state for which it does not.
pub fn fridge(
    solver: impl FnMut(fridge::State) -> Cells,
) -> Result<(), Counterexample<fridge::State, Cells>> {
    compare(fridge::State::all(), fridge::switches, solver)
}

fn compare<Input: Copy, Answer: PartialEq>(
    mut inputs: impl Iterator<Item = Input>,
    table: impl Fn(Input) -> Answer,
    mut solver: impl FnMut(Input) -> Answer,
) -> Result<(), Counterexample<Input, Answer>> {
    inputs.try_for_each(|input| {
        let (expected, actual) = (table(input), solver(input));
        if expected == actual { Ok(()) } else { Err(Counterexample { input, expected, actual }) }
    })
}

impl<Input: fmt::Display, Answer: fmt::Debug> fmt::Display for Counterexample<Input, Answer> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wrong on {}: expected {:?}, got {:?}", self.input, self.expected, self.actual)
    }
}

impl<Input: fmt::Debug + fmt::Display, Answer: fmt::Debug> core::error::Error
    for Counterexample<Input, Answer>
{
}
