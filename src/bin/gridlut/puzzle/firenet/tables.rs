//! Fire Net's tables, and the solvers that check them.

use super::{FireNet, board};
use crate::puzzle::{BuiltIn, Case, Content, Rules, Scheme, Tables};
use gridlut::firenet::{self, compact, live};
use gridlut::tables;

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

impl Tables for FireNet {
    fn tables(&self) -> Vec<BuiltIn> {
        vec![
            BuiltIn {
                content: &COUNT,
                layout: "flat",
                scheme: Scheme::Nibbles(&tables::FIRENET_COUNTS),
            },
            BuiltIn {
                content: &PLACEMENT,
                layout: "flat",
                scheme: Scheme::Words(&tables::FIRENET_PLACEMENTS),
            },
            BuiltIn {
                content: &COUNT,
                layout: "compact",
                scheme: Scheme::Halves(&tables::FIRENET_COMPACT),
            },
            BuiltIn { content: &PLACEMENT, layout: "compact", scheme: Scheme::Searched },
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
