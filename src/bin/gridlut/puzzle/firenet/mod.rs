//! Fire Net's rules, for the program.

mod cover;
mod explain;
mod fullest;
mod tables;
mod traps;

use super::{About, Case, Rules, Syntax, output};
use gridlut::Cells;
use gridlut::firenet::{self, Board};

/// The most boards that `gen --hard` gives.
const MOST_HARD: usize = 100;
/// The number of pairs of a size and an answer. The emptiest board of each is among the hard ones.
const KINDS: usize = 20;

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

/// The 4×4 board at `index`. A small board has the same answers as the 4×4 board that walls it in.
fn board(index: u16) -> Board {
    Board::from_walls(Cells::from_bits(index))
}

impl Rules for FireNet {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn cases(&self) -> Vec<Case> {
        Board::all().map(|board| Case { size: board.size(), marked: board.walls() }).collect()
    }

    fn solve(&self, case: Case) -> Cells {
        firenet::placement(board(case.index()))
    }

    fn traps(&self) -> Vec<Case> {
        let fullest = fullest::fullest();
        let room = MOST_HARD - KINDS - fullest.len();
        [fullest, traps::traps(room)].concat()
    }

    fn print(&self, indices: &[u16], room: &mut [u8]) -> usize {
        output::counts(indices, room, |index| firenet::max_blockhouses(board(index)))
    }
}
