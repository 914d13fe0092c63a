//! The input of the fridge.

use crate::{Cells, ParseError, one_line::Form};
use core::{cmp::Ordering, fmt, str::FromStr};

const FORM: Form = Form { marked: '+', plain: '-', fewest_rows: 4 };

/// Which of the sixteen handles are closed.
///
/// It is parsed and displayed as four rows of `+` and `-` with `/` between them.
///
/// ```
/// use gridlut::{Cells, fridge::State};
///
/// let state: State = "-+--/----/----/-+--".parse()?;
/// assert_eq!(state, State::new(Cells::from_bits(0x2002)));
/// # Ok::<(), gridlut::ParseError>(())
/// ```
///
/// States are ordered by the number of closed handles, then by their bit mask.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State(Cells);

impl State {
    /// The state in which just these handles are closed.
    #[inline]
    pub const fn new(closed: Cells) -> Self {
        Self(closed)
    }

    /// All 65,536 states, smallest first. The first is the open door, which no judge asks about.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Cells::subsets(4).map(Self)
    }

    /// The closed handles.
    #[inline]
    pub const fn closed(self) -> Cells {
        self.0
    }

    /// The state after switching each of `handles` once.
    ///
    /// ```
    /// use gridlut::{Cells, fridge::State};
    ///
    /// let corner = Cells::from_bits(1);
    /// assert_eq!(State::new(Cells::EMPTY).switch(corner).to_string(), "++++/+---/+---/+---");
    /// ```
    #[must_use]
    pub fn switch(self, handles: Cells) -> Self {
        let cross =
            |(row, column): (u8, u8)| Cells::from_bits((0xF << (4 * row)) | (0x1111 << column));
        Self(handles.iter().map(cross).fold(self.0, |closed, flipped| closed ^ flipped))
    }
}

impl Ord for State {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.rank().cmp(&other.0.rank())
    }
}

impl PartialOrd for State {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for State {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        FORM.parse(text).map(|(_, closed)| Self(closed))
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FORM.write(f, 4, self.0)
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "State({self})")
    }
}
