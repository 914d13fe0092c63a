//! The look-up commands' job, done by a plain reader and any of the library's methods.

use gridlut::{Cells, firenet, fridge};
use std::io::{self, BufWriter, Write};

/// The argument that makes this benchmark act as such a solver.
pub const ROLE: &str = "--solve-with";

type Method<Input, Answer> = (&'static str, fn(Input) -> Answer);

pub const FIRENET: [Method<firenet::Board, u8>; 3] = [
    ("Fire Net, flat table", firenet::max_blockhouses),
    ("Fire Net, matching", |board| firenet::live::matching(board).len()),
    ("Fire Net, DFS", |board| firenet::live::dfs(board).len()),
];
pub const FRIDGE: [Method<fridge::State, Cells>; 3] = [
    ("Fridge, flat table", fridge::switches),
    ("Fridge, parity rule", fridge::live::parity),
    ("Fridge, DFS", fridge::live::dfs),
];

pub fn solve(method: &str) {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut lines = input.split_ascii_whitespace().peekable();
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some((_, count)) = FIRENET.iter().find(|(name, _)| *name == method) {
        while let Some(size @ 1..) = lines.next().map(|size| size.parse().unwrap()) {
            let board = firenet::Board::new(size, grid(&mut lines, size, b'X')).unwrap();
            out.write_all(&[b'0' + count(board), b'\n']).unwrap();
        }
        return;
    }
    let (_, switches) = FRIDGE.iter().find(|(name, _)| *name == method).unwrap();
    while lines.peek().is_some() {
        let switches = switches(fridge::State::new(grid(&mut lines, 4, b'+')));
        writeln!(out, "{}", switches.len()).unwrap();
        for (row, column) in switches.iter() {
            out.write_all(&[b'1' + row, b' ', b'1' + column, b'\n']).unwrap();
        }
    }
}

fn grid<'a>(lines: impl Iterator<Item = &'a str>, size: u8, marked: u8) -> Cells {
    let row = |line: &str| line.bytes().rfold(0, |bits, cell| 2 * bits + u16::from(cell == marked));
    Cells::from_bits(
        lines.take(size.into()).enumerate().map(|(n, line)| row(line) << (4 * n)).sum(),
    )
}
