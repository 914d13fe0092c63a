//! Every answer from 128 bytes: a 1,024th of the flat table, for four loads in place of one.
//!
//! The puzzle is linear over GF(2), so the switches for a state are the XOR of the switches for
//! each of its rows alone.

use super::State;
use crate::tables::FRIDGE_COMPACT;
use crate::{Cells, layout};

/// The fewest switches that open the door.
///
/// ```
/// let state = "-+--/----/----/-+--".parse()?;
/// assert_eq!(gridlut::fridge::compact::switches(state).bits(), 0xD00D);
/// # Ok::<(), gridlut::ParseError>(())
/// ```
#[inline]
pub const fn switches(state: State) -> Cells {
    Cells::from_bits(layout::rows(&FRIDGE_COMPACT, state.closed().bits()))
}
