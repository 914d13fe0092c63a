//! An input of any puzzle, and how it is written.

use gridlut::Cells;

/// A square grid in which some cells are marked: walls, say, or closed handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// The length of the grid's side, from 1 to 4.
    pub size: u8,
    /// The marked cells, which all lie within the top left `size`×`size` cells.
    pub marked: Cells,
}

impl Case {
    /// The 4×4 case at this place in the tables.
    pub fn at(index: u16) -> Self {
        Self { size: 4, marked: Cells::from_bits(index) }
    }

    /// The case's place in the tables, where the cells that a small grid lacks count as marked.
    pub fn index(self) -> u16 {
        let (columns, rows) = (0x1111 * ((1 << self.size) - 1), u16::MAX >> (16 - 4 * self.size));
        self.marked.bits() | !(columns & rows)
    }
}

/// The set of just this cell. Both numbers are from 0 to 3.
pub fn cell(row: u8, column: u8) -> Cells {
    Cells::from_bits(1 << (4 * row + column))
}

/// How a puzzle's input is written: at the judge, and after a trip through a blog.
pub struct Syntax {
    /// Whether each grid follows its size, and a size of 0 ends the input. Otherwise all grids are
    /// 4×4.
    pub sized: bool,
    pub marked: u8,
    pub plain: u8,
    pub marked_aliases: &'static str,
    pub plain_aliases: &'static str,
    /// Characters that stand for a run of plain cells, at least `shortest_run` long.
    pub ligatures: &'static str,
    pub shortest_run: usize,
}

impl Syntax {
    pub fn symbol(&self, case: Case, row: u8, column: u8) -> char {
        char::from(if case.marked.contains(row, column) { self.marked } else { self.plain })
    }

    /// The grid on one line, as `--board` takes it.
    pub fn one_line(&self, case: Case) -> String {
        let row = |row| (0..case.size).map(|column| self.symbol(case, row, column)).collect();
        (0..case.size).map(row).collect::<Vec<String>>().join("/")
    }

    /// Appends the case in the judge's format.
    pub fn write_record(&self, case: Case, line_end: &[u8], out: &mut Vec<u8>) {
        if self.sized {
            out.push(b'0' + case.size);
            out.extend(line_end);
        }
        for row in 0..case.size {
            out.extend((0..case.size).map(|column| self.symbol(case, row, column) as u8));
            out.extend(line_end);
        }
    }
}
