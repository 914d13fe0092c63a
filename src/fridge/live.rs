//! Solvers that use no table, and share no code with the generator that they check.

use super::State;
use crate::Cells;

/// The fewest switches, by the parity rule: switch a handle if its row and column together hold
/// an odd number of closed handles, itself counted once.
///
/// This is a few shifts and no loads. It is smaller than either table and often faster.
///
/// ```
/// let state = "-+--/----/----/-+--".parse()?;
/// assert_eq!(gridlut::fridge::live::parity(state).bits(), 0xD00D);
/// # Ok::<(), gridlut::ParseError>(())
/// ```
#[inline]
pub const fn parity(state: State) -> Cells {
    let closed = state.closed().bits();
    let pairs = closed ^ (closed >> 1);
    let odd_rows = ((pairs ^ (pairs >> 2)) & 0x1111) * 0xF;
    let pairs = closed ^ (closed >> 4);
    let odd_columns = ((pairs ^ (pairs >> 8)) & 0xF) * 0x1111;
    // A handle lies in both its row and its column, so it has cancelled out and must be put back.
    Cells::from_bits(odd_rows ^ odd_columns ^ closed)
}

/// The fewest switches, by a depth-first search over sets of switches, a row at a time.
///
/// A switch in a later row flips the same column in every finished row. So the search gives up a
/// branch once two finished rows differ: they could never both be opened.
///
/// ```
/// use gridlut::fridge;
///
/// let state = "-+--/----/----/-+--".parse()?;
/// assert_eq!(fridge::live::dfs(state), fridge::switches(state));
/// # Ok::<(), gridlut::ParseError>(())
/// ```
pub fn dfs(state: State) -> Cells {
    fn search(state: State, row: u8) -> Option<Cells> {
        if row == 4 {
            return state.closed().is_empty().then_some(Cells::EMPTY);
        }
        let try_row = |choice: u16| {
            let choice = Cells::from_bits(choice << (4 * row));
            let next = state.switch(choice);
            let closed = next.closed().bits();
            let like_first_row = (closed ^ (closed >> (4 * row))) & 0xF == 0;
            if like_first_row { Some(choice | search(next, row + 1)?) } else { None }
        };
        (0..16).filter_map(try_row).min_by_key(|switches| switches.len())
    }
    // Every state can be opened, as the tests show for each one.
    search(state, 0).unwrap_or_default()
}
