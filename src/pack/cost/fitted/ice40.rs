//! Fitted to 117 look-ups by `cargo bench --bench fit`. Do not edit.

use crate::pack::cost::Gate::{self, *};
use crate::pack::cost::UnitCost;

#[rustfmt::skip]
pub fn costs(class: Gate) -> [UnitCost; 1] {
    match class {
        Guard => [(14, 0)],
        Add => [(86, 0)],
        AddConstant => [(84, 0)],
        Logic => [(0, 0)],
        Choose => [(232, 0)],
        Multiply => [(156, 0)],
        Scale => [(118, 0)],
        VariableShift => [(12, 0)],
        MemoryLeaf => [(119, 0)],
        MemoryFork => [(80, 0)],
        MemoryGate => [(35, 0)],
    }
}
