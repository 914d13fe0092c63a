//! Draws grids and explanations for people.

use crate::console::Palette;
use crate::puzzle::picture::{Panel, Part, Tone};

/// The width of a panel with the gap after it, in columns. Six panels fit in 80 columns.
const PITCH: usize = 12;

pub fn explanation(parts: &[Part], palette: Palette) -> String {
    let draw = |part: &Part| match part {
        Part::Text(text) => text.clone(),
        Part::Key(letter, meaning) => format!("  {}  {meaning}\n", palette.accent(letter)),
        Part::Panels(panels) => side_by_side(panels, palette),
    };
    parts.iter().map(draw).collect()
}

/// The panels from left to right, with a blank line before each line of them.
pub fn side_by_side(panels: &[Panel], palette: Palette) -> String {
    let paint = |&(symbol, tone): &(char, Tone)| match tone {
        Tone::Plain => format!("{symbol} "),
        Tone::Good => palette.good(symbol) + " ",
        Tone::Bad => palette.bad(symbol) + " ",
        Tone::Accent => palette.accent(symbol) + " ",
    };
    let mut picture = String::new();
    for panels in panels.chunks(6) {
        let mut lines = [const { String::new() }; 5];
        for Panel { caption, rows } in panels {
            lines[0] += &format!("{caption:PITCH$}");
            for (row, line) in lines[1..].iter_mut().enumerate() {
                let cells = rows.get(row).map_or(&[][..], |cells| cells);
                line.extend(cells.iter().map(paint));
                *line += &" ".repeat(PITCH - 2 * cells.len());
            }
        }
        picture.push('\n');
        for line in lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()) {
            picture += &format!("  {line}\n");
        }
    }
    picture
}
