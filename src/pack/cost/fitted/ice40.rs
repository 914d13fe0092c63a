//! Fitted to 111 look-ups by `cargo bench --bench fit`. Do not edit.

use crate::pack::cost::Gate::{self, *};
use crate::pack::cost::UnitCost;

#[rustfmt::skip]
pub fn costs(class: Gate) -> [UnitCost; 1] {
    match class {
        Guard => [(3, 0)],
        Add => [(76, 0)],
        AddConstant => [(149, 0)],
        Logic => [(0, 0)],
        Choose => [(206, 0)],
        Multiply => [(160, 0)],
        Scale => [(129, 0)],
        VariableShift => [(7, 0)],
        MemoryLeaf => [(132, 0)],
        MemoryFork => [(69, 0)],
        MemoryGate => [(31, 0)],
    }
}
