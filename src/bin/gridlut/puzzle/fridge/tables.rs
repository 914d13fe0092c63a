//! The fridge's tables, and the solvers that check them.

use super::{Fridge, state};
use crate::puzzle::{BuiltIn, Case, Content, Rules, Scheme, Tables};
use gridlut::fridge::{self, State, compact, live};
use gridlut::tables;

static SWITCHES: Content = Content {
    name: "switches",
    gives: "a mask with a bit for each switch",
    answer: |index| fridge::switches(state(index)).bits(),
};

impl Tables for Fridge {
    fn tables(&self) -> Vec<BuiltIn> {
        vec![
            BuiltIn {
                content: &SWITCHES,
                layout: "flat",
                scheme: Scheme::Words(&tables::FRIDGE_SWITCHES),
            },
            BuiltIn {
                content: &SWITCHES,
                layout: "compact",
                scheme: Scheme::Rows(&tables::FRIDGE_COMPACT),
            },
            BuiltIn { content: &SWITCHES, layout: "computed", scheme: Scheme::Parity },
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
