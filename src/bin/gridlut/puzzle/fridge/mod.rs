//! The fridge's rules, for the program.

mod explain;
mod tables;

use super::{About, Case, Rules, Syntax, output};
use gridlut::Cells;
use gridlut::fridge::{self, State};

pub struct Fridge;

static ABOUT: About = About {
    name: "fridge",
    title: "fridge",
    summary: "Print the fewest switches that open each state of the fridge",
    noun: "state",
    marked: "closed",
    unit: "switch",
    example: "-+--/----/----/-+--",
    syntax: Syntax {
        sized: false,
        marked: b'+',
        plain: b'-',
        marked_aliases: "",
        // The characters are a minus sign, what an ASCII encoder makes of it, and Unicode's two
        // hyphens.
        plain_aliases: "\u{2212}?\u{2010}\u{2011}",
        ligatures: "–—",
        shortest_run: 1,
    },
    lists_cells: true,
    batch: 1,
};

fn state(index: u16) -> State {
    State::new(Cells::from_bits(index))
}

impl Rules for Fridge {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn cases(&self) -> Vec<Case> {
        State::all().map(|state| Case::at(state.closed().bits())).collect()
    }

    fn is_judged(&self, case: Case) -> bool {
        !case.marked.is_empty()
    }

    fn solve(&self, case: Case) -> Cells {
        fridge::switches(State::new(case.marked))
    }

    fn print(&self, indices: &[u16], room: &mut [u8]) -> usize {
        output::cell_lists(indices, room, |index| fridge::switches(state(index)))
    }

    /// The states that need just the first or the last handle, or all handles but that one. A
    /// search that is off by one misses them.
    fn traps(&self) -> Vec<Case> {
        let is_an_end = |cells: u16| cells == 1 || cells.reverse_bits() == 1;
        let mut cases = self.cases();
        cases.retain(|&case| {
            let switches = self.solve(case).bits();
            is_an_end(switches) || is_an_end(!switches)
        });
        cases
    }

    fn replay(&self, case: Case, moves: Cells) -> Cells {
        State::new(case.marked).switch(moves).closed()
    }
}
