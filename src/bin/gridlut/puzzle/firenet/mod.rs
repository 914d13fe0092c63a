//! Fire Net, for the program.

mod cover;

use super::draw::{Panel, side_by_side};
use super::{About, Case, Content, Puzzle, Scheme, Syntax, Table, output};
use crate::{console::Palette, text};
use gridlut::firenet::{self, Board, compact, live};
use gridlut::{Cells, tables};

pub struct FireNet;

static ABOUT: About = About {
    name: "firenet",
    title: "Fire Net",
    summary: "Print the most blockhouses that fit on each Fire Net board",
    noun: "board",
    marked: "walls",
    unit: "blockhouse",
    example: ".X../..../XX../....",
    syntax: Syntax {
        sized: true,
        marked: b'X',
        plain: b'.',
        marked_aliases: "x",
        plain_aliases: "",
        ligatures: "…",
        shortest_run: 2,
    },
    lists_cells: false,
    batch: 8192,
};

static COUNT: Content = Content {
    name: "count",
    gives: "the blockhouse count",
    answer: |index| firenet::max_blockhouses(board(index)).into(),
};
static PLACEMENT: Content = Content {
    name: "placement",
    gives: "a mask with a bit for each blockhouse",
    answer: |index| firenet::placement(board(index)).bits(),
};

/// A small board has the same answers as the 4×4 board that walls it in.
fn board(index: u16) -> Board {
    Board::from_walls(Cells::from_bits(index))
}

impl Puzzle for FireNet {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn cases(&self) -> Vec<Case> {
        Board::all().map(|board| Case { size: board.size(), marked: board.walls() }).collect()
    }

    fn solve(&self, case: Case) -> Cells {
        firenet::placement(board(case.index()))
    }

    fn print(&self, indices: &[u16], room: &mut [u8]) -> usize {
        output::counts(indices, room, |index| firenet::max_blockhouses(board(index)))
    }

    fn explain(&self, case: Case, palette: Palette) -> String {
        let (placement, runs) = (self.solve(case), cover::runs(board(case.index())));
        let symbol = |row, column| ABOUT.syntax.symbol(case, row, column).to_string();
        let placed = Panel::new("placement", case.size, |row, column| {
            if placement.contains(row, column) { palette.good('O') } else { symbol(row, column) }
        });
        if runs.is_empty() {
            return format!("No blockhouse fits: no cell is open.\n{}", side_by_side(&[placed]));
        }
        let covered = Panel::new("runs", case.size, |row, column| {
            let run = runs.iter().zip('a'..).find(|(run, _)| run.contains(row, column));
            run.map_or_else(|| symbol(row, column), |(_, letter)| palette.accent(letter))
        });
        let mut proof = format!(
            "The board holds {} (O).\n{}\nNo more fit: a wall-free run holds one at most, \
             and {} can cover every open cell.\n",
            text::count(placement.len(), ABOUT.unit),
            side_by_side(&[placed, covered]),
            text::count(runs.len(), "run"),
        );
        for (&run, letter) in runs.iter().zip('a'..) {
            proof += &format!("  {}  {}\n", palette.accent(letter), describe(run));
        }
        proof
    }

    fn tables(&self) -> Vec<Table> {
        vec![
            Table {
                content: &COUNT,
                layout: "flat",
                scheme: Scheme::Nibbles(&tables::FIRENET_COUNTS),
            },
            Table {
                content: &PLACEMENT,
                layout: "flat",
                scheme: Scheme::Words(&tables::FIRENET_PLACEMENTS),
            },
            Table {
                content: &COUNT,
                layout: "compact",
                scheme: Scheme::Halves(&tables::FIRENET_COMPACT),
            },
            Table { content: &PLACEMENT, layout: "compact", scheme: Scheme::Searched },
        ]
    }

    fn dissenter(&self, case: Case) -> Option<&'static str> {
        let (board, placement) = (board(case.index()), self.solve(case));
        [
            ("the flat table of counts", firenet::max_blockhouses(board) == placement.len()),
            ("the compact table", compact::max_blockhouses(board) == placement.len()),
            ("the depth-first search", live::dfs(board) == placement),
            ("the matching", live::matching(board).len() == placement.len()),
        ]
        .into_iter()
        .find_map(|(name, agrees)| (!agrees).then_some(name))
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
