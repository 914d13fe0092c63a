//! Fitted to 122 look-ups by `cargo bench --bench fit`. Do not edit.

use crate::pack::cost::Gate::{self, *};
use crate::pack::cost::UnitCost;

#[rustfmt::skip]
pub fn costs(class: Gate) -> [UnitCost; 1] {
    match class {
        Guard => [(7, 0)],
        Add => [(107, 0)],
        AddConstant => [(82, 0)],
        Logic => [(0, 0)],
        Choose => [(173, 0)],
        Multiply => [(159, 0)],
        Scale => [(0, 0)],
        VariableShift => [(1, 0)],
        MemoryLeaf => [(123, 0)],
        MemoryFork => [(75, 0)],
        MemoryGate => [(29, 0)],
    }
}
