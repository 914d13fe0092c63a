//! The traits through which the program knows a puzzle, and the list of puzzles.

mod case;
mod firenet;
mod fridge;
mod hard;
mod output;
pub mod picture;
mod table;

pub use case::{Case, Syntax, cell};
pub use hard::hard;
pub use output::ROOM_PER_ANSWER;
pub use table::{BuiltIn, Content, Scheme};

use gridlut::Cells;

/// Every puzzle. Each gets a command of its name, and every other command takes that name.
pub static ALL: &[&dyn Puzzle] = &[&firenet::FireNet, &fridge::Fridge];

pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|puzzle| puzzle.about().name).collect()
}

pub fn named(name: &str) -> Option<&'static dyn Puzzle> {
    ALL.iter().copied().find(|puzzle| puzzle.about().name == name)
}

/// The fixed facts of a puzzle.
pub struct About {
    /// The puzzle's name on the command line.
    pub name: &'static str,
    /// The puzzle's name in a sentence.
    pub title: &'static str,
    /// What the puzzle's look-up command does, for the help.
    pub summary: &'static str,
    /// What one input is called.
    pub noun: &'static str,
    /// What an input's marked cells are called, as an identifier.
    pub marked: &'static str,
    /// What an answer counts.
    pub unit: &'static str,
    /// An input, as `--board` takes it.
    pub example: &'static str,
    pub syntax: Syntax,
    /// Whether the judge wants the cells, a `row column` line each, after their number.
    pub lists_cells: bool,
    /// The most cases to put in one input, unless the user says otherwise.
    pub batch: usize,
}

pub trait Puzzle: Rules + Explain + Tables + Sync {}

impl<P: Rules + Explain + Tables + Sync> Puzzle for P {}

pub trait Rules {
    fn about(&self) -> &'static About;

    /// Every input, smallest first.
    fn cases(&self) -> Vec<Case>;

    /// Whether a judge may ask this case.
    fn is_judged(&self, _case: Case) -> bool {
        true
    }

    /// The cells of the table's answer. Their number is what the judge asks for first.
    fn solve(&self, case: Case) -> Cells;

    /// Writes the judge's output for each [`Case::index`] and returns its length. `room` must
    /// have [`ROOM_PER_ANSWER`] bytes for each.
    fn print(&self, indices: &[u16], room: &mut [u8]) -> usize;

    /// The cases that catch the wrong methods which people try on this puzzle.
    fn traps(&self) -> Vec<Case>;

    /// The marked cells that remain after a solver's `moves`, for a puzzle whose answers list
    /// cells.
    fn replay(&self, case: Case, _moves: Cells) -> Cells {
        case.marked
    }
}

pub trait Explain {
    /// Shows the answer, and that it is right.
    fn explain(&self, case: Case) -> Vec<picture::Part>;
}

pub trait Tables {
    /// The puzzle's tables. The first holds the answer that the judge asks for.
    fn tables(&self) -> Vec<BuiltIn>;

    /// Names a table or live solver whose answer differs from [`Rules::solve`], if any does.
    fn dissenter(&self, case: Case) -> Option<&'static str>;
}

impl dyn Puzzle + '_ {
    /// Every input that a judge may ask, smallest first.
    pub fn judged_cases(&self) -> Vec<Case> {
        let mut cases = self.cases();
        cases.retain(|&case| self.is_judged(case));
        cases
    }

    /// One input in the judge's exact format.
    pub fn input_for(&self, cases: &[Case]) -> Vec<u8> {
        let syntax = &self.about().syntax;
        let mut input = Vec::new();
        for &case in cases {
            syntax.write_record(case, b"\n", &mut input);
        }
        if syntax.sized {
            input.extend(b"0\n");
        }
        input
    }

    /// The judge's exact output for an input of `cases`.
    pub fn output_for(&self, cases: &[Case]) -> Vec<u8> {
        let (mut output, mut room) = (Vec::new(), [0; ROOM_PER_ANSWER]);
        for case in cases {
            let len = self.print(&[case.index()], &mut room);
            output.extend(&room[..len]);
        }
        output
    }
}
