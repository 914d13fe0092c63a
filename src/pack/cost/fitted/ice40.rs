//! Fitted to 122 look-ups by `cargo bench --bench fit`. Do not edit.

use crate::pack::cost::Gate::{self, *};
use crate::pack::cost::UnitCost;

#[rustfmt::skip]
pub fn costs(class: Gate) -> [UnitCost; 1] {
    match class {
        Guard => [(22, 0)],
        Add => [(60, 0)],
        AddConstant => [(0, 0)],
        Logic => [(0, 0)],
        Choose => [(230, 0)],
        Multiply => [(162, 0)],
        Scale => [(118, 0)],
        VariableShift => [(14, 0)],
        MemoryLeaf => [(129, 0)],
        MemoryFork => [(72, 0)],
        MemoryGate => [(30, 0)],
    }
}
