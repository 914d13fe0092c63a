//! The look-up in the table that has an entry for every state.

use super::State;
use crate::tables::FRIDGE_SWITCHES;
use crate::{Cells, layout};

/// The fewest switches that open the door: one load from a table of 128 KiB.
///
/// ```
/// let state = "++++/+---/+---/+---".parse()?;
/// assert!(gridlut::fridge::switches(state).iter().eq([(0, 0)]));
/// # Ok::<(), gridlut::ParseError>(())
/// ```
#[inline]
pub const fn switches(state: State) -> Cells {
    Cells::from_bits(layout::words(&FRIDGE_SWITCHES, state.closed().bits()))
}
