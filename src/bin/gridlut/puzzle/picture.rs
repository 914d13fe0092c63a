//! An explanation as plain data, for `draw` to lay out and colour.

use super::{Case, Syntax};

pub enum Part {
    /// Whole lines of text.
    Text(String),
    /// What a letter in a panel stands for.
    Key(char, String),
    Panels(Vec<Panel>),
}

#[derive(Clone, Copy)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Accent,
}

/// A small grid under a caption.
pub struct Panel {
    pub caption: String,
    pub rows: Vec<Vec<(char, Tone)>>,
}

impl Panel {
    /// Makes a panel. `cell` gives what stands at each row and column.
    pub fn new(caption: &str, size: u8, cell: impl Fn(u8, u8) -> (char, Tone)) -> Self {
        let row = |row| (0..size).map(|column| cell(row, column)).collect();
        Self { caption: caption.into(), rows: (0..size).map(row).collect() }
    }

    /// The panel that shows a case as it was given.
    pub fn of(caption: &str, syntax: &Syntax, case: Case) -> Self {
        Self::new(caption, case.size, |row, column| (syntax.symbol(case, row, column), Tone::Plain))
    }
}
