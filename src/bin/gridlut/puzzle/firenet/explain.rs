//! Shows a best placement, and why no more blockhouses fit.

use super::{ABOUT, FireNet, board, cover};
use crate::puzzle::picture::{Panel, Part, Tone};
use crate::puzzle::{Case, Explain, Rules};
use crate::text;
use gridlut::Cells;

impl Explain for FireNet {
    fn explain(&self, case: Case) -> Vec<Part> {
        let (placement, runs) = (self.solve(case), cover::runs(board(case.index())));
        let as_given = |row, column| (ABOUT.syntax.symbol(case, row, column), Tone::Plain);
        let placed = Panel::new("placement", case.size, |row, column| {
            if placement.contains(row, column) { ('O', Tone::Good) } else { as_given(row, column) }
        });
        if runs.is_empty() {
            let none = "No blockhouse fits: no cell is open.\n";
            return vec![Part::Text(none.into()), Part::Panels(vec![placed])];
        }
        let covered = Panel::new("runs", case.size, |row, column| {
            let run = runs.iter().zip('a'..).find(|(run, _)| run.contains(row, column));
            run.map_or(as_given(row, column), |(_, letter)| (letter, Tone::Accent))
        });
        let (blockhouses, cover) =
            (text::count(placement.len(), ABOUT.unit), text::count(runs.len(), "run"));
        let mut parts = vec![
            Part::Text(format!("The board holds {blockhouses} (O).\n")),
            Part::Panels(vec![placed, covered]),
            Part::Text(format!(
                "\nNo more fit: a wall-free run holds one at most, and {cover} can cover every open cell.\n"
            )),
        ];
        parts.extend(runs.iter().zip('a'..).map(|(&run, letter)| Part::Key(letter, describe(run))));
        parts
    }
}

/// Where a run lies, counted from 1.
fn describe(run: Cells) -> String {
    let cells: Vec<(u8, u8)> = run.iter().map(|(row, column)| (row + 1, column + 1)).collect();
    match cells[..] {
        [(row, from), .., (same, to)] if row == same => format!("row {row}, columns {from}-{to}"),
        [(from, column), .., (to, _)] => format!("column {column}, rows {from}-{to}"),
        [(row, column)] => format!("row {row}, column {column}"),
        [] => "nowhere".into(),
    }
}
