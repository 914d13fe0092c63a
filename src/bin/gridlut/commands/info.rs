//! `gridlut info`: what is compiled into this binary.

use super::{SUCCESS, VERSION};
use crate::args::{Args, Command, Takes};
use crate::console::{self, Palette};
use crate::puzzle::{self, Puzzle};
use crate::{error::Error, export::crc32, input::Scanner, text};

const LONGEST_BAR: usize = 50;

pub fn command() -> Command {
    Command {
        name: "info",
        summary: "List the tables, and draw how the answers are distributed",
        usage: &[""],
        details: "Also names the scanner that this processor gets. A checksum is the CRC-32 of the\n\
                  table's bytes, as `gridlut export --format bin` writes them.",
        examples: "gridlut info".into(),
        flags: &[],
        operands: [Takes::Nothing, Takes::Nothing],
        is_complete: |_| false,
        run,
    }
}

fn run(_: &Args) -> Result<u8, Error> {
    let row = |[name, entries, bytes, crc]: [&str; 4]| {
        format!("{name:18} {entries:>7} {bytes:>8}  {crc}\n")
    };
    let mut report = format!("{VERSION}\nscanner: {}\n\n", Scanner::fastest().name);
    report += &row(["table", "entries", "bytes", "CRC-32"]);
    for puzzle in puzzle::ALL {
        let tables = puzzle.tables();
        for table in &tables {
            let Some((bytes, entries)) = table.scheme.stored() else { continue };
            let is_main = table.content.name == tables[0].content.name;
            let name = if is_main { table.layout } else { table.content.name };
            report += &row([
                &format!("{} {name}", puzzle.about().name),
                &text::number(entries),
                &text::number(bytes.len()),
                &format!("{:08x}", crc32(bytes)),
            ]);
        }
    }
    for &puzzle in puzzle::ALL {
        report += &histogram(puzzle, Palette::for_stdout());
    }
    console::print(report).map(|()| SUCCESS)
}

fn histogram(puzzle: &dyn Puzzle, palette: Palette) -> String {
    let (about, cases) = (puzzle.about(), puzzle.cases());
    let mut counts = [0; 17];
    for &case in &cases {
        counts[usize::from(puzzle.solve(case).len())] += 1;
    }
    let most = counts.into_iter().fold(1, usize::max);
    let mut chart =
        format!("\n{}: {} by answer\n", about.name, text::count(cases.len(), about.noun));
    for (answer, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let bar = palette.accent("#".repeat((count * LONGEST_BAR).div_ceil(most)));
        chart += &format!("{answer:4} {:>7}  {bar}\n", text::number(count));
    }
    chart
}
