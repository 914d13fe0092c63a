//! The fridge, for the program.

use super::draw::{Panel, side_by_side};
use super::{About, Case, Content, Puzzle, Scheme, Syntax, Table, cell, output};
use crate::{console::Palette, text};
use gridlut::fridge::{self, State, compact, live};
use gridlut::{Cells, tables};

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
        // A minus sign, what an ASCII encoder makes of it, and Unicode's two hyphens.
        plain_aliases: "\u{2212}?\u{2010}\u{2011}",
        ligatures: "–—",
        shortest_run: 1,
    },
    lists_cells: true,
    batch: 1,
};

static SWITCHES: Content = Content {
    name: "switches",
    gives: "a mask with a bit for each switch",
    answer: |index| fridge::switches(state(index)).bits(),
};

fn state(index: u16) -> State {
    State::new(Cells::from_bits(index))
}

impl Puzzle for Fridge {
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

    fn explain(&self, case: Case, palette: Palette) -> String {
        let (switches, start) = (self.solve(case), Panel::of("state", &ABOUT.syntax, case));
        if switches.is_empty() {
            return format!("The door is open already.\n{}", side_by_side(&[start]));
        }
        let chosen = Panel::new("switches", 4, |row, column| {
            if switches.contains(row, column) { palette.good('O') } else { ".".into() }
        });
        let mut door = case;
        let after = |(row, column): (u8, u8)| {
            door.marked = self.replay(door, cell(row, column));
            Panel::new(&format!("after {} {}", row + 1, column + 1), 4, |r, c| {
                let symbol = ABOUT.syntax.symbol(door, r, c);
                if r == row || c == column { palette.accent(symbol) } else { symbol.into() }
            })
        };
        format!(
            "The door opens in {} (O), in any order.\n{}{}\n\
             No fewer will do: of the 65,536 sets of switches, each opens a different state.\n",
            text::count(switches.len(), ABOUT.unit),
            side_by_side(&[start, chosen]),
            side_by_side(&switches.iter().map(after).collect::<Vec<_>>()),
        )
    }

    fn replay(&self, case: Case, moves: Cells) -> Cells {
        State::new(case.marked).switch(moves).closed()
    }

    fn tables(&self) -> Vec<Table> {
        vec![
            Table {
                content: &SWITCHES,
                layout: "flat",
                scheme: Scheme::Words(&tables::FRIDGE_SWITCHES),
            },
            Table {
                content: &SWITCHES,
                layout: "compact",
                scheme: Scheme::Rows(&tables::FRIDGE_COMPACT),
            },
            Table { content: &SWITCHES, layout: "computed", scheme: Scheme::Parity },
        ]
    }

    fn dissenter(&self, case: Case) -> Option<&'static str> {
        let (state, switches) = (State::new(case.marked), self.solve(case));
        [
            ("the compact table", compact::switches(state)),
            ("the parity rule", live::parity(state)),
            ("the depth-first search", live::dfs(state)),
        ]
        .into_iter()
        .find_map(|(name, answer)| (answer != switches).then_some(name))
    }
}
