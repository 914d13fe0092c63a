//! The input of Fire Net.

use crate::{Cells, ParseError, one_line::Form};
use core::{cmp::Ordering, fmt, str::FromStr};

const FORM: Form = Form { marked: 'X', plain: '.', fewest_rows: 1 };

/// A square board, 1×1 to 4×4, of open cells and walls.
///
/// It is parsed and displayed as rows of `.` and `X` with `/` between them. A small board sits in
/// the top left corner of the grid:
///
/// ```
/// use gridlut::{Cells, firenet::Board};
///
/// // . X
/// // X .
/// let board: Board = ".X/X.".parse()?;
/// assert_eq!(Board::new(2, Cells::from_bits(0x0012)), Some(board));
/// assert_eq!(board.open().bits(), 0x0021);
/// # Ok::<(), gridlut::ParseError>(())
/// ```
///
/// Boards are ordered by size, then by the number of walls, then by the walls' bit mask.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: u8,
    /// The walls, and the cells that the board lacks. This is the board's index in the tables.
    blocked: Cells,
}

impl Board {
    /// A `size`×`size` board, or `None` if the size is not 1 to 4 or a wall lies outside it.
    #[inline]
    pub const fn new(size: u8, walls: Cells) -> Option<Self> {
        if size < 1 || size > 4 || walls.bits() & !Cells::square(size).bits() != 0 {
            return None;
        }
        Some(Self::padded(size, walls))
    }

    /// The 4×4 board with these walls.
    #[inline]
    pub const fn from_walls(walls: Cells) -> Self {
        Self::padded(4, walls)
    }

    /// All 66,066 boards, smallest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=4).flat_map(|size| Cells::subsets(size).map(move |walls| Self::padded(size, walls)))
    }

    /// The number of rows, and of columns.
    #[inline]
    pub const fn size(self) -> u8 {
        self.size
    }

    /// The walls on the board.
    #[inline]
    pub const fn walls(self) -> Cells {
        Cells::from_bits(self.blocked.bits() & Cells::square(self.size).bits())
    }

    /// The cells where a blockhouse may stand.
    #[inline]
    pub const fn open(self) -> Cells {
        Cells::from_bits(!self.blocked.bits())
    }

    #[inline]
    pub(super) const fn index(self) -> u16 {
        self.blocked.bits()
    }

    #[inline]
    const fn padded(size: u8, walls: Cells) -> Self {
        Self { size, blocked: Cells::from_bits(walls.bits() | !Cells::square(size).bits()) }
    }
}

impl Ord for Board {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.size, self.walls().rank()).cmp(&(other.size, other.walls().rank()))
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        FORM.parse(text).map(|(size, walls)| Self::padded(size, walls))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FORM.write(f, self.size, self.walls())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
