//! Draws grids for people.

use super::{Case, Syntax};

/// A small grid under a caption.
pub struct Panel {
    caption: String,
    rows: Vec<String>,
}

/// The columns from one panel to the next. Six panels fit in 80.
const PITCH: usize = 12;

impl Panel {
    /// `cell` gives the one character, coloured or not, at each row and column.
    pub fn new(caption: &str, size: u8, cell: impl Fn(u8, u8) -> String) -> Self {
        let padding = " ".repeat(PITCH + 1 - 2 * usize::from(size));
        let row = |row| (0..size).map(|c| cell(row, c)).collect::<Vec<_>>().join(" ") + &padding;
        Self { caption: format!("{caption:PITCH$}"), rows: (0..size).map(row).collect() }
    }

    /// The case as it was given.
    pub fn of(caption: &str, syntax: &Syntax, case: Case) -> Self {
        Self::new(caption, case.size, |row, column| syntax.symbol(case, row, column).into())
    }
}

/// The panels from left to right, with a blank line before each line of them.
pub fn side_by_side(panels: &[Panel]) -> String {
    let mut picture = String::new();
    for panels in panels.chunks(6) {
        let mut lines = [const { String::new() }; 5];
        for panel in panels {
            lines[0] += &panel.caption;
            for (row, line) in lines[1..].iter_mut().enumerate() {
                *line += panel.rows.get(row).map_or(&" ".repeat(PITCH), |row| row);
            }
        }
        picture.push('\n');
        for line in lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()) {
            picture += &format!("  {line}\n");
        }
    }
    picture
}
