//! The fridge's tables, and the solvers that check them.

use super::{Fridge, state};
use crate::puzzle::{Case, Content, Rules, Scheme, Table, Tables};
use gridlut::fridge::{self, State, compact, live};
use gridlut::tables;

static SWITCHES: Content = Content {
    name: "switches",
    gives: "a mask with a bit for each switch",
    answer: |index| fridge::switches(state(index)).bits(),
};

impl Tables for Fridge {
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
